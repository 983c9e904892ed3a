"""Deciding whether a column of text holds dates, periods or durations."""

import numpy as np
import pyarrow as pa

from imbench.data.columns import dates, durations, periods
from imbench.data.columns.cells import matching
from imbench.data.columns.dates import Dates
from imbench.data.columns.durations import Durations
from imbench.data.columns.numbers import SAMPLE_ROWS, without_placeholders
from imbench.errors import InputError

# So few values that resemble dates, such as school years, do no harm as categories.
FEW_PERIODS = 50
# Where more of the values that are shaped like dates do not exist, as in 20-45-77, they are codes.
MOST_IMPOSSIBLE = 0.1

_YEAR, _DAY, _MONTH = r"(19|20)\d\d", r"(0?[1-9]|[12]\d|3[01])", r"(0?[1-9]|1[0-2])"
_WORD, _GAP, _TH = r"\pL{3,}", r"[-/., ]*(de |of )?", r"(st|nd|rd|th|er)?"
_CLOCK = r"[ ,T_]+\D*\d\d?[:.h]\d\d.*"
# A year, a month and a day, in any language, with at most a weekday before and a time after.
_ANY_DATE = (
    r"(?i)^(\pL+\.?, |(mon|tue|wed|thu|fri|sat|sun)\pL* )?("
    rf"{_DAY}{_TH}{_GAP}{_WORD}{_GAP}{_YEAR}|{_DAY}[-/. ]+{_DAY}[-/. ]+{_YEAR}"
    rf"|{_WORD}\.? +{_DAY}{_TH}({_CLOCK})?,? {_YEAR}"
    rf"|{_YEAR}(\D\D?{_MONTH}\D\D?|[-/. ]+{_WORD}[-/. ]+){_DAY}"
    rf")( ?[^\x00-\x7f]?\.?|{_CLOCK})$"
)


def infer_timing(
    text: pa.Array, day_first: bool | None, missing: tuple[str, ...]
) -> Dates | Durations | str | None:
    """The kind of the column; or a note on why it is categorical, although it resembles dates."""
    sample = _sample(text)
    if not matching(sample, r"\pN"):
        return None
    is_dates = dates.look_like_dates(sample)
    is_durations = durations.look_like_durations(sample)
    if not (is_dates or is_durations or _look_like_periods(sample)):
        _refuse_unknown_format(text, sample)
        return None
    values = without_placeholders(text.unique()).drop_null()
    unread = np.isnan(dates.parse(values, True)) & np.isnan(dates.parse(values, False))
    if is_durations and unread.any():
        kind = Durations(durations.starts_with_minutes(values), missing)
        is_readable = not np.isnan(durations.parse(values, kind.minutes_first)).any()
        return kind if is_readable or len(values) > FEW_PERIODS else _categorical("durations")
    if unread.any() and (len(values) <= FEW_PERIODS or unread.mean() > MOST_IMPOSSIBLE):
        return _categorical("dates")
    is_order_known = day_first is not None or dates.show_order(values)
    day_first = dates.infer_day_first(values) if day_first is None else day_first
    if len(values) <= FEW_PERIODS and np.isnan(dates.parse(values, day_first)).any():
        return _categorical("dates")
    return Dates(day_first, missing, is_order_known)


def _categorical(what: str) -> str:
    return f"holds some {what}, but is read as categorical."


def _sample(text: pa.Array) -> pa.Array:
    """Different values from all over the column, so that no common stand-in outvotes the rest."""
    filled = text.drop_null()
    return without_placeholders(filled[:: len(filled) // SAMPLE_ROWS + 1].unique()).drop_null()


def _look_like_periods(sample: pa.Array) -> bool:
    have_years = 2 * matching(sample, r"[12]\d{3}") > len(sample)
    return have_years and np.isnan(periods.parse(sample)).mean() < 0.5


def _refuse_unknown_format(text: pa.Array, sample: pa.Array) -> None:
    """Refuse many dates that cannot be read. As categories they would tell nothing."""
    if 2 * matching(sample, _ANY_DATE) > len(sample) and len(text.unique()) > FEW_PERIODS:
        raise InputError(
            f"seems to hold dates, but {sample[0].as_py()[:60]!r} is in no known format. "
            "Write them as 2024-12-31, or name the column under `categorical` or `drop`."
        )
