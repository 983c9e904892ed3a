"""Confusion counts and curves, which every metric of labels or of ranks is a function of."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from imbench.data.truth import Truth


@dataclass(frozen=True, eq=False)
class Counts:
    """Rows, or their weights, by true class and then by predicted class.

    Further axes of `matrix` run over thresholds or over jobs, so that a metric scores them all at
    once. `costs` is the mean cost of a row in each cell, and has as many axes.
    """

    matrix: np.ndarray
    costs: np.ndarray

    @classmethod
    def priced(cls, matrix: np.ndarray, cost_matrix: np.ndarray | None) -> Self:
        """Without a cost matrix, every class's errors cost as much in all as the largest's."""
        if cost_matrix is not None:
            return cls(matrix, cost_matrix.reshape(cost_matrix.shape + (1,) * (matrix.ndim - 2)))
        sizes = matrix.sum(axis=1)
        unit = sizes[0] if len(sizes) == 2 else sizes.max(axis=0)
        return cls(matrix, np.einsum("t...,tp->tp...", share(unit, sizes), 1 - np.eye(len(sizes))))

    @classmethod
    def tallied(cls, matrix: np.ndarray, spent: np.ndarray | None, truth: Truth) -> Self:
        """`spent` is each cell's total cost, where the rows have costs of their own."""
        if spent is None:
            return cls.priced(matrix, truth.cost_matrix)
        return cls(matrix, share(spent, matrix))

    @classmethod
    def of(cls, truth: Truth, y_pred: np.ndarray) -> Self:
        n = truth.n_classes
        cells = truth.y.astype(np.intp) * n + y_pred

        def tally(amounts: np.ndarray | None) -> np.ndarray:
            return np.bincount(cells, amounts, n * n).reshape(n, n).astype(float)

        at_stake = truth.error_costs
        spent = None if at_stake is None else tally(at_stake * (truth.y != y_pred))
        return cls.tallied(tally(truth.weights), spent, truth)

    @classmethod
    def stacked(cls, several: Sequence[Self]) -> Self:
        return cls(
            np.stack([c.matrix for c in several], -1), np.stack([c.costs for c in several], -1)
        )

    @property
    def n_classes(self) -> int:
        return len(self.matrix)

    @property
    def correct(self) -> np.ndarray:
        """By class, as are `actual` and `predicted`."""
        return np.einsum("cc...->c...", self.matrix)

    @property
    def actual(self) -> np.ndarray:
        return self.matrix.sum(axis=1)

    @property
    def predicted(self) -> np.ndarray:
        return self.matrix.sum(axis=0)

    @property
    def recalls(self) -> np.ndarray:
        return share(self.correct, self.actual)

    tp = property(lambda self: self.matrix[1, 1])
    fp = property(lambda self: self.matrix[0, 1])
    fn = property(lambda self: self.matrix[1, 0])
    tn = property(lambda self: self.matrix[0, 0])
    fn_cost = property(lambda self: self.costs[1, 0])
    fp_cost = property(lambda self: self.costs[0, 1])


def share(part: Any, whole: Any) -> np.ndarray:
    """A ratio that is 0 when its denominator is, as in scikit-learn."""
    return np.where(whole == 0, 0.0, part / np.where(whole == 0, 1.0, whole))


@dataclass(frozen=True, eq=False)
class Curve:
    """The positives and the negatives, or their weights, at or above each distinct score.

    Scores run from the highest to the lowest.
    """

    tp: np.ndarray
    fp: np.ndarray

    @classmethod
    def of(cls, y: np.ndarray, score: np.ndarray, weights: np.ndarray | None = None) -> Self:
        return cls(*ScoreOrder(score).by_class(y, weights))


class ScoreOrder:
    """Rows from the highest score to the lowest, with tied rows taken together."""

    def __init__(self, score: np.ndarray) -> None:
        self._order = np.argsort(score)[::-1]
        ordered = score[self._order]
        self._last_of_tie = np.append(np.flatnonzero(ordered[1:] != ordered[:-1]), len(score) - 1)
        self.distinct = ordered[self._last_of_tie]

    def by_class(self, y: np.ndarray, amounts: np.ndarray | None) -> tuple[np.ndarray, np.ndarray]:
        """The running totals of the positives' and of the negatives' amounts, by default 1."""
        if amounts is None:
            positives = self._running(y)
            return positives, self._last_of_tie + 1 - positives
        return self._running(amounts * y), self._running(amounts * (1 - y))

    def _running(self, amounts: np.ndarray) -> np.ndarray:
        return np.cumsum(amounts[self._order], dtype=float)[self._last_of_tie]


def curves_of(truth: Truth, score: np.ndarray) -> list[Curve]:
    """The positive class's curve or, of several classes, each one's against the rest."""
    if truth.n_classes == 2:
        return [Curve.of(truth.y, score, truth.weights)]
    return [Curve.of(truth.y == c, score[:, c], truth.weights) for c in range(truth.n_classes)]
