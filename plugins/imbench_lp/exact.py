"""Solving the published models with a PuLP solver, and checking what it returns."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pulp

from imbench_lp import base, regions
from imbench_lp.accuracy import GAP, Criterion
from imbench_lp.balance import Form, Programme, Solution
from imbench_lp.highs import own_scheduler
from imbench_lp.published import MCAModel, MSDModel
from imbench_lp.signs import rounded_signs

TOLERANCE = 1e-5


class _NoFunction(Exception):
    """The solver gave no usable function; the message says what it did instead."""


@dataclass(frozen=True)
class ExactMSD:
    """The published MSD model of the independent columns `X`, in their own units."""

    programme: Programme
    X: np.ndarray
    positive: np.ndarray
    normalisation: str
    epsilon: float
    solver: Any

    def solve(self, form: Form) -> Solution | None:
        """The solver's function, or None (with a warning) if it has none to give."""
        constants = (1, -1) if self.normalisation == "standard" else (0,)
        try:
            solutions = [self._solve(form, constant) for constant in constants]
        except _NoFunction as failure:
            _warn_of(failure, self.solver)
            return None
        best = min(solutions, key=lambda solution: solution.objective)
        return replace(best, proven=all(solution.proven for solution in solutions))

    def _solve(self, form: Form, constant: int) -> Solution:
        sample = self.programme.sample
        # The paper's G1 is the smaller class, and lies below the function.
        orientation = 1 if sample.sizes[1] <= sample.sizes[0] else -1
        model = MSDModel(self.X, self.positive == (orientation == 1), self.programme.margin)
        model.balance(form.balance, delta=form.high)
        self._normalise(model, constant)
        coef, intercept, proven = _run(model, self.solver)
        theta = orientation * sample.from_table_units(coef, intercept)
        if self.normalisation in ("ip", "sos1"):
            theta = self._on_unit_sum(form, theta, coef)
        objective = form.objective(self.programme.deviations(theta))
        claimed = model.problem.objective.value()
        return Solution(theta, objective, proven and _at_most(objective, claimed))

    def _normalise(self, model: MSDModel, constant: int) -> None:
        if self.normalisation == "standard":
            model.normalise_standard(constant)
        elif self.normalisation == "mean-gap":
            model.normalise_mean_gap()
        elif self.normalisation == "sos1" and _honours_sos(self.solver):
            model.normalise_sos1()
        elif self.normalisation != "margin":
            model.normalise_ip(self.epsilon)

    def _on_unit_sum(self, form: Form, theta: np.ndarray, coef: np.ndarray) -> np.ndarray:
        """Solve again with the solver's signs: its binaries are whole only within a tolerance."""
        if abs(np.abs(coef).sum() - 1) > 1e-3:
            raise _NoFunction("returned coefficients whose sizes do not sum to 1")
        sample = self.programme.sample
        signs = rounded_signs(sample, theta, self.epsilon)
        return self.programme.solve(form, regions.orthant(sample, signs, self.epsilon)).theta


def solve_mca(criterion: Criterion, solver: Any) -> tuple[np.ndarray | None, bool]:
    """The function over the standardised columns, if any, and whether it is proven the best."""
    sample = criterion.sample
    rows = np.repeat(np.arange(len(sample.counts)), sample.counts.astype(int))
    positive = sample.positive[rows]
    X = sample.signed[rows, :-1] * sample.signed[rows, -1:]
    costs = criterion.costs[positive.astype(int)]
    model = MCAModel(X, positive, costs, GAP)
    if criterion.limit is not None:
        model.balance_errors(criterion.limit)
    try:
        coef, intercept, proven = _run(model, solver)
    except _NoFunction as failure:
        _warn_of(failure, solver)
        return None, False
    theta = np.append(coef, intercept)
    counted = np.array([beta.value() > 0.5 for beta in model.beta])
    true_count = np.array_equal(counted, sample.signed[rows] @ theta > 0)
    return criterion.with_best_intercept(theta), proven and true_count


def _run(model: MSDModel | MCAModel, solver: Any) -> tuple[np.ndarray, float, bool]:
    """Coefficients and intercept that are positive on G1, and whether the solver proved them."""
    problem = model.problem
    if isinstance(solver, str):
        solver = pulp.HiGHS(
            msg=False, threads=1, gapRel=0, gapAbs=0, mip_feasibility_tolerance=1e-8
        )
    try:
        with own_scheduler():
            if problem.sos1 and isinstance(solver, pulp.COIN_CMD):
                _solve_sets_with_cbc(problem, solver)
            else:
                problem.solve(solver)
    except KeyError as error:  # PuLP knows no status for some of HiGHS's limits.
        raise _NoFunction(f"stopped at a limit ({error})") from error
    found = problem.sol_status in (pulp.LpSolutionOptimal, pulp.LpSolutionIntegerFeasible)
    if not (found and _is_feasible(problem)):
        raise _NoFunction("stopped without a feasible function")
    a = np.array([a_j.value() or 0.0 for a_j in model.a])
    # `status` says "Optimal" after a time-out too; `sol_status` does not.
    return -a, model.a0.value() or 0.0, problem.sol_status == pulp.LpSolutionOptimal


def _solve_sets_with_cbc(problem: pulp.LpProblem, solver: pulp.COIN_CMD) -> None:
    """CBC reads sets only from the LP format, and its preprocessing merges ours into one."""
    options = solver.options
    solver.options = [*options, "preprocess off"]
    try:
        problem.solve(solver, use_mps=False)
    finally:
        solver.options = options


def _is_feasible(problem: pulp.LpProblem) -> bool:
    for constraint in problem.constraints():
        size = sum(abs(factor * (variable.value() or 0)) for variable, factor in constraint.items())
        if constraint.value() is None or not constraint.valid(TOLERANCE * (1 + size)):
            return False
    return True


def _honours_sos(solver: Any) -> bool:
    """Others, HiGHS among them, drop the sets silently, and get binaries instead."""
    readers = pulp.COIN_CMD, pulp.CPLEX_CMD, pulp.GUROBI_CMD, pulp.SCIP_CMD, pulp.XPRESS
    return isinstance(solver, readers)


def _at_most(value: float, claimed: float) -> bool:
    return value <= claimed + TOLERANCE * (1 + abs(claimed))


def _warn_of(failure: _NoFunction, solver: Any) -> None:
    name = getattr(solver, "name", "HiGHS")
    base.warn(f"The solver {name} {failure}, so this is the result of solver='fast'.")
