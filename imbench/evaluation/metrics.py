"""The built-in metrics."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np

from imbench.evaluation.counts import Counts, Curve, share
from imbench.registry.hooks import hookimpl
from imbench.registry.records import Metric, Needs


def recall(c: Counts) -> np.ndarray:
    return share(c.tp, c.tp + c.fn)


def specificity(c: Counts) -> np.ndarray:
    return share(c.tn, c.tn + c.fp)


def precision(c: Counts) -> np.ndarray:
    return share(c.tp, c.tp + c.fp)


def balanced_accuracy(c: Counts) -> np.ndarray:
    return c.recalls.sum(axis=0) / np.count_nonzero(c.actual, axis=0)


def g_mean(c: Counts) -> np.ndarray:
    is_present = c.actual > 0
    product = np.where(is_present, c.recalls, 1.0).prod(axis=0)
    return np.sqrt(product) if c.n_classes == 2 else product ** (1 / is_present.sum(axis=0))


def f1(c: Counts) -> np.ndarray:
    involved = c.actual + c.predicted
    by_class = share(2 * c.correct, involved)
    return by_class[1] if c.n_classes == 2 else by_class.sum(0) / np.count_nonzero(involved, 0)


def f1_negative(c: Counts) -> np.ndarray:
    return share(2 * c.tn, 2 * c.tn + c.fp + c.fn)


def accuracy(c: Counts) -> np.ndarray:
    return c.correct.sum(axis=0) / c.actual.sum(axis=0)


def mcc(c: Counts) -> np.ndarray:
    actual, predicted = c.actual, c.predicted
    covariance = c.correct.sum(axis=0) * actual.sum(axis=0) - (actual * predicted).sum(axis=0)
    spreads = [(sizes * (sizes.sum(axis=0) - sizes)).sum(axis=0) for sizes in (actual, predicted)]
    return share(covariance, np.sqrt(spreads[0] * spreads[1]))


def expected_cost(c: Counts) -> np.ndarray:
    return (c.matrix * c.costs).sum(axis=(0, 1)) / c.actual.sum(axis=0)


def roc_auc(curve: Curve) -> float:
    tp, fp = curve.tp, curve.fp
    area = fp[0] * tp[0] + (fp[1:] - fp[:-1]) @ (tp[1:] + tp[:-1])
    return area / (2 * tp[-1] * fp[-1])


def average_precision(curve: Curve) -> float:
    tp = curve.tp
    precisions = share(tp, tp + curve.fp)
    return (tp[0] * precisions[0] + ((tp[1:] - tp[:-1]) * precisions[1:]).sum()) / tp[-1]


def ks(curve: Curve) -> float:
    return np.abs(curve.tp / curve.tp[-1] - curve.fp / curve.fp[-1]).max()


def recall_at_1pct_fpr(curve: Curve) -> float:
    """Rows that tie at the threshold count in proportion, as if drawn at random."""
    tp, fp, allowed = np.append(0, curve.tp), np.append(0, curve.fp), 0.01 * curve.fp[-1]
    last = np.searchsorted(fp, allowed * (1 + 1e-9), side="right") - 1
    return np.interp(allowed, fp[last : last + 2], tp[last : last + 2]) / tp[-1]


def recall_in_top(curve: Curve, review: float) -> float:
    """Rows that tie at the edge of the budget count in proportion, as if drawn at random."""
    rows, tp = np.append(0, curve.tp + curve.fp), np.append(0, curve.tp)
    return np.interp(review * rows[-1], rows, tp) / tp[-1]


def recall_at_precision(curve: Curve, least: float) -> float:
    return curve.tp[curve.tp >= least * (curve.tp + curve.fp)].max(initial=0) / curve.tp[-1]


def brier(y: np.ndarray, probability: np.ndarray, sample_weight: np.ndarray | None = None) -> float:
    if probability.ndim == 1:
        errors = np.square(probability - y)
    else:
        errors = np.square(probability - np.eye(probability.shape[1])[y]).sum(axis=1)
    return np.average(errors, weights=sample_weight)


def log_loss(
    y: np.ndarray, probability: np.ndarray, sample_weight: np.ndarray | None = None
) -> float:
    if probability.ndim == 1:
        of_truth = np.where(y == 1, probability, 1 - probability)
    else:
        of_truth = probability[np.arange(len(y)), y]
    return -np.average(np.log(np.maximum(of_truth, np.finfo(float).eps)), weights=sample_weight)


def metric_of_share(settings: Mapping[str, Any]) -> Metric | None:
    """What ranks the methods where the aim is a share: a `review` budget, or a `precision`."""
    if review := settings.get("review"):
        function = partial(recall_in_top, review=review)
        text = f"Share of the positives among the top {100 * review:g}% of the scores"
    elif least := settings.get("precision"):
        function = partial(recall_at_precision, least=least)
        text = f"The most recall of any threshold with a precision of {100 * least:g}%"
    else:
        return None
    return Metric(function.func.__name__, function, needs="curve", description=text)


def _metric(function: Callable[..., Any], needs: Needs, text: str, **options: bool) -> Metric:
    return Metric(function.__name__, function, needs=needs, description=text, **options)


@hookimpl
def imbench_metrics() -> list[Metric]:
    two_classes, score = _metric, partial(_metric, multiclass=True)
    loss = partial(score, greater_is_better=False)
    return [
        score(balanced_accuracy, "counts", "Mean of the classes' recalls"),
        score(g_mean, "counts", "Geometric mean of the classes' recalls"),
        score(f1, "counts", "F-measure of the positive class, or its mean over several classes"),
        two_classes(f1_negative, "counts", "F-measure of the negative class"),
        two_classes(precision, "counts", "Share of flagged rows that are positive"),
        two_classes(recall, "counts", "Share of positives caught"),
        two_classes(specificity, "counts", "Share of negatives cleared"),
        score(accuracy, "counts", "Share of rows classified correctly"),
        score(mcc, "counts", "Matthews correlation coefficient"),
        score(roc_auc, "curve", "Area under the ROC curve"),
        score(average_precision, "curve", "Precision at each positive's score, averaged"),
        two_classes(ks, "curve", "Kolmogorov-Smirnov distance between the two classes' scores"),
        two_classes(recall_at_1pct_fpr, "curve", "Recall when 1% of the negatives are flagged"),
        loss(brier, "probabilities", "Mean squared error of the probabilities"),
        loss(log_loss, "probabilities", "Mean negative log-likelihood of the probabilities"),
        loss(
            expected_cost,
            "counts",
            "Cost per row; without costs, a missed positive costs the imbalance ratio",
        ),
    ]
