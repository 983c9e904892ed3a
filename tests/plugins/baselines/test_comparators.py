import doctest
import pickle
import subprocess
import sys

import numpy as np
import optuna
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.base import clone
from sklearn.datasets import make_classification
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import parametrize_with_checks

from imbench.evaluation.fitting import encode_fold, fit_model, predict
from imbench.evaluation.spaces import suggest
from imbench.registry.building import build
from imbench.registry.contender import Contender
from imbench_baselines import (
    BalanceCascadeClassifier,
    BoundaryLogisticClassifier,
    RUSBoostClassifier,
    SelfPacedClassifier,
    SMOTEBaggingClassifier,
    SMOTEBoostClassifier,
    balance_cascade,
    boundary,
    rusboost,
    self_paced,
    smote_bagging,
    smoteboost,
)
from imbench_baselines.easy_ensemble import EasyEnsemble
from imbench_baselines.gradient_boosting import GradientBoosting
from imbench_baselines.plugin import imbench_methods
from imbench_baselines.svm import SampledSVC

METHODS = {method.name: method for method in imbench_methods()}
OURS = [
    BoundaryLogisticClassifier(n_rounds=1),
    SelfPacedClassifier(3),
    RUSBoostClassifier(3),
    EasyEnsemble(1, max_depth=3),
    SMOTEBoostClassifier(2),
    SMOTEBaggingClassifier(2),
    BalanceCascadeClassifier(2, n_rounds=1),
    SampledSVC(),
    GradientBoosting(max_iter=3, learning_rate=0.5, max_leaf_nodes=8, min_samples_leaf=5),
]
SMALL = {
    "random-forest": {"n_estimators": 5},
    "balanced-forest": {"n_estimators": 5},
    "gradient-boosting": {"max_iter": 10},
    "easy-ensemble": {"n_rounds": 2},
    "rusboost": {"n_estimators": 5},
    "self-paced": {"n_estimators": 5},
    "extra-trees": {"n_estimators": 5},
    "under-bagging": {"n_estimators": 3},
    "smote-bagging": {"n_estimators": 3},
    "smoteboost": {"n_estimators": 3},
    "balance-cascade": {"n_rounds": 2},
}

pytestmark = [
    pytest.mark.slow,
    pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning"),
]


@pytest.fixture(autouse=True)
def two_subsets(monkeypatch):
    monkeypatch.setattr("imbench_baselines.easy_ensemble.SUBSETS", 2)


def table(rows=400):
    X, y = make_classification(rows, 5, weights=[0.85], class_sep=1.5, random_state=1)
    return pd.DataFrame(X).add_prefix("x"), y


def fitted(name, X, y, cost_ratio=None):
    fold = encode_fold(METHODS[name].encoding, X, y, X, cost_ratio)
    return fit_model(Contender(METHODS[name]), SMALL.get(name, {}), fold, 0), fold.X_test


def weights_are_not_repeats(estimator):
    reason = "Random samples and bins are made of rows, whatever their weights."
    return {"check_sample_weight_equivalence_on_dense_data": reason}


@parametrize_with_checks(OURS, expected_failed_checks=weights_are_not_repeats)
def test_scikit_learn_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize(
    "module", [balance_cascade, boundary, rusboost, self_paced, smote_bagging, smoteboost]
)
def test_docstring_examples_run(module):
    assert doctest.testmod(module) == (0, 2)


@pytest.mark.parametrize("estimator", OURS, ids=lambda estimator: type(estimator).__name__)
def test_grid_search_over_a_pipeline_with_string_labels(estimator):
    X, y = table(200)
    pipeline = make_pipeline(StandardScaler().set_output(transform="pandas"), clone(estimator))
    search = GridSearchCV(
        pipeline, {"standardscaler__with_mean": [True]}, cv=2, error_score="raise"
    )
    search.fit(X, np.where(y, "bad", "good"))
    assert set(pickle.loads(pickle.dumps(search)).predict(X)) == {"bad", "good"}


@pytest.mark.parametrize("name", sorted(METHODS.keys() - {"majority"}))
def test_every_method_learns_and_repeats(name):
    X, y = table()
    scores = []
    for _ in range(2):
        fold = encode_fold(METHODS[name].encoding, X[:250], y[:250], X[250:])
        model = fit_model(Contender(METHODS[name]), SMALL.get(name, {}), fold, 0)
        scores.append(predict(model, fold.X_test).score)
    assert roc_auc_score(y[250:], scores[0]) > 0.75
    np.testing.assert_array_equal(*scores)


@pytest.mark.parametrize("name", METHODS)
@pytest.mark.parametrize("positives", [1, 2, 39])
@pytest.mark.parametrize("columns", [slice(None), slice(3)], ids=["awkward", "useless"])
def test_no_method_fails_on_a_hard_fold(name, positives, columns):
    rng = np.random.default_rng(positives)
    X = pd.DataFrame(
        {
            "empty": np.nan,
            "constant": 1.0,
            "no_levels": pd.Categorical([None] * 50),
            "huge": rng.normal(size=50) * 1e300,
            "id": pd.Categorical(map(str, range(50))),
        }
    ).iloc[:, columns]
    contender = Contender(METHODS[name])
    fold = encode_fold(contender.method.encoding, X[:40], np.arange(40) < positives, X[40:])
    trial = optuna.create_study(sampler=optuna.samplers.RandomSampler(positives)).ask()
    for params in ({}, suggest(contender, trial, fold.info)):
        model = fit_model(contender, params | SMALL.get(name, {}), fold, 0)
        assert predict(model, fold.X_test).score.shape == (10,)


def test_logistic_cost_is_logistic_regression_cut_at_the_cost_threshold():
    X, y = table()
    model, encoded = fitted("logistic-cost", X, y, cost_ratio=9)
    probability = LogisticRegression().fit(encoded, y).predict_proba(encoded)[:, 1]
    np.testing.assert_allclose(model.predict_proba(encoded)[:, 1], probability)
    np.testing.assert_array_equal(model.predict(encoded), probability >= 0.1)


def test_logistic_boundary_is_cut_at_the_cost_threshold():
    model, encoded = fitted("logistic-boundary", *table(), cost_ratio=9)
    np.testing.assert_array_equal(model.predict(encoded), model.predict_proba(encoded)[:, 1] > 0.1)


def test_logistic_boundary_finds_the_contour_that_a_global_fit_misses():
    X = np.random.default_rng(0).uniform(-3, 3, (20_000, 1))
    # The true log-odds bend at 0, and cross the threshold of ln(1/9) at -1.
    log_odds = -np.log(9) + np.where(X[:, 0] < 0, 2 * (X[:, 0] + 1), 2)
    y = np.random.default_rng(1).random(len(X)) < expit(log_odds)

    def miss(model):
        model.fit(X, y)
        return abs((-np.log(9) - model.intercept_[0]) / model.coef_[0, 0] + 1)

    plain = miss(LogisticRegression())
    assert miss(BoundaryLogisticClassifier(cost_ratio=9, bandwidth=0.5)) < plain / 2
    wide = BoundaryLogisticClassifier(cost_ratio=9, bandwidth=1e6)
    assert miss(wide) == pytest.approx(plain, abs=1e-2)


def test_self_paced_bins_are_drawn_as_the_formula_says():
    hardness = np.array([0, 0.1, 0.2, 0.9, 1])
    chances = self_paced.draw_chances(hardness, n_bins=2, pace=0.5)
    easy, hard = 1 / (0.1 + 0.5), 1 / (0.95 + 0.5)
    np.testing.assert_allclose(chances, np.array([easy / 3] * 3 + [hard / 2] * 2) / (easy + hard))


def test_self_paced_trees_see_balanced_samples():
    X, y = table()
    for tree in SelfPacedClassifier(4, random_state=0).fit(X, y).estimators_:
        assert tree.tree_.n_node_samples[0] == 2 * y.sum()
        np.testing.assert_allclose(tree.tree_.value[0], 0.5)


def test_rusboost_votes_follow_adaboost_m2():
    X, y = table()
    model = RUSBoostClassifier(6, max_depth=2, random_state=0).fit(X, y)
    weights, rows = np.full(len(y), 1 / len(y)), np.arange(len(y))
    for tree, vote in zip(model.estimators_, model.estimator_weights_, strict=True):
        assert tree.tree_.n_node_samples[0] == 2 * y.sum()
        h = tree.predict_proba(X.to_numpy())
        loss = weights @ (1 - h[rows, y] + h[rows, 1 - y]) / 2
        beta = min(1, loss / (1 - loss))
        assert vote == pytest.approx(np.log(1 / beta), abs=1e-6)
        weights *= beta ** ((1 + h[rows, y] - h[rows, 1 - y]) / 2)
        weights /= weights.sum()


def test_smoteboost_trees_see_the_rows_and_new_ones():
    X, y = table()
    for tree in SMOTEBoostClassifier(2, amount=3, random_state=0).fit(X, y).estimators_:
        assert tree.tree_.n_node_samples[0] == len(y) + 3 * y.sum()


def test_smote_bagging_bags_are_balanced_and_ever_less_synthetic():
    X, y = table()
    model = SMOTEBaggingClassifier(2, random_state=0).fit(X, y)
    for share in (0.25, 1):
        rows, codes = model._bag(X.to_numpy(), y, share, np.random.RandomState(0))
        is_real = np.isin(rows[:, 0], X["x0"].astype(np.float32))
        assert list(np.bincount(codes)) == [len(y) - y.sum()] * 2
        assert is_real[codes == 1].mean() == pytest.approx(share, abs=0.01)


@pytest.mark.parametrize("flipped", [False, True])
def test_the_cascade_ends_on_the_hardest_majority_rows(flipped):
    # The majority rows between the minority's are the only ones that a first stage gets wrong.
    X = np.r_[np.arange(10), np.arange(10) + 0.5, np.arange(100, 400)][:, None]
    y = (np.arange(len(X)) < 10) != flipped
    model = BalanceCascadeClassifier(2, n_rounds=1, max_depth=1, random_state=0).fit(X, y)
    first, last = (stage.estimators_[0].tree_.threshold[0] for stage in model.estimators_)
    assert first > 50 > last
    assert list(model.predict([[3], [300]])) == [not flipped, flipped]


def test_the_svm_is_exact_on_few_rows_and_says_when_it_is_not():
    X, y = table()
    exact = SVC().fit(X, y).decision_function(X)
    np.testing.assert_allclose(SampledSVC().fit(X, y).decision_function(X), exact)
    with pytest.warns(UserWarning, match="approximate: it learns from a sample of 250 rows"):
        sampled = SampledSVC(max_rows=250, random_state=0).fit(X, y)
    assert sampled.estimator_.shape_fit_[0] == 250
    np.testing.assert_array_equal(X.iloc[sampled.support_], sampled.estimator_.support_vectors_)
    assert np.abs(sampled.decision_function(X) - exact).mean() < 0.15


@pytest.mark.parametrize("name", [name for name, m in METHODS.items() if m.sample_weight])
def test_heavier_positives_raise_the_scores_unless_the_method_balances(name):
    X, y = make_classification(120, 4, weights=[0.7], flip_y=0.5, random_state=0)
    method = METHODS[name]
    info = encode_fold(method.encoding, pd.DataFrame(X), y, pd.DataFrame(X)).info
    # Pure leaves would ignore the weights.
    coarse = {"min_samples_leaf": 10} if method.family in ("tree", "forest") else {}
    models = (
        build(method.estimator, method.params, SMALL.get(name, {}) | coarse, info, 0).fit(
            X[:80], y[:80], sample_weight=np.where(y[:80], weight, 1 / weight)
        )
        for weight in (0.3, 3)
    )
    light, heavy = (predict(model, X[80:]).score.mean() for model in models)
    if name in ("balanced-forest", "rusboost", "self-paced"):
        assert heavy == pytest.approx(light, abs=0.01)
    else:
        assert heavy > light


def test_gradient_boosting_equals_scikit_learns_on_its_training_rows():
    # Two rows to a bin, so that both place the same edges.
    X, y = table(510)
    ours = GradientBoosting(max_iter=5).fit(X, y).predict_proba(X)
    theirs = HistGradientBoostingClassifier(max_iter=5).fit(X, y).predict_proba(X)
    assert np.abs(ours - theirs).mean() < 0.005


def test_listing_the_methods_imports_nothing_heavy():
    code = (
        "import sys, imbench_baselines.plugin as p\n"
        "assert all(m.description and m.citation for m in p.imbench_methods() + p.SAMPLERS)\n"
        "assert not {'numpy', 'sklearn', 'optuna'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
