"""The models as Glen and Falangis state them, in PuLP and in their notation.

G1 should lie below the function Σ X_ij a_j − a0, and G2 above it.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from pulp import LpAffineExpression, LpMaximize, LpMinimize, LpProblem, lpDot, lpSum


class _Discriminant:
    def __init__(self, problem: LpProblem, X: np.ndarray, in_G1: np.ndarray) -> None:
        self.problem, self.X = problem, X
        self.G1, self.G2 = np.flatnonzero(in_G1).tolist(), np.flatnonzero(~in_G1).tolist()
        self.a = self.variables("a", X.shape[1])
        self.a0 = problem.add_variable("a0")

    def variables(self, name: str, count: int, **options: Any) -> list[Any]:
        return [self.problem.add_variable(f"{name}_{k}", **options) for k in range(count)]

    def Xa(self, i: int) -> LpAffineExpression:
        return LpAffineExpression(zip(self.a, self.X[i].tolist(), strict=True))


class MSDModel(_Discriminant):
    """Minimise the sum of deviations. Add a normalisation, and at most one balance."""

    def __init__(self, X: np.ndarray, in_G1: np.ndarray, margin: float = 0.0) -> None:
        super().__init__(LpProblem("MSD", LpMinimize), X, in_G1)
        problem, Xa, a0 = self.problem, self.Xa, self.a0
        d = self.variables("d", len(X), lowBound=0)
        problem += lpSum(d)
        for i in self.G1:
            problem += Xa(i) - a0 - d[i] <= -margin
        for i in self.G2:
            problem += Xa(i) - a0 + d[i] >= margin
        self.m1, self.m2 = len(self.G1), len(self.G2)
        self.sum_G1, self.sum_G2 = lpSum(d[i] for i in self.G1), lpSum(d[i] for i in self.G2)

    def balance(self, form: str, delta: float = 0.0) -> None:
        problem, m1, m2, sum_G1, sum_G2 = self.problem, self.m1, self.m2, self.sum_G1, self.sum_G2
        if form == "objective":
            problem.setObjective(m2 * sum_G1 + m1 * sum_G2)
        elif form == "range":
            problem += sum_G1 / m1 - sum_G2 / m2 >= -delta
            problem += sum_G1 / m1 - sum_G2 / m2 <= delta
        elif form == "equal":
            problem += m1 * sum_G2 == m2 * sum_G1
        elif form == "minority":
            problem += sum_G1 / m1 <= sum_G2 / m2

    def normalise_standard(self, constant: float) -> None:
        self.problem += self.a0 == constant

    def normalise_mean_gap(self) -> None:
        gap = self.X[self.G2].mean(axis=0) - self.X[self.G1].mean(axis=0)
        self.problem += lpDot(gap.tolist(), self.a) == 1

    def normalise_ip(self, epsilon: float) -> None:
        for j, (plus, minus) in enumerate(self._unit_sum_of_parts()):
            delta, gamma = self.variables(f"sign_{j}", 2, cat="Binary")
            self.problem += plus - epsilon * delta >= 0
            self.problem += plus - delta <= 0
            self.problem += minus - epsilon * gamma >= 0
            self.problem += minus - gamma <= 0
            self.problem += delta + gamma <= 1

    def normalise_sos1(self) -> None:
        for j, (plus, minus) in enumerate(self._unit_sum_of_parts()):
            self.problem.sos1[j] = {plus: 1, minus: 2}

    def _unit_sum_of_parts(self) -> list[tuple[Any, Any]]:
        plus = self.variables("plus", len(self.a), lowBound=0)
        minus = self.variables("minus", len(self.a), lowBound=0)
        for j, a_j in enumerate(self.a):
            self.problem += a_j == plus[j] - minus[j]
        self.problem += lpSum(plus) + lpSum(minus) == 1
        return list(zip(plus, minus, strict=True))


class MCAModel(_Discriminant):
    """Maximise the cost-weighted number of rows that are right by at least `gap`.

    The coefficients lie within ±1, so that U follows from the data.
    """

    def __init__(self, X: np.ndarray, in_G1: np.ndarray, costs: np.ndarray, gap: float) -> None:
        super().__init__(LpProblem("MCA", LpMaximize), X, in_G1)
        problem, Xa, a0 = self.problem, self.Xa, self.a0
        reach = float(np.abs(X).sum(axis=1).max()) + gap
        for a_j in self.a:
            a_j.bounds(-1, 1)
        a0.bounds(-reach, reach)
        self.gap, self.costs = gap, costs
        self.U = U = 2 * reach + gap
        self.beta = beta = self.variables("beta", len(X), cat="Binary")
        problem += lpDot(costs.tolist(), beta)
        for i in self.G1:
            problem += Xa(i) - a0 + U * beta[i] <= U - gap
        for i in self.G2:
            problem += Xa(i) - a0 - U * beta[i] >= gap - U

    def balance_errors(self, limit: int) -> None:
        """Koehler's bound, |m2 z1 − m1 z2| ≤ `limit`, or the least excess over it."""
        problem, Xa, a0, U, beta = self.problem, self.Xa, self.a0, self.U, self.beta
        # Without the converse, beta could disown rows that are right and fake the balance.
        for i in self.G1:
            problem += Xa(i) - a0 + U * beta[i] >= self.gap
        for i in self.G2:
            problem += Xa(i) - a0 - U * beta[i] <= -self.gap
        m1, m2 = len(self.G1), len(self.G2)
        z1, z2 = m1 - lpSum(beta[i] for i in self.G1), m2 - lpSum(beta[i] for i in self.G2)
        excess = problem.add_variable("excess", lowBound=0)
        problem += m2 * z1 - m1 * z2 >= -limit - excess
        problem += m2 * z1 - m1 * z2 <= limit + excess
        problem.setObjective(problem.objective - float(self.costs.sum() + 1) * excess)
