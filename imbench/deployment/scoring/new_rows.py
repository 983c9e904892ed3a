"""New rows from a file or from memory, a batch at a time."""

from collections.abc import Iterator
from os import PathLike, fspath
from pathlib import Path
from typing import Any

import pandas as pd

from imbench.data.readers.files import read_batches
from imbench.data.readers.raw import batch_rows
from imbench.data.schema import READING_OPTIONS, RowCheck, TableSchema
from imbench.options import FileOptions


class NewRows:
    """A table to be read by a model's schema, and by the `READING_OPTIONS` that the user states.

    Attributes
    ----------
    notes
        What the reader did to the file. Like `doubts`, it is complete after the last batch.
    """

    def __init__(self, schema: TableSchema, table: Any, **reading: Any) -> None:
        self.path = Path(table).expanduser() if isinstance(table, str | PathLike) else None
        stated = FileOptions.of(reading).among(READING_OPTIONS)
        self.spec = schema.file_spec(fspath(self.path or ""), **stated)
        self.schema = schema.written_with(decimal=self.spec.decimal, day_first=self.spec.day_first)
        self.notes: list[str] = []
        self._table, self._check = table, RowCheck(self.schema)

    def batches(self) -> Iterator[pd.DataFrame]:
        """Untyped frames; an empty one if there are no rows."""
        if self.path:
            usual = (self.schema.reading or {}).get("encoding")
            yield from read_batches(self.path, self.spec, self.notes, usual)
            return
        frame = self.schema.named(self._table)
        size = batch_rows(frame.shape[1], row_bytes=0)
        for start in range(0, max(len(frame), 1), size):
            yield frame.iloc[start : start + size]

    def features(self, raw: pd.DataFrame) -> pd.DataFrame:
        return self.schema.apply(raw, self._check)

    def doubts(self) -> list[str]:
        """About all the rows that `features` was given, taken together."""
        return self._check.warnings()
