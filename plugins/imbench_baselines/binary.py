"""What this package's two-class estimators share."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data


def two_classes(y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The two sorted labels, and `y` as 0/1."""
    check_classification_targets(y)
    classes, codes = np.unique(y, return_inverse=True)
    if len(classes) != 2:
        raise ValueError(
            f"Only binary classification is supported. y has {len(classes)} class(es)."
        )
    return classes, codes


def rows_by_class(codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The row numbers of the smaller class, whichever it is, and of the larger."""
    minority, majority = sorted((np.flatnonzero(codes == code) for code in (1, 0)), key=len)
    return minority, majority


def new_seed(random: np.random.RandomState) -> int:
    return random.randint(np.iinfo(np.int32).max)


class BinaryClassifier(ClassifierMixin, BaseEstimator):
    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        raise NotImplementedError

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The more probable label."""
        likelier = self.predict_proba(X).argmax(axis=1)
        return self.classes_[likelier]

    def _training_rows(
        self, X: ArrayLike, y: ArrayLike, **checks: Any
    ) -> tuple[np.ndarray, np.ndarray]:
        features, labels = validate_data(self, X, y, **checks)
        self.classes_, codes = two_classes(labels)
        return features, codes

    def _new_rows(self, X: ArrayLike, **checks: Any) -> np.ndarray:
        check_is_fitted(self)
        return validate_data(self, X, reset=False, **checks)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags
