"""The tests behind a board, each for many pairs at once.

They are written out here because a site needs tens of thousands of them, and because a published
p-value must not move when a library changes its choice of approximation.
"""

from functools import lru_cache

import numpy as np
from scipy.special import chdtrc, ndtr, stdtr, stdtrit

from imbench.ranking.ties import average_ranks, denoised

ALPHA = 0.05
# Up to these numbers of datasets the signed-rank test is exact, as it is in SciPy 1.15.
MOST_EXACT = 50
MOST_EXACT_WITH_TIES = 13


def friedman(ranks: np.ndarray) -> tuple[float, float]:
    """Friedman's (1937) statistic, corrected for ties, and its p-value; datasets × methods."""
    n_methods = ranks.shape[1]
    centred = ranks - (n_methods + 1) / 2
    spread = np.square(centred).sum()
    if spread == 0:
        return 0.0, 1.0
    statistic = (n_methods - 1) * np.square(centred.sum(axis=0)).sum() / spread
    return float(statistic), float(chdtrc(n_methods - 1, statistic))


def wilcoxon(differences: np.ndarray) -> np.ndarray:
    """Two-sided p-values of Wilcoxon's (1945) signed-rank test, one a row; zeros are dropped."""
    n = differences.shape[1]
    zero = differences == 0
    ranks = average_ranks(denoised(np.abs(differences))) - zero.sum(axis=1, keepdims=True)
    ranks[zero] = 0
    smaller = np.minimum(
        *((ranks * side).sum(axis=1) for side in (differences > 0, differences < 0))
    )

    squares = np.square(ranks).sum(axis=1)
    tail = ndtr((smaller - ranks.sum(axis=1) / 2) / np.sqrt(np.maximum(squares, 1) / 4))
    untied = squares == n * (n + 1) * (2 * n + 1) / 6
    doubled = np.sort(2 * ranks, axis=1).astype(int)
    for row in np.flatnonzero(n <= np.where(untied, MOST_EXACT, MOST_EXACT_WITH_TIES)):
        tail[row] = _rank_sum_cdf(tuple(doubled[row].tolist()))[int(2 * smaller[row])]
    return np.minimum(2 * tail, 1.0)


@lru_cache(maxsize=4096)
def _rank_sum_cdf(ranks: tuple[int, ...]) -> np.ndarray:
    """The distribution of a sum that holds each rank with probability one half."""
    ways = np.zeros(sum(ranks) + 1)
    ways[0] = 1
    for rank in ranks:
        ways[rank:] += ways[: len(ways) - rank]
    return ways.cumsum() / 2.0 ** len(ranks)


def corrected_t_test(differences: np.ndarray, test_share: float) -> np.ndarray:
    """Two-sided p-values of Nadeau and Bengio's (2003) corrected resampled t-test, one a row."""
    mean, error = differences.mean(axis=1), _standard_error(differences, test_share)
    t = np.divide(np.abs(mean), error, out=np.where(mean == 0, 0.0, np.inf), where=error > 0)
    return 2 * stdtr(differences.shape[1] - 1, -t)


def margin(differences: np.ndarray, test_share: float) -> np.ndarray:
    """Half the width of the 95% interval of a mean; `test_share` is 0 for independent units."""
    quantile = stdtrit(differences.shape[-1] - 1, 1 - ALPHA / 2)
    return quantile * _standard_error(differences, test_share)


def _standard_error(differences: np.ndarray, test_share: float) -> np.ndarray:
    return np.sqrt((1 / differences.shape[-1] + test_share) * differences.var(axis=-1, ddof=1))


def holm(p_values: np.ndarray) -> np.ndarray:
    """Holm's (1979) step-down adjustment for testing a family of hypotheses."""
    order = np.argsort(p_values, kind="stable")
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1.0)
