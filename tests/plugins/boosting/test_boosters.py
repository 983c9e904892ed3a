import doctest
import importlib
import inspect
from pkgutil import resolve_name

import lightgbm
import numpy as np
import pytest
from scipy.special import expit
from sklearn.datasets import make_classification
from sklearn.metrics import log_loss

from imbench_boosting import booster
from imbench_boosting.focal import FocalLoss
from imbench_boosting.rows import Rows
from imbench_boosting.with_lightgbm import LightGBM

X, y = make_classification(500, 5, weights=[0.85], flip_y=0.1, random_state=0)
TRAINING = X[:400], y[:400]
VALIDATION = {"X_val": X[400:], "y_val": y[400:]}


@pytest.fixture(params=["LightGBM", "XGBoost", "CatBoost"])
def library(request):
    pytest.importorskip(request.param.lower())
    return resolve_name(f"imbench_boosting.with_{request.param.lower()}:{request.param}")


def test_the_docstring_example_runs(library):
    assert doctest.testmod(inspect.getmodule(library)) == (0, 2)


def test_lightgbm_predicts_as_the_librarys_own_classifier():
    params = {"num_leaves": 7, "subsample": 1, "colsample_bytree": 1, "colsample_bynode": 1}
    ours = LightGBM(n_rounds=10, **params).fit(X, y)
    theirs = lightgbm.LGBMClassifier(
        n_estimators=10,
        learning_rate=0.06,
        reg_lambda=1,
        max_bin=127,
        n_jobs=1,
        verbose=-1,
        **params,
    )
    np.testing.assert_allclose(ours.predict_proba(X), theirs.fit(X, y).predict_proba(X), atol=1e-6)


@pytest.mark.parametrize("gamma", [None, 2.0])
def test_boosting_stops_where_the_validation_loss_is_least(library, gamma):
    params = {"learning_rate": 0.5, "focal_gamma": gamma, "patience": 3, "random_state": 0}
    stopped = library(refit=False, **params).fit(*TRAINING, **VALIDATION)
    weights = (np.bincount(y[:400]) / np.bincount(y[400:]))[y[400:]]

    def loss(model):
        truth = model.predict_proba(X[400:])[np.arange(100), y[400:]]
        return np.average(-((1 - truth) ** (gamma or 0)) * np.log(truth), weights=weights)

    rounds = stopped.n_rounds_
    before, at, after = (
        loss(library(n_rounds=rounds + step, **params).fit(*TRAINING)) for step in (-1, 0, 1)
    )
    assert loss(stopped) == pytest.approx(at, rel=1e-5)
    assert at < min(before, after)


def test_the_refit_learns_from_the_validation_rows_unless_rows_are_plenty(monkeypatch):
    def fitted(**params):
        return LightGBM(patience=5, random_state=0, **params).fit(*TRAINING, **VALIDATION)

    stopped, refitted = fitted(refit=False), fitted()
    assert refitted.n_rounds_ == round(1.2 * stopped.n_rounds_)
    losses = [log_loss(y[400:], model.predict_proba(X[400:])) for model in (refitted, stopped)]
    assert losses[0] < losses[1]
    monkeypatch.setattr(booster, "ENOUGH_ROWS", 10)
    np.testing.assert_array_equal(fitted().predict_proba(X), stopped.predict_proba(X))


def test_categories_and_gaps_are_split_natively_and_quietly(library, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    codes = np.resize([0, 1, 2, np.nan], 400)[:, None]
    params = {"n_rounds": 1, "learning_rate": 1, "categorical": [True], "random_state": 0}
    stump = {"CatBoost": {"depth": 1}, "XGBoost": {"max_depth": 1}, "LightGBM": {"num_leaves": 2}}
    # No single threshold on the codes sets the middle one apart.
    model = library(**params, **stump[library.__name__]).fit(codes, codes[:, 0] == 1)
    assert list(model.predict([[0], [1], [2], [np.nan], [7]])) == [0, 1, 0, 0, 0]
    assert capfd.readouterr() == ("", "")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("params", "weights", "expected"),
    [
        ({}, None, [0.6, 0.3, 0.1]),
        ({}, [1e6] * 90 + [11e6] * 10, [0.3, 0.15, 0.55]),
        ({"class_weight": "balanced"}, None, [1 / 3] * 3),
        ({"n_bags": 2}, None, [1 / 3] * 3),
    ],
)
def test_an_uninformative_column_gives_the_weighted_prior(library, params, weights, expected):
    labels = np.repeat(["a", "b", "c"], [60, 30, 10])
    column = np.arange(100)[:, None] % 2
    model = library(n_rounds=2, random_state=0, **params).fit(column, labels, weights)
    np.testing.assert_allclose(model.predict_proba([[0], [1]]), [expected] * 2, atol=0.03)


def test_validation_rows_take_the_class_shares_of_resampled_training_rows():
    training = Rows(X[:40], np.arange(40) % 2, np.ones(40), 2)
    validation = Rows(X[:100], (np.arange(100) < 5).astype(int), np.ones(100), 2)
    np.testing.assert_allclose(validation.matched_to(training).class_totals, [5, 5])


@pytest.mark.parametrize("gamma", [0, 0.5, 2, 4])
def test_focal_derivatives_equal_finite_differences(gamma):
    margins, step = np.linspace(-6, 6, 50), 1e-4
    rows = Rows(X[:50], np.arange(50) % 2, np.linspace(1, 2, 50), 2)

    def loss(margin):
        truth = np.where(rows.y, expit(margin), expit(-margin))
        return -rows.weight * (1 - truth) ** gamma * np.log(truth)

    low, middle, high = (loss(margins + shift) for shift in (-step, 0, step))
    slope, curvature = FocalLoss(gamma).derivatives(margins, rows)
    np.testing.assert_allclose(slope, (high - low) / (2 * step), atol=1e-6)
    np.testing.assert_allclose(curvature, ((high - 2 * middle + low) / step**2).clip(0), atol=1e-4)
    start = FocalLoss(gamma).best_constant(rows)
    assert loss(start).sum() < min(loss(start - 0.01).sum(), loss(start + 0.01).sum())


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"focal_gamma": 2}, "needs two classes"),
        ({"class_weight": "even"}, "None or 'balanced'"),
        ({"categorical": [0]}, "mask of the 5 columns"),
        ({"n_bags": 0}, "n_bags == 0"),
    ],
)
def test_bad_parameters_are_named(params, message):
    with pytest.raises(ValueError, match=message):
        LightGBM(**params).fit(X, np.arange(500) % 3)


def library_booster(name, **params):
    pytest.importorskip(name.lower())
    module = importlib.import_module(f"imbench_boosting.with_{name.lower()}")
    return getattr(module, name)(n_rounds=15, random_state=0, **params)


@pytest.mark.parametrize(
    ("name", "option", "parameter", "value"),
    [
        ("LightGBM", "eta", "learning_rate", 0.1),
        ("LightGBM", "lambda", "reg_lambda", 0),
        ("LightGBM", "max_leaves", "num_leaves", 3),
        ("LightGBM", "min_child_samples", "min_child_samples", 7),
        ("XGBoost", "eta", "learning_rate", 0.5),
        ("XGBoost", "lambda", "reg_lambda", 50),
        ("CatBoost", "max_depth", "depth", 2),
    ],
)
def test_an_option_counts_under_any_of_its_names(name, option, parameter, value):
    X, y = make_classification(300, 5, random_state=0)
    models = (
        library_booster(name, **p) for p in ({"options": {option: value}}, {parameter: value}, {})
    )
    by_option, by_parameter, plain = (model.fit(X, y).predict_proba(X) for model in models)
    assert (by_option == by_parameter).all() and (by_option != plain).any()


@pytest.mark.parametrize("name", ["LightGBM", "XGBoost", "CatBoost"])
def test_a_mistyped_option_is_refused(name):
    with pytest.raises(Exception, match="max_dept"):
        library_booster(name, options={"max_dept": 3}).fit(*make_classification(random_state=0))


def test_row_weights_do_not_undo_a_bags_balance():
    X, y = make_classification(600, 5, weights=[0.8], flip_y=0.2, random_state=0)
    plain, weighted = (
        library_booster("LightGBM", n_bags=2).fit(X, y, weights).predict_proba(X)
        for weights in (None, np.where(y, 1.0, 20.0))
    )
    np.testing.assert_allclose(weighted, plain, atol=1e-6)


@pytest.mark.parametrize(("categories", "are_grouped"), [(64, False), (65, True)])
def test_up_to_64_categories_are_split_off_one_at_a_time(categories, are_grouped):
    codes = np.arange(300 * categories) % categories
    model = library_booster("LightGBM", categorical=np.array([True]), num_leaves=2)
    tree = model.fit(codes[:, None], codes % 2).members_[0].model.dump_model()["tree_info"][0]
    assert ("||" in str(tree["tree_structure"]["threshold"])) == are_grouped
