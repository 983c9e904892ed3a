"""A run's predictions, recalls, failures and provenance as tables."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from imbench.errors import InputError
from imbench.evaluation.outcome import FAILURES, VARIANTS
from imbench.storage.records import JobRecord, RunRecord
from imbench.storage.summaries import CompactOutcome, summary_of

JOB_COLUMNS = ["dataset", "method", "variant", "split"]
PREDICTION_COLUMNS = [*JOB_COLUMNS, "row", "y_true", "score", "score_kind", "y_pred"]


def prediction_table(run: RunRecord) -> pd.DataFrame:
    """One row per test row, variant and successful job.

    With two classes the labels are 0 and 1. With more they are the data's own, and each class has a
    column ``score_LABEL`` in place of ``score``.
    """
    if compact := {job.method for job in run.jobs if isinstance(job.outcome, CompactOutcome)}:
        raise InputError(
            f"The results of {min(compact)!r} are compact: they keep curves and counts, and no "
            "row's prediction. Run the method to get those."
        )
    frames = list(_prediction_frames(run))
    if not frames:
        return pd.DataFrame(columns=PREDICTION_COLUMNS)
    return pd.concat(frames, ignore_index=True)


def recall_table(run: RunRecord) -> pd.DataFrame:
    """For datasets of several classes: a row per job and variant, a ``recall_LABEL`` per class."""
    datasets = {dataset.name: dataset for dataset in run.datasets if dataset.n_classes > 2}
    rows = []
    for job in (job for job in run.jobs if job.dataset in datasets):
        dataset = datasets[job.dataset]
        for variant in (v for v in VARIANTS if job.outcome.status_of(v) == "ok"):
            counts = summary_of(dataset, job, variant).counts
            recalls = np.where(counts.actual > 0, counts.recalls, np.nan)
            names = (f"recall_{label}" for label in dataset.labels)
            rows.append(_variant(job, variant) | dict(zip(names, recalls, strict=True)))
    return pd.DataFrame(rows)


def failure_table(run: RunRecord) -> pd.DataFrame:
    rows = [
        _identity(job) | {"reason": job.outcome.reason, "traceback": job.outcome.error}
        for job in run.jobs
        if job.outcome.status in FAILURES
    ]
    return pd.DataFrame(
        rows, columns=["dataset", "method", "split", "status", "reason", "traceback"]
    )


def provenance_records(run: RunRecord) -> list[dict[str, Any]]:
    return [{**_identity(job), "key": job.key, **job.outcome.provenance} for job in run.jobs]


def _identity(job: JobRecord) -> dict[str, Any]:
    status = job.outcome.status
    return {"dataset": job.dataset, "method": job.method, "split": job.split, "status": status}


def _variant(job: JobRecord, variant: str) -> dict[str, Any]:
    return dict(zip(JOB_COLUMNS, (job.dataset, job.method, variant, job.split), strict=True))


def _prediction_frames(run: RunRecord) -> Iterator[pd.DataFrame]:
    datasets = {dataset.name: dataset for dataset in run.datasets}
    for job in run.jobs:
        dataset = datasets[job.dataset]
        split = dataset.splits[job.split]
        labels = np.arange(2) if dataset.n_classes == 2 else np.array(dataset.labels, dtype=object)
        names = ["score"] if dataset.n_classes == 2 else [f"score_{label}" for label in labels]
        for variant, p in job.outcome.predictions.items():
            scores = dict(zip(names, np.atleast_2d(p.score.T), strict=True))
            yield pd.DataFrame(
                _variant(job, variant)
                | {"row": split.rows, "y_true": labels[split.y_true], **scores}
                | {"score_kind": p.score_kind, "y_pred": labels[p.y_pred]}
            )
