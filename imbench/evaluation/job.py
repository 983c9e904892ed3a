"""One method on one outer split: tune on the training rows, refit, predict the test rows."""

import time
from collections.abc import Iterator, Sequence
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

# Encoded inner folds are kept for the next trial up to this size; past it they are encoded anew.
CACHED_BYTES = 2**30


@dataclass(frozen=True)
class Choice:
    """The trial behind a variant, and the cut if it has one."""

    trial: int
    params: dict[str, Any]
    threshold: float | None = None


def evaluate(task: Task, dataset: Dataset, outer: Split, inner: Sequence[Split]) -> Outcome:
    fold = encode_split(task, dataset, outer)
    candidates, choices = choose(task, dataset, fold, inner)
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
    task: Task, dataset: Dataset, fold: Fold, inner: Sequence[Split]
) -> tuple[list[Candidate], dict[str, Choice]]:
    """The trials on the inner splits of the fold's training rows, and each variant's pick."""
    cache: dict[int, Fold] = {}
    fits_in_cache = 8 * fold.X_train.size * len(inner) <= CACHED_BYTES

    def inner_folds() -> Iterator[tuple[Fold, np.ndarray]]:
        for number, split in enumerate(inner):
            encoded = cache.get(number) or encode_split(task, dataset, split)
            if fits_in_cache:
                cache[number] = encoded
            yield encoded, dataset.y[split.test]

    candidates = search(task, inner_folds, fold.info)
    tuned = best_tuned(candidates, task.metric)
    thresholded = best_thresholded(candidates, task.threshold_metric)
    best_cut = candidates[thresholded].cut
    assert best_cut is not None
    return candidates, {
        "default": Choice(0, {}),
        "tuned": Choice(tuned, candidates[tuned].params),
        "thresholded": Choice(thresholded, candidates[thresholded].params, best_cut.threshold),
    }


def encode_split(task: Task, dataset: Dataset, split: Split) -> Fold:
    return encode_fold(
        task.contender.method.encoding,
        dataset.X.iloc[split.train],
        dataset.y[split.train],
        dataset.X.iloc[split.test],
        task.cost_ratio,
    )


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
