"""Finding the table in a grid of cells, among titles, empty rows, repeated headers and totals."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from imbench.data.columns.cells import MISSING, spelling_key
from imbench.data.spec import DatasetSpec
from imbench.errors import InputError

_TOTAL = r"(?i)^\s*(grand )?(totals?|sum|summe|gesamt):?\s*$"
_PADDING = " \t\r\n\xa0\ufeff"


def data_rows(
    parts: Iterable[pa.Table], header: Sequence[str] | None, width: int, notes: list[str]
) -> Iterator[pa.Table]:
    """The parts without the rows that hold no data, judged by their first `width` text columns."""
    held, repeats, gaps, trailing = None, 0, 0, 0
    totals: Counter[str] = Counter()
    for part in parts:
        empty = _rows_equal(part, [""] * width)
        if filled := part.num_rows - len(empty):
            between = int(np.count_nonzero(empty - np.arange(len(empty)) < filled))
            gaps, trailing = gaps + trailing + between, len(empty) - between
        else:
            trailing += len(empty)
        part = _without(part, empty)
        if header:
            repeated = _rows_equal(part, header)
            part, repeats = _without(part, repeated), repeats + len(repeated)
        if part.num_rows:
            labels = part.column(0)
            totals.update(labels.filter(pc.match_substring_regex(labels, _TOTAL)).to_pylist())
            # A part waits for the next, since only the very last row can hold totals.
            if held is not None:
                yield held
            held = part
    if gaps:
        notes.append(f"Empty rows between the others ({gaps:,}) are skipped.")
    if repeats:
        notes.append(f"Repeats of the header row ({repeats:,}) are skipped.")
    if held is not None:
        if totals[held.column(0)[-1].as_py()] == 1:
            notes.append("The last row holds totals and is skipped.")
            held = held.slice(0, held.num_rows - 1)
        yield held


def is_blank(column: pa.ChunkedArray) -> bool:
    return not pc.any(pc.not_equal(_trimmed(column), "")).as_py()


def _rows_equal(part: pa.Table, cells: Sequence[str]) -> np.ndarray:
    """The rows that hold exactly these cells. Few survive the first columns, so this is quick."""
    rows = np.arange(part.num_rows)
    for place, cell in enumerate(cells):
        if not rows.size:
            break
        column = part.column(place).take(rows) if place else part.column(place)
        rows = rows[pc.equal(_trimmed(column), cell).to_numpy()]
    return rows


def _trimmed(column: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.utf8_trim(column, _PADDING).fill_null("")


def _without(part: pa.Table, rows: np.ndarray) -> pa.Table:
    return part.take(np.delete(np.arange(part.num_rows), rows)) if rows.size else part


HEAD_ROWS = 200
Row = Sequence[str]

_HEADER_CANDIDATES = 5
_EVIDENCE_ROWS = 40
_NUMBER = re.compile(r"[-+−(]?[$€£]?[.,]?\d[\d.,:/ -]*([eE][-+]?\d+)?[%)]?")


@dataclass(frozen=True)
class Layout:
    """Where the table starts, and its column names if it has any."""

    first_row: int
    names: Row | None
    skipped: int

    @property
    def first_data_row(self) -> int:
        return self.first_row + (self.names is not None)

    @property
    def notes(self) -> list[str]:
        notes = (
            [f"Title rows above the table ({self.skipped}) are skipped."] if self.skipped else []
        )
        if self.names is None:
            notes.append("There is no header row, so columns are named by position, from 0.")
        return notes

    def used_names(self, width: int, parts: Iterable[Sequence[pa.ChunkedArray]]) -> list[str]:
        """A name for each column, up to the last that has a name or a value.

        `parts` are the body's columns, which are read only as far as it takes to tell.
        """
        names = [*(self.names or ()), *[""] * width][:width]
        used, parts = extent(names), iter(parts)
        while used < width and (columns := next(parts, None)) is not None:
            filled = (end for end in range(width, used, -1) if not is_blank(columns[end - 1]))
            used = next(filled, used)
        return names[:used]

    def labelled(self, body: pd.DataFrame, names: Row) -> pd.DataFrame:
        return body.set_axis(names if self.names else range(len(names)), axis="columns")


def find_layout(head: Sequence[Row], spec: DatasetSpec, *, expect_header: bool = True) -> Layout:
    """Locate the header in a grid's first rows of trimmed text."""
    if not any(map(any, head)):
        raise InputError("It is empty.")
    if spec.header:
        if spec.header > len(head):
            raise InputError(f"`header` is row {spec.header}, beyond the first {len(head)} rows.")
        return Layout(spec.header - 1, head[spec.header - 1], 0)
    wide = _wide_rows(head)
    rows = [head[row] for row in wide]
    header = None if spec.header is False else _find_header(rows, spec.target, expect_header)
    first, has_header = wide[header or 0], header is not None
    return Layout(first, head[first] if has_header else None, sum(map(any, head[:first])))


def extent(row: Row) -> int:
    """The number of cells up to the last filled one."""
    return next((place for place in range(len(row), 0, -1) if row[place - 1]), 0)


def _wide_rows(head: Sequence[Row]) -> list[int]:
    """The rows that span the table, unlike titles and comments."""
    filled = [sum(map(bool, row)) for row in head]
    typical = Counter(count for count in filled if count > 1).most_common(1) or [(1, 0)]
    return [
        row
        for row, count in enumerate(filled)
        if 2 * count > typical[0][0]
        and not (head[row][0].startswith("#") and count < typical[0][0])
    ]


def _names_target(row: Row, target: str | int | None) -> bool:
    if not isinstance(target, str) or _NUMBER.fullmatch(target):
        return False
    return spelling_key(target) in map(spelling_key, row)


def _find_header(rows: Sequence[Row], target: str | int | None, expected: bool) -> int | None:
    for place, row in enumerate(rows):
        # What is given as the target may be a label by mistake, and a data row holds that too.
        if _names_target(row, target) and (place == 0 or _is_header(rows[place:], expected=True)):
            return place
    # Wide titles, a row of numbers or merged headings may stand above the names.
    count = min(_HEADER_CANDIDATES, len(rows) // 2)
    shares = [_words_over_numbers([row, *rows[count:]]) for row in rows[:count]]
    if shares and max(shares) > 0.5:
        return shares.index(max(shares))
    return 0 if _is_header(rows, expected=expected) else None


def _columns(rows: Sequence[Row]) -> Iterator[tuple[str, list[str]]]:
    """Each cell of the first row, with some of the values below it."""
    for place, cell in enumerate(rows[0]):
        below = (row[place] for row in rows[1:_EVIDENCE_ROWS] if place < len(row))
        yield cell, [value for value in below if value not in MISSING]


def _words_over_numbers(rows: Sequence[Row]) -> float:
    """The share of numeric columns that have a word in the first row."""
    rows = [rows[0], *(row for row in rows[1:] if row != rows[0])]  # A header may be repeated.
    is_word = [
        cell not in MISSING and not _NUMBER.fullmatch(cell) and cell not in below
        for cell, below in _columns(rows)
        if 2 * sum(bool(_NUMBER.fullmatch(value)) for value in below) > len(below)
    ]
    return sum(is_word) / max(len(is_word), 1)


def _is_header(rows: Sequence[Row], *, expected: bool) -> bool:
    if _words_over_numbers(rows) > (0 if expected else 0.5):
        return True
    numbers = [cell for cell in rows[0] if _NUMBER.fullmatch(cell)]
    if numbers:  # Names that are numbers count upwards: 0, 1, 2 or 2019, 2020, 2021.
        counting = all(map(str.isdigit, numbers)) and set(np.diff(list(map(int, numbers)))) == {1}
        return expected and counting and len(numbers) > 2
    repeated = sum(cell in below for cell, below in _columns(rows))
    return expected and 2 * repeated < len(rows[0])
