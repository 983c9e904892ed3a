"""From a raw table to a `Dataset`: the role of each column, then its values."""

import hashlib
import json
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from imbench.data import limits
from imbench.data.cells import as_text, distinct, exact_key, spelling_key
from imbench.data.columns import blaming, find, find_all, tidy_name, unique_names
from imbench.data.dataset import Dataset
from imbench.data.inference import ColumnReader
from imbench.data.readers.raw import RawTable
from imbench.data.schema import TableSchema
from imbench.data.spec import DatasetSpec
from imbench.data.target import read_target
from imbench.errors import InputError
from imbench.registry.records import Table


def prepare(name: str, raw: RawTable, spec: DatasetSpec) -> Dataset:
    table = raw.table
    limits.check_shape(*table.frame.shape)
    if table.frame.empty:
        raise InputError("It has no data rows.")
    names = unique_names(table.frame.columns)
    frame = table.frame.set_axis(names, axis="columns")
    target_name = _target_name(table, names, spec)
    group = None if spec.group is None else find(spec.group, names, "group")
    time = None if spec.time is None else find(spec.time, names, "time")
    if target_name in (group, time):
        raise InputError(f"The target {target_name!r} cannot also be the group or time column.")
    features = _feature_names(frame, table, spec, [target_name, group, time])

    reader = ColumnReader(raw, spec)
    positive = _positive_labels(table, spec, is_own_target=target_name == table.target)
    target = read_target(target_name, frame[target_name], positive, reader.missing, typed=raw.typed)
    rows = np.flatnonzero(target.labelled)
    # Unlabelled rows, often totals and footnotes, have no say in what a column holds.
    labelled = slice(None) if len(rows) == len(frame) else rows
    declared = find_all(spec.categorical, names, "categorical")
    kinds, columns = {}, {}
    for feature in features:
        read = reader.read_levels if feature in declared else reader.read
        with blaming(feature):
            kinds[feature], columns[feature] = read(feature, frame[feature].iloc[labelled])
    X = pd.DataFrame(columns, copy=False)
    groups = None if group is None else _groups(group, frame[group].iloc[labelled])
    times = None if time is None else _times(time, frame[time].iloc[labelled], reader)
    return Dataset(
        name=name,
        X=X,
        y=target.y,
        rows=rows.astype(np.int64),
        labels=target.labels,
        schema=TableSchema(kinds),
        fingerprint=_fingerprint(X, target.y, groups, times),
        groups=groups,
        times=times,
        origin=table.origin,
        citation=table.citation,
        notes=(
            *raw.notes,
            *_renamed(table, names, features),
            *target.notes,
            *reader.notes,
            *_uninformative(X),
        ),
    )


def _target_name(table: Table, names: list[str], spec: DatasetSpec) -> str:
    reference = table.target if spec.target is None else spec.target
    if reference is None:
        raise InputError(
            "Name the column to predict with `target`: by name, or by position (-1 is the last)."
        )
    name = find(reference, names, "target")
    places = [place for place, cell in enumerate(table.frame.columns) if tidy_name(cell) == name]
    if len(places) > 1 and spelling_key(str(reference)) == spelling_key(name):
        raise InputError(
            f"The target's name {name!r} is a duplicate: columns {places} all have it. "
            "Give `target` as a position, and `drop` any copy."
        )
    return name


def _positive_labels(table: Table, spec: DatasetSpec, *, is_own_target: bool) -> Sequence[Any]:
    if spec.positive is not None and spec.positive != []:
        return spec.positive if isinstance(spec.positive, list) else [spec.positive]
    if not is_own_target:
        return []
    return [table.positive] if np.isscalar(table.positive) else list(table.positive)


def _feature_names(
    frame: pd.DataFrame, table: Table, spec: DatasetSpec, others: list[str | None]
) -> list[str]:
    names = list(frame.columns)
    kept = find_all(spec.keep, names, "keep") or set(names) - find_all(table.drop, names, "drop")
    kept -= {*find_all(spec.drop, names, "drop"), *others}
    features = [name for name in names if name in kept and not _is_spacer(name, frame[name])]
    if not features:
        raise InputError("No column is left to use as a feature.")
    return features


def _is_spacer(name: str, column: pd.Series) -> bool:
    return name.startswith("Unnamed: ") and as_text(column).null_count == len(column)


def _renamed(table: Table, names: list[str], features: list[str]) -> list[str]:
    pairs = zip(map(tidy_name, table.frame.columns), names, strict=True)
    used = set(features)
    renamed = [repr(new) for old, new in pairs if old and old != new and new in used]
    return [f"Duplicate column names are numbered: {', '.join(renamed)}."] if renamed else []


def _uninformative(X: pd.DataFrame) -> list[str]:
    empty = [name for name in X if X[name].isna().all()]
    constant = [name for name in X if (X[name] == X[name].iloc[0]).all()]
    return [
        f"These columns are {state} and tell nothing: {', '.join(map(repr, names))}."
        for state, names in (("entirely missing", empty), ("constant", constant))
        if names
    ]


def _groups(name: str, column: pd.Series) -> np.ndarray:
    values, codes = distinct(as_text(column))
    _require_complete(name, "group", codes < 0)
    return pd.factorize(np.array([exact_key(value) for value in values], dtype=object))[0][codes]


def _times(name: str, column: pd.Series, reader: ColumnReader) -> np.ndarray:
    is_category = isinstance(column.dtype, pd.CategoricalDtype)
    with blaming(name):
        if is_category and column.cat.ordered:
            values = column.array
        else:
            _, values = reader.read(name, column.astype(object) if is_category else column)
            _require_order(values)
    if isinstance(values, pd.Categorical):
        values = np.where(values.codes < 0, np.nan, values.codes)
    _require_complete(name, "time", np.isnan(values))
    return values


def _require_order(values: np.ndarray | pd.Categorical) -> None:
    if isinstance(values, pd.Categorical):
        periods = values.categories
        # Periods such as 2024-Q1 or 2024W07 sort as text.
        if not periods.str.match(r"\d{4}\D").all() or periods.str.len().nunique() > 1:
            raise InputError(
                f"is the time column, but values such as {periods[0]!r} have no order. "
                "It needs dates or numbers."
            )


def _require_complete(name: str, role: str, is_missing: np.ndarray) -> None:
    if is_missing.any():
        raise InputError(
            f"The {role} column {name!r} is missing in {is_missing.sum():,} rows, which no split "
            "can place. Fill them in or remove those rows."
        )


def _fingerprint(
    X: pd.DataFrame, y: np.ndarray, groups: np.ndarray | None, times: np.ndarray | None
) -> str:
    digest = hashlib.sha256(json.dumps([len(y), groups is None, times is None]).encode())
    for name, column in X.items():
        is_category = isinstance(column.dtype, pd.CategoricalDtype)
        levels = [spelling_key(level) for level in column.cat.categories] if is_category else None
        digest.update(json.dumps([name, levels]).encode())
        digest.update(_bytes(column.cat.codes if is_category else column))
    for values in (y, groups, times):
        digest.update(b"" if values is None else _bytes(values))
    return digest.hexdigest()


def _bytes(values: Any) -> bytes:
    # NaN has many bit patterns, and no value here is infinite.
    floats = np.asarray(values, dtype=float)
    return np.where(np.isnan(floats), np.inf, floats).astype("<f8").tobytes()
