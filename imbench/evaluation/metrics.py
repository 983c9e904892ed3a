"""The built-in metrics."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from imbench.registry.hooks import hookimpl
from imbench.registry.records import Metric

Costs = tuple[float, float] | None


@dataclass(frozen=True)
class Counts:
    """Confusion counts: one of each, or arrays with one entry per cut."""

    tp: Any
    fp: Any
    fn: Any
    tn: Any
    fn_cost: Any
    fp_cost: float

    @classmethod
    def of(cls, tp: Any, fp: Any, positives: Any, negatives: Any, costs: Costs) -> "Counts":
        tp, fp = np.asarray(tp, dtype=float), np.asarray(fp, dtype=float)
        fn_cost, fp_cost = costs or (_share(negatives, positives), 1.0)
        return cls(tp, fp, positives - tp, negatives - fp, fn_cost, fp_cost)


def ranked_counts(y_true: np.ndarray, score: np.ndarray) -> tuple[np.ndarray, ...]:
    """Each distinct score, highest first, with the positives and negatives at or above it."""
    order = np.argsort(score)[::-1]
    ordered = score[order]
    last_of_tie = np.append(np.flatnonzero(ordered[1:] != ordered[:-1]), len(score) - 1)
    tp = np.cumsum(y_true[order], dtype=float)[last_of_tie]
    return ordered[last_of_tie], tp, last_of_tie + 1 - tp


def _share(part: Any, whole: Any) -> Any:
    """A ratio that is 0 when its denominator is, as in scikit-learn."""
    return part / np.where(whole == 0, 1.0, whole)


def recall(c: Counts) -> Any:
    return _share(c.tp, c.tp + c.fn)


def specificity(c: Counts) -> Any:
    return _share(c.tn, c.tn + c.fp)


def precision(c: Counts) -> Any:
    return _share(c.tp, c.tp + c.fp)


def balanced_accuracy(c: Counts) -> Any:
    return (recall(c) + specificity(c)) / 2


def g_mean(c: Counts) -> Any:
    return np.sqrt(recall(c) * specificity(c))


def f1(c: Counts) -> Any:
    return _share(2 * c.tp, 2 * c.tp + c.fp + c.fn)


def f1_negative(c: Counts) -> Any:
    return _share(2 * c.tn, 2 * c.tn + c.fp + c.fn)


def accuracy(c: Counts) -> Any:
    return (c.tp + c.tn) / (c.tp + c.fp + c.fn + c.tn)


def mcc(c: Counts) -> Any:
    margins = (c.tp + c.fp) * (c.tp + c.fn) * (c.tn + c.fp) * (c.tn + c.fn)
    return _share(c.tp * c.tn - c.fp * c.fn, np.sqrt(margins))


def expected_cost(c: Counts) -> Any:
    return (c.fn_cost * c.fn + c.fp_cost * c.fp) / (c.tp + c.fp + c.fn + c.tn)


def roc_auc(y_true: np.ndarray, score: np.ndarray) -> float:
    _, tp, fp = ranked_counts(y_true, score)
    area = fp[0] * tp[0] + (fp[1:] - fp[:-1]) @ (tp[1:] + tp[:-1])
    return area / (2 * tp[-1] * fp[-1])


def average_precision(y_true: np.ndarray, score: np.ndarray) -> float:
    _, tp, fp = ranked_counts(y_true, score)
    precisions = tp / (tp + fp)
    return (tp[0] * precisions[0] + ((tp[1:] - tp[:-1]) * precisions[1:]).sum()) / tp[-1]


def ks(y_true: np.ndarray, score: np.ndarray) -> float:
    _, tp, fp = ranked_counts(y_true, score)
    return np.abs(tp / tp[-1] - fp / fp[-1]).max()


def brier(y_true: np.ndarray, probability: np.ndarray) -> float:
    return np.square(probability - y_true).mean()


def log_loss(y_true: np.ndarray, probability: np.ndarray) -> float:
    of_truth = np.where(y_true == 1, probability, 1 - probability)
    return -np.log(np.maximum(of_truth, np.finfo(float).eps)).mean()


@hookimpl
def imbench_metrics() -> list[Metric]:
    of_counts = {
        balanced_accuracy: "Mean of recall and specificity",
        g_mean: "Geometric mean of recall and specificity",
        f1: "F-measure of the positive class",
        f1_negative: "F-measure of the negative class",
        precision: "Share of flagged rows that are positive",
        recall: "Share of positives caught (the bads)",
        specificity: "Share of negatives cleared (the goods)",
        accuracy: "Share of rows classified correctly",
        mcc: "Matthews correlation coefficient",
    }
    of_scores = {
        roc_auc: "Area under the ROC curve",
        average_precision: "Precision averaged over the levels of recall",
        ks: "Kolmogorov-Smirnov distance between the two classes' scores",
    }
    of_probabilities = {
        brier: "Mean squared error of the probabilities",
        log_loss: "Mean negative log-likelihood of the probabilities",
    }
    return [
        *(Metric(f.__name__, f, needs="counts", description=t) for f, t in of_counts.items()),
        *(Metric(f.__name__, f, needs="scores", description=t) for f, t in of_scores.items()),
        *(
            Metric(f.__name__, f, needs="probabilities", greater_is_better=False, description=t)
            for f, t in of_probabilities.items()
        ),
        Metric(
            "expected_cost",
            expected_cost,
            needs="counts",
            greater_is_better=False,
            description="Cost per row; without costs, a missed positive costs the imbalance ratio",
        ),
    ]
