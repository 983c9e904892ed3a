"""What every method of a run is tuned for, with what budget, and how scores become labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from imbench.data.truth import Truth
from imbench.evaluation.calibration import Calibration
from imbench.evaluation.decision import Decision
from imbench.evaluation.metrics import expected_cost
from imbench.evaluation.outcome import COST_RATIOS, Prediction, VariantRecord
from imbench.evaluation.scoring import measure
from imbench.evaluation.threshold import Thresholds, best_class_weights
from imbench.registry.records import Metric


@dataclass(frozen=True)
class Aim:
    """The costs and weights that the metrics use belong to the rows, in their `Truth`.

    Attributes
    ----------
    metric
        Chooses among the trials, and ranks the methods.
    threshold_metric
        A metric of labels, which chooses the threshold or the class weights.
    review
        If given, the threshold flags this share of the rows instead.
    precision
        If given, the threshold flags as many rows as keep this precision instead.
    variant
        The one that is ranked, and so the one whose score guides the search.
    trials
        How many sets of parameters a method may try, its defaults included.
    """

    metric: Metric
    threshold_metric: Metric
    review: float | None = None
    variant: str = "tuned"
    trials: int = 1
    precision: float | None = None

    @property
    def settings(self) -> dict[str, Any]:
        """As a run or a model records it."""
        names = {"metric": self.metric.name, "threshold_metric": self.threshold_metric.name}
        return names | {"review": self.review, "precision": self.precision}

    def gains(self, value: float | None, threshold_value: float | None) -> dict[str, float]:
        """How good a trial is for each variant that chooses one; more is better.

        A threshold cannot change a metric of scores, so under one both choose the same trial.
        """
        tuned = _gain(self.metric, value)
        if self.metric.is_of_labels or value is None:
            return {"tuned": tuned, "thresholded": _gain(self.threshold_metric, threshold_value)}
        return {"tuned": tuned, "thresholded": tuned}

    def guide(self, gains: dict[str, float]) -> float:
        """The gain that the search tries to raise."""
        return gains.get(self.variant, gains["tuned"])

    def decide(self, truth: Truth, prediction: Prediction) -> Decision:
        """The best rule for rows like these, whose scores must be out of fold."""
        if truth.n_classes > 2:
            return Decision(
                class_weights=best_class_weights(self.threshold_metric, truth, prediction)
            )
        if self.review is not None:
            return Decision(Thresholds(truth, prediction.score).flagging(self.review))
        if self.precision is not None:
            return Decision(Thresholds(truth, prediction.score).precise_to(self.precision))
        if truth.row_costs is not None and self.threshold_metric.function is expected_cost:
            return Decision(
                calibration=Calibration.fit(truth, prediction.score, prediction.score_kind)
            )
        return Decision(Thresholds(truth, prediction.score).best(self.threshold_metric))

    def value(self, truths: Sequence[Truth], predictions: Sequence[Prediction]) -> float:
        """The metric's mean over some folds."""
        folds = zip(truths, predictions, strict=True)
        return float(np.mean([measure(self.metric, *fold) for fold in folds]))

    def decided_value(self, truth: Truth, prediction: Prediction, decision: Decision) -> float:
        return measure(self.threshold_metric, truth, decision.apply(prediction, truth.row_costs))


def with_decision(
    record: VariantRecord, decision: Decision, truth: Truth, out_of_fold: Prediction
) -> VariantRecord:
    """The thresholded variant's record: its rule, and the thresholds for other costs."""
    record = record.copy()
    record.update(decision.to_record())  # type: ignore[typeddict-item]
    if truth.n_classes == 2:
        thresholds = Thresholds(truth, out_of_fold.score)
        record["cost_thresholds"] = [thresholds.cheapest(ratio) for ratio in COST_RATIOS]
    return record


def _gain(metric: Metric, value: float | None) -> float:
    if value is None:
        return -np.inf
    return value if metric.greater_is_better else -value
