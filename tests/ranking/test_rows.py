import runpy
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from imbench.data.truth import Truth
from imbench.evaluation.metrics import imbench_metrics
from imbench.evaluation.outcome import VARIANTS, Outcome, Prediction
from imbench.ranking.differences import RowVariance, Sample, p_values
from imbench.ranking.intervals import Jackknife, metric_interval
from imbench.ranking.study import Study
from imbench.storage.records import DatasetRecord, JobRecord, MethodRecord, RunRecord, SplitRecord
from imbench.storage.score_table import score_table

METRICS = {metric.name: metric for metric in imbench_metrics()}
AUC = METRICS["roc_auc"]
SIMULATIONS = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "error_rates.py"))


def predict(y, skill, seed=0):
    score = skill * y + np.random.default_rng(seed).normal(size=len(y))
    return Prediction(score, "decision", (score > skill / 2).astype(np.int8))


def labels(n, every=10):
    return (np.arange(n) % every == 0).astype(np.int8)


def variance(metric, truth, prediction, groups=None):
    return np.square(Jackknife(truth, groups).deviations(METRICS[metric], prediction)).sum()


def study(y, predictions):
    """From each method's prediction for each split; every split has the labels `y`."""
    n_splits = len(next(iter(predictions.values())))
    splits = tuple(SplitRecord(np.arange(len(y)) + k * len(y), y, "") for k in range(n_splits))
    table = DatasetRecord("t", {}, "", 5 * len(y), 1, 1, "", "", None, splits)
    times = {"variants": {v: {"fit_seconds": 1, "predict_seconds": 1} for v in VARIANTS}}
    jobs = [
        JobRecord("t", name, k, "", Outcome("ok", "", dict.fromkeys(VARIANTS, p), times))
        for name, by_split in predictions.items()
        for k, p in enumerate(by_split)
    ]
    methods = tuple(MethodRecord(name, "", "", "", "", "") for name in predictions)
    run = RunRecord("s", "", {}, (table,), methods, tuple(jobs))
    return Study(run, score_table(run, {"roc_auc": AUC}))


def test_the_variance_of_auc_is_that_of_delong():
    y = labels(100, 3)
    score = predict(y, 1).score
    above = score[y == 1][:, None] > score[y == 0]
    delong = sum(above.mean(axis=k).var(ddof=1) / above.shape[1 - k] for k in (0, 1))
    assert variance("roc_auc", Truth(y), predict(y, 1)) == pytest.approx(delong, rel=0.03)


@pytest.mark.parametrize("n", [3_000, 200_000])
def test_the_variance_of_a_weighted_cost_is_that_of_a_weighted_mean(n):
    rng, y = np.random.default_rng(0), labels(n)
    truth = Truth(y, weights=rng.uniform(0, 2, n), row_costs=rng.uniform(1, [20, 2], (n, 2)))
    prediction = predict(y, 1)
    cost = (prediction.y_pred != y) * truth.row_costs[np.arange(n), 1 - y]
    residuals = truth.weights * (cost - np.average(cost, weights=truth.weights))
    expected = np.square(residuals).sum() / truth.weights.sum() ** 2
    assert np.sqrt(variance("expected_cost", truth, prediction) / expected) == pytest.approx(1, 0.2)


def test_copies_within_a_group_add_no_evidence():
    y = labels(400)
    once, rows = predict(y, 1), np.repeat(np.arange(400), 5)
    copied = Prediction(once.score[rows], "decision", once.y_pred[rows])
    assert metric_interval(AUC, Truth(y[rows]), copied, rows) == pytest.approx(
        metric_interval(AUC, Truth(y), once)
    )


@pytest.mark.parametrize("right", [80, 100])
def test_the_interval_of_a_share_is_close_to_wilsons(right):
    y = (np.arange(100) % 3).astype(np.int8)
    y_pred = np.where(np.arange(100) < right, y, (y + 1) % 3).astype(np.int8)
    prediction = Prediction(np.eye(3)[y_pred], "probability", y_pred)
    found = metric_interval(METRICS["accuracy"], Truth(y, 3), prediction)
    # Without an error to go by, it has the width that the rarest class's rows allow.
    wilson = stats.binomtest(*(80, 100) if right < 100 else (33, 33)).proportion_ci(method="wilson")
    assert found == pytest.approx((right / 100, *wilson), abs=0.01)


def test_a_single_positive_gives_no_interval():
    y = labels(50, 50)
    assert np.isnan(metric_interval(AUC, Truth(y), predict(y, 1)).low)
    both = study(y, {"a": [predict(y, 9)], "b": [predict(y, 0)]})
    assert both.verdict(AUC, "tuned").basis == "none"


def test_one_holdout_has_an_interval():
    y = labels(1000)
    skills = {"good": (2.4, 0), "reseeded": (2.4, 1), "poor": (0.8, 2)}
    held_out = study(y, {name: [predict(y, *skill)] for name, skill in skills.items()})
    verdict = held_out.verdict(AUC, "tuned", "good")
    assert (verdict.basis, verdict.tied, verdict.worse) == ("rows", ["reseeded"], ["poor"])
    true = np.subtract(*stats.norm.cdf(np.array([2.4, 0.8]) / np.sqrt(2)))
    assert true - 0.1 < verdict.rivals["poor"].low < true < verdict.rivals["poor"].high
    assert "95% interval" in " ".join(held_out.sentences(AUC, "tuned"))
    assert {(e.gain.low, e.gain.high) for e in held_out.effects(AUC)} == {(0, 0)}


def test_three_positives_caught_prove_nothing():
    y = labels(30)
    constant = Prediction(np.zeros(30), "decision", 0 * y)
    assert study(y, {"a": [predict(y, 99)], "b": [constant]}).verdict(AUC, "tuned").tied == ["b"]


def test_fits_that_vary_are_not_separated_by_any_number_of_rows():
    y = labels(20_000)
    skills = {"a": [1.5, 1.1, 1.6, 1.0, 1.4], "b": [1.1, 1.3, 1.2, 1.2, 1.0]}
    erratic = study(
        y, {m: [predict(y, s, k) for k, s in enumerate(own)] for m, own in skills.items()}
    )
    with_rows = erratic.verdict(AUC, "tuned")
    assert (with_rows.basis, with_rows.tied) == ("rows", ["b"])

    jobs = tuple(replace(job, outcome=Outcome("ok")) for job in erratic.run.jobs)
    without = Study(replace(erratic.run, jobs=jobs), erratic.scores).verdict(AUC, "tuned")
    assert without.basis == "splits"
    widths = [v.rivals["b"].high - v.rivals["b"].low for v in (with_rows, without)]
    assert widths[0] / widths[1] == pytest.approx(np.divide(*stats.t.ppf(0.975, [7, 4])), rel=0.02)


@pytest.mark.parametrize("n_splits", [2, 3, 5, 10])
def test_seeds_that_vary_far_more_than_rows_are_seldom_separated(n_splits):
    values = np.random.default_rng(0).normal(size=(2000, n_splits))
    rows = RowVariance(np.full(2000, 1e-6), 95, 1 / n_splits, 10_000)
    assert np.mean(p_values(Sample(values, 1 / (n_splits - 1), rows)) < 0.05) <= 0.05


@pytest.mark.parametrize(
    ("pair", "design"),
    [
        ("two seeds of an erratic method", "5 folds"),
        ("two equally good methods", "5 folds by group"),
    ],
)
def test_equal_methods_on_one_table_are_seldom_separated(pair, design):
    covered, separated, *_ = SIMULATIONS["one_table_rates"](pair, design, "balanced_accuracy", 20)
    assert separated <= 0.05
    assert covered >= 0.95


def test_equal_methods_on_many_datasets_are_seldom_separated():
    *errors, covered = SIMULATIONS["many_datasets_rates"](6, 0, 150)
    assert max(errors) <= stats.binom.ppf(0.99, 150, 0.05) / 150
    assert covered >= 0.92
