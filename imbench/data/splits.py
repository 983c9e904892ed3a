"""Dividing a dataset's rows into training and test parts."""

import hashlib
import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from imbench.data.columns.cells import cell_text
from imbench.data.dataset import Dataset
from imbench.data.spec import SplitSpec
from imbench.data.target import MERGE_OR_DROP, with_rows
from imbench.errors import InputError

Masks = Iterator[tuple[np.ndarray, np.ndarray]]


def strata(y: np.ndarray, groups: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """By class, rarest first: each group's rows of it, and the groups whose rarest class it is."""
    counts, taken = np.bincount(y), np.zeros(groups.max() + 1, dtype=bool)
    for code in sorted(range(len(counts)), key=lambda code: (counts[code], -code)):
        rows = np.bincount(groups[y == code], minlength=len(taken))
        members = (rows > 0) & ~taken
        taken |= members
        yield rows, members


def deal_rows(y: np.ndarray, count: int, rng: np.random.Generator) -> np.ndarray:
    """Deal the shuffled rows out like cards, one class after the other."""
    shuffled = rng.permutation(len(y))
    fold_of = np.empty(len(y), dtype=np.int64)
    fold_of[shuffled[np.argsort(y[shuffled], kind="stable")]] = np.arange(len(y)) % count
    return fold_of


def deal_groups(
    y: np.ndarray, groups: np.ndarray, count: int, rng: np.random.Generator
) -> np.ndarray:
    """Give each group to the fold with the fewest rows of the group's rarest class."""
    fold_of = np.full(groups.max() + 1, -1, dtype=np.int64)
    for weights, members in strata(y, groups):
        placed = fold_of >= 0
        loads = np.bincount(fold_of[placed], weights[placed], minlength=count)
        heap = sorted(zip(loads.tolist(), range(count), strict=True))
        # Large groups go first to balance the folds; rounding their size lets repeats differ.
        order = rng.permutation(np.flatnonzero(members))
        order = order[np.argsort(-np.log2(weights[order]).astype(int), kind="stable")]
        for group, weight in zip(order.tolist(), weights[order].tolist(), strict=True):
            load, fold_of[group] = heap[0]
            heapq.heapreplace(heap, (load + weight, heap[0][1]))
    return fold_of[groups]


def draw_groups(
    y: np.ndarray, groups: np.ndarray, share: float, rng: np.random.Generator
) -> np.ndarray:
    """Draw random groups until they hold about `share` of each class."""
    drawn = np.zeros(groups.max() + 1, dtype=bool)
    for weights, members in strata(y, groups):
        order = rng.permutation(np.flatnonzero(members))
        totals = weights[drawn].sum() + np.cumsum(np.append(0, weights[order]))
        gaps = np.abs(totals - share * weights.sum())
        # Both parts must get some of the class, where that is possible.
        gaps[(totals == 0) | (totals == weights.sum())] = np.inf
        drawn[order[: gaps.argmin()]] = True
    return drawn[groups]


def forward(times: np.ndarray, shares: np.ndarray) -> Masks:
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


VALIDATION_SHARE = 0.2
FEWEST_VALIDATION_ROWS = 3
# A refusal names every class that is absent from a part of so many splits.
MOST_SPLITS_SEARCHED = 20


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
    rounds = range(1 if rows.times is not None else repeats_of(dataset, spec))
    generators = [_generator(seed, 0, repeat) for repeat in rounds]
    if spec.kind == "holdout":
        masks = (pair for rng in generators for pair in rows.holdout(spec.test_size, rng))
        wish = f"a holdout with test_size = {spec.test_size:g}"
        return rows.checked(masks, wish, "another `test_size`")
    masks = (pair for rng in generators for pair in rows.folds(spec.folds, rng))
    return rows.checked(masks, f"{spec.folds} folds", "fewer `folds`")


def repeats_of(dataset: Dataset, spec: SplitSpec) -> int:
    counts = np.bincount(dataset.y, minlength=len(dataset.labels))
    tested = max(counts[1] if len(counts) == 2 else counts.min(), 1) * (
        spec.test_size if spec.kind == "holdout" else 1
    )
    return max(spec.repeats, math.ceil((spec.least_positives or 0) / tested))


def last_outer_split(dataset: Dataset, spec: SplitSpec, seed: int) -> Split:
    """The last of the folds. The others need not hold every class."""
    rows = _Rows(dataset, np.arange(len(dataset.y)), spec)
    *_, last = rows.folds(spec.folds, _generator(seed, 0, 0))
    return rows.checked(iter([last]), f"{spec.folds} folds", "fewer `folds`")[0]


def inner_splits(
    dataset: Dataset, train: np.ndarray, spec: SplitSpec, folds: int, seed: int
) -> list[Split]:
    """Folds within `train` for tuning, by group or forward in time as the outer ones are.

    Forward in time, the earliest rows are in no test part.
    """
    rows = _Rows(dataset, np.sort(train), spec)
    masks = rows.folds(folds, _generator(seed, 1, 0))
    return rows.checked(masks, f"{folds} inner folds of a training part", "fewer `inner_folds`")


def validation_split(
    dataset: Dataset, rows: np.ndarray, spec: SplitSpec, seed: int
) -> Split | None:
    """A fifth of these training rows, set aside as `Split.test` for early stopping.

    They are stratified, whole groups or the latest periods, as the outer splits are. The result
    is None unless both parts get a few rows of every class, and most rows are left to train on.
    """
    part = _Rows(dataset, np.sort(rows), spec)
    ((train, test),) = part.holdout(VALIDATION_SHARE, _generator(seed, 2, 0))
    fewest = min(part.counts(train).min(), part.counts(test).min())
    if fewest < FEWEST_VALIDATION_ROWS or test.sum() > train.sum():
        return None
    return Split(part.positions[train], part.positions[test])


def split_groups(dataset: Dataset, spec: SplitSpec) -> np.ndarray | None:
    """Each row's group, if the splits keep groups together."""
    return _constraints(dataset, spec)[0]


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
            yield from forward(self.times, np.arange(1, count + 1) / (count + 1))
            return
        if self.groups is None:
            fold_of = deal_rows(self.y, count, rng)
        else:
            fold_of = deal_groups(self.y, self.groups, count, rng)
        for fold in range(count):
            yield fold_of != fold, fold_of == fold

    def holdout(self, share: float, rng: np.random.Generator) -> Masks:
        if self.times is not None:
            yield from forward(self.times, np.array([1 - share]))
            return
        groups = np.arange(len(self.y)) if self.groups is None else self.groups
        test = draw_groups(self.y, groups, share, rng)
        yield ~test, test

    def counts(self, mask: np.ndarray | slice) -> np.ndarray:
        return np.bincount(self.y[mask], minlength=len(self.dataset.labels))

    def checked(self, masks: Masks, wish: str, remedy: str) -> list[Split]:
        """The splits, if each of their parts holds every class."""
        splits, absent = [], dict[int, str]()
        for number, (train, test) in enumerate(masks):
            if not (train.any() and test.any()):
                raise self._too_few_units(wish, remedy) or self._too_few_rows(
                    absent or {int(self.counts(slice(None)).argmin()): "test"}, wish, remedy
                )
            for part, mask in (("test", test), ("training", train)):
                for code in np.flatnonzero(self.counts(mask) == 0).tolist():
                    absent.setdefault(code, part)
            if not absent:
                splits.append(Split(self.positions[train], self.positions[test]))
            elif number >= MOST_SPLITS_SEARCHED:
                break
        if absent:
            raise self._too_few_rows(absent, wish, remedy)
        return splits

    def _too_few_units(self, wish: str, remedy: str) -> InputError | None:
        if self.times is not None:
            unit, have = "periods", f"{len(np.unique(self.times)):,} different times"
            have += ", and the first is only trained on"
        elif self.groups is not None:
            unit, have = "groups", f"{self.groups.max() + 1:,}"
        else:
            return None
        return InputError(
            f"Dataset {self.dataset.name!r} has too few {unit} for {wish}: there are {have}. "
            f"It needs {remedy} or more {unit}."
        )

    def _too_few_rows(self, absent: dict[int, str], wish: str, remedy: str) -> InputError:
        (code, part), *_ = absent.items()
        labels, counts = self.dataset.labels, self.counts(slice(None))
        start = f"Dataset {self.dataset.name!r} has too few"
        if len(labels) > 2:
            small = with_rows({cell_text(labels[code]): counts[code] for code in sorted(absent)})
            spread = "" if self.groups is None else ", or in too few groups"
            spread = spread if self.times is None else ", or not in every period"
            return InputError(
                f"{start} rows of some classes for {wish}{spread}: {small}. A {part} part would "
                f"get none. Use {remedy}, {MERGE_OR_DROP}."
            )
        members, kind = self.y == code, ("negative", "positive")[code]
        have = f"{counts[code]:,} of {len(members):,} rows are {kind} ({labels[code]!r})"
        more = f"more {kind} rows"
        if self.groups is not None:
            have += f", in {len(np.unique(self.groups[members])):,} groups"
            more = f"more groups with {kind} rows"
        elif self.times is not None:
            have += f", at {len(np.unique(self.times[members])):,} different times"
            more = f"{kind} rows in every period"
        return InputError(
            f"{start} {kind} rows for {wish}: {have}, and a {part} part would get none. "
            f"It needs {remedy} or {more}."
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
