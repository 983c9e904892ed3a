"""Sorting every feature once, into keys that carry dense ranks.

NumPy sorts integers much faster than it sorts indices by value. So keys are first sorted with the
value's leading bits in place of its rank, and the other bits then settle the few ties.
"""

import numpy as np

from imbench_trees.compiling import INTEGER, array, inlined, kernel, output
from imbench_trees.keys import (
    MAX_DIGIT_BITS,
    RANK_SHIFT,
    ROW_AND_CLASS,
    rank_of,
    row_of,
    sort_by_rank,
)
from imbench_trees.threads import map_parts

_MAGNITUDE = (1 << 63) - 1
_INFINITY = 0x7FF << 52
_ROWS_PER_TILE = 512


def sort_features(X: np.ndarray, y: np.ndarray, threads: int) -> tuple[np.ndarray, np.ndarray]:
    """A line of sorted keys per feature, and the rank of its missing values, or -1."""
    bits, keys = X.view(np.int64), np.empty(X.shape[::-1], np.int64)
    row_mask = (1 << (2 * len(y) - 1).bit_length()) - 1
    _pack_leading_bits(bits, y, row_mask, keys)

    def sort(features: np.ndarray) -> np.ndarray:
        lines = keys[features[0] : features[-1] + 1]
        lines.sort(axis=1)
        return _assign_ranks(bits, features, row_mask, lines)

    return keys, np.concatenate(map_parts(sort, np.arange(X.shape[1], dtype=np.int64), threads))


@kernel(array("i8", 2))
def ranks_by_row(keys: np.ndarray) -> np.ndarray:
    """The ranks in these sorted keys, in the order of the rows."""
    ranks = np.empty(keys.shape, np.int32)
    for feature in range(len(keys)):
        for i in range(keys.shape[1]):
            ranks[feature, row_of(keys[feature, i])] = rank_of(keys[feature, i])
    return ranks


@inlined
def _ordered(bits: int) -> int:
    """An integer that sorts like the float with these bits; -0 equals 0, and NaN comes last."""
    size, sign = bits & _MAGNITUDE, bits >> 63
    return _MAGNITUDE if size > _INFINITY else (size ^ sign) - sign


@kernel(array("i8", 2), array("u1"), INTEGER, output("i8", 2))
def _pack_leading_bits(bits: np.ndarray, y: np.ndarray, row_mask: int, keys: np.ndarray) -> None:
    for first in range(0, len(y), _ROWS_PER_TILE):
        for feature in range(len(keys)):
            for row in range(first, min(first + _ROWS_PER_TILE, len(y))):
                at = np.uint64(row)
                keys[feature, at] = _ordered(bits[at, feature]) & ~row_mask | row << 1 | y[at]


@kernel(array("i8", 2), array("i8"), INTEGER, output("i8", 2))
def _assign_ranks(
    bits: np.ndarray, features: np.ndarray, row_mask: int, keys: np.ndarray
) -> np.ndarray:
    """Finish the sort and replace the leading bits by ranks. Returns the ranks of missing."""
    n_rows = len(bits)
    buffers, counts = np.empty((2, n_rows), np.int64), np.empty(1 << MAX_DIGIT_BITS, np.uint32)
    other_bits, missing_ranks = np.empty(n_rows, np.int32), np.empty(len(keys), np.int64)
    for position in range(len(keys)):
        line, feature = keys[position], features[position]
        has_missing = line[-1] | row_mask == _MAGNITUDE
        rank, start = -1, 0
        for end in range(1, n_rows + 1):
            if end < n_rows and line[end] | row_mask == line[start] | row_mask:
                continue
            if end - start == 1:
                rank += 1
                line[start] = rank << RANK_SHIFT | line[start] & row_mask
            else:
                for i in range(start, end):
                    line[i] &= row_mask
                    value = _ordered(bits[row_of(line[i]), feature])
                    other_bits[row_of(line[i])] = (value & ROW_AND_CLASS) - (1 << 31)
                tied = sort_by_rank(line[start:end], other_bits, buffers, counts)
                for i in range(len(tied)):
                    rank += i == 0 or rank_of(tied[i]) != rank_of(tied[i - 1])
                    line[start + i] = rank << RANK_SHIFT | tied[i] & ROW_AND_CLASS
            start = end
        missing_ranks[position] = rank if has_missing else -1
    return missing_ranks
