"""Choosing the reader for a file."""

import csv
import lzma
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path

from imbench.data.readers.attributes import read_arff, read_keel
from imbench.data.readers.delimited import read_delimited
from imbench.data.readers.excel import read_excel
from imbench.data.readers.parquet import read_parquet
from imbench.data.readers.raw import RawTable
from imbench.data.readers.text import UNPACKERS, open_bytes
from imbench.data.spec import DatasetSpec
from imbench.errors import InputError, suggestion

Reader = Callable[[Path, DatasetSpec], RawTable]

_WORKBOOKS = {".xlsx", ".xlsm", ".xlsb", ".ods"}
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_FORMATS = {".json", ".jsonl", ".xml", ".html", ".pdf", ".docx", ".zip", ".pkl", ".feather"}
_DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, csv.Error)


def read_file(path: Path, spec: DatasetSpec) -> RawTable:
    try:
        _require_file(path)
        reader = _reader_for(path)
        if spec.sheet is not None and reader is not read_excel:
            raise InputError("`sheet` is given, but the file is no workbook.")
        return reader(path, spec)
    except UnicodeError as error:
        raise InputError(
            f"The text of {path} cannot be decoded ({error}). Name its `encoding`."
        ) from None
    except _DAMAGE as error:
        raise InputError(f"The file {path} cannot be read: {error}") from None


def stem(path: Path) -> str:
    """The file's name without its extension, and without ``.gz``."""
    return _unpacked_name(path).stem


def _unpacked_name(path: Path) -> Path:
    return Path(path.stem if path.suffix.lower() in UNPACKERS else path.name)


def _require_file(path: Path) -> None:
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file in it.")
    if not path.exists():
        neighbours = [other.name for other in path.parent.glob("*") if other.is_file()]
        hint = f" {suggestion(path.name, neighbours)}" if neighbours else ""
        raise InputError(f"The file {path} does not exist.{hint}")
    if not path.is_file():
        raise InputError(f"{path} is a pipe or a device. Save its content to a file first.")


def _reader_for(path: Path) -> Reader:
    """By content where that is certain: many an ".xls" is text, and a ".dat" is anything."""
    name = _unpacked_name(path)
    suffix = name.suffix.lower()
    with open_bytes(path) as stream:
        start = stream.read(2**16)
    is_binary = start.startswith((*_WORKBOOK_SIGNATURES, b"PAR1"))
    if suffix in _OTHER_FORMATS or (is_binary and name.name != path.name):
        raise InputError(
            f"{path.name} is in no format that is read. Use CSV, TSV, ARFF, KEEL or UCI text "
            "(also gzipped), Excel or Parquet."
        )
    if start.startswith(b"PAR1") or suffix in (".parquet", ".pq"):
        return read_parquet
    if is_binary or suffix in _WORKBOOKS:
        return read_excel
    if ".arff" in name.name.lower() and suffix not in (".csv", ".tsv"):
        return read_arff
    is_declared = b"\n@attribute" in start.lower().replace(b"\0", b"").replace(b"\r", b"\n")
    return read_keel if is_declared and suffix not in (".csv", ".tsv") else read_delimited
