"""Categories, and the spellings that stand for each."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa

from imbench.data.columns.cells import cell_strings, distinct, lookup, spelling_key, tidied
from imbench.data.columns.numbers import holds_numbers

NUMBER = re.compile(r"[-+]?\d*\.?\d+([eE][-+]?\d{1,3})?")


@dataclass(frozen=True)
class Levels:
    """A categorical column.

    Attributes
    ----------
    names
        Each category's commonest spelling, in an order that no respelling changes. Free text has
        none.
    key
        Maps all spellings of a category to the same text.
    blank
        The category that an empty cell in new rows stands for, if any.
    """

    names: tuple[str, ...]
    key: Callable[[str], str] = spelling_key
    missing: tuple[str, ...] = ()
    blank: str | None = None

    def convert(self, column: pd.Series, clues: Counter[str] | None = None) -> pd.Categorical:
        """The column as categories; those not met before come after the known ones."""
        clues = Counter() if clues is None else clues
        # Each different cell is tidied once.
        cells = cell_strings(column).dictionary_encode(null_encoding="encode")
        spellings, places = distinct(tidied(cells.dictionary, self.missing, self.names))
        places = places[cells.indices.to_numpy()]
        found, unseen = [], dict[str, tuple[int, str]]()
        for spelling in spellings:
            matches = self._matches(spelling, column)
            clues["ambiguous"] += len(matches) > 1
            new = (len(self.names) + len(unseen), spelling)
            found.append(matches[0] if matches else unseen.setdefault(self.key(spelling), new)[0])
        if self.blank is not None:
            clues["blank"] += int(np.count_nonzero(places < 0))
        codes = np.array([*found, -1 if self.blank is None else self.names.index(self.blank)])
        categories = pd.Index([*self.names, *(name for _, name in unseen.values())], dtype=str)
        return pd.Categorical.from_codes(codes[places], categories)

    def encode(self, text: pa.Array) -> pd.Categorical:
        """The very text that the categories were found in, as categories."""
        spellings, places = distinct(text)
        known = {self.key(name): code for code, name in enumerate(self.names)}
        codes = np.array([*(known[self.key(spelling)] for spelling in spellings), -1])
        return pd.Categorical.from_codes(codes[places], pd.Index(self.names, dtype=str))

    def doubts(self, clues: Counter[str]) -> Iterator[str]:
        if clues["ambiguous"]:
            yield (
                "holds numbers that fit several of the training table's codes, which differ in "
                "leading zeros or in their last digits. Give the column as text."
            )

    def _matches(self, spelling: str, column: pd.Series) -> list[int]:
        """The known categories that a cell may stand for, the likeliest first.

        On their way through pandas or a spreadsheet, ``007`` becomes 7 and ``yes`` becomes 1.
        """
        code = self._codes_as_written.get(spelling, lookup(spelling, self._codes, self.key))
        written = [] if code is None else [code]
        if (written and not holds_numbers(column)) or not NUMBER.fullmatch(spelling):
            return written
        alike = self._codes_by_number.get(float(spelling), [])
        if column.dtype.kind != "f":
            alike = [other for other in alike if Decimal(self.names[other]) == Decimal(spelling)]
        return list(dict.fromkeys(written + alike))

    @cached_property
    def _codes_as_written(self) -> dict[str, int]:
        return {name: code for code, name in enumerate(self.names)}

    @cached_property
    def _codes(self) -> dict[str, int]:
        return {self.key(name): code for code, name in enumerate(self.names)}

    @cached_property
    def _codes_by_number(self) -> dict[float, list[int]]:
        codes: dict[float, list[int]] = {}
        for code, name in enumerate(self.names):
            if NUMBER.fullmatch(name):
                codes.setdefault(float(name), []).append(code)
        return codes


def group_spellings(text: pa.Array, key: Callable[[str], str] = spelling_key) -> list[list[str]]:
    """The spellings of each category, the commonest first."""
    counted = text.drop_null().value_counts()
    pairs = zip(counted.field(1).to_pylist(), counted.field(0).to_pylist(), strict=True)
    groups: dict[str, list[str]] = {}
    for _, spelling in sorted(pairs, reverse=True):
        groups.setdefault(key(spelling), []).append(spelling)
    return [groups[level] for level in sorted(groups)]


def merged_note(name: str, groups: list[list[str]]) -> list[str]:
    merged = [group for group in groups if len(group) > 1]
    if not merged:
        return []
    example = ", ".join(map(repr, merged[0][:4]))
    return [f"Column {name!r}: spellings such as {example} are read as one value."]
