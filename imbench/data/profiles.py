"""Noticing that a column of new rows is unlike the same column in the training table."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from imbench.data.columns.categories import Levels
from imbench.data.columns.dates import Dates
from imbench.data.columns.inference import Kind
from imbench.data.columns.numeric import Numbers
from imbench.data.columns.scale import TAIL, Scale

# By how much a share of the rows must exceed the training table's to be worth a warning.
MORE_MISSING, MORE_UNSEEN, MORE_UNUSUAL = 0.25, 0.1, 0.5
# A few rows can differ by chance. A warning needs a share that is less likely than this.
UNLIKELY, VERY_UNLIKELY = 0.02, 1e-4


@dataclass(frozen=True)
class Profile:
    """What to expect of a column.

    Attributes
    ----------
    missing
        The share of empty cells.
    unseen
        The share of new categories to expect: that of the categories seen once (Good 1953).
    """

    missing: float
    unseen: float = 0.0
    scale: Scale | None = None

    @classmethod
    def of(cls, kind: Kind, values: np.ndarray | pd.Categorical) -> Self:
        if isinstance(values, np.ndarray):
            scale = kind.scale if isinstance(kind, Numbers) else Scale.of(values)
            return cls(float(np.isnan(values).mean()), scale=scale)
        counts = np.bincount(values.codes[values.codes >= 0])
        blank = kind.blank if isinstance(kind, Levels) else None
        empty = values.isna() if blank is None else values == blank
        is_text = isinstance(kind, Levels) and not kind.names and len(counts)
        unseen = 1.0 if is_text else (counts == 1).sum() / max(counts.sum(), 1)
        return cls(float(empty.mean()), float(unseen))

    def count(self, kind: Kind, values: np.ndarray | pd.Categorical, clues: Counter[str]) -> None:
        """Add what some new rows show to `clues`."""
        marked = {"missing": pd.isna(values)}
        if isinstance(values, pd.Categorical):
            assert isinstance(kind, Levels)
            marked["unseen"] = values.codes >= len(kind.names)
        elif self.scale and self.scale.low < self.scale.high:
            marked["far"] = self.scale.is_far(values)
            # New dates are always later than the training table's.
            if not isinstance(kind, Dates):
                marked |= {"zero": values == 0, "unusual": self.scale.is_unusual(values)}
        clues.update({clue: int(np.count_nonzero(rows)) for clue, rows in marked.items()})
        clues["rows"] += len(values)

    def doubts(self, clues: Counter[str]) -> Iterator[str]:
        rows, missing = clues["rows"], clues["missing"] + clues["blank"]
        filled = rows - missing
        if _is_surprising(missing, rows, self.missing, MORE_MISSING):
            where = "every row" if missing == rows else f"{missing:,} of {rows:,} rows"
            yield f"is empty in {where}, but was in {self.missing:.0%} of the training rows."
        if _is_surprising(clues["unseen"], filled, self.unseen, MORE_UNSEEN):
            yield (
                f"holds categories that the training table had not, in {clues['unseen']:,} of "
                f"{rows:,} rows. The model knows nothing of them."
            )
        if self.scale is None:
            return
        nonzero = filled - clues["zero"]
        if _is_surprising(clues["unusual"], nonzero, 2 * TAIL, MORE_UNUSUAL, VERY_UNLIKELY):
            yield (
                "is on another scale than in the training table, where a typical size was "
                f"{self.scale.typical:.3g}. Check its unit."
            )
        elif clues["far"]:
            yield f"is far outside the training table's range in {clues['far']:,} of {rows:,} rows."
        if _is_surprising(clues["zero"], filled, self.scale.zeros, MORE_UNUSUAL, VERY_UNLIKELY):
            yield (
                f"is zero in {clues['zero']:,} of {rows:,} rows, but was in "
                f"{self.scale.zeros:.0%} of the training rows."
            )


def _is_surprising(
    count: int, rows: int, expected: float, margin: float, chance: float = UNLIKELY
) -> bool:
    """Whether `count` is all rows or exceeds the expected share by `margin`, and not by chance."""
    share, expected = count / max(rows, 1), max(expected, 1e-3)
    if share < min(expected + margin, 1) or expected >= 1:
        return False
    # Chernoff's bound on the binomial tail.
    divergence = share * math.log(share / expected)
    if share < 1:
        divergence += (1 - share) * math.log((1 - share) / (1 - expected))
    return rows * divergence > -math.log(chance)
