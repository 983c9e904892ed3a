"""What a job produces, and how that came about.

Jobs of protocol 1 lack the keys that are marked as not required, except ``threshold``.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NotRequired, TypedDict

import numpy as np
from pydantic import JsonValue

# A missed positive's cost in false alarms, for which every job also chooses a threshold.
COST_RATIOS = (1, 2, 5, 10, 20, 50, 100)


class TrialRecord(TypedDict):
    """Trial 0 is the defaults, with empty `params`. A trial that raised has neither value."""

    params: dict[str, JsonValue]
    value: float | None
    threshold_value: float | None
    error: str
    # Given up as hopeless after this many inner folds; it has no values and no error.
    stopped_after: NotRequired[int]
    seconds: NotRequired[float]
    # What the folds' estimators made of their parameters, as the median of each ``NAME_``.
    used: NotRequired[dict[str, float]]


class VariantRecord(TypedDict):
    trial: int
    params: dict[str, JsonValue]
    fit_seconds: float
    predict_seconds: float
    # The fields of the thresholded variant's `Decision`, as far as it has them.
    threshold: NotRequired[float]
    class_weights: NotRequired[list[float]]
    calibration: NotRequired[dict[str, JsonValue]]
    # Two classes, the thresholded variant: the best out-of-fold threshold for each of COST_RATIOS.
    cost_thresholds: NotRequired[list[float]]


class ParameterRecord(TypedDict):
    """A tuned parameter. `range` is in words, such as ``0.01 to 100, log scale``."""

    default: JsonValue
    range: str
    meaning: str


class Provenance(TypedDict, total=False):
    """Every job has the keys up to `peak_memory_mb`; one that succeeded has the next three too."""

    seed: int
    hardware: dict[str, JsonValue]
    libraries: dict[str, str]
    data_hash: str
    split_hash: str
    limits: dict[str, float]
    seconds: float
    peak_memory_mb: int
    variants: dict[str, VariantRecord]
    trials: list[TrialRecord]
    warnings: list[str]
    parameters: dict[str, ParameterRecord]
    # Set where the host ran a two-class method for each class against the rest.
    one_against_rest: bool
    # The hashes or versions of what the job loaded beyond its key. It is never published.
    loaded: dict[str, str]
    # An ensemble's: the weight of every method that it could choose, and their jobs' total time.
    members: dict[str, float]
    members_seconds: float
    # Changes when any of those jobs is run again.
    members_hash: str


VARIANTS = ("default", "tuned", "thresholded")
Status = Literal["ok", "error", "timeout", "memory", "crash", "not_applicable"]
FAILURES = ("error", "timeout", "memory", "crash")
ScoreKind = Literal["probability", "decision"]


@dataclass(frozen=True, eq=False)
class Prediction:
    """Float64 scores and an int8 class code for each row, in the order of the rows.

    With two classes a row has one score, that of the positive class. With more it has one for each.
    """

    score: np.ndarray
    score_kind: ScoreKind
    y_pred: np.ndarray


def pooled(predictions: Sequence[Prediction]) -> Prediction:
    """Those of several folds, one after the other."""
    scores, labels = zip(*((p.score, p.y_pred) for p in predictions), strict=True)
    return Prediction(np.concatenate(scores), predictions[0].score_kind, np.concatenate(labels))


@dataclass(frozen=True, eq=False)
class Outcome:
    """A job's predictions by variant, or the reason that it has none.

    Attributes
    ----------
    error
        A one-line reason, then the traceback or output: for the job's status or, if that is ``ok``,
        for a ``default`` variant that it lacks.
    predictions
        For the test rows. A store reads them from the disk each time that they are asked for.
    out_of_fold
        The scores of each variant's trial for the inner splits' test rows, split after split.
        Only a store keeps them.
    """

    status: Status
    error: str = ""
    predictions: Mapping[str, Prediction] = field(default_factory=dict)
    provenance: Provenance = field(default_factory=Provenance)
    out_of_fold: Mapping[str, np.ndarray] = field(default_factory=dict)

    @property
    def reason(self) -> str:
        return self.error.partition("\n")[0]

    def status_of(self, variant: str) -> Status:
        """Defaults that fail lose only their own variant."""
        return "error" if self.status == "ok" and variant not in self.predictions else self.status

    @property
    def trial_count(self) -> int:
        return len(self.provenance.get("trials", []))

    @property
    def trial_failures(self) -> list[str]:
        """The reason for each trial that raised."""
        trials = self.provenance.get("trials", [])
        failed = [t for t in trials if t["error"] and t["threshold_value"] is None]
        return [trial["error"].partition("\n")[0] for trial in failed]
