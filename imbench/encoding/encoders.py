"""The four ways a table reaches an estimator. Each learns from the training rows alone."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from typing import Any, Protocol, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, TransformerMixin

from imbench.data.arrays import typed_columns
from imbench.data.columns.free_text import is_free_text
from imbench.data.versioning import RECORD_VERSION, reading_record
from imbench.encoding.category_codes import MISSING, level_codes, observed_levels
from imbench.encoding.coders import (
    Coder,
    Codes,
    Indicators,
    PlainNumbers,
    ZScores,
    coder_from_record,
    coder_record,
)
from imbench.encoding.ngrams import Ngrams
from imbench.encoding.woe import WOEEncoder
from imbench.encoding.woe_variable import Variable
from imbench.errors import unknown

MOST_DOUBLE_CELLS = 50_000_000


class Encoder(Protocol):
    """Fitted on rows of a `Dataset.X`; `categorical_` marks the encoded columns of categories."""

    categorical_: np.ndarray

    def fit(self, X: pd.DataFrame, y: np.ndarray) -> Self: ...

    def transform(self, X: pd.DataFrame) -> Any: ...

    def get_feature_names_out(self) -> np.ndarray: ...

    def sources(self) -> list[str]:
        """For each encoded column, the table's column that it comes from."""

    def to_record(self) -> dict[str, Any]: ...


def make_encoder(name: str, **binning: Any) -> Encoder:
    if name not in _ENCODERS:
        raise unknown("encoding", name, _ENCODERS)
    return _ENCODERS[name](**binning)


def encoder_from_record(record: Mapping[str, Any]) -> Encoder:
    """The fitted encoder, of whichever kind, that `to_record` described."""
    with reading_record(record, "encoder"):
        return _ENCODERS[record["encoding"]].from_record(record)


class _Recorded:
    """The part of a stored record that all encoders share."""

    def to_record(self) -> dict[str, Any]:
        """The fitted encoder as plain, versioned data that is ready for JSON."""
        name = next(name for name, cls in _ENCODERS.items() if isinstance(self, cls))
        return {"version": RECORD_VERSION, "encoding": name, **self._state()}

    def sources(self) -> list[str]:
        return self.get_feature_names_out().tolist()  # type: ignore[attr-defined]

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Self:
        encoder = cls()
        with reading_record(record, "encoder"):
            if _ENCODERS[record["encoding"]] is not cls:
                raise ValueError(f"{cls.__name__} cannot read the encoding {record['encoding']}")
            encoder._restore(record)
        return encoder

    def _state(self) -> dict[str, Any]:
        raise NotImplementedError

    def _restore(self, record: Mapping[str, Any]) -> None:
        raise NotImplementedError


class _ArrayEncoder(_Recorded, TransformerMixin, BaseEstimator):
    """Fills one array column by column, so that no copy of the table is made."""

    def _coder(self, column: pd.Series) -> Coder:
        raise NotImplementedError

    def _precision(self) -> type[np.floating[Any]]:
        return np.float64

    def fit(self, X: pd.DataFrame, y: np.ndarray | None = None) -> Self:
        coders = {
            name: Ngrams.of(column, y) if is_free_text(column) else self._coder(column)
            for name, column in typed_columns(X).items()
        }
        self._adopt(coders, len(X))
        return self

    def transform(self, X: pd.DataFrame) -> np.ndarray:
        encoded = np.zeros((len(X), len(self.categorical_)), self._precision())
        start, columns = 0, typed_columns(X)
        for (name, coder), width in zip(self.coders_.items(), self.widths_, strict=True):
            coder.write(columns[name], encoded[:, start : start + width])
            start += width
        return encoded

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        names: dict[str, None] = {}
        for column, coder in self.coders_.items():
            for name in coder.names(str(column)):
                while name in names:
                    name += "'"
                names[name] = None
        return np.array(list(names), dtype=object)

    def sources(self) -> list[str]:
        return np.repeat(np.array(list(self.coders_), dtype=object), self.widths_).tolist()

    def _adopt(self, coders: dict[Any, Coder], n_rows: int) -> None:
        self.n_rows_, self.coders_ = n_rows, coders
        self.widths_ = [len(coder.names(name)) for name, coder in coders.items()]
        is_category = [isinstance(coder, Indicators | Codes) for coder in coders.values()]
        self.categorical_ = np.repeat(np.array(is_category, dtype=bool), self.widths_)

    def _state(self) -> dict[str, Any]:
        columns = [[name, coder_record(coder)] for name, coder in self.coders_.items()]
        return {"rows": self.n_rows_, "columns": columns}

    def _restore(self, record: Mapping[str, Any]) -> None:
        coders = {name: coder_from_record(coder) for name, coder in record["columns"]}
        self._adopt(coders, record["rows"])


class OneHot(_ArrayEncoder):
    """Standardised numbers with the median for missing ones, and a 0/1 indicator per category."""

    def _coder(self, column: pd.Series) -> Coder:
        return Indicators.of(column) if _is_category(column.dtype) else ZScores.of(column)

    def _precision(self) -> type[np.floating[Any]]:
        # Indicators can widen a large table tenfold, and need no more than single precision.
        cells = self.n_rows_ * len(self.categorical_)
        return np.float32 if cells > MOST_DOUBLE_CELLS else np.float64


class Ordinal(_ArrayEncoder):
    """Numbers, and categories as codes from 0. Missing values and unseen categories are NaN."""

    def _coder(self, column: pd.Series) -> Coder:
        return Codes.of(column) if _is_category(column.dtype) else PlainNumbers()


class WeightOfEvidence(_Recorded, WOEEncoder):
    """Weights of evidence for the positive class or, of several classes, for the rarest."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        codes, counts = np.unique(np.asarray(y), return_counts=True)
        is_binary = len(codes) <= 2
        if isinstance(X, pd.DataFrame):  # Its bins would list every text.
            X = X.assign(**{n: c.cat.set_categories([]) for n, c in X.items() if is_free_text(c)})
        super().fit(X, y if is_binary else (np.asarray(y) == codes[counts.argmin()]).astype(int))
        self.categorical_ = np.zeros(len(self.get_feature_names_out()), dtype=bool)
        if self.dropped_:
            warnings.warn(f"The binning drops {', '.join(map(repr, self.dropped_))}.", stacklevel=2)
        return self

    def _state(self) -> dict[str, Any]:
        variables = [variable.to_record() for variable in self._variables]
        return {"options": self.get_params(), "positive": self.pos_label_, "variables": variables}

    def _restore(self, record: Mapping[str, Any]) -> None:
        self.set_params(**record["options"])
        self.pos_label_ = record["positive"]
        self._variables = [Variable.from_record(variable) for variable in record["variables"]]
        self.feature_names_in_ = np.array([v.name for v in self._variables], dtype=object)
        self.n_features_in_ = len(self._variables)
        self.categorical_ = np.zeros(len(self.get_feature_names_out()), dtype=bool)


class Raw(_Recorded, TransformerMixin, BaseEstimator):
    """The table, numbered from 0 and with the training rows' categories; others become missing.

    Free text stays as it is, with "" for a gap.
    """

    def fit(self, X: pd.DataFrame, y: np.ndarray | None = None) -> Self:
        self.columns_ = list(X.columns)
        self.categorical_ = _category_columns(X) & [not is_free_text(X[name]) for name in X]
        self.dtypes_ = {
            name: pd.CategoricalDtype(sorted(observed_levels(X[name])))
            for name in X.columns[self.categorical_]
        }
        return self

    def transform(self, X: pd.DataFrame) -> pd.DataFrame:
        frame = X[self.columns_].reset_index(drop=True)
        for name, dtype in self.dtypes_.items():
            codes = np.maximum(level_codes(X[name], dtype.categories), MISSING)
            frame[name] = pd.Categorical.from_codes(codes, dtype=dtype)
        texts = frame.select_dtypes("category").columns.difference(list(self.dtypes_))
        return frame.assign(**{name: frame[name].astype(object).fillna("") for name in texts})

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        return np.array(self.columns_, dtype=object)

    def _state(self) -> dict[str, Any]:
        categories = {name: dtype.categories.tolist() for name, dtype in self.dtypes_.items()}
        return {"columns": [[name, categories.get(name)] for name in self.columns_]}

    def _restore(self, record: Mapping[str, Any]) -> None:
        columns = dict(record["columns"])
        self.columns_ = list(columns)
        self.dtypes_ = {n: pd.CategoricalDtype(c) for n, c in columns.items() if c is not None}
        self.categorical_ = np.array([name in self.dtypes_ for name in columns], dtype=bool)


_ENCODERS: dict[str, type[OneHot | Ordinal | WeightOfEvidence | Raw]] = {
    "onehot": OneHot,
    "ordinal": Ordinal,
    "woe": WeightOfEvidence,
    "raw": Raw,
}


def _is_category(dtype: Any) -> bool:
    return isinstance(dtype, pd.CategoricalDtype)


def _category_columns(X: pd.DataFrame) -> np.ndarray:
    return np.array([_is_category(dtype) for dtype in X.dtypes], dtype=bool)
