"""How good a model is on new labelled rows."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from math import isnan
from typing import Any

import numpy as np
import pandas as pd

from imbench.data.columns.cells import cell_text
from imbench.data.truth import Truth
from imbench.deployment.drift import psi
from imbench.deployment.model import Model
from imbench.deployment.scoring.breakdown import figures, grouped
from imbench.deployment.scoring.findings import Finding, drifted_columns, findings
from imbench.deployment.scoring.importance import permutation_importance
from imbench.deployment.scoring.labelled_rows import LabelledRows
from imbench.deployment.scoring.new_rows import NewRows
from imbench.errors import InputError
from imbench.evaluation.counts import Counts
from imbench.evaluation.metrics import expected_cost, metric_of_share, precision, recall
from imbench.evaluation.scoring import UndefinedMetric
from imbench.evaluation.threshold import Thresholds
from imbench.ranking.intervals import Interval, difference_interval, metric_interval
from imbench.registry.records import Metric

CUT_SHARES = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """What `imbench.evaluate` found.

    Attributes
    ----------
    rows
        The number of labelled rows.
    metrics, intervals, undefined
        By metric, the aim's first: its value, its 95% interval if there are rows enough for one,
        or why it has no value.
    confusion
        The rows by true label and then by predicted label, without their weights.
    findings
        In sentences, the alarms first: decline, calibration, drift and more.
    by
        For each column that was asked for, by group: its ``rows``, the share ``flagged``, the error
        rates, ``calibration`` (predicted less seen) and the metrics, and their ``intervals``.
    against
        By metric: this model's value less the other's, and the ends of its 95% interval.
    cut_offs
        Of two classes: thresholds, with the share flagged, precision, recall and cost of each.
    psi, drifted
        Each column's population stability index against the training table, and the columns for
        which it is large beyond chance.
    importance
        By column and metric, what shuffling the column loses. It is computed on first use.
    warnings
        Whatever was doubtful about the rows or the model.
    """

    model: Model
    labelled: LabelledRows
    definitions: Mapping[str, Metric]
    metrics: dict[str, float]
    intervals: dict[str, tuple[float, float]]
    undefined: dict[str, str]
    warnings: list[str]
    by: dict[str, dict[str, dict[str, Any]]] = field(default_factory=dict)
    against: dict[str, Interval] = field(default_factory=dict)

    @property
    def rows(self) -> int:
        return len(self.labelled.features)

    @property
    def confusion(self) -> pd.DataFrame:
        truth, labels = self.labelled.truth, list(self.model.recipe.labels)
        counts = Counts.of(Truth(truth.y, truth.n_classes), self.labelled.prediction.y_pred)
        axes = (pd.Index(labels, name=name) for name in ("true", "predicted"))
        return pd.DataFrame(counts.matrix.astype(int), *axes)

    @property
    def flagged(self) -> float | None:
        """Of two classes: the share of the rows, by weight, that are predicted positive."""
        truth, y_pred = self.labelled.truth, self.labelled.prediction.y_pred
        return float(np.average(y_pred, weights=truth.weights)) if truth.n_classes == 2 else None

    @cached_property
    def psi(self) -> dict[str, float]:
        training = table.distributions if (table := self.model.recipe.training) else {}
        return {name: psi(bins, self.labelled.features[name]) for name, bins in training.items()}

    @cached_property
    def drifted(self) -> list[str]:
        return drifted_columns(self)

    @cached_property
    def findings(self) -> list[Finding]:
        return findings(self)

    @cached_property
    def cut_offs(self) -> pd.DataFrame:
        truth, score, own = (
            self.labelled.truth,
            self.labelled.prediction.score,
            self.model.threshold,
        )
        if truth.n_classes > 2:
            return pd.DataFrame()
        known = Thresholds(truth, score)
        tried = {known.best(self.definitions["expected_cost"]), *map(known.flagging, CUT_SHARES)}
        # Few digits are easy to type, and the figures are those of the threshold as it is shown.
        rounded = {float(f"{each:.4g}") for each in tried}
        shown = sorted(rounded if own is None else {*rounded, own}, reverse=True)
        counts = Counts.stacked([Counts.of(truth, score >= each) for each in shown])
        table = {"threshold": shown, "flagged": counts.predicted[1] / counts.actual.sum(axis=0)}
        table |= {"precision": precision(counts), "recall": recall(counts)}
        return pd.DataFrame(table | {"cost": expected_cost(counts)}).query("flagged > 0")

    @cached_property
    def importance(self) -> pd.DataFrame:
        aim = self.model.recipe.aim
        names = dict.fromkeys([*([aim["metric"]] if aim else []), "roc_auc"])
        metrics = [self.definitions[name] for name in names if name in self.metrics]
        return permutation_importance(self.model, self.labelled, metrics)

    def to_record(self) -> dict[str, Any]:
        """Plain data, as ``imbench evaluate --format json`` prints it."""
        model, confusion = self.model, self.confusion.rename(index=cell_text, columns=cell_text)
        positive = model.positive_label_
        return {
            "model": model.recipe.name,
            "aim": model.recipe.aim,
            "positive_label": None if positive is None else cell_text(positive),
            "threshold": None if model.threshold is None else float(model.threshold),
            "rows": self.rows,
            "flagged": self.flagged,
            "metrics": self.metrics,
            "intervals": self.intervals,
            "undefined": self.undefined,
            "confusion": confusion.to_dict("index"),
            "findings": [finding.text for finding in self.findings],
            "by": self.by,
            "against": {
                name: {"difference": value, "low": _plain(low), "high": _plain(high)}
                for name, (value, low, high) in self.against.items()
            },
            "cut_offs": self.cut_offs.to_dict("records"),
            "psi": self.psi,
            "drifted": self.drifted,
            "warnings": self.warnings,
        }

    def __repr__(self) -> str:
        name, value = next(iter(self.metrics.items()))
        return f"Evaluation({self.model.recipe.name!r}, rows={self.rows}, {name}={value:.3f})"


def judge(
    model: Model,
    labelled: LabelledRows,
    known: Mapping[str, Metric],
    doubts: list[str],
) -> Evaluation:
    """By the model's aim and every `known` metric. `doubts` are the warnings so far."""
    aim = model.recipe.aim
    if own := metric_of_share(aim or {}):
        known = {**known, own.name: own}
    aimed = [aim["metric"], aim["threshold_metric"]] if aim else []
    definitions = {name: known[name] for name in [*aimed, *known] if name in known}
    values, intervals, undefined = {}, {}, {}
    for name, metric in definitions.items():
        try:
            values[name], low, high = metric_interval(
                metric, labelled.truth, labelled.prediction, labelled.groups
            )
        except UndefinedMetric as reason:
            undefined[name] = str(reason)
            continue
        if not isnan(low):
            intervals[name] = (float(low), float(high))
    doubts = [*doubts, *_unmeasured(aimed, values, undefined)]
    return Evaluation(model, labelled, definitions, values, intervals, undefined, doubts)


def add_groups(evaluation: Evaluation, rows: NewRows) -> None:
    labelled = evaluation.labelled
    metrics = {name: evaluation.definitions[name] for name in evaluation.metrics}
    for name, raw in labelled.others.items():
        groups, by_group = grouped(name, raw, rows.schema.kinds.get(name), rows.spec), {}
        for code, group in enumerate(groups.categories):
            found = figures(own := labelled.take(np.flatnonzero(groups.codes == code)), metrics)
            by_group[group] = {
                "rows": len(own.truth.y),
                **{figure: each.value for figure, each in found.items()},
                "intervals": {n: each[1:] for n, each in found.items() if not isnan(each.low)},
            }
        evaluation.by[name] = by_group


def add_rival(evaluation: Evaluation, rival: Model, rows: NewRows) -> None:
    """`rows` are the same table, as the rival reads it."""
    own, other = evaluation.labelled, LabelledRows.read(rival, rows)
    if not np.array_equal(own.truth.y, other.truth.y):
        labels = (list(model.recipe.labels) for model in (evaluation.model, rival))
        raise InputError(
            "The two models do not predict the same thing. Their labels, of which the last is the "
            "positive one, are {} and {}.".format(*labels)
        )
    pair, groups = (own.prediction, other.prediction), own.groups
    for name in evaluation.metrics:
        with suppress(UndefinedMetric):
            metric = evaluation.definitions[name]
            evaluation.against[name] = difference_interval(
                metric, own.truth, pair, other.groups if groups is None else groups
            )


def _plain(value: float) -> float | None:
    return None if isnan(value) else value


def _unmeasured(
    aimed: list[str], values: Mapping[str, float], undefined: Mapping[str, str]
) -> Iterator[str]:
    for name in dict.fromkeys(aimed):
        if name not in values:
            reason = undefined.get(name, "a plugin declares it, so name that file with --plugin")
            yield f"The model's aim, {name!r}, is not measured: {reason}."
