import signal

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.utils.estimator_checks import parametrize_with_checks

import imbench
from imbench import AutoClassifier, InputError, Method
from imbench.options import CompareOptions
from imbench.planning.one_table import plan_table
from imbench.registry.discovery import Registry

QUICK = {"methods": "logistic", "trials": 1, "jobs": 1, "verbose": False}
EXCEPTIONS = {
    "check_sample_weight_equivalence_on_dense_data": "copies would be dealt to other folds",
    "check_sample_weight_equivalence_on_sparse_data": "the same",
    "check_classifiers_train": "predict follows the aim's threshold, not the largest probability",
    "check_fit2d_1feature": "its class of three rows is too small for nested folds",
}
PLUGIN = """
import time
from pathlib import Path
from sklearn.linear_model import LogisticRegression
from imbench import Method, hookimpl

class Stuck(LogisticRegression):
    def fit(self, X, y):
        Path("stuck").touch()
        time.sleep(600)

class Own(LogisticRegression):
    pass

@hookimpl
def imbench_methods():
    return [Method("own", Own, family="linear"), Method("stuck", Stuck)]
"""


@parametrize_with_checks([AutoClassifier(**QUICK)], expected_failed_checks=lambda _: EXCEPTIONS)
def test_scikit_learns_checks(estimator, check, no_workers):
    check(estimator)


def test_it_works_inside_cross_val_score(no_workers):
    X, y = make_classification(300, weights=[0.85], class_sep=2, random_state=0)
    scores = cross_val_score(AutoClassifier(**QUICK), X, y, cv=2, scoring="roc_auc")
    assert scores.min() > 0.85


def test_it_joins_methods_that_complement_each_other(no_workers):
    class Half(LogisticRegression):
        def __init__(self, column=0, C=1.0):
            super().__init__(C=C)
            self.column = column

        def fit(self, X, y):
            return super().fit(X[:, [self.column]], y)

        def decision_function(self, X):
            return super().decision_function(X[:, [self.column]])

    def space(trial, data):
        return {"C": trial.suggest_float("C", 0.01, 10, log=True)}

    rng = np.random.default_rng(0)
    y = rng.random(1500) < 0.15
    X = rng.normal(size=(1500, 3)) + np.outer(y, [1.5, 1.5, 0])
    methods = [
        Method(name, Half, params={"column": n}, space=space) for n, name in enumerate("abc")
    ]
    model = imbench.fit(X, y, **QUICK | {"methods": methods, "trials": 6, "metric": "roc_auc"})
    assert {member.contender.name for member in model.recipe.members} == {"a", "b"}
    assert model.recipe.performance["metrics"]["roc_auc"][0] > 0.88
    assert model.predict_proba(X)[:, 1].mean() == pytest.approx(y.mean(), rel=0.1)


@pytest.mark.parametrize("kind", ["group", "time"])
def test_held_out_rows_change_the_reported_performance_and_no_choice(kind, no_workers):
    X, y = make_classification(600, 5, weights=[0.8], random_state=0)
    table = pd.DataFrame(X).add_prefix("x").assign(by=np.arange(600) // 10, y=y)
    options = QUICK | {"target": "y", kind: "by", "trials": 3}
    plan = plan_table(
        table, None, Registry(), CompareOptions(target="y", methods="logistic", **{kind: "by"})
    )
    (problem,) = plan.problems.values()
    changed = table.copy()
    changed.loc[problem.outer[-1].test, table.columns[:5]] *= -1
    before, after = (imbench.fit(rows, **options) for rows in (table, changed))
    assert after.params == before.params
    assert [m.weight for m in after.recipe.members] == [m.weight for m in before.recipe.members]
    areas = [model.recipe.performance["metrics"]["roc_auc"] for model in (before, after)]
    assert areas[0][1] > 0.5 > areas[1][2]


def test_ctrl_c_keeps_the_best_so_far_and_its_file_needs_no_plugin(bench):
    plugin = bench.write("own.py", PLUGIN)
    options = ["--plugin", plugin, "--methods", "own,stuck", "--jobs", 1, "--seconds", 900]
    process = bench.start(
        *("fit", "loans.csv", "--target", "status", "--to", "model", *options),
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    try:
        bench.wait_until((bench.folder / "stuck").exists)
        process.send_signal(signal.SIGINT)
        stdout, stderr = process.communicate(timeout=200)
    finally:
        process.kill()
    assert process.returncode == 0, stderr
    assert "The model is own." in stdout and "The positive label is 'bad'" in stdout
    plugin.unlink()
    assert (imbench.load("model").predict(bench.table) == bench.table["status"]).mean() > 0.6


def test_without_any_model_the_reasons_are_given(bench, no_workers):
    broken = Method("broken", LogisticRegression, params={"C": -1})
    with pytest.raises(InputError, match=r"(?s)No method gave a model.*'C' parameter"):
        imbench.fit(bench.table, target="status", **QUICK | {"methods": [broken]})
