"""Reading a file of any format, told by content where that is certain: many an .xls is text."""

import csv
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, islice, takewhile
from pathlib import Path

import pandas as pd

from imbench.data.columns.cells import cell_text
from imbench.data.readers.arff import read_arff, read_keel
from imbench.data.readers.columnar import FEATHER, PARQUET, Columnar
from imbench.data.readers.delimited import read_delimited, stream_delimited
from imbench.data.readers.excel import read_excel
from imbench.data.readers.jsonlines import read_json_lines
from imbench.data.readers.layout import HEAD_ROWS
from imbench.data.readers.libsvm import looks_like_libsvm, read_libsvm
from imbench.data.readers.packing import open_bytes, unpacked_name, without_packing
from imbench.data.readers.raw import RawTable, places_of
from imbench.data.readers.statistical import SAS, SAS_TRANSPORT, SPSS, STATA
from imbench.data.readers.text import UNKNOWN_FORMAT, TextFile
from imbench.data.spec import DatasetSpec
from imbench.errors import InputError, suggestion

BinaryReader = Callable[[Path, DatasetSpec], RawTable]

_SIGNATURES: dict[BinaryReader, bytes] = {
    read_excel: rb"PK\x03\x04|\xd0\xcf\x11\xe0",
    PARQUET: rb"PAR1",
    FEATHER: rb"ARROW1\0|FEA1\0|\xff{4}..\0\0",
    STATA: rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01",
    SAS: rb"\0{12}\xc2\xea\x81\x60",
    SAS_TRANSPORT: rb"HEADER RECORD\*{7}LIB",
    SPSS: rb"\$FL[23]",
}
# A damaged file of these kinds is best described by its own reader.
_EXTENSIONS: dict[str, BinaryReader] = {
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".ods"), read_excel),
    **dict.fromkeys((".parquet", ".pq"), PARQUET),
    **{".feather": FEATHER, ".sas7bdat": SAS, ".xpt": SAS_TRANSPORT},
}
_OTHER_FORMATS = {".xml", ".html", ".pdf", ".docx", ".pptx", ".pkl", ".pickle", ".npz", ".tar"}
# R and joblib pack with gzip, bzip2 or xz under their own extensions, which can pass for UTF-16.
_PACKED = rb"\x1f\x8b|BZh[1-9]1AY&SY|\xfd7zXZ\0"


def read_whole(path: Path, spec: DatasetSpec, usual_encoding: str | None = None) -> RawTable:
    if binary := _binary_format(path, spec):
        return binary(path, spec)
    file = TextFile.open(path, spec.encoding, usual_encoding)
    raw = _text_format(file, spec)(file, spec)
    return replace(raw, encoding=file.code_page, notes=(*file.notes, *raw.notes))


def stream(
    path: Path, spec: DatasetSpec, notes: list[str], usual_encoding: str | None
) -> Iterator[pd.DataFrame]:
    """The rows in batches if the format allows that, and otherwise all at once."""
    binary = _binary_format(path, spec)
    if isinstance(binary, Columnar):
        return binary.stream(path)
    if binary is None:
        file = TextFile.open(path, spec.encoding, usual_encoding)
        if _text_format(file, spec) is read_delimited:
            notes += file.notes
            return stream_delimited(file, spec, notes)
    raw = read_whole(path, spec, usual_encoding)
    notes += raw.notes
    return iter([raw.table.frame])


def _binary_format(path: Path, spec: DatasetSpec) -> BinaryReader | None:
    suffix = unpacked_name(path).suffix.lower()
    with open_bytes(path) as content:
        start = content.read(64)
    if suffix in _OTHER_FORMATS or re.match(_PACKED, start):
        raise InputError(UNKNOWN_FORMAT)
    by_content = (read for read, sign in _SIGNATURES.items() if re.match(sign, start, re.DOTALL))
    read = next(by_content, _EXTENSIONS.get(suffix))
    if spec.sheet is not None and read is not read_excel:
        raise InputError("`sheet` is given, but the file is no workbook.")
    return read


def _text_format(file: TextFile, spec: DatasetSpec) -> Callable[[TextFile, DatasetSpec], RawTable]:
    name = unpacked_name(file.path).name.lower()
    lines = (line.strip().lower() for line in file.lines())
    first = next((line for line in lines if line[:1] not in ("", "%")), "")
    if name.endswith((".jsonl", ".ndjson")) or re.fullmatch(r'\{\s*".*"\s*:.*\}', first):
        return read_json_lines
    if name.endswith(".json"):
        raise InputError(f"{UNKNOWN_FORMAT} JSON Lines has one object on each line.")
    if ".arff" in name and not name.endswith((".csv", ".tsv")):
        return read_arff
    declarations = ("@relation ", "@attribute ", "@attribute\t")
    if any(line.startswith(declarations) for line in chain([first], islice(lines, HEAD_ROWS))):
        header = "\n".join(takewhile(lambda line: not line.startswith("@data"), lines))
        is_keel = name.endswith(".dat") or re.search(r"(?m)^@(in|out)put|\]$", header)
        return read_keel if is_keel else read_arff
    if name.endswith((".libsvm", ".svm", ".svmlight")) or looks_like_libsvm(file, spec):
        return read_libsvm
    return read_delimited


_DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, csv.Error)


def read_file(path: Path, spec: DatasetSpec) -> RawTable:
    with _reading(path):
        return read_whole(path, spec)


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
        for frame in stream(path, spec, [] if notes is None else notes, usual_encoding):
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
