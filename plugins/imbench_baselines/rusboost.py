"""RUSBoost as published.

imbalanced-learn's version counts hard errors instead of the pseudo-loss, and stops at the first
tree that is no better than chance: usually within a few rounds, and with an error in the first.
"""

from numbers import Integral, Real
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils import check_random_state, check_scalar

from imbench_baselines.binary import BinaryClassifier, new_seed, rows_by_class

# Keeps the vote of a perfect tree finite, and lets trees vote alike if none beats chance.
TINY = 1e-10


class RUSBoostClassifier(BinaryClassifier):
    """AdaBoost.M2 in which each tree sees the minority and as many random majority rows.

    If a tree gives probability h to a row's true class, its pseudo-loss e is the weighted mean of
    ``1 - h`` over all rows. Its vote is ``v = learning_rate * ln((1 - e) / e)``, and each row's
    weight is multiplied by ``exp(-v h)``. A tree no better than chance gets next to no vote, and
    boosting goes on with a new sample.

    Parameters
    ----------
    n_estimators : int, default=50
        The number of rounds.
    max_depth : int, default=3
        Of each tree.
    learning_rate : float, default=1.0
        Shrinks the votes and the changes of weight.
    random_state : int or RandomState, default=None
        Seeds the samples and the trees.

    Attributes
    ----------
    estimators_ : list of DecisionTreeClassifier
    estimator_weights_ : ndarray
        The trees' votes.

    References
    ----------
    Seiffert, Khoshgoftaar, Van Hulse and Napolitano (2010), RUSBoost: a hybrid approach to
    alleviating class imbalance.

    Examples
    --------
    >>> X, y = [[0], [1], [2], [3], [8], [9]], [0, 0, 0, 0, 1, 1]
    >>> RUSBoostClassifier(random_state=0).fit(X, y).predict([[1], [7]])
    array([0, 1])
    """

    def __init__(
        self,
        n_estimators: int = 50,
        *,
        max_depth: int | None = 3,
        learning_rate: float = 1.0,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.n_estimators = n_estimators
        self.max_depth = max_depth
        self.learning_rate = learning_rate
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        check_scalar(self.n_estimators, "n_estimators", Integral, min_val=1)
        check_scalar(self.learning_rate, "learning_rate", Real, min_val=TINY)
        features, codes = self._training_rows(X, y, dtype=np.float32)
        random = check_random_state(self.random_state)
        minority, majority = rows_by_class(codes)
        weights = np.ones(len(codes))
        self.estimators_, self.estimator_weights_ = [], np.empty(self.n_estimators)
        for at in range(self.n_estimators):
            rows = np.concatenate([minority, random.choice(majority, len(minority), replace=False)])
            tree = DecisionTreeClassifier(max_depth=self.max_depth, random_state=new_seed(random))
            self.estimators_.append(tree.fit(features[rows], codes[rows], weights[rows]))
            right = tree.predict_proba(features)[np.arange(len(codes)), codes]
            loss = np.clip(np.average(1 - right, weights=weights), TINY, 0.5 - TINY)
            self.estimator_weights_[at] = vote = self.learning_rate * np.log((1 - loss) / loss)
            weights *= np.exp(-vote * (right - right.min()))
            weights = np.maximum(weights / weights.mean(), TINY)
        return self

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """The trees' probabilities, averaged by their votes."""
        features = self._new_rows(X, dtype=np.float32)
        shares = self.estimator_weights_ / self.estimator_weights_.sum()
        pairs = zip(shares, self.estimators_, strict=True)
        return np.minimum(sum(share * tree.predict_proba(features) for share, tree in pairs), 1)
