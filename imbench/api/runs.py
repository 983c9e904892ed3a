"""`run` and `compare`: from a suite, or from one table, to results."""

import os
from pathlib import Path
from typing import Any

from imbench.api.results import Results
from imbench.data.judging.risks import warn_about
from imbench.escaping import file_name
from imbench.options import CompareOptions, RunOptions, SelectionOptions, StoreOptions, takes
from imbench.planning.lineup import declare_custom_methods, lineup
from imbench.planning.one_table import plan_table
from imbench.planning.plan import Plan, plan_run
from imbench.planning.suite import find_suite, only_datasets, read_suite, validate_suite
from imbench.registry.discovery import Registry
from imbench.running.runner import run_plan
from imbench.running.workers import Workers
from imbench.storage.describing import describe_plan
from imbench.storage.runs import published_like
from imbench.storage.store import Origin

RESULTS = Path("results")


@takes(RunOptions)
def run(suite: str | Path, **options: Any) -> Results:
    """Run whatever the results folder still lacks of a suite.

    `methods` may also hold `Method` objects and scikit-learn estimators, a notebook's included.

    Parameters
    ----------
    suite
        A built-in name or the path of a TOML file.

    Examples
    --------
    >>> import imbench
    >>> results = imbench.run("quick", methods="logistic,cart", datasets="ecoli3", trials=1)
    >>> len(results.leaderboard())
    2
    """
    given = RunOptions.of(options)
    workers, registry = Workers(given.jobs, given.scheduler), Registry(given.plugin)
    path = find_suite(suite, registry.suites)
    spec, folder = read_suite(path), path.resolve().parent
    if given.trials is not None:
        content = spec.model_dump(exclude_unset=True)
        tuning = spec.tuning.model_dump() | {"trials": given.trials}
        spec = validate_suite(content | {"tuning": tuning}, "Options")
    if given.datasets is not None:
        spec = only_datasets(spec, given.datasets, registry.sources, folder)
    declare_custom_methods(spec, registry, folder)
    plan = plan_run(spec, registry, lineup(spec, registry, given.methods), folder)
    for problem in plan.problems.values():
        # A source that states an origin has prepared its table; a user's own file may surprise.
        if not problem.dataset.origin and not problem.version:
            warn_about(problem.dataset)
    if given.beside:  # Refused now, and not after the time is spent.
        published_like(describe_plan(plan), given.beside)
    return _execute(plan, folder, workers, given, given.beside)


@takes(CompareOptions)
def compare(table: Any, y: Any = None, **options: Any) -> Results:
    """Rank methods on one table by nested cross-validation, each with its best threshold.

    One aim tunes the methods, ranks them and sets their thresholds: a `metric`, costs, or a
    `review` budget. The methods are the shortlisted ones and those of the `plugin` files.

    Parameters
    ----------
    table
        Any data frame, an array or a sparse matrix; a file; or a name such as ``"offline:yeast4"``.
    y
        The labels, if they are no column of the table. Groups, times, weights and costs may be
        given as arrays too.

    Examples
    --------
    >>> import imbench
    >>> results = imbench.compare("offline:ecoli3", methods="logistic,majority", trials=1)
    >>> results.best
    'logistic'
    """
    given = CompareOptions.of(options)
    workers = Workers(given.jobs, given.scheduler)
    plan = plan_table(table, y, Registry(given.plugin), given)
    for problem in plan.problems.values():
        warn_about(problem.dataset)
    return _execute(plan, Path.cwd(), workers, given)


def _execute(
    plan: Plan,
    folder: Path,
    workers: Workers,
    options: StoreOptions,
    beside: str | Path | None = None,
) -> Results:
    out = Path(options.out or RESULTS / file_name(plan.suite.name)).expanduser()
    suite = plan.suite.model_dump(mode="json", exclude_defaults=True)
    origin = Origin(suite, os.path.relpath(folder, out.resolve()))
    run_plan(plan, out, origin, workers, retry_failed=options.retry_failed)
    return Results(out, plan.registry, plan, workers, SelectionOptions(beside=beside))
