"""`fit` as a scikit-learn classifier."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_array, check_random_state, column_or_1d
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from imbench.api.fitting import fit
from imbench.data.arrays import as_frame
from imbench.data.columns.cells import cell_text
from imbench.errors import InputError
from imbench.options import SearchOptions


@dataclass(kw_only=True, eq=False, repr=False)
class AutoClassifier(ClassifierMixin, BaseEstimator, SearchOptions):
    """The best classifier that the time allows, with calibrated probabilities and a threshold.

    It takes arrays, and any data frame with its text, dates and missing values as they are. Its
    options are those of `imbench.fit`; columns such as `group` or `weight` are those of `X`.

    Parameters
    ----------
    random_state
        Seeds the folds and the trials. How many trials fit in the time varies all the same.

    Attributes
    ----------
    model_
        The fitted model, as `imbench.fit` returns it.
    positive_label_, threshold_
        A row is positive when that label's probability is at least the threshold, which may be set.
    performance_
        By metric: its value on the held-out rows, and the two ends of its 95% interval.

    Examples
    --------
    >>> from sklearn.datasets import make_classification
    >>> from imbench import AutoClassifier
    >>> X, y = make_classification(500, weights=[0.9], random_state=0)
    >>> model = AutoClassifier(seconds=30, methods="logistic", trials=2).fit(X, y)
    >>> model.predict_proba(X).shape
    (500, 2)
    """

    seconds: float = field(default=SearchOptions.seconds, kw_only=False)
    random_state: int | np.random.RandomState | None = None

    def fit(self, X: Any, y: Any, sample_weight: Any = None, groups: Any = None) -> Self:
        """`sample_weight` and `groups` have a value for each row, in place of a column's name."""
        X = as_frame(X) if isinstance(X := self._checked(X), list | Mapping) else X
        validate_data(self, X, y, skip_check_array=True)
        labels = column_or_1d(y, warn=True)
        check_classification_targets(labels)
        if len(classes := np.unique(labels)) < 2:
            raise InputError(f"y has only {len(classes)} class. A classifier needs two or more.")
        options = self.get_params(deep=False)
        seed = options.pop("random_state")
        is_number = isinstance(seed, Integral)
        options["seed"] = seed if is_number else check_random_state(seed).randint(2**31)
        for role, values in (("weight", sample_weight), ("group", groups)):
            if values is not None and options[role] is not None:
                raise InputError(f"The rows' {role}s are given twice: to `fit`, and as `{role}`.")
            options[role] = options[role] if values is None else np.asarray(values)
        # Labels keep their name, by which `imbench evaluate` finds those of new rows.
        model = fit(X, y if hasattr(y, "name") or hasattr(y, "columns") else labels, **options)
        labelling, performance = model.recipe.schema.labelling, model.recipe.performance
        assert labelling and performance
        codes = [labelling.code(cell_text(label)) for label in classes]
        if len(set(codes)) < len(codes):
            raise InputError("Several labels of y stand for one class: join them before `fit`.")
        self.model_, self.classes_, self._codes = model, classes, np.array(codes)
        self.positive_label_ = classes.tolist()[codes.index(1)] if len(codes) == 2 else None
        self.performance_ = performance["metrics"]
        return self

    @property
    def threshold_(self) -> float | None:
        return self.model_.threshold

    @threshold_.setter
    def threshold_(self, threshold: float) -> None:
        self.model_.set_params(threshold=threshold)

    def predict(self, X: Any) -> np.ndarray:
        X = self._new_rows(X)
        prediction = self.model_.score_features(self.model_.recipe.schema.apply(X))
        return self.classes_[np.argsort(self._codes)[self.model_.decide(prediction, X).y_pred]]

    def predict_proba(self, X: Any) -> np.ndarray:
        X = self._new_rows(X)
        score = self.model_.score_features(self.model_.recipe.schema.apply(X)).score
        return (np.column_stack([1 - score, score]) if score.ndim == 1 else score)[:, self._codes]

    def save(self, path: str | PathLike[str]) -> Path:
        """Write the model to one file, for `imbench.load` and ``imbench predict``."""
        check_is_fitted(self)
        return self.model_.save(path)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = tags.input_tags.string = True
        tags.non_deterministic = True
        return tags

    def _new_rows(self, X: Any) -> Any:
        check_is_fitted(self)
        X = self._checked(X)
        # A frame's columns are found by name, in any order and among others.
        if not hasattr(X, "columns") and not hasattr(self, "feature_names_in_"):
            validate_data(self, X, reset=False, skip_check_array=True)
        return X

    @staticmethod
    def _checked(X: Any) -> Any:
        are_records = isinstance(X, list) and all(isinstance(row, Mapping) for row in X)
        is_frame = hasattr(X, "columns") or hasattr(X, "collect")
        if is_frame or are_records or isinstance(X, Mapping | pd.Series):
            return X
        return check_array(X, accept_sparse="csr", dtype=None, ensure_all_finite=False)
