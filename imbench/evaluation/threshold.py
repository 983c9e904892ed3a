"""Choosing a threshold between two classes, or a weight for each of more, on out-of-fold scores."""

from collections.abc import Iterable

import numpy as np

from imbench.data.truth import Truth
from imbench.errors import InputError
from imbench.evaluation.counts import Counts, ScoreOrder
from imbench.evaluation.decision import log_scores
from imbench.evaluation.outcome import Prediction
from imbench.evaluation.scoring import measure, measure_counts
from imbench.registry.records import Metric

# A metric of labels is called once per threshold, so it is tried on this many at most.
MOST_THRESHOLDS = 256
FEWEST_TIED = 5


class Thresholds:
    """Every way to flag the rows from the top down: none, each distinct score more, and all."""

    def __init__(self, truth: Truth, score: np.ndarray) -> None:
        self._truth, self._score = truth, score
        self._order = ScoreOrder(score)
        distinct = self._order.distinct
        midpoints = distinct[:-1] / 2 + distinct[1:] / 2
        # Between neighbouring floats the midpoint can round down onto the lower score.
        between = np.where(midpoints > distinct[1:], midpoints, distinct[:-1])
        self.values = np.concatenate([[np.nextafter(distinct[0], np.inf)], between, distinct[-1:]])
        self._matrix = self._tally(truth.weights)

    def counts(self) -> Counts:
        """An entry for each of `values`."""
        at_stake = self._truth.error_costs
        spent = None if at_stake is None else self._tally(at_stake) * (1 - np.eye(2))[..., None]
        return Counts.tallied(self._matrix, spent, self._truth)

    def best(self, metric: Metric) -> float:
        """The threshold for which ``score >= threshold`` is best by the metric."""
        if metric.needs == "counts":
            tried, values = self.values, measure_counts(metric, self.counts())
        else:
            tried = self.values[self._worth_trying()]
            flagged = ((self._score >= threshold).astype(np.int8) for threshold in tried)
            predictions = (Prediction(self._score, "decision", labels) for labels in flagged)
            values = np.array([measure(metric, self._truth, p) for p in predictions])
        return _middle_of_best(tried, values if metric.greater_is_better else -values)

    def cheapest(self, cost_ratio: float) -> float:
        """The best threshold if a missed positive costs this many false alarms."""
        return _middle_of_best(self.values, -cost_ratio * self._matrix[1, 0] - self._matrix[0, 1])

    def flagging(self, share: float) -> float:
        """The threshold that comes nearest to flagging this share of the rows."""
        return float(self.values[np.abs(self.shares - share).argmin()])

    def precise_to(self, precision: float) -> float:
        """The lowest threshold with this precision; if there is none, one that flags nothing."""
        return float(self.values[np.flatnonzero(self.precisions >= precision).max(initial=0)])

    @property
    def precisions(self) -> np.ndarray:
        """With one more false alarm each, so that a lucky row at the top reaches no aim."""
        fp, tp = self._matrix[:, 1]
        return tp / (tp + fp + self._matrix[..., 0].sum() / len(self._score))

    @property
    def shares(self) -> np.ndarray:
        """Of the rows that each of `values` flags."""
        flagged = self._matrix[:, 1].sum(axis=0)
        return flagged / flagged[-1]

    def _tally(self, amounts: np.ndarray | None) -> np.ndarray:
        tp, fp = (np.append(0.0, run) for run in self._order.by_class(self._truth.y, amounts))
        return np.array([[fp[-1] - fp, fp], [tp[-1] - tp, tp]])

    def _worth_trying(self) -> np.ndarray:
        """Every threshold if there are few; else the two ends and those just below a positive."""
        tp = self._matrix[1, 1]
        if len(tp) <= MOST_THRESHOLDS:
            return np.arange(len(tp))
        gains = np.concatenate([[0], np.flatnonzero(np.diff(tp)) + 1, [len(tp) - 1]])
        return np.unique(gains[np.linspace(0, len(gains) - 1, MOST_THRESHOLDS).round().astype(int)])


def threshold_among_ties(truth: Truth, score: np.ndarray, review: float, chosen: float) -> float:
    """`chosen`, unless many rows tie at the edge of the budget: then the best that ties allow."""
    thresholds = Thresholds(truth, score)
    after = int(np.searchsorted(thresholds.shares, review))
    below, above = thresholds.shares[after - 1 : after + 1]
    if above - below < max(review / 4, FEWEST_TIED / len(score)):
        return chosen
    if min(review - below, above - review) > review / 2:
        possible = ", ".join(f"{share:.1%}" for share in thresholds.shares[max(after - 2, 1) :][:4])
        raise InputError(
            f"A `review` budget of {100 * review:g}% cannot be met, since many rows get the same "
            f"score. The nearest shares that a threshold can flag are {possible}."
        )
    return thresholds.flagging(review)


def _middle_of_best(thresholds: np.ndarray, gains: np.ndarray) -> float:
    tied = np.flatnonzero(gains >= np.nanmax(gains) - 1e-12)
    return float(thresholds[tied[len(tied) // 2]])


# Changes to one log weight, smallest first so that a tie moves least. A finer grid would fit the
# noise of the rare classes.
STEPS = np.array([0, -0.25, 0.25, -0.5, 0.5, -1, 1, -1.5, 1.5, -2.5, 2.5, -4, 4])
PASSES = 2


def best_class_weights(metric: Metric, truth: Truth, prediction: Prediction) -> list[float]:
    """Coordinate ascent from the best of: equal weights, inverse frequencies, and half-way."""
    z = log_scores(prediction.score, prediction.score_kind)
    sizes = np.bincount(truth.y, truth.weights, truth.n_classes)
    rarity = -np.log(np.where(sizes > 0, sizes, sizes.max()))
    # Decision scores have no natural unit.
    unit = 1.0 if prediction.score_kind == "probability" else min(float(z.std()) / 2, 10.0)

    def best(labellings: Iterable[np.ndarray]) -> int:
        if metric.needs == "counts":
            counts = Counts.stacked([Counts.of(truth, labels) for labels in labellings])
            values = measure_counts(metric, counts)
        else:
            labelled = (Prediction(z, "decision", labels) for labels in labellings)
            values = np.array([measure(metric, truth, p) for p in labelled])
        return int(np.nanargmax((values if metric.greater_is_better else -values).round(12)))

    starts = [unit * power * rarity for power in (0, 0.5, 1)]
    shifts = starts[best((z + start).argmax(axis=1) for start in starts)]
    rows = np.arange(len(z))
    for _ in range(PASSES):
        before = shifts.copy()
        for code in np.argsort(sizes, kind="stable"):
            others = z + shifts
            own = others[:, code].copy()
            others[:, code] = -np.inf
            rival = others.argmax(axis=1)
            lead = own - others[rows, rival]
            step = best(np.where(lead + unit * s > 0, code, rival) for s in STEPS)
            shifts[code] += unit * STEPS[step]
        if (shifts == before).all():
            break
    return np.exp(shifts - shifts.min()).tolist()
