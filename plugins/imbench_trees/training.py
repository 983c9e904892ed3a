"""Preparing validated rows for the grower, and calling it."""

from typing import Any

import numpy as np
from sklearn.utils import check_array

from imbench_trees.growing import grow_trees
from imbench_trees.layout import NODE, SETTINGS
from imbench_trees.structure import Grove
from imbench_trees.threads import map_parts

_NONE = np.empty(0)
_MAX_DRAWS_PER_ROW = 32


def checked_weights(sample_weight: Any, n_rows: int) -> np.ndarray:
    if sample_weight is None or np.isscalar(sample_weight):
        sample_weight = np.full(n_rows, 1.0 if sample_weight is None else sample_weight)
    weights = check_array(
        sample_weight,
        ensure_2d=False,
        dtype=np.float64,
        ensure_non_negative=True,
        input_name="sample_weight",
    )
    if weights.shape != (n_rows,):
        raise ValueError(f"sample_weight has shape {weights.shape}, but X has {n_rows} rows.")
    if not weights.any():
        raise ValueError("Every sample weight is zero: at least one must be positive.")
    return weights


def grow(
    X: np.ndarray,
    y: np.ndarray,
    weights: np.ndarray,
    categorical: np.ndarray,
    *,
    limits: dict[str, int],
    seeds: np.ndarray,
    bootstrap: bool,
    threads: int,
) -> Grove:
    """Grow a tree for each seed on rows of positive weight; `limits` fills the settings."""
    ranks, missing_ranks = _rank_columns(X, threads)
    settings = np.zeros(1, SETTINGS)
    for name, value in limits.items():
        settings[name] = value
    if bootstrap:
        order = _canonical_order(ranks, y)
        X, y, ranks = X[order], y[order], ranks.take(order, axis=1)
        edges = np.concatenate([[0.0], np.cumsum(weights[order])])
        settings["draws"] = np.clip(edges[-1].round(), len(y), _MAX_DRAWS_PER_ROW * len(y))
        weights = _NONE
    else:
        edges = _NONE
        weights = _NONE if (weights == 1).all() else _exactly_summable(weights)
    table = X, ranks, missing_ranks, categorical, y, weights, edges, settings
    parts = map_parts(lambda own_seeds: grow_trees(*table, own_seeds), seeds, threads)
    nodes, levels, sizes = zip(*parts, strict=True)
    return Grove(np.concatenate(nodes, dtype=NODE), np.concatenate(levels), np.concatenate(sizes))


def _rank_columns(X: np.ndarray, threads: int) -> tuple[np.ndarray, np.ndarray]:
    """Dense ranks, a line per feature, and the (top) rank of each one's missing values, or -1."""
    ranks = np.empty(X.shape[::-1], np.uint32)
    missing_ranks = np.full(X.shape[1], -1)

    def rank(features: np.ndarray) -> None:
        for feature in features:
            # NumPy's fastest sort takes no NaN, and validation has refused infinities.
            column = np.fmin(X[:, feature], np.inf)
            order = column.argsort()
            values = column[order]
            dense = np.zeros(len(values), np.uint32)
            np.cumsum(values[1:] != values[:-1], dtype=np.uint32, out=dense[1:])
            ranks[feature][order] = dense
            if values[-1] == np.inf:
                missing_ranks[feature] = dense[-1]

    map_parts(rank, np.arange(X.shape[1]), threads)
    return ranks, missing_ranks


def _canonical_order(ranks: np.ndarray, y: np.ndarray) -> np.ndarray:
    """An order of the rows that depends on their contents alone, with equal rows adjacent.

    Bootstrap samples then ignore the order of the input, and treat a row of weight 2 just as
    they treat two copies of it.
    """
    hashes = y.astype(np.uint64)
    for line in ranks:
        hashes *= np.uint64(0x9E3779B97F4A7C15)
        hashes += line
    return hashes.argsort()


def _exactly_summable(weights: np.ndarray) -> np.ndarray:
    """Round the weights up to the precision of their total, so that no sum of them is rounded.

    Otherwise a branch without positives could be left with 1e-16 of one, whose square root is
    large enough to decide between splits.
    """
    unit = 2 * np.spacing(weights.sum())
    return np.ceil(weights / unit) * unit
