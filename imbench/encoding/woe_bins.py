"""Cutting one variable into the bins that its positives support."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from imbench.encoding.category_codes import MISSING, level_codes, observed_levels
from imbench.encoding.woe_evidence import Bin, monotone, simplest_trend, supported

# Categories with fewer rows than this, or than this share of a bin, are pooled without a look at
# their labels. Grouping them by positives would let an id-like column memorise the target.
FEWEST_LEVEL_ROWS = 5
SMALLEST_LEVEL_SHARE = 0.25
MOST_LEVELS_SHOWN = 10
# Strong evidence often lies in a few extreme rows, so the ends are cut finer than the middle.
TAILS, TAIL_ROWS = (0.002, 0.005, 0.01, 0.025), 20
LEVELS_POWER = 0.5
SIGNS = {"up": 1, "down": -1}


@dataclass(frozen=True, eq=False)
class Intervals:
    """The fine classes of a numeric variable, each closed on the right."""

    edges: np.ndarray

    @classmethod
    def of(cls, column: pd.Series, most: int, tails: list[float]) -> Intervals:
        """Cut between distinct values, as near to the quantiles and the `tails` as ties allow."""
        numbers = _numbers(column)
        values, counts = np.unique(numbers[~np.isnan(numbers)], return_counts=True)
        if len(values) <= most:
            return cls(values[:-1])
        below = np.cumsum(counts[:-1]) / counts.sum()
        shares = np.r_[tails, np.arange(1, most) / most, 1 - np.array(tails)]
        nearest = np.searchsorted((below[:-1] + below[1:]) / 2, shares)
        return cls(values[np.unique(nearest)])

    def __len__(self) -> int:
        return len(self.edges) + 1

    def codes(self, column: pd.Series) -> np.ndarray:
        numbers = _numbers(column)
        return np.where(np.isnan(numbers), MISSING, np.searchsorted(self.edges, numbers))

    def describe(self, members: list[int], words: Callable[[float], str] = "{:.15g}".format) -> str:
        bounds = ["-inf", *map(words, self.edges), "inf"]
        low, high = bounds[min(members)], bounds[max(members) + 1]
        return f"({low}, {high}{')' if high == 'inf' else ']'}"


@dataclass(frozen=True, eq=False)
class Levels:
    """The fine classes of a categorical variable."""

    levels: pd.Index

    def __len__(self) -> int:
        return len(self.levels)

    def codes(self, column: pd.Series) -> np.ndarray:
        return level_codes(column, self.levels)

    def describe(self, members: list[int]) -> str:
        shown = sorted(map(str, self.levels[sorted(members)[:MOST_LEVELS_SHOWN]]))
        hidden = len(members) - len(shown)
        return ", ".join(shown) + (f" and {hidden} more" if hidden else "")


class Binner:
    """Bins variables against one target."""

    def __init__(self, bad: np.ndarray, min_rows: int, max_bins: int, evidence: float) -> None:
        self.bad = bad
        self.min_rows = min_rows
        self.max_bins = max_bins
        self.evidence = evidence
        self.rows_per_bad = len(bad) / np.count_nonzero(bad)

    def numeric(self, column: pd.Series, trend: str) -> tuple[Intervals, list[Bin]]:
        tails = [share for share in TAILS if share * len(column) >= max(self.min_rows, TAIL_ROWS)]
        classes = Intervals.of(column, self.max_bins, tails)
        *bins, missing = self._count(classes, column)
        bins = self._merge_neighbours(bins, most=len(bins))
        if trend != "free":
            bins = monotone(bins, SIGNS[trend]) if trend in SIGNS else simplest_trend(bins)
        bins = self._merge_neighbours(supported(bins, self.evidence), self.max_bins)
        return classes, self._with_missing(bins, missing)

    def categorical(self, column: pd.Series) -> tuple[Levels, list[Bin]]:
        classes = Levels(observed_levels(column))
        *singles, missing = self._count(classes, column)
        bins = self._merge_neighbours(
            sorted(self._pool_rare(singles), key=self._rate), self.max_bins
        )
        # Ordered by their own positives, many categories differ by chance alone.
        bins = supported(bins, self.evidence * max(len(bins) - 1, 1) ** LEVELS_POWER)
        return classes, self._with_missing(bins, missing)

    def _count(self, classes: Intervals | Levels, column: pd.Series) -> list[Bin]:
        """A bin for each fine class, and a last one for missing values."""
        size = len(classes) + 1
        codes = classes.codes(column) % size
        rows = np.bincount(codes, minlength=size).tolist()
        bads = np.bincount(codes[self.bad], minlength=size).tolist()
        members = [[member] for member in [*range(size - 1), MISSING]]
        return list(map(Bin, members, rows, bads))

    def _rate(self, bin_: Bin) -> float:
        """The bad rate, drawn towards the overall one so that a few rows count for little."""
        return (bin_.bads + 1) / (bin_.rows + self.rows_per_bad)

    def _pool_rare(self, singles: list[Bin]) -> list[Bin]:
        fewest = max(
            SMALLEST_LEVEL_SHARE * self.min_rows, min(FEWEST_LEVEL_ROWS, len(self.bad) / 4)
        )
        common = [single for single in singles if single.rows >= fewest]
        rare = [single for single in singles if single.rows < fewest]
        if not rare:
            return common
        members, rows, bads = zip(*rare, strict=True)
        return [*common, Bin([member for (member,) in members], sum(rows), sum(bads))]

    def _merge_neighbours(self, bins: list[Bin], most: int) -> list[Bin]:
        """Join the smallest bin to its more similar neighbour until all are large enough."""
        bins = [bin_ for bin_ in bins if bin_.rows]
        while len(bins) > 1:
            sizes = [bin_.rows for bin_ in bins]
            if min(sizes) >= self.min_rows and len(bins) <= most:
                break
            at = sizes.index(min(sizes))
            neighbours = [other for other in (at - 1, at + 1) if 0 <= other < len(bins)]
            left = min(at, self._most_similar(bins[at], bins, neighbours))
            bins[left : left + 2] = [bins[left].merged(bins[left + 1])]
        return bins

    def _with_missing(self, bins: list[Bin], missing: Bin) -> list[Bin]:
        if not bins:
            return [missing]
        if not missing.rows:
            return bins
        if min(missing.rows, bins[0].rows) >= self.min_rows:
            return [*bins, missing]
        at = self._most_similar(missing, bins, list(range(len(bins))))
        return [*bins[:at], bins[at].merged(missing), *bins[at + 1 :]]

    def _most_similar(self, bin_: Bin, bins: list[Bin], candidates: list[int]) -> int:
        rate = self._rate(bin_)
        return min(candidates, key=lambda at: abs(self._rate(bins[at]) - rate))


def _numbers(column: pd.Series) -> np.ndarray:
    return column.to_numpy(dtype=np.float64, na_value=np.nan)
