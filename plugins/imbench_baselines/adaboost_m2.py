"""AdaBoost.M2 for two classes, with each round's training rows left to a subclass."""

from numbers import Integral, Real
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils import check_random_state, check_scalar

from imbench_baselines.base import BinaryClassifier, new_seed, row_weights

# Keeps the vote of a perfect tree finite, and lets trees vote alike if none beats chance.
TINY = 1e-10

Sample = tuple[np.ndarray, np.ndarray, np.ndarray]


class ResamplingBooster(BinaryClassifier):
    n_estimators: int
    max_depth: int | None
    learning_rate: float
    random_state: int | np.random.RandomState | None

    def _sample(
        self, X: np.ndarray, codes: np.ndarray, weights: np.ndarray, random: np.random.RandomState
    ) -> Sample:
        """The features, classes and weights that this round's tree learns from."""
        raise NotImplementedError

    def _first_weights(self, sample_weight: ArrayLike | None, codes: np.ndarray) -> np.ndarray:
        return row_weights(sample_weight, codes)

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        check_scalar(self.n_estimators, "n_estimators", Integral, min_val=1)
        check_scalar(self.learning_rate, "learning_rate", Real, min_val=TINY)
        features, codes = self._training_rows(X, y, dtype=np.float32)
        random = check_random_state(self.random_state)
        weights = self._first_weights(sample_weight, codes)
        self.estimators_, self.estimator_weights_ = [], np.empty(self.n_estimators)
        for at in range(self.n_estimators):
            weights = np.maximum(weights / weights.mean(), TINY)
            sample = self._sample(features, codes, weights, random)
            tree = DecisionTreeClassifier(max_depth=self.max_depth, random_state=new_seed(random))
            self.estimators_.append(tree.fit(*sample))
            right = tree.predict_proba(features)[np.arange(len(codes)), codes]
            loss = np.clip(np.average(1 - right, weights=weights), TINY, 0.5 - TINY)
            self.estimator_weights_[at] = vote = self.learning_rate * np.log((1 - loss) / loss)
            weights *= np.exp(-vote * (right - right.min()))
        return self

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """The trees' probabilities, averaged by their votes."""
        features = self._new_rows(X, dtype=np.float32)
        shares = self.estimator_weights_ / self.estimator_weights_.sum()
        pairs = zip(shares, self.estimators_, strict=True)
        return np.minimum(sum(share * tree.predict_proba(features) for share, tree in pairs), 1)
