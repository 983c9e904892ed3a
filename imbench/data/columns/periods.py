"""Weeks, months, quarters and half-years, each as the day on which it starts."""

import re
from datetime import date

import numpy as np
import pandas as pd
import pyarrow as pa

from imbench.data.columns.cells import as_text, convert_distinct

_YEAR, _UNIT, _GAP = r"(?P<year>[12]\d{3})", r"(?P<unit>[qhm]|[ck]?w|wk|week)", r"[-/_ ]?"
_NUMBER = r"(?P<number>\d\d?)"
_PERIODS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(FY ?)?{_YEAR}{_GAP}{_UNIT} ?{_NUMBER}(-(?P<weekday>[1-7]))?",
        rf"{_UNIT} ?{_NUMBER},?[-/_ ](FY ?)?{_YEAR}",
        rf"(?P<unit>q)(?P<number>\d){_YEAR}",
        rf"(?P<number>\d)(?P<unit>[qh]){_GAP}{_YEAR}",
    )
]
# As pandas writes a week.
_SPAN = re.compile(r"(?P<start>\d{4}-\d\d-\d\d)/\d{4}-\d\d-\d\d")
_MONTHS = {"m": 1, "q": 3, "h": 6}
_EPOCH = date(1970, 1, 1)
_MONTH_NAMES = (
    "january february march april may june july august september october november december"
)
_PARTS_OF_YEAR = {f"q{quarter + 1}": 3 * quarter + 1 for quarter in range(4)} | {
    name[:length] + dot: number
    for number, name in enumerate(_MONTH_NAMES.split(), 1)
    for length in (3, 4, len(name))
    for dot in ("", ".")
}


def parse(text: pa.Array) -> np.ndarray:
    """Days since 1970; NaN where the text is no period."""
    return convert_distinct(text, _days)


def month_numbers(column: pd.Series) -> np.ndarray:
    """1 to 12 for ``Jan`` or ``January``, and 1, 4, 7 or 10 for ``Q1`` to ``Q4``; else NaN."""
    return convert_distinct(as_text(column), lambda text: _PARTS_OF_YEAR.get(text.lower(), np.nan))


def _days(text: str) -> float:
    try:
        start = _start(text)
    except ValueError:
        return np.nan
    return np.nan if start is None else (start - _EPOCH).days


def _start(text: str) -> date | None:
    if span := _SPAN.fullmatch(text):
        return date.fromisoformat(span["start"])
    period = next(filter(None, (pattern.fullmatch(text) for pattern in _PERIODS)), None)
    if period is None:
        return None
    year, number = int(period["year"]), int(period["number"])
    weekday = period.groupdict().get("weekday")
    if months := _MONTHS.get(period["unit"].lower()):
        return None if weekday else date(year, (number - 1) * months + 1, 1)
    if number > 53:
        return None
    # Counted on from ISO's first week, since other calendars have a week 0, or a 53rd every year.
    first = date.fromisocalendar(year, 1, int(weekday or 1))
    return date.fromordinal(first.toordinal() + 7 * (number - 1))
