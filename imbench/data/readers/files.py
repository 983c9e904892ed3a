"""Reading a file of any format, whole or in batches."""

import csv
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

from imbench.data.columns.cells import cell_text
from imbench.data.readers import formats
from imbench.data.readers.packing import without_packing
from imbench.data.readers.raw import RawTable, places_of
from imbench.data.spec import DatasetSpec
from imbench.errors import InputError, suggestion

_DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, csv.Error)


def read_file(path: Path, spec: DatasetSpec) -> RawTable:
    with _reading(path):
        return formats.read_whole(path, spec)


def read_batches(
    path: Path, spec: DatasetSpec, notes: list[str] | None = None, usual_encoding: str | None = None
) -> Iterator[pd.DataFrame]:
    """The rows of `read_file`, in order and in frames of bounded size.

    Delimited text, Parquet and Feather are streamed, whatever their length; other formats come
    as one frame. Each frame is indexed by row number from 0, and a table without rows gives one
    empty frame. Those columns of ``spec.categorical`` that the file has come as text.

    Parameters
    ----------
    notes
        Receives the notes on the file, the last of them after the last frame.
    usual_encoding
        That of text which is not Unicode, unless `spec` names one.
    """
    start = 0
    with _reading(path):
        for frame in formats.stream(path, spec, [] if notes is None else notes, usual_encoding):
            frame.index = pd.RangeIndex(start, start := start + len(frame))
            for place in places_of(spec.categorical, frame.columns):
                frame.isetitem(place, _as_written(frame.iloc[:, place]))
            yield frame


def stem(path: Path) -> str:
    """The file's name without its extension, and without ``.gz`` or ``.zip``."""
    return without_packing(path).stem


def _as_written(column: pd.Series) -> pd.Series:
    is_declared = isinstance(column.dtype, pd.CategoricalDtype)
    if pd.api.types.is_string_dtype(column.cat.categories if is_declared else column):
        return column
    return column.astype(object).map(cell_text, na_action="ignore").astype("string")


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        _require_file(path)
        yield
    except UnicodeError as error:
        raise InputError(
            f"The text of {path} cannot be decoded ({error}). Name its `encoding`."
        ) from None
    except _DAMAGE as error:
        raise InputError(f"The file {path} cannot be read: {error}") from None


def _require_file(path: Path) -> None:
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file in it.")
    if not path.exists():
        neighbours = [other.name for other in path.parent.glob("*") if other.is_file()]
        hint = f" {suggestion(path.name, neighbours)}" if neighbours else ""
        raise InputError(f"The file {path} does not exist.{hint}")
    if not path.is_file():
        raise InputError(f"{path} is a pipe or a device. Save its content to a file first.")
