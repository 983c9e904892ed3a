"""Applying a metric to predictions."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from imbench.evaluation.metrics import Costs, Counts
from imbench.evaluation.outcome import Prediction
from imbench.registry.records import Metric

Case = tuple[np.ndarray, Prediction]


class UndefinedMetric(Exception):
    """The metric has no value for these predictions; the message says why."""


def measure(metric: Metric, y_true: np.ndarray, prediction: Prediction, costs: Costs) -> float:
    if metric.needs == "counts":
        counts = confusion([(y_true, prediction)], costs)
        return _finite(measure_counts(metric, counts)[0])
    if metric.needs == "probabilities" and prediction.score_kind != "probability":
        raise UndefinedMetric("the method gives decision scores, not probabilities")
    values = prediction.y_pred.astype(int) if metric.needs == "labels" else prediction.score.copy()
    with _as_undefined():
        value = float(metric.function(y_true.astype(int), values))
    return _finite(value)


def measure_counts(metric: Metric, counts: Counts) -> np.ndarray:
    """A value for each entry of the counts; NaN where the metric gives no finite one."""
    with _as_undefined():
        values = np.asarray(metric.function(counts), dtype=float).reshape(counts.tp.shape)
    return np.where(np.isfinite(values), values, np.nan)


def confusion(cases: Sequence[Case], costs: Costs) -> Counts:
    """The confusion counts of several sets of predictions, as arrays."""
    count = np.count_nonzero
    tallies = [(count(y & p.y_pred), count(p.y_pred), count(y), len(y)) for y, p in cases]
    tp, flagged, positives, rows = np.array(tallies, dtype=float).reshape(-1, 4).T
    return Counts.of(tp, flagged - tp, positives, rows - positives, costs)


@contextmanager
def _as_undefined() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise UndefinedMetric(f"the metric raised {type(error).__name__}: {error}") from error


def _finite(value: float) -> float:
    if not np.isfinite(value):
        raise UndefinedMetric(f"the metric returned {value}")
    return float(value)
