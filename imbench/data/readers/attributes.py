"""The columns that an ARFF file declares, and the values of each kind."""

import re
from dataclasses import dataclass
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from imbench.data.columns.cells import matching
from imbench.errors import InputError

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
