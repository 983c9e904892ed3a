"""The grower behind every tree and forest."""

from typing import Any, NamedTuple

import numpy as np

from imbench_trees.compiling import array, helper, kernel, output
from imbench_trees.criteria import TIE
from imbench_trees.keys import (
    MAX_DIGIT_BITS,
    class_weights,
    partition,
    rank_of,
    row_of,
    sort_by_rank,
)
from imbench_trees.layout import LEAF, NODE, SEARCH, SETTINGS
from imbench_trees.sampling import STREAM, bootstrap, uniform
from imbench_trees.splitting import LEVEL, left_is_usual, search_subsets, search_thresholds

PENDING = np.dtype(
    [
        ("start", "i8"),
        ("end", "i8"),
        ("depth", "i8"),
        ("right_of", "i8"),
        ("positives", "f8"),
        ("negatives", "f8"),
    ],
    align=True,
)


class Table(NamedTuple):
    """The training rows. `ranks` is filled only where nodes sort their own keys."""

    X: np.ndarray
    ranks: np.ndarray
    missing_ranks: np.ndarray
    categorical: np.ndarray


class Scratch(NamedTuple):
    """Memory that all nodes and trees of one call reuse.

    A node owns a range of columns in `keys`. That has a sorted line for every feature or, when
    nodes look at few features and sort those themselves, a single line.
    """

    keys: np.ndarray
    buffers: np.ndarray
    digit_counts: np.ndarray
    goes_left: np.ndarray
    levels: np.ndarray
    left_keys: np.ndarray
    left_ranks: np.ndarray
    features: np.ndarray
    stream: np.ndarray
    search: np.ndarray
    stack: np.ndarray


@helper
def _allocate(keys: np.ndarray, n_features: int) -> Scratch:
    n_rows = keys.shape[1]
    return Scratch(
        keys,
        np.empty((2, n_rows), np.int64),
        np.empty(1 << MAX_DIGIT_BITS, np.uint32),
        np.empty(n_rows, np.int8),
        np.empty(n_rows, LEVEL),
        np.empty(n_rows, np.int64),
        np.zeros(n_rows, np.bool_),
        np.empty(n_features, np.int64),
        np.empty(1, STREAM),
        np.empty(1, SEARCH),
        np.empty(n_rows + 1, PENDING),
    )


@helper
def _fill_root(keys: np.ndarray, root_keys: np.ndarray, weights: np.ndarray) -> int:
    """Copy the keys of the rows that have weight, and count them."""
    size = 0
    for line in range(len(keys)):
        size = 0
        for i in range(root_keys.shape[1]):
            key = keys[line, np.uint64(size)] = root_keys[line, i]
            size += weights[row_of(key)] > 0 if len(weights) else True
    return size


@helper
def _find_split(
    search: Any, table: Table, scratch: Scratch, weights: np.ndarray, start: int, max_features: int
) -> bool:
    """Search `max_features` features, and more for as long as none of them can be split."""
    features, end = scratch.features, start + search.rows
    search.per_positive, search.per_negative = 1 / search.positives, 1 / search.negatives
    search.score, search.hellinger, search.feature = -1.0, -1.0, LEAF
    for drawn in range(len(features)):
        if search.feature != LEAF and (drawn >= max_features or search.score > 1 - TIE):
            break
        if max_features < len(features):
            pick = drawn + int(uniform(scratch.stream[0]) * (len(features) - drawn))
            features[drawn], features[pick] = features[pick], features[drawn]
        feature = features[drawn]
        if table.ranks.size == 0:
            keys = scratch.keys[feature, start:end]
        else:
            members, ranks = scratch.keys[0, start:end], table.ranks[feature]
            keys = sort_by_rank(members, ranks, scratch.buffers, scratch.digit_counts)
        if rank_of(keys[0]) == rank_of(keys[-1]):
            continue
        missing = table.missing_ranks[feature]
        if table.categorical[feature]:
            found = search_subsets(
                search, keys, weights, missing, scratch.levels, scratch.left_keys
            )
        else:
            found = search_thresholds(search, keys, weights, missing)
        if found:
            search.feature = feature
    return search.feature != LEAF


@helper
def _partition_node(search: Any, table: Table, scratch: Scratch, start: int) -> None:
    end, presorted = start + search.rows, table.ranks.size == 0
    members = scratch.keys[search.feature if presorted else 0, start:end]
    ranks, goes_left, left_ranks = (
        table.ranks[search.feature],
        scratch.goes_left,
        scratch.left_ranks,
    )
    highest = rank_of(search.key_below)
    also = table.missing_ranks[search.feature] if search.missing_left else -1
    for i in range(search.n_levels):
        left_ranks[rank_of(scratch.left_keys[i])] = True
    for i in range(len(members)):
        row = row_of(members[i])
        rank = rank_of(members[i]) if presorted else ranks[row]
        goes_left[row] = left_ranks[rank] if search.n_levels else (rank <= highest) | (rank == also)
    for i in range(search.n_levels):
        left_ranks[rank_of(scratch.left_keys[i])] = False
    partition(scratch.keys, start, start + search.left_rows, end, goes_left, scratch.buffers[0])


@helper
def _set_threshold(node: Any, search: Any, X: np.ndarray) -> None:
    below = X[row_of(search.key_below), search.feature]
    above = X[row_of(search.key_above), search.feature]
    if np.isnan(above):
        node.threshold = np.inf
    else:
        # Halving first cannot overflow. Adjacent floats have no midpoint.
        middle = below / 2 + above / 2
        node.threshold = middle if below <= middle < above else below
    node.missing_seen = search.missing_seen
    node.missing_left = search.missing_left if search.missing_seen else left_is_usual(search)


@helper
def _set_pending(
    pending: Any, start: int, end: int, depth: int, right_of: int, weights: tuple[float, float]
) -> None:
    pending.start, pending.end, pending.depth, pending.right_of = start, end, depth, right_of
    pending.positives, pending.negatives = weights


@helper
def _start_leaf(node: Any, pending: Any) -> None:
    node.feature, node.threshold, node.right, node.missing_left = LEAF, LEAF, -1, False
    node.first_level = node.end_level = 0
    node.missing_seen = False
    node.rows, node.depth = pending.end - pending.start, pending.depth
    node.positives, node.negatives = pending.positives, pending.negatives


@helper
def _may_split(node: Any, settings: Any) -> bool:
    return (
        min(node.positives, node.negatives) > 0
        and node.depth < settings.max_depth
        and node.rows >= max(settings.min_samples_split, 2 * settings.min_samples_leaf)
    )


@helper
def _with_room(values: np.ndarray, used: int, extra: int) -> np.ndarray:
    if used + extra <= len(values):
        return values
    larger = np.empty(2 * (used + extra), values.dtype)
    for i in range(used):
        larger[i] = values[i]
    return larger


@helper
def _grow_tree(
    table: Table,
    scratch: Scratch,
    weights: np.ndarray,
    size: int,
    settings: Any,
    nodes: np.ndarray,
) -> tuple[np.int64, np.ndarray]:
    """Fill `nodes` depth first. Returns their number and the levels of the categorical splits."""
    search, stack = scratch.search[0], scratch.stack
    search.criterion, search.min_samples_leaf = settings.criterion, settings.min_samples_leaf
    for feature in range(len(scratch.features)):
        scratch.features[feature] = feature
    levels = np.empty(0)
    n_nodes = n_levels = zero = np.int64(0)
    totals = class_weights(scratch.keys[0], zero, size, weights)
    search.follow_positives = totals[0] > totals[1]
    _set_pending(stack[0], zero, size, zero, zero - 1, totals)
    height = 1
    while height:
        height -= 1
        start, end, node = stack[height].start, stack[height].end, nodes[n_nodes]
        _start_leaf(node, stack[height])
        if stack[height].right_of >= 0:
            nodes[stack[height].right_of].right = n_nodes
        n_nodes += 1
        search.rows, search.positives, search.negatives = node.rows, node.positives, node.negatives
        if not _may_split(node, settings):
            continue
        if not _find_split(search, table, scratch, weights, start, settings.max_features):
            continue
        node.feature = search.feature
        if search.n_levels:
            levels = _with_room(levels, n_levels, search.n_levels)
            node.threshold, node.first_level = np.nan, n_levels
            for i in range(search.n_levels):
                levels[n_levels + i] = table.X[row_of(scratch.left_keys[i]), search.feature]
            node.end_level = n_levels = n_levels + search.n_levels
        else:
            _set_threshold(node, search, table.X)
        _partition_node(search, table, scratch, start)
        middle, left = start + search.left_rows, (search.left_positives, search.left_negatives)
        right = node.positives - left[0], node.negatives - left[1]
        _set_pending(stack[height], middle, end, node.depth + 1, n_nodes - 1, right)
        _set_pending(stack[height + 1], start, middle, node.depth + 1, zero - 1, left)
        height += 2
    return n_nodes, levels[:n_levels]


@kernel(
    array("f8", 2),
    array("i4", 2),
    array("i8"),
    array("?"),
    array("i8", 2),
    output("i8", 2),
    array("f8"),
    array("f8"),
    array(SETTINGS),
    array("u8"),
)
def grow_trees(
    X: np.ndarray,
    ranks: np.ndarray,
    missing_ranks: np.ndarray,
    categorical: np.ndarray,
    root_keys: np.ndarray,
    keys: np.ndarray,
    sample_weight: np.ndarray,
    bootstrap_edges: np.ndarray,
    options: np.ndarray,
    seeds: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Grow a tree per seed. Returns all nodes, all levels and each tree's count of both.

    `keys` is working memory in the shape of `root_keys`; for one tree they may be the same array.
    """
    settings, table = options[0], Table(X, ranks, missing_ranks, categorical)
    scratch = _allocate(keys, len(ranks))
    weights = np.empty(len(X) if settings.draws else len(sample_weight))
    for row in range(len(sample_weight)):
        weights[row] = sample_weight[row]
    nodes, levels, sizes = np.empty(0, NODE), np.empty(0), np.empty((len(seeds), 2), np.int64)
    used_nodes = used_levels = np.int64(0)
    for tree in range(len(seeds)):
        scratch.stream[0].state = seeds[tree]
        if settings.draws:
            bootstrap(bootstrap_edges, settings.draws, scratch.stream[0], weights)
        size = _fill_root(keys, root_keys, weights)
        nodes = _with_room(nodes, used_nodes, 2 * size)
        n_nodes, new_levels = _grow_tree(
            table, scratch, weights, size, settings, nodes[used_nodes:]
        )
        levels = _with_room(levels, used_levels, len(new_levels))
        for i in range(len(new_levels)):
            levels[used_levels + i] = new_levels[i]
        sizes[tree, 0], sizes[tree, 1] = n_nodes, len(new_levels)
        used_nodes += n_nodes
        used_levels += len(new_levels)
    return nodes[:used_nodes], levels[:used_levels], sizes
