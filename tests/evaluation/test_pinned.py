"""A job's key holds the protocol number in place of the host's code, so the two move together."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator, ClassifierMixin

from imbench import Method, Sampler
from imbench.evaluation.ensemble import combine
from imbench.evaluation.folds import Folds
from imbench.evaluation.job import evaluate
from imbench.evaluation.protocol import PROTOCOL
from imbench.planning.plan import plan_run
from imbench.planning.suite import validate_suite
from imbench.registry.contender import Contender
from imbench.registry.discovery import Registry

# A file for each protocol, written once by running this module: never edit a released one.
PINS = Path(__file__).parent / "pinned" / f"protocol-{PROTOCOL}.json"
# The default bins are in the key of the methods that use them, so they may change.
BINS = {"min_bin_share": 0.08, "evidence": 0, "monotone": "free"}
SUITES = {
    "plain": ({}, {"target": "status"}),
    "by row": (
        {"metric": "expected_cost"},
        {"target": "status", "costs": {"false_negative": "sum"}},
    ),
    "review": ({"review": 0.1}, {"target": "status", "weight": "sum", "time": "month"}),
    "several": ({"variant": "thresholded"}, {"target": "grade", "group": "month"}),
}


class Ridge(ClassifierMixin, BaseEstimator):
    """In closed form, so that no library's solver or plugin's edit moves the pins."""

    def __init__(self, penalty=1.0):
        self.penalty = penalty

    def fit(self, X, y, X_val=None, y_val=None, sample_weight=None, sample_weight_val=None):
        weighted = X.T * (1 if sample_weight is None else sample_weight)
        gram = weighted @ X + self.penalty * np.eye(X.shape[1])
        self.slopes_ = np.linalg.solve(gram, weighted @ (y - y.mean()))
        return self

    def decision_function(self, X):
        return X @ self.slopes_ - 0.1

    def predict(self, X):
        return self.decision_function(X) > 0


class Thinner(BaseEstimator):
    def fit_resample(self, X, y):
        kept = (y == 1) | (np.random.random(len(y)) < 0.7)
        return X[kept], y[kept]


def space(trial, data):
    return {"penalty": trial.suggest_float("penalty", 0.1, 1000, log=True)}


def table(rows=240):
    rng = np.random.RandomState(0)
    x = rng.normal(size=(rows, 3)).round(3)
    risk = x[:, 0] - x[:, 1] + rng.normal(size=rows)
    frame = pd.DataFrame(x, columns=["a", "b", "c"]).mask(rng.random_sample((rows, 3)) < 0.05)
    return frame.assign(
        region=rng.choice(["north", "south", "east"], rows),
        sum=rng.lognormal(1, 1, rows).round(2),
        month=np.arange(rows) // 10,
        status=np.where(risk > 1.2, "bad", "good"),
        grade=np.array(["low", "mid", "high"])[np.digitize(risk, [0.5, 1.8])],
    )


def predictions(name):
    top, entry = SUITES[name]
    entry = entry | {"source": "t", "drop": {"status", "grade"} - {entry["target"]}}
    budget = {"splits": {"folds": 2}, "tuning": {"trials": 6, "inner_folds": 2}}
    suite = validate_suite({"name": "t", "datasets": [entry], **budget, **top}, "t")
    contenders = [
        Contender(Method("a", Ridge, space=space, validation=True, sample_weight=True)),
        Contender(
            Method("b", Ridge, space=space, encoding="woe", binning=BINS), (Sampler("s", Thinner),)
        ),
    ]
    plan = plan_run(suite, Registry(), contenders, Path(), table())
    problem = plan.problems["t"]
    job = Folds(problem.dataset, problem.splits), problem.outer[1], problem.inner[1]
    outcomes = {c.name: evaluate(c, plan.aim, *job, problem.seeds[1]) for c in contenders}
    for outcome in outcomes.values():
        outcome.provenance["seconds"] = 0
    costs = problem.dataset.truth.take(problem.outer[1].test).row_costs
    outcomes["ensemble"] = combine(outcomes, plan.aim, problem.out_of_fold_truth(1), costs)
    return {
        f"{method}, {variant}": ["".join(map(str, p.y_pred)), p.score.ravel()[:4].round(7).tolist()]
        for method, outcome in outcomes.items()
        for variant, p in outcome.predictions.items()
    }


@pytest.mark.parametrize("name", SUITES)
def test_predictions_change_only_with_the_protocol(name):
    # A job's key holds Optuna's version too.
    pytest.importorskip("optuna", "5", reason="earlier versions draw other parameters")
    pinned, found = json.loads(PINS.read_text())[name], predictions(name)
    assert found.keys() == pinned.keys()
    for job, (labels, scores) in found.items():
        assert [labels, scores] == [pinned[job][0], pytest.approx(pinned[job][1], abs=1e-4)], (
            f"{job} predicts otherwise than under protocol {PROTOCOL}: raise PROTOCOL."
        )


def test_the_protocol_changes_only_with_the_predictions():
    assert [path.read_text() for path in PINS.parent.iterdir()].count(PINS.read_text()) == 1


if __name__ == "__main__":
    with PINS.open("x") as file:
        json.dump({name: predictions(name) for name in SUITES}, file)
