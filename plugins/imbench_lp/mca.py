"""Maximisation of classification accuracy."""

from __future__ import annotations

from typing import Any

import numpy as np

from imbench_lp import base
from imbench_lp.accuracy import Criterion
from imbench_lp.iteration import iterate
from imbench_lp.sample import Sample

TINY_ROWS = 30


class MCAClassifier(base.LinearDiscriminant):
    """The linear function that puts the most rows on their own side (MCA).

    It maximises ``Σ c · β``, where β is 1 for a row that is right and c is the row's cost. The
    exact model needs a binary for each row, so beyond tiny tables it is approached by iteration:
    start from MSD, solve the MIP of the nearest rows, and repeat while all rows gain by it.

    Parameters
    ----------
    gamma : float or None
        Koehler's bound on the difference of the classes' error rates. Where no function found
        meets it, the closest is returned with a warning.
    cost_ratio : float
        The cost of an error in ``classes_[1]`` over that of one in ``classes_[0]``.
    solver : {"auto", "fast", "exact"} or a PuLP solver
        ``"fast"`` iterates. ``"exact"`` solves the published model with PuLP and HiGHS, and a
        PuLP solver takes the place of HiGHS. ``"auto"`` is exact up to 30 rows.
    subset_size : int
        The number of rows with a binary in each round's MIP.
    max_nodes : int
        The budget of branch-and-bound nodes of each round.
    max_rounds : int
        With 0 the result is the MSD start.

    Attributes
    ----------
    coef_, intercept_, status_, dropped_features_
        As for `MSDClassifier`.
    objective_ : float
        The summed cost of the training rows that the function gets right.
    objective_path_ : ndarray
        The objective at the start and after each round that improved on it.
    errors_ : ndarray of shape (2,)
        Each class's number of wrong training rows, in the order of `classes_`.

    References
    ----------
    Glen and Falangis, Development of Classification Models from Imbalanced Datasets Using
    Mathematical Programming; after Glen (2003) and Koehler (1990).

    Examples
    --------
    >>> X, y = [[0], [1], [2], [3], [6], [7], [30]], [0, 0, 0, 0, 1, 1, 0]
    >>> model = MCAClassifier().fit(X, y)
    >>> model.errors_.tolist(), model.status_
    ([1, 0], 'optimal')
    """

    def __init__(
        self,
        gamma: float | None = None,
        *,
        cost_ratio: float = 1.0,
        solver: Any = "auto",
        subset_size: int = 24,
        max_nodes: int = 20,
        max_rounds: int = 10,
    ) -> None:
        self.gamma = gamma
        self.cost_ratio = cost_ratio
        self.solver = solver
        self.subset_size = subset_size
        self.max_nodes = max_nodes
        self.max_rounds = max_rounds

    def _check_parameters(self) -> None:
        gamma, cost = self.gamma, self.cost_ratio
        valid = gamma is None or (base.is_number(gamma) and gamma >= 0)
        base.require("gamma", gamma, valid, "None or a number from 0 up")
        base.require("cost_ratio", cost, base.is_number(cost) and cost > 0, "above 0")
        base.require_solver(self.solver)
        base.require_count("subset_size", self.subset_size, 2)
        base.require_count("max_nodes", self.max_nodes, 1)
        base.require_count("max_rounds", self.max_rounds, 0)

    def _fit_function(self, sample: Sample, X: np.ndarray, positive: np.ndarray) -> np.ndarray:
        criterion = Criterion(sample, np.array([1.0, self.cost_ratio]), self.gamma)
        path, proven = self._solve(criterion)
        theta = path[-1]
        self.objective_path_ = np.array([criterion.objective(step) for step in path])
        self.objective_ = float(self.objective_path_[-1])
        self.errors_ = sample.errors(theta).astype(int)
        self.status_ = "optimal" if proven or not self.errors_.any() else "feasible"
        if criterion.excess(self.errors_) > 0:
            self.status_ = "feasible"
            base.warn(
                f"No function found meets the balance constraint gamma={self.gamma:g}; the closest "
                f"has error rates {np.ptp(self.errors_ / sample.sizes):.4g} apart. Raise gamma."
            )
        return theta

    def _solve(self, criterion: Criterion) -> tuple[list[np.ndarray], bool]:
        tiny = criterion.sample.counts.sum() <= TINY_ROWS
        if self.solver == "fast" or (self.solver == "auto" and not tiny):
            return self._iterate(criterion), False
        from imbench_lp import exact  # PuLP is imported only when it is used.

        theta, proven = exact.solve_mca(criterion, self.solver)
        if theta is None:
            return self._iterate(criterion), False
        # A solver that was cut short may be far behind the iteration.
        paths = [[theta]] if proven else [[theta], self._iterate(criterion)]
        return min(paths, key=lambda path: criterion.loss(path[-1])), proven

    def _iterate(self, criterion: Criterion) -> list[np.ndarray]:
        return iterate(criterion, self.subset_size, self.max_nodes, self.max_rounds)
