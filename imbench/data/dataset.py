"""A table made ready for a benchmark, with nothing learned from it yet."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from imbench.data.schema import TableSchema
from imbench.data.truth import Truth


@dataclass(frozen=True)
class Version:
    """Marks a dataset as one of several made from `table`, with `change` set to `value`."""

    table: str
    change: str
    value: float


@dataclass(frozen=True, eq=False, kw_only=True)
class Dataset:
    """Features and class codes.

    Attributes
    ----------
    X
        Uniquely named columns, each float64 (finite or NaN) or a category of strings.
    y
        int8 codes from 0. Of two classes, 1 is the positive one.
    rows
        Each row's int64 number among the source's data rows, before any was dropped.
    labels
        What a model predicts for each code: the original labels.
    groups, times
        One sortable number per row, where the splits use them.
    settled
        The keys of its entry that reading has settled, such as the columns of `groups` or `times`.
    weights, cost_matrix, row_costs
        As in `Truth`.
    baseline
        The scores in use today, named after their column; NaN where one is missing.
    fingerprint
        A hash of the values above but `cost_matrix`: the same however the file was saved.
    notes
        What was done to the table while reading it, one sentence each.
    questions
        What the user must settle before any method may run on it.
    """

    name: str
    X: pd.DataFrame
    y: np.ndarray
    rows: np.ndarray
    labels: tuple[Any, ...]
    schema: TableSchema
    fingerprint: str
    groups: np.ndarray | None = None
    times: np.ndarray | None = None
    settled: dict[str, Any] = field(default_factory=dict)
    weights: np.ndarray | None = None
    cost_matrix: np.ndarray | None = None
    row_costs: np.ndarray | None = None
    baseline: pd.Series | None = None
    description: str = ""
    domain: str = ""
    licence: str = ""
    origin: str = ""
    citation: str = ""
    notes: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()

    @property
    def truth(self) -> Truth:
        return Truth(self.y, len(self.labels), self.weights, self.cost_matrix, self.row_costs)
