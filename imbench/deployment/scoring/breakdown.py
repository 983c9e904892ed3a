"""A model's figures for each group of rows: by category, band of a number, or month."""

from collections.abc import Mapping
from contextlib import suppress
from math import isnan
from typing import Any

import numpy as np
import pandas as pd

from imbench.data.columns.dates import Dates
from imbench.data.columns.inference import ColumnReader, Kind
from imbench.data.columns.names import blaming
from imbench.data.readers.raw import RawTable
from imbench.data.spec import DatasetSpec
from imbench.deployment.explaining.units import in_units
from imbench.deployment.scoring.labelled_rows import LabelledRows
from imbench.evaluation.scoring import UndefinedMetric
from imbench.ranking.intervals import Interval, metric_interval, share_interval
from imbench.registry.records import Metric, Table

BANDS, MOST_VALUES, MOST_GROUPS, MOST_MONTHS = 5, 12, 30, 120
MISSING, OTHERS = "(missing)", "(others)"


def grouped(name: str, raw: pd.Series, kind: Kind | None, spec: DatasetSpec) -> pd.Categorical:
    """`kind` is how the model reads the column, if it is a feature."""
    with blaming(name):
        if kind:
            values = kind.convert(raw)
        else:
            kind, values = ColumnReader(RawTable(Table(raw.to_frame())), spec).read(name, raw)
    if isinstance(values, pd.Categorical):
        sizes = pd.Series(values).value_counts()
        own = sorted(sizes.index[: min(MOST_GROUPS, np.count_nonzero(sizes))])
        groups = values.set_categories([*own, OTHERS])
        groups[groups.isna() & ~values.isna()] = OTHERS
    elif isinstance(kind, Dates):
        moments = pd.to_datetime(values, unit="D")
        is_long = moments.strftime("%Y-%m").nunique() > MOST_MONTHS
        groups = pd.Categorical(moments.strftime("%Y" if is_long else "%Y-%m"))
    else:
        groups = _bands(values, kind)
    return groups.add_categories([MISSING]).fillna(MISSING).remove_unused_categories()


def _bands(values: np.ndarray, kind: Kind) -> pd.Categorical:
    known = pd.Series(values).dropna()
    edges = np.unique(known)
    if len(edges) > MOST_VALUES:
        edges = np.unique(np.quantile(known, np.arange(1, BANDS + 1) / BANDS, method="lower"))
    codes = np.where(np.isnan(values), -1, np.searchsorted(edges, values))
    ends = known.groupby(codes[codes >= 0]).agg(["min", "max"]).to_numpy()
    for digits in (7, 15):
        names = [" to ".join(dict.fromkeys(in_units(kind, e, digits) for e in two)) for two in ends]
        if len(set(names)) == len(names):
            break
    return pd.Categorical.from_codes(codes, names)


def figures(rows: LabelledRows, metrics: Mapping[str, Metric]) -> dict[str, Interval]:
    """Those that these rows can give: a group without positives has no share of them missed."""
    truth, prediction, found = rows.truth, rows.prediction, {}
    is_wrong = truth.y != prediction.y_pred
    shares: dict[str, tuple[Any, Any]] = {"error_rate": (is_wrong, slice(None))}
    if truth.n_classes == 2:
        shares = {
            "flagged": (prediction.y_pred, slice(None)),
            "positives": (truth.y, slice(None)),
            "false_negative_rate": (is_wrong, truth.y == 1),
            "false_positive_rate": (is_wrong, truth.y == 0),
            "precision": (truth.y, prediction.y_pred == 1),
            "recall": (~is_wrong, truth.y == 1),
            "specificity": (~is_wrong, truth.y == 0),
        }
    for name, (is_counted, among) in shares.items():
        found[name] = share_of(rows, is_counted, among)
    if prediction.score_kind == "probability":
        predicted, (seen, low, high) = calibration(rows, slice(None))
        found["calibration"] = Interval(predicted - seen, predicted - high, predicted - low)
    if len(np.unique(truth.y)) > 1:
        for name in (name for name in metrics if name not in shares):
            with suppress(UndefinedMetric):
                found[name] = metric_interval(metrics[name], truth, prediction, rows.groups)
    return {name: interval for name, interval in found.items() if not isnan(interval.value)}


def share_of(rows: LabelledRows, is_counted: np.ndarray, among: Any) -> Interval:
    weights, groups = (
        own if own is None else own[among] for own in (rows.truth.weights, rows.groups)
    )
    return share_interval(is_counted[among], weights, groups)


def calibration(rows: LabelledRows, among: Any) -> tuple[float, Interval]:
    """The mean probability, and the share seen: of the positive class, or of the predicted one."""
    score, y, y_pred = rows.prediction.score, rows.truth.y, rows.prediction.y_pred
    if score.ndim == 2:
        score, y = score[np.arange(len(y)), y_pred], y == y_pred
    return share_of(rows, score, among).value, share_of(rows, y, among)
