"""imbalanced-learn's boosters, made to fit the training folds that they would refuse."""

from typing import Any, Self

import numpy as np
from imblearn.ensemble import BalancedBaggingClassifier, EasyEnsembleClassifier, RUSBoostClassifier
from numpy.typing import ArrayLike
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier

from imbench_baselines.binary import BinaryClassifier

SUBSETS = 10


class _UndersampledBoosting(BinaryClassifier):
    """AdaBoost cannot start from a first tree that is no better than chance, as happens on weak
    features or very few positives. Ten undersampled trees then vote without boosting, and
    `estimator_` is that bagging ensemble.
    """

    max_depth: int
    random_state: Any

    def _booster(self, tree: DecisionTreeClassifier) -> Any:
        raise NotImplementedError

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        features, codes = self._training_rows(X, y, dtype=np.float32)
        tree = DecisionTreeClassifier(max_depth=self.max_depth)
        try:
            self.estimator_ = self._booster(tree).fit(features, codes)
        except ValueError as error:
            if "worse than random" not in str(error):
                raise
            self.estimator_ = BalancedBaggingClassifier(
                tree, SUBSETS, bootstrap=False, random_state=self.random_state
            ).fit(features, codes)
        return self

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        features = self._new_rows(X, dtype=np.float32)
        return self.estimator_.predict_proba(features)


class RUSBoost(_UndersampledBoosting):
    """imbalanced-learn's `RUSBoostClassifier` over trees of `max_depth`."""

    def __init__(
        self,
        n_estimators: int = 50,
        *,
        max_depth: int = 1,
        learning_rate: float = 1.0,
        random_state: Any = None,
    ) -> None:
        self.n_estimators = n_estimators
        self.max_depth = max_depth
        self.learning_rate = learning_rate
        self.random_state = random_state

    def _booster(self, tree: DecisionTreeClassifier) -> RUSBoostClassifier:
        return RUSBoostClassifier(
            tree,
            n_estimators=self.n_estimators,
            learning_rate=self.learning_rate,
            random_state=self.random_state,
        )


class EasyEnsemble(_UndersampledBoosting):
    """imbalanced-learn's `EasyEnsembleClassifier`: `n_rounds` of AdaBoost on ten subsets."""

    def __init__(
        self,
        n_rounds: int = 10,
        *,
        max_depth: int = 1,
        learning_rate: float = 1.0,
        random_state: Any = None,
    ) -> None:
        self.n_rounds = n_rounds
        self.max_depth = max_depth
        self.learning_rate = learning_rate
        self.random_state = random_state

    def _booster(self, tree: DecisionTreeClassifier) -> EasyEnsembleClassifier:
        rounds = AdaBoostClassifier(
            tree, n_estimators=self.n_rounds, learning_rate=self.learning_rate
        )
        return EasyEnsembleClassifier(SUBSETS, rounds, random_state=self.random_state)
