"""The group and time columns, as the numbers that splits work with."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from imbench.data.columns import periods
from imbench.data.columns.cells import as_text, distinct, exact_key, own_text
from imbench.data.columns.inference import ColumnReader
from imbench.data.columns.names import blaming
from imbench.data.listing import listed
from imbench.errors import InputError


def read_groups(columns: pd.DataFrame, *, allows_gaps: bool) -> np.ndarray:
    """The rows that agree in all the columns have the same number."""
    cells = [_cell_codes(column) for _, column in columns.items()]
    if len(cells) == 1 and not allows_gaps:
        _require_complete(columns.columns[0], "group", cells[0].isna().to_numpy())
    return group_codes(cells)


def group_codes(columns: Sequence[pd.Series]) -> np.ndarray:
    """In order of appearance. A row without any value is a group of its own."""
    frame = pd.concat(columns, axis="columns", ignore_index=True)
    frame["alone"] = np.where(frame.isna().all(axis="columns"), np.arange(len(frame)), -1)
    return frame.groupby(list(frame), sort=False, dropna=False, observed=True).ngroup().to_numpy()


def read_times(columns: pd.DataFrame, reader: ColumnReader) -> np.ndarray:
    """Of one column or, coarsest first, of several."""
    first, *finer = map(str, columns)
    parts = [_times(first, columns[first], reader)]
    for name in finer:
        months = periods.month_numbers(columns[name])
        parts.append(_times(name, columns[name], reader) if np.isnan(months).any() else months)
    if not finer:
        return parts[0]
    return np.unique(np.column_stack(parts), axis=0, return_inverse=True)[1].ravel().astype(float)


def split_in_words(entry: Mapping[str, Any]) -> str:
    """What the splits of a dataset's entry follow; nothing where they are random."""
    group, time = listed(entry.get("group")), listed(entry.get("time"))
    named = " and ".join(map(repr, time or group))
    if time:
        rule = f"Models are tested on later rows than they are trained on, by {named}"
    elif len(group) > 3:
        rule = f"Rows that agree in {len(group)} columns stay in one fold"
    elif group:
        rule = f"Rows with the same {named} stay in one fold"
    else:
        return ""
    is_found = entry.get("split") == "auto"
    return f"{rule}, since random folds would flatter." if is_found else f"{rule}."


def _cell_codes(column: pd.Series) -> pd.Series:
    if column.dtype.kind == "f":
        return column.reset_index(drop=True)
    values, codes = distinct(own_text(column))
    keys = pd.factorize(np.array([exact_key(value) for value in values], dtype=object))[0]
    return pd.Series(np.append(keys, np.nan)[codes])


def _times(name: str, column: pd.Series, reader: ColumnReader) -> np.ndarray:
    with blaming(name):
        if isinstance(column.dtype, pd.CategoricalDtype) and column.cat.ordered:
            values = np.where(column.isna(), np.nan, column.cat.codes)
        else:
            _, read = reader.read_values(name, column)
            values = read if isinstance(read, np.ndarray) else _in_order(read)
    _require_complete(name, "time", np.isnan(values))
    # Periods are numbered in turn, whether their names are known, as 2024-Q1 is, or only sort.
    is_period = not np.isnan(periods.parse(as_text(column.head(1)))).any()
    return np.unique(values, return_inverse=True)[1].astype(float) if is_period else values


def _in_order(values: pd.Categorical) -> np.ndarray:
    """The rank of names that start with a year, such as 2024-P7, by the numbers in them."""
    names = values.categories
    is_one_shape = names.str.replace(r"\d+", "0", regex=True).nunique() == 1
    if not names.str.match(r"\d{4}\D").all() or not (
        is_one_shape or names.str.len().nunique() == 1
    ):
        raise InputError(
            f"is the time column, but values such as {names[0]!r} have no order. "
            "It needs dates, numbers or periods such as 2024-Q1. Name a year before its month."
        )
    numbers = [[*map(int, re.findall(r"\d+", name))] if is_one_shape else [] for name in names]
    order = sorted(range(len(names)), key=numbers.__getitem__)
    return np.append(np.argsort(order), np.nan)[values.codes]


def _require_complete(name: str, role: str, is_missing: np.ndarray) -> None:
    if is_missing.any():
        raise InputError(
            f"The {role} column {name!r} is missing in {is_missing.sum():,} of the rows, which no "
            "split can place. Fill them in or remove those rows."
        )
