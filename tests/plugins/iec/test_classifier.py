import doctest
import os
import pickle
import subprocess
import sys

import numpy as np
import optuna
import pandas as pd
import pytest
import torch
from sklearn.datasets import make_classification
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

from imbench.evaluation.fitting import encode_fold, fit_model, predict
from imbench.evaluation.spaces import suggest
from imbench.registry.contender import Contender
from imbench_iec import IECClassifier, classifier
from imbench_iec.plugin import imbench_methods
from imbench_trees import HDDTClassifier

pytestmark = pytest.mark.slow

METHODS = {method.name: method for method in imbench_methods()}


def table(rows=400):
    """Overlapping classes; only x0 and x1 carry signal."""
    X, y = make_classification(
        rows, 6, n_redundant=0, weights=[0.85], flip_y=0.05, shuffle=False, random_state=0
    )
    order = np.random.default_rng(0).permutation(rows)
    return pd.DataFrame(X[order]).add_prefix("x"), y[order]


@parametrize_with_checks([IECClassifier(**method.params) for method in METHODS.values()])
def test_scikit_learn_checks(estimator, check):
    check(estimator)


def test_the_docstring_example_runs():
    assert doctest.testmod(classifier) == (0, 4)


@pytest.mark.parametrize(
    ("rows", "inputs", "factor", "width"),
    [(1000, 6, 1, 5), (1000, 6, 2, 10), (100_000, 21, 1, 20), (20, 50, 1, 1)],
)
def test_the_width_formula(rows, inputs, factor, width):
    assert classifier.formula_width(rows, inputs, factor) == width


def test_the_width_counts_the_trees_column_unless_it_is_fixed():
    X, y = table()
    model = IECClassifier(importance_share=0.01).fit(X, y)
    assert model.hidden_width_ == round(np.sqrt(400 / (2 * np.log(400)))) == 6
    assert model.network_.hidden_weights.shape == (6, 2)
    assert IECClassifier(hidden_width=3, width_factor=9).fit(X, y).hidden_width_ == 3


def test_the_fewest_features_with_the_share_are_selected_and_named():
    X, y = table()
    importances = pd.Series(HDDTClassifier().fit(X, y).feature_importances_, X.columns)
    selected = list(IECClassifier().fit(X, y).selected_features_)
    assert selected == list(importances.nlargest(len(selected)).index)
    assert importances[selected[:-1]].sum() < 0.9 <= importances[selected].sum()
    numbers = IECClassifier().fit(X.to_numpy(), y).selected_features_
    assert list(X.columns[numbers]) == selected


@pytest.mark.parametrize(
    ("name", "tree"), [("iec", HDDTClassifier), ("ct-ann", DecisionTreeClassifier)]
)
def test_as_published_the_network_copies_its_tree(name, tree):
    X, y = table(800)
    model = IECClassifier(**METHODS[name].params, random_state=0).fit(X[:400], y[:400])
    assert type(model.tree_) is tree
    assert np.mean(model.predict(X[400:]) == model.tree_.predict(X[400:].to_numpy())) > 0.97


def test_cross_fitting_does_not_learn_noise_from_the_tree():
    X, _ = table()
    noise = np.random.default_rng(1).random(len(X)) < 0.3
    model = IECClassifier(**METHODS["iec-crossfit"].params, random_state=0).fit(X, noise)
    assert balanced_accuracy_score(noise, model.tree_.predict(X.to_numpy())) == 1
    assert balanced_accuracy_score(noise, model.predict(X)) < 0.85


@pytest.mark.parametrize("name", METHODS)
def test_a_seed_repeats_and_leaves_the_global_generators_alone(name):
    X, y = table()
    torch_state, numpy_state = torch.get_rng_state(), pickle.dumps(np.random.get_state())
    first, again, other = (
        IECClassifier(**METHODS[name].params, random_state=seed).fit(X, y).predict_proba(X)
        for seed in (0, 0, 1)
    )
    np.testing.assert_array_equal(first, again)
    assert not np.array_equal(first, other)
    assert torch.equal(torch.get_rng_state(), torch_state)
    assert pickle.dumps(np.random.get_state()) == numpy_state


def test_grid_search_over_a_pipeline_with_string_labels():
    X, y = table()
    pipeline = make_pipeline(StandardScaler().set_output(transform="pandas"), IECClassifier())
    search = GridSearchCV(pipeline, {"iecclassifier__cross_fit": [None, 3]}, cv=2)
    restored = pickle.loads(pickle.dumps(search.fit(X, np.where(y, "bad", "good"))))
    assert set(restored.predict(X)) == {"bad", "good"}
    assert restored.best_estimator_[-1].selected_features_[0] in {"x0", "x1"}


@pytest.mark.parametrize("name", METHODS)
@pytest.mark.parametrize("positives", [1, 2, 39])
@pytest.mark.parametrize("columns", [["empty"], ["empty", "huge", "id"]])
def test_no_method_fails_on_a_hard_fold(name, positives, columns):
    huge = np.random.default_rng(0).normal(size=50) * 1e300
    X = pd.DataFrame({"empty": np.nan, "huge": huge, "id": pd.Categorical(map(str, range(50)))})
    fold = encode_fold("onehot", X[columns][:40], np.arange(40) < positives, X[columns][40:])
    contender = Contender(METHODS[name])
    trial = optuna.create_study(sampler=optuna.samplers.RandomSampler(0)).ask()
    model = fit_model(contender, suggest(contender, trial, fold.info), fold, 0)
    assert predict(model, fold.X_test).score.shape == (10,)


@pytest.mark.parametrize(
    "params",
    [
        {"tree": "oak"},
        {"hidden_width": 0},
        {"importance_share": 0},
        {"cross_fit": 1},
        {"device": "oak"},
    ],
)
def test_bad_parameters_are_named(params):
    with pytest.raises(ValueError, match=next(iter(params))):
        IECClassifier(**params).fit(*table(50))


def test_torch_is_imported_late_and_keeps_to_the_thread_limit():
    code = (
        "import sys, imbench_iec.plugin\n"
        "assert not {'torch', 'numpy', 'optuna'} & set(sys.modules)\n"
        "imbench_iec.IECClassifier(tree='cart').fit([[0], [1], [2]], [0, 0, 1])\n"
        "assert sys.modules['torch'].get_num_threads() == 1"
    )
    limited = os.environ | {"OMP_NUM_THREADS": "1"}
    assert subprocess.run([sys.executable, "-c", code], env=limited).returncode == 0
