"""The interval of one metric on one set of predictions, by a jackknife over the test rows."""

from collections.abc import Iterator, Sequence
from math import nan, sqrt
from typing import NamedTuple

import numpy as np

from imbench.data.truth import Truth
from imbench.evaluation.counts import Counts
from imbench.evaluation.outcome import Prediction
from imbench.evaluation.scoring import UndefinedMetric, measure, measure_counts
from imbench.ranking.significance import half_width
from imbench.registry.records import Metric

BLOCKS = 100
FEWEST_BLOCKS = 20
# About how many rows a metric may read for one set of predictions.
MOST_ROWS_READ = 4_000_000
# With this many rows of every class, a block can be scored alone.
ENOUGH_ALONE = 50


class Jackknife:
    """Test rows dealt into blocks, with the rows of a group together.

    Parameters
    ----------
    parts
        The number of splits that share the work, each with a `Jackknife` of its own.

    Attributes
    ----------
    rarest
        The rows, or the groups with rows, of the rarest class among them.
    freedom
        The degrees of freedom of a variance; 0 if there is none to be had.
    """

    def __init__(self, truth: Truth, groups: np.ndarray | None, parts: int = 1) -> None:
        self._truth, n_rows = truth, len(truth.y)
        unit = np.arange(n_rows) if groups is None else np.unique(groups, return_inverse=True)[1]
        n_units = int(unit.max()) + 1
        holders = [np.count_nonzero(np.bincount(unit[truth.y == c])) for c in np.unique(truth.y)]
        self.rarest = int(min(holders))

        affordable = min(BLOCKS, max(MOST_ROWS_READ // n_rows, FEWEST_BLOCKS))
        needed = min(max(affordable // parts, 4), n_units)
        full_blocks = min(BLOCKS // parts, self.rarest // ENOUGH_ALONE)
        self._alone, self._count = full_blocks >= needed, max(full_blocks, needed)
        # Unlike Generator's, the stream of RandomState is the same in every NumPy release.
        self._block = (np.random.RandomState(0).permutation(n_units) % self._count)[unit]
        self.freedom = min(self._count, self.rarest) - 1

    def deviations(self, metric: Metric, prediction: Prediction) -> np.ndarray:
        """A number a block, whose squares add up to the metric's variance; NaN if it has none.

        Two methods' deviations subtract to give those of their difference.
        """
        try:
            if metric.needs == "counts":
                values = measure_counts(metric, self._counts(prediction.y_pred))
            else:
                values = np.array([measure(metric, *part) for part in self._samples(prediction)])
        except UndefinedMetric:
            return np.full(self._count, np.nan)
        others = max(self._count - 1, 1)
        return (values - values.mean()) * np.sqrt(
            (1 / others if self._alone else others) / self._count
        )

    def _counts(self, y_pred: np.ndarray) -> Counts:
        """Those of all `_samples` at once, since counts add up over blocks."""
        truth, shape = self._truth, (self._truth.n_classes, self._truth.n_classes, self._count)
        cells = np.ravel_multi_index((truth.y, y_pred, self._block), shape)

        def tally(amounts: np.ndarray | None) -> np.ndarray:
            own = np.bincount(cells, amounts, np.prod(shape)).reshape(shape).astype(float)
            return own if self._alone else own.sum(axis=2, keepdims=True) - own

        at_stake = truth.error_costs
        spent = None if at_stake is None else tally(at_stake * (truth.y != y_pred))
        return Counts.tallied(tally(truth.weights), spent, truth)

    def _samples(self, prediction: Prediction) -> Iterator[tuple[Truth, Prediction]]:
        """All rows but one block's or, where that is enough, each block alone: a single pass."""
        for block in range(self._count):
            rows = np.flatnonzero((self._block == block) == self._alone)
            part = Prediction(
                prediction.score[rows], prediction.score_kind, prediction.y_pred[rows]
            )
            yield self._truth.take(rows), part


class Interval(NamedTuple):
    value: float
    low: float
    high: float


def metric_interval(
    metric: Metric, truth: Truth, prediction: Prediction, groups: np.ndarray | None = None
) -> Interval:
    """The metric's value, with the 95% interval of this fitted model's score on such rows.

    Rows with the same code in `groups` are taken as one draw. The ends are NaN where a class has
    too few rows to give any. Raises `UndefinedMetric`, as `measure` does.
    """
    value, knife = measure(metric, truth, prediction), Jackknife(truth, groups)
    variance = float(np.square(knife.deviations(metric, prediction)).sum())
    if not knife.freedom or np.isnan(variance):
        return Interval(value, nan, nan)
    lowest, highest = _bounds(metric, truth)
    if not lowest <= value <= highest or lowest == highest:
        half = float(half_width(np.sqrt(variance), np.array(knife.freedom)))
        return Interval(value, value - half, value + half)

    # As a share of its range, among as many rows as would give a share this variance.
    span = highest - lowest
    share = (value - lowest) / span
    spread = share * (1 - share)
    per_row = variance / span**2 / spread if spread > 1e-12 else 1 / knife.rarest
    low, high = (lowest + span * end for end in _wilson(share, per_row, knife.freedom))
    return Interval(value, min(max(low, lowest), value), max(min(high, highest), value))


def _bounds(metric: Metric, truth: Truth) -> tuple[float, float]:
    """The range of zero and the metric's values when every row is right and when none is."""
    ends = [0.0]
    for shift in (0, 1):
        labels = ((truth.y + shift) % truth.n_classes).astype(np.int8)
        score = labels.astype(float) if truth.n_classes == 2 else np.eye(truth.n_classes)[labels]
        try:
            ends.append(measure(metric, truth, Prediction(score, "probability", labels)))
        except UndefinedMetric:
            return nan, nan
    return min(ends), max(ends)


def share_interval(
    is_counted: np.ndarray, weights: np.ndarray | None, groups: np.ndarray | None
) -> Interval:
    """The share of some rows that count. Those with the same code in `groups` are one draw."""
    weights = np.ones(len(is_counted)) if weights is None else weights
    if not weights.any():
        return Interval(nan, nan, nan)
    weights = weights / weights.sum()
    share = float(np.clip(weights @ is_counted, 0, 1))
    unit = np.arange(len(weights)) if groups is None else np.unique(groups, return_inverse=True)[1]
    deviations, sizes = (np.bincount(unit, weights * own) for own in (is_counted - share, 1))
    if len(sizes) < 2:
        return Interval(share, nan, nan)
    spread = share * (1 - share)
    per_row = deviations @ deviations / spread if spread > 1e-12 else sizes @ sizes
    low, high = _wilson(share, float(per_row), len(sizes) - 1)
    return Interval(share, min(max(low, 0), share), max(min(high, 1), share))


def difference_interval(
    metric: Metric, truth: Truth, predictions: Sequence[Prediction], groups: np.ndarray | None
) -> Interval:
    """The first prediction's value less the second's. Both are judged on the same blocks."""
    knife = Jackknife(truth, groups)
    own, other = predictions
    value = measure(metric, truth, own) - measure(metric, truth, other)
    error = np.array(
        np.linalg.norm(knife.deviations(metric, own) - knife.deviations(metric, other))
    )
    half = float(half_width(error, np.array(knife.freedom))) if knife.freedom else nan
    return Interval(float(value), float(value - half), float(value + half))


def _wilson(share: float, per_row: float, freedom: int) -> tuple[float, float]:
    """Wilson's (1927) interval, for 1 / `per_row` rows.

    It stays within 0 and 1, and has a width even when every one of a few positives was caught.
    """
    pull = float(half_width(np.array(1.0), np.array(freedom))) ** 2 * per_row
    centre, half = share + pull / 2, sqrt(pull * share * (1 - share) + pull**2 / 4)
    return (centre - half) / (1 + pull), (centre + half) / (1 + pull)
