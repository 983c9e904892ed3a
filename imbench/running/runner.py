"""The coordinator: runs what a store lacks, and saves each job as it ends."""

import platform
import time
from collections.abc import Iterator, Mapping
from contextlib import closing
from pathlib import Path

from imbench.evaluation.ensemble import combine
from imbench.evaluation.outcome import FAILURES, Outcome
from imbench.planning.plan import Job, Plan
from imbench.registry.fingerprint import digest
from imbench.running.progress import progress
from imbench.running.sandbox.observer import Dependencies
from imbench.running.sandbox.routines import job_provenance
from imbench.running.workers import Workers
from imbench.storage.describing import describe_plan
from imbench.storage.store import Origin, Store, writing


def run_plan(
    plan: Plan, out: Path, origin: Origin, workers: Workers, *, retry_failed: bool
) -> None:
    jobs = list(plan.jobs())
    with writing(out) as store:
        settled = _settled(jobs, store, retry_failed)
        missing = list({job.key: job for job in jobs if job.key not in settled}.values())
        label = digest([platform.node(), str(out.resolve())])[:16]
        finished = workers.run(plan, [job for job in missing if not job.members], label)
        names = [(job.dataset, job.method, job.split, job.key) for job in jobs]
        store.begin(describe_plan(plan), names, origin, settled)
        waiting = [job for job in missing if job.members]

        def ready_ensembles() -> Iterator[tuple[Job, Outcome]]:
            for job in [j for j in waiting if all(m.key in settled for m in j.members)]:
                waiting.remove(job)
                members = {member.method: store.outcome(member.key) for member in job.members}
                outcome = run_ensemble(plan, job, members)
                outcome.provenance["members_hash"] = _members_hash(job, store)
                yield job, outcome

        def all_finished() -> Iterator[tuple[Job, Outcome]]:
            yield from ready_ensembles()
            for ended in finished:
                yield ended
                yield from ready_ensembles()

        stored = sum(job.key in settled for job in jobs)
        with progress(len(missing), stored) as advance, closing(finished):
            for job, outcome in all_finished():
                store.save(job.key, outcome)
                settled.add(job.key)
                advance(job, outcome)


def run_ensemble(plan: Plan, job: Job, members: Mapping[str, Outcome]) -> Outcome:
    """The coordinator does this job itself. `members` are the outcomes of `job.members`."""
    started, problem = time.monotonic(), plan.problems[job.dataset]
    row_costs = problem.dataset.truth.take(problem.outer[job.split].test).row_costs
    outcome = combine(members, plan.aim, problem.out_of_fold_truth(job.split), row_costs)
    outcome.provenance.update(job_provenance(job, time.monotonic() - started, peak_bytes=0))
    return outcome


def _settled(jobs: list[Job], store: Store, retry_failed: bool) -> set[str]:
    """The keys whose stored outcomes still hold."""
    found = store.find({job.key for job in jobs})
    stored = [(job, found[job.key]) for job in jobs if job.key in found]
    settled = {job.key for job, outcome in stored if _still_holds(job, outcome, retry_failed)}
    settled -= _with_edited_helpers(stored)
    outdated = {
        job.key
        for job, outcome in stored
        if job.members
        and not (
            all(member.key in settled for member in job.members)
            and outcome.provenance["members_hash"] == _members_hash(job, store)
        )
    }
    return settled - outdated


def _still_holds(job: Job, outcome: Outcome, retry_failed: bool) -> bool:
    """Failures stand until they are retried, except those under limits that have since changed."""
    if retry_failed and (outcome.status in FAILURES or outcome.status_of("default") == "error"):
        return False
    was_limited = outcome.status in ("timeout", "memory")
    return not was_limited or outcome.provenance["limits"] == job.limits.model_dump()


def _with_edited_helpers(stored: list[tuple[Job, Outcome]]) -> set[str]:
    """The keys of jobs that loaded something as they ran that has since changed."""
    loaded = [
        (job, names) for job, outcome in stored if (names := outcome.provenance.get("loaded"))
    ]
    codes = {job.method: job.code for job, _ in loaded}
    around = {method: Dependencies(code) for method, code in codes.items()}
    return {job.key for job, names in loaded if not around[job.method].are_as(names)}


def _members_hash(job: Job, store: Store) -> str:
    return digest([store.checksum(member.key) for member in job.members])
