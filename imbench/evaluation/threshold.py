"""Choosing the cut on out-of-fold scores."""

from dataclasses import dataclass

import numpy as np

from imbench.evaluation.metrics import Costs, Counts, ranked_counts
from imbench.evaluation.outcome import Prediction
from imbench.evaluation.scoring import measure, measure_counts
from imbench.registry.records import Metric

# A metric of labels is called once per cut, so it is tried on this many at most.
MOST_CUTS = 256


@dataclass(frozen=True)
class Cut:
    threshold: float
    value: float


def best_cut(metric: Metric, y_true: np.ndarray, score: np.ndarray, costs: Costs) -> Cut:
    """The threshold for which ``score >= threshold`` is best by the metric."""
    distinct, tp, fp = ranked_counts(y_true, score)
    midpoints = distinct[:-1] / 2 + distinct[1:] / 2
    # Between neighbouring floats the midpoint can round down onto the lower score.
    between = np.where(midpoints > distinct[1:], midpoints, distinct[:-1])
    thresholds = np.concatenate([[np.nextafter(distinct[0], np.inf)], between, distinct[-1:]])
    if metric.needs == "counts":
        counts = Counts.of(np.append(0, tp), np.append(0, fp), tp[-1], fp[-1], costs)
        values = measure_counts(metric, counts)
    else:
        thresholds = thresholds[_worth_trying(tp)]
        unlabelled = Prediction(score, "decision", y_true)
        values = np.array([measure(metric, y_true, cut(unlabelled, t), costs) for t in thresholds])
    gains = values if metric.greater_is_better else -values
    tied = np.flatnonzero(gains >= np.nanmax(gains) - 1e-12)
    chosen = tied[len(tied) // 2]
    return Cut(float(thresholds[chosen]), float(values[chosen]))


def cut(prediction: Prediction, threshold: float) -> Prediction:
    labels = (prediction.score >= threshold).astype(np.int8)
    return Prediction(prediction.score, prediction.score_kind, labels)


def _worth_trying(tp: np.ndarray) -> np.ndarray:
    """Every cut if there are few; else the two ends and the cuts just below a positive."""
    if len(tp) < MOST_CUTS:
        return np.arange(len(tp) + 1)
    gains = np.concatenate([[0], np.flatnonzero(np.diff(tp, prepend=0)) + 1, [len(tp)]])
    return np.unique(gains[np.linspace(0, len(gains) - 1, MOST_CUTS).round().astype(int)])
