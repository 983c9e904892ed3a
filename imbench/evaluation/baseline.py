"""The scores in use today, as a method that reads their column and nothing else."""

from typing import Self

import numpy as np
import pandas as pd

from imbench.data.dataset import Dataset
from imbench.errors import NotApplicable
from imbench.evaluation.counts import Curve
from imbench.evaluation.metrics import roc_auc
from imbench.registry.records import BASELINE_PREFIX, Baseline, Method


class ExistingScore:
    """Learns only which way the scores point, their median for a gap, and how many to flag."""

    def fit(self, X: pd.DataFrame, y: np.ndarray) -> Self:
        known = X.iloc[:, 0].dropna()
        self.missing_ = float(known.median()) if len(known) else 0.0
        self.direction_ = 1
        if roc_auc(Curve.of(y, self.decision_function(X))) < 0.5:
            self.direction_ = -1
        self.threshold_ = float(np.quantile(self.decision_function(X), 1 - y.mean()))
        return self

    def decision_function(self, X: pd.DataFrame) -> np.ndarray:
        return self.direction_ * X.iloc[:, 0].fillna(self.missing_).to_numpy()

    def predict(self, X: pd.DataFrame) -> np.ndarray:
        return self.decision_function(X) > self.threshold_


def baseline_method(column: str) -> Baseline:
    return Baseline(
        BASELINE_PREFIX + column.replace("+", " "),
        ExistingScore,
        encoding="raw",
        family="baseline",
        description=f"The scores in the column {column!r}, as they are",
    )


def features_for(method: Method, dataset: Dataset) -> pd.DataFrame:
    if not isinstance(method, Baseline):
        return dataset.X
    scores = dataset.baseline
    if scores is None or baseline_method(str(scores.name)).name != method.name:
        raise NotApplicable("The dataset has no such baseline.")
    return scores.to_frame()
