"""What a model loses when one of the table's own columns is shuffled (Breiman 2001)."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from imbench.data.truth import Truth
from imbench.deployment.model import Model
from imbench.deployment.scoring.labelled_rows import LabelledRows
from imbench.evaluation.scoring import UndefinedMetric, measure
from imbench.registry.records import Metric

SHUFFLES = 5
FEWEST_ROWS, MOST_ROWS = 500, 5000
# Of a sample, which is scored again for each column and shuffle.
MOST_CELLS = 150_000


def permutation_importance(
    model: Model, labelled: LabelledRows, metrics: Sequence[Metric]
) -> pd.DataFrame:
    """A row for each column, the most important first; ``attrs["rows"]`` is the sample's size.

    Each metric has a column of its mean loss over the shuffles, and ``METRIC_std``.
    """
    features, generator = labelled.features, np.random.RandomState(0)
    size = min(max(MOST_CELLS // features.shape[1], FEWEST_ROWS), MOST_ROWS)
    rows, truth = _sample(labelled.truth, size, generator)
    # A sampled row takes its value from any row, as if the whole column had been shuffled.
    donors = [generator.permutation(len(features))[rows] for _ in range(SHUFFLES)]
    sample = features.iloc[rows].reset_index(drop=True)

    def gains(frame: pd.DataFrame) -> np.ndarray:
        prediction = model.decision.apply(model.score_features(frame), truth.row_costs)
        found = np.full(len(metrics), np.nan)
        for place, metric in enumerate(metrics):
            try:
                value = measure(metric, truth, prediction)
            except UndefinedMetric:
                continue
            found[place] = value if metric.greater_is_better else -value
        return found

    def shuffled(name: str, donor: np.ndarray) -> pd.DataFrame:
        frame = sample.copy(deep=False)
        frame[name] = features[name].array.take(donor)
        return frame

    intact = gains(sample)
    losses = intact - np.array([[gains(shuffled(n, donor)) for donor in donors] for n in features])
    table = pd.DataFrame(index=features.columns.rename("column"))
    for place in np.flatnonzero(~np.isnan(losses).any(axis=(0, 1))).tolist():
        table[metrics[place].name] = losses[..., place].mean(axis=1)
        table[f"{metrics[place].name}_std"] = losses[..., place].std(axis=1, ddof=1)
    table.attrs["rows"] = len(rows)
    return table.sort_values(list(table.columns[::2]), ascending=False, kind="stable")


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
