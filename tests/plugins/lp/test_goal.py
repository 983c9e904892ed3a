import numpy as np
import pytest
from scipy.optimize import linprog

from imbench_lp import GoalProgrammingClassifier, MSDClassifier, dual


def textbook_optimum(X, y, weights, internal_weight, goal):
    """Over (coefficients, intercept, d, e), with side + d ≥ e and 0 ≤ e ≤ goal."""
    rows, columns = X.shape
    side = (2 * y - 1)[:, None] * np.column_stack([X, np.ones(rows)])
    return linprog(
        np.r_[np.zeros(columns + 1), weights, -internal_weight * weights],
        A_ub=np.hstack([-side, -np.eye(rows), np.eye(rows)]),
        b_ub=np.zeros(rows),
        A_eq=[np.r_[X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0), np.zeros(2 * rows + 1)]],
        b_eq=[1],
        bounds=[(None, None)] * (columns + 1) + [(0, None)] * rows + [(0, goal)] * rows,
    ).fun


@pytest.mark.parametrize("ungrouped_rows", [0, 1000])
@pytest.mark.parametrize("balance", ["objective", "none"])
@pytest.mark.parametrize(("weight", "goal"), [(0.1, 2), (0.5, 0.5), (0.99, 10)])
def test_it_reaches_the_textbook_optimum(table, monkeypatch, ungrouped_rows, balance, weight, goal):
    monkeypatch.setattr(dual, "UNGROUPED_ROWS", ungrouped_rows)
    X, y = table(80, positives=0.1)
    weights = np.bincount(y)[1 - y] if balance == "objective" else np.ones(len(y))
    model = GoalProgrammingClassifier(balance, internal_weight=weight, goal=goal).fit(X, y)
    assert model.objective_ == pytest.approx(textbook_optimum(X, y, weights, weight, goal))
    assert model.status_ == "optimal"


def test_it_is_msd_without_the_internal_weight_and_differs_with_it(table):
    X, y = table(200)
    msd = MSDClassifier("objective", "mean-gap").fit(X, y)
    assert np.allclose(GoalProgrammingClassifier(internal_weight=0).fit(X, y).coef_, msd.coef_)
    assert not np.allclose(GoalProgrammingClassifier().fit(X, y).coef_, msd.coef_)
