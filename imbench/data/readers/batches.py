"""Regrouping the rows of Arrow tables into batches of bounded size."""

from collections.abc import Iterable, Iterator

import pyarrow as pa

from imbench.data import limits

BATCH_CELLS = 2_000_000
BATCH_BYTES = 64 * 2**20


def in_batches(parts: Iterable[pa.Table]) -> Iterator[pa.Table]:
    """The same rows in order. Only a table without rows gives an empty batch."""
    held, has_yielded = None, False
    for part in parts:
        held = part if held is None else pa.concat_tables([held, part])
        size = batch_rows(held.num_columns, held.nbytes / max(held.num_rows, 1))
        while held.num_rows >= size:
            yield held.slice(0, size)
            held, has_yielded = held.slice(size), True
    if held is not None and (held.num_rows or not has_yielded):
        yield held


def within_limits(parts: Iterable[pa.Table]) -> Iterator[pa.Table]:
    """For a table that is read whole: it is refused before it fills the memory."""
    rows = size = 0
    for part in parts:
        limits.check_shape(rows := rows + part.num_rows, part.num_columns)
        limits.check_size(size := size + part.nbytes)
        yield part


def batch_rows(columns: int, row_bytes: float) -> int:
    return max(1, min(BATCH_CELLS // max(columns, 1), int(BATCH_BYTES / max(row_bytes, 1))))
