"""The nested search: every candidate is scored on inner folds of the training rows."""

import traceback
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import optuna

from imbench.evaluation.fitting import Fold, fit_model, predict, suggest
from imbench.evaluation.scoring import UndefinedMetric, measure
from imbench.evaluation.task import Task
from imbench.evaluation.threshold import Cut, best_cut
from imbench.registry.records import DataInfo, Metric

InnerFolds = Callable[[], Iterable[tuple[Fold, np.ndarray]]]


class EveryTrialFailed(RuntimeError):
    pass


@dataclass(frozen=True, eq=False)
class Candidate:
    """One trial. `value` is None where the metric is undefined; `cut` too after a failure."""

    params: dict[str, Any]
    value: float | None = None
    cut: Cut | None = None
    error: str = ""


def search(task: Task, folds: InnerFolds, info: DataInfo) -> list[Candidate]:
    """The method's defaults, then Optuna's candidates, as many as the budget allows."""
    candidates = [_score(task, {}, folds)]
    if task.trials > 1 and any(part.space for part in task.contender.parts):
        study = _new_study(task)
        for _ in range(task.trials - 1):
            trial = study.ask()
            candidate = _try(task, trial, folds, info, candidates)
            candidates.append(candidate)
            if candidate.value is None:
                study.tell(trial, state=optuna.trial.TrialState.FAIL)
            else:
                study.tell(trial, candidate.value)
    if all(candidate.cut is None for candidate in candidates):
        reason = candidates[0].error.partition("\n")[0]
        raise EveryTrialFailed(f"{reason} (every trial failed)\n{candidates[0].error}")
    return candidates


def best_tuned(candidates: Sequence[Candidate], metric: Metric) -> int:
    return _best([candidate.value for candidate in candidates], metric)


def best_thresholded(candidates: Sequence[Candidate], metric: Metric) -> int:
    return _best([c.cut.value if c.cut else None for c in candidates], metric)


def describe_error(error: BaseException) -> str:
    """A one-line reason, then the traceback."""
    first_line = str(error).strip().partition("\n")[0]
    return f"{type(error).__name__}: {first_line}\n" + "".join(traceback.format_exception(error))


def _best(values: Sequence[float | None], metric: Metric) -> int:
    """The earliest of the best, so that the defaults win a tie."""
    sign = 1 if metric.greater_is_better else -1
    return int(np.argmax([-np.inf if value is None else sign * value for value in values]))


def _new_study(task: Task) -> optuna.Study:
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    # TPE's own default of ten random trials would make a small budget plain random search.
    random_trials = max(2, (task.trials - 1) // 3)
    return optuna.create_study(
        direction="maximize" if task.metric.greater_is_better else "minimize",
        sampler=optuna.samplers.TPESampler(n_startup_trials=random_trials, seed=task.seed),
    )


def _try(
    task: Task, trial: optuna.Trial, folds: InnerFolds, info: DataInfo, earlier: list[Candidate]
) -> Candidate:
    # An error in the space is not one bad draw: passing over it would hide an untuned method.
    params = suggest(task.contender, trial, info)
    repeats = (c for c in earlier if _is_plain(params) and repr(c.params) == repr(params))
    return next(repeats, None) or _score(task, params, folds)


def _is_plain(params: dict[str, Any]) -> bool:
    return all(isinstance(value, str | int | float | None) for value in params.values())


def _score(task: Task, params: dict[str, Any], folds: InnerFolds) -> Candidate:
    try:
        cases = [
            (y_true, predict(fit_model(task.contender, params, fold, task.seed), fold.X_test))
            for fold, y_true in folds()
        ]
        y_pooled = np.concatenate([y_true for y_true, _ in cases])
        score_pooled = np.concatenate([prediction.score for _, prediction in cases])
        cut = best_cut(task.threshold_metric, y_pooled, score_pooled, task.costs)
    except MemoryError:
        raise
    except Exception as error:
        return Candidate(params, error=describe_error(error))
    try:
        values = [measure(task.metric, *case, task.costs) for case in cases]
    except UndefinedMetric as reason:
        return Candidate(params, cut=cut, error=f"{task.metric.name} is undefined: {reason}")
    return Candidate(params, float(np.mean(values)), cut)
