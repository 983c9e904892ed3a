"""From a dataset's description to a `Dataset`: its raw table, the columns' roles, their values."""

import hashlib
import json
import re
import sys
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from imbench.data import limits
from imbench.data.arrays import typed_columns
from imbench.data.columns.categories import Levels
from imbench.data.columns.cells import spelling_key
from imbench.data.columns.free_text import is_free_text
from imbench.data.columns.inference import ColumnReader, Kind
from imbench.data.columns.names import blaming
from imbench.data.dataset import Dataset
from imbench.data.judging.settling import settle
from imbench.data.labelling import LEFT_OUT
from imbench.data.profiles import Profile
from imbench.data.readers.files import read_file, stem
from imbench.data.readers.raw import RawTable
from imbench.data.roles import Roles, assign_roles
from imbench.data.sampling import sample_rows, standing_for, thinned_rows
from imbench.data.schema import READING_OPTIONS, TableSchema
from imbench.data.spec import DatasetSpec, SplitSpec
from imbench.data.split_columns import read_groups, read_times
from imbench.data.stakes import read_baseline, read_stakes, require_something_at_stake
from imbench.data.target import read_target
from imbench.data.truth import Truth
from imbench.errors import InputError, unknown
from imbench.registry.records import Source, Table


def fingerprint(
    X: pd.DataFrame,
    truth: Truth,
    groups: np.ndarray | None,
    times: np.ndarray | None,
    baseline: pd.Series | None,
) -> str:
    y = truth.y
    digest = hashlib.sha256(json.dumps([len(y), groups is None, times is None]).encode())
    for name, column in X.items():
        is_category = isinstance(column.dtype, pd.CategoricalDtype)
        levels = [spelling_key(level) for level in column.cat.categories] if is_category else None
        digest.update(json.dumps([name, levels]).encode())
        digest.update(_bytes(column.cat.codes if is_category else column))
    for values in (y, groups, times):
        digest.update(b"" if values is None else _bytes(values))
    extras = {"weights": truth.weights, "row_costs": truth.row_costs, "baseline": baseline}
    for role, extra in extras.items():
        digest.update(b"" if extra is None else role.encode() + _bytes(extra))
    return digest.hexdigest()


def _bytes(values: Any) -> bytes:
    # NaN has many bit patterns, and no value here is infinite.
    floats = np.asarray(values, dtype=float)
    return np.where(np.isnan(floats), np.inf, floats).astype("<f8").tobytes()


def prepare(name: str, raw: RawTable, spec: DatasetSpec, *, is_settled: bool = False) -> Dataset:
    """Unless `spec` `is_settled`, as a stored one is, the table is judged for what that omits."""
    limits.check_shape(*raw.table.frame.shape)
    if raw.table.frame.empty:
        raise InputError("It has no data rows.")
    dataset = _typed(name, raw, spec, roles := assign_roles(raw, spec))
    # A source that states an origin has prepared its table.
    if not is_settled and not raw.table.origin:
        found = settle(dataset, spec, roles.vouched_for)
        if found.keys.keys() - {"split"}:
            spec = spec.with_keys(found.keys)
            dataset = _typed(name, raw, spec, assign_roles(raw, spec))
        dataset = replace(
            dataset,
            settled={"split": "random" if spec.split == "random" else None}
            | dataset.settled
            | found.keys,
            notes=(*dataset.notes, *found.notes),
            questions=tuple(found.questions),
        )
    for feature, column in dataset.X.select_dtypes("category").items():
        with blaming(str(feature)):
            limits.check_levels(0 if is_free_text(column) else len(column.cat.categories))
    return dataset


def _typed(name: str, raw: RawTable, spec: DatasetSpec, roles: Roles) -> Dataset:
    table, reader = raw.table, ColumnReader(raw, spec)
    frame = table.frame.set_axis(roles.names, axis="columns")
    positive = _positive_labels(table, spec, is_own_target=roles.target == table.target)
    weight = roles.others.get("weight")
    weights = None if weight is None else reader.read_values(weight, frame[weight])[1]
    target = read_target(roles.target, frame[roles.target], positive, reader, weights)

    # Unlabelled rows, often totals and footnotes, have no say in what a column holds.
    rows = np.flatnonzero(target.codes != LEFT_OUT)
    groups, times = _groups_and_times(frame, rows, roles, reader)
    labelled, cap = target.codes[rows], spec.sample or spec.thin
    if cap is not None and cap < len(rows):
        kept = (
            thinned_rows(labelled, cap) if spec.thin else sample_rows(labelled, groups, times, cap)
        )
        how = "A weighted sample" if spec.thin else "A sample"
        reader.notes.append(f"{how} of {len(kept):,} of the {len(rows):,} rows is used.")
        rows = rows[kept]
        groups, times = (None if values is None else values[kept] for values in (groups, times))
    frame = frame if len(rows) == len(frame) else frame.iloc[rows]

    kinds, profiles, X = _features(frame, roles, reader)
    labelling = target.labelling
    stakes = read_stakes(frame, roles.others, labelling, reader)
    truth = stakes.truth(frame, target.codes[rows], len(labelling.labels))
    if spec.thin and len(rows) < len(labelled):
        truth = standing_for(truth, np.bincount(labelled))
    require_something_at_stake(stakes, truth, labelling)
    scores = roles.others.get("baseline")
    baseline = None if scores is None else read_baseline(scores, frame[scores], reader)
    reading = spec.model_dump(include=READING_OPTIONS, exclude_none=True)
    reading |= {"encoding": raw.encoding} if raw.encoding else {}
    notes = (*raw.notes, *roles.notes, *target.notes, *reader.notes, *_uninformative(X))
    return Dataset(
        name=name,
        X=X,
        y=truth.y,
        rows=rows.astype(np.int64),
        labels=labelling.labels,
        schema=TableSchema(kinds, profiles, tuple(roles.names), labelling, stakes, reading),
        fingerprint=fingerprint(X, truth, groups, times, baseline),
        groups=groups,
        times=times,
        settled=dict(roles.splitting),
        weights=truth.weights,
        cost_matrix=truth.cost_matrix,
        row_costs=truth.row_costs,
        baseline=baseline,
        description=spec.description or table.description,
        domain=spec.domain or table.domain,
        licence=table.licence,
        origin=table.origin,
        citation=table.citation,
        notes=tuple(dict.fromkeys(notes)),
    )


def _positive_labels(table: Table, spec: DatasetSpec, *, is_own_target: bool) -> Sequence[Any]:
    if spec.positive is not None and spec.positive != []:
        return spec.positive if isinstance(spec.positive, list) else [spec.positive]
    if not is_own_target:
        return []
    return [table.positive] if np.isscalar(table.positive) else list(table.positive)


def _groups_and_times(
    frame: pd.DataFrame, rows: np.ndarray, roles: Roles, reader: ColumnReader
) -> tuple[np.ndarray | None, np.ndarray | None]:
    group, time = (frame[roles.splitting.get(by, [])].iloc[rows] for by in ("group", "time"))
    return (
        None if group.empty else read_groups(group, allows_gaps=reader.spec.split == "auto"),
        None if time.empty else read_times(time, reader),
    )


def _features(
    frame: pd.DataFrame, roles: Roles, reader: ColumnReader
) -> tuple[dict[str, Kind], dict[str, Profile], pd.DataFrame]:
    stated = dict.fromkeys(roles.categorical, reader.read_levels)
    stated |= dict.fromkeys(roles.numeric, reader.read_numbers)
    kinds, columns = {}, {}
    for name in roles.features:
        with blaming(name):
            kinds[name], columns[name] = stated.get(name, reader.read)(name, frame[name])
    X = pd.DataFrame(columns, copy=False)
    for name in (name for name in X.select_dtypes("category") if is_free_text(X[name])):
        kinds[name] = Levels((), missing=reader.missing)  # A model must not hold the texts.
        reader.notes.append(f"Column {name!r} is free text, and is read by its words.")
    return kinds, {name: Profile.of(kinds[name], own) for name, own in columns.items()}, X


def _uninformative(X: pd.DataFrame) -> list[str]:
    arrays = {name: getattr(own, "array", own) for name, own in typed_columns(X).items()}
    empty = [name for name, values in arrays.items() if pd.isna(values).all()]
    constant = [name for name, values in arrays.items() if (values == values[0]).all()]
    return [
        f"These columns are {state} and tell nothing: {', '.join(map(repr, names))}."
        for state, names in (("entirely missing", empty), ("constant", constant))
        if names
    ]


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
