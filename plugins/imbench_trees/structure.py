"""Grown trees, as plain arrays."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from imbench_trees.layout import LEAF
from imbench_trees.routing import find_leaves, sum_probabilities
from imbench_trees.threads import map_parts


@dataclass(frozen=True, eq=False)
class Tree:
    """One tree. Its arrays have an entry per node, and are named as in scikit-learn's trees."""

    nodes: np.ndarray
    levels: np.ndarray

    @property
    def node_count(self) -> int:
        return len(self.nodes)

    @property
    def max_depth(self) -> int:
        return int(self.nodes["depth"].max())

    @property
    def is_leaf(self) -> np.ndarray:
        return self.feature == LEAF

    @property
    def feature(self) -> np.ndarray:
        return self.nodes["feature"]

    @property
    def threshold(self) -> np.ndarray:
        """Values up to this go left. It is NaN for a categorical split."""
        return self.nodes["threshold"]

    @property
    def missing_go_to_left(self) -> np.ndarray:
        return self.nodes["missing_left"] > 0

    @property
    def children_left(self) -> np.ndarray:
        return np.where(self.is_leaf, -1, np.arange(1, self.node_count + 1))

    @property
    def children_right(self) -> np.ndarray:
        return self.nodes["right"]

    @property
    def n_node_samples(self) -> np.ndarray:
        return self.nodes["rows"]

    @property
    def class_weights(self) -> np.ndarray:
        """The training weight of each class, in the order of ``classes_``."""
        return np.column_stack([self.nodes["negatives"], self.nodes["positives"]])

    def left_levels(self, node: int) -> np.ndarray:
        """The values that a categorical split sends left."""
        return self.levels[self.nodes["first_level"][node] : self.nodes["end_level"][node]]


@dataclass(frozen=True, eq=False)
class Grove:
    """Trees laid end to end, so that one kernel call serves them all.

    `sizes` has a row per tree: its number of nodes and its number of levels.
    """

    nodes: np.ndarray
    levels: np.ndarray
    sizes: np.ndarray

    @classmethod
    def of(cls, tree: Tree) -> Grove:
        return cls(tree.nodes, tree.levels, np.array([[len(tree.nodes), len(tree.levels)]]))

    def __iter__(self) -> Iterator[Tree]:
        for start, end in pairwise(self._edges):
            yield Tree(self.nodes[start[0] : end[0]], self.levels[start[1] : end[1]])

    def leaves(self, X: np.ndarray, threads: int) -> np.ndarray:
        arrays = self._kernel_arrays()
        return np.concatenate(map_parts(lambda rows: find_leaves(rows, *arrays), X, threads))

    def probabilities(self, X: np.ndarray, threads: int) -> np.ndarray:
        arrays = self._kernel_arrays()
        sums = map_parts(lambda rows: sum_probabilities(rows, *arrays), X, threads)
        return np.concatenate(sums) / len(self.sizes)

    def importances(self, n_features: int) -> np.ndarray:
        """Each feature's share of the Hellinger separation that the splits achieve.

        A split lowers √(positives × negatives), summed over the leaves. Each tree's drops are
        taken relative to its root.
        """
        overlap = np.sqrt(self.nodes["positives"]) * np.sqrt(self.nodes["negatives"])
        splits = np.flatnonzero(self.nodes["feature"] != LEAF)
        roots = np.repeat(self._edges[:-1, 0], self.sizes[:, 0])[splits]
        drops = overlap[splits] - overlap[splits + 1] - overlap[roots + self.nodes["right"][splits]]
        totals = np.zeros(n_features)
        np.add.at(totals, self.nodes["feature"][splits], drops.clip(min=0) / overlap[roots])
        return totals / (totals.sum() or 1.0)

    @property
    def _edges(self) -> np.ndarray:
        return np.cumsum(np.vstack([[0, 0], self.sizes]), axis=0)

    def _kernel_arrays(self) -> tuple[np.ndarray, ...]:
        # Unpickling may leave arrays unaligned.
        arrays = self.nodes, self.levels, self._edges
        return tuple(np.require(values, requirements=["C", "A"]) for values in arrays)
