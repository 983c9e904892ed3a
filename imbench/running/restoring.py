"""From a recorded run back to its plan, and running some of its jobs again to verify them."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import closing
from pathlib import Path

import pandas as pd

from imbench.data.spec import Costs
from imbench.errors import InputError
from imbench.evaluation.metrics import metric_of_share
from imbench.evaluation.outcome import Outcome
from imbench.evaluation.protocol import PROTOCOL
from imbench.planning.lineup import available, declare_installed_methods
from imbench.planning.plan import Job, Plan, plan_run
from imbench.planning.suite import validate_suite
from imbench.registry.discovery import Registry
from imbench.registry.records import BASELINE_PREFIX
from imbench.running.runner import run_ensemble
from imbench.running.workers import Workers
from imbench.storage.describing import SETTINGS
from imbench.storage.records import DatasetRecord, JobRecord, RunRecord


def restore_plan(
    run: RunRecord,
    datasets: Collection[str],
    methods: Iterable[str],
    registry: Registry,
    folder: Path,
    frame: pd.DataFrame | None = None,
) -> Plan:
    """`folder` is where the datasets' paths start. An ensemble brings its members along."""
    settings = {key: value for key, value in run.settings.items() if key in SETTINGS}
    if metric_of_share(settings):
        del settings["metric"], settings["threshold_metric"]
    wanted = [dataset for dataset in run.datasets if dataset.name in datasets]
    entries = {dataset.table: _entry(dataset) for dataset in wanted}
    sweeps = [
        {"change": version.change, "values": [version.value], "datasets": [version.table]}
        for version in filter(None, (dataset.version for dataset in wanted))
    ]
    content = {"name": run.suite, "datasets": list(entries.values()), "sweeps": sweeps}
    suite = validate_suite(content | settings, run.suite)
    methods = list(methods)
    jobs = (job for job in run.jobs if job.dataset in datasets and job.method in methods)
    members = [name for job in jobs for name in job.outcome.provenance.get("members", ())]
    names = [
        name for name in dict.fromkeys([*methods, *members]) if not name.startswith(BASELINE_PREFIX)
    ]
    for name in names:
        if name.rpartition("+")[2] not in registry.methods:
            raise InputError(
                f"No loaded plugin provides {name!r}. Give its `plugin` file or, in Python, pass "
                "its Method or estimator to `refit`."
            )
    contenders = [available(name, registry) for name in names]
    return plan_run(suite, registry, contenders, folder, frame, is_settled=True)


def _entry(dataset: DatasetRecord) -> dict[str, object]:
    # Under protocol 1, costs that the whole suite shared were no part of a dataset's entry.
    costs = dataset.costs and dict(zip(Costs.model_fields, dataset.costs, strict=False))
    return {"costs": costs, **dataset.spec, "name": dataset.table}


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
