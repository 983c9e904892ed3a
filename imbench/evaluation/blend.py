"""Calibrated members, their weights and the rule that decides: what every model is made of."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from imbench.data.truth import Truth
from imbench.evaluation.calibration import Calibration
from imbench.evaluation.decision import Decision
from imbench.evaluation.outcome import Prediction
from imbench.registry.contender import Contender

PICKS = 25


@dataclass(frozen=True)
class Member:
    """One method with its parameters. In a model from a file, it has no `contender`."""

    name: str
    contender: Contender | None = None
    weight: float = 1.0
    calibration: Calibration | None = None
    has_contributions: bool = False

    @classmethod
    def calibrated(
        cls, name: str, truth: Truth, out_of_fold: Prediction, contender: Contender | None = None
    ) -> Self:
        calibration = Calibration.fit(truth, out_of_fold.score, out_of_fold.score_kind)
        explains = bool(contender and contender.method.contributions)
        return cls(name, contender, 1.0, calibration, explains)

    def probability(self, scores: Sequence[np.ndarray]) -> np.ndarray:
        """From the scores that each of its models gives to some rows."""
        assert self.calibration
        return sum(map(self.calibration.apply, scores), np.zeros(1)) / len(scores)


@dataclass(frozen=True)
class Blend:
    """A weighted mean of probabilities. A lone member may be uncalibrated, and keep its scores."""

    members: tuple[Member, ...]
    decision: Decision = field(default_factory=Decision)

    @classmethod
    def select(
        cls, truth: Truth, members: Sequence[Member], scores: Mapping[str, np.ndarray]
    ) -> Self:
        """Add the member that lowers the log loss most, again and again, and keep the best stage.

        That is the greedy selection of Caruana et al. (2004), on out-of-fold `scores`. The log loss
        chooses whatever the aim, since with few positives any other metric would select noise.
        """
        of_truth = [_of_truth(truth, m.probability([scores[m.name]])) for m in members]
        total, picks, losses = np.zeros(len(truth.y)), [], []
        for size in range(1, PICKS + 1):
            tried = [-np.average(np.log(total + row), weights=truth.weights) for row in of_truth]
            picks.append(int(np.argmin(tried)))
            losses.append(round(tried[picks[-1]] + np.log(size), 12))
            total += of_truth[picks[-1]]
        kept = picks[: int(np.argmin(losses)) + 1]
        shares = {place: kept.count(place) / len(kept) for place in sorted(set(kept))}
        return cls(tuple(replace(members[place], weight=share) for place, share in shares.items()))

    @property
    def weights(self) -> dict[str, float]:
        return {member.name: member.weight for member in self.members}

    def apply(self, scores: Mapping[str, Sequence[np.ndarray]]) -> Prediction:
        """From each member's models' scores. The label is the likeliest class, until `decision`."""
        parts = (m.weight * m.probability(scores[m.name]) for m in self.members)
        probability = sum(parts, np.zeros(1)).clip(0, 1)
        labels = probability > 0.5 if probability.ndim == 1 else probability.argmax(axis=1)
        return Prediction(probability, "probability", labels.astype(np.int8))


def _of_truth(truth: Truth, probability: np.ndarray) -> np.ndarray:
    if probability.ndim == 1:
        probability = np.column_stack([1 - probability, probability])
    return np.maximum(probability[np.arange(len(truth.y)), truth.y], np.finfo(float).eps)
