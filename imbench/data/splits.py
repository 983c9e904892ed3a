"""Dividing a dataset's rows into training and test parts."""

import hashlib
import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from imbench.data.dataset import Dataset
from imbench.data.spec import SplitSpec
from imbench.errors import InputError

Masks = Iterator[tuple[np.ndarray, np.ndarray]]


@dataclass(frozen=True, eq=False)
class Split:
    """Ascending positions of the training rows and the test rows in a dataset."""

    train: np.ndarray
    test: np.ndarray

    @cached_property
    def fingerprint(self) -> str:
        positions = np.concatenate([self.train, [-1], self.test]).astype("<i8")
        return hashlib.sha256(positions.tobytes()).hexdigest()


def outer_splits(dataset: Dataset, spec: SplitSpec, seed: int) -> list[Split]:
    """The splits that methods are scored on. More repeats leave the earlier ones unchanged."""
    rows = _Rows(dataset, np.arange(len(dataset.y)), spec)
    rounds = range(1 if rows.times is not None else spec.repeats)
    generators = [_generator(seed, 0, repeat) for repeat in rounds]
    if spec.kind == "holdout":
        masks = (pair for rng in generators for pair in rows.holdout(spec.test_size, rng))
        wish = f"a holdout with test_size = {spec.test_size:g}"
        return rows.checked(masks, wish, "another `test_size`")
    masks = (pair for rng in generators for pair in rows.folds(spec.folds, rng))
    return rows.checked(masks, f"{spec.folds} folds", "fewer `folds`")


def inner_splits(
    dataset: Dataset, train: np.ndarray, spec: SplitSpec, folds: int, seed: int
) -> list[Split]:
    """Folds within `train` for tuning, by group or forward in time as the outer ones are.

    Forward in time, the earliest rows are in no test part.
    """
    rows = _Rows(dataset, np.sort(train), spec)
    masks = rows.folds(folds, _generator(seed, 1, 0))
    return rows.checked(masks, f"{folds} inner folds of a training part", "fewer `inner_folds`")


class _Rows:
    """Some rows of a dataset, with the groups or the times that a split must respect."""

    def __init__(self, dataset: Dataset, positions: np.ndarray, spec: SplitSpec) -> None:
        self.dataset = dataset
        self.positions = positions
        self.y = dataset.y[positions]
        groups, times = _constraints(dataset, spec)
        self.groups = (
            None if groups is None else np.unique(groups[positions], return_inverse=True)[1]
        )
        self.times = None if times is None else times[positions]

    def folds(self, count: int, rng: np.random.Generator) -> Masks:
        # One fold more than there are rows is empty already, and is refused as any more would be.
        count = min(count, len(self.y) + 1)
        if self.times is not None:
            yield from _forward(self.times, np.arange(1, count + 1) / (count + 1))
            return
        if self.groups is None:
            fold_of = _deal_rows(self.y, count, rng)
        else:
            fold_of = _deal_groups(self.y, self.groups, count, rng)
        for fold in range(count):
            yield fold_of != fold, fold_of == fold

    def holdout(self, share: float, rng: np.random.Generator) -> Masks:
        if self.times is not None:
            yield from _forward(self.times, np.array([1 - share]))
            return
        groups = np.arange(len(self.y)) if self.groups is None else self.groups
        test = _draw_groups(self.y, groups, share, rng)
        yield ~test, test

    def checked(self, masks: Masks, wish: str, remedy: str) -> list[Split]:
        splits = []
        for train, test in masks:
            for part, mask in (("test", test), ("training", train)):
                positives = np.count_nonzero(self.y[mask])
                if positives in (0, np.count_nonzero(mask)):
                    raise self._refusal(part, int(positives == 0), wish, remedy)
            splits.append(Split(self.positions[train], self.positions[test]))
        return splits

    def _refusal(self, part: str, absent: int, wish: str, remedy: str) -> InputError:
        members = self.y == absent
        kind, label = ("negative", "positive")[absent], self.dataset.labels[absent]
        have = f"{members.sum():,} of {len(members):,} rows are {kind} ({label!r})"
        more = f"more {kind} rows"
        if self.groups is not None:
            have += f", in {len(np.unique(self.groups[members])):,} groups"
            more = f"more groups with {kind} rows"
        elif self.times is not None:
            have += f", at {len(np.unique(self.times[members])):,} different times"
            more = f"{kind} rows in every period"
        return InputError(
            f"Dataset {self.dataset.name!r} has too few {kind} rows for {wish}: {have}, and a "
            f"{part} part would get none. It needs {remedy} or {more}."
        )


def _constraints(dataset: Dataset, spec: SplitSpec) -> tuple[np.ndarray | None, np.ndarray | None]:
    """The groups or the times to respect. A column that was named is never silently ignored."""
    groups = None if spec.kind == "time" else dataset.groups
    times = None if spec.kind == "group" else dataset.times
    if spec.kind in ("group", "time") and groups is None and times is None:
        raise InputError(
            f"Dataset {dataset.name!r} cannot be split by {spec.kind}: "
            f'name its column with {spec.kind} = "COLUMN".'
        )
    if groups is not None and times is not None:
        raise InputError(
            f"Dataset {dataset.name!r} names both a group and a time column. "
            'Name only one, or choose with kind = "group" or kind = "time".'
        )
    return groups, times


def _generator(seed: int, level: int, repeat: int) -> np.random.Generator:
    return np.random.default_rng([seed % 2**64, level, repeat])


def _deal_rows(y: np.ndarray, count: int, rng: np.random.Generator) -> np.ndarray:
    """Deal the shuffled rows out like cards, one class after the other."""
    shuffled = rng.permutation(len(y))
    fold_of = np.empty(len(y), dtype=np.int64)
    fold_of[shuffled[np.argsort(y[shuffled], kind="stable")]] = np.arange(len(y)) % count
    return fold_of


def _deal_groups(
    y: np.ndarray, groups: np.ndarray, count: int, rng: np.random.Generator
) -> np.ndarray:
    """Give each group to the fold with the fewest rare rows, or, if it has none, common rows."""
    rare, common = _class_counts(y, groups)
    fold_of = np.empty(len(rare), dtype=np.int64)
    for weights, members in ((rare, rare > 0), (common, rare == 0)):
        placed = (rare > 0) & ~members
        loads = np.bincount(fold_of[placed], common[placed], minlength=count)
        heap = sorted(zip(loads.tolist(), range(count), strict=True))
        # Large groups go first to balance the folds; rounding their size lets repeats differ.
        order = rng.permutation(np.flatnonzero(members))
        order = order[np.argsort(-np.log2(weights[order]).astype(int), kind="stable")]
        for group, weight in zip(order.tolist(), weights[order].tolist(), strict=True):
            load, fold_of[group] = heap[0]
            heapq.heapreplace(heap, (load + weight, heap[0][1]))
    return fold_of[groups]


def _draw_groups(
    y: np.ndarray, groups: np.ndarray, share: float, rng: np.random.Generator
) -> np.ndarray:
    """Draw random groups until they hold about `share` of each class."""
    rare, common = _class_counts(y, groups)
    drawn = np.zeros(len(rare), dtype=bool)
    for weights, members in ((rare, rare > 0), (common, rare == 0)):
        order = rng.permutation(np.flatnonzero(members))
        totals = weights[drawn].sum() + np.cumsum(np.append(0, weights[order]))
        gaps = np.abs(totals - share * weights.sum())
        # Both parts must get some of the class, where that is possible.
        gaps[(totals == 0) | (totals == weights.sum())] = np.inf
        drawn[order[: gaps.argmin()]] = True
    return drawn[groups]


def _class_counts(y: np.ndarray, groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each group's rows of the rarer class and of the other."""
    positives, negatives = np.bincount(groups, y), np.bincount(groups, 1 - y)
    return (positives, negatives) if 2 * y.sum() <= len(y) else (negatives, positives)


def _forward(times: np.ndarray, shares: np.ndarray) -> Masks:
    """Test on each period after a cut, and train on all before it. Equal times stay together."""
    moments, counts = np.unique(times, return_counts=True)
    before = np.cumsum(counts) - counts
    cuts = [0]
    for still_to_cut, share in zip(range(len(shares), 0, -1), shares, strict=True):
        nearest = int(np.abs(before - share * len(times)).argmin())
        cuts.append(max(min(nearest, len(moments) - still_to_cut), cuts[-1] + 1))
        if cuts[-1] >= len(moments):
            break
    starts = np.append(moments, np.inf)
    for start, end in pairwise([*starts[cuts[1:]], np.inf]):
        yield times < start, (times >= start) & (times < end)
