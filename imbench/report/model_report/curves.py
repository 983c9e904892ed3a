"""The points of the report's curves. Rows count by their weights throughout."""

from dataclasses import replace

import numpy as np

from imbench.data.truth import Truth
from imbench.evaluation.counts import Counts, Curve, share
from imbench.evaluation.decision import Decision
from imbench.evaluation.metrics import expected_cost
from imbench.evaluation.outcome import Prediction
from imbench.evaluation.threshold import Thresholds

Points = tuple[np.ndarray, np.ndarray]
MOST_POINTS = 400
CALIBRATION_BINS, FINER_TOPS, FEWEST_IN_BIN = 10, (0.05, 0.01, 0.002), 50
# Lift among fewer rows than this share of them is mostly noise.
LIFT_SHARES = np.linspace(0.01, 1, 100)
WEIGHT_FACTORS = np.geomspace(0.01, 100, 33)


def roc(curve: Curve) -> Points:
    fp, tp = np.append(0, curve.fp), np.append(0, curve.tp)
    return _thinned(fp / fp[-1], tp / tp[-1])


def precision_recall(curve: Curve) -> Points:
    """Steps, each at the precision where its recall is first reached: average precision's area."""
    is_gain = np.diff(curve.tp, prepend=0) > 0
    tp, fp = curve.tp[is_gain], curve.fp[is_gain]
    precision = tp / (tp + fp)
    return _thinned(np.append(0, tp / tp[-1]), np.append(precision[0], precision))


def recall_within(curve: Curve, shares: np.ndarray) -> np.ndarray:
    """The recall in each top share of the rows. Rows that tie at its edge count in proportion."""
    rows, tp = np.append(0, curve.tp + curve.fp), np.append(0, curve.tp)
    return np.interp(shares * rows[-1], rows, tp) / tp[-1]


def lift(curve: Curve) -> Points:
    return LIFT_SHARES, recall_within(curve, LIFT_SHARES) / LIFT_SHARES


def calibration(
    is_class: np.ndarray, probability: np.ndarray, weights: np.ndarray | None
) -> Points:
    """The mean probability and the observed rate in each tenth of the rows.

    The top tenth, where a rare class is decided, is divided further if it has the rows for that.
    """
    finer = [1 - top for top in FINER_TOPS if top * len(probability) >= FEWEST_IN_BIN]
    edges = np.quantile(probability, [*np.arange(1, CALIBRATION_BINS) / CALIBRATION_BINS, *finer])
    bins = np.searchsorted(edges, probability)
    weights = np.ones(len(bins)) if weights is None else weights
    sizes = np.bincount(bins, weights)
    predicted, observed = (np.bincount(bins, weights * part) for part in (probability, is_class))
    return share(predicted, sizes)[sizes > 0], share(observed, sizes)[sizes > 0]


def cost_by_threshold(truth: Truth, score: np.ndarray) -> Points:
    thresholds = Thresholds(truth, score)
    return _thinned(thresholds.values, expected_cost(thresholds.counts()))


def cost_by_weight(truth: Truth, prediction: Prediction, decision: Decision, code: int) -> Points:
    """What stands for a threshold among several classes: one class's weight, times a factor."""
    costs = []
    for factor in WEIGHT_FACTORS:
        weights = list(decision.class_weights or [1.0] * truth.n_classes)
        weights[code] *= factor
        y_pred = replace(decision, class_weights=weights).apply(prediction).y_pred
        costs.append(expected_cost(Counts.of(truth, y_pred)))
    return WEIGHT_FACTORS, np.array(costs)


def _thinned(x: np.ndarray, y: np.ndarray) -> Points:
    """Points at even distances along the line, so that steep stretches keep their shape."""
    if len(x) <= MOST_POINTS:
        return x, y
    steps = sum(np.abs(np.diff(part, prepend=part[0])) / (np.ptp(part) or 1) for part in (x, y))
    travelled = np.cumsum(steps)
    kept = np.searchsorted(travelled, np.linspace(0, travelled[-1], MOST_POINTS))
    kept = np.union1d(kept, [y.argmin(), len(x) - 1])
    return x[kept], y[kept]
