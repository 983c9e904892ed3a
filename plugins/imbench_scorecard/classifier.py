"""Logistic regression on weights of evidence, as a scorecard's builder would fit it."""

from numbers import Integral, Real
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize
from scipy.special import expit, log_expit
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_scalar
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data


class ScorecardClassifier(ClassifierMixin, BaseEstimator):
    """Logistic regression on few of the columns of a `WOEEncoder`, none against its evidence.

    A higher weight of evidence means a safer bin, so no coefficient may be positive. The column
    that adds least is dropped, again and again, until all that are left earn their place.

    Parameters
    ----------
    max_variables : int
        The most columns on the card.
    significance : float
        The least size of a coefficient, in its standard errors.
    penalty : float
        The L2 penalty on the coefficients.
    monotone : array, optional
        Has no effect: each column's direction is fixed already.

    Attributes
    ----------
    coef_, intercept_ : ndarray
        As in scikit-learn's `LogisticRegression`; 0 for the columns that are left out.

    Examples
    --------
    >>> X, y = [[1.0]] * 20 + [[-1.0]] * 20, [0] * 18 + [1] * 14 + [0] * 8
    >>> bool(ScorecardClassifier().fit(X, y).coef_[0, 0] < 0)
    True
    """

    def __init__(
        self,
        max_variables: int = 12,
        *,
        significance: float = 1.0,
        penalty: float = 1.0,
        monotone: ArrayLike | None = None,
    ) -> None:
        self.max_variables = max_variables
        self.significance = significance
        self.penalty = penalty
        self.monotone = monotone

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        check_scalar(self.max_variables, "max_variables", Integral, min_val=1)
        check_scalar(self.penalty, "penalty", Real, min_val=0, include_boundaries="neither")
        table, labels = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(labels)
        self.classes_, codes = np.unique(labels, return_inverse=True)
        if len(self.classes_) != 2:
            raise ValueError(
                f"Only binary classification is supported, not {len(self.classes_)} class(es)."
            )
        weights = np.ones(len(codes)) if sample_weight is None else np.asarray(sample_weight, float)
        if not weights.any():
            raise ValueError("All the sample weights are zero.")
        kept, theta = np.arange(table.shape[1]), np.zeros(table.shape[1] + 1)
        while True:
            theta, strengths = self._solved(table[:, kept], codes, weights, theta)
            excess = len(kept) - self.max_variables
            if len(kept) == 1 or (excess <= 0 and strengths.min() >= self.significance):
                break
            # Of many columns too many, several can go at once.
            count = min(max(1, excess // 3, np.count_nonzero(strengths == 0)), len(kept) - 1)
            going = np.argsort(strengths, kind="stable")[:count]
            kept, theta = np.delete(kept, going), np.delete(theta, going)
        self.coef_, self.intercept_ = np.zeros((1, table.shape[1])), theta[-1:]
        self.coef_[0, kept] = theta[:-1]
        return self

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """The log odds of ``classes_[1]``."""
        check_is_fitted(self)
        return validate_data(self, X, reset=False) @ self.coef_[0] + self.intercept_[0]

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        return expit(np.outer(self.decision_function(X), [-1, 1]))

    def predict(self, X: ArrayLike) -> np.ndarray:
        is_positive = self.decision_function(X) > 0
        return self.classes_[is_positive.astype(int)]

    def _solved(
        self, table: np.ndarray, y: np.ndarray, weights: np.ndarray, start: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The coefficients followed by the intercept, and each one's size in standard errors."""
        design, signs = np.c_[table, np.ones(len(y))], 2 * y - 1
        ridge = np.append(np.full(table.shape[1], self.penalty), 1e-9)

        def loss(theta: np.ndarray) -> tuple[float, np.ndarray]:
            margins = signs * (design @ theta)
            value = ridge @ theta**2 / 2 - weights @ log_expit(margins)
            return value, ridge * theta - (weights * signs * expit(-margins)) @ design

        bounds = [(None, 0)] * table.shape[1] + [(None, None)]
        theta = minimize(loss, start, jac=True, bounds=bounds, options={"ftol": 1e-12}).x
        chances = expit(design @ theta)
        information = (design.T * (weights * chances * (1 - chances))) @ design + np.diag(ridge)
        return theta, -(theta / np.sqrt(np.linalg.inv(information).diagonal()))[:-1]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        # On columns that are no weights of evidence, half of what they tell is ruled out.
        tags.classifier_tags.poor_score = True
        return tags
