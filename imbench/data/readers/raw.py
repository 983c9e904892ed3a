"""What every reader returns."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from imbench.data.columns.names import find_all, unique_names
from imbench.errors import InputError
from imbench.registry.records import Table


@dataclass(frozen=True, eq=False)
class RawTable:
    """A table's data rows under its column names, before any column is typed.

    Attributes
    ----------
    typed
        Whether the format tells the text ``1`` from the number.
    delimiter
        What separated the fields: a hint to the decimal mark.
    encoding
        The code page of its text, unless that was Unicode.
    """

    table: Table
    typed: bool = False
    delimiter: str | None = None
    encoding: str | None = None
    notes: tuple[str, ...] = ()


def places_of(references: Iterable[str | int], header: Iterable[Any]) -> set[int]:
    """The positions of those of the columns referred to that the header has."""
    names, found = unique_names(header), set()
    for reference in references:
        with suppress(InputError):
            found |= find_all([reference], names, "categorical")
    return {place for place, name in enumerate(names) if name in found}
