"""What a model remembers of its training table. It keeps none of the rows."""

from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from math import sqrt
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd

from imbench.data.arrays import typed_columns
from imbench.data.listing import listed
from imbench.deployment.drift import Distribution, distribution_of

if TYPE_CHECKING:
    from imbench.data.dataset import Dataset

INVENTED_ROWS = 32
OTHER_CATEGORY = "(another category)"
# One row in 16 is taken for a training row by mistake, so a sketch proves nothing of one person.
BITS_PER_ROW, MOST_SKETCHED = 16, 20_000
# How many standard errors beyond chance the matches must be.
BEYOND_CHANCE = 4


@dataclass(frozen=True)
class Sketch:
    """A Bloom (1970) filter of the rows whose hash is a multiple of `step`.

    Attributes
    ----------
    repeats
        The share of the rows that have a copy, which is how often a new row equals one (Good 1953).
    total
        The sum of all the hashes, which recognises the whole table in any order.
    """

    bits: str
    step: int
    repeats: float
    total: int

    @classmethod
    def of(cls, X: pd.DataFrame, y: np.ndarray) -> Self:
        hashes = _row_hashes(X, y)
        distinct, copies = np.unique(hashes, return_counts=True)
        step = len(distinct) // MOST_SKETCHED + 1
        kept = distinct[distinct % step == 0] // step
        bits = np.zeros(BITS_PER_ROW * max(len(kept), 1), dtype=bool)
        bits[kept % len(bits)] = True
        packed = b64encode(np.packbits(bits).tobytes()).decode()
        return cls(packed, step, float(copies[copies > 1].sum() / len(y)), int(hashes.sum()))

    def share_of(self, X: pd.DataFrame, y: np.ndarray) -> float | None:
        """About what share of these rows it was made of: 0 within chance, None if it cannot say."""
        hashes = _row_hashes(X, y)
        if int(hashes.sum()) == self.total:
            return 1.0
        bits = np.unpackbits(np.frombuffer(b64decode(self.bits), np.uint8))
        hashes = hashes[hashes % self.step == 0] // self.step
        matches, chance = bits[hashes % len(bits)], 1 - (1 - self.repeats) * (1 - bits.mean())
        # Copies of a row match together, so they are one draw.
        copies = np.unique(hashes, return_counts=True)[1]
        error = sqrt(chance * (1 - chance) * (copies @ copies)) / max(len(hashes), 1)
        least = chance + BEYOND_CHANCE * error + 1 / max(len(hashes), 1)
        if least >= 1:
            return None
        return float((matches.mean() - chance) / (1 - chance)) if matches.mean() > least else 0.0


@dataclass(frozen=True, repr=False)
class TrainingTable:
    """A model from a file of format 1 has only the `distributions`, one for each feature.

    Attributes
    ----------
    group, groups
        The columns in which the rows of one group agree, and the number of groups.
    """

    distributions: Mapping[str, Distribution]
    group: Sequence[str] = ()
    groups: int | None = None
    sketch: Sketch | None = None

    @classmethod
    def of(cls, dataset: "Dataset") -> Self:
        return cls(
            {name: distribution_of(column) for name, column in typed_columns(dataset.X).items()},
            listed(dataset.settled.get("group")),
            None if dataset.groups is None else len(np.unique(dataset.groups)),
            Sketch.of(dataset.X, dataset.y),
        )

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Self:
        sketch = record["sketch"] and Sketch(**record["sketch"])
        return cls(record["distributions"], record["group"], record["groups"], sketch)

    def to_record(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def rows(self) -> int:
        return sum(next(iter(self.distributions.values()))["counts"])

    def invented_rows(self) -> pd.DataFrame:
        """Typed rows in which each column is spread as in training, independently of the others."""
        # Unlike Generator's, the stream of RandomState is the same in every NumPy release.
        generator = np.random.RandomState(0)
        columns = {}
        for name, distribution in self.distributions.items():
            shares = (generator.permutation(INVENTED_ROWS) + 0.5) / INVENTED_ROWS
            bins = np.searchsorted(np.cumsum(distribution["counts"]), shares * self.rows)
            columns[name] = _bin_values(distribution)[bins]
        return pd.DataFrame(columns)


def _bin_values(distribution: Distribution) -> np.ndarray | pd.Categorical:
    if "categories" in distribution:
        return pd.Categorical([*distribution["categories"], OTHER_CATEGORY, None])
    # Without medians, a bin is known only by its upper edge, and the last by its lower one.
    edges = distribution["edges"]
    return np.array([*distribution.get("medians", [*edges, *(edges[-1:] or [0.0])]), np.nan])


def _row_hashes(X: pd.DataFrame, y: np.ndarray) -> np.ndarray:
    """Of single-precision numbers, since a trip through a text file can change the last digits."""
    hashes = y.astype(np.uint64)
    for values in typed_columns(X).values():
        if isinstance(values, np.ndarray):
            values = np.where(np.isnan(values), -1e30, values).clip(-1e38, 1e38).astype("f4")
        hashes = pd.util.hash_array(hashes ^ pd.util.hash_array(getattr(values, "array", values)))
    return hashes
