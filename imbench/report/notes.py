"""What a reader must know about how a run's methods were run, in sentences."""

from collections import Counter, defaultdict

from imbench.data.split_columns import split_in_words
from imbench.planning.aims import aim_in_words
from imbench.ranking.wording import listed
from imbench.storage.records import JobRecord, RunRecord


def aim_note(run: RunRecord) -> str:
    """Costs, weights and labels belong to a dataset, so only a run on one can name them."""
    if len(run.datasets) > 1:
        return f"The aim is {aim_in_words(run.settings, None, None)}."
    (dataset,) = run.datasets
    aim = aim_in_words(run.settings, dataset.spec.get("costs"), dataset.spec.get("weight"))
    if not dataset.labels:
        return f"The aim is {aim}."
    if dataset.n_classes > 2:
        return f"The aim is {aim}. The classes are {', '.join(map(repr, dataset.labels))}."
    share = f"{dataset.n_positive / dataset.n_rows:.1%} of {dataset.n_rows:,} rows"
    return f"The aim is {aim}. The positive label is {dataset.labels[1]!r} ({share})."


def method_notes(run: RunRecord) -> dict[str, list[str]]:
    """By method, for those that have any."""
    by_method = defaultdict(list)
    for job in run.jobs:
        if job.outcome.status == "ok":
            by_method[job.method].append(job)
    tellers = _failed_trials, _failed_defaults, _members
    notes = {
        method: [note for tell in tellers if (note := tell(jobs))]
        for method, jobs in by_method.items()
    }
    return {method: sentences for method, sentences in notes.items() if sentences}


def one_against_rest(run: RunRecord) -> list[str]:
    """The methods that the host fitted once for each class."""
    marked = (job.method for job in run.jobs if job.outcome.provenance.get("one_against_rest"))
    return list(dict.fromkeys(marked))


def run_notes(run: RunRecord) -> list[str]:
    notes = [
        f"{dataset.name}: {split_in_words(dataset.spec)}"
        for dataset in run.datasets
        if dataset.spec.get("split") == "auto" and not dataset.version
    ]
    if sampled := [d.name for d in run.datasets if d.is_sample and not d.version]:
        notes.append(f"Only a sample of the rows is used: {listed(sampled)}.")
    if thinned := [d.name for d in run.datasets if d.is_thinned and not d.version]:
        notes.append(f"Common classes are thinned, and weighted back: {listed(thinned)}.")
    notes += [note for sentences in method_notes(run).values() for note in sentences]
    if methods := one_against_rest(run):
        notes.append(
            f"Run one class against the rest, as they take only two classes: {', '.join(methods)}."
        )
    return notes


def _failed_trials(jobs: list[JobRecord]) -> str:
    reasons = Counter(reason for job in jobs for reason in job.outcome.trial_failures)
    if not reasons:
        return ""
    trials = sum(job.outcome.trial_count for job in jobs)
    is_untuned = all(job.outcome.trial_count - len(job.outcome.trial_failures) == 1 for job in jobs)
    effect = ", so it was not tuned" if is_untuned else ""
    return (
        f"{reasons.total()} of the {trials} trials of {jobs[0].method} failed{effect}. "
        f"The commonest reason: {reasons.most_common(1)[0][0]}"
    )


def _failed_defaults(jobs: list[JobRecord]) -> str:
    failed = [job for job in jobs if job.outcome.status_of("default") != "ok"]
    if not failed:
        return ""
    return (
        f"The defaults of {jobs[0].method} failed in {len(failed)} of {len(jobs)} jobs, which "
        f"lack only their default variant: {failed[0].outcome.reason}"
    )


def _members(jobs: list[JobRecord]) -> str:
    records = [job.outcome.provenance for job in jobs if "members" in job.outcome.provenance]
    if not records:
        return ""
    members = {name for record in records for name in record["members"]}
    seconds = sum(record["members_seconds"] for record in records)
    return (
        f"{jobs[0].method} chose among {len(members)} methods, and so has spent all their budgets "
        f"together: {seconds:,.0f} seconds of jobs. Its fit time is the sum of theirs."
    )
