"""The body of a delimited file as Arrow tables of text, a part at a time."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from imbench.data.readers.text import TextFile
from imbench.errors import InputError

BLANKS = " "
PART_CELLS = 500_000
# pandas fills up a short row in silence, so each line gets this as one more field.
_END = "\x1e"
_SPARE_FIELDS = 8


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    quote: str | None = '"'
    escape: str | None = None
    # Whether blanks after a delimiter only pad, which matters before a quote.
    is_padded: bool = True

    @classmethod
    def of(cls, sample: str, delimiter: str | None) -> Self:
        from clevercsv import Detector

        found = Detector().detect(
            sample.replace("\0", ""), delimiters=[delimiter] if delimiter else list("\t;|, ")
        )
        if not (found or delimiter) and sample.strip():
            raise InputError("Its cells can be told apart in several ways. Name the `delimiter`.")
        delimiter = delimiter or (found and found.delimiter) or ","
        # Quotes may begin after the sample, but programs that write tabs or bars seldom use any.
        quote = (found and found.quotechar) or (None if delimiter in "\t|" else '"')
        escape = "\\" if found and found.escapechar == "\\" else None
        return cls(delimiter, quote, escape, delimiter == BLANKS or f" {quote}" in sample)

    @property
    def options(self) -> dict[str, Any]:
        """For Python's `csv` and for pandas."""
        quoting = {"quotechar": self.quote} if self.quote else {"quoting": csv.QUOTE_NONE}
        return quoting | {
            "delimiter": self.delimiter,
            "escapechar": self.escape,
            "skipinitialspace": self.is_padded,
        }

    def tidied(self, lines: Iterable[str]) -> Iterator[str]:
        for line in lines:
            line = line.replace("\x1a", "").removesuffix("\n")
            if self.escape:  # R leaves a backslash alone unless it stands before a quote.
                line = re.sub(r"""(\\[\\"'%])|\\""", lambda found: found[1] or r"\\", line)
            yield " ".join(line.split("\t")).strip() if self.delimiter == BLANKS else line


@dataclass(frozen=True)
class Body:
    """The lines after the first `skipped_lines`, each of `width` fields."""

    file: TextFile
    dialect: Dialect
    skipped_lines: int
    width: int

    @property
    def schema(self) -> pa.Schema:
        return pa.schema([(str(place), pa.string()) for place in range(self.width)])

    def parts(self, notes: list[str]) -> Iterator[pa.Table]:
        """The cells, null where empty."""
        short_lines, width = [], self.width
        for frame in self._frames():
            columns, fields = pa.Table.from_pandas(frame).columns, np.full(len(frame), width)
            for place in range(len(columns)) if (frame[width] != _END).fillna(True).any() else ():
                is_end = pc.equal(columns[place], _END).fill_null(False)
                fields[is_end.to_numpy()] = place
                columns[place] = pc.if_else(is_end, None, columns[place])
            is_filled = np.array([column.is_valid().to_numpy() for column in columns])
            lines = self.skipped_lines + frame.index.to_numpy() + 1
            for row in np.flatnonzero(is_filled[width:].any(axis=0) & (fields != width))[:1]:
                raise self._too_long(lines[row], fields[row])
            short_lines += lines[(fields < width) & is_filled.any(axis=0)].tolist()
            yield pa.table([self._whole(column) for column in columns[:width]], self.schema)
        if short_lines:
            notes.append(
                f"Rows with fewer than {width} fields ({len(short_lines):,}, from line "
                f"{short_lines[0]:,}) have their last columns read as missing."
            )

    def _frames(self) -> Iterator[pd.DataFrame]:
        lines = self.dialect.tidied(islice(self.file.lines(), self.skipped_lines, None))
        width, end = self.width + _SPARE_FIELDS, f"{self.dialect.delimiter}{_END}\n"
        try:
            yield from pd.read_csv(
                _Stream(line + end for line in lines),
                names=range(width),
                index_col=False,
                dtype=pd.ArrowDtype(pa.string()),
                keep_default_na=False,
                na_values=[""],
                chunksize=PART_CELLS // width + 1,
                **self.dialect.options,
            )
        except pd.errors.ParserError as error:
            if long := re.search(r"line (\d+), saw (\d+)", str(error)):
                raise self._too_long(self.skipped_lines + int(long[1]), int(long[2]) - 1) from None
            line = self.skipped_lines + int(re.findall(r"\d+", f"0 {error}")[-1]) + 1
            raise InputError(f"A quote in line {line:,} is not closed: {error}") from None

    def _too_long(self, line: int, fields: int) -> InputError:
        return InputError(
            f"Line {line:,} has {fields} fields, but the table has {self.width} columns. A value "
            f"that holds {self.dialect.delimiter!r} must be in quotes; or name the `delimiter`."
        )

    def _whole(self, column: pa.ChunkedArray) -> pa.ChunkedArray:
        """A quote that is never closed swallows the rows after it without any other sign."""
        if not any(b"\n" in bytes(chunk.buffers()[2] or b"") for chunk in column.chunks):
            return column
        gap = self.dialect.delimiter
        column = pc.replace_substring(column, gap + _END, "")
        whole_row = rf"\A[^\n]*\n+([^\n]*{re.escape(gap)}){{{min(self.width - 1, 1000)}}}"
        for cell in column.filter(pc.match_substring_regex(column, whole_row))[:1]:
            start = cell.as_py().splitlines()[0][:40]
            raise InputError(f"The quote before {start!r} is not closed, and takes in other rows.")
        return column


class _Stream(io.TextIOBase):
    def __init__(self, lines: Iterator[str]) -> None:
        self._lines = lines

    def read(self, size: int | None = -1) -> str:
        return "".join(islice(self._lines, 256))
