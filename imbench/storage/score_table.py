"""Scores, always computed from stored predictions or from their curves and counts."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import redirect_stdout

import numpy as np
import pandas as pd

from imbench.evaluation.counts import Counts
from imbench.evaluation.metrics import expected_cost, metric_of_share
from imbench.evaluation.outcome import COST_RATIOS, VARIANTS
from imbench.evaluation.scoring import measure_all
from imbench.registry.records import Metric
from imbench.storage.records import DatasetRecord, JobRecord, RunRecord, cost_matrix_of
from imbench.storage.summaries import JobSummary, summary_of

IDENTITY = ["dataset", "method", "variant", "split", "status"]
TIMES = ["fit_seconds", "predict_seconds"]
Observer = Callable[[JobRecord, str, JobSummary], object]


def run_metrics(run: RunRecord, installed: Mapping[str, Metric]) -> dict[str, Metric]:
    """The metrics to score a run by: the installed ones, and that of its own aim."""
    own = metric_of_share(run.settings)
    return dict(installed) | ({own.name: own} if own else {})


def cost_column(ratio: int) -> str:
    return f"expected_cost_at_{ratio}"


def score_table(
    run: RunRecord,
    metrics: Mapping[str, Metric],
    *,
    cost_ratios: bool = False,
    observe: Observer = lambda *_: None,
) -> pd.DataFrame:
    """One row per job and variant: `IDENTITY`, a column per metric, then `TIMES`.

    A failed job and an undefined metric are NaN. ``attrs["undefined"]`` gives the reasons for
    the latter, as ``{metric: {method: reason}}``.

    Parameters
    ----------
    cost_ratios
        Add a `cost_column` for each of `COST_RATIOS`: the cost per row if a false alarm costs 1 and
        a missed positive that ratio. The ``thresholded`` variant uses the threshold that it chose
        out of fold for the ratio; the others keep their labels.
    observe
        Is shown each job's summary for each variant, so that nobody need unpack it again.
    """
    jobs_by_dataset = defaultdict(list)
    for job in run.jobs:
        jobs_by_dataset[job.dataset].append(job)
    undefined: dict[str, dict[str, str]] = {}
    frames = [
        _dataset_scores(
            dataset, jobs_by_dataset[dataset.name], metrics, cost_ratios, observe, undefined
        )
        for dataset in run.datasets
        if jobs_by_dataset[dataset.name]
    ]
    costs = map(cost_column, COST_RATIOS if cost_ratios else ())
    empty = pd.DataFrame(columns=[*IDENTITY, *metrics, *costs, *TIMES])
    table = pd.concat(frames or [empty], ignore_index=True)
    table.attrs["undefined"] = undefined
    return table


def _dataset_scores(
    dataset: DatasetRecord,
    jobs: list[JobRecord],
    metrics: Mapping[str, Metric],
    cost_ratios: bool,
    observe: Observer,
    undefined: dict[str, dict[str, str]],
) -> pd.DataFrame:
    entries = [(job, variant) for job in jobs for variant in VARIANTS]
    frame = pd.DataFrame(
        [(j.dataset, j.method, v, j.split, j.outcome.status_of(v)) for j, v in entries],
        columns=IDENTITY,
    )
    succeeded = (frame["status"] == "ok").to_numpy()
    scored = [entry for entry, ok in zip(entries, succeeded, strict=True) if ok]
    matrices: list[np.ndarray] = []

    def summaries() -> Iterator[JobSummary]:
        for job, variant in scored:
            yield (summary := summary_of(dataset, job, variant))
            observe(job, variant, summary)
            if cost_ratios:
                matrices.append(_matrices_by_ratio(summary, variant))

    # Stdout is for results, and a plugin's metric may print.
    with redirect_stdout(sys.stderr):
        values, reasons = measure_all(metrics, summaries())
    for at, ratio in enumerate(COST_RATIOS if cost_ratios else ()):
        name = cost_column(ratio)
        values[name], reasons[name] = _costs([each[at] for each in matrices], ratio, dataset)
    for name, by_position in reasons.items():
        for position, reason in by_position.items():
            undefined.setdefault(name, {})[scored[position][0].method] = reason
    times = {t: [j.outcome.provenance["variants"][v][t] for j, v in scored] for t in TIMES}  # type: ignore[literal-required]
    return frame.join(pd.DataFrame(values | times, index=frame.index[succeeded], dtype=float))


def _matrices_by_ratio(summary: JobSummary, variant: str) -> np.ndarray:
    shape = len(COST_RATIOS), 2, 2
    if variant != "thresholded" and summary.counts.n_classes == 2:
        return np.broadcast_to(summary.counts.matrix, shape)
    return summary.cost_matrices if summary.cost_matrices.shape == shape else np.full(shape, np.nan)


def _costs(
    matrices: list[np.ndarray], ratio: int, dataset: DatasetRecord
) -> tuple[list[float], dict[int, str]]:
    """The values, and by position why any is NaN."""
    stacked = np.reshape(matrices, (-1, 2, 2)).transpose(1, 2, 0)
    costs = expected_cost(Counts.priced(stacked, np.array(cost_matrix_of((ratio, 1)))))
    why = f"it needs two classes, and there are {dataset.n_classes}"
    if dataset.n_classes == 2:
        why = "the results hold no thresholds for other costs"
    return costs.tolist(), dict.fromkeys(np.flatnonzero(np.isnan(costs)).tolist(), why)
