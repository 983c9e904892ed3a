"""Parquet files."""

from pathlib import Path

import pyarrow as pa
from pyarrow import parquet

from imbench.data import limits
from imbench.data.readers.raw import RawTable
from imbench.data.spec import DatasetSpec
from imbench.errors import InputError
from imbench.registry.records import Table


def read_parquet(path: Path, spec: DatasetSpec) -> RawTable:
    try:
        with parquet.ParquetFile(path) as file:
            about = file.metadata
            limits.check_shape(about.num_rows, about.num_columns)
            groups = map(about.row_group, range(about.num_row_groups))
            limits.check_size(sum(group.total_byte_size for group in groups))
            frame = file.read().to_pandas(split_blocks=True, self_destruct=True)
    except pa.ArrowException as error:
        raise InputError(f"It cannot be read as Parquet: {error}") from None
    # A named index was a column before it was saved; an unnamed one only numbers the rows.
    named = [name for name in frame.index.names if name is not None and name not in frame.columns]
    return RawTable(Table(frame.reset_index(named) if named else frame), typed=True)
