"""What a method's search gained over its defaults, on the inner folds."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from imbench.storage.trials import PREFIX

JOB = ["dataset", "split"]
MOST_POINTS = 150


@dataclass(frozen=True)
class TuningCurves:
    """A gain is a trial's score less that of the defaults in the same job; more is better.

    Attributes
    ----------
    best
        After 1, 2, ... trials: the best gain so far, as a mean over the jobs.
    points
        By parameter, the ``value`` and ``gain`` of evenly chosen finished trials.
    """

    best: list[float]
    points: dict[str, pd.DataFrame]


def tuning_curves(trials: pd.DataFrame, *, greater_is_better: bool) -> dict[str, TuningCurves]:
    """From a `trial_table`, for each method that was tuned and whose trials have their scores."""
    defaults = trials["value"].where(trials["trial"] == 0)
    start = defaults.groupby([trials[key] for key in ("method", *JOB)]).transform("first")
    gains = (trials["value"] - start) * (1 if greater_is_better else -1)
    found = {}
    for method, own in trials.assign(gain=gains)[start.notna()].groupby("method"):
        by_job = own.pivot(index=JOB, columns="trial", values="gain").fillna(0)
        if by_job.shape[1] > 1:
            best, finished = by_job.cummax(axis="columns").mean().tolist(), own[own["gain"].notna()]
            names = sorted(name for name in own if name.startswith(PREFIX))
            points = {name.removeprefix(PREFIX): _points(finished, name) for name in names}
            varied = {name: each for name, each in points.items() if each["value"].nunique() > 1}
            found[str(method)] = TuningCurves(best, varied)
    return found


def _points(trials: pd.DataFrame, column: str) -> pd.DataFrame:
    known = trials[trials[column].notna()]
    known = known.iloc[np.linspace(0, len(known) - 1, min(len(known), MOST_POINTS)).astype(int)]
    is_number = all(type(value) in (int, float) for value in known[column].tolist())
    return pd.DataFrame(
        {"value": known[column].astype(float if is_number else str), "gain": known["gain"]}
    )


def is_logarithmic(values: pd.Series) -> bool:
    return values.dtype == float and 0 < 20 * values.min() < values.max()
