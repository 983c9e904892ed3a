"""Minimisation of the sum of deviations."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

import numpy as np

from imbench_lp import base, regions, signs
from imbench_lp.balance import Form, Programme, Solution
from imbench_lp.sample import Sample
from imbench_lp.separation import widened

BALANCES = ("none", "objective", "range", "equal", "minority")
NORMALISATIONS = ("standard", "ip", "sos1", "mean-gap", "margin")
PERCENTAGE = re.compile(r"(\d+\.?\d*|\.\d+)%")


class MSDClassifier(base.LinearDiscriminant):
    """The linear function with the least sum of deviations (MSD).

    A row's deviation d is how far it lies on the wrong side of the function. G1 is the smaller
    class, with m1 rows and mean deviation D1; G2 is the other.

    Parameters
    ----------
    balance : {"none", "objective", "range", "equal", "minority"}
        ``"none"`` minimises Σ d, and ``"objective"`` m2 Σ_G1 d + m1 Σ_G2 d. The others minimise
        Σ d subject to ``|D1 − D2| ≤ delta``, ``D1 = D2`` and ``D1 ≤ D2`` respectively.
    normalisation : {"standard", "ip", "sos1", "mean-gap", "margin"}
        What rules out the zero function: an intercept of ±1; coefficients whose sizes sum to 1,
        each zero or at least `epsilon`; the same without `epsilon`; class mean scores that are 1
        apart; or deviations measured from ±1.
    delta : float or str
        The bound for ``balance="range"``. A number is in the units of the score. A percentage,
        such as ``"10%"``, is that part of the ``|D1 − D2|`` which ``balance="none"`` leaves.
    epsilon : float
        The least size of a non-zero coefficient under ``"ip"``.
    solver : {"auto", "fast", "exact"} or a PuLP solver
        ``"fast"`` solves the dual LP and, for ``"ip"`` and ``"sos1"``, searches the signs.
        ``"auto"`` also tries every sign pattern where there are few. ``"exact"`` solves the
        published model with PuLP and HiGHS, and a PuLP solver takes the place of HiGHS.
    max_moves : int
        How many single changes of sign the search tries after its descent.

    Attributes
    ----------
    coef_ : ndarray of shape (1, n_features)
    intercept_ : ndarray of shape (1,)
        In the units of `X`; positive scores mean ``classes_[1]``.
    objective_ : float
    status_ : {"optimal", "feasible"}
        Whether `objective_` is proven to be the least.
    mean_deviations_ : ndarray of shape (2,)
        Recomputed from the function, in the order of `classes_`.
    delta_ : float or None
        The bound of ``balance="range"``, in the units of the score.
    dropped_features_ : ndarray
        The indices of constant and linearly dependent columns, whose coefficients are 0.

    References
    ----------
    Glen and Falangis, Development of Classification Models from Imbalanced Datasets Using
    Mathematical Programming; after Glover (1990), and Glover and Better (2007).

    Examples
    --------
    >>> X, y = [[0], [1], [2], [3], [6], [7]], ["good"] * 4 + ["bad"] * 2
    >>> model = MSDClassifier(balance="equal").fit(X, y)
    >>> model.predict([[1], [8]]).tolist(), model.status_
    (['good', 'bad'], 'optimal')
    """

    def __init__(
        self,
        balance: str = "objective",
        normalisation: str = "margin",
        *,
        delta: float | str = "2%",
        epsilon: float = 0.001,
        solver: Any = "auto",
        max_moves: int = 3,
    ) -> None:
        self.balance = balance
        self.normalisation = normalisation
        self.delta = delta
        self.epsilon = epsilon
        self.solver = solver
        self.max_moves = max_moves

    def _check_parameters(self) -> None:
        base.require_choice("balance", self.balance, BALANCES)
        base.require_choice("normalisation", self.normalisation, NORMALISATIONS)
        delta, epsilon = self.delta, self.epsilon
        if isinstance(delta, str):
            valid = bool(PERCENTAGE.fullmatch(delta))
        else:
            valid = base.is_number(delta) and delta >= 0
        base.require("delta", delta, valid, "a number from 0 up or a percentage such as '10%'")
        base.require("epsilon", epsilon, base.is_number(epsilon) and 0 < epsilon <= 1, "in (0, 1]")
        base.require_solver(self.solver)
        base.require_count("max_moves", self.max_moves, 0)

    def _fit_function(self, sample: Sample, X: np.ndarray, positive: np.ndarray) -> np.ndarray:
        programme = Programme(sample, margin=float(self.normalisation == "margin"))
        self.delta_ = self._absolute_delta(programme, X, positive)
        form = Form.named(self.balance, sample.sizes, self.delta_ or 0.0)
        solution = self._solve(programme, form, X, positive)
        theta = solution.theta
        spread = np.abs(theta).max()
        unerring = programme.deviations(theta).max() <= 1e-10 * spread
        if unerring and self.normalisation != "margin":
            theta = widened(sample, theta, self.normalisation, self._floor)
        self.mean_deviations_ = programme.deviations(theta)
        self.objective_ = form.objective(self.mean_deviations_)
        self.status_ = "optimal" if solution.proven or (unerring and spread > 0) else "feasible"
        if form.violation(self.mean_deviations_) > 1e-7 * min(spread, 1 + self.objective_):
            self._warn_of_false_balance()
        if self.normalisation in ("ip", "sos1") and len(sample.columns):
            self._check_unit_sum(sample.in_table_units(theta)[0])
        class_weights = np.ones(2) if self.balance == "none" else sample.sizes[::-1]
        return self._rescaled(sample, base.clear_of_ties(sample, theta, class_weights))

    @property
    def _floor(self) -> float:
        return self.epsilon if self.normalisation == "ip" else 0.0

    def _absolute_delta(
        self, programme: Programme, X: np.ndarray, positive: np.ndarray
    ) -> float | None:
        if self.balance != "range":
            return None
        if not isinstance(self.delta, str):
            return float(self.delta)
        basic = self._solve(programme, Form.named("none", programme.sample.sizes), X, positive)
        return float(self.delta[:-1]) / 100 * float(np.ptp(programme.deviations(basic.theta)))

    def _solve(
        self, programme: Programme, form: Form, X: np.ndarray, positive: np.ndarray
    ) -> Solution:
        sample = programme.sample
        if not self._can_normalise(sample):
            return replace(programme.solve(form, regions.unrestricted(sample)), proven=False)
        if self.solver in ("auto", "fast"):
            return self._solve_dual(programme, form)
        return self._solve_published(programme, form, X, positive)

    def _solve_dual(self, programme: Programme, form: Form) -> Solution:
        sample = programme.sample
        if self.normalisation == "margin":
            return programme.solve(form, regions.unrestricted(sample))
        if self.normalisation == "mean-gap":
            return programme.solve(form, regions.mean_gap(sample))
        if self.normalisation == "standard":
            first = programme.solve(form, regions.fixed_intercept(sample, -1))
            second = programme.solve(form, regions.fixed_intercept(sample, 1), first.objective)
            return second if second.objective < first.objective else first
        if self.solver == "auto" and signs.is_enumerable(sample):
            return signs.enumerate_signs(programme, form, self._floor)
        return signs.search_signs(programme, form, self._floor, self.max_moves)

    def _can_normalise(self, sample: Sample) -> bool:
        if self.normalisation == "mean-gap":
            return bool(regions.mean_gap(sample).normal.any())
        return self.normalisation in ("standard", "margin") or len(sample.columns) > 0

    def _solve_published(
        self, programme: Programme, form: Form, X: np.ndarray, positive: np.ndarray
    ) -> Solution:
        from imbench_lp import exact  # PuLP is imported only when it is used.

        model = exact.ExactMSD(programme, X, positive, self.normalisation, self._floor, self.solver)
        published, fast = model.solve(form), self._solve_dual(programme, form)
        # A solver that was cut short, or misled by the data's scale, can be behind the fast path.
        if published is None or fast.objective < published.objective * (1 - 1e-6) - 1e-9:
            return fast
        return published

    def _rescaled(self, sample: Sample, theta: np.ndarray) -> np.ndarray:
        if self.normalisation != "standard":
            return theta
        return theta / abs(sample.in_table_units(theta)[1])

    def _check_unit_sum(self, coef: np.ndarray) -> None:
        total = np.abs(coef).sum()
        if abs(total - 1) > 1e-6:
            self.status_ = "feasible"
            base.warn(
                f"The coefficients' sizes sum to {total:.6g}, not 1: the columns' units differ "
                "by more than the solver can resolve. Standardise the columns."
            )

    def _warn_of_false_balance(self) -> None:
        first, second = self.mean_deviations_
        base.warn(
            f"The balance constraint ({self.balance!r}) does not hold: the classes' mean "
            f"deviations are {first:.4g} and {second:.4g}, and only slack meets it. A fixed "
            "intercept can make that the optimum; use a normalisation other than 'standard'."
        )
