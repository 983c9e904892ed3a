"""The published MSD models on features that are fair to them. The paper leaves those open."""

from __future__ import annotations

import warnings
from itertools import count
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import validate_data

from imbench_lp.base import COLLAPSED_SHARE
from imbench_lp.msd import MSDClassifier

# Beyond this share of the rows on the hyperplane, a function is on its way to collapse.
CROWDED_SHARE = COLLAPSED_SHARE / 5
# So is one with most rows this near to it, in distances between the classes' mean scores.
NEAR = 0.1


class CommonScaleMSD(MSDClassifier):
    """`MSDClassifier` on weights of evidence, scaled so that the class means of each are 1 apart.

    Where the coefficients' sizes sum to 1, the least deviation would otherwise come from the column
    with the least spread, which is the least informative. A column with one dominant bin can also
    put most rows on or near the hyperplane, at little cost. Such columns are added to another, as
    naive Bayes would add them, and the model is solved again.

    Its parameters are those of `MSDClassifier`; `epsilon` and `delta` refer to the scaled features.

    Attributes
    ----------
    features_ : list of lists
        The columns that are summed in each feature.
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        table, labels = validate_data(self, X, y, dtype=np.float64)
        features = [[column] for column in range(table.shape[1])]
        for attempt in count():
            scaled = table @ (mix := _mix(table, labels, features))
            with warnings.catch_warnings(record=True, action="always") as told:
                model = MSDClassifier(**self.get_params()).fit(scaled, labels)
            sizes = np.abs(model.coef_[0])
            used, may_join = sizes > 0.1 * sizes.max(), len(features) > 1 and sizes.any()
            if not may_join or not _is_crowded(model.decision_function(scaled), labels):
                break
            features = _joined(features, used, scaled.std(axis=0), 2**attempt)
        for warning in told or ():
            warnings.warn(warning.message, stacklevel=2)
        fitted = {name: value for name, value in vars(model).items() if name.endswith("_")}
        self.__dict__.update(fitted, n_features_in_=table.shape[1], features_=features)
        self.coef_ = model.coef_ @ mix.T
        self.dropped_features_ = np.flatnonzero(mix[:, model.dropped_features_].any(axis=1))
        return self


def _mix(table: np.ndarray, labels: np.ndarray, features: list[list[int]]) -> np.ndarray:
    """The matrix that turns the columns into the scaled features."""
    mix = np.zeros((table.shape[1], len(features)))
    for place, columns in enumerate(features):
        mix[columns, place] = 1
    is_first = labels == labels[0]
    if is_first.all():
        return mix
    gaps = np.abs((table[is_first].mean(axis=0) - table[~is_first].mean(axis=0)) @ mix)
    return mix / np.where(gaps > 1e-12, gaps, 1)


def _is_crowded(scores: np.ndarray, labels: np.ndarray) -> bool:
    gap = abs(scores[labels == labels[0]].mean() - scores[labels != labels[0]].mean())
    on, near = (np.mean(np.abs(scores) < distance) for distance in (1e-6, NEAR * gap))
    return bool(on > CROWDED_SHARE or near > COLLAPSED_SHARE)


def _joined(
    features: list[list[int]], used: np.ndarray, spreads: np.ndarray, more: int
) -> list[list[int]]:
    """The used features as one, with the `more` most telling of the others."""
    joining = used.copy()
    joining[np.argsort(np.where(used | (spreads == 0), np.inf, spreads))[:more]] = True
    together = [column for place in np.flatnonzero(joining) for column in features[place]]
    return [together, *(features[place] for place in np.flatnonzero(~joining))]
