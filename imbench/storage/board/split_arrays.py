"""A dataset's test splits as arrays."""

from collections.abc import Mapping, Sequence
from math import prod

import numpy as np

from imbench.storage.board.arrays import joined, pieces
from imbench.storage.board.container import BadFile, SplitEntry, checksum
from imbench.storage.records import DatasetRecord, SplitRecord

LAYOUT = {"rows": "<i8", "y_true": "i1", "weights": "<f8", "row_costs": "<f8", "groups": "<i8"}


def encode_splits(splits: Sequence[SplitRecord]) -> tuple[list[SplitEntry], dict[str, np.ndarray]]:
    entries = [
        SplitEntry(
            fingerprint=split.fingerprint,
            shapes={name: list(array.shape) for name, array in _arrays(split).items()},
            checksum=split_checksum(split),
        )
        for split in splits
    ]
    stored = [_arrays(split) for split in splits]
    arrays = {
        name: joined([each[name].ravel() for each in stored if name in each], dtype)
        for name, dtype in LAYOUT.items()
    }
    return entries, arrays | {"rows": np.diff(arrays["rows"], prepend=0)}


def decode_splits(
    dataset: DatasetRecord, entries: Sequence[SplitEntry], arrays: Mapping[str, np.ndarray]
) -> tuple[SplitRecord, ...]:
    columns = {
        name: pieces(array, [prod(entry.shapes.get(name, [0])) for entry in entries])
        for name, array in {**arrays, "rows": np.cumsum(arrays["rows"])}.items()
    }
    splits = []
    for number, entry in enumerate(entries):
        own = {name: columns[name][number].reshape(shape) for name, shape in entry.shapes.items()}
        split = SplitRecord(fingerprint=entry.fingerprint, **own)
        if split_checksum(split) != entry.checksum:
            raise BadFile(f"has a changed label or row in split {number} of {dataset.name!r}")
        is_even = len({len(array) for array in own.values()}) == 1
        if not is_even or not 0 <= split.y_true.min() <= split.y_true.max() < dataset.n_classes:
            raise BadFile(f"has labels that do not fit split {number} of {dataset.name!r}")
        splits.append(split)
    return tuple(splits)


def split_checksum(split: SplitRecord) -> str:
    return checksum(*(array.tobytes() for array in _arrays(split).values()))


def _arrays(split: SplitRecord) -> dict[str, np.ndarray]:
    arrays = {name: getattr(split, name) for name in LAYOUT}
    return {name: a.astype(LAYOUT[name]) for name, a in arrays.items() if a is not None}
