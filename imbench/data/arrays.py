"""Tables in memory, of any library, as pandas frames."""

from collections.abc import Mapping, Sequence
from typing import Any

import narwhals as nw
import numpy as np
import pandas as pd

from imbench.data import limits
from imbench.data.columns.names import tidy_name, unique_names
from imbench.data.listing import is_list_like
from imbench.errors import InputError


def as_frame(X: Any) -> pd.DataFrame:
    """Any data frame, array, sparse matrix or list of rows. Unnamed columns are numbered from 0.

    A pandas frame is returned as it is, not copied.
    """
    if isinstance(X, pd.DataFrame):
        return X
    if isinstance(X, pd.Series) and X.index.inferred_type == "string":  # One row of a frame.
        X = X.to_dict()
    frame = nw.from_native(X, pass_through=True)
    if isinstance(frame, nw.DataFrame | nw.LazyFrame):
        return _from_narwhals(frame.collect() if isinstance(frame, nw.LazyFrame) else frame)
    if not (hasattr(X, "shape") or hasattr(X, "__array__") or _is_collection(X)):
        raise InputError(
            f"Give the table as a data frame, an array or a list of rows, not as "
            f"{type(X).__name__}."
        )
    if hasattr(X, "toarray") and len(X.shape) == 2:
        try:
            limits.check_shape(*X.shape)
        except InputError as error:
            raise InputError(f"The sparse matrix must be made dense. {error}") from None
        X = X.toarray()
    try:
        return _from_collection(X) if _is_collection(X) else _from_array(np.asarray(X))
    except ValueError as error:
        raise InputError(f"The table needs rows that all have the same columns. {error}") from None


def with_column(X: Any, values: Any, role: str) -> tuple[pd.DataFrame, str]:
    """One frame of the table and, row by row, its labels, groups or weights; and their name there.

    If `X` holds the values already, under their name, that column has the role.
    """
    frame, column = as_frame(X), _as_series(values, role)
    if len(column) != len(frame):
        raise InputError(f"X has {len(frame):,} rows, but {role} has {len(column):,} values.")
    names, column = unique_names(frame.columns), column.set_axis(frame.index)
    own = isinstance(column.name, str) and tidy_name(column.name)
    name = own or ("target" if role == "y" else role)
    if name in names and frame.iloc[:, names.index(name)].equals(column):
        return frame, name
    while name in names:
        name += "_"
    header = pd.Index([*frame.columns, name], tupleize_cols=False)
    return pd.concat([frame, column], axis="columns").set_axis(header, axis="columns"), name


def _is_collection(X: Any) -> bool:
    return isinstance(X, Sequence | Mapping) and not isinstance(X, str | bytes)


def _from_narwhals(frame: nw.DataFrame[Any]) -> pd.DataFrame:
    converted = frame.to_pandas()
    for name, dtype in frame.schema.items():
        # Beside a missing value they would become floats, and long codes would lose digits.
        if dtype in (nw.Int64, nw.UInt64) and frame[name].null_count():
            converted[name] = pd.arrays.ArrowExtensionArray(frame[name].to_arrow())
    return converted


def _from_collection(X: Any) -> pd.DataFrame:
    if isinstance(X, Mapping) and not any(map(is_list_like, X.values())):
        X = [X]
    if isinstance(X, Mapping) or all(isinstance(row, Mapping) for row in X):
        return pd.DataFrame(X)
    return _from_array(np.array(X, dtype=object))


def _from_array(array: np.ndarray) -> pd.DataFrame:
    if array.ndim != 2 and not array.dtype.names:
        raise ValueError(f"Its shape is {array.shape}. Reshape your data to two dimensions.")
    return pd.DataFrame(array, copy=False).infer_objects()


def _as_series(y: Any, role: str) -> pd.Series:
    if isinstance(y, pd.Series):
        return y
    if isinstance(series := nw.from_native(y, pass_through=True, allow_series=True), nw.Series):
        return series.to_pandas()
    if np.ndim(y) == 1:
        return pd.Series(y)
    if np.ndim(y) == 2 and (frame := as_frame(y)).shape[1] == 1:
        return frame.iloc[:, 0]
    raise InputError(f"Give {role} as one value for each row; its shape is {np.shape(y)}.")


def typed_columns(X: pd.DataFrame) -> dict[Any, Any]:
    """Numbers as arrays, and other columns as they are.

    Making a Series takes longer than most work on one, which adds up in a wide table.
    """
    is_number = np.array([dtype == np.float64 for dtype in X.dtypes], dtype=bool)
    numbers = iter((X if is_number.all() else X.iloc[:, is_number]).to_numpy().T)
    places = zip(X.columns.tolist(), is_number, strict=True)
    return {name: next(numbers) if own else X[name] for name, own in places}
