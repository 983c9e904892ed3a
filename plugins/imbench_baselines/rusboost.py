"""RUSBoost as published.

imbalanced-learn's version counts hard errors instead of the pseudo-loss, and stops at the first
tree that is no better than chance: usually within a few rounds, and with an error in the first.
"""

import numpy as np
from numpy.typing import ArrayLike

from imbench_baselines.adaboost_m2 import ResamplingBooster, Sample
from imbench_baselines.base import rows_by_class, weights_within_classes


class RUSBoostClassifier(ResamplingBooster):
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

    def _first_weights(self, sample_weight: ArrayLike | None, codes: np.ndarray) -> np.ndarray:
        return weights_within_classes(sample_weight, codes)

    def _sample(
        self, X: np.ndarray, codes: np.ndarray, weights: np.ndarray, random: np.random.RandomState
    ) -> Sample:
        minority, majority = rows_by_class(codes)
        rows = np.concatenate([minority, random.choice(majority, len(minority), replace=False)])
        return X[rows], codes[rows], weights[rows]
