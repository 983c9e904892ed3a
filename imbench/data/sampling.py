"""Capping a dataset's rows."""

from dataclasses import replace

import numpy as np

from imbench.data.splits import strata
from imbench.data.truth import Truth
from imbench.errors import InputError

# A rare class keeps this many rows even where its share is fewer: two for each of five folds.
FEWEST_CLASS_ROWS = 10
# The sample is part of the dataset, so it is the same under every suite's seed.
SEED = 0


def sample_rows(
    y: np.ndarray, groups: np.ndarray | None, times: np.ndarray | None, cap: int
) -> np.ndarray:
    """Ascending positions of at most `cap` rows, in which each class keeps its share."""
    if len(y) <= cap:
        return np.arange(len(y))
    rng = np.random.default_rng(SEED)
    kept = _rows(y, times, cap, rng) if groups is None else _whole_groups(y, groups, cap, rng)
    if len(kept) > cap or len(np.unique(y[kept])) < len(np.unique(y)):
        whole = "" if groups is None else ", with whole groups"
        raise InputError(f"`sample` = {cap:,} is too few rows to hold every class{whole}.")
    return np.sort(kept)


def thinned_rows(y: np.ndarray, cap: int) -> np.ndarray:
    """Ascending positions of at most `cap` rows: rare classes whole, and the others thinned."""
    sizes, rng, kept = np.bincount(y), np.random.default_rng(SEED), list[np.ndarray]()
    for place, code in enumerate(np.argsort(sizes, kind="stable")):
        quota = (cap - sum(map(len, kept))) // (len(sizes) - place)
        kept.append(rng.permutation(np.flatnonzero(y == code))[:quota])
    return np.sort(np.concatenate(kept))


def standing_for(truth: Truth, counts: np.ndarray) -> Truth:
    """Thinned rows, each weighted by how many of its class's `counts` it stands for."""
    kept = np.bincount(truth.y, minlength=len(counts))
    if not kept.all():
        raise InputError(f"`thin` = {len(truth.y):,} is too few rows to hold every class.")
    factors = (counts / kept)[truth.y]
    return replace(truth, weights=factors if truth.weights is None else factors * truth.weights)


def weighted_back(truth: Truth, kept: np.ndarray, among: np.ndarray) -> np.ndarray:
    """Weights for the `kept` rows, with which each class weighs as much as it does `among` all."""
    weights = np.ones(len(truth.y)) if truth.weights is None else truth.weights
    before, after = (np.bincount(truth.y[r], weights[r], truth.n_classes) for r in (among, kept))
    return weights[kept] * (before / np.where(after > 0, after, 1))[truth.y[kept]]


def _rows(
    y: np.ndarray, times: np.ndarray | None, cap: int, rng: np.random.Generator
) -> np.ndarray:
    counts, kept = np.bincount(y), []
    fewest, unseen = min(FEWEST_CLASS_ROWS, cap // len(counts)), len(y)
    for code in np.argsort(counts, kind="stable"):
        rows = rng.permutation(np.flatnonzero(y == code))
        if times is not None:
            rows = rows[np.argsort(times[rows], kind="stable")]
        quota = min(len(rows), max(fewest, round(cap * len(rows) / unseen)))
        # Even steps through time leave every period its share too.
        kept.append(rows[((np.arange(quota) + 0.5) * len(rows) / max(quota, 1)).astype(int)])
        cap, unseen = cap - quota, unseen - len(rows)
    return np.concatenate(kept)


def _whole_groups(
    y: np.ndarray, groups: np.ndarray, cap: int, rng: np.random.Generator
) -> np.ndarray:
    sizes, unseen = np.bincount(groups), len(y)
    drawn = np.zeros(len(sizes), dtype=bool)
    for _, members in strata(y, groups):
        order = rng.permutation(np.flatnonzero(members & (sizes <= cap)))
        totals, size = np.cumsum(sizes[order]), sizes[members].sum()
        drawn[order[: max(1, np.count_nonzero(totals * unseen <= cap * size))]] = True
        cap, unseen = cap - sizes[drawn & members].sum(), unseen - size
    return np.flatnonzero(drawn[groups])
