"""Deciding what each column holds: numbers, dates or categories."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from imbench.data.columns import numbers
from imbench.data.columns.categories import Levels, group_spellings, merged_note
from imbench.data.columns.cells import (
    MISSING,
    as_text,
    cell_text,
    exact_key,
    first_example,
    is_declared,
    is_nested,
    matching,
    own_text,
    spelling_key,
    unread,
    verbatim_key,
)
from imbench.data.columns.dates import Dates
from imbench.data.columns.durations import Durations
from imbench.data.columns.numbers import SAMPLE_ROWS, without_placeholders
from imbench.data.columns.numeric import Numbers
from imbench.data.columns.scale import Scale
from imbench.data.columns.timing import FEW_PERIODS, infer_timing
from imbench.data.readers.raw import RawTable
from imbench.data.spec import DatasetSpec
from imbench.errors import InputError

# Up to this many different numbers beside words may be a scale, such as 0, 1, 2, 3+.
SCALE_POINTS = 10
# So few different words among many numbers stand for something, such as "refused".
FEW_WORDS = 3


def describe_mixture(text: pa.Array, readings: Sequence[pa.Array]) -> str | None:
    """Why the column is categorical, unless that is plain. Raises if it is damaged numbers.

    `readings` holds the text's numbers under each possible decimal mark.
    """
    best = min(readings, key=lambda reading: reading.null_count)
    is_word = unread(text, best)
    words, points = text.filter(is_word), best.drop_null()
    example = first_example(text, is_word)
    if pc.coalesce(*readings).null_count == text.null_count:
        raise InputError(
            f"mixes decimal points and decimal commas, as in {example}. Write them one way."
        )
    if _is_damaged(points, words):
        raise InputError(
            f"holds numbers, but also text such as {example} (in {len(words):,} of "
            f"{len(words) + len(points):,} cells). Correct it, list it under `missing`, or name "
            "the column under `categorical` or `drop`."
        )
    values = text.unique().drop_null()
    is_numberlike = 2 * matching(values, r"^\W{0,2}\d") > len(values) > 2 * SCALE_POINTS
    if len(points) >= len(words) or is_numberlike or len(points.unique()) > SCALE_POINTS:
        return f"mixes numbers with text such as {example}, and is read as categorical."
    return None


def _is_damaged(points: pa.Array, words: pa.Array) -> bool:
    word_counts = words.value_counts().field("counts").to_numpy()
    has_many_points = len(points.unique()) > SCALE_POINTS
    if len(points) < len(words):
        return has_many_points and len(word_counts) <= FEW_WORDS
    is_scale = not has_many_points and word_counts.max() > 1 and points.equals(pc.floor(points))
    are_codes = len(word_counts) > SCALE_POINTS and 10 * matching(words, r"^\pL\S*\d") > len(points)
    return not (is_scale or are_codes)


# Beyond this, a float no longer holds every whole number.
LARGEST_EXACT = 2**53
_LONG = 10**12


def are_long_codes(column: pd.Series) -> bool:
    """Whether the integers would lose digits as floats. One huge stand-in does not count."""
    if column.dtype.kind == "f":
        return False
    sizes = np.abs(column.to_numpy(dtype=float, na_value=np.nan))
    return bool((sizes >= LARGEST_EXACT).any()) and column[sizes >= _LONG].nunique() > 1


def why_codes(text: pa.Array) -> str | None:
    """What shows that a column's numbers are codes, if anything does."""
    if matching(text[:SAMPLE_ROWS], r"^[-+]?\d*[.,]\d+$") or not _may_be_codes(text):
        return None
    values = without_placeholders(text.unique()).drop_null()
    whole = values.filter(pc.match_substring_regex(values, r"^-?\d+$"))
    if 2 * len(whole) <= len(values) or matching(values, r"^[-+]?\d*[.,]\d+$"):
        return None
    sizes = np.abs(whole.cast(pa.float64()).to_numpy())
    if (sizes >= LARGEST_EXACT).any() and (sizes >= _LONG).sum() > 1:
        return "whole numbers too long to calculate with"
    padded = matching(whole, r"^0\d")
    is_one_width = len(pc.utf8_length(whole).unique()) == 1
    # A single 07 among many plain numbers is a slip of the hand.
    is_habit = padded > 1 or is_one_width or 20 * matching(text, r"^0\d+$") > len(text)
    return "numbers with leading zeros" if padded and is_habit else None


def _may_be_codes(text: pa.Array) -> bool:
    """A quick look, so that ordinary numbers cost little."""
    lengths = pc.binary_length(text)
    is_padded = pc.and_(pc.starts_with(text, "0"), pc.greater(lengths, 1))
    return bool(pc.any(pc.or_(is_padded, pc.greater(lengths, 15))).as_py())


Kind = Numbers | Dates | Durations | Levels
Typed = tuple[Kind, np.ndarray | pd.Categorical]

# With more categories than this a column holds codes, and in codes case matters.
MOST_WORDS = 1000


class ColumnReader:
    """Types the columns of one table, and notes what a user should know of it.

    An error's message continues the words "Column NAME".
    """

    def __init__(self, raw: RawTable, spec: DatasetSpec) -> None:
        self.raw = raw
        self.spec = spec
        self.missing = tuple(cell_text(value).strip() for value in spec.missing)
        self.notes: list[str] = []

    def read(self, name: str, column: pd.Series) -> Typed:
        """A feature, by what its cells hold."""
        if is_declared(column):
            return self._declared_dates(name, column) or self.read_levels(name, column)
        if numbers.holds_numbers(column) and not are_long_codes(column):
            return self.read_values(name, column)
        if column.dtype.kind in "mM":
            return self.read_values(name, column)
        text = self._text(column)
        if reason := why_codes(text):
            self.notes.append(
                f"Column {name!r} holds {reason}, and is read as categorical codes. "
                "If it is a quantity, name it under `numeric`."
            )
            return self._levels(name, text, spelling_key)
        return self._written(name, column, text)

    def read_values(self, name: str, column: pd.Series) -> Typed:
        """The column as numbers or times wherever it can be, even if they look like codes."""
        if numbers.holds_numbers(column):
            return self._numbers(name, column.to_numpy(dtype=float, na_value=np.nan))
        if column.dtype.kind in "mM":
            is_dates = column.dtype.kind == "M"
            kind = Dates(True, self.missing, False) if is_dates else Durations(False, self.missing)
            return self._times(name, column, kind)
        return self._written(name, column, self._text(column))

    def read_numbers(self, name: str, column: pd.Series) -> Typed:
        """The column as the numbers that the user says it holds."""
        kind, values = self.read_values(name, column)
        if isinstance(kind, Levels):
            raise InputError("is named under `numeric`, but holds text that is no number.")
        return kind, values

    def read_levels(self, name: str, column: pd.Series) -> Typed:
        """The column as the categories that the file, the frame or the user declares."""
        _require_flat(column)
        strictest = verbatim_key if is_declared(column) else exact_key
        return self._levels(name, own_text(column, self.missing), strictest)

    def _text(self, column: pd.Series) -> pa.Array:
        _require_flat(column)
        return as_text(column, self.missing)

    def _written(self, name: str, column: pd.Series, text: pa.Array) -> Typed:
        return (
            self._plain_numbers(name, text)
            or self._written_times(name, column, text)
            or self._written_numbers(name, text)
            or self._levels(name, text, spelling_key)
        )

    def _levels(self, name: str, text: pa.Array, strictest: Callable[[str], str]) -> Typed:
        """Spellings are told apart only as far as needed, and no further than `strictest` does."""
        count = pc.count_distinct(text).as_py()
        key, groups = spelling_key, group_spellings(text)
        if len(groups) < count and (strictest is not spelling_key or len(groups) > MOST_WORDS):
            key, groups = exact_key, group_spellings(text, exact_key)
        if len(groups) < count and strictest is verbatim_key:
            key, groups = verbatim_key, group_spellings(text, verbatim_key)
        self.notes += merged_note(name, groups)
        names = tuple(group[0] for group in groups)
        # New rows from such a file usually come through pandas, which blanks out "None" and "NA".
        blanked = {"None", *MISSING}.intersection(names)
        is_blanked = len(blanked) == 1 and not text.null_count and not self.raw.typed
        kind = Levels(names, key, self.missing, blank=blanked.pop() if is_blanked else None)
        return kind, kind.encode(text)

    def _times(self, name: str, column: pd.Series, kind: Dates | Durations) -> Typed:
        days = kind.convert(column)
        what = "dates or times" if isinstance(kind, Dates) else "durations"
        self.notes.append(f"Column {name!r} holds {what}, read as a number of days.")
        return kind, days

    def _written_times(self, name: str, column: pd.Series, text: pa.Array) -> Typed | None:
        kind = infer_timing(text, self.spec.day_first, self.missing)
        if isinstance(kind, str):
            self.notes.append(f"Column {name!r} {kind}")
            return self._levels(name, text, spelling_key)
        return None if kind is None else self._times(name, column, kind)

    def _declared_dates(self, name: str, column: pd.Series) -> Typed | None:
        """R makes a factor of any text, so many categories that are all dates are read as such."""
        text = as_text(column, self.missing)
        if pc.count_distinct(text).as_py() > FEW_PERIODS:
            with suppress(InputError):
                kind = infer_timing(text, self.spec.day_first, self.missing)
                return self._times(name, column, kind) if isinstance(kind, Dates) else None
        return None

    def _numbers(self, name: str, values: np.ndarray, kind: Numbers | None = None) -> Typed:
        if infinite := np.isinf(values).sum():
            self.notes.append(f"Column {name!r}: infinite values ({infinite:,}) count as missing.")
        kind = kind or Numbers(missing=self.missing, percent=False)
        values = kind.usable(values)
        return replace(kind, scale=Scale.of(values)), values

    def _plain_numbers(self, name: str, text: pa.Array) -> Typed | None:
        values = None if self.spec.decimal == "," else numbers.parse_plain(text)
        if values is None or numbers.might_group_digits(text):
            return None
        return self._numbers(name, values.to_numpy(zero_copy_only=False))

    def _written_numbers(self, name: str, text: pa.Array) -> Typed | None:
        if text.null_count < len(text) and not matching(text, r"\pN"):
            return None
        filled = numbers.without_placeholders(text)
        unit = numbers.shared_unit(filled)
        unit = unit if unit and len(filled.unique()) > SCALE_POINTS else ""
        stated = self.spec.decimal
        marks = [stated] if stated else numbers.fitting_marks(filled, unit) or [".", ","]
        readings = {mark: numbers.parse(filled, mark, unit) for mark in marks}
        complete = {m: v for m, v in readings.items() if v.null_count == filled.null_count}
        if not complete:
            if mixture := describe_mixture(filled, list(readings.values())):
                self.notes.append(f"Column {name!r} {mixture}")
            return None
        mark = self._choose_mark(name, filled, complete)
        if filled.null_count > text.null_count:
            example = first_example(text, unread(text, filled))
            self.notes.append(f"Column {name!r} is numeric, so {example} is read as missing.")
        if unit:
            self.notes.append(f"Column {name!r} is read as numbers, without {unit.strip()!r}.")
        signs, cells = matching(filled, "[%％]"), len(filled) - filled.null_count
        kind = Numbers(mark, unit, self.missing, percent=signs > 0 if signs in (0, cells) else None)
        return self._numbers(name, complete[mark].to_numpy(zero_copy_only=False), kind)

    def _choose_mark(self, name: str, text: pa.Array, readings: Mapping[str, pa.Array]) -> str:
        if len(readings) == 1:
            return next(iter(readings))
        if self._table_mark or readings["."].equals(readings[","]):
            return self._table_mark or "."
        example = first_example(text, pc.not_equal(*readings.values()))
        # A semicolon between fields often, but not always, goes with a decimal comma.
        if not matching(text, ",") and self.raw.delimiter != ";":
            return "."
        if self.raw.delimiter == ",":
            self.notes.append(f"Column {name!r}: the comma in {example} is read as thousands.")
            return "."
        raise InputError(
            f"holds numbers such as {example}, which are ambiguous: the mark may separate "
            "decimals or thousands. Set `decimal` to '.' or ','."
        )

    @cached_property
    def _table_mark(self) -> str | None:
        """The decimal mark, if the columns that can be read only one way agree on it."""
        found: set[str] = set()
        for _, column in self.raw.table.frame.head(numbers.SAMPLE_ROWS).items():
            if not numbers.holds_numbers(column):
                text = numbers.without_placeholders(as_text(column, self.missing))
                fits = numbers.fitting_marks(text)
                found.update(fits if len(fits) == 1 else ())
        return found.pop() if len(found) == 1 else None


def _require_flat(column: pd.Series) -> None:
    if is_nested(column):
        raise InputError(
            "holds lists or records, not single values. Spread it over several columns, or leave "
            "it out with `drop`."
        )
