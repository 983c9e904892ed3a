"""Precision–recall curves and each class's recall, averaged over a dataset's splits."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from imbench.evaluation.counts import Counts, Curve
from imbench.evaluation.outcome import VARIANTS
from imbench.storage.records import JobRecord
from imbench.storage.summaries import JobSummary

STEPS = 50
UNITS = 10_000


class Curves:
    """Gathers them while the jobs are scored. Only the `variant` that is ranked has curves."""

    def __init__(self, variant: str) -> None:
        self._variant = variant
        self._precisions: dict[tuple[str, str], list[np.ndarray]] = defaultdict(list)
        self._counts: dict[tuple[str, str, str], list[Counts]] = defaultdict(list)

    def observe(self, job: JobRecord, variant: str, summary: JobSummary) -> None:
        if variant == self._variant:
            tested = (curve for curve in summary.curves if curve.tp[-1] > 0)
            self._precisions[job.dataset, job.method] += map(precision_by_recall, tested)
        if summary.counts.n_classes > 2:
            self._counts[job.dataset, job.method, variant].append(summary.counts)

    def line(self, jobs: Sequence[JobRecord]) -> list[Any] | None:
        """The jobs' dataset and method, its curve and, of several classes, each variant's recalls.

        Splits are averaged rather than pooled, because two fits do not score on the same scale.
        """
        if not _all_finished(jobs, self._variant):
            return None
        pair = jobs[0].dataset, jobs[0].method
        curves = self._precisions[pair]
        packed = b64encode(_units(np.mean(curves, axis=0)).tobytes()).decode() if curves else None
        recalls = [
            _recalls(self._counts[*pair, variant]) if _all_finished(jobs, variant) else None
            for variant in VARIANTS
            if self._counts[*pair, self._variant]
        ]
        return [*pair, packed, recalls]


def precision_by_recall(curve: Curve) -> np.ndarray:
    """On first reaching recall 0, 1/`STEPS`, ... 1."""
    tp, fp = curve.tp, curve.fp
    reached = np.searchsorted(tp * STEPS, np.maximum(np.arange(STEPS + 1) * tp[-1], tp[tp > 0][0]))
    return tp[reached] / (tp[reached] + fp[reached])


def _recalls(counts: list[Counts]) -> list[float]:
    """Each class's mean over the splits that test it."""
    tested = np.sum([each.actual > 0 for each in counts], axis=0)
    total = np.nansum([each.recalls for each in counts], axis=0)
    return (_units(total / np.maximum(tested, 1)) / UNITS).tolist()


def _all_finished(jobs: Sequence[JobRecord], variant: str) -> bool:
    return bool(jobs) and all(job.outcome.status_of(variant) == "ok" for job in jobs)


def _units(shares: np.ndarray) -> np.ndarray:
    return np.round(np.round(shares * UNITS, 5)).astype("<u2")
