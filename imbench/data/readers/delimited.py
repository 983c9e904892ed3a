"""CSV, TSV, R's ``write.table`` and the blank-separated files of the UCI repository."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice
from pathlib import Path
from statistics import mode
from typing import Self

import pandas as pd
import pyarrow as pa

from imbench.data import limits
from imbench.data.readers.fields import Body, Dialect
from imbench.data.readers.layout import HEAD_ROWS, Layout, data_rows, extent, find_layout
from imbench.data.readers.packing import unpacked_name
from imbench.data.readers.raw import RawTable, in_batches, within_limits
from imbench.data.readers.text import TextFile
from imbench.data.spec import DatasetSpec
from imbench.registry.records import Table

SAMPLE_CHARACTERS = 30_000


def read_delimited(file: TextFile, spec: DatasetSpec) -> RawTable:
    table, notes = _Delimited.find(file, spec), list[str]()
    frame = table.labelled(pa.concat_tables(within_limits(table.parts(notes))))
    return RawTable(Table(frame), delimiter=table.body.dialect.delimiter, notes=tuple(notes))


def stream_delimited(file: TextFile, spec: DatasetSpec, notes: list[str]) -> Iterator[pd.DataFrame]:
    table = _Delimited.find(file, spec)
    return map(table.labelled, in_batches(table.parts(notes)))


@dataclass(frozen=True)
class _Delimited:
    """Where a file's table is. `names` are those of the fields after any row names."""

    body: Body
    layout: Layout
    has_row_names: bool
    names: Sequence[str]

    @classmethod
    def find(cls, file: TextFile, spec: DatasetSpec) -> Self:
        lines = list(islice(file.lines(), max(HEAD_ROWS, spec.header or 0)))
        ends = accumulate(map(len, lines))
        sample = lines[: max(5, sum(end < SAMPLE_CHARACTERS for end in ends))]
        dialect = Dialect.of("".join(sample), spec.delimiter)
        csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_BYTES))
        reader = csv.reader((f"{line}\n" for line in dialect.tidied(lines)), **dialect.options)
        numbered = [(reader.line_num, row) for row in reader]
        limits.check_shape(0, max((len(row) for _, row in numbered), default=0))
        head = [[cell.strip() for cell in row] for _, row in numbered]
        layout = find_layout(head, spec, expect_header=not _is_uci(file.path))
        start = layout.first_data_row
        rows = [row for row in head[start:] if any(row)]
        skipped_lines = numbered[start - 1][0] if start else 0
        has_row_names = _has_row_names(layout.names, rows, dialect.delimiter, lines[skipped_lines:])
        width = _width(layout.names, rows) + has_row_names
        body = Body(file, dialect, skipped_lines, width)
        columns = (part.columns[has_row_names:] for part in body.parts([]))
        return cls(body, layout, has_row_names, layout.used_names(width - has_row_names, columns))

    def parts(self, notes: list[str]) -> Iterator[pa.Table]:
        """The data rows. The first part is empty, so that a table without rows has its columns."""
        notes += self.layout.notes
        if self.has_row_names:
            notes.append(
                "Rows start with a name that has no heading, as R writes them. It is skipped."
            )
        used = range(self.has_row_names, self.has_row_names + len(self.names))
        yield self.body.schema.empty_table().select(used)
        parts = (part.select(used) for part in self.body.parts(notes))
        yield from data_rows(parts, self.layout.names and self.names, len(used), notes)

    def labelled(self, rows: pa.Table) -> pd.DataFrame:
        return self.layout.labelled(rows.to_pandas(types_mapper=pd.ArrowDtype), self.names)


def _is_uci(path: Path) -> bool:
    return ".data" in unpacked_name(path).name.lower()


def _width(names: Sequence[str] | None, rows: list[list[str]]) -> int:
    if names is None:
        return mode(map(len, rows))
    # Blank names at the header's end count only where some row reaches them.
    return max(1, extent(names), min(len(names), max(map(len, rows), default=0)))


def _has_row_names(
    names: Sequence[str] | None, rows: list[list[str]], delimiter: str, lines: list[str]
) -> bool:
    """Whether every row has one field more than the header, and starts with a name of its own."""
    if not names or not names[-1] or not any(row[-1] for row in rows):
        return False
    # Without quotes, a comma too many is as likely to be a decimal comma.
    if delimiter == "," and not lines[0].startswith('"'):
        return False
    rows = rows[:-1] or rows  # The head may end in the middle of its last row.
    are_distinct = len({row[0] for row in rows}) == len(rows)
    return are_distinct and all(len(row) == len(names) + 1 for row in rows)
