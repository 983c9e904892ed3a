"""The self-paced ensemble."""

from numbers import Integral
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils import check_random_state, check_scalar

from imbench_baselines.base import BinaryClassifier, new_seed, rows_by_class, weights_within_classes


class SelfPacedClassifier(BinaryClassifier):
    """Trees on balanced samples whose majority rows grow harder from tree to tree.

    A majority row's hardness is the probability that the trees so far give to the wrong class.
    The rows are put in equal-width bins of hardness, and tree i of n draws from each bin in
    proportion to ``1 / (mean hardness + tan(π i / 2n))``: at first mostly from the easy bins, in
    the end from all alike. Every tree sees the whole minority, and probabilities are averaged.

    Parameters
    ----------
    n_estimators : int, default=50
        The number of trees, counting the first, whose sample is uniform.
    n_bins : int, default=5
        The number of hardness bins.
    max_depth, min_samples_leaf, random_state
        As in scikit-learn's trees.

    Attributes
    ----------
    estimators_ : list of DecisionTreeClassifier

    References
    ----------
    Liu et al. (2020), Self-paced ensemble for highly imbalanced massive data classification.

    Examples
    --------
    >>> X, y = [[0], [1], [2], [3], [8], [9]], [0, 0, 0, 0, 1, 1]
    >>> SelfPacedClassifier(random_state=0).fit(X, y).predict([[1], [7]])
    array([0, 1])
    """

    def __init__(
        self,
        n_estimators: int = 50,
        *,
        n_bins: int = 5,
        max_depth: int | None = None,
        min_samples_leaf: int = 1,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.n_estimators = n_estimators
        self.n_bins = n_bins
        self.max_depth = max_depth
        self.min_samples_leaf = min_samples_leaf
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        check_scalar(self.n_estimators, "n_estimators", Integral, min_val=1)
        check_scalar(self.n_bins, "n_bins", Integral, min_val=1)
        features, codes = self._training_rows(X, y, dtype=np.float32)
        random = check_random_state(self.random_state)
        minority, majority = rows_by_class(codes)
        weights = weights_within_classes(sample_weight, codes)
        majority_features = features[majority]
        errors = np.zeros(len(majority))
        chances = None
        self.estimators_ = []
        for grown in range(1, self.n_estimators + 1):
            drawn = random.choice(majority, len(minority), replace=False, p=chances)
            rows = np.concatenate([minority, drawn])
            tree = self._tree(random).fit(features[rows], codes[rows], weights[rows])
            self.estimators_.append(tree)
            errors += tree.predict_proba(majority_features)[:, codes[minority[0]]]
            pace = np.tan(np.pi / 2 * grown / self.n_estimators)
            chances = draw_chances(errors / grown, self.n_bins, pace)
        return self

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """The mean of the trees' probabilities."""
        features = self._new_rows(X, dtype=np.float32)
        total = sum((tree.predict_proba(features) for tree in self.estimators_), np.zeros(2))
        return total / len(self.estimators_)

    def _tree(self, random: np.random.RandomState) -> DecisionTreeClassifier:
        return DecisionTreeClassifier(
            max_depth=self.max_depth,
            min_samples_leaf=self.min_samples_leaf,
            random_state=new_seed(random),
        )


def draw_chances(hardness: np.ndarray, n_bins: int, pace: float) -> np.ndarray:
    """Each row's chance of being drawn: its bin's share, split evenly among the bin's rows."""
    position = (hardness - hardness.min()) / (np.ptp(hardness) or 1)
    bins = np.minimum(position * n_bins, n_bins - 1).astype(int)
    chances = 1 / (np.bincount(bins, hardness) + pace * np.bincount(bins))[bins]
    return chances / chances.sum()
