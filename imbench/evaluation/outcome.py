"""What a job produces."""

from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

VARIANTS = ("default", "tuned", "thresholded")
Status = Literal["ok", "error", "timeout", "memory", "crash"]
ScoreKind = Literal["probability", "decision"]


@dataclass(frozen=True, eq=False)
class Prediction:
    """A float64 score and an int8 0/1 label for each row, in the order of the rows."""

    score: np.ndarray
    score_kind: ScoreKind
    y_pred: np.ndarray


@dataclass(frozen=True, eq=False)
class Outcome:
    """A job's predictions by variant, or the reason that it has none.

    Attributes
    ----------
    error
        Empty when the status is ``ok``; else a one-line reason, then the traceback or output.
    provenance
        Plain JSON. Always ``seed``, ``hardware``, ``libraries``, ``data_hash``, ``split_hash``,
        ``seconds`` and ``peak_memory_mb``. After a success also ``variants`` (for each, ``trial``,
        ``params``, ``fit_seconds``, ``predict_seconds`` and, if thresholded, ``threshold``),
        ``trials`` (for each, ``params``, ``value``, ``threshold_value``, ``error``), ``warnings``.
    """

    status: Status
    error: str = ""
    predictions: dict[str, Prediction] = field(default_factory=dict)
    provenance: dict[str, Any] = field(default_factory=dict)

    @property
    def reason(self) -> str:
        return self.error.partition("\n")[0]
