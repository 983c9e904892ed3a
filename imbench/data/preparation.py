"""From a raw table to a `Dataset`: the role of each column, then its values."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from imbench.data import limits
from imbench.data.columns.inference import ColumnReader, Kind
from imbench.data.columns.names import blaming
from imbench.data.dataset import Dataset
from imbench.data.fingerprint import fingerprint
from imbench.data.judging.settling import settle
from imbench.data.labelling import LEFT_OUT
from imbench.data.profiles import Profile
from imbench.data.readers.raw import RawTable
from imbench.data.roles import Roles, assign_roles
from imbench.data.sampling import sample_rows
from imbench.data.schema import READING_OPTIONS, TableSchema
from imbench.data.spec import DatasetSpec
from imbench.data.split_columns import read_groups, read_times
from imbench.data.stakes import read_baseline, read_stakes, require_something_at_stake
from imbench.data.target import read_target
from imbench.errors import InputError
from imbench.registry.records import Table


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
            limits.check_levels(len(column.cat.categories))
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
    if spec.sample is not None and spec.sample < len(rows):
        kept = sample_rows(target.codes[rows], groups, times, spec.sample)
        reader.notes.append(f"A sample of {len(kept):,} of the {len(rows):,} rows is used.")
        rows = rows[kept]
        groups, times = (None if values is None else values[kept] for values in (groups, times))
    frame = frame if len(rows) == len(frame) else frame.iloc[rows]

    kinds, profiles, X = _features(frame, roles, reader)
    labelling = target.labelling
    stakes = read_stakes(frame, roles.others, labelling, reader)
    truth = stakes.truth(frame, target.codes[rows], len(labelling.labels))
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
    profiles = {name: Profile.of(kinds[name], values) for name, values in columns.items()}
    return kinds, profiles, pd.DataFrame(columns, copy=False)


def _uninformative(X: pd.DataFrame) -> list[str]:
    empty = [name for name in X if X[name].isna().all()]
    constant = [name for name in X if (X[name] == X[name].iloc[0]).all()]
    return [
        f"These columns are {state} and tell nothing: {', '.join(map(repr, names))}."
        for state, names in (("entirely missing", empty), ("constant", constant))
        if names
    ]
