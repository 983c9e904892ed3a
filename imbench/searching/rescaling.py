"""Moving out-of-fold scores onto the scale of the model that was fitted on all the rows.

A fit on more rows scores differently: a linear model is less sure of itself, and a booster runs for
more rounds. A calibration or a threshold from the folds' models would be off for the final one.
Both models have seen a fold's training rows, so their scores there show how the two scales relate.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from imbench.data.dataset import Dataset
from imbench.data.splits import Split
from imbench.evaluation.fitted import Fitted
from imbench.evaluation.outcome import Prediction, ScoreKind

# Quantiles that lie closer together toward the tails, where thresholds are.
SHARES = 1 / (1 + np.exp(-np.linspace(-5.5, 5.5, 23)))
MOST_ROWS = 4000


def rescaled(
    out_of_fold: Prediction,
    fits: Sequence[Fitted],
    final: Fitted,
    data: Dataset,
    inner: Sequence[Split],
) -> np.ndarray:
    """The folds' scores, as the final model would have given them. Several classes keep theirs.

    A model that memorises its positives makes the map of all rows overshoot, and that of the
    negatives fall short, so the two are averaged.
    """
    if final.n_classes > 2:
        return out_of_fold.score
    samples = [split.train[:: len(split.train) // MOST_ROWS + 1] for split in inner]
    seen = np.unique(np.concatenate(samples))
    of_final, moved = final.scores(data.X.iloc[seen]), []
    by_fold = np.split(out_of_fold.score, np.cumsum([len(split.test) for split in inner])[:-1])
    for fit, rows, own in zip(fits, samples, by_fold, strict=True):
        scales = np.array([fit.scores(data.X.iloc[rows]), of_final[np.searchsorted(seen, rows)]])
        parts = scales, scales[:, data.y[rows] == data.y[rows].min()]
        maps = (np.quantile(part, SHARES, axis=1).T for part in parts)
        moved.append(
            np.mean([_mapped(own, out_of_fold.score_kind, *pair) for pair in maps], axis=0)
        )
    return np.concatenate(moved)


def _mapped(
    score: np.ndarray, kind: ScoreKind, before: np.ndarray, after: np.ndarray
) -> np.ndarray:
    shifts = pd.Series(after - before).groupby(before).mean()
    if kind == "probability":
        shifts = shifts.reindex(shifts.index.union([0.0, 1.0]), fill_value=0.0)
    score = score + np.interp(score, shifts.index, shifts)
    return score.clip(0, 1) if kind == "probability" else score
