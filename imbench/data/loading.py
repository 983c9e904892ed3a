"""From a dataset's description to its raw table: a file, a source or a DataFrame."""

import re
import sys
from collections.abc import Mapping
from contextlib import redirect_stdout
from pathlib import Path

import pandas as pd
import pyarrow as pa

from imbench.data.dataset import Dataset
from imbench.data.preparation import prepare
from imbench.data.readers.files import read_file, stem
from imbench.data.readers.raw import RawTable
from imbench.data.spec import DatasetSpec, SplitSpec
from imbench.errors import InputError, unknown
from imbench.registry.records import Source, Table

# Two characters at least, so that a Windows drive is no prefix.
_ADDRESS = re.compile(r"(?P<prefix>[\w.-]{2,}):(?P<reference>.*)")


def load_dataset(
    spec: DatasetSpec,
    sources: Mapping[str, Source],
    *,
    folder: Path = Path(),
    frame: pd.DataFrame | None = None,
    splits: SplitSpec | None = None,
    is_settled: bool = False,
) -> Dataset:
    """Read and type one dataset.

    Parameters
    ----------
    folder
        What a relative path starts from.
    frame
        The rows to use instead of ``spec.source``. It is never modified.
    splits
        Supplies the group or time column where `spec` names none.
    is_settled
        Whether `spec` was stored with results, and is to be followed without judging the table.
    """
    name, path, address = _locate(spec, sources, folder, is_given=frame is not None)
    splits = splits or SplitSpec()
    defaults = {"group": splits.default_column("group"), "time": splits.default_column("time")}
    if spec.split != "random":
        unnamed = {by: column for by, column in defaults.items() if getattr(spec, by) is None}
        spec = spec.model_copy(update=unnamed)

    def raw() -> RawTable:
        if frame is not None:
            return RawTable(Table(frame), typed=True)
        if address:
            return _from_source(address["prefix"], address["reference"], sources)
        return read_file(path, spec)

    try:
        # No name holds the raw table, so that its memory can be given back below.
        return prepare(name, raw(), spec, is_settled=is_settled)
    except InputError as error:
        raise InputError(f"Dataset {name!r}: {error}") from error.__cause__
    finally:
        pa.default_memory_pool().release_unused()


def dataset_name(spec: DatasetSpec, sources: Mapping[str, Source], folder: Path) -> str:
    """The name that `load_dataset` would give it, without reading it."""
    return _locate(spec, sources, folder, is_given=False)[0]


def _locate(
    spec: DatasetSpec, sources: Mapping[str, Source], folder: Path, *, is_given: bool
) -> tuple[str, Path, re.Match[str] | None]:
    path = Path(spec.source).expanduser() if spec.source.startswith("~/") else folder / spec.source
    address = _ADDRESS.fullmatch(spec.source)
    if address and (is_given or (address["prefix"] not in sources and path.exists())):
        address = None
    name = spec.name or (address["reference"] if address else stem(path)) or spec.source
    return name, path, address


def _from_source(prefix: str, reference: str, sources: Mapping[str, Source]) -> RawTable:
    if reference.startswith("//"):
        raise InputError("Web addresses are not read. Download the file and give its path.")
    if prefix not in sources:
        raise unknown("source", prefix, sources)
    try:
        with redirect_stdout(sys.stderr):
            loaded = sources[prefix].load(reference)
    except InputError:
        raise
    except Exception as error:
        raise InputError(
            f"The source {prefix!r} failed. {type(error).__name__}: {error}"
        ) from error
    table = Table(loaded) if isinstance(loaded, pd.DataFrame) else loaded
    if not isinstance(table, Table):
        raise InputError(f"The source {prefix!r} must return a Table or a DataFrame.")
    return RawTable(table, typed=True)
