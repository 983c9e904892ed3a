"""Deciding what each column holds: numbers, dates or categories."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from imbench.data import dates, limits, numbers
from imbench.data.cells import as_text, cell_text, exact_key, first_example, spelling_key
from imbench.data.dates import Dates
from imbench.data.levels import Levels, group_spellings, merged_note
from imbench.data.numbers import Numbers
from imbench.data.spec import DatasetSpec
from imbench.errors import InputError

Kind = Numbers | Dates | Levels
Typed = tuple[Kind, np.ndarray | pd.Categorical]

# Up to this many different numbers beside words may be a scale, such as 0, 1, 2, 3+.
SCALE_POINTS = 10
# With more levels than this a column holds codes, and in codes case matters.
MOST_WORDS = 1000
SAMPLE_ROWS = 2000


class ColumnReader:
    """Types the columns of one table, and notes what a user should know of it."""

    def __init__(self, frame: pd.DataFrame, spec: DatasetSpec, delimiter: str | None) -> None:
        self.frame = frame
        self.spec = spec
        self.delimiter = delimiter
        self.missing = tuple(cell_text(value).strip() for value in spec.missing)
        self.notes: list[str] = []

    def read(self, name: str, column: pd.Series) -> Typed:
        if numbers.holds_numbers(column):
            return self._numbers(name, column.to_numpy(dtype=float, na_value=np.nan), ".")
        if dates.holds_times(column):
            return self._dates(name, column, Dates())
        if isinstance(column.dtype, pd.CategoricalDtype):
            return self.read_levels(name, column)
        text = as_text(column, self.missing)
        if dates.look_like_dates(text):
            day_first = self.spec.day_first
            day_first = dates.infer_day_first(text) if day_first is None else day_first
            return self._dates(name, column, Dates(day_first, self.missing))
        return self._written_numbers(name, text) or self._levels(name, text, keep_case=False)

    def read_levels(self, name: str, column: pd.Series) -> Typed:
        """The column as the categories that it was declared to hold."""
        return self._levels(name, as_text(column, self.missing), keep_case=True)

    def _levels(self, name: str, text: pa.Array, *, keep_case: bool) -> Typed:
        count = pc.count_distinct(text).as_py()
        limits.check_levels(count)
        key = exact_key if keep_case or count > MOST_WORDS else spelling_key
        groups = group_spellings(text, key)
        self.notes += merged_note(name, groups)
        kind = Levels(tuple(group[0] for group in groups), key, self.missing)
        return kind, kind.encode(text)

    def _dates(self, name: str, column: pd.Series, kind: Dates) -> Typed:
        self.notes.append(f"Column {name!r} holds dates or times, read as a number of days.")
        return kind, kind.convert(column)

    def _numbers(self, name: str, values: np.ndarray, mark: str, unit: str = "") -> Typed:
        if infinite := np.isinf(values).sum():
            self.notes.append(f"Column {name!r}: {infinite:,} infinite values are read as missing.")
        kind = Numbers(mark, unit, self.missing)
        return kind, kind.usable(values)

    def _written_numbers(self, name: str, text: pa.Array) -> Typed | None:
        plain = numbers.parse_plain(text)
        if plain is not None and self.spec.decimal != "," and not _could_be_grouped(text):
            return self._numbers(name, plain.to_numpy(zero_copy_only=False), ".")
        if not pc.any(pc.match_substring_regex(text, r"\d")).as_py():
            return None
        filled = numbers.without_placeholders(text)
        unit = numbers.shared_unit(filled)
        marks = [self.spec.decimal] if self.spec.decimal else numbers.OTHER_MARK
        readings = {mark: numbers.parse(filled, mark, unit) for mark in marks}
        complete = {m: v for m, v in readings.items() if v.null_count == filled.null_count}
        if not complete:
            self._refuse_damaged_numbers(name, filled, readings.values())
            return None
        mark = self._choose_mark(name, filled, complete)
        if filled.null_count > text.null_count:
            example = first_example(text, pc.and_(text.is_valid(), filled.is_null()))
            self.notes.append(f"Column {name!r} is numeric, so {example} is read as missing.")
        return self._numbers(name, complete[mark].to_numpy(zero_copy_only=False), mark, unit)

    def _choose_mark(self, name: str, text: pa.Array, readings: dict[str, pa.Array]) -> str:
        if len(readings) == 1:
            return next(iter(readings))
        if self._table_mark or readings["."].equals(readings[","]):
            return self._table_mark or "."
        example = first_example(text, pc.not_equal(*readings.values()).fill_null(False))
        # A semicolon between fields often, but not always, goes with a decimal comma.
        if "." in example and self.delimiter != ";":
            return "."
        if self.delimiter == ",":
            self.notes.append(f"Column {name!r}: the comma in {example} is read as thousands.")
            return "."
        raise InputError(
            f"holds numbers such as {example}, which are ambiguous: the mark may separate "
            "decimals or thousands. Set `decimal` to '.' or ','."
        )

    @cached_property
    def _table_mark(self) -> str | None:
        """The decimal mark, if the columns that can be read only one way agree on it."""
        found = set()
        for _, column in self.frame.head(SAMPLE_ROWS).items():
            if not numbers.holds_numbers(column):
                text = numbers.without_placeholders(as_text(column, self.missing))
                fits = [m for m in ".," if numbers.parse(text, m).null_count == text.null_count]
                found.update(fits if len(fits) == 1 else ())
        return found.pop() if len(found) == 1 else None

    def _refuse_damaged_numbers(
        self, name: str, text: pa.Array, readings: Iterable[pa.Array]
    ) -> None:
        """Raise if the column is numbers with stray words; note it if it is a scale."""
        values = min(readings, key=lambda reading: reading.null_count)
        is_word = pc.and_(text.is_valid(), values.is_null())
        words, points = text.filter(is_word), values.drop_null()
        many_points = len(points.unique()) > SCALE_POINTS
        word_counts = words.value_counts().field("counts").to_numpy()
        if len(points) < len(words) and not (many_points and len(word_counts) <= 3):
            return
        example = first_example(text, is_word)
        if not many_points and word_counts.max() > 1 and _whole(points):
            self.notes.append(
                f"Column {name!r} mixes a few numbers with text such as {example}, "
                "and is read as categorical."
            )
            return
        marks = "," in example or "." in example
        raise InputError(
            f"holds {len(points):,} numbers, but also {len(words):,} other values, such as "
            f"{example}{' (are decimal points and commas mixed?)' if marks else ''}. Correct "
            "them, list them under `missing`, or name the column under `categorical` or `drop`."
        )


def _whole(values: pa.Array) -> bool:
    return pc.all(pc.equal(values, pc.floor(values))).as_py()


def _could_be_grouped(text: pa.Array) -> bool:
    """Whether the points in plain numbers might separate thousands instead, as in 1.234."""
    other = r"\.(\d{0,2}$|\d{4}|.*[eE])|^[-+]?(0?|\d{4,})\."
    if pc.any(pc.match_substring_regex(text[:SAMPLE_ROWS], other)).as_py():
        return False
    return bool(pc.any(pc.match_substring(text, ".")).as_py())
