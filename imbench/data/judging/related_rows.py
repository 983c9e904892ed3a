"""Rows that belong together, as a customer's do, or that are copies of each other.

Both show alike: rows with the same key share what a simple model leaves unexplained of their
outcome, and rows with the next key do not. A quantity's effect is shared by its neighbours.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from imbench.data.judging.names import names_an_entity
from imbench.data.judging.sample import Sample, chance

# With fewer groups, new rows will belong to the same ones: they are a category.
FEWEST_GROUPS = 30
# Groups of more rows are shops or regions, unless their outcome is nearly constant.
SMALL_GROUP = 12
# The correlation of outcomes within a group, beyond that with the next group.
NEARLY_CONSTANT, CORRELATED, SLIGHTLY_CORRELATED = 0.5, 0.15, 0.05
# The least share of all that is unexplained for which the groups must account.
MATERIAL = 0.02
STANDARD_ERRORS = 3.0
ORDERS_TRIED, MOST_LEFT_OUT = 6, 12


@dataclass(frozen=True, eq=False)
class Relation:
    """Rows that agree in all of `columns` belong together.

    Attributes
    ----------
    correlation, share
        Of the unexplained outcomes: within the groups, and as a share of the whole table's.
    is_sure
        False where the column may as well be a category that new rows will have too.
    """

    columns: tuple[str, ...]
    correlation: float
    share: float
    is_sure: bool = True


def find_relation(
    dataset_columns: pd.DataFrame, sample: Sample, times: set[str]
) -> Relation | None:
    """The one that would flatter random folds most. `times` are columns to pass over."""
    residual = sample.rare - chance(sample.log_odds(without=set()))
    found = [
        relation
        for name in sample.ranks.keys() - times
        if (relation := _by_column(name, dataset_columns, sample, residual))
    ]
    found += _by_agreement(sample, residual)
    if not found:
        return None
    # Of those that do about as well, the column that names the entity says it best.
    close = [each for each in found if each.share > 0.8 * max(other.share for other in found)]

    def preference(relation: Relation) -> tuple[object, ...]:
        name, *others = relation.columns
        is_code = not others and is_whole_or_category(sample.X[name])
        is_named = is_code and names_an_entity(name)
        return relation.is_sure, is_named, is_code, bool(others), relation.share, name

    return max(close, key=preference)


def joint_key(ranks: Sequence[np.ndarray]) -> np.ndarray:
    """Each row's place among the different combinations, sorted with the first column slowest."""
    key = np.zeros(len(ranks[0]), dtype=np.int64)
    for column in ranks:
        if key.max() > 2**62 // (len(key) + 2):
            key = np.unique(key, return_inverse=True)[1]
        key = key * (column.max() + 2) + column + 1
    return np.unique(key, return_inverse=True)[1]


def is_whole_or_category(column: pd.Series) -> bool:
    return column.dtype == "category" or not (column.to_numpy() % 1 > 0).any()


def _by_column(
    name: str, table: pd.DataFrame, sample: Sample, residual: np.ndarray
) -> Relation | None:
    ranks, is_named = sample.ranks[name], names_an_entity(name)
    key = np.where(ranks < 0, ranks.max() + np.cumsum(ranks < 0), ranks)
    # Codes have no neighbours, and may have been given out class by class.
    is_code = is_named or isinstance(sample.columns[name], pd.Series)
    correlation, share = _excess(key, residual, has_neighbours=not is_code)
    if correlation < SLIGHTLY_CORRELATED or share < MATERIAL:
        return None
    is_constant, whole_column = correlation >= NEARLY_CONSTANT, table[name]
    is_small = whole_column.count() <= SMALL_GROUP * whole_column.nunique()
    has_traits = any(_is_trait(other, key) for own, other in sample.ranks.items() if own != name)
    is_sure = is_named or sum([has_traits, is_small, is_constant]) >= 2
    may_be = is_constant or (is_small and correlation >= CORRELATED)
    if not is_sure and not (may_be and is_whole_or_category(whole_column)):
        return None
    return Relation((name,), correlation, share, is_sure)


def _by_agreement(sample: Sample, residual: np.ndarray) -> Iterator[Relation]:
    """Copies, perhaps with some columns of their own such as a row number or an amount."""
    rows, rng = len(residual), np.random.default_rng(0)
    names = sorted(sample.ranks, key=lambda name: (sample.ranks[name].max(), name))
    repeating = [name for name in names if sample.ranks[name].max() < 0.99 * rows - 1]
    if len(repeating) < 2:
        return
    tried = {tuple(repeating[: -count or None]) for count in range(min(3, len(repeating) - 1))}
    if 2 < len(repeating) <= MOST_LEFT_OUT:
        tried |= {tuple(name for name in repeating if name != out) for out in repeating}
    for columns in sorted(tried):
        ranks = [sample.ranks[name] for name in columns]
        key = joint_key(ranks)
        if _excess(key, residual, has_neighbours=False)[0] < NEARLY_CONSTANT:
            continue
        # Few questions with few answers are answered alike by different people.
        if _pairs(joint_key([rng.permutation(own) for own in ranks])) > _pairs(key) / 2:
            continue
        orders = (np.roll(np.arange(len(ranks)), shift) for shift in range(ORDERS_TRIED))
        keys = (joint_key([ranks[place] for place in order]) for order in orders)
        correlation, share = min(_excess(key, residual, has_neighbours=True) for key in keys)
        if correlation >= NEARLY_CONSTANT and share >= MATERIAL:
            in_order = tuple(name for name in sample.ranks if name in columns)
            yield Relation(in_order, correlation, share)


def _excess(key: np.ndarray, residual: np.ndarray, *, has_neighbours: bool) -> tuple[float, float]:
    """A `Relation`'s correlation and share; zeros where the groups are few or chance may do it."""
    sizes = np.bincount(key)
    if len(key) ** 2 < FEWEST_GROUPS * (sizes @ sizes):
        return 0.0, 0.0
    sums, squares = np.bincount(key, residual), np.bincount(key, residual**2)
    shared = (sums**2 - squares) / np.maximum(sizes - 1, 1)
    if has_neighbours:
        around = [np.convolve(each, [1, 0, 1], "same") for each in (sums, sizes)]
        shared -= sums * around[0] / around[1]
    shared, repeated = shared[sizes > 1], squares[sizes > 1].sum()
    if shared.sum() <= STANDARD_ERRORS * np.sqrt(shared @ shared):
        return 0.0, 0.0
    return shared.sum() / repeated, shared.sum() / squares.sum()


def _is_trait(ranks: np.ndarray, key: np.ndarray) -> bool:
    """Whether a column varies between the groups, and hardly within one."""
    ranks, order = ranks + 1, np.argsort(key, kind="stable")
    agree = (np.diff(ranks[order]) == 0)[np.diff(key[order]) == 0].mean()
    by_chance = _pairs(ranks) / (len(key) * (len(key) - 1) / 2)
    return bool(by_chance < 0.7 and 1 - agree < 0.2 * (1 - by_chance))


def _pairs(key: np.ndarray) -> float:
    sizes = np.bincount(key)
    return float(sizes @ (sizes - 1) / 2)
