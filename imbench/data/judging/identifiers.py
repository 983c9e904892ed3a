"""Columns that name a row or a person. They tell nothing of new rows, and may be private."""

import numpy as np
import pandas as pd

from imbench.data.columns.free_text import is_free_text
from imbench.data.judging.names import names_an_identifier
from imbench.data.judging.related_rows import is_whole_or_category

FEWEST_VALUES = 20
_ADDRESS = r"[^@\s]+@[^@\s]+\.\w+|[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"


def is_identifier(name: str, column: pd.Series) -> bool:
    """`column` has one row for each entity, where rows are known to belong together."""
    if not is_whole_or_category(column) or (count := column.nunique()) < FEWEST_VALUES:
        return False
    values = column.dropna()
    share, is_named = count / len(values), names_an_identifier(name)
    if column.dtype == "category":
        is_address = column.cat.categories[:100].str.fullmatch(_ADDRESS).mean() > 0.9
        return is_address or (share > 0.2 if is_named else share > 0.8 and not is_free_text(column))
    return share > 0.5 if is_named else share > 0.98 and _is_counter(values.to_numpy())


def _is_counter(values: np.ndarray) -> bool:
    """Without gaps in any order, or rising in even steps, as sorted amounts do not."""
    steps = np.diff(values)
    is_even = (steps >= 0).all() and steps.max() < 20 * steps.mean() and np.ptp(values) < values[0]
    return bool(is_even or np.ptp(values) < 1.5 * len(values))
