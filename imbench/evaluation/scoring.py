"""Applying a metric to predictions, or to the counts and curves that sum them up."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from inspect import signature
from typing import Protocol

import numpy as np

from imbench.data.truth import Truth
from imbench.evaluation.counts import Counts, Curve, curves_of
from imbench.evaluation.outcome import Prediction
from imbench.registry.records import Metric


class UndefinedMetric(Exception):
    """The metric has no value for these predictions; the message says why."""


def measure(metric: Metric, truth: Truth, prediction: Prediction) -> float:
    if reason := why_undefined(metric, truth):
        raise UndefinedMetric(reason)
    if metric.needs == "counts":
        return _finite(
            measure_counts(metric, Counts.stacked([Counts.of(truth, prediction.y_pred)]))[0]
        )
    if metric.needs == "curve":
        return measure_curves(metric, curves_of(truth, prediction.score))
    if metric.needs == "probabilities" and prediction.score_kind != "probability":
        raise UndefinedMetric("the method gives decision scores, not probabilities")
    values = prediction.y_pred.astype(int) if metric.needs == "labels" else prediction.score.copy()
    weights = {} if truth.weights is None else {"sample_weight": truth.weights.copy()}
    with _as_undefined():
        value = float(metric.function(truth.y.astype(int), values, **weights))
    return _finite(value)


def measure_counts(metric: Metric, counts: Counts) -> np.ndarray:
    """A value for each entry of the counts; NaN where the metric gives no finite one."""
    _require_classes(metric, counts.n_classes)
    with _as_undefined():
        values = np.asarray(metric.function(counts), dtype=float).reshape(counts.tp.shape)
    return np.where(np.isfinite(values), values, np.nan)


def measure_curves(metric: Metric, curves: Sequence[Curve]) -> float:
    """The value of one curve, or the mean over those classes that occur among the rows."""
    _require_classes(metric, max(len(curves), 2))
    occurring = [curve for curve in curves if curve.tp[-1] > 0 and curve.fp[-1] > 0]
    if not occurring:
        raise UndefinedMetric("the rows are all of one class")
    with _as_undefined():
        value = sum(float(metric.function(curve)) for curve in occurring) / len(occurring)
    return _finite(value)


def why_undefined(metric: Metric, truth: Truth) -> str:
    """Why the metric has no value on these rows, whatever is predicted; empty if it has one."""
    if reason := _why_not_classes(metric, truth.n_classes):
        return reason
    is_of_rows = metric.needs not in ("counts", "curve")
    if is_of_rows and truth.weights is not None and not _takes_weights(metric):
        return "the rows have weights, and the metric takes no `sample_weight`"
    return ""


def _takes_weights(metric: Metric) -> bool:
    return "sample_weight" in signature(metric.function).parameters


def _why_not_classes(metric: Metric, n_classes: int) -> str:
    is_defined = n_classes == 2 or metric.multiclass
    return "" if is_defined else f"it needs two classes, and there are {n_classes}"


def _require_classes(metric: Metric, n_classes: int) -> None:
    if reason := _why_not_classes(metric, n_classes):
        raise UndefinedMetric(reason)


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


class Summary(Protocol):
    """What metrics need of one set of predictions, whether or not its rows are still at hand."""

    @property
    def counts(self) -> Counts: ...

    @property
    def curves(self) -> list[Curve]: ...

    def measure_rows(self, metric: Metric) -> float:
        """The value of a metric that takes neither; may raise `UndefinedMetric`."""


@dataclass(frozen=True, eq=False)
class RowSummary:
    truth: Truth
    prediction: Prediction

    @cached_property
    def counts(self) -> Counts:
        return Counts.of(self.truth, self.prediction.y_pred)

    @cached_property
    def curves(self) -> list[Curve]:
        return curves_of(self.truth, self.prediction.score)

    def measure_rows(self, metric: Metric) -> float:
        return measure(metric, self.truth, self.prediction)


def measure_all(
    metrics: Mapping[str, Metric], summaries: Iterable[Summary]
) -> tuple[dict[str, list[float]], dict[str, dict[int, str]]]:
    """By metric, a value for each summary of one dataset, and by position why any is NaN."""
    values: dict[str, list[float]] = {name: [] for name in metrics}
    reasons: dict[str, dict[int, str]] = defaultdict(dict)
    of_counts = {name: metric for name, metric in metrics.items() if metric.needs == "counts"}
    counts = []
    for position, summary in enumerate(summaries):
        counts.append(summary.counts)
        for name in (name for name in metrics if name not in of_counts):
            try:
                values[name].append(_measure(metrics[name], summary))
            except UndefinedMetric as reason:
                values[name].append(np.nan)
                reasons[name][position] = str(reason)
    if counts:
        stacked = Counts.stacked(counts)
        for name, metric in of_counts.items():
            try:
                found, why = measure_counts(metric, stacked), "the metric returned nan"
            except UndefinedMetric as reason:
                found, why = np.full(len(counts), np.nan), str(reason)
            values[name] = found.tolist()
            reasons[name] = dict.fromkeys(np.flatnonzero(np.isnan(found)).tolist(), why)
    return values, reasons


def _measure(metric: Metric, summary: Summary) -> float:
    if metric.needs == "curve":
        return measure_curves(metric, summary.curves)
    return summary.measure_rows(metric)
