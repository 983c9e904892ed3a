"""The explainable boosting machine of InterpretML."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from interpret.glassbox import ExplainableBoostingClassifier
from numpy.typing import ArrayLike
from sklearn.utils import check_random_state

from imbench_rivals.base import Classifier

# With these a fit takes about a twentieth of the time that the library's defaults need.
QUICK = {"max_bins": 128, "max_interaction_bins": 16, "early_stopping_rounds": 30, "n_jobs": 1}


@dataclass(kw_only=True, eq=False, repr=False)
class EBM(Classifier):
    """A sum of boosted step functions, each of one column or of a pair (Lou et al. 2013).

    Parameters
    ----------
    learning_rate : float
        The share of each step that is added to the model.
    interactions : int
        The number of pairs of columns that get a function.
    smoothing_rounds : int
        The first rounds, whose random cuts make the functions smooth.
    max_leaves : int
        The most pieces in one step.
    outer_bags : int
        How many models are averaged. Each stops early on its own random part of the rows.
    categorical : boolean mask, optional
        The columns of category codes.
    monotone : array of -1, 0 and 1, optional
        For each column, whether the score must fall with it, is free, or must rise.

    Attributes
    ----------
    model_ : ExplainableBoostingClassifier
        The library's own model, with its explanations.

    Examples
    --------
    >>> X, y = [[value] for value in range(100)], [0] * 70 + [1] * 30
    >>> EBM(random_state=0).fit(X, y).predict([[10], [90]])
    array([0, 1])
    """

    learning_rate: float = 0.04
    interactions: int = 10
    smoothing_rounds: int = 40
    max_leaves: int = 2
    outer_bags: int = 4
    categorical: ArrayLike | None = None
    monotone: ArrayLike | None = None
    random_state: int | np.random.RandomState | None = None

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        features, codes = self._training_rows(X, y)
        if sample_weight is not None:  # The library refuses weights of zero.
            weights = np.asarray(sample_weight, dtype=float)
            features, codes, sample_weight = (
                each[weights > 0] for each in (features, codes, weights)
            )
        width, params = features.shape[1], self.get_params()
        is_category = np.broadcast_to(params.pop("categorical"), width)
        if (signs := params.pop("monotone")) is not None:
            params["monotone_constraints"] = np.asarray(signs).tolist()
            held = np.flatnonzero(signs).tolist()
            # Pairs, and the random cuts of smoothing, would not keep the directions.
            params["exclude"] = [(a, b) for a in held for b in range(width) if a != b]
            params["smoothing_rounds"] = 0
        own: dict[str, Any] = {
            "feature_types": ["nominal" if each else "continuous" for each in is_category],
            "interactions": self.interactions * (len(self.classes_) == 2),
            "interaction_smoothing_rounds": self.smoothing_rounds // 2,
            "random_state": check_random_state(self.random_state).randint(2**31 - 1),
        }
        self.model_ = ExplainableBoostingClassifier(**QUICK | params | own)
        self.model_.fit(features, codes, sample_weight)
        return self

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        features = self._new_rows(X)
        return self.model_.predict_proba(features)
