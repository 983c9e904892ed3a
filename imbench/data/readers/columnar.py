"""Parquet and Feather files."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
from pyarrow import feather, ipc, parquet

from imbench.data import limits
from imbench.data.readers.packing import unpacked
from imbench.data.readers.raw import RawTable, batch_rows, in_batches, within_limits
from imbench.data.spec import DatasetSpec
from imbench.errors import InputError
from imbench.registry.records import Table

# NumPy would make floats of whole numbers with gaps, and long codes would lose digits.
_NULLABLE = {
    pa.bool_(): "boolean",
    **{pa.type_for_alias(f"int{bits}"): f"Int{bits}" for bits in (8, 16, 32, 64)},
    **{pa.type_for_alias(f"uint{bits}"): f"UInt{bits}" for bits in (8, 16, 32, 64)},
}


@dataclass(frozen=True)
class Columnar:
    """A format that Arrow reads a part at a time."""

    name: str
    parts: Callable[[Path], Iterator[pa.Table]]
    check_declared_size: Callable[[Path], None] = lambda path: None

    def __call__(self, path: Path, spec: DatasetSpec) -> RawTable:
        with self._opened(path) as plain:
            self.check_declared_size(plain)
            whole = pa.concat_tables(within_limits(self.parts(plain)))
            return RawTable(Table(_to_frame(whole)), typed=True)

    def stream(self, path: Path) -> Iterator[pd.DataFrame]:
        start = 0
        with self._opened(path) as plain:
            for batch in in_batches(self.parts(plain)):
                yield _to_frame(batch, start)
                start += batch.num_rows

    @contextmanager
    def _opened(self, path: Path) -> Iterator[Path]:
        try:
            with unpacked(path) as plain:
                yield plain
        except pa.ArrowException as error:
            raise InputError(f"It cannot be read as {self.name}: {error}") from None


def _to_frame(table: pa.Table, start: int = 0) -> pd.DataFrame:
    """The rows that begin at row `start` of their file."""
    frame = table.to_pandas(split_blocks=True, types_mapper=_pandas_type)
    for index in (table.schema.pandas_metadata or {}).get("index_columns", []):
        if isinstance(index, dict):  # Evenly spaced numbers are stored as their range alone.
            numbers = range(index["start"], index["stop"], index["step"])[start:][: len(frame)]
            if len(numbers) == len(frame):
                frame.index = pd.Index(numbers, name=index["name"])
    # A named index was a column before it was saved; an unnamed one only numbers the rows.
    named = [name for name in frame.index.names if name is not None and name not in frame.columns]
    return (frame.reset_index(named) if named else frame).reset_index(drop=True)


def _pandas_type(kind: pa.DataType) -> Any:
    if pa.types.is_nested(kind):
        return pd.ArrowDtype(kind)
    return pd.api.types.pandas_dtype(_NULLABLE[kind]) if kind in _NULLABLE else None


def _check_parquet(path: Path) -> None:
    about = parquet.read_metadata(path)
    limits.check_shape(about.num_rows, about.num_columns)
    limits.check_size(_unpacked_bytes(about))


def _unpacked_bytes(about: parquet.FileMetaData) -> int:
    return sum(about.row_group(group).total_byte_size for group in range(about.num_row_groups))


def _parquet_parts(path: Path) -> Iterator[pa.Table]:
    # With a buffer, a large row group is not read at once.
    with parquet.ParquetFile(path, buffer_size=2**16, pre_buffer=False) as file:
        about, schema = file.metadata, file.schema_arrow
        yield schema.empty_table()
        size = batch_rows(len(schema), _unpacked_bytes(about) / max(about.num_rows, 1))
        # A batch cannot span row groups whose categories differ.
        for group in range(about.num_row_groups):
            for part in file.iter_batches(size, row_groups=[group]):
                yield pa.Table.from_batches([part], schema)


def _feather_parts(path: Path) -> Iterator[pa.Table]:
    with pa.OSFile(str(path)) as file:
        signature = file.read_at(4, 0)
        file.seek(0)
        if signature == b"FEA1":
            yield feather.read_table(file)
            return
        if signature == b"\xff" * 4:
            parts = reader = ipc.open_stream(file)
        else:
            reader = ipc.open_file(file)
            parts = map(reader.get_batch, range(reader.num_record_batches))
        yield reader.schema.empty_table()
        yield from (pa.Table.from_batches([part]) for part in parts)


PARQUET = Columnar("Parquet", _parquet_parts, _check_parquet)
FEATHER = Columnar("Feather", _feather_parts)
