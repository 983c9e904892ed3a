"""Sending rows down grown trees."""

import numpy as np

from imbench_trees.compiling import array, helper, kernel
from imbench_trees.layout import LEAF, NODE
from imbench_trees.sampling import last_at_most

BLOCK_ROWS = 512

_ARGUMENTS = array("f8", 2), array(NODE), array("f8"), array("i8", 2)


@helper
def _descend(
    X: np.ndarray, nodes: np.ndarray, levels: np.ndarray, places: np.ndarray, moving: np.ndarray
) -> None:
    """Put each row's leaf in `places`.

    The rows descend together, a step at a time, so the processor can overlap their look-ups.
    """
    for row in range(len(X)):
        places[row], moving[row] = 0, row
    count = 0 if nodes[0].feature == LEAF else len(X)
    while count:
        kept = 0
        for i in range(count):
            row = moving[i]
            place = places[row]
            node = nodes[place]
            value = X[row, np.uint32(node.feature)]
            left = (value <= node.threshold) | (np.isnan(value) & node.missing_left)
            if node.end_level:
                left = (
                    value == levels[last_at_most(levels, node.first_level, node.end_level, value)]
                )
            # Arithmetic, because a branch here could not be predicted.
            places[row] = node.right + left * (place + 1 - node.right)
            moving[np.uint64(kept)] = row
            kept += nodes[places[row]].feature != LEAF
        count = kept


@kernel(*_ARGUMENTS)
def find_leaves(
    X: np.ndarray, nodes: np.ndarray, levels: np.ndarray, starts: np.ndarray
) -> np.ndarray:
    """Each row's leaf in each tree; `starts` says where a tree's nodes and levels begin."""
    leaves = np.empty((len(X), len(starts)), np.int64)
    places, moving = np.empty(BLOCK_ROWS, np.uint32), np.empty(BLOCK_ROWS, np.uint32)
    for first in range(0, len(X), BLOCK_ROWS):
        block = X[first : first + BLOCK_ROWS]
        for tree in range(len(starts)):
            _descend(block, nodes[starts[tree, 0] :], levels[starts[tree, 1] :], places, moving)
            for row in range(len(block)):
                leaves[first + row, tree] = places[row]
    return leaves


@kernel(*_ARGUMENTS)
def mean_probabilities(
    X: np.ndarray, nodes: np.ndarray, levels: np.ndarray, starts: np.ndarray
) -> np.ndarray:
    """The Laplace estimates for both classes, averaged over the trees."""
    means = np.empty((len(X), 2))
    places, moving = np.empty(BLOCK_ROWS, np.uint32), np.empty(BLOCK_ROWS, np.uint32)
    for row in range(len(X)):
        means[row, 0] = means[row, 1] = 0.0
    for tree in range(len(starts)):
        own_nodes, own_levels = nodes[starts[tree, 0] :], levels[starts[tree, 1] :]
        for first in range(0, len(X), BLOCK_ROWS):
            block = X[first : first + BLOCK_ROWS]
            _descend(block, own_nodes, own_levels, places, moving)
            for row in range(len(block)):
                leaf = own_nodes[places[row]]
                total = (leaf.negatives + leaf.positives + 2) * len(starts)
                means[first + row, 0] += (leaf.negatives + 1) / total
                means[first + row, 1] += (leaf.positives + 1) / total
    return means
