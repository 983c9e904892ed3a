"""A compact leaderboard gives the figures of a full one, and as little room for forgery."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score, log_loss, roc_auc_score

from imbench import InputError, Metric, publish, verify
from imbench.evaluation.counts import Curve
from imbench.evaluation.metrics import imbench_metrics, metric_of_share
from imbench.evaluation.outcome import COST_RATIOS, VARIANTS
from imbench.report.publishing import publish_folder
from imbench.report.verification.files import contradictions
from imbench.report.verification.refits import differences
from imbench.storage.score_table import cost_column, score_table
from imbench.storage.summaries import summary_of

pytestmark = pytest.mark.slow

METRICS = {metric.name: metric for metric in [*imbench_metrics(), metric_of_share({"review": 0.1})]}
FLAGGED = Metric("flagged", lambda y_true, y_pred: y_pred.mean())


@pytest.fixture
def compact(invented, tools):
    return tools.read(tools.offer(invented, compact=True))[0]


def find(run, dataset, method):
    (record,) = (d for d in run.datasets if d.name == dataset)
    return record, next(job for job in run.jobs if (job.dataset, job.method) == (dataset, method))


def forged(run, dataset, method, variant, field, change):
    record, job = find(run, dataset, method)
    summaries = dict(job.outcome.summaries)
    summary = summaries[variant]
    summaries[variant] = replace(summary, **{field: change(getattr(summary, field))})
    return record, replace(job, outcome=replace(job.outcome, summaries=summaries))


def perfect(curves):
    return [Curve(c.tp[[-1, -1]], np.array([0, c.fp[-1]])) for c in curves]


def test_every_score_equals_that_of_the_predictions(invented, compact):
    full, summed = (score_table(run, METRICS, cost_ratios=True) for run in (invented, compact))
    pd.testing.assert_frame_equal(summed, full, rtol=1e-13, atol=0)
    assert summed.attrs == full.attrs


@pytest.mark.parametrize("dataset", ["plain", "weighted"])
def test_scores_equal_scikit_learns_and_costs_a_count_by_hand(invented, compact, dataset):
    record, job = find(invented, dataset, "tied")
    truth, prediction = record.truth(0), job.outcome.predictions["thresholded"]
    table = score_table(compact, METRICS, cost_ratios=True).set_index(
        ["dataset", "method", "split"]
    )
    rows = table.sort_index().loc[dataset, "tied", 0].set_index("variant")
    references = {"roc_auc": roc_auc_score, "average_precision": average_precision_score}
    for name, reference in (references | {"log_loss": log_loss}).items():
        expected = reference(truth.y, prediction.score, sample_weight=truth.weights)
        assert rows.loc["thresholded", name] == pytest.approx(expected)
    thresholds = job.outcome.provenance["variants"]["thresholded"]["cost_thresholds"]
    for ratio, threshold in zip(COST_RATIOS, thresholds, strict=True):
        labels = {"thresholded": prediction.score >= threshold}
        for variant, y_pred in (
            labels | {"tuned": job.outcome.predictions["tuned"].y_pred}
        ).items():
            costs = np.where(truth.y == 1, ratio, 1) * (y_pred != truth.y)
            expected = np.average(costs, weights=truth.weights)
            assert rows.loc[variant, cost_column(ratio)] == pytest.approx(expected)


def test_a_plugins_metric_works_unless_it_needs_rows(invented, compact):
    metrics = {"flagged": FLAGGED, "caught": Metric("caught", lambda c: c.tp, needs="counts")}
    full, summed = (score_table(run, metrics) for run in (invented, compact))
    pd.testing.assert_series_equal(summed["caught"], full["caught"])
    assert summed["flagged"].isna().all()
    assert "the results are compact" in summed.attrs["undefined"]["flagged"]["tied"]


def test_a_suite_that_is_ranked_by_rows_cannot_be_compact(invented, tools, tmp_path):
    offer = tools.offer(replace(invented, settings=invented.settings | {"metric": "flagged"}))
    with pytest.raises(InputError, match="without --compact"):
        publish_folder(offer, tmp_path, {"flagged": FLAGGED}, compact=True)


def test_of_the_trials_only_the_endings_are_kept(invented, compact):
    full, kept = invented.jobs[0].outcome, compact.jobs[0].outcome
    assert kept.trial_failures == full.trial_failures == ["No depth"]
    assert [trial.get("stopped_after") for trial in kept.provenance["trials"]] == [None, None, 1]
    assert kept.provenance | {"trials": []} == full.provenance | {"trials": []}


def test_compacting_twice_changes_no_byte(invented, compact, tools):
    once, twice = (tools.offer(run, compact=True) for run in (invented, compact))
    assert tools.snapshot(once) == tools.snapshot(twice)


def test_both_forms_give_the_same_site(results, published, tmp_path, tools):
    def site(folder):
        return {p: c for p, c in tools.snapshot(folder).items() if not p.startswith("results")}

    assert site(publish(results, to=tmp_path, compact=True)) == site(published)
    assert verify(tmp_path).ok


def test_honest_jobs_survive_other_last_digits(invented, compact, tools):
    rng = np.random.default_rng(1)

    def rounded(p):
        return replace(p, score=p.score * (1 + rng.normal(0, 1e-9, p.score.shape)))

    datasets = {dataset.name: dataset for dataset in invented.datasets}
    for job, summed in zip(invented.jobs, compact.jobs, strict=True):
        dataset, other = datasets[job.dataset], job
        for variant in VARIANTS:
            other = tools.with_predictions(other, variant, rounded)
        assert not [*contradictions(dataset, job), *contradictions(dataset, summed)]
        assert not [*differences(dataset, summed, other.outcome)]
        assert not [*differences(dataset, other, job.outcome)]


@pytest.mark.parametrize("dataset", ["plain", "priced", "weighted-grades"])
@pytest.mark.parametrize(
    ("field", "change", "named"),
    [
        ("curves", perfect, "curve"),
        ("losses", lambda losses: losses * 0.999, "Brier score or log loss"),
        ("sample", lambda sample: sample + 1e-4, "scores"),
        ("counts", lambda c: replace(c, matrix=np.diag(c.actual)), "confusion counts"),
        ("counts", lambda c: replace(c, costs=c.costs * 0.99), "costs"),
    ],
)
def test_a_refit_catches_each_forged_field(invented, compact, dataset, field, change, named):
    honest = find(invented, dataset, "smooth")[1].outcome
    forgery = forged(compact, dataset, "smooth", "tuned", field, change)
    assert list(differences(*forgery, honest)) == [f"changes its tuned {named}"]


def test_a_refit_catches_one_swapped_pair_and_thresholds_chosen_later(invented, compact, tools):
    record, job = find(invented, "plain", "smooth")

    def swapped(p):
        order = np.argsort(p.score)
        at = np.flatnonzero(np.diff(record.splits[0].y_true[order]) < 0)[5]
        score = p.score.copy()
        score[order[[at, at + 1]]] = score[order[[at + 1, at]]]
        return replace(p, score=score)

    curves = summary_of(record, tools.with_predictions(job, "tuned", swapped), "tuned").curves
    forgery = forged(compact, "plain", "smooth", "tuned", "curves", lambda _: curves)
    assert list(differences(*forgery, job.outcome)) == ["changes its tuned curve"]
    forgery = forged(compact, "plain", "smooth", "thresholded", "cost_matrices", lambda m: m[::-1])
    assert next(differences(*forgery, job.outcome)).endswith("counts for other costs")


def test_a_refit_catches_ties_broken_by_the_labels(invented, tools):
    record, job = find(invented, "plain", "tied")
    y = record.splits[0].y_true
    honest = tools.with_predictions(job, "tuned", lambda p: replace(p, score=np.full(len(y), 0.3)))
    cheat = tools.with_predictions(job, "tuned", lambda p: replace(p, score=0.3 + 1e-9 * y))
    assert list(differences(record, cheat, honest.outcome)) == ["changes its tuned curve"]


@pytest.mark.parametrize(
    ("field", "change", "named"),
    [
        ("curves", lambda curves: [Curve(c.tp, c.fp * 2) for c in curves], "do not add up"),
        ("counts", lambda c: replace(c, matrix=np.diag(c.actual)), "do not lie on their curve"),
        ("cost_matrices", lambda matrices: matrices[1:], "thresholds for other costs"),
        ("losses", np.negative, "is negative"),
    ],
)
def test_sums_that_no_predictions_could_give_are_caught(compact, field, change, named):
    assert named in next(
        contradictions(*forged(compact, "plain", "tied", "thresholded", field, change))
    )
