"""The rows that a table is judged on, and a model of them that takes milliseconds."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from imbench.data.arrays import typed_columns
from imbench.data.dataset import Dataset
from imbench.data.sampling import thinned_rows

MOST_ROWS = 40_000
BINS, MOST_LEVELS, MOST_TERMS, SWEEPS = 8, 30, 30, 3
# In rows' worth of information: how strongly a bin's effect is drawn toward none.
SHRINKAGE = 2.0


@dataclass(frozen=True, eq=False)
class Sample:
    """`rare` marks the rows outside the largest class. The rows keep their order."""

    X: pd.DataFrame
    rare: np.ndarray

    @classmethod
    def of(cls, dataset: Dataset) -> Self:
        rows = thinned_rows(dataset.y, MOST_ROWS)
        rare = dataset.y[rows] != np.bincount(dataset.y).argmax()
        return cls(dataset.X.iloc[rows], rare.astype(float))

    def take(self, rows: np.ndarray) -> Self:
        return type(self)(self.X.iloc[rows], self.rare[rows])

    @cached_property
    def columns(self) -> dict[str, Any]:
        return typed_columns(self.X)

    @cached_property
    def ranks(self) -> dict[str, np.ndarray]:
        """Each row's place among the column's different values; -1 where it is missing."""
        return {name: pd.factorize(own, sort=True)[0] for name, own in self.columns.items()}

    def log_odds(self, without: set[str], train: np.ndarray | slice = slice(None)) -> np.ndarray:
        """For all the rows, by an additive model of the `train` rows' most telling columns."""
        y = self.rare[train]
        rate = (y.sum() + 0.5) / (len(y) + 1)
        odds = np.full(len(self.rare), np.log(rate / (1 - rate)))
        terms = [bins for name, bins in self._bins.items() if name not in without]
        terms.sort(key=lambda bins: -np.sum(bin_effects(bins, y, odds, train)[bins] ** 2))
        for bins in terms[: min(MOST_TERMS, 3 + int(y.sum()) // 10)] * SWEEPS:
            odds += 0.6 * bin_effects(bins, y, odds, train)[bins]
        return odds

    @cached_property
    def _bins(self) -> dict[str, np.ndarray]:
        bins = {}
        for name, ranks in self.ranks.items():
            is_category = isinstance(self.columns[name], pd.Series)
            if ranks.max() < (MOST_LEVELS if is_category else BINS):
                bins[name] = ranks + 1
            elif not is_category:
                bins[name] = np.where(ranks < 0, BINS, even_bins(ranks + 1, BINS))
        return bins


def chance(log_odds: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-log_odds.clip(-30, 30)))


def bin_effects(
    bins: np.ndarray, y: np.ndarray, odds: np.ndarray, train: np.ndarray | slice = slice(None)
) -> np.ndarray:
    """One Newton step on each bin's log odds. `y` is of the `train` rows."""
    p, size = chance(odds[train]), bins.max() + 1
    information = np.bincount(bins[train], p * (1 - p), size) + SHRINKAGE
    return (np.bincount(bins[train], y - p, size) / information).clip(-2, 2)


def even_bins(ranks: np.ndarray, count: int) -> np.ndarray:
    """Bins of about equal size, in which equal values stay together."""
    sizes = np.bincount(ranks)
    return ((np.cumsum(sizes) - sizes / 2) * count // len(ranks)).astype(int)[ranks]
