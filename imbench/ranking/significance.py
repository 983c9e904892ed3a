"""The tests behind a leaderboard, each for many pairs at once.

SciPy gives the distributions. The rank tests are written out because SciPy's signed-rank test is
not exact with ties beyond 13 values, and because a site needs tens of thousands of them.
"""

from functools import lru_cache

import numpy as np
from scipy.special import chdtrc, ndtr, stdtr, stdtrit

RELATIVE_NOISE = 1e-11
ABSOLUTE_NOISE = 1e-13


def denoised(values: np.ndarray) -> np.ndarray:
    """The values, with those that differ only by rounding made equal along the last axis."""
    if not values.size:
        return values
    order, ordered = _sorted(values)
    same = np.isclose(ordered[..., 1:], ordered[..., :-1], RELATIVE_NOISE, ABSOLUTE_NOISE)
    return _unsorted(np.take_along_axis(ordered, _run_starts(same), axis=-1), order)


def average_ranks(values: np.ndarray) -> np.ndarray:
    """Ranks along the last axis, 1 for the smallest; equal values share their mean rank."""
    if not values.size:
        return values
    order, ordered = _sorted(values)
    same = ordered[..., 1:] == ordered[..., :-1]
    first = _run_starts(same)
    last = same.shape[-1] - _run_starts(same[..., ::-1])[..., ::-1]
    return _unsorted((first + last) / 2 + 1, order)


def _sorted(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    order = np.argsort(values, axis=-1, kind="stable")
    return order, np.take_along_axis(values, order, axis=-1)


def _unsorted(ordered: np.ndarray, order: np.ndarray) -> np.ndarray:
    return np.take_along_axis(ordered, np.argsort(order, axis=-1), axis=-1)


def _run_starts(same_as_previous: np.ndarray) -> np.ndarray:
    """For each position, where its run of equal values begins."""
    starts = np.zeros((*same_as_previous.shape[:-1], same_as_previous.shape[-1] + 1), dtype=int)
    starts[..., 1:] = np.where(same_as_previous, 0, np.arange(1, starts.shape[-1]))
    return np.maximum.accumulate(starts, axis=-1)


ALPHA = 0.05
# Up to this many differences other than zero, the signed-rank test is exact.
MOST_EXACT = 50


def friedman(ranks: np.ndarray) -> tuple[float, float]:
    """Friedman's (1937) statistic, corrected for ties, and its p-value; datasets × methods."""
    n_methods = ranks.shape[1]
    centred = ranks - (n_methods + 1) / 2
    spread = np.square(centred).sum()
    if spread == 0:
        return 0.0, 1.0
    statistic = (n_methods - 1) * np.square(centred.sum(axis=0)).sum() / spread
    return float(statistic), float(chdtrc(n_methods - 1, statistic))


def signed_ranks(differences: np.ndarray) -> np.ndarray:
    """Each row's ranks by size, with the differences' signs; zeros take no rank."""
    zeros = (differences == 0).sum(axis=1, keepdims=True)
    return np.sign(differences) * (average_ranks(denoised(np.abs(differences))) - zeros)


def wilcoxon(differences: np.ndarray) -> np.ndarray:
    """Two-sided p-values of Wilcoxon's (1945) signed-rank test, one a row; zeros are dropped."""
    signed = signed_ranks(differences)
    ranks, excess = np.abs(signed), np.abs(signed.sum(axis=1))
    tail = ndtr(-excess / np.sqrt(np.maximum(np.square(ranks).sum(axis=1), 1)))
    # Doubled, tied ranks are whole numbers too.
    doubled = np.sort(2 * ranks, axis=1).astype(int)
    smaller_sum = (ranks.sum(axis=1) - excess).astype(int)
    for row in np.flatnonzero(np.count_nonzero(ranks, axis=1) <= MOST_EXACT):
        tail[row] = _rank_sum_cdf(tuple(filter(None, doubled[row].tolist())))[smaller_sum[row]]
    return np.minimum(2 * tail, 1.0)


@lru_cache(maxsize=1024)
def _rank_sum_cdf(ranks: tuple[int, ...]) -> np.ndarray:
    """The lower half of the distribution of a sum that holds each rank with probability 1/2."""
    ways = np.zeros(sum(ranks) // 2 + 1)
    ways[0] = 1
    for rank in ranks:
        ways[rank:] += ways[:-rank]
    return ways.cumsum() / 2.0 ** len(ranks)


def t_test(mean: np.ndarray, error: np.ndarray, freedom: np.ndarray) -> np.ndarray:
    """Two-sided p-values; 1 where there is no standard error."""
    t = np.divide(np.abs(mean), error, out=np.where(mean == 0, 0.0, np.inf), where=error > 0)
    return np.where(np.isnan(error), 1.0, 2 * stdtr(freedom, -t))


def half_width(error: np.ndarray, freedom: np.ndarray) -> np.ndarray:
    """Of a 95% t interval."""
    return stdtrit(freedom, 1 - ALPHA / 2) * error


def margin(values: np.ndarray, test_share: float) -> np.ndarray:
    """Half the width of the 95% interval of a mean; `test_share` is 0 for independent values."""
    count = values.shape[-1]
    error = np.sqrt((1 / count + test_share) * values.var(axis=-1, ddof=1))
    return half_width(error, np.array(count - 1))


def holm(p_values: np.ndarray) -> np.ndarray:
    """Holm's (1979) step-down adjustment for testing a family of hypotheses."""
    order = np.argsort(p_values, kind="stable")
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1.0)
