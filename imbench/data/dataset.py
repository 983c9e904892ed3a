"""A table made ready for a binary benchmark, with nothing learned from it yet."""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
import pandas as pd


class Schema(Protocol):
    def apply(self, raw: pd.DataFrame) -> pd.DataFrame:
        """New raw rows, typed exactly as the dataset's features were. Picklable."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Dataset:
    """Features and 0/1 labels.

    Attributes
    ----------
    X
        Uniquely named columns, each float64 (finite or NaN) or a category of strings.
    y
        int8, with 1 for the positive class.
    rows
        Each row's int64 number among the source's data rows, before any was dropped.
    labels
        What a refitted model predicts for 0 and for 1: the original labels.
    groups, times
        One sortable number per row, where the splits use them.
    fingerprint
        A hash of X, y, groups and times: the same however the file was saved.
    notes
        What was done to the table while reading it, one sentence each.
    """

    name: str
    X: pd.DataFrame
    y: np.ndarray
    rows: np.ndarray
    labels: tuple[Any, Any]
    schema: Schema
    fingerprint: str
    groups: np.ndarray | None = None
    times: np.ndarray | None = None
    origin: str = ""
    citation: str = ""
    notes: tuple[str, ...] = ()
