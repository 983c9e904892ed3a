"""Dates and times as one number each: days since 1970, or a share of a day."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from imbench.data.columns import periods
from imbench.data.columns.cells import as_text, blank_out, distinct, first_example, matching
from imbench.data.columns.numbers import without_placeholders
from imbench.errors import InputError

_MONTH = (
    r"(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(tember)?"
    r"|oct(ober)?|nov(ember)?|dec(ember)?)"
)
_DAY = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](\d{4}|\d\d)"
    r"|(19|20)\d\d[-/](0[1-9]|1[0-2])|\d\d?/(19|20)\d\d"
    rf"|(\d\d?[-/ .]*)?{_MONTH}[-/ .]*(\d\d?,? )?(\d{{4}}|\d\d)"
)
_CLOCK = r"\d\d?:\d\d(:\d\d([.,]\d+)?)?( ?[ap]m)?"
_ZONE = r" ?(z|utc|gmt|[-+]\d\d(:?\d\d)?)"
_STAMP = (
    rf"(?i)^(?:[a-z]+day,? )?(?P<day>{_DAY})?(?:t|,? +)?(?P<clock>{_CLOCK})?(?P<zone>{_ZONE})?$"
)
_STAMP = _STAMP.replace("(", "(?:").replace("(?:?", "(?")  # Arrow allows named groups only.
SECONDS_PER_DAY = 86_400


@dataclass(frozen=True)
class Dates:
    """A column of dates or periods.

    Attributes
    ----------
    day_first, is_order_known
        The order of day and month in its text, and whether the table or the user settled that.
    """

    day_first: bool = True
    missing: tuple[str, ...] = ()
    is_order_known: bool = True

    def convert(self, column: pd.Series, clues: Counter[str] | None = None) -> np.ndarray:
        """The column as days. `clues` counts the cells whose reading `doubts` may question."""
        if holds_times(column):
            return to_seconds(column) / SECONDS_PER_DAY
        text = without_placeholders(as_text(column, self.missing))
        days = parse(text, self.day_first)
        is_unread = np.isnan(days).sum() > text.null_count
        if is_unread or (not self.is_order_known and show_order(text)):
            swapped = parse(text, not self.day_first)
            if (wrong := np.isnan(days) & ~np.isnan(swapped)).any():
                first = "day" if self.day_first else "month"
                raise InputError(
                    f"is read with the {first} first, but holds {first_example(text, wrong)}. Set "
                    "`day_first` to true or false, or write the dates as 2024-12-31."
                )
            if clues is not None:
                clues["either order"] += int((np.abs(days - swapped) > 0).sum())
                clues["own order"] += int((np.isnan(swapped) & ~np.isnan(days)).sum())
                clues["own order"] += matching(text, r"^\d\d?\.")
        return require_read(text, days, "dates")

    def doubts(self, clues: Counter[str]) -> Iterator[str]:
        if clues["either order"] and not clues["own order"]:
            yield (
                "holds dates such as 03/04/2020, and the training table did not show their order. "
                "The day is taken to come first. Set `day_first`, or write them as 2024-12-31."
            )


def require_read(text: pa.Array, days: np.ndarray, what: str) -> np.ndarray:
    unread = np.isnan(days) & text.is_valid().to_numpy(zero_copy_only=False)
    if unread.any():
        raise InputError(
            f"holds {what}, but {first_example(text, unread)} is not one. Correct it, list it "
            "under `missing`, or name the column under `categorical` or `drop`."
        )
    return days


def holds_times(column: pd.Series) -> bool:
    return column.dtype.kind in "mM"


def look_like_dates(sample: pa.Array) -> bool:
    """Whether most values are shaped like dates or times that `parse` knows."""
    # Without a time, the end of 2021-03-15-0007 is a serial number and no time zone.
    stamps = blank_out(sample, pc.match_substring_regex(sample, r"^\d{4}(-\d+){3}$"))
    day, clock, _ = pc.extract_regex(pc.utf8_normalize(stamps, "NFKC"), _STAMP).flatten()
    return 2 * matching(pc.coalesce(blank_out(day, pc.equal(day, "")), clock), ".") > len(sample)


def show_order(text: pa.Array) -> bool:
    """Whether any date starts with two numbers, of which either could be the day."""
    return matching(text, r"^(\pL+,? )?\d\d?[-/.]\d\d?[-/.]") > 0


def infer_day_first(text: pa.Array) -> bool:
    """The order under which most dates exist, unless both orders give different valid dates."""
    text = text.unique()
    day_first, month_first = parse(text, True), parse(text, False)
    advantage = np.isnan(month_first).sum() - np.isnan(day_first).sum()
    differing = np.abs(day_first - month_first) > 0
    if advantage or not differing.any():
        return bool(advantage >= 0)
    # Dates written with dots put the day first wherever they are in use.
    if pc.all(pc.match_substring_regex(text.filter(differing), r"^\d+\.")).as_py():
        return True
    raise InputError(
        f"holds dates such as {first_example(text, differing)}, which are ambiguous: the day or "
        "the month may come first. Set `day_first` to true or false."
    )


def parse(text: pa.Array, day_first: bool) -> np.ndarray:
    """Days since 1970 in UTC; NaN where the text is no date or period."""
    day, clock, zone = pc.extract_regex(pc.utf8_normalize(text, "NFKC"), _STAMP).flatten()
    clock = pc.binary_join_element_wise(clock, zone, pa.scalar("", clock.type))
    # Apart, since a long column has few different days and few different times of day.
    seconds = _seconds(day, lambda own: _year_first(own, day_first)) + _seconds(
        clock, lambda own: f"1970-01-01 {own.upper().replace(',', '.')}"
    )
    days = seconds / SECONDS_PER_DAY
    if len(unread := np.flatnonzero(np.isnan(days))) > text.null_count:
        days[unread] = periods.parse(text.take(unread))
    return days


def _year_first(day: str, day_first: bool) -> str:
    """pandas would swap a day and a month that do not fit, and date short years from today."""
    *others, last = parts = re.findall(r"\d+|[a-z]+", day.lower())
    if len(parts[0]) == 4 and parts[0].isdigit():
        return "-".join([parts[0], *(part.zfill(2) for part in parts[1:])])
    year = last if len(last) == 4 else f"{19 if last >= '69' else 20}{last}"
    if not "".join(others).isdigit():
        return " ".join([*others, year])
    return "-".join([year, *(part.zfill(2) for part in others[:: -1 if day_first else 1])])


def _seconds(part: pa.Array, spelled_out: Callable[[str], str]) -> np.ndarray:
    """What one part of a time stamp adds to the start of 1970."""
    values, codes = distinct(part)
    stamps = pd.Series([spelled_out(value) if value else "1970" for value in values], dtype=object)
    read = pd.to_datetime(stamps, format="mixed", errors="coerce", utc=True)
    return np.append(to_seconds(read), np.nan)[codes]


def to_seconds(column: pd.Series) -> np.ndarray:
    if column.dtype.kind == "M":
        column = pd.to_datetime(column, utc=True).dt.tz_localize(None)
    microseconds = column.to_numpy().astype(f"{column.dtype.kind}8[us]")
    return np.where(np.isnat(microseconds), np.nan, microseconds.astype(np.int64) / 1e6)
