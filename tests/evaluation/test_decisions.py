"""Thresholds, class weights, calibration and the ensemble's selection."""

from itertools import product

import numpy as np
import pytest
from scipy.special import expit, softmax
from sklearn import metrics as sk
from sklearn.linear_model import LogisticRegression

from imbench import Metric
from imbench.data.truth import Truth
from imbench.evaluation.aim import Aim
from imbench.evaluation.blend import Blend, Member
from imbench.evaluation.calibration import Calibration
from imbench.evaluation.decision import Decision
from imbench.evaluation.metrics import imbench_metrics, metric_of_share
from imbench.evaluation.outcome import Prediction
from imbench.evaluation.scoring import measure
from imbench.evaluation.threshold import Thresholds

METRICS = {metric.name: metric for metric in imbench_metrics()}


def scored(score, kind="probability"):
    return Prediction(score, kind, np.zeros(len(score), dtype=np.int8))


def risks(rows, seed=0):
    rng = np.random.default_rng(seed)
    logit = rng.normal(-3, 1.5, rows)
    return (rng.random(rows) < expit(logit)).astype(np.int8), logit, rng


@pytest.mark.parametrize(
    "metric",
    [*(METRICS[n] for n in ("g_mean", "mcc", "expected_cost")), Metric("own", sk.jaccard_score)],
    ids=lambda metric: metric.name,
)
def test_the_threshold_is_the_best_of_all(metric):
    for seed in range(6):
        rng = np.random.default_rng(seed)
        y = (np.arange(30) % 4 == 0).astype(np.int8)
        prediction = scored((0.7 * rng.random(30) + 0.3 * y).round(seed % 4))
        weights = rng.random(30) if seed % 2 else None
        costs = {"row_costs": rng.random((30, 2))} if seed % 3 else {"cost_matrix": np.eye(2)[::-1]}
        truth = Truth(y, weights=weights, **costs)
        tried = [Thresholds(truth, prediction.score).best(metric), *np.unique(prediction.score), 9]
        found, *every = (measure(metric, truth, Decision(t).apply(prediction)) for t in tried)
        assert found == pytest.approx(max(every) if metric.greater_is_better else min(every))


def test_a_threshold_separates_neighbouring_floats():
    score = np.array([1.0, np.nextafter(1.0, 2)])
    threshold = Thresholds(Truth(np.array([0, 1])), score).best(METRICS["g_mean"])
    assert (score >= threshold).tolist() == [False, True]


def test_the_threshold_for_a_cost_ratio_is_that_of_the_expected_cost():
    y, logit, _ = risks(500)
    truth = Truth(y, cost_matrix=np.array([[0, 1], [20, 0.0]]))
    assert Thresholds(Truth(y), logit).cheapest(20) == Thresholds(truth, logit).best(
        METRICS["expected_cost"]
    )


def test_a_review_budget_flags_its_share():
    y, logit, _ = risks(1000)
    metric, prediction = metric_of_share({"review": 0.02}), scored(logit, "decision")
    decision = Aim(metric, metric, review=0.02).decide(Truth(y), prediction)
    assert decision.apply(prediction).y_pred.sum() == 20


def test_costs_by_row_save_more_than_the_best_common_threshold():
    y, logit, rng = risks(20_000)
    costs = np.column_stack([rng.lognormal(8, 1.2, len(y)), np.full(len(y), 300.0)])
    metric, truth = METRICS["expected_cost"], Truth(y, row_costs=costs)
    seen, new = truth.take(np.arange(10_000)), truth.take(np.arange(10_000, 20_000))
    by_row = Aim(metric, metric).decide(seen, scored(logit[:10_000], "decision"))
    prediction = scored(logit[10_000:], "decision")
    in_hindsight = Decision(Thresholds(new, prediction.score).best(metric))
    spent = [
        measure(metric, new, d.apply(prediction, new.row_costs)) for d in (by_row, in_hindsight)
    ]
    assert spent[0] < 0.9 * spent[1]
    assert Decision.from_record(by_row.to_record()) == by_row


def test_calibration_of_two_classes_is_a_logistic_regression():
    y, logit, _ = risks(3000)
    score = 40 * logit + 7
    reference = LogisticRegression(C=np.inf, tol=1e-10).fit(logit[:, None], y)
    found = Calibration.fit(Truth(y), score, "decision").apply(score)
    assert found == pytest.approx(reference.predict_proba(logit[:, None])[:, 1], abs=1e-3)


@pytest.mark.parametrize("score", ["balanced", "labels", "constant", "reversed"])
def test_calibration_gives_the_true_rate_and_keeps_the_order(score):
    y, logit, _ = risks(2000)
    raw = {
        "balanced": expit(logit + 3),
        "labels": y.astype(float),
        "constant": np.full(len(y), 0.5),
        "reversed": expit(-logit),
    }[score]
    found = Calibration.fit(Truth(y), raw, "probability").apply(raw)
    assert found.mean() == pytest.approx(y.mean(), rel=0.01)
    assert sk.roc_auc_score(y, found) == pytest.approx(sk.roc_auc_score(y, raw))


def classes(rows, seed):
    rng = np.random.default_rng(seed)
    logits = rng.normal(size=(rows, 3)) * 1.2 + [3, 1, -1]
    return (logits + rng.gumbel(size=(rows, 3))).argmax(axis=1).astype(np.int8), logits


def test_calibration_of_several_classes_recovers_their_probabilities():
    y, logits = classes(8000, 0)
    found = Calibration.fit(Truth(y, 3), 3 * logits + [0, 5, 9], "decision")
    assert np.abs(found.apply(3 * logits + [0, 5, 9]) - softmax(logits, axis=1)).mean() < 0.01


@pytest.mark.parametrize("name", ["balanced_accuracy", "f1", "expected_cost"])
@pytest.mark.parametrize("kind", ["probability", "decision"])
def test_class_weights_come_near_the_best_of_a_grid(name, kind):
    y, logits = classes(1500, 1)
    metric, truth = METRICS[name], Truth(y, 3, cost_matrix=[[1], [4], [30]] * (1 - np.eye(3)))
    prediction = scored(softmax(logits, axis=1) if kind == "probability" else logits, kind)
    grid = [Decision(class_weights=[1, *w]) for w in product(np.geomspace(0.5, 100, 12), repeat=2)]
    tried = [Aim(metric, metric).decide(truth, prediction), *grid]
    found, *every = (measure(metric, truth, d.apply(prediction)) for d in tried)
    assert found == pytest.approx(max(every) if metric.greater_is_better else min(every), rel=0.025)


def test_the_ensemble_joins_what_complements_and_leaves_out_noise():
    y, logit, rng = risks(6000)
    error = rng.normal(size=len(y)) * 1.5
    scores = {"over": logit + error, "under": logit - error, "noise": rng.normal(size=len(y))}
    seen, new = slice(3000), slice(3000, None)
    truth, known = Truth(y[seen]), {name: score[seen] for name, score in scores.items()}
    members = [Member.calibrated(n, truth, Prediction(s, "decision", y)) for n, s in known.items()]
    blend = Blend.select(truth, members, known)
    assert blend.weights.keys() == {"over", "under"}
    assert sum(blend.weights.values()) == pytest.approx(1)
    blended = blend.apply({name: [score[new]] for name, score in scores.items()}).score
    alone = max(sk.roc_auc_score(y[new], score[new]) for score in scores.values())
    assert sk.roc_auc_score(y[new], blended) > alone + 0.03
