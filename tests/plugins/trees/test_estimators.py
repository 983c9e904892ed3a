"""The three classifiers as members of scikit-learn's world."""

import doctest
import inspect
import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import (
    check_dataframe_column_names_consistency,
    parametrize_with_checks,
)

from imbench_trees import CCPDTClassifier, HDDTClassifier, HDRFClassifier

pytestmark = pytest.mark.slow


@pytest.fixture(params=[HDDTClassifier, CCPDTClassifier, HDRFClassifier])
def model(request):
    return request.param(random_state=0)


@parametrize_with_checks([HDDTClassifier(), CCPDTClassifier(), HDRFClassifier(20)])
def test_scikit_learn_checks(estimator, check):
    check(estimator)


def test_column_names_are_checked(model):
    check_dataframe_column_names_consistency(type(model).__name__, model)


def test_docstring_example(model):
    failed, attempted = doctest.testmod(inspect.getmodule(model))
    assert attempted and not failed


def test_grid_search_over_a_pipeline_with_text(model, loans):
    X, y = loans
    grid = {f"{type(model).__name__.lower()}__max_depth": [1, 6]}
    search = GridSearchCV(make_pipeline(model), grid, cv=3, scoring="balanced_accuracy").fit(X, y)
    assert list(search.best_params_.values()) == [6]
    assert (search.predict(X) == y).mean() > 0.98
    restored = pickle.loads(pickle.dumps(search))
    np.testing.assert_array_equal(restored.predict_proba(X), search.predict_proba(X))


def test_importances_find_the_columns_that_matter(model, loans):
    importances = model.fit(*loans).feature_importances_
    assert importances.sum() == pytest.approx(1)
    assert importances[:2].sum() > 0.8


def test_importance_is_the_drop_in_overlap():
    X = np.repeat([[0, 0], [1, 0], [1, 1]], [15, 1, 4], axis=0)
    model = HDDTClassifier().fit(X, [0] * 12 + [1] * 3 + [0] + [1] * 4)
    first = np.sqrt(13 * 7) - np.sqrt(13 * 3)
    second = np.sqrt(13 * 3) - np.sqrt(12 * 3)
    assert model.feature_importances_ == pytest.approx(np.array([second, first]) / (first + second))


def test_levels_are_matched_by_name(model, loans):
    X, y = loans
    expected = model.fit(X, y).predict_proba(X)
    reordered = X["home"].cat.set_categories(["rent", "boat", "parents", "own"])
    for home in reordered, X["home"].astype(object):
        np.testing.assert_array_equal(model.predict_proba(X.assign(home=home)), expected)


def test_an_unseen_level_is_treated_as_missing(model, loans, messy_table):
    X, y = loans
    model.fit(X, y)
    unseen, missing = X.assign(home="boat", job=7), X.assign(home=np.nan, job=None)
    np.testing.assert_array_equal(model.predict_proba(unseen), model.predict_proba(missing))
    codes, y, _ = messy_table(0)
    model.set_params(categorical_features=[0, 1, 2, 3]).fit(codes, y)
    assert model.predict_proba([[99] * 4]).tolist() == model.predict_proba([[np.nan] * 4]).tolist()


@pytest.mark.parametrize("labels", [("a", "b"), ("b", "a")])
@pytest.mark.parametrize("categorical", [None, [0]])
@pytest.mark.parametrize("values", [(0, 1), (1, 0)])
def test_a_value_never_missing_in_training_follows_the_commoner_class(labels, categorical, values):
    X, y = np.repeat(values, [8, 2])[:, None], np.repeat(labels, [8, 2])
    model = HDDTClassifier(categorical_features=categorical).fit(X, y)
    assert model.predict([[np.nan]]).tolist() == [labels[0]]


@pytest.mark.parametrize(
    "choice", [["home", "job"], [1, 2], np.array([False, True, True, False, False])]
)
def test_ways_to_name_categorical_columns(choice, loans):
    expected = HDDTClassifier().fit(*loans).rules()
    assert HDDTClassifier(categorical_features=choice).fit(*loans).rules() == expected


def test_text_in_lists_and_object_arrays():
    rows, y = [["a", 1.0], ["b", np.nan], [None, 2.0], ["a", 3.0]], [1, 0, 0, 1]
    for X in rows, np.array(rows, dtype=object):
        assert HDDTClassifier(categorical_features=[0]).fit(X, y).predict(X).tolist() == y


def test_limits_hold(messy_table):
    X, y, _ = messy_table(4, rows=400)
    tree = HDDTClassifier(max_depth=5, min_samples_split=40, min_samples_leaf=0.02).fit(X, y).tree_
    assert tree.max_depth == 5
    assert tree.n_node_samples.min() >= 8
    assert tree.n_node_samples[~tree.is_leaf].min() >= 40


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"max_depth": 0}, "max_depth"),
        ({"min_samples_leaf": 1.5}, "min_samples_leaf"),
        ({"min_samples_split": 1}, "min_samples_split"),
        ({"max_features": "half"}, "max_features"),
        ({"categorical_features": ["house"]}, "house"),
        ({"categorical_features": [5]}, r"lacks: \[5\]"),
        ({"categorical_features": [True]}, "1 flags for 5 columns"),
        ({"categorical_features": "home"}, "from_dtype"),
        ({"categorical_features": None}, "Column 'home'"),
    ],
)
def test_bad_parameters_are_named(model, loans, params, message):
    with pytest.raises(ValueError, match=message):
        model.set_params(**params).fit(*loans)
    with pytest.raises(NotFittedError):
        model.predict(loans[0])


def test_bad_data_is_named(model, loans):
    X, y = loans
    for table, labels, weights, message in [
        (X.assign(debt=np.inf), y, None, "infinity"),
        (X.assign(day=pd.Timestamp("2020-01-01")), y, None, "Column 'day'"),
        (X, y.where(y == "bad"), None, "needs a label"),
        (X, ["good"] * len(y), None, "one class"),
        (X, np.arange(len(y)), None, "at most 256"),
        (np.full((len(y), 2), -np.inf), y, None, "infinity"),
        (X, y, -np.ones(len(y)), "Negative"),
        (X, y, np.full(len(y), 1e308), "too large"),
    ]:
        with pytest.raises(ValueError, match=message):
            model.fit(table, labels, sample_weight=weights)


def test_ccpdt_takes_two_classes_only(loans):
    with pytest.raises(ValueError, match="Only binary"):
        CCPDTClassifier().fit(loans[0], loans[0]["job"])


def test_a_failed_refit_leaves_no_tree_for_other_columns(model, loans):
    X, y = loans
    model.fit(X, y)
    with pytest.raises(ValueError, match="one class"):
        model.fit(X[["married"]], ["good"] * len(y))
    with pytest.raises(NotFittedError):
        model.predict(X[["married"]])
