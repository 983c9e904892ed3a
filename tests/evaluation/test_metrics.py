import numpy as np
import pytest
from imblearn.metrics import geometric_mean_score, specificity_score
from scipy.stats import ks_2samp
from sklearn import metrics as sk

from imbench import InputError, Metric
from imbench.evaluation.metrics import imbench_metrics
from imbench.evaluation.outcome import Prediction
from imbench.evaluation.scoring import UndefinedMetric, measure
from imbench.evaluation.threshold import best_cut, cut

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
    "ks": lambda y, p, s: ks_2samp(s[y == 1], s[y == 0], method="asymp").statistic,
    "brier": lambda y, p, s: sk.brier_score_loss(y, s),
    "log_loss": lambda y, p, s: sk.log_loss(y, s),
    "expected_cost": lambda y, p, s: (sk.confusion_matrix(y, p) * [[0, 2], [7, 0]]).sum() / len(y),
}


def case(seed, rows=60):
    """Tied, constant and extreme scores among them, and cuts that flag nothing or everything."""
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
        assert measure(METRICS[name], y, prediction, (7, 2)) == pytest.approx(expected, abs=1e-12)


def test_without_costs_a_miss_costs_the_imbalance_ratio():
    y = np.array([1, 0, 0, 0, 0], dtype=np.int8)
    prediction = Prediction(np.zeros(5), "decision", np.array([0, 1, 0, 0, 0], dtype=np.int8))
    assert measure(METRICS["expected_cost"], y, prediction, None) == (4 + 1) / 5


def test_brier_of_decision_scores_is_undefined_with_a_reason():
    y, prediction = case(0)
    with pytest.raises(UndefinedMetric, match="not probabilities"):
        measure(METRICS["brier"], y, Prediction(prediction.score, "decision", y), None)


def test_a_metric_may_not_take_a_column_name():
    with pytest.raises(InputError, match="'score'"):
        Metric("score", sk.f1_score)


@pytest.mark.parametrize(
    "metric",
    [*(METRICS[n] for n in ("g_mean", "mcc", "expected_cost")), Metric("own", sk.jaccard_score)],
    ids=lambda metric: metric.name,
)
def test_the_cut_is_the_best_of_all_cuts(metric):
    for seed in range(6):
        y, prediction = case(seed, rows=30)
        every = [measure(metric, y, cut(prediction, t), (7, 2)) for t in [*prediction.score, 9]]
        found = best_cut(metric, y, prediction.score, (7, 2))
        assert found.value == pytest.approx(max(every) if metric.greater_is_better else min(every))
        assert measure(metric, y, cut(prediction, found.threshold), (7, 2)) == found.value


def test_a_cut_separates_neighbouring_floats():
    score = np.array([1.0, np.nextafter(1.0, 2)])
    found = best_cut(METRICS["g_mean"], np.array([0, 1]), score, None)
    assert (score >= found.threshold).tolist() == [False, True]
