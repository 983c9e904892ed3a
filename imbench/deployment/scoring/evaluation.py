"""How good a model is on new labelled rows."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import isnan
from typing import Any

import numpy as np
import pandas as pd

from imbench.data.columns.cells import cell_text
from imbench.data.truth import Truth
from imbench.deployment.drift import psi
from imbench.deployment.model import Model
from imbench.deployment.scoring.importance import permutation_importance
from imbench.deployment.scoring.labelled_rows import LabelledRows
from imbench.evaluation.counts import Counts
from imbench.evaluation.metrics import review_metric
from imbench.evaluation.scoring import UndefinedMetric
from imbench.ranking.intervals import metric_interval
from imbench.registry.records import Metric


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
    psi
        Each column's population stability index against the training table.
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
            "psi": self.psi,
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
    if aim and aim["review"]:
        known = {**known, aim["metric"]: review_metric(aim["review"])}
    aimed = [aim["metric"], aim["threshold_metric"]] if aim else []
    definitions = {name: known[name] for name in [*aimed, *known] if name in known}
    values, intervals, undefined = {}, {}, {}
    for name, metric in definitions.items():
        try:
            values[name], low, high = metric_interval(metric, labelled.truth, labelled.prediction)
        except UndefinedMetric as reason:
            undefined[name] = str(reason)
            continue
        if not isnan(low):
            intervals[name] = (float(low), float(high))
    doubts = [*doubts, *_unmeasured(aimed, values, undefined)]
    return Evaluation(model, labelled, definitions, values, intervals, undefined, doubts)


def _unmeasured(
    aimed: list[str], values: Mapping[str, float], undefined: Mapping[str, str]
) -> Iterator[str]:
    for name in dict.fromkeys(aimed):
        if name not in values:
            reason = undefined.get(name, "a plugin declares it, so name that file with --plugin")
            yield f"The model's aim, {name!r}, is not measured: {reason}."
