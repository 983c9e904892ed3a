import warnings

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.metrics import roc_auc_score

from imbench_lp import GoalProgrammingClassifier, MCAClassifier, MSDClassifier
from imbench_lp.msd import NORMALISATIONS

MODELS = [
    *(MSDClassifier(balance, n) for balance in ("objective", "equal") for n in NORMALISATIONS),
    GoalProgrammingClassifier(),
    MCAClassifier(),
    MCAClassifier(0.2),
]


@pytest.fixture(params=MODELS, ids=repr)
def model(request):
    return clone(request.param)


def warnings_of_fit(model, X, y):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        model.fit(X, y)
    return " ".join(str(warning.message) for warning in caught)


def test_constant_duplicated_and_collinear_columns_change_nothing(model, table):
    X, y = table(100, shift=1.5)
    padded = np.column_stack([X, np.full(len(y), 0.1), X[:, 0], X[:, 1] - 2 * X[:, 2] + 3])
    expected = clone(model).fit(X, y).decision_function(X)
    assert model.fit(padded, y).decision_function(padded) == pytest.approx(expected, abs=1e-8)
    assert model.dropped_features_.tolist() == [3, 4, 5]


@pytest.mark.parametrize("extra", ["one-hot block", "rare dummy"])
def test_dummies_give_a_useful_model_or_a_warning(model, table, extra):
    X, y = table(200, shift=2)
    rows = np.arange(200)
    X = np.column_stack([X, np.eye(4)[rows % 4] if extra == "one-hot block" else rows > 197])
    said = warnings_of_fit(model, X, y)
    assert "collapsed" in said or roc_auc_score(y, model.decision_function(X)) > 0.75


def test_a_collapse_names_the_column(table):
    X, y = table(200)
    frame = pd.DataFrame(X, columns=["age", "income", "debt"]).assign(pilot=np.arange(200) > 197)
    with pytest.warns(UserWarning, match=r"collapsed: 99% .* \['pilot'\]"):
        MSDClassifier("objective", "ip").fit(frame, y)


@pytest.mark.parametrize("shape", [(60, 1), (60, 3), (200, 9), (12, 30)])
def test_separable_classes_are_separated(model, table, shape):
    X, y = table(*shape, shift=12)
    assert warnings_of_fit(model, X, y) == ""
    assert ((2 * y - 1) * model.decision_function(X)).min() > 1e-6
    assert model.status_ == "optimal"


def test_only_constant_columns_give_constant_scores_and_a_warning(model, table):
    _, y = table()
    X = np.zeros((len(y), 1))
    assert "Every column is constant" in warnings_of_fit(model, X, y)
    assert np.ptp(model.decision_function(X)) == 0


def test_classes_with_the_same_rows_give_a_warning(model):
    X, y = np.tile([[0.0], [1]], (30, 1)), np.repeat([0, 1], [50, 10])
    assert warnings_of_fit(model, X, y) or np.ptp(model.decision_function(X)) > 0


def test_the_zero_optimum_of_an_unbalanced_margin_is_reported(table):
    with pytest.warns(UserWarning, match="The scores are constant"):
        MSDClassifier("none", "margin").fit(*table(300, positives=0.05))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("seed", range(6))
def test_two_positives_in_coarse_columns_of_any_unit_can_be_fitted(model, table, seed):
    X, y = table(70, 1 + 2 * seed, seed=seed, positives=0)
    X = X.round() * 10.0 ** np.random.default_rng(seed).integers(-4, 5, X.shape[1])
    assert np.isfinite(model.fit(X, y).decision_function(X)).all()


def test_ip_keeps_its_scale_over_very_different_units(table):
    X, y = table(200, 6)
    model = MSDClassifier("equal", "ip", epsilon=0.1).fit(X * np.logspace(-5, 6, 6), y)
    assert np.abs(model.coef_).sum() == pytest.approx(1)
