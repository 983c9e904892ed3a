"""What every reader returns."""

from dataclasses import dataclass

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
    """

    table: Table
    typed: bool = False
    delimiter: str | None = None
    notes: tuple[str, ...] = ()
