"""ARFF files, dense or sparse, and KEEL's dialect of them.

No library reads all that Weka writes: dates, weights, comments and blanks between values.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from imbench.data import limits
from imbench.data.columns.cells import MISSING, matching
from imbench.data.readers.fields import PART_CELLS, Body, Dialect
from imbench.data.readers.raw import RawTable, places_of, within_limits
from imbench.data.readers.text import TextFile
from imbench.data.spec import DatasetSpec
from imbench.errors import InputError
from imbench.registry.records import Table

# The letters of Java's SimpleDateFormat, by how often they are repeated.
_DATE_FIELDS = {
    "[yY]{2}": "%y",
    "[yY]+": "%Y",
    "[ML]{1,2}": "%m",
    "[ML]{3}": "%b",
    "[ML]+": "%B",
    "d+": "%d",
    "D+": "%j",
    "E{1,3}": "%a",
    "E+": "%A",
    "H+": "%H",
    "h+": "%I",
    "a+": "%p",
    "m+": "%M",
    "s+": "%S",
    "S+": "%f",
    "[ZX]+": "%z",
    "z+": "%Z",
}
_DATE_PART = re.compile(r"'((?:[^']|'')*)'|([A-Za-z])\2*|%")
# A float holds every whole number of up to 15 digits.
_LONG_CODE = r"^[-+]?\d{16,}$"


@dataclass(frozen=True)
class Attribute:
    """A declared column. `kind` is numeric, string, date or nominal."""

    name: str
    kind: str
    categories: list[str]
    date_pattern: str | None

    def may_hold(self, value: str) -> bool:
        return self.kind == "string" or value in self.categories

    def convert(self, cells: pa.ChunkedArray, *, as_text: bool = False) -> Any:
        """The column's values, as a pandas array."""
        text = cells.combine_chunks()
        if self.kind not in ("numeric", "string", "date", "nominal"):
            raise InputError(
                f"The attribute {self.name!r} is of the type {self.kind[:40]!r}. "
                "Only numeric, nominal, string and date attributes are read."
            )
        if self.kind == "nominal":
            strays = sorted({*text.drop_null().unique().to_pylist()} - {*self.categories})
            if strays and self.categories:
                raise InputError(f"The attribute {self.name!r} does not declare {strays[0]!r}.")
            return text.to_pandas().astype("category").array
        if self.date_pattern and not as_text:
            return self._dates(text.to_pandas(), self.date_pattern).array
        is_code = as_text or matching(text, _LONG_CODE)
        if self.kind != "numeric" or is_code:
            return pd.arrays.ArrowExtensionArray(text)
        try:
            return pc.utf8_trim_whitespace(text).cast(pa.float64()).to_pandas().array
        except pa.ArrowInvalid as error:
            raise InputError(f"The attribute {self.name!r} is declared numeric. {error}") from None

    def _dates(self, text: pd.Series, pattern: str) -> pd.Series:
        form = _DATE_PART.sub(self._directive, pattern)
        year = "" if re.search("%[yY]", form) else "1970 "
        form = f"%Y {form}" if year else form
        dates = pd.Series(pd.NaT, text.index, "datetime64[us, UTC]")
        # Java takes a year of four digits as it stands, whatever the pattern says.
        for option in dict.fromkeys([form, form.replace("%y", "%Y")]):
            try:
                read = pd.to_datetime(year + text, format=option, errors="coerce", utc=True)
            except (ValueError, re.error) as error:
                raise InputError(f"The date pattern {pattern!r} cannot be used: {error}") from None
            dates = dates.fillna(read.dt.as_unit("us"))
        # A sparse row leaves out what is zero, which for a date is the start of 1970.
        dates = dates.mask(dates.isna() & (text == "0"), pd.Timestamp(0, tz="UTC"))
        if len(unread := text[dates.isna() & text.notna()]):
            raise InputError(
                f"The attribute {self.name!r} holds {unread.iloc[0][:60]!r}, which does not fit "
                f"its date pattern {pattern!r}."
            )
        return dates

    def _directive(self, part: re.Match[str]) -> str:
        if part[2] is None:
            literal = "%" if part[1] is None else part[1].replace("''", "'") or "'"
            return literal.replace("%", "%%")
        for letters, directive in _DATE_FIELDS.items():
            if re.fullmatch(letters, part[0]):
                return directive
        raise InputError(
            f"The date pattern of the attribute {self.name!r} holds {part[0]!r}, which is not "
            "supported. Declare the attribute as a string, or name it under `categorical`."
        )


_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_TOKEN = re.compile(rf"{_QUOTED}|[{{}},]|%.*|[^\s{{}},]+")
_NOT_PLAIN = re.compile(r"""[\s%{'"]""")
_KINDS = {"{": "nominal", "real": "numeric", "integer": "numeric"}


def read_arff(file: TextFile, spec: DatasetSpec) -> RawTable:
    header = _header(file)
    attributes, notes = _attributes(header), list[str]()
    names = [attribute.name for attribute in attributes]
    limits.check_shape(sum(1 for _ in _data_lines(file, len(header))), len(names))
    rows = (_cells(*line, attributes, notes) for line in _data_lines(file, len(header)))
    parts: list[list[pa.Array]] = [[] for _ in names]
    while part := list(islice(rows, PART_CELLS // len(names) + 1)):
        for column, cells in zip(parts, np.array(part, dtype=object).T, strict=True):
            column.append(pa.array(cells, pa.string(), mask=(cells == "") | (cells == "?")))
    as_text = places_of(spec.categorical, names)
    columns = {
        place: attribute.convert(pa.chunked_array(own, pa.string()), as_text=place in as_text)
        for place, (attribute, own) in enumerate(zip(attributes, parts, strict=True))
    }
    frame = pd.DataFrame(columns, copy=False).set_axis(names, axis="columns")
    return RawTable(Table(frame, target=names[-1]), notes=tuple(notes[:1]))


def read_keel(file: TextFile, spec: DatasetSpec) -> RawTable:
    """Its values hold blanks without quotes, and are often not those that it declares."""
    header = _header(file)
    attributes, notes = _attributes(header), list[str]()
    names = [attribute.name for attribute in attributes]
    body = Body(file, Dialect(","), len(header) + 1, len(names))
    cells = pa.concat_tables([body.schema.empty_table(), *within_limits(body.parts(notes))])
    frame = cells.to_pandas(types_mapper=pd.ArrowDtype)
    for place, attribute in enumerate(attributes):
        if attribute.kind == "nominal":
            # A name such as NA is a category where it is declared as one.
            gaps = {*MISSING} - {*attribute.categories} | {"", "?", "<null>"}
            text = frame[str(place)].str.strip(" \t'")
            frame[str(place)] = text.mask(text.isin(gaps)).astype("category")
    roles = {
        found[1].lower(): [name.strip(" \t'\"") for name in found[2].split(",")]
        for line in header
        if (found := re.match(r"(?i)@(input|output)s?\s+(.*)", line))
    }
    target, inputs = roles.get("output", names)[-1], set(roles.get("input", names))
    unused = [name for name in names if name not in {*inputs, target} and inputs <= set(names)]
    frame.columns = pd.Index(names)
    table = Table(frame, target=target if target in names else names[-1], drop=unused)
    return RawTable(table, delimiter=",", notes=tuple(notes))


def _header(file: TextFile) -> list[str]:
    return list(takewhile(lambda line: line[:5].lower() != "@data", map(str.strip, file.lines())))


def _attributes(header: list[str]) -> list[Attribute]:
    attributes = []
    for keyword, *rest in filter(None, map(_tokens, header)):
        if keyword.lower() == "@attribute" and len(rest) > 1:
            kind, details = re.split(r"[%\[]", rest[1].lower())[0], rest[2:]
            categories = _values(takewhile("}".__ne__, details)) if kind == "{" else []
            pattern = _unquoted(details[0]) if kind == "date" and details else None
            attributes.append(
                Attribute(_unquoted(rest[0]), _KINDS.get(kind, kind), categories, pattern)
            )
    if not attributes:
        raise InputError("It declares no @attribute.")
    return attributes


def _data_lines(file: TextFile, header_lines: int) -> Iterator[tuple[int, str]]:
    for number, line in islice(enumerate(map(str.strip, file.lines()), 1), header_lines + 1, None):
        if line[:1] not in ("", "%"):
            yield number, line


def _cells(number: int, line: str, attributes: list[Attribute], notes: list[str]) -> list[str]:
    tokens = _tokens(line) if _NOT_PLAIN.search(line) else []
    if len(tokens) > 3 and tokens[-3::2] == ["{", "}"]:
        notes.append("Its instance weights are not used.")
        tokens = tokens[:-4] if tokens[-4] == "," else tokens[:-3]
    if tokens[:1] == ["{"]:
        # What a sparse row leaves out is zero, or the first declared category.
        cells = [next(iter(attribute.categories), "0") for attribute in attributes]
        words = [token for token in tokens[1:-1] if token != ","]
        try:
            for place, value in zip(words[::2], words[1::2], strict=True):
                cells[int(place)] = _unquoted(value)
        except (IndexError, ValueError):
            cells = []
    else:
        cells, last = _values(tokens) if tokens else line.split(","), len(attributes) - 1
        # A percent sign in the last value starts a comment, unless it may belong to the value.
        if len(cells) > last and "%" in cells[last] and not attributes[last].may_hold(cells[last]):
            cells[last:] = [cells[last].partition("%")[0]]
    if len(cells) != len(attributes):
        raise InputError(f"It is not valid ARFF: line {number:,} does not fit the attributes.")
    return cells


def _tokens(line: str) -> list[str]:
    return [token for token in _TOKEN.findall(line) if token[0] != "%"]


def _values(tokens: Iterable[str]) -> list[str]:
    """What stands between commas or blanks; nothing between two commas is a missing value."""
    values, previous = [], None
    for token in tokens:
        if token != ",":
            values.append(_unquoted(token))
        elif previous in (None, ","):
            values.append("")
        previous = token
    return [*values, ""] if previous == "," else values


def _unquoted(token: str) -> str:
    if token[0] not in "'\"" or not re.fullmatch(_QUOTED, token):
        return token
    return re.sub(r"\\(.)", lambda match: " " if match[1] in "tnr" else match[1], token[1:-1])
