"""Level 4: the installed plugins reproduce a random sample of the predictions."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, zip_longest
from pathlib import Path

from imbench.errors import InputError
from imbench.evaluation.outcome import Outcome
from imbench.evaluation.protocol import PROTOCOL
from imbench.evaluation.provenance import Provenance
from imbench.registry.discovery import Registry
from imbench.report.verification.agreement import differences
from imbench.report.verification.files import describe
from imbench.report.verification.findings import Findings
from imbench.running.rerun import rerun
from imbench.storage.records import JobRecord, RunRecord
from imbench.storage.score_table import run_metrics, score_table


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
