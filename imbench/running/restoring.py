"""From a recorded run back to the part of its plan that a refit needs."""

from collections.abc import Collection, Iterable
from pathlib import Path

import pandas as pd

from imbench.data.spec import Costs
from imbench.errors import InputError
from imbench.planning.lineup import available
from imbench.planning.plan import Plan, plan_run
from imbench.planning.suite import validate_suite
from imbench.registry.discovery import Registry
from imbench.registry.records import BASELINE_PREFIX
from imbench.storage.describing import SETTINGS
from imbench.storage.records import DatasetRecord, RunRecord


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
    if "review" in settings:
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
