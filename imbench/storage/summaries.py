"""A job's counts and curves, whether its rows are at hand or only a compact leaderboard's sums."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from imbench.evaluation.counts import Counts, Curve
from imbench.evaluation.decision import Decision
from imbench.evaluation.metrics import brier, log_loss
from imbench.evaluation.outcome import Outcome, ScoreKind, Status
from imbench.evaluation.scoring import RowSummary, UndefinedMetric
from imbench.registry.records import Metric
from imbench.storage.records import DatasetRecord, JobRecord

LOSSES = (brier, log_loss)
SAMPLED_SCORES = 4


@dataclass(frozen=True, eq=False)
class FullSummary(RowSummary):
    """Computes from the rows what a `CompactSummary` holds."""

    cost_thresholds: Sequence[float] = ()

    @property
    def score_kind(self) -> ScoreKind:
        return self.prediction.score_kind

    @cached_property
    def cost_matrices(self) -> np.ndarray:
        labels = (Decision(t).apply(self.prediction).y_pred for t in self.cost_thresholds)
        return np.reshape([Counts.of(self.truth, y_pred).matrix for y_pred in labels], (-1, 2, 2))

    @property
    def losses(self) -> np.ndarray:
        losses = LOSSES if self.score_kind == "probability" else ()
        y, weights = self.truth.y.astype(int), self.truth.weights
        return np.array([loss(y, self.prediction.score, weights) for loss in losses])

    @property
    def sample(self) -> np.ndarray:
        scores = self.prediction.score.ravel()
        return scores[np.arange(SAMPLED_SCORES) * (len(scores) - 1) // (SAMPLED_SCORES - 1)]


@dataclass(frozen=True, eq=False)
class CompactSummary:
    """What a compact leaderboard keeps of one variant's predictions.

    Attributes
    ----------
    cost_matrices
        The confusion matrix at each of the variant's ``cost_thresholds``, if it has any.
    losses
        The value of each of `LOSSES`; none for decision scores.
    sample
        A few evenly spaced scores, for a refit to be compared with.
    """

    score_kind: ScoreKind
    counts: Counts
    curves: list[Curve]
    cost_matrices: np.ndarray
    losses: np.ndarray
    sample: np.ndarray

    def measure_rows(self, metric: Metric) -> float:
        if metric.needs == "probabilities" and self.score_kind != "probability":
            raise UndefinedMetric("the method gives decision scores, not probabilities")
        if needs_rows(metric):
            raise UndefinedMetric("it needs each row's prediction, and the results are compact")
        return float(self.losses[LOSSES.index(metric.function)])


JobSummary = FullSummary | CompactSummary


@dataclass(frozen=True, eq=False)
class CompactOutcome(Outcome):
    """A job of a compact leaderboard: it has `summaries` by variant, and no `predictions`."""

    summaries: Mapping[str, JobSummary] = field(default_factory=dict)

    def status_of(self, variant: str) -> Status:
        return self.status if variant in self.summaries else super().status_of(variant)


def needs_rows(metric: Metric) -> bool:
    """Whether a compact leaderboard holds too little for it."""
    return metric.needs not in ("counts", "curve") and metric.function not in LOSSES


def summary_of(dataset: DatasetRecord, job: JobRecord, variant: str) -> JobSummary:
    """The ``counts`` and ``curves`` of a variant whose status is ``ok``, from any kind of results.

    A compact curve lacks the points inside a run of negatives.
    """
    outcome = job.outcome
    if isinstance(outcome, CompactOutcome):
        return outcome.summaries[variant]
    thresholds = outcome.provenance["variants"][variant].get("cost_thresholds", ())
    return FullSummary(dataset.truth(job.split), outcome.predictions[variant], thresholds)
