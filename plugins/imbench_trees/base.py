"""What the three classifiers share: validation, growing and prediction."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_array, check_consistent_length, check_random_state, get_tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from imbench_trees.columns import categorical_mask, encode, learn_levels
from imbench_trees.layout import MAX_CLASSES
from imbench_trees.limits import growth_limits
from imbench_trees.rules import Vocabulary, paths, render_rules, render_text
from imbench_trees.samples import Sampling
from imbench_trees.structure import Grove, Tree
from imbench_trees.training import checked_weights, grow


class GroveClassifier(ClassifierMixin, BaseEstimator, ABC):
    """A classifier that averages the Laplace estimates of one or more trees."""

    categorical_features: Any
    random_state: Any

    def predict_proba(self, X: Any) -> np.ndarray:
        """The probability of each class in ``classes_``, a row for each row of `X`."""
        matrix = self._read_new_rows(X)
        return self._grove().probabilities(matrix, self._threads())

    def predict_log_proba(self, X: Any) -> np.ndarray:
        """The logarithm of `predict_proba`."""
        return np.log(self.predict_proba(X))

    def predict(self, X: Any) -> np.ndarray:
        """The likelier class of each row; a tie goes to the first."""
        likelier = self.predict_proba(X).argmax(axis=1)
        return self.classes_[likelier]

    def apply(self, X: Any) -> np.ndarray:
        """The index of the leaf that each row reaches, with a column per tree."""
        matrix = self._read_new_rows(X)
        return self._grove().leaves(matrix, self._threads())

    @property
    def feature_importances_(self) -> np.ndarray:
        """Each feature's share of the Hellinger separation that the splits achieve."""
        check_is_fitted(self)
        return self._grove().importances(self.n_features_in_)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    @abstractmethod
    def _grove(self) -> Grove: ...

    def _threads(self) -> int:
        return 1

    def _grow(
        self, X: Any, y: Any, sample_weight: Any, *, criterion: int, trees: int, sampling: Sampling
    ) -> Grove:
        # Should this fit fail, the old trees must not be applied to the new columns.
        self.__dict__.pop("classes_", None)
        table = self._as_table(X)
        validate_data(self, table, y, skip_check_array=True)
        categorical = categorical_mask(self.categorical_features, table, table.shape[1])
        levels = learn_levels(table, categorical)
        matrix = self._as_matrix(table, levels)
        classes, labels = _class_codes(y, get_tags(self).classifier_tags.multi_class)
        check_consistent_length(matrix, labels)
        weights = checked_weights(sample_weight, len(labels))
        if not weights.all():
            kept = weights > 0
            matrix, labels, weights = matrix[kept], labels[kept], weights[kept]
        grove = grow(
            matrix,
            labels,
            weights,
            categorical,
            n_classes=len(classes),
            limits={"criterion": criterion, **growth_limits(self, *matrix.shape)},
            seeds=check_random_state(self.random_state).randint(2**63, size=trees, dtype=np.uint64),
            sampling=sampling,
            threads=self._threads(),
        )
        self.classes_, self.is_categorical_, self.levels_ = classes, categorical, levels
        return grove

    def _read_new_rows(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        table = self._as_table(X)
        validate_data(self, table, reset=False, skip_check_array=True)
        return self._as_matrix(table, self.levels_)

    def _as_table(self, X: Any) -> Any:
        """A DataFrame or a two-dimensional array, with any text still in it."""
        if isinstance(X, pd.DataFrame) or _is_float_matrix(X):
            return X
        # NumPy would turn the numbers and NaNs in a list that has text into text too.
        dtype = object if isinstance(X, list | tuple) else None
        return check_array(X, dtype=dtype, ensure_all_finite=False, estimator=self, input_name="X")

    def _as_matrix(self, table: Any, levels: dict[int, pd.Index]) -> np.ndarray:
        matrix = encode(table, levels)
        if not _is_float_matrix(matrix) or np.isinf(matrix).any():
            matrix = check_array(
                matrix,
                dtype=np.float64,
                ensure_all_finite="allow-nan",
                estimator=self,
                input_name="X",
            )
        return np.require(matrix, requirements=["C", "A"])

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "classes_")


class TreeClassifier(GroveClassifier):
    """A single tree, which can be read as text."""

    tree_: Tree

    def apply(self, X: Any) -> np.ndarray:
        """The index in ``tree_`` of the leaf that each row reaches."""
        return super().apply(X)[:, 0]

    def get_depth(self) -> int:
        """The most splits on the way from the root to a leaf."""
        check_is_fitted(self)
        return self.tree_.max_depth

    def get_n_leaves(self) -> int:
        """The number of leaves."""
        check_is_fitted(self)
        return int(self.tree_.is_leaf.sum())

    def export_text(self, feature_names: Sequence[str] | None = None) -> str:
        """The tree as an indented outline, with the names of its columns and categories."""
        words = self._vocabulary(feature_names)
        return render_text(self.tree_, words)

    def rules(self, feature_names: Sequence[str] | None = None) -> list[str]:
        """One ``if ... then ...`` rule per leaf, from left to right."""
        words = self._vocabulary(feature_names)
        return render_rules(self.tree_, words)

    def chosen_features(self) -> np.ndarray:
        """The positions of the features that it splits on, from the most important."""
        importances = self.feature_importances_
        return np.argsort(-importances, kind="stable")[: np.count_nonzero(importances)]

    def paths(self, depth: int) -> list[tuple[list[Any], np.ndarray]]:
        """Each node down to this depth: the tests that lead to it, and its weight by class."""
        check_is_fitted(self)
        return paths(self.tree_, depth)

    def _grove(self) -> Grove:
        return Grove.of(self.tree_)

    def _grow_tree(self, X: Any, y: Any, sample_weight: Any, criterion: int) -> Tree:
        (tree,) = self._grow(X, y, sample_weight, criterion=criterion, trees=1, sampling="all")
        return tree

    def _vocabulary(self, names: Sequence[str] | None) -> Vocabulary:
        check_is_fitted(self)
        if names is None:
            names = getattr(
                self, "feature_names_in_", [f"x{i}" for i in range(self.n_features_in_)]
            )
        if len(names) != self.n_features_in_:
            raise ValueError(f"Got {len(names)} feature_names for {self.n_features_in_} features.")
        return Vocabulary(list(names), self.levels_, self.classes_)


def _is_float_matrix(X: Any) -> bool:
    """Such input skips scikit-learn's checks, which take as long as growing a small tree."""
    return type(X) is np.ndarray and X.dtype == np.float64 and X.ndim == 2 and X.size > 0


def _class_codes(y: Any, several: bool) -> tuple[np.ndarray, np.ndarray]:
    if not (type(y) is np.ndarray and y.dtype.kind in "biu" and y.ndim == 1 and y.size > 0):
        y = column_or_1d(y, warn=True)
        if pd.isna(y).any() or (y.dtype.kind == "f" and np.isinf(y).any()):
            raise ValueError("Input y contains NaN or infinity: every row needs a label.")
        check_classification_targets(y)
    classes = np.unique(y)
    if len(classes) > MAX_CLASSES:
        raise ValueError(f"y has {len(classes)} classes; at most {MAX_CLASSES} are supported.")
    if len(classes) > 2 and not several:
        raise ValueError(f"Only binary classification is supported; y has {len(classes)} classes.")
    if len(classes) < 2:
        raise ValueError(f"y has only one class, {classes.tolist()[0]!r}; two are needed.")
    return classes, classes.searchsorted(y).astype(np.uint8)
