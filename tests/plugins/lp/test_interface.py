import doctest
import pickle
import pkgutil

import numpy as np
import optuna
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

from imbench import DataInfo, WOEEncoder
from imbench_lp import GoalProgrammingClassifier, MCAClassifier, MSDClassifier, goal, mca, msd
from imbench_lp.plugin import imbench_methods

METHODS = {method.name: method for method in imbench_methods()}


def info(rows, columns, positives):
    return DataInfo(
        n_rows=rows,
        n_features=columns,
        n_positive=positives,
        n_negative=rows - positives,
        categorical=np.zeros(columns, dtype=bool),
        cost_ratio=(rows - positives) / positives,
    )


def candidates(method, data, count):
    study = optuna.create_study(sampler=optuna.samplers.RandomSampler(seed=0))
    estimator = pkgutil.resolve_name(method.estimator)
    return [estimator(**method.params | method.space(study.ask(), data)) for _ in range(count)]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "model",
    [MSDClassifier(), MSDClassifier("range", "ip"), GoalProgrammingClassifier(), MCAClassifier()],
    ids=repr,
)
@pytest.mark.slow
def test_scikit_learns_checks_pass(model):
    results = check_estimator(model, on_fail=None)
    assert [result for result in results if result["status"] == "failed"] == []


@pytest.mark.parametrize(
    ("model", "grid"),
    [
        (MSDClassifier(), {"msdclassifier__balance": ["objective", "equal"]}),
        (GoalProgrammingClassifier(), {"goalprogrammingclassifier__goal": [0.5, 1]}),
        (MCAClassifier(), {"mcaclassifier__gamma": [None, 0.1]}),
    ],
)
def test_a_grid_search_over_a_frame_with_text_labels_pickles(table, model, grid):
    X, y = table(300, shift=2.5)
    frame, labels = pd.DataFrame(X, columns=["a", "b", "c"]), np.where(y, "bad", "good")
    search = GridSearchCV(make_pipeline(WOEEncoder(), model), grid, cv=2, scoring="roc_auc")
    search.fit(frame, labels)
    assert search.best_score_ > 0.8
    restored = pickle.loads(pickle.dumps(search))
    assert np.array_equal(restored.predict(frame), search.predict(frame))
    assert set(restored.predict(frame)) == {"bad", "good"}


def test_the_papers_methods_are_registered():
    forms = {f"msd-{form}" for form in ("balanced", "range", "equal", "minority", "margin")}
    assert set(METHODS) == {"msd", "goal-programming", "mca", "mca-balanced"} | forms
    assert all(m.encoding == "woe" and m.description and m.citation for m in METHODS.values())


@pytest.mark.parametrize("name", METHODS)
def test_the_search_space_changes_the_model_and_fits_repeat(table, name):
    X, y = table(200, 8, positives=0.15)
    models = [model.fit(X, y) for model in candidates(METHODS[name], info(200, 8, 30), 6)]
    assert len({tuple(model.decision_function(X).round(6)) for model in models}) >= 2
    assert np.array_equal(clone(models[0]).fit(X, y).coef_, models[0].coef_)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", METHODS)
@pytest.mark.parametrize(("rows", "columns", "positives"), [(50, 1, 2), (10, 40, 3), (50, 2, 45)])
def test_the_search_space_suits_extreme_tables(table, name, rows, columns, positives):
    X, y = table(rows, columns, positives=positives / rows)
    for model in candidates(METHODS[name], info(rows, columns, positives), 3):
        assert np.isfinite(model.fit(X, y).decision_function(X)).all()


@pytest.mark.parametrize(
    ("estimator", "name", "value"),
    [
        (MSDClassifier, "balance", "balanced"),
        (MSDClassifier, "normalisation", None),
        (MSDClassifier, "delta", -1),
        (MSDClassifier, "delta", "0.1"),
        (MSDClassifier, "epsilon", 0),
        (MSDClassifier, "epsilon", 1.5),
        (MSDClassifier, "solver", "cbc"),
        (MSDClassifier, "max_moves", 1.5),
        (GoalProgrammingClassifier, "internal_weight", 1),
        (GoalProgrammingClassifier, "goal", np.inf),
        (MCAClassifier, "gamma", -0.1),
        (MCAClassifier, "cost_ratio", 0),
        (MCAClassifier, "subset_size", 1),
    ],
)
def test_a_bad_parameter_is_named(table, estimator, name, value):
    with pytest.raises(ValueError, match=f"^{name} must be"):
        estimator(**{name: value}).fit(*table())


@pytest.mark.parametrize("module", [msd, goal, mca])
def test_the_docstring_examples_run(module):
    result = doctest.testmod(module)
    assert result.attempted and not result.failed
