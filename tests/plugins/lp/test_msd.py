import itertools

import numpy as np
import pulp
import pytest
from scipy.optimize import linprog

from imbench_lp import MSDClassifier, dual
from imbench_lp.highs import own_scheduler
from imbench_lp.msd import BALANCES, NORMALISATIONS
from imbench_lp.published import MSDModel

DELTA, EPSILON = 0.02, 0.2


def published_optimum(X, y, balance, normalisation):
    optima = []
    for constant in (1, -1) if normalisation == "standard" else (None,):
        model = MSDModel(X, y == 1, margin=float(normalisation == "margin"))
        model.balance(balance, DELTA)
        if normalisation == "standard":
            model.normalise_standard(constant)
        elif normalisation == "mean-gap":
            model.normalise_mean_gap()
        elif normalisation != "margin":
            model.normalise_ip(EPSILON if normalisation == "ip" else 0)
        with own_scheduler():
            model.problem.solve(pulp.HiGHS(msg=False, threads=1, gapRel=0))
        optima.append(model.problem.objective.value())
    return min(optima)


def optimum_with_signs(X, y, signs):
    side = (2 * y - 1)[:, None] * np.column_stack([X * signs, np.ones(len(y))])
    result = linprog(
        np.r_[np.zeros(side.shape[1]), np.ones(len(y))],
        A_ub=-np.hstack([side, np.eye(len(y))]),
        b_ub=np.zeros(len(y)),
        A_eq=[np.r_[np.abs(signs), np.zeros(len(y) + 1)]],
        b_eq=[1],
        bounds=[(EPSILON, 1)] * len(signs) + [(None, None)] + [(0, None)] * len(y),
    )
    return result.fun if result.success else np.inf


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("normalisation", NORMALISATIONS)
@pytest.mark.parametrize("balance", BALANCES)
@pytest.mark.slow
def test_every_form_reaches_the_published_models_optimum(table, balance, normalisation):
    for seed, solver in enumerate(["auto", "auto", "exact"]):
        X, y = table(50, seed=seed)
        X = X.round() if seed == 1 else X
        model = MSDClassifier(balance, normalisation, delta=DELTA, epsilon=EPSILON, solver=solver)
        expected = published_optimum(X, y, balance, normalisation)
        assert model.fit(X, y).objective_ == pytest.approx(expected, abs=1e-6)
        assert model.status_ == "optimal"


@pytest.mark.parametrize("solver", ["auto", "exact"])
@pytest.mark.parametrize("seed", range(3))
def test_exact_ip_matches_enumeration_of_sign_patterns(table, seed, solver):
    X, y = table(seed=seed)
    patterns = itertools.product((-1, 0, 1), repeat=3)
    expected = min(optimum_with_signs(X, y, np.array(signs)) for signs in patterns)
    model = MSDClassifier("none", "ip", epsilon=EPSILON, solver=solver).fit(X, y)
    assert model.objective_ == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("balance", BALANCES)
def test_the_sign_search_is_near_the_optimum_and_claims_no_proof(table, balance):
    X, y = table(200, 5, shift=1.5)
    searched, exact = (
        MSDClassifier(balance, "ip", delta=DELTA, solver=solver).fit(X, y)
        for solver in ("fast", "auto")
    )
    assert (searched.status_, exact.status_) == ("feasible", "optimal")
    assert exact.objective_ - 1e-6 <= searched.objective_ <= 1.05 * exact.objective_


@pytest.mark.parametrize("normalisation", ["mean-gap", "margin", "sos1"])
@pytest.mark.parametrize("balance", ["objective", "equal"])
def test_grouping_the_rows_keeps_the_optimum(table, monkeypatch, balance, normalisation):
    X, y = table(700, 4)
    whole = MSDClassifier(balance, normalisation).fit(X, y)
    monkeypatch.setattr(dual, "UNGROUPED_ROWS", 0)
    grouped = MSDClassifier(balance, normalisation).fit(X, y)
    assert grouped.objective_ == pytest.approx(whole.objective_, rel=1e-8)


@pytest.mark.parametrize("normalisation", ["ip", "sos1", "mean-gap", "margin"])
@pytest.mark.parametrize("rows", [80, 2000])
def test_constraints_hold_on_recomputed_deviations(table, mean_deviations, normalisation, rows):
    X, y = table(rows, 7, positives=0.1)
    for balance, low, high in [("range", -DELTA, DELTA), ("equal", 0, 0), ("minority", -np.inf, 0)]:
        model = MSDClassifier(balance, normalisation, delta=DELTA).fit(X, y)
        negative, positive = deviations = mean_deviations(model, X, y)
        assert low - 1e-8 <= positive - negative <= high + 1e-8
        assert model.mean_deviations_ == pytest.approx(deviations, abs=1e-8)
        assert model.objective_ == pytest.approx(deviations @ np.bincount(y))


def test_balance_that_only_slack_provides_is_reported(mean_deviations):
    X, y = np.array([[-2.0], [-1], [1], [2], [-1], [1]]), np.array([0, 0, 0, 0, 1, 1])
    with pytest.warns(UserWarning) as caught:
        model = MSDClassifier("equal", "standard").fit(X, y)
    assert any("does not hold" in str(warning.message) for warning in caught)
    assert np.ptp(mean_deviations(model, X, y)) > 0.1


@pytest.mark.parametrize("epsilon", [0.001, 0.1, 0.25, 0.6, 1])
@pytest.mark.parametrize("columns", [3, 9])
def test_ip_coefficients_are_zero_or_at_least_epsilon_and_sum_to_one(table, epsilon, columns):
    model = MSDClassifier("equal", "ip", epsilon=epsilon).fit(*table(150, columns))
    sizes = np.abs(model.coef_[0])
    assert sizes.sum() == pytest.approx(1, abs=1e-9)
    assert sizes[sizes > 0].min() >= epsilon


def test_the_other_normalisations_fix_the_scale(table):
    X, y = table()
    assert abs(MSDClassifier(normalisation="standard").fit(X, y).intercept_[0]) == pytest.approx(1)
    scores = MSDClassifier(normalisation="mean-gap").fit(X, y).decision_function(X)
    assert scores[y == 1].mean() - scores[y == 0].mean() == pytest.approx(1)


@pytest.mark.parametrize("normalisation", ["ip", "mean-gap", "margin"])
@pytest.mark.parametrize("balance", BALANCES[1:])
def test_predictions_do_not_change_when_the_origin_shifts(table, balance, normalisation):
    X, y = table(200, 7)
    shifted = X + np.linspace(-1000, 5000, 7)
    model = MSDClassifier(balance, normalisation)
    assert np.array_equal(model.fit(X, y).predict(X), model.fit(shifted, y).predict(shifted))


@pytest.mark.parametrize("unit", [1e-6, 1, 1e6])
def test_a_percentage_delta_binds_at_any_scale(table, mean_deviations, unit):
    X, y = table(200, 4, positives=0.1)
    basic = np.ptp(mean_deviations(MSDClassifier("none", "ip").fit(X, y), X, y))
    model = MSDClassifier("range", "ip", delta="25%").fit(X * unit, y)
    assert model.delta_ == pytest.approx(unit * basic / 4)
    assert np.ptp(mean_deviations(model, X * unit, y)) == pytest.approx(model.delta_)


@pytest.mark.parametrize("solver", ["auto", "exact"])
def test_the_minority_is_the_smaller_class_whatever_its_label(table, solver):
    X, y = table()
    model = MSDClassifier("minority", "mean-gap", solver=solver)
    coef = model.fit(X, y).coef_
    assert model.fit(X, np.where(y, "bad", "good")).coef_ == pytest.approx(-coef, abs=1e-5)


def test_rows_on_the_hyperplane_go_to_the_class_that_weighs_more_there():
    X, y = np.repeat([[0.0], [1], [1]], [70, 20, 10], axis=0), np.repeat([0, 0, 1], [70, 20, 10])
    assert MSDClassifier("objective", "ip").fit(X, y).predict([[0], [1]]).tolist() == [0, 1]
    assert MSDClassifier("none", "ip").fit(X, y).predict([[0], [1]]).tolist() == [0, 0]


def test_balancing_catches_the_minority_that_the_basic_model_misses(table):
    X, y = table(4000, 6, positives=0.04, shift=1.3)
    recall = {
        balance: MSDClassifier(balance, "ip").fit(X[::2], y[::2]).predict(X[1:160:2]).mean()
        for balance in BALANCES
    }
    assert recall.pop("none") < 0.3
    assert min(recall.values()) > 0.5
