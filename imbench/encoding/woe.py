"""Weight-of-evidence coding, as used in credit scorecards."""

from __future__ import annotations

import math
from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils import ClassifierTags, Tags, check_array, check_scalar
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import (
    check_consistent_length,
    check_is_fitted,
    column_or_1d,
    validate_data,
)

from imbench.encoding.woe_bins import Binner
from imbench.encoding.woe_variable import Variable
from imbench.errors import InputError, unknown

TRENDS = ("auto", "up", "down", "free")


class WOEEncoder(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    """Replace each variable by the weight of evidence of the bin it falls in.

    A bin with n of the N negatives and p of the P positives, among k bins, is coded as::

        ln( ((n + s) / (N + k s)) / ((p + s) / (P + k s)) )

    where s is `smoothing`, so safer bins get higher values. Numbers are divided at quantiles, more
    finely at the ends, and categories are ordered by their share of positives. Neighbours are then
    joined until the trend is as `monotone` says and each split has its `evidence`, however few its
    rows. Missing values are a bin of their own. What training never showed (a new category, a first
    missing value) is coded 0. A variable left with one bin is dropped, and named in `dropped_`; if
    all are, one column of zeros is output.

    Parameters
    ----------
    evidence : float, default=0.5
        The least G statistic between neighbouring bins. For k categories, √(k − 1) times this.
    monotone : {"auto", "up", "down", "free"} or a mapping from columns to these, default="auto"
        How the share of positives goes with a number. ``"auto"`` keeps it monotone unless the data
        show a turn.
    min_bin_share : float, default=0.0
        The smallest share of the training rows in a bin, that of missing values included.
    max_bins : int, default=20
        The most bins per variable, besides the one for missing values.
    smoothing : float, default=0.5
        Added to each bin's negatives and positives.
    pos_label : label, default=None
        The positive label. By default 1 among 0 and 1 or -1 and 1, otherwise the rarer label.

    Attributes
    ----------
    bins_ : DataFrame
        A row per bin: ``variable``, ``bin``, ``rows``, ``share``, ``goods``, ``bads``,
        ``bad_rate``, ``woe`` and its part of the ``information_value``. As on a scorecard,
        ``bads`` are the positives and ``goods`` the negatives.
    information_values_ : DataFrame
        A row per variable, strongest first: ``variable``, ``information_value`` (the sum over
        bins of the difference of the two shares times the weight), ``bins`` and ``kept``.
    pos_label_ : label
        The positive label.

    References
    ----------
    Glen and Falangis code their variables by weight of evidence; the binning rules are ours.

    Examples
    --------
    >>> import pandas as pd
    >>> X = pd.DataFrame({"home": ["own"] * 6 + ["rent"] * 4})
    >>> y = ["good"] * 5 + ["bad"] * 3 + ["good"] * 2
    >>> WOEEncoder().fit(X, y).bins_[["bin", "goods", "bads", "woe"]].round(2)
        bin  goods  bads   woe
    0   own      5     1  0.61
    1  rent      2     2 -0.69
    """

    # For encoders that were pickled before these were parameters.
    evidence: float = 0.0
    monotone: str | Mapping[str, str] = "free"

    def __init__(
        self,
        *,
        min_bin_share: float = 0.0,
        max_bins: int = 20,
        smoothing: float = 0.5,
        evidence: float = 0.5,
        monotone: str | Mapping[str, str] = "auto",
        pos_label: Any = None,
    ) -> None:
        self.min_bin_share = min_bin_share
        self.max_bins = max_bins
        self.smoothing = smoothing
        self.evidence = evidence
        self.monotone = monotone
        self.pos_label = pos_label

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Bin the numeric, category and string columns of `X` against the two labels of `y`."""
        check_scalar(self.min_bin_share, "min_bin_share", Real, min_val=0, max_val=0.5)
        check_scalar(self.max_bins, "max_bins", Integral, min_val=2)
        check_scalar(self.smoothing, "smoothing", Real, min_val=0, include_boundaries="neither")
        check_scalar(self.evidence, "evidence", Real, min_val=0)
        frame = _as_frame(X)
        validate_data(self, frame, y, skip_check_array=True)
        labels = check_array(column_or_1d(y, warn=True), ensure_2d=False, dtype=None)
        check_consistent_length(frame, labels)
        self.pos_label_ = _bad_label(labels, self.pos_label)
        min_rows = math.ceil(round(self.min_bin_share * len(labels), 6))
        binner = Binner(labels == self.pos_label_, min_rows, self.max_bins, self.evidence)
        trends = self._trends(super().get_feature_names_out().tolist())
        self._variables = [
            Variable.of(name, column, binner, self.smoothing, trends[name])
            for name, (_, column) in zip(
                super().get_feature_names_out(), frame.items(), strict=True
            )
        ]
        return self

    def transform(self, X: ArrayLike) -> np.ndarray:
        """The weights of evidence: a float64 column per kept variable."""
        check_is_fitted(self)
        frame = _as_frame(X)
        validate_data(self, frame, reset=False, skip_check_array=True)
        pairs = zip(self._variables, frame.items(), strict=True)
        kept = [(variable, column) for variable, (_, column) in pairs if variable.kept]
        encoded = np.zeros((len(frame), max(len(kept), 1)))
        for at, (variable, column) in enumerate(kept):
            encoded[:, at] = variable.encode(column)
        return encoded

    def get_feature_names_out(self, input_features: ArrayLike | None = None) -> np.ndarray:
        """The names of the kept variables, or ``["constant"]`` if there are none."""
        names = super().get_feature_names_out(input_features)
        kept = names[[variable.kept for variable in self._variables]]
        return kept if len(kept) else np.array(["constant"], dtype=object)

    # The tables are built on request: tuning fits many encoders and reads none.
    @property
    def bins_(self) -> pd.DataFrame:
        check_is_fitted(self)
        return pd.concat([variable.table() for variable in self._variables], ignore_index=True)

    @property
    def information_values_(self) -> pd.DataFrame:
        check_is_fitted(self)
        table = pd.DataFrame(
            [(v.name, v.information.sum(), len(v.bins), v.kept) for v in self._variables],
            columns=["variable", "information_value", "bins", "kept"],
        )
        return table.sort_values(
            "information_value", ascending=False, kind="stable", ignore_index=True
        )

    @property
    def variables_(self) -> list[Variable]:
        return self._variables

    @property
    def dropped_(self) -> list[str]:
        check_is_fitted(self)
        return [variable.name for variable in self._variables if not variable.kept]

    def _trends(self, names: list[str]) -> dict[str, str]:
        given = (
            dict.fromkeys(names, self.monotone) if isinstance(self.monotone, str) else self.monotone
        )
        for name, trend in given.items():
            if name not in names:
                raise unknown("column in `monotone`:", name, names)
            if trend not in TRENDS:
                raise unknown("trend", trend, TRENDS)
        return dict.fromkeys(names, "auto") | dict(given)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.target_tags.required = True
        tags.classifier_tags = ClassifierTags(multi_class=False)
        return tags


def _as_frame(X: ArrayLike) -> pd.DataFrame:
    if isinstance(X, pd.DataFrame):
        return X
    # NumPy would turn the numbers in a list of mixed rows into text.
    dtype = object if isinstance(X, list | tuple) else None
    return pd.DataFrame(check_array(X, dtype=dtype, ensure_all_finite=False), copy=False)


def _bad_label(y: np.ndarray, requested: Any) -> Any:
    check_classification_targets(y)
    distinct, counts = np.unique(y, return_counts=True)
    labels = distinct.tolist()
    if len(labels) != 2:
        raise InputError(f"Weights of evidence need two classes; y has {len(labels)} class(es).")
    if requested is None:
        first_is_bad = labels not in ([0, 1], [-1, 1]) and counts[0] < counts[1]
        return labels[0 if first_is_bad else 1]
    if requested not in labels:
        raise InputError(f"pos_label={requested!r} is not one of the labels {labels}.")
    return requested
