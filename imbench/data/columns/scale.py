"""How large a column's numbers were in the training table."""

from dataclasses import dataclass
from typing import Self

import numpy as np

# The share of the nonzero numbers that are smaller than `small`, and again larger than `large`.
TAIL = 0.02
# A number is far off when it misses the training range by this factor.
FAR = 10
# Closer sizes are the next year or the next number, and no other unit.
OTHER_UNIT = 1.1
_SAMPLE = 20_000


@dataclass(frozen=True)
class Scale:
    """The range of the numbers, the share of zeros, and the absolute sizes of the others."""

    low: float
    high: float
    zeros: float
    smallest: float
    small: float
    typical: float
    large: float
    is_whole: bool = False

    @classmethod
    def of(cls, values: np.ndarray) -> Self | None:
        known = values[~np.isnan(values)]
        if not len(known):
            return None
        sizes = np.abs(known[known != 0]) if known.any() else np.zeros(1)
        sample = np.sort(sizes[:: len(sizes) // _SAMPLE + 1])
        places = [int(at * len(sample)) for at in (TAIL, 0.5, 1 - TAIL)]
        small, typical, large = map(float, sample[places])
        low, high, smallest = map(float, (known.min(), known.max(), sizes.min()))
        zeros, is_whole = float(np.mean(known == 0)), np.array_equal(known, np.rint(known))
        return cls(low, high, zeros, smallest, small, typical, large, is_whole)

    @property
    def largest(self) -> float:
        return max(-self.low, self.high)

    @property
    def is_zero_or_one(self) -> bool:
        return self.low >= 0 and self.high == self.smallest and self.high in (0, 1)

    def is_plausible(self, values: np.ndarray) -> np.ndarray:
        """Where a number is of about the size of some in the training table."""
        sizes = np.abs(values)
        return (sizes >= self.smallest / FAR) & (sizes <= self.largest * FAR)

    def is_unusual(self, values: np.ndarray) -> np.ndarray:
        """Where a nonzero number is of another size or sign than most of the training table's."""
        sizes = np.abs(values)
        is_other_sign = np.where(values < 0, self.low >= 0, self.high <= 0)
        is_other_size = (sizes < self.small / OTHER_UNIT) | (sizes > self.large * OTHER_UNIT)
        return (sizes > 0) & (is_other_size | is_other_sign)

    def is_far(self, values: np.ndarray) -> np.ndarray:
        margin = FAR * (self.high - self.low)
        return (values < self.low - margin) | (values > self.high + margin)
