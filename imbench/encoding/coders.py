"""How one column of a table becomes one or more columns of numbers."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
import pandas as pd

from imbench.encoding.category_codes import MISSING, UNSEEN, level_codes, observed_levels
from imbench.encoding.ngrams import Ngrams

MOST_INDICATORS = 30
# Histogram-based learners take at most 255 categories.
MOST_CODES = 251
# Only rows outside the training fold can lie this many standard deviations out.
LARGEST_Z_SCORE = 1e6
# scikit-learn's trees work in float32, which ends near 3e38.
LARGEST_PLAIN_NUMBER = 1e30


class Coder(Protocol):
    """Turns one column of the table into a block of the output, which starts as zeros."""

    def names(self, name: str) -> list[str]: ...

    def write(self, column: pd.Series, block: np.ndarray) -> None: ...


@dataclass(frozen=True)
class ZScores:
    """The statistics are in units of 2**exponent, in which squares cannot overflow."""

    exponent: int = 0
    median: float = 0.0
    mean: float = 0.0
    deviation: float = 0.0

    @classmethod
    def of(cls, column: pd.Series) -> ZScores:
        numbers = np.asarray(column, dtype=np.float64)
        known = numbers[~np.isnan(numbers)]
        if not len(known) or known.min() == known.max():
            return cls()
        exponent = int(np.frexp(np.abs(known).max())[1])
        known = np.ldexp(known, -exponent)
        median = np.median(known)
        filled = np.append(known, np.full(len(numbers) - len(known), median))
        return cls(exponent, median, filled.mean(), filled.std())

    def names(self, name: str) -> list[str]:
        return [name]

    def write(self, column: pd.Series, block: np.ndarray) -> None:
        if not self.deviation:
            return
        with np.errstate(over="ignore"):
            numbers = np.ldexp(np.asarray(column, dtype=np.float64), -self.exponent)
            numbers[np.isnan(numbers)] = self.median
            scores = (numbers - self.mean) / self.deviation
        block[:, 0] = scores.clip(-LARGEST_Z_SCORE, LARGEST_Z_SCORE)


@dataclass(frozen=True, eq=False)
class Indicators:
    """Rare and unseen categories share the `pooled` indicator; without it they set none."""

    levels: pd.Index
    pooled: bool
    missing: bool

    @classmethod
    def of(cls, column: pd.Series) -> Indicators:
        levels = observed_levels(column)
        pooled = len(levels) > MOST_INDICATORS
        own = levels[: MOST_INDICATORS - 1] if pooled else levels
        return cls(own.sort_values(), pooled, column.hasnans)

    def names(self, name: str) -> list[str]:
        labels = [*self.levels, *["(other)"] * self.pooled, *["(missing)"] * self.missing]
        return [f"{name}={label}" for label in labels]

    def write(self, column: pd.Series, block: np.ndarray) -> None:
        codes = level_codes(column, self.levels)
        rows = np.flatnonzero(codes >= 0)
        block[rows, codes[rows]] = 1
        if self.pooled:
            block[codes == UNSEEN, len(self.levels)] = 1
        if self.missing:
            block[codes == MISSING, -1] = 1


@dataclass(frozen=True)
class PlainNumbers:
    """Numbers as they are, except that huge ones are drawn in, keeping their order."""

    def names(self, name: str) -> list[str]:
        return [name]

    def write(self, column: pd.Series, block: np.ndarray) -> None:
        numbers = np.asarray(column, dtype=np.float64)
        block[:, 0] = numbers
        huge = np.flatnonzero(np.abs(numbers) > LARGEST_PLAIN_NUMBER)
        excess = np.log(np.abs(numbers[huge]) / LARGEST_PLAIN_NUMBER)
        block[huge, 0] = np.copysign(LARGEST_PLAIN_NUMBER * (1 + excess), numbers[huge])


@dataclass(frozen=True, eq=False)
class Codes:
    """Codes follow the categories' names; the rarest of too many categories share the last code."""

    levels: pd.Index

    @classmethod
    def of(cls, column: pd.Series) -> Codes:
        levels = observed_levels(column)
        own = len(levels) if len(levels) <= MOST_CODES else MOST_CODES - 1
        return cls(levels[:own].sort_values().append(levels[own:]))

    def names(self, name: str) -> list[str]:
        return [name]

    def write(self, column: pd.Series, block: np.ndarray) -> None:
        codes = level_codes(column, self.levels)
        block[:, 0] = np.where(codes < 0, np.nan, np.minimum(codes, MOST_CODES - 1))


# By their names in stored records.
_CODERS = {
    "z-scores": ZScores,
    "indicators": Indicators,
    "numbers": PlainNumbers,
    "codes": Codes,
    "n-grams": Ngrams,
}


def coder_record(coder: Coder) -> dict[str, Any]:
    kind = next(name for name, cls in _CODERS.items() if isinstance(coder, cls))
    fields = vars(coder).items()
    return {"kind": kind} | {n: v.tolist() if hasattr(v, "tolist") else v for n, v in fields}


def coder_from_record(record: Mapping[str, Any]) -> Coder:
    fields = {n: pd.Index(v, dtype=object) if n == "levels" else v for n, v in record.items()}
    return _CODERS[fields.pop("kind")](**fields)
