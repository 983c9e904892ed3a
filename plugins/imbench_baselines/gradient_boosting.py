"""scikit-learn's histogram gradient boosting, on columns prepared so that it is safe and quick."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.ensemble import HistGradientBoostingClassifier

from imbench_baselines.base import Classifier

BINS = 255
# The library fails on a column that is empty, if only in the 200,000 rows it samples for binning.
SMALLEST_KNOWN_SHARE = 1e-4
CHECKS = {"dtype": np.float64, "ensure_all_finite": "allow-nan"}


class GradientBoosting(Classifier):
    """`HistGradientBoostingClassifier`, whose parameters these are; `categorical` is a mask.

    Empty columns are made constant, and numbers are binned at their quantiles beforehand: with
    class weights the library takes longer over that than over the boosting. There is no early
    stopping, which would hold out some of very few positives.
    """

    monotonic_cst: ArrayLike | None = None  # For models that were saved without it.

    def __init__(
        self,
        *,
        learning_rate: float = 0.1,
        max_iter: int = 100,
        max_leaf_nodes: int = 31,
        min_samples_leaf: int = 20,
        l2_regularization: float = 0.0,
        class_weight: Any = None,
        categorical: ArrayLike | None = None,
        monotonic_cst: ArrayLike | None = None,
        random_state: Any = None,
    ) -> None:
        self.learning_rate = learning_rate
        self.max_iter = max_iter
        self.max_leaf_nodes = max_leaf_nodes
        self.min_samples_leaf = min_samples_leaf
        self.l2_regularization = l2_regularization
        self.class_weight = class_weight
        self.categorical = categorical
        self.monotonic_cst = monotonic_cst
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        features, codes = self._training_rows(X, y, **CHECKS)
        self.empty_ = np.mean(~np.isnan(features), axis=0) < SMALLEST_KNOWN_SHARE
        self.edges_ = [_quantile_edges(column) for column in features.T]
        params = self.get_params()
        self.estimator_ = HistGradientBoostingClassifier(
            categorical_features=params.pop("categorical"), early_stopping=False, **params
        ).fit(self._binned(features), self.classes_[codes], sample_weight)
        self.n_iter_ = self.estimator_.n_iter_
        return self

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        binned = self._binned(self._new_rows(X, **CHECKS))
        return self.estimator_.predict_proba(binned)

    def _binned(self, features: np.ndarray) -> np.ndarray:
        binned = features.copy()
        for column, edges in zip(binned.T, self.edges_, strict=True):
            if edges is not None:
                known = ~np.isnan(column)
                column[known] = np.searchsorted(edges, column[known])
        binned[:, self.empty_] = 0
        return binned

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


def _quantile_edges(column: np.ndarray) -> np.ndarray | None:
    """None for a column with few enough values, as every column of category codes has."""
    known = np.sort(column[~np.isnan(column)])
    if np.count_nonzero(np.diff(known)) < BINS:
        return None
    above = np.arange(1, BINS) * len(known) // BINS
    return np.unique((known[above - 1] + known[above]) / 2)
