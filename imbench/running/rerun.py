"""Refitting recorded jobs with installed code only, to verify a published leaderboard."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from imbench.errors import InputError
from imbench.evaluation.outcome import Outcome
from imbench.evaluation.protocol import PROTOCOL
from imbench.planning.lineup import declare_installed_methods
from imbench.planning.plan import Job
from imbench.registry.discovery import Registry
from imbench.running.restoring import restore_plan
from imbench.running.runner import run_ensemble
from imbench.running.workers import Workers
from imbench.storage.records import JobRecord, RunRecord


def rerun(
    run: RunRecord, jobs: Sequence[JobRecord], registry: Registry, folder: Path = Path()
) -> list[Outcome]:
    """New outcomes for these jobs, in their order; `folder` is where dataset paths start.

    An ensemble's job needs those of all its recorded members to be run again too.
    """
    if (protocol := run.settings["protocol"]) != PROTOCOL:
        raise InputError(f"The jobs ran under protocol {protocol}; this imbench has {PROTOCOL}.")
    registry = registry.copy()
    # A suite's own methods come from the installed suite of that name, never a leaderboard.
    declare_installed_methods(run.suite, registry)
    datasets, methods = {job.dataset for job in jobs}, [job.method for job in jobs]
    plan = restore_plan(run, datasets, methods, registry, folder)
    planned = {(job.dataset, job.method, job.split): job for job in plan.jobs()}

    def members(job: JobRecord) -> list[Job]:
        names = job.outcome.provenance.get("members", ())
        return [planned[job.dataset, name, job.split] for name in names]

    wanted = [planned[job.dataset, job.method, job.split] for job in jobs]
    needed = {job for job in wanted if not job.members}.union(*map(members, jobs))
    with closing(Workers().run(plan, list(needed))) as finished:
        outcomes = dict(finished)
    return [
        run_ensemble(plan, job, {member.method: outcomes[member] for member in members(record)})
        if job.members
        else outcomes[job]
        for job, record in zip(wanted, jobs, strict=True)
    ]
