"""The files of Stata, SAS and SPSS."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from imbench.data import limits
from imbench.data.columns.cells import cell_text
from imbench.data.readers.packing import unpacked
from imbench.data.readers.raw import RawTable, places_of
from imbench.data.readers.text import codec_name
from imbench.data.spec import DatasetSpec
from imbench.errors import InputError
from imbench.registry.records import Table

_MONTHS = {"month": 1, "quarter": 3, "half": 6}


@dataclass(frozen=True, eq=False)
class Statistical:
    """A format, and the function of pyreadstat that reads it.

    `units` tells by a column's display format what its numbers count since the `epoch`.
    """

    name: str
    function: str
    epoch: str
    units: Mapping[str, str]

    def __call__(self, path: Path, spec: DatasetSpec) -> RawTable:
        import pyreadstat

        read = getattr(pyreadstat, self.function)
        encoding = spec.encoding and codec_name(spec.encoding)
        try:
            with unpacked(path) as plain:
                _, about = read(plain, metadataonly=True, encoding=encoding)
                limits.check_size(plain.stat().st_size)
                limits.check_shape(about.number_rows or 0, about.number_columns)
                frame, about = read(plain, encoding=encoding, disable_datetime_conversion=True)
        except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, OverflowError) as error:
            raise InputError(f"It cannot be read as a file of {self.name}: {error}") from None

        notes = []
        as_stored, as_labels = (
            {frame.columns[place] for place in places_of(names, frame.columns)}
            for names in (spec.numeric, spec.categorical)
        )
        for name in frame.columns.difference(as_stored):
            labels = about.variable_value_labels.get(name, {})
            values = frame[name].dropna().unique() if labels else []
            labelled = [value for value in values if value in labels]
            if 2 * len(labelled) > len(values) or (labels and name in as_labels):
                frame[name] = _categories(frame[name], labels)
            elif frame[name].dtype.kind in "fi":
                frame[name] = self._as_shown(frame[name], about.original_variable_types[name] or "")
            if labelled and frame[name].dtype != "category":
                notes.append(
                    f"Column {name!r} keeps its values, since few have a label, such as "
                    f"{labels[labelled[0]]!r} for {cell_text(labelled[0])}. "
                    "List those that mean no answer under `missing`."
                )
        # SAS and SPSS have only floats, and a label should come back as 1 and not as 1.0.
        return RawTable(Table(frame.convert_dtypes()), typed=True, notes=tuple(notes))

    def _as_shown(self, numbers: pd.Series, display: str) -> pd.Series:
        """pyreadstat knows only some date formats, and drops the days from a length of time."""
        unit = next((u for form, u in self.units.items() if re.fullmatch(form, display)), None)
        if unit is None:
            return numbers
        if unit == "duration":
            return pd.Series(_counted(numbers * 1e6, "us"), numbers.index)
        if unit in ("D", "s", "ms"):
            length = pd.Timedelta(f"1{unit}").total_seconds() * 1e6
            moments = np.datetime64(self.epoch, "us") + _counted(numbers * length, "us")
        elif unit == "week":  # Stata's years have 52, of which the first starts on 1 January.
            year = np.datetime64(self.epoch, "Y") + _counted(numbers // 52, "Y")
            moments = year + _counted(numbers % 52 * 7, "D")
        else:
            moments = np.datetime64(self.epoch, "M") + _counted(numbers * _MONTHS[unit], "M")
        return pd.Series(moments.astype("datetime64[us]"), numbers.index)


def _counted(numbers: pd.Series, unit: str) -> np.ndarray:
    return numbers.to_numpy(float).round().astype(f"timedelta64[{unit}]")


def _categories(column: pd.Series, labels: Mapping[Any, str]) -> pd.Series:
    """Each value under its label. Values that share a label stay apart."""
    names: dict[Any, str] = {}
    taken = set()
    for value in sorted(
        {*labels, *column.dropna().unique()}, key=lambda v: (isinstance(v, str), v)
    ):
        name = labels.get(value) or cell_text(value)
        names[value] = f"{name} ({cell_text(value)})" if name in taken else name
        taken.add(names[value])
    return column.map(names).astype(pd.CategoricalDtype([name for name in names.values() if name]))


_STATA_UNITS = {
    "%-?t?d.*": "D",
    "%-?t[cC].*": "ms",
    **{f"%-?t{unit[0]}.*": unit for unit in ("week", *_MONTHS)},
}
_SAS_UNITS = {
    r"(DATETIME|DATEAMPM|MDYAMPM|[EB]8601D[TNZX]|IS8601D[TN]|DT[A-Z]+|NLDATM[A-Z]*)[\d.]*": "s",
    r"(TIME|TIMEAMPM|TOD|HHMM|MMSS|HOUR|[EB]8601TM|IS8601TM)[\d.]*": "duration",
    r"(DATE|(DDMMYY|MMDDYY|YYMMDD|MMYY|YYMM|YYQ)[BCDNPS]?|MONYY|YYMON|(WEEK|WORD)DAT[EX]"
    r"|[EB]8601DA|IS8601DA|JULIAN|NLDATE[A-Z]*)[\d.]*": "D",
}
_SPSS_UNITS = {
    r"([AEJS]?DATE|DATETIME|YMDHMS|QYR|MOYR|WKYR)[\d.]*": "s",
    r"[DM]?TIME[\d.]*": "duration",
}
STATA = Statistical("Stata", "read_dta", "1960-01-01", _STATA_UNITS)
SAS = Statistical("SAS", "read_sas7bdat", "1960-01-01", _SAS_UNITS)
SAS_TRANSPORT = Statistical("SAS", "read_xport", "1960-01-01", _SAS_UNITS)
SPSS = Statistical("SPSS", "read_sav", "1582-10-14", _SPSS_UNITS)
