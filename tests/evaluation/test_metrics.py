import numpy as np
import pytest
from imblearn.metrics import geometric_mean_score, specificity_score
from scipy.stats import ks_2samp
from sklearn import metrics as sk

from imbench import InputError, Metric
from imbench.data.truth import Truth
from imbench.evaluation.metrics import imbench_metrics, metric_of_share
from imbench.evaluation.outcome import Prediction
from imbench.evaluation.scoring import UndefinedMetric, measure

COSTS = np.array([[0, 2], [7, 0.0]])
METRICS = {metric.name: metric for metric in imbench_metrics()}
REFERENCES = {
    "balanced_accuracy": lambda y, p, s: sk.balanced_accuracy_score(y, p),
    "g_mean": lambda y, p, s: geometric_mean_score(y, p),
    "f1": lambda y, p, s: sk.f1_score(y, p, zero_division=0),
    "f1_negative": lambda y, p, s: sk.f1_score(y, p, pos_label=0, zero_division=0),
    "precision": lambda y, p, s: sk.precision_score(y, p, zero_division=0),
    "recall": lambda y, p, s: sk.recall_score(y, p),
    "specificity": lambda y, p, s: specificity_score(y, p),
    "accuracy": lambda y, p, s: sk.accuracy_score(y, p),
    "mcc": lambda y, p, s: sk.matthews_corrcoef(y, p),
    "roc_auc": lambda y, p, s: sk.roc_auc_score(y, s),
    "average_precision": lambda y, p, s: sk.average_precision_score(y, s),
    "recall_at_1pct_fpr": lambda y, p, s: np.interp(0.01, *sk.roc_curve(y, s)[:2]),
    "ks": lambda y, p, s: ks_2samp(s[y == 1], s[y == 0], method="asymp").statistic,
    "brier": lambda y, p, s: sk.brier_score_loss(y, s),
    "log_loss": lambda y, p, s: sk.log_loss(y, s),
    "expected_cost": lambda y, p, s: (sk.confusion_matrix(y, p) * [[0, 2], [7, 0]]).sum() / len(y),
}


def case(seed, rows=60):
    """Tied, constant and extreme scores among them, and labels that flag nothing or everything."""
    rng = np.random.default_rng(seed)
    y = (np.arange(rows) % rng.integers(3, 9) == 0).astype(np.int8)
    score = (0.7 * rng.random(rows) + 0.3 * y).round(seed % 4) * (seed != 5)
    labels = (score >= [0.5, 2, -1, 0.3][seed % 5 % 4]).astype(np.int8)
    return y, Prediction(score, "probability", labels)


@pytest.mark.parametrize("name", METRICS)
def test_each_metric_equals_its_reference(name):
    for seed in range(12):
        y, prediction = case(seed)
        expected = REFERENCES[name](y, prediction.y_pred, prediction.score)
        assert measure(METRICS[name], Truth(y, cost_matrix=COSTS), prediction) == pytest.approx(
            expected, abs=1e-12
        )


def test_without_costs_a_miss_costs_the_imbalance_ratio():
    y = np.array([1, 0, 0, 0, 0], dtype=np.int8)
    prediction = Prediction(np.zeros(5), "decision", np.array([0, 1, 0, 0, 0], dtype=np.int8))
    assert measure(METRICS["expected_cost"], Truth(y), prediction) == (4 + 1) / 5


def test_brier_of_decision_scores_is_undefined_with_a_reason():
    y, prediction = case(0)
    with pytest.raises(UndefinedMetric, match="not probabilities"):
        measure(METRICS["brier"], Truth(y), Prediction(prediction.score, "decision", y))


def test_a_metric_may_not_take_a_column_name():
    with pytest.raises(InputError, match="'score'"):
        Metric("score", sk.f1_score)


SEVERAL = {
    "balanced_accuracy": lambda y, p, s: sk.balanced_accuracy_score(y, p),
    "g_mean": lambda y, p, s: geometric_mean_score(y, p),
    "f1": lambda y, p, s: sk.f1_score(y, p, average="macro", zero_division=0),
    "accuracy": lambda y, p, s: sk.accuracy_score(y, p),
    "mcc": lambda y, p, s: sk.matthews_corrcoef(y, p),
    "roc_auc": lambda y, p, s: sk.roc_auc_score(y, s, multi_class="ovr"),
    "average_precision": lambda y, p, s: sk.average_precision_score(np.eye(4)[y], s),
    "brier": lambda y, p, s: sk.brier_score_loss(y, s),
    "log_loss": lambda y, p, s: sk.log_loss(y, s),
    "expected_cost": lambda y, p, s: (sk.confusion_matrix(y, p) * MATRIX).sum() / len(y),
}
MATRIX = np.arange(16.0).reshape(4, 4) * (1 - np.eye(4))


def several(seed, rows=80):
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.minimum(np.arange(rows) % 8, 3)).astype(np.int8)
    score = (rng.random((rows, 4)) + 0.5 * np.eye(4)[y]).round(1 + seed % 3) + 0.01
    score[:, 0] *= 1 if seed % 2 else 0.01
    score /= score.sum(axis=1, keepdims=True)
    return y, Prediction(score, "probability", score.argmax(axis=1).astype(np.int8))


@pytest.mark.parametrize("name", METRICS)
def test_with_several_classes_a_metric_equals_its_reference_or_says_why_not(name):
    for seed in range(4):
        y, prediction = several(seed)
        truth = Truth(y, 4, cost_matrix=MATRIX)
        if name in SEVERAL:
            expected = SEVERAL[name](y, prediction.y_pred, prediction.score)
            assert measure(METRICS[name], truth, prediction) == pytest.approx(expected, abs=1e-12)
        else:
            with pytest.raises(UndefinedMetric, match="needs two classes, and there are 4"):
                measure(METRICS[name], truth, prediction)


@pytest.mark.parametrize(
    "metric", [*METRICS.values(), metric_of_share({"review": 0.2})], ids=lambda m: m.name
)
def test_a_weight_counts_as_that_many_rows(metric):
    cases = [(*case(2), 2), *[(*several(1), 4)] * metric.multiclass]
    for y, p, n in cases:
        weights = np.random.default_rng(0).integers(0, 4, len(y))
        rows = np.repeat(np.arange(len(y)), weights)
        repeated = Prediction(p.score[rows], p.score_kind, p.y_pred[rows])
        expected = measure(metric, Truth(y[rows], n), repeated)
        assert measure(metric, Truth(y, n, weights.astype(float)), p) == pytest.approx(expected)


def test_a_plugin_metric_gets_the_weights_or_is_undefined():
    y, prediction = case(3)
    truth = Truth(y, weights=np.arange(len(y), dtype=float))
    expected = sk.jaccard_score(y, prediction.y_pred, sample_weight=truth.weights)
    assert measure(Metric("own", sk.jaccard_score), truth, prediction) == expected
    with pytest.raises(UndefinedMetric, match="sample_weight"):
        measure(Metric("own", lambda y, labels: 1.0), truth, prediction)


def test_each_row_pays_its_own_cost():
    y, labels = np.array([1, 1, 0, 0], dtype=np.int8), np.array([0, 1, 1, 0], dtype=np.int8)
    costs = np.array([[100, 1], [200, 2], [300, 3], [400, 4.0]])
    prediction = Prediction(np.zeros(4), "decision", labels)
    assert measure(METRICS["expected_cost"], Truth(y, row_costs=costs), prediction) == 103 / 4


def test_recall_in_the_top_share_splits_a_tie_evenly():
    y = np.array([1, 0, 1, 0, 0, 0, 0, 1, 0, 0], dtype=np.int8)
    prediction = Prediction(np.array([9, 5, 5, 1, 1, 1, 1, 0, 0, 0.0]), "decision", y)
    assert measure(metric_of_share({"review": 0.2}), Truth(y), prediction) == pytest.approx(1.5 / 3)


def test_recall_at_a_rate_of_false_alarms_takes_every_positive_that_the_rate_allows():
    # Two positives, one of 100 negatives, three positives, and then the rest.
    y = np.array([1, 1, 0, 1, 1, 1, *[0] * 99, *[1] * 5], dtype=np.int8)
    prediction = Prediction(np.linspace(1, 0, len(y)), "probability", y)
    assert measure(METRICS["recall_at_1pct_fpr"], Truth(y), prediction) == 0.5
