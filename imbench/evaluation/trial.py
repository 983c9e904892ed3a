"""One method with one set of parameters, fitted and judged on given folds."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import inf
from numbers import Real
from statistics import median_low
from typing import Any

import numpy as np

from imbench.data.splits import Split
from imbench.errors import NotApplicable, describe_error
from imbench.evaluation.aim import Aim
from imbench.evaluation.decision import Decision
from imbench.evaluation.folds import Folds, Trained
from imbench.evaluation.outcome import Prediction, TrialRecord, pooled
from imbench.evaluation.scoring import UndefinedMetric
from imbench.evaluation.spaces import plain
from imbench.registry.contender import Contender

# How good a trial is for each variant that chooses one; more is better.
Gains = dict[str, float]


@dataclass(eq=False)
class Request:
    """A trial that a policy asks for.

    Attributes
    ----------
    bars
        After each fold, the gains of the trial to beat. One that falls behind is given up.
    seconds
        It is also given up as soon as its first folds show that all would take longer.
    """

    method: str
    params: dict[str, Any]
    bars: Sequence[Gains] = ()
    seconds: float = inf


@dataclass(eq=False)
class Trial:
    """It has a `decision` if it ran on all the folds.

    Attributes
    ----------
    value, threshold_value
        The aim's metric (None where undefined), and its threshold metric under the decision.
    promises
        After each fold but the last, its gains on the folds so far.
    refusal
        Why the method is not applicable, if it has said so.
    """

    params: dict[str, Any]
    value: float | None = None
    threshold_value: float | None = None
    decision: Decision | None = None
    out_of_fold: Prediction | None = None
    promises: list[Gains] = field(default_factory=list)
    error: str = ""
    refusal: str = ""
    is_too_slow: bool = False
    seconds: float = 0.0
    used: dict[str, float] = field(default_factory=dict)

    def gains(self, aim: Aim) -> Gains:
        return aim.gains(self.value, self.threshold_value)

    def record(self) -> TrialRecord:
        record: TrialRecord = {
            "params": {name: plain(value) for name, value in self.params.items()},
            "value": self.value,
            "threshold_value": self.threshold_value,
            "error": self.error,
            "seconds": round(self.seconds, 3),
        }
        if self.used:
            record["used"] = self.used
        if not self.decision and not self.error:
            record["stopped_after"] = len(self.promises)
        return record


def run_trial(
    contender: Contender,
    request: Request,
    aim: Aim,
    folds: Folds,
    splits: Sequence[Split],
    seed: int,
    keep: Callable[[Trained], object] = lambda _: None,
) -> Trial:
    """`keep` is given each fold's model."""
    trial, predictions, started = Trial(request.params), [], time.perf_counter()
    rows = np.cumsum([len(split.train) for split in splits])
    used: dict[str, list[float]] = defaultdict(list)
    try:
        for fold, split in enumerate(splits):
            keep(trained := folds.train(contender, request.params, split, seed))
            predictions.append(trained.prediction)
            for name, value in _used_values(trained.fitted.estimators[0]):
                used[name].append(value)
            judged = _judged(trial, aim, folds, splits[: fold + 1], predictions)
            if split is splits[-1]:
                trial = judged
                break
            trial.promises.append(gains := judged.gains(aim))
            expected = (time.perf_counter() - started) * rows[-1] / rows[fold]
            trial.is_too_slow = bool(expected > request.seconds)
            if trial.is_too_slow or (request.bars and _is_behind(gains, request.bars[fold])):
                break
    except MemoryError:
        raise
    except Exception as error:
        refusal = str(error).strip().partition("\n")[0] if isinstance(error, NotApplicable) else ""
        trial = Trial(request.params, error=describe_error(error), refusal=refusal)
    medians = {name: median_low(values) for name, values in used.items()}
    return replace(trial, seconds=time.perf_counter() - started, used=medians)


def _used_values(estimator: Any) -> Iterator[tuple[str, float]]:
    """In scikit-learn's custom, the attribute ``NAME_`` is what the parameter ``NAME`` came to."""
    fields = getattr(estimator, "__dict__", {})
    for name in fields:
        if isinstance(value := fields.get(f"{name}_"), Real) and np.isfinite(float(value)):
            yield name, np.asarray(value).item()


def _judged(
    trial: Trial, aim: Aim, folds: Folds, splits: Sequence[Split], predictions: list[Prediction]
) -> Trial:
    truth, scores = folds.truth.take(np.concatenate([s.test for s in splits])), pooled(predictions)
    decision = aim.decide(truth, scores)
    judged = replace(trial, decision=decision, out_of_fold=scores)
    judged.threshold_value = aim.decided_value(truth, scores, decision)
    try:
        judged.value = aim.value([folds.truth.take(split.test) for split in splits], predictions)
    except UndefinedMetric as reason:
        judged.error = f"{aim.metric.name} is undefined: {reason}"
    return judged


def _is_behind(gains: Gains, bars: Gains) -> bool:
    """For one variant, and ahead for none."""
    return gains != bars and all(gain <= bars[variant] for variant, gain in gains.items())
