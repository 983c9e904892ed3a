"""One method on one outer split: tune on the training rows, refit, predict the test rows."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from imbench.data.dataset import Dataset
from imbench.data.splits import Split
from imbench.evaluation.fitting import Fold, encode_fold, fit_model, predict
from imbench.evaluation.outcome import Outcome, Prediction
from imbench.evaluation.task import Task
from imbench.evaluation.threshold import cut
from imbench.evaluation.tuning import Candidate, best_thresholded, best_tuned, search
from imbench.registry.records import DataInfo

KEPT_CELLS = 80_000_000


@dataclass(frozen=True)
class Choice:
    """The trial behind a variant, and the cut if it has one."""

    trial: int
    params: dict[str, Any]
    threshold: float | None = None


class Folds:
    """Encodes each split once, unless keeping it for the next trial would take too much memory."""

    def __init__(self, task: Task, dataset: Dataset) -> None:
        self._task, self._dataset = task, dataset
        self._kept: dict[Split, Fold] = {}
        self._room = KEPT_CELLS

    def __getitem__(self, split: Split) -> Fold:
        if split in self._kept:
            return self._kept[split]
        X, y = self._dataset.X, self._dataset.y
        encoding, cost_ratio = self._task.contender.method.encoding, self._task.cost_ratio
        fold = encode_fold(
            encoding, X.iloc[split.train], y[split.train], X.iloc[split.test], cost_ratio
        )
        if (cells := fold.X_train.size + fold.X_test.size) <= self._room:
            self._kept[split] = fold
            self._room -= cells
        return fold


def evaluate(task: Task, dataset: Dataset, outer: Split, inner: Sequence[Split]) -> Outcome:
    folds = Folds(task, dataset)
    candidates, choices = choose(task, dataset, folds[outer].info, inner)
    fold = folds[outer]
    tested = {
        trial: _test(task, candidates[trial].params, fold)
        for trial in sorted({choice.trial for choice in choices.values()})
    }
    predictions, variants = {}, {}
    for variant, choice in choices.items():
        predictions[variant], times = tested[choice.trial]
        variants[variant] = {"trial": choice.trial, "params": _plain(choice.params), **times}
        if choice.threshold is not None:
            predictions[variant] = cut(predictions[variant], choice.threshold)
            variants[variant]["threshold"] = choice.threshold
    provenance = {"variants": variants, "trials": [_trial_record(c) for c in candidates]}
    return Outcome("ok", predictions=predictions, provenance=provenance)


def choose(
    task: Task, dataset: Dataset, info: DataInfo, inner: Sequence[Split]
) -> tuple[list[Candidate], dict[str, Choice]]:
    """The trials on the inner splits of the rows that `info` describes, and each variant's pick."""
    folds = Folds(task, dataset)
    candidates = search(task, lambda: ((folds[s], dataset.y[s.test]) for s in inner), info)
    tuned = best_tuned(candidates, task.metric)
    thresholded = best_thresholded(candidates, task.threshold_metric)
    best_cut = candidates[thresholded].cut
    assert best_cut is not None
    return candidates, {
        "default": Choice(0, {}),
        "tuned": Choice(tuned, candidates[tuned].params),
        "thresholded": Choice(thresholded, candidates[thresholded].params, best_cut.threshold),
    }


def _test(task: Task, params: dict[str, Any], fold: Fold) -> tuple[Prediction, dict[str, float]]:
    started = time.perf_counter()
    estimator = fit_model(task.contender, params, fold, task.seed)
    fitted = time.perf_counter()
    prediction = predict(estimator, fold.X_test)
    times = {"fit_seconds": fitted - started, "predict_seconds": time.perf_counter() - fitted}
    return prediction, {name: round(seconds, 6) for name, seconds in times.items()}


def _trial_record(candidate: Candidate) -> dict[str, Any]:
    return {
        "params": _plain(candidate.params),
        "value": candidate.value,
        "threshold_value": candidate.cut.value if candidate.cut else None,
        "error": candidate.error,
    }


def _plain(value: Any) -> Any:
    """Parameters as strict JSON; what JSON cannot hold becomes its repr."""
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, np.generic | np.ndarray):
        return _plain(value.tolist())
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    is_finite_number = isinstance(value, float) and np.isfinite(value)
    return value if is_finite_number or isinstance(value, str | int | None) else repr(value)
