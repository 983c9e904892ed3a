"""Level 4: the installed plugins reproduce a random sample of the predictions.

Such digits can make or break a tie, so curves and counts need not be equal. They must be what
scores within the tolerance of the refit's could give.
"""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, zip_longest
from pathlib import Path

import numpy as np

from imbench.errors import InputError
from imbench.evaluation.counts import Curve, ScoreOrder
from imbench.evaluation.metrics import roc_auc
from imbench.evaluation.outcome import VARIANTS, Outcome, Provenance
from imbench.evaluation.protocol import PROTOCOL
from imbench.registry.discovery import Registry
from imbench.report.verification.files import ROUNDING, describe, passes_through
from imbench.report.verification.findings import Findings
from imbench.running.restoring import rerun
from imbench.storage.records import DatasetRecord, JobRecord, RunRecord
from imbench.storage.score_table import run_metrics, score_table
from imbench.storage.summaries import FullSummary, JobSummary, summary_of

# Of the largest score. Scores may round differently on another processor.
TOLERANCE = 1e-6
# In standard deviations, how much better than by chance ties may have been broken.
MOST_LUCK = 5


def differences(dataset: DatasetRecord, job: JobRecord, refitted: Outcome) -> Iterator[str]:
    """Each continues a sentence that begins "Refitting the job"."""
    if refitted.status != "ok":
        yield f"ends with the status {refitted.status!r}: {refitted.reason}"
        return
    for variant in VARIANTS:
        published, found = (outcome.status_of(variant) for outcome in (job.outcome, refitted))
        if published != found:
            yield f"gives its {variant} variant the status {found!r}, not {published!r}"
        elif found == "ok":
            new = summary_of(dataset, replace(job, outcome=refitted), variant)
            assert isinstance(new, FullSummary)
            yield from _of_variant(summary_of(dataset, job, variant), new, variant)


def _of_variant(old: JobSummary, new: FullSummary, variant: str) -> Iterator[str]:
    score = new.prediction.score
    tolerance = TOLERANCE * np.abs(score).max()
    if old.score_kind != new.score_kind:
        yield f"gives {new.score_kind} scores, not {old.score_kind} scores"
        return
    if isinstance(old, FullSummary):
        moved = (np.abs(old.prediction.score - score) > tolerance).reshape(len(score), -1)
        relabelled = old.prediction.y_pred != new.prediction.y_pred
        if changed := np.count_nonzero(moved.any(axis=1) | relabelled):
            yield f"changes {changed} of its {len(score)} {variant} predictions"
    columns = score.reshape(len(score), -1).T
    heaviest = 1.0 if new.truth.weights is None else new.truth.weights.max()
    curves = zip(old.curves, new.curves, columns, strict=True)
    agreements = {
        "scores": np.allclose(old.sample, new.sample, rtol=0, atol=tolerance),
        "confusion counts": np.allclose(old.counts.matrix, new.counts.matrix, rtol=ROUNDING),
        "costs": np.allclose(old.counts.costs, new.counts.costs, rtol=ROUNDING),
        "curve": all(_is_same_curve(*each, tolerance, heaviest) for each in curves),
        "Brier score or log loss": _is_between(
            old.losses, *(_nudged(new, by).losses for by in (tolerance, -tolerance))
        ),
        "counts for other costs": _is_between(
            old.cost_matrices, *(_shifted(new, by).cost_matrices for by in (tolerance, -tolerance))
        ),
    }
    yield from (
        f"changes its {variant} {what}" for what, agrees in agreements.items() if not agrees
    )


def _is_same_curve(
    old: Curve, new: Curve, score: np.ndarray, tolerance: float, heaviest: float
) -> bool:
    """The order must hold across every clear gap, and favour the positives nowhere else."""
    distinct = ScoreOrder(score).distinct
    is_clear = np.append(distinct[:-1] - distinct[1:] > 2 * tolerance, True)
    tied = Curve(new.tp[is_clear], new.fp[is_clear])
    if not passes_through(old, tied.tp, tied.fp):
        return False
    if not (pairs := new.tp[-1] * new.fp[-1]):
        return True
    # The variance of the Mann-Whitney statistic when each tie is broken at random.
    p, n = np.diff(tied.tp, prepend=0), np.diff(tied.fp, prepend=0)
    deviation = np.sqrt((p * n * (p + n + heaviest)).sum() * heaviest / 12) / pairs
    return roc_auc(old) <= max(roc_auc(new), roc_auc(tied)) + MOST_LUCK * deviation + ROUNDING


def _nudged(summary: FullSummary, by: float) -> FullSummary:
    """With every probability moved that far towards the truth."""
    truth, score = summary.truth, summary.prediction.score
    target = truth.y if score.ndim == 1 else np.eye(truth.n_classes)[truth.y]
    moved = np.clip(score + by * (2 * target - 1), 0, 1)
    return replace(summary, prediction=replace(summary.prediction, score=moved))


def _shifted(summary: FullSummary, by: float) -> FullSummary:
    return replace(summary, cost_thresholds=[t + 2 * by for t in summary.cost_thresholds])


def _is_between(values: np.ndarray, one: np.ndarray, other: np.ndarray) -> bool:
    if values.shape != one.shape:
        return False
    nearest = np.clip(values, np.minimum(one, other), np.maximum(one, other))
    return np.allclose(values, nearest, rtol=ROUNDING)


def check_refits(
    runs: Sequence[RunRecord], count: int, registry: Registry, folder: Path, findings: Findings
) -> None:
    """`runs` hold only the datasets that may be loaded, whose paths start from `folder`."""
    current = [run for run in runs if run.settings["protocol"] == PROTOCOL]
    findings.notes += [
        f"The jobs of {run.suite!r} ran under protocol {run.settings['protocol']}. This version of "
        f"imbench runs protocol {PROTOCOL}, so it cannot refit them; the version that ran them can."
        for run in runs
        if run not in current
    ]
    refitted, reproduced = 0, []
    for run, job, outcome in islice(_refits(current, registry, folder, findings), count):
        refitted += 1
        (dataset,) = (dataset for dataset in run.datasets if dataset.name == job.dataset)
        if difference := next(differences(dataset, job, outcome), None):
            sentences = [
                f"Refitting {describe(job)} {difference}.",
                *_both_scores(run, job, outcome, registry),
                *_possible_causes(job.outcome.provenance, outcome.provenance),
            ]
            findings.faults.append(" ".join(sentences))
        else:
            reproduced.append(job.method)
    if reproduced:
        findings.confirmed.append(
            f"{len(reproduced)} refitted jobs give the published results, for "
            f"{', '.join(map(repr, sorted(set(reproduced))))}."
        )
    if refitted < count:
        findings.notes.append(f"Only {refitted} jobs can be refitted here, not {count}.")


def _refits(
    runs: Sequence[RunRecord], registry: Registry, folder: Path, findings: Findings
) -> Iterator[tuple[RunRecord, JobRecord, Outcome]]:
    unavailable = set()
    for run, job in _shuffled_jobs(runs):
        if (run.suite, job.method) in unavailable:
            continue
        try:
            yield run, job, rerun(run, [job], registry, folder)[0]
        except InputError as error:
            unavailable.add((run.suite, job.method))
            findings.notes.append(f"{job.method!r} in {run.suite!r} cannot be refitted. {error}")


def _shuffled_jobs(runs: Sequence[RunRecord]) -> list[tuple[RunRecord, JobRecord]]:
    """Methods take turns. Never seeded: a submitter must not know which jobs will be drawn."""
    by_method = defaultdict(list)
    for run in runs:
        datasets = {dataset.name for dataset in run.datasets}
        for job in run.jobs:
            if job.outcome.status == "ok" and job.dataset in datasets:
                by_method[job.method].append((run, job))
    rng = random.SystemRandom()
    queues = [rng.sample(jobs, len(jobs)) for jobs in by_method.values()]
    rng.shuffle(queues)
    return [entry for entry in chain.from_iterable(zip_longest(*queues)) if entry]


def _both_scores(
    run: RunRecord, job: JobRecord, refitted: Outcome, registry: Registry
) -> Iterator[str]:
    """The figure that the suite ranks by, where it can be had for both."""
    name, metrics = run.settings["metric"], run_metrics(run, registry.metrics)
    if name not in metrics:
        return
    both = replace(run, jobs=(job, replace(job, outcome=refitted)))
    table = score_table(both, {name: metrics[name]})
    scores = table.loc[table["variant"] == run.variant, name].dropna()
    if len(scores) == 2:
        published, found = scores
        yield f"Its {run.variant} {name} is {published:.4f} as published, and {found:.4f} here."


def _possible_causes(published: Provenance, refitted: Provenance) -> Iterator[str]:
    """They excuse no fault, since the submitter wrote what they rest on."""
    if published.get("libraries") != refitted.get("libraries"):
        yield f"It was published with other libraries: {published.get('libraries')}."
    theirs, ours = map(_routines, (published, refitted))
    if theirs != ours:
        yield (
            "Other numerical routines round differently, which can change an honest result "
            f"(published: {theirs}; here: {ours})."
        )


def _routines(provenance: Provenance) -> str:
    match provenance:
        case {"hardware": {"routines": str(name)}}:
            return name
    return "not recorded"
