"""What this package's estimators share."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_array, check_consistent_length, get_tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data


def class_codes(y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sorted labels, and `y` as their positions."""
    check_classification_targets(y)
    classes, codes = np.unique(y, return_inverse=True)
    if len(classes) < 2:
        raise ValueError("y has only 1 class.")
    return classes, codes


def rows_by_class(codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The row numbers of the smaller of two classes, whichever it is, and of the larger."""
    minority, majority = sorted((np.flatnonzero(codes == code) for code in (1, 0)), key=len)
    return minority, majority


def row_weights(sample_weight: ArrayLike | None, codes: np.ndarray) -> np.ndarray:
    if sample_weight is None:
        return np.ones(len(codes))
    weights = check_array(sample_weight, ensure_2d=False, dtype=np.float64, copy=True)
    check_consistent_length(weights, codes)
    if weights.ndim != 1 or weights.min() < 0 or not weights.any():
        raise ValueError("sample_weight must be one weight a row, none negative and not all zero.")
    return weights


def weights_within_classes(sample_weight: ArrayLike | None, codes: np.ndarray) -> np.ndarray:
    """With a mean of 1 in each class, so that a sample of equal classes is balanced by weight."""
    weights = row_weights(sample_weight, codes)
    means = np.bincount(codes, weights) / np.bincount(codes)
    return weights / np.where(means > 0, means, 1)[codes]


def new_seed(random: np.random.RandomState) -> int:
    return random.randint(np.iinfo(np.int32).max)


class Classifier(ClassifierMixin, BaseEstimator):
    def predict(self, X: ArrayLike) -> np.ndarray:
        """The most probable label."""
        likeliest = self.predict_proba(X).argmax(axis=1)
        return self.classes_[likeliest]

    def _training_rows(
        self, X: ArrayLike, y: ArrayLike, **checks: Any
    ) -> tuple[np.ndarray, np.ndarray]:
        features, labels = validate_data(self, X, y, **checks)
        self.classes_, codes = class_codes(labels)
        if len(self.classes_) > 2 and not get_tags(self).classifier_tags.multi_class:
            raise ValueError(
                f"Only binary classification is supported. y has {len(self.classes_)} classes."
            )
        return features, codes

    def _new_rows(self, X: ArrayLike, **checks: Any) -> np.ndarray:
        check_is_fitted(self)
        return validate_data(self, X, reset=False, **checks)


class BinaryClassifier(Classifier):
    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags
