"""Precision–recall curves and each class's recall, averaged over a dataset's splits."""

from base64 import b64encode
from collections.abc import Iterable
from typing import Any

import numpy as np

from imbench.evaluation.counts import Curve
from imbench.evaluation.outcome import VARIANTS
from imbench.report.site.scored_suite import ScoredSuite
from imbench.storage.records import DatasetRecord, JobRecord
from imbench.storage.summaries import summary_of

STEPS = 50
UNITS = 10_000


def curve_lines(suite: ScoredSuite, dataset: DatasetRecord) -> list[list[Any]]:
    """The dataset, a method, its curve and, of several classes, each variant's recalls."""
    lines = []
    for method in suite.method_names:
        jobs = suite.jobs[dataset.name, method]
        if _all_finished(jobs, suite.run.variant):
            summaries = (summary_of(dataset, job, suite.run.variant) for job in jobs)
            curve = precision_by_recall(curve for each in summaries for curve in each.curves)
            packed = None if curve is None else b64encode(_units(curve).tobytes()).decode()
            recalls = [_recalls(dataset, jobs, v) for v in VARIANTS if dataset.n_classes > 2]
            lines.append([dataset.name, method, packed, recalls])
    return lines


def precision_by_recall(splits: Iterable[Curve]) -> np.ndarray | None:
    """The mean precision on first reaching recall 0, 1/`STEPS`, ... 1.

    Splits are averaged rather than pooled, because two fits do not score on the same scale.
    """
    curves = [_precisions(curve) for curve in splits if curve.tp[-1] > 0]
    return np.mean(curves, axis=0) if curves else None


def _precisions(curve: Curve) -> np.ndarray:
    tp, fp = curve.tp, curve.fp
    reached = np.searchsorted(tp * STEPS, np.maximum(np.arange(STEPS + 1) * tp[-1], tp[tp > 0][0]))
    return tp[reached] / (tp[reached] + fp[reached])


def _recalls(dataset: DatasetRecord, jobs: list[JobRecord], variant: str) -> list[float] | None:
    """Each class's mean over the splits that test it."""
    if not _all_finished(jobs, variant):
        return None
    counts = [summary_of(dataset, job, variant).counts for job in jobs]
    tested = np.sum([each.actual > 0 for each in counts], axis=0)
    total = np.nansum([each.recalls for each in counts], axis=0)
    return (_units(total / np.maximum(tested, 1)) / UNITS).tolist()


def _all_finished(jobs: list[JobRecord], variant: str) -> bool:
    return bool(jobs) and all(job.outcome.status_of(variant) == "ok" for job in jobs)


def _units(shares: np.ndarray) -> np.ndarray:
    return np.round(np.round(shares * UNITS, 5)).astype("<u2")
