"""The exact search for one feature's best split, over a node's sorted keys."""

from typing import Any

import numpy as np

from imbench_trees.compiling import helper
from imbench_trees.criteria import TIE, hellinger_score, may_improve, offer
from imbench_trees.keys import class_weights, rank_of, row_of
from imbench_trees.layout import HELLINGER

BLOCK_ROWS = 32
MAX_ENUMERATED_LEVELS = 12

LEVEL = np.dtype(
    [("key", "i8"), ("rows", "i8"), ("positives", "f8"), ("negatives", "f8"), ("left", "?")],
    align=True,
)


@helper
def search_thresholds(
    search: Any, keys: np.ndarray, weights: np.ndarray, missing_rank: int
) -> bool:
    """Try every threshold with the missing values on either side. True if one is the new best."""
    size = present = len(keys)
    while rank_of(keys[present - 1]) == missing_rank:
        present -= 1
    missing = size - present
    missing_positives = missing_negatives = 0.0
    if missing:
        missing_positives, missing_negatives = class_weights(keys, present, size, weights)
    search_start = search.score, search.hellinger
    positives = negatives = 0.0
    # Most blocks of thresholds are ruled out by their totals alone.
    for start in range(0, present, BLOCK_ROWS):
        end = min(start + BLOCK_ROWS, present)
        last = min(end, size - 1)
        # Summed in place, since passing arrays to a helper here would dominate the search.
        if len(weights):
            more_positives = block_weight = 0.0
            for i in range(start, end):
                key = keys[np.uint64(i)]
                more_positives += weights[row_of(key)] * (key & 1)
                block_weight += weights[row_of(key)]
        else:
            count = 0
            for i in range(start, end):
                count += keys[np.uint64(i)] & 1
            more_positives, block_weight = float(count), float(end - start)
        more_negatives = block_weight - more_positives
        with_missing = positives + missing_positives, negatives + missing_negatives
        if rank_of(keys[start]) != rank_of(keys[last]) and (
            may_improve(search, positives, negatives, more_positives, more_negatives)
            or (missing > 0 and may_improve(search, *with_missing, more_positives, more_negatives))
        ):
            a, b = positives, negatives
            for rows in range(start + 1, last + 1):
                below, above = keys[np.uint64(rows - 1)], keys[np.uint64(rows)]
                weight = weights[row_of(below)] if len(weights) else 1.0
                a += weight * (below & 1)
                b += weight * (~below & 1)
                if rank_of(below) == rank_of(above):
                    continue
                if offer(search, rows, a, b):
                    _keep_threshold(search, below, above, missing > 0, False)
                if rows < present < size and offer(
                    search, rows + missing, a + missing_positives, b + missing_negatives
                ):
                    _keep_threshold(search, below, above, True, True)
        positives += more_positives
        negatives += more_negatives
    return (search.score, search.hellinger) != search_start


@helper
def search_subsets(
    search: Any,
    keys: np.ndarray,
    weights: np.ndarray,
    missing_rank: int,
    levels: np.ndarray,
    left_keys: np.ndarray,
) -> bool:
    """Try subsets of the levels, with missing as one more. True if one is the new best.

    `left_keys` then holds a key of each level that goes left. Missing always goes right.
    """
    levels = levels[: _tally_levels(keys, weights, levels)]
    improved, settled = _try_ordered_subsets(search, levels)
    if not settled and 2 < len(levels) <= MAX_ENUMERATED_LEVELS:
        improved |= _try_all_subsets(search, levels)
    if not improved:
        return False
    missing_seen = rank_of(levels[-1].key) == missing_rank
    mirrored = levels[-1].left if missing_seen else left_is_usual(search)
    if mirrored:
        search.left_rows = search.rows - search.left_rows
        search.left_positives = search.positives - search.left_positives
        search.left_negatives = search.negatives - search.left_negatives
    search.n_levels = 0
    for i in range(len(levels)):
        if levels[i].left != mirrored:
            left_keys[search.n_levels] = levels[i].key
            search.n_levels += 1
    return True


@helper
def left_is_usual(search: Any) -> bool:
    """Whether most of the commoner class goes left; values new to the node follow it."""
    if search.follow_positives:
        return 2 * search.left_positives > search.positives
    return 2 * search.left_negatives > search.negatives


@helper
def _keep_threshold(
    search: Any, below: int, above: int, missing_seen: bool, missing_left: bool
) -> None:
    search.key_below, search.key_above = below, above
    search.missing_seen, search.missing_left = missing_seen, missing_left
    search.n_levels = 0


@helper
def _tally_levels(keys: np.ndarray, weights: np.ndarray, levels: np.ndarray) -> int:
    count = start = 0
    for end in range(1, len(keys) + 1):
        if end == len(keys) or rank_of(keys[end]) != rank_of(keys[end - 1]):
            level = levels[count]
            level.key, level.rows = keys[start], end - start
            level.positives, level.negatives = class_weights(keys, start, end, weights)
            count += 1
            start = end
    return count


@helper
def _try_ordered_subsets(search: Any, levels: np.ndarray) -> tuple[bool, bool]:
    """Cut the levels in order of positive rate: was one the new best, and can no other be?

    One of these cuts is the best subset for a convex score, such as the Hellinger distance,
    but `min_samples_leaf` may forbid it.
    """
    rates = np.empty(len(levels))
    for i in range(len(levels)):
        rates[i] = levels[i].positives / (levels[i].positives + levels[i].negatives)
    order = np.argsort(rates, kind="mergesort")
    rows = best_cut = 0
    positives = negatives = ceiling = 0.0
    for cut in range(1, len(levels)):
        level = levels[order[cut - 1]]
        rows += level.rows
        positives += level.positives
        negatives += level.negatives
        ceiling = max(ceiling, hellinger_score(search, positives, negatives))
        if offer(search, rows, positives, negatives):
            best_cut = cut
    for i in range(len(levels)):
        levels[order[i]].left = i < best_cut
    return best_cut > 0, search.criterion == HELLINGER and ceiling <= search.score + TIE


@helper
def _try_all_subsets(search: Any, levels: np.ndarray) -> bool:
    """Walk a Gray code, which moves one level a step. The last level stays on the right."""
    rows = subset = best_subset = 0
    positives = negatives = 0.0
    for step in range(1, 1 << (len(levels) - 1)):
        moved = 0
        while not step >> moved & 1:
            moved += 1
        subset ^= 1 << moved
        sign = 1 if subset >> moved & 1 else -1
        rows += sign * levels[moved].rows
        positives += sign * levels[moved].positives
        negatives += sign * levels[moved].negatives
        if offer(search, rows, positives, negatives):
            best_subset = subset
    if best_subset:
        for i in range(len(levels)):
            levels[i].left = best_subset >> i & 1
    return best_subset > 0
