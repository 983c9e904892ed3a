"""Samplers for any encoded training fold: arrays or DataFrames, with levels and missing values.

`ratio` is the smaller class's size over the larger's after resampling. Rows that already reach it
are returned as they are.
"""

from numbers import Integral, Real
from typing import Any, Self

import numpy as np
import pandas as pd
from imblearn.over_sampling import RandomOverSampler
from imblearn.under_sampling import RandomUnderSampler
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.utils import ClassifierTags, Tags, check_random_state, check_scalar
from sklearn.utils.validation import check_consistent_length, column_or_1d, validate_data

from imbench_baselines.binary import rows_by_class, two_classes
from imbench_baselines.synthesis import Rows, append, synthesise, take


class _Sampler(BaseEstimator):
    def __init__(self, ratio: float = 1.0, *, random_state: Any = None) -> None:
        self.ratio = ratio
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Check the input; a sampler has nothing to learn."""
        self._checked(X, y)
        return self

    def _checked(self, X: ArrayLike, y: ArrayLike) -> tuple[Rows, np.ndarray, np.ndarray]:
        """The rows, their labels, and the labels as 0/1."""
        check_scalar(self.ratio, "ratio", Real, min_val=0, max_val=1, include_boundaries="right")
        rows, labels = validate_data(
            self, X, y, skip_check_array=isinstance(X, pd.DataFrame), ensure_all_finite="allow-nan"
        )
        labels = column_or_1d(labels)
        check_consistent_length(rows, labels)
        return rows, labels, two_classes(labels)[1]

    def _draw(self, sampler: Any, codes: np.ndarray, sizes: dict[int, int]) -> np.ndarray:
        """Resampling row numbers spares the table imbalanced-learn's conversions."""
        chooser = sampler(sampling_strategy=sizes, random_state=self.random_state)
        return np.sort(chooser.fit_resample(np.arange(len(codes))[:, None], codes)[0].ravel())

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.target_tags.required = True
        tags.classifier_tags = ClassifierTags(multi_class=False)
        return tags


class OverSampler(_Sampler):
    """Repeats random rows of the smaller class."""

    def fit_resample(self, X: ArrayLike, y: ArrayLike) -> tuple[Rows, np.ndarray]:
        rows, labels, codes = self._checked(X, y)
        minority, majority = rows_by_class(codes)
        size = max(len(minority), round(self.ratio * len(majority)))
        drawn = self._draw(RandomOverSampler, codes, {codes[minority[0]]: size})
        return take(rows, drawn), labels[drawn]


class UnderSampler(_Sampler):
    """Drops random rows of the larger class."""

    def fit_resample(self, X: ArrayLike, y: ArrayLike) -> tuple[Rows, np.ndarray]:
        rows, labels, codes = self._checked(X, y)
        minority, majority = rows_by_class(codes)
        size = min(len(majority), round(len(minority) / self.ratio))
        drawn = self._draw(RandomUnderSampler, codes, {codes[majority[0]]: size})
        return take(rows, drawn), labels[drawn]


class SMOTE(_Sampler):
    """Adds rows between a row of the smaller class and one of its nearest neighbours in it.

    A number becomes ``(1 - g) a + g b`` for one uniform g per row. All levels, and numbers missing
    in either parent, are copied from the nearer parent, so codes and one-hot blocks stay valid.

    Parameters
    ----------
    k_neighbors : int, default=5
        Lowered if the class is too small; a single row is repeated.
    categorical : boolean mask, default=None
        The columns of level codes or indicators. A DataFrame's non-numeric columns always count.

    References
    ----------
    Chawla, Bowyer, Hall and Kegelmeyer (2002), SMOTE: synthetic minority over-sampling technique.

    Examples
    --------
    >>> X, y = [[0.0], [1.0], [2.0], [3.0], [8.0], [9.0]], [0, 0, 0, 0, 1, 1]
    >>> SMOTE(random_state=0).fit_resample(X, y)[1]
    array([0, 0, 0, 0, 1, 1, 1, 1])
    """

    def __init__(
        self,
        ratio: float = 1.0,
        *,
        k_neighbors: int = 5,
        categorical: ArrayLike | None = None,
        random_state: Any = None,
    ) -> None:
        self.ratio = ratio
        self.k_neighbors = k_neighbors
        self.categorical = categorical
        self.random_state = random_state

    def fit_resample(self, X: ArrayLike, y: ArrayLike) -> tuple[Rows, np.ndarray]:
        check_scalar(self.k_neighbors, "k_neighbors", Integral, min_val=1)
        rows, labels, codes = self._checked(X, y)
        minority, majority = rows_by_class(codes)
        count = round(self.ratio * len(majority)) - len(minority)
        if count <= 0:
            return rows, labels
        random = check_random_state(self.random_state)
        new = synthesise(rows, minority, self._level_columns(rows), count, self.k_neighbors, random)
        return append(rows, new), np.concatenate([labels, labels[minority[:1]].repeat(count)])

    def _level_columns(self, rows: Rows) -> np.ndarray:
        width = rows.shape[1]
        mask = np.zeros(width, bool) if self.categorical is None else np.asarray(self.categorical)
        if mask.dtype != bool or mask.shape != (width,):
            raise ValueError(f"categorical must be a boolean mask of the {width} columns.")
        if isinstance(rows, pd.DataFrame):
            return mask | [dtype.kind not in "iuf" for dtype in rows.dtypes]
        return mask
