"""The libraries' forests, made safe for resampled and for weighted rows."""

from typing import Self

import numpy as np
from imblearn.ensemble import BalancedRandomForestClassifier
from numpy.typing import ArrayLike
from sklearn.ensemble import RandomForestClassifier

from imbench_baselines.base import weights_within_classes


class RandomForest(RandomForestClassifier):
    """scikit-learn's forest, in which a whole `max_samples` is the most rows that a tree draws."""

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        most = self.get_params()["max_samples"]
        if isinstance(most, int):
            self.set_params(max_samples=min(most, len(np.asarray(y))))
        try:
            return super().fit(X, y, sample_weight)
        finally:
            self.set_params(max_samples=most)


class BalancedForest(BalancedRandomForestClassifier):
    """imbalanced-learn's forest, in which the rows' weights cannot undo the balance."""

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        if sample_weight is not None:
            codes = np.unique(np.asarray(y), return_inverse=True)[1]
            sample_weight = weights_within_classes(sample_weight, codes)
        return super().fit(X, y, sample_weight)
