"""What a model loses when one of the table's own columns is shuffled (Breiman 2001)."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace

import numpy as np
import pandas as pd

from imbench.data.truth import Truth
from imbench.deployment.model import Model
from imbench.deployment.scoring.labelled_rows import LabelledRows
from imbench.evaluation.outcome import Prediction
from imbench.evaluation.scoring import UndefinedMetric, measure
from imbench.registry.records import Metric

SHUFFLES = 5
FEWEST_ROWS, MOST_ROWS = 500, 5000
# Of a sample, which each member scores again for each column and shuffle.
MOST_CELLS, CELLS_AT_ONCE = 150_000, 4_000_000


def permutation_importance(
    model: Model, labelled: LabelledRows, metrics: Sequence[Metric]
) -> pd.DataFrame:
    """A row for each column, the most important first; ``attrs["rows"]`` is the sample's size.

    Each metric has a column of its mean loss over the shuffles, and ``METRIC_std``.
    """
    features, generator = labelled.features, np.random.RandomState(0)
    cells = MOST_CELLS // len(model.fits_)
    size = min(max(cells // features.shape[1], FEWEST_ROWS), MOST_ROWS)
    rows, truth = _sample(labelled.truth, size, generator)

    def gains(prediction: Prediction) -> Iterator[float]:
        for metric in metrics:
            try:
                value = measure(metric, truth, model.decision.apply(prediction, truth.row_costs))
            except UndefinedMetric:
                value = np.nan
            yield value if metric.greater_is_better else -value

    found = []
    for shuffle in range(SHUFFLES):
        # Each shuffle asks another of a member's folds, which spares most of the time.
        voters = copy(model)
        voters.fits_ = tuple((fits[shuffle % len(fits)],) for fits in model.fits_)
        # A sampled row takes its value from any row, as if the whole column had been shuffled.
        donors = generator.permutation(len(features))[rows]
        found.append([list(gains(each)) for each in _shuffled(voters, features, rows, donors)])
    by_column = np.swapaxes(found, 0, 1)
    losses = by_column[0] - by_column[1:]
    table = pd.DataFrame(index=features.columns.rename("column"))
    for place in np.flatnonzero(~np.isnan(losses).any(axis=(0, 1))).tolist():
        table[metrics[place].name] = losses[..., place].mean(axis=1)
        table[f"{metrics[place].name}_std"] = losses[..., place].std(axis=1, ddof=1)
    table.attrs["rows"] = len(rows)
    return table.sort_values(list(table.columns[::2]), ascending=False, kind="stable")


def _shuffled(
    model: Model, features: pd.DataFrame, rows: np.ndarray, donors: np.ndarray
) -> Iterator[Prediction]:
    """For the intact rows, then with each column from the donors. Many go into one call."""
    places = np.arange(-1, features.shape[1])[:, None]
    calls = len(places) * len(rows) * features.shape[1] // CELLS_AT_ONCE + 1
    for batch in np.array_split(places, min(calls, len(places))):
        columns = {
            name: column.array.take(np.where(batch == place, donors, rows).ravel())
            for place, (name, column) in enumerate(features.items())
        }
        scored = model.score_features(pd.DataFrame(columns, copy=False))
        parts = (np.split(part, len(batch)) for part in (scored.score, scored.y_pred))
        yield from (Prediction(s, scored.score_kind, y) for s, y in zip(*parts, strict=True))


def _sample(truth: Truth, size: int, generator: np.random.RandomState) -> tuple[np.ndarray, Truth]:
    """Rare classes are kept whole, and the others are thinned and weighted up to their size."""
    if len(truth.y) <= size:
        return np.arange(len(truth.y)), truth
    sizes = np.bincount(truth.y)
    caps = np.arange(1, size + 1)
    cap = caps[np.minimum.outer(caps, sizes).sum(axis=1) <= size].max()
    of_class = (np.flatnonzero(truth.y == code) for code in range(len(sizes)))
    rows = np.sort(np.concatenate([generator.permutation(own)[:cap] for own in of_class]))
    taken = truth.take(rows)
    stands_for = np.maximum(sizes / cap, 1)[taken.y]
    weights = stands_for if taken.weights is None else stands_for * taken.weights
    return rows, replace(taken, weights=weights)
