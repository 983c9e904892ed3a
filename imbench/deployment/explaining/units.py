"""A number that a model works with, as the table shows it."""

import pandas as pd

from imbench.data.columns.dates import Dates
from imbench.data.columns.durations import Durations
from imbench.data.columns.inference import Kind


def in_units(kind: Kind, value: float, digits: int = 15) -> str:
    if isinstance(kind, Dates):
        return str(as_moment(value)).removesuffix(" 00:00:00").removeprefix("1970-01-01 ")
    if isinstance(kind, Durations):
        return str(pd.Timedelta(seconds=round(value * 86_400)))
    if getattr(kind, "percent", False):
        return f"{100 * value:.{min(digits, 12)}g}%"
    return f"{float(f'{value:.{digits}g}'):.15g}"


def as_moment(days: float) -> pd.Timestamp:
    return pd.Timestamp(round(days * 86_400), unit="s")
