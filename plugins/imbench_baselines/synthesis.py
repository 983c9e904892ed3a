"""SMOTE's new rows, for tables that imbalanced-learn's SMOTE refuses or would corrupt."""

from collections.abc import Iterator
from typing import TypeAlias

import numpy as np
import pandas as pd
from sklearn.neighbors import NearestNeighbors

Rows: TypeAlias = np.ndarray | pd.DataFrame

# Rarer levels count as equal when neighbours are sought, which bounds the search's width.
MOST_LEVELS_COMPARED = 30


def take(rows: Rows, numbers: np.ndarray) -> Rows:
    if isinstance(rows, pd.DataFrame):
        return rows.iloc[numbers].reset_index(drop=True)
    return rows[numbers]


def append(rows: Rows, new: Rows) -> Rows:
    if isinstance(rows, pd.DataFrame):
        return pd.concat([rows, new], ignore_index=True)
    return np.concatenate([rows, new])


def synthesise(
    rows: Rows,
    minority: np.ndarray,
    categorical: np.ndarray,
    count: int,
    k_neighbors: int,
    random: np.random.RandomState,
) -> Rows:
    """`count` rows, each between a minority row and one of its neighbours."""
    if len(minority) == 1:
        return take(rows, minority.repeat(count))
    search = NearestNeighbors(n_neighbors=min(k_neighbors, len(minority) - 1))
    search.fit(np.column_stack(list(_coordinates(rows, minority, categorical))))
    neighbours = minority[search.kneighbors(return_distance=False)]
    seeds = random.randint(len(minority), size=count)
    first, second = (
        minority[seeds],
        neighbours[seeds, random.randint(search.n_neighbors, size=count)],
    )
    gap = random.uniform(size=count)
    nearer = np.where(gap < 0.5, first, second)

    def blend(at: int) -> np.ndarray:
        numbers = _numbers(rows, at)
        a, b = numbers[first], numbers[second]
        between = np.clip((1 - gap) * a + gap * b, np.minimum(a, b), np.maximum(a, b))
        return np.where(np.isnan(between), numbers[nearer], between)

    if isinstance(rows, pd.DataFrame):
        frame = rows.iloc[nearer].copy()
        for at in np.flatnonzero(~categorical).tolist():
            frame.isetitem(at, blend(at))
        return frame
    array = rows[nearer].astype(np.float64, copy=False)
    for at in np.flatnonzero(~categorical).tolist():
        array[:, at] = blend(at)
    return array


def _coordinates(rows: Rows, minority: np.ndarray, categorical: np.ndarray) -> Iterator[np.ndarray]:
    """The minority's columns, on scales where another level is one standard deviation away."""
    for at, holds_levels in enumerate(categorical):
        if not holds_levels:
            numbers = _numbers(rows, at)
            yield _standardised(numbers, minority)
            # Unless set apart, rows with gaps would sit in the middle, as everyone's neighbour.
            if (missing := np.isnan(numbers[minority])).any():
                yield missing
        elif isinstance(rows, pd.DataFrame):
            yield _indicators(rows.iloc[minority, at].to_numpy()) / np.sqrt(2)
        else:
            yield _indicators(rows[minority, at]) / np.sqrt(2)


def _standardised(numbers: np.ndarray, minority: np.ndarray) -> np.ndarray:
    """In standard deviations of all rows, with missing values at the minority's mean."""
    own = numbers[minority]
    if np.isnan(own).all():
        return np.zeros(len(own))
    known = numbers[~np.isnan(numbers)]
    size = np.abs(known).max() or 1
    return np.nan_to_num(own / size - np.nanmean(own / size)) / (np.std(known / size) or 1)


def _indicators(levels: np.ndarray) -> np.ndarray:
    codes = pd.factorize(levels, use_na_sentinel=False)[0]
    commonest = np.argsort(-np.bincount(codes), kind="stable")
    # A column with two values may be one of a one-hot block, which must not count double.
    return codes[:, None] == commonest[: MOST_LEVELS_COMPARED if len(commonest) > 2 else 1]


def _numbers(rows: Rows, at: int) -> np.ndarray:
    if isinstance(rows, pd.DataFrame):
        return rows.iloc[:, at].to_numpy(dtype=np.float64, na_value=np.nan)
    return rows[:, at].astype(np.float64, copy=False)
