"""What the readers return: a whole table, or its rows in batches of bounded size."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from imbench.data import limits
from imbench.data.columns.names import find_all, unique_names
from imbench.errors import InputError
from imbench.registry.records import Table


@dataclass(frozen=True, eq=False)
class RawTable:
    """A table's data rows under its column names, before any column is typed.

    Attributes
    ----------
    typed
        Whether the format tells the text ``1`` from the number.
    delimiter
        What separated the fields: a hint to the decimal mark.
    encoding
        The code page of its text, unless that was Unicode.
    """

    table: Table
    typed: bool = False
    delimiter: str | None = None
    encoding: str | None = None
    notes: tuple[str, ...] = ()


def places_of(references: Iterable[str | int], header: Iterable[Any]) -> set[int]:
    """The positions of those of the columns referred to that the header has."""
    names, found = unique_names(header), set()
    for reference in references:
        with suppress(InputError):
            found |= find_all([reference], names, "categorical")
    return {place for place, name in enumerate(names) if name in found}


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
