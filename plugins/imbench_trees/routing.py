"""Sending rows down grown trees.

A block of rows descends together, a step at a time, and each step looks its destination up
instead of branching. The processor can then overlap the rows' work, and has nothing to guess.
"""

import numpy as np

from imbench_trees.compiling import array, helper, kernel
from imbench_trees.layout import LEAF, NODE

BLOCK_ROWS = 256
STEPS_BETWEEN_SWEEPS = 4
SCANNED_LEVELS = 8

# The exits of a node are for a missing value, the left and the right; a leaf's lead to itself.
SIGNPOST = np.dtype([("threshold", "f8"), ("feature", "u4"), ("exits", "u4", (3,))], align=True)

_ARGUMENTS = array("f8", 2), array(NODE), array("f8"), array("i8", 2)


@helper
def _signposts(nodes: np.ndarray) -> np.ndarray:
    posts = np.empty(len(nodes), SIGNPOST)
    for place in range(len(nodes)):
        node, post = nodes[place], posts[place]
        left, right = (place, place) if node.feature == LEAF else (place + 1, np.int64(node.right))
        post.threshold, post.feature = node.threshold, max(node.feature, 0)
        post.exits[0] = left if node.missing_left else right
        post.exits[1], post.exits[2] = left, right
    return posts


@helper
def _descend(
    X: np.ndarray, posts: np.ndarray, nodes: np.ndarray, levels: np.ndarray, work: np.ndarray
) -> None:
    """Put each row's leaf in ``work[0]``."""
    leaves, rows, places = work[0], work[1], work[2]
    count = len(X)
    for i in range(count):
        rows[i], places[i] = i, 0
    while count:
        for _ in range(STEPS_BETWEEN_SWEEPS):
            for i in range(count):
                post = posts[places[i]]
                value = X[rows[i], post.feature]
                side = np.int64(value <= post.threshold) + 2 * np.int64(value > post.threshold)
                if np.isnan(post.threshold):
                    low, high = nodes[places[i]].first_level, nodes[places[i]].end_level
                    while high - low > SCANNED_LEVELS:
                        middle = (low + high) >> 1
                        low, high = (middle, high) if levels[middle] <= value else (low, middle)
                    for level in range(low, high):
                        side += levels[np.uint64(level)] == value
                places[i] = post.exits[np.uint64(side)]
        moving = 0
        for i in range(count):
            row, place = rows[i], places[i]
            leaves[row] = places[np.uint64(moving)] = place
            rows[np.uint64(moving)] = row
            moving += posts[place].exits[1] != place
        count = moving


@kernel(*_ARGUMENTS)
def find_leaves(
    X: np.ndarray, nodes: np.ndarray, levels: np.ndarray, edges: np.ndarray
) -> np.ndarray:
    """Each row's leaf in each tree; `edges` says where the trees' nodes and levels begin."""
    leaves, work = (
        np.empty((len(X), len(edges) - 1), np.int64),
        np.empty((3, BLOCK_ROWS), np.uint32),
    )
    for tree in range(len(edges) - 1):
        own_nodes, own_levels = nodes[edges[tree, 0] : edges[tree + 1, 0]], levels[edges[tree, 1] :]
        posts = _signposts(own_nodes)
        for first in range(0, len(X), BLOCK_ROWS):
            block = X[first : first + BLOCK_ROWS]
            _descend(block, posts, own_nodes, own_levels, work)
            for row in range(len(block)):
                leaves[first + row, tree] = work[0, row]
    return leaves


@kernel(*_ARGUMENTS)
def sum_probabilities(
    X: np.ndarray, nodes: np.ndarray, levels: np.ndarray, edges: np.ndarray
) -> np.ndarray:
    """The Laplace estimates for both classes, summed over the trees."""
    sums, work = np.zeros((len(X), 2)), np.empty((3, BLOCK_ROWS), np.uint32)
    for tree in range(len(edges) - 1):
        own_nodes, own_levels = nodes[edges[tree, 0] : edges[tree + 1, 0]], levels[edges[tree, 1] :]
        posts = _signposts(own_nodes)
        for first in range(0, len(X), BLOCK_ROWS):
            block = X[first : first + BLOCK_ROWS]
            _descend(block, posts, own_nodes, own_levels, work)
            for row in range(len(block)):
                leaf = own_nodes[work[0, row]]
                total = leaf.negatives + leaf.positives + 2
                sums[first + row, 0] += (leaf.negatives + 1) / total
                sums[first + row, 1] += (leaf.positives + 1) / total
    return sums
