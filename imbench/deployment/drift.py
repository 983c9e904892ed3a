"""How far a column has moved since training: the population stability index (PSI)."""

from collections.abc import Mapping
from typing import NotRequired, TypedDict

import numpy as np
import pandas as pd

from imbench.encoding.category_codes import MISSING, level_codes, observed_levels

BINS, MOST_CATEGORIES = 10, 20
# A category of fewer rows may name a person, so it is not recorded.
FEWEST_NAMED = 5
# The usual rule of thumb in credit scoring.
SOME_SHIFT, LARGE_SHIFT = 0.1, 0.25


class Distribution(TypedDict):
    """A column's training rows by bin.

    There is a bin up to each of the `edges`, or for each of the `categories`. Then come one for
    all other values and one for the missing ones. `medians` are those of the bins of numbers.
    """

    edges: NotRequired[list[float]]
    medians: NotRequired[list[float]]
    categories: NotRequired[list[str]]
    counts: list[int]


def distribution_of(column: pd.Series) -> Distribution:
    distribution = Distribution(counts=[])
    if isinstance(column.dtype, pd.CategoricalDtype):
        common = np.count_nonzero(column.value_counts(sort=False) >= FEWEST_NAMED)
        named = observed_levels(column)[: min(common, MOST_CATEGORIES)]
        distribution["categories"] = named.tolist()
    else:
        values = np.sort((numbers := np.asarray(column))[~np.isnan(numbers)])
        distribution["edges"] = edges = _deciles(values)
        bins = np.split(values, np.searchsorted(values, edges, side="right"))
        distribution["medians"] = [float(own[len(own) // 2]) if len(own) else 0.0 for own in bins]
    distribution["counts"] = _counts(distribution, column).tolist()
    return distribution


def psi(training: Distribution, column: pd.Series) -> float:
    """The sum over bins of (new − old share) × ln(new / old share).

    A bin that is empty on one side counts there as half a row, which keeps the sum finite.
    """
    counts = np.array([training["counts"], _counts(training, column)], dtype=float)
    used = counts[:, counts.any(axis=0)]
    old, new = np.maximum(used, 0.5) / used.sum(axis=1, keepdims=True)
    return float((new - old) @ np.log(new / old))


def chance_of_shift(training: Distribution, column: pd.Series, draws: tuple[int, int]) -> float:
    """The G-test's p-value, if the training rows and these are worth so many independent draws."""
    from scipy.special import chdtrc, xlogy

    counts = np.array([training["counts"], _counts(training, column)], dtype=float)
    counts = counts[:, counts.any(axis=0)] * (draws / counts.sum(axis=1))[:, None]
    expected = np.outer(draws, counts.sum(axis=0)) / sum(draws)
    statistic = max(2 * xlogy(counts, counts / expected).sum(), 0.0)
    return float(chdtrc(max(counts.shape[1] - 1, 1), statistic))


def chance_psi(training: Mapping[str, Distribution], rows: int) -> float:
    """About what a column of `BINS` bins scores on this many rows when nothing has changed."""
    trained_on = sum(next(iter(training.values()))["counts"])
    return (BINS - 1) * (1 / rows + 1 / trained_on)


def _deciles(values: np.ndarray) -> list[float]:
    if not len(values):
        return []
    deciles = np.quantile(values, np.arange(1, BINS) / BINS, method="inverted_cdf")
    edges, repeats = np.unique(deciles, return_counts=True)
    # A value that many rows share gets its own bin, or a column of mostly ones would have one bin.
    below = np.nextafter(edges[(repeats > 1) & (edges > values.min())], -np.inf)
    return np.union1d(edges, below).tolist()


def _counts(distribution: Distribution, column: pd.Series) -> np.ndarray:
    if "categories" in distribution:
        other = len(distribution["categories"])
        codes = level_codes(column, pd.Index(distribution["categories"], dtype=object))
        bins = np.select([codes == MISSING, codes < 0], [other + 1, other], codes)
    else:
        other, values = len(distribution["edges"]), np.asarray(column)
        bins = np.where(np.isnan(values), other + 1, np.searchsorted(distribution["edges"], values))
    return np.bincount(bins, minlength=other + 2)
