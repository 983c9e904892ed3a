import calendar
import inspect
import signal

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_classification
from sklearn.ensemble import VotingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import recall_score, roc_auc_score
from sklearn.model_selection import cross_val_score
from sklearn.utils.estimator_checks import parametrize_with_checks

import imbench
from imbench import AutoClassifier, InputError, Method
from imbench.options import CompareOptions
from imbench.planning.one_table import plan_table
from imbench.registry.discovery import Registry

pytestmark = pytest.mark.slow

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


def test_on_noise_the_interval_covers_chance_and_the_probabilities_keep_their_level(no_workers):
    options = QUICK | {"methods": "logistic,cart,hddt", "trials": 3, "target": "y"}
    covered = 0
    for seed in range(10):
        rng = np.random.default_rng(seed)
        table = pd.DataFrame(rng.normal(size=(2500, 5))).assign(y=rng.random(2500) < 0.1)
        model = imbench.fit(table[:500], **options)
        _, low, high = model.recipe.performance["metrics"]["roc_auc"]
        covered += low <= 0.5 <= high
        assert np.abs(model.predict_proba(table[500:])[:, 1] - 0.1).mean() < 0.04
    assert covered >= 8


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
    assert (
        imbench.load("model", trust=True).predict(bench.table) == bench.table["status"]
    ).mean() > 0.6


def test_without_any_model_the_reasons_are_given(bench, no_workers):
    broken = Method("broken", LogisticRegression, params={"C": -1})
    with pytest.raises(InputError, match=r"(?s)No method gave a model.*'C' parameter"):
        imbench.fit(bench.table, target="status", **QUICK | {"methods": [broken]})


def rare_events(rows, level, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, 4)).round(2)
    return X, rng.random(rows) < 1 / (1 + np.exp(-level - X[:, 0]))


def test_a_sample_keeps_the_positives_and_the_probabilities_their_level(no_workers, monkeypatch):
    monkeypatch.setattr("imbench.searching.holdout.CELLS_PER_SECOND", 0)
    monkeypatch.setattr("imbench.searching.holdout.FEWEST_CELLS", 0)
    X, y = rare_events(100_000, level=-7.5)
    model = imbench.fit(X, y, **QUICK)
    assert model.predict_proba(X)[:, 1].mean() == pytest.approx(y.mean(), rel=0.15)
    assert 0.3 < recall_score(y, model.predict(X)) < 0.95


def test_the_reported_score_is_that_of_models_that_are_shipped(no_workers):
    X, y = rare_events(600, level=-1.5)
    model = imbench.fit(X, y, **QUICK | {"methods": "logistic,hddt", "metric": "roc_auc"})
    (problem,) = plan_table(X, y, Registry(), CompareOptions(methods="cart")).problems.values()
    rows, members = problem.outer[-1].test, zip(model.recipe.members, model.fits_, strict=True)
    measured = [(member, fits) for member, fits in members if len(fits) > 1]
    held_out = problem.dataset.X.iloc[rows]
    score = sum(
        m.weight * m.probability([f.scores(held_out) for f in fits]) for m, fits in measured
    )
    assert model.recipe.performance["metrics"]["roc_auc"][0] == pytest.approx(
        roc_auc_score(y[rows], score)
    )


def test_two_years_of_months_are_enough_where_early_ones_have_no_positive(no_workers):
    X, y = rare_events(2400, level=-2)
    month = np.arange(2400) // 100
    names = [calendar.month_abbr[number % 12 + 1] for number in month]
    table = pd.DataFrame(X).assign(Year=2020 + month // 12, Month=names, y=y & (month > 3))
    model = imbench.fit(table, target="y", time=["Year", "Month"], **QUICK)
    assert model.recipe.performance["rows"] == 400
    assert "by 'Year' and 'Month'" in model.recipe.performance["split"]


def test_a_review_budget_is_met_as_ties_allow_or_refused(no_workers):
    rng = np.random.default_rng(0)
    X = rng.integers(0, 2, (800, 3))
    y = rng.random(800) < 0.02 + 0.04 * X.sum(axis=1) ** 2
    with pytest.raises(InputError, match=rf"review.*can flag are {X.all(axis=1).mean():.1%}"):
        imbench.fit(X, y, review="2%", **QUICK)
    assert (imbench.fit(X, y, review="13%", **QUICK).predict(X) == X.all(axis=1)).all()


def test_rows_come_as_people_have_them(bench, no_workers):
    X, y = bench.table.drop(columns="status"), bench.table[["status"]]
    model = AutoClassifier(np.int64(20), **QUICK).fit(X, y, groups=np.arange(160) // 2)
    expected = model.predict_proba(X)
    for rows in (X.to_numpy(), X.to_dict("records"), X.to_dict("list")):
        np.testing.assert_allclose(model.predict_proba(rows), expected)
    for row in (X.iloc[0], X.iloc[0].to_dict()):
        np.testing.assert_allclose(model.predict_proba(row), expected[:1])
    assert len(model.predict(X[:0])) == len(model.predict([])) == 0
    assert imbench.evaluate(model, bench.table).rows == 160
    model.threshold_ = 0.9
    assert ((model.predict(X) == "bad") == (expected[:, 0] >= 0.9)).all()
    model.threshold_ = 90
    with pytest.raises(InputError, match="no probability"):
        model.predict(X)
    voters = VotingClassifier([("a", model.model_.set_params(threshold=0.5))])
    assert voters.fit(X, y["status"]).score(X, y["status"]) > 0.8


def test_weights_as_an_array_equal_weights_in_a_column(no_workers):
    X, y = rare_events(400, level=-1.5)
    weights, table = np.where(y, 3.0, 1.0), pd.DataFrame(X).add_prefix("x")
    given = AutoClassifier(**QUICK, random_state=0).fit(X, y, sample_weight=weights)
    named = imbench.fit(table.assign(w=weights), y, weight="w", **QUICK)
    np.testing.assert_allclose(given.predict_proba(X), named.predict_proba(table))


def test_the_signature_shows_the_options():
    assert inspect.signature(imbench.fit).parameters["seconds"].default == 60
    with pytest.raises(InputError, match="Did you mean 'seconds'"):
        imbench.fit("offline:ecoli3", second=1)
