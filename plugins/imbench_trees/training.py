"""Preparing validated rows for the grower, and calling it."""

from typing import Any

import numpy as np
from sklearn.utils import check_array

from imbench_trees.growing import grow_trees
from imbench_trees.layout import NODE, SETTINGS
from imbench_trees.ranking import ranks_by_row, sort_features
from imbench_trees.sampling import hash_rows
from imbench_trees.structure import Grove
from imbench_trees.threads import map_parts

# Sorting a node by one feature costs about as much as keeping this many features sorted.
_SORT_COST = 6
_NONE = np.empty(0)
_MAX_DRAWS_PER_ROW = 32
_MAX_TOTAL_WEIGHT = 1e300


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
    if weights.max() > _MAX_TOTAL_WEIGHT / n_rows:
        raise ValueError("The sample weights are too large to add up: scale them down.")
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
    settings = np.zeros(1, SETTINGS)
    for name, value in limits.items():
        settings[name] = value
    if bootstrap:
        # With the rows in an order that their contents decide, samples ignore the order of the
        # input, and treat a row of weight 2 just as they treat two copies of it.
        order = hash_rows(X, y).argsort()
        X, y = X.take(order, axis=0), y[order]
        edges, weights = np.concatenate([[0.0], np.cumsum(weights[order])]), _NONE
        settings["draws"] = np.clip(edges[-1].round(), len(y), _MAX_DRAWS_PER_ROW * len(y))
    else:
        edges, weights = _NONE, _NONE if (weights == 1).all() else _exactly_summable(weights)
    root_keys, missing_ranks = sort_features(X, y, threads)
    ranks = np.empty((X.shape[1], 0), np.int32)
    if _SORT_COST * limits["max_features"] < X.shape[1]:
        ranks = ranks_by_row(root_keys)
        root_keys = (np.arange(len(y), dtype=np.int64) << 1 | y)[np.newaxis]

    def grow_some(own_seeds: np.ndarray) -> tuple[np.ndarray, ...]:
        keys = root_keys if len(seeds) == 1 else np.empty_like(root_keys)
        table = X, ranks, missing_ranks, categorical
        return grow_trees(*table, root_keys, keys, weights, edges, settings, own_seeds)

    nodes, levels, sizes = zip(*map_parts(grow_some, seeds, threads), strict=True)
    # Records are copied field by field, and bytes all at once.
    all_nodes = np.concatenate([part.view(np.uint8) for part in nodes]).view(NODE)
    return Grove(all_nodes, np.concatenate(levels), np.concatenate(sizes))


def _exactly_summable(weights: np.ndarray) -> np.ndarray:
    """Round the weights up to the precision of their total, so that no sum of them is rounded.

    Otherwise a branch without positives could be left with 1e-16 of one, whose square root is
    large enough to decide between splits.
    """
    unit = 2 * np.spacing(weights.sum())
    return np.ceil(weights / unit) * unit
