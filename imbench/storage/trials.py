"""A run's tuning trials, as a table and as Optuna's studies."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import pandas as pd

from imbench.evaluation.outcome import TrialRecord
from imbench.registry.records import Metric
from imbench.storage.records import JobRecord, RunRecord

if TYPE_CHECKING:
    import optuna

COLUMNS = ["dataset", "method", "split", "trial", "state", "value", "seconds"]
PREFIX = "param_"


def trial_table(run: RunRecord, metrics: Mapping[str, Metric]) -> pd.DataFrame:
    """``value`` is the inner folds' score that guided the search, by `searched_metric`."""
    metric = searched_metric(run, metrics)
    is_thresholded = run.variant == "thresholded" and (metric is None or metric.is_of_labels)
    key = "threshold_value" if is_thresholded else "value"
    rows = [row for job in run.jobs for row in _rows(job, key)]
    names = sorted({name for row in rows for name in row}.difference(COLUMNS))
    table = pd.DataFrame(rows, columns=[*COLUMNS, *names])
    return table.astype({"value": float, "seconds": float})


def searched_metric(run: RunRecord, metrics: Mapping[str, Metric]) -> Metric | None:
    own = metrics.get(run.settings["metric"])
    is_thresholded = run.variant == "thresholded" and own and own.is_of_labels
    return metrics.get(run.settings["threshold_metric"]) if is_thresholded else own


def rounded(value: Any) -> Any:
    """A trial, or a part of one, with the digits that a compact leaderboard keeps."""
    if isinstance(value, dict):
        return {name: rounded(own) for name, own in value.items()}
    return float(f"{value:.4g}") if isinstance(value, float) else value


def _rows(job: JobRecord, key: Any) -> Iterator[dict[str, Any]]:
    provenance: Any = job.outcome.provenance
    trials = provenance.get("trials", [])
    drawn = {name for trial in trials for name in trial["params"]}
    described = provenance.get("parameters", {})
    defaults = {name: described[name]["default"] for name in drawn & described.keys()}
    for number, trial in enumerate(trials):
        values = ({} if number else defaults) | trial["params"] | trial.get("used", {})
        own = job.dataset, job.method, job.split, number, _state(trial), trial[key]
        yield dict(zip(COLUMNS, (*own, trial.get("seconds")), strict=True)) | {
            PREFIX + name: str(value) if isinstance(value, list | dict) else value
            for name, value in values.items()
        }


def _state(trial: TrialRecord) -> str:
    if trial["error"] and trial["threshold_value"] is None:
        return "FAIL"
    return "PRUNED" if "stopped_after" in trial else "COMPLETE"


def as_study(trials: pd.DataFrame, *, greater_is_better: bool) -> "optuna.Study":
    """Of one job's rows of a `trial_table`. A parameter's range is that of its values."""
    import optuna

    columns = trials.drop(columns=COLUMNS).dropna(axis="columns", how="all").convert_dtypes()
    columns = columns.rename(columns=lambda name: name.removeprefix(PREFIX))
    ranges = {name: _distribution(values.dropna()) for name, values in columns.items()}
    study = optuna.create_study(direction="maximize" if greater_is_better else "minimize")
    for index, trial in trials.iterrows():
        known = {name: values[[index]].dropna().tolist() for name, values in columns.items()}
        params = {name: values[0] for name, values in known.items() if values}
        has_value = pd.notna(trial["value"])
        state = "FAIL" if trial["state"] == "COMPLETE" and not has_value else trial["state"]
        study.add_trial(
            optuna.create_trial(
                state=optuna.trial.TrialState[state],
                value=trial["value"] if has_value else None,
                params=params,
                distributions={name: ranges[name] for name in params},
                user_attrs={"seconds": trial["seconds"]},
            )
        )
    return study


def _distribution(values: pd.Series) -> Any:
    from optuna.distributions import CategoricalDistribution, FloatDistribution, IntDistribution

    if values.dtype.kind not in "if":
        return CategoricalDistribution(list(dict.fromkeys(values.tolist())))
    kind = IntDistribution if values.dtype.kind == "i" else FloatDistribution
    return kind(values.min(), values.max(), log=bool(0 < 20 * values.min() < values.max()))
