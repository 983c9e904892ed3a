"""Settling what a user has left unsaid of a table: its splits, and what is no feature."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from imbench.data.columns.numeric import Numbers
from imbench.data.dataset import Dataset
from imbench.data.judging.identifiers import is_identifier
from imbench.data.judging.leaks import filled_afterwards
from imbench.data.judging.names import names_an_entity, names_an_identifier
from imbench.data.judging.related_rows import (
    Relation,
    find_relation,
    is_whole_or_category,
    joint_key,
)
from imbench.data.judging.sample import Sample
from imbench.data.judging.time_order import Clock, clocks, flattering_clock
from imbench.data.spec import DatasetSpec
from imbench.data.split_columns import group_codes

OR_RANDOM = "If new rows will be like a random draw of these, give --split random."


@dataclass
class Settlement:
    """`keys` are for the dataset's entry. `questions` are what only the user can settle."""

    keys: dict[str, Any] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    questions: list[str] = field(default_factory=list)


def settle(dataset: Dataset, spec: DatasetSpec, vouched_for: set[str]) -> Settlement:
    """`vouched_for` are the columns that the user has named as features."""
    found, groups = Settlement(), dataset.groups
    if spec.split != "random" and groups is None and dataset.times is None:
        relation, clock = _relation_and_clock(dataset)
        _choose_split(found, dataset, spec, relation, clock)
        if relation:
            groups = group_codes([dataset.X[name] for name in relation.columns])
    taken = {*found.keys.get("group", ()), *found.keys.get("time", ())}
    taken -= set(found.keys.get("also_feature", ()))
    judged = [name for name in dataset.X if name not in vouched_for and name not in taken]
    found.questions[:0] = filled_afterwards(dataset, judged, groups)

    identifiers = [name for name in judged if _identifies(dataset, name, groups)]
    if identifiers and len(identifiers) + len(taken) < dataset.X.shape[1]:
        found.keys["drop"] = [*spec.drop, *identifiers]
        also = found.keys.get("also_feature", spec.also_feature)
        found.keys["also_feature"] = [name for name in also if name not in identifiers]
        found.notes += [
            f"Column {name!r} is an identifier, and is left out. If it is a feature, name it under "
            "`also_feature`."
            for name in identifiers
        ]
    return found


def _relation_and_clock(dataset: Dataset) -> tuple[Relation | None, Clock | None]:
    sample, kinds = Sample.of(dataset), dataset.schema.kinds
    candidates = clocks(sample, kinds)
    times = {name for clock in candidates for name in clock.columns}
    relation = find_relation(dataset.X, sample, times)
    if relation and candidates:
        # An entity's rows count once, or a date that they share would look like a wave.
        key = joint_key([sample.ranks[name] for name in relation.columns])
        order = np.random.default_rng(0).permutation(len(key))
        sample = sample.take(np.sort(order[np.unique(key[order], return_index=True)[1]]))
        candidates = clocks(sample, kinds)
    clock = flattering_clock(sample, candidates)
    # Forward in time, copies that have the same time stay together anyway.
    is_covered = relation and clock and set(clock.columns) <= set(relation.columns)
    return None if is_covered else relation, clock


def _choose_split(
    found: Settlement,
    dataset: Dataset,
    spec: DatasetSpec,
    relation: Relation | None,
    clock: Clock | None,
) -> None:
    by_group = relation and " ".join(f"--group {name!r}" for name in relation.columns)
    by_time = clock and " ".join(f"--time {name!r}" for name in clock.columns)
    together = relation and f"Rows with the same {_listed(relation.columns)} share their outcome"
    changes = clock and f"The outcome changes with {_listed(clock.columns)}"
    if relation and clock:
        found.questions.append(
            f"{together}. {changes} too. Random folds would flatter twice: give {by_group} to be "
            f"scored on new groups, or {by_time} to be scored on later rows. {OR_RANDOM}"
        )
    elif relation and not relation.is_sure:
        found.questions.append(
            f"{together}. If new rows will have other values there, random folds would flatter: "
            f"give {by_group}. {OR_RANDOM}"
        )
    elif clock and dataset.X[list(clock.columns)].isna().any(axis=None):
        found.questions.append(
            f"{changes}, so random folds would flatter. Some rows have no time: fill it in or "
            f"remove them, and give {by_time}. {OR_RANDOM}"
        )
    elif clock and not clock.is_sure:
        found.questions.append(
            f"{changes}. If that is when a row happened, random folds would flatter: give "
            f"{by_time}. {OR_RANDOM}"
        )
    elif clock:
        found.keys |= {"split": "auto", "time": list(clock.columns)}
    elif relation:
        features = [name for name in relation.columns if not _is_code(dataset, relation, name)]
        found.keys |= {"split": "auto", "group": list(relation.columns)}
        found.keys["also_feature"] = [*spec.also_feature, *features]
    else:
        found.keys["split"] = "random"


def _identifies(dataset: Dataset, name: str, groups: np.ndarray | None) -> bool:
    column = dataset.X[name]
    if column.dtype != "category" and not isinstance(dataset.schema.kinds[name], Numbers):
        return False
    if groups is not None:
        # A name or an address is repeated in each row of its customer.
        column = column[~pd.DataFrame({"group": groups, "value": column.array}).duplicated().array]
    return is_identifier(name, column)


def _is_code(dataset: Dataset, relation: Relation, name: str) -> bool:
    """An entity may also be recognised by a trait, such as its income, which stays a feature."""
    column = dataset.X[name]
    if len(relation.columns) > 1 or not is_whole_or_category(column):
        return False
    is_named = names_an_entity(name) or names_an_identifier(name)
    return is_named or column.dtype == "category" or np.ptp(column.dropna()) < 3 * column.nunique()


def _listed(columns: tuple[str, ...]) -> str:
    return " and ".join(map(repr, columns)) if len(columns) <= 3 else f"{len(columns)} columns"
