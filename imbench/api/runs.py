"""`run` and `compare`: from a suite, or from one table, to results."""

import logging
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from imbench.api.results import Results
from imbench.data.dataset import Dataset
from imbench.data.judging.risks import risks
from imbench.escaping import file_name
from imbench.planning.lineup import declare_custom_methods, lineup
from imbench.planning.one_table import plan_table
from imbench.planning.plan import Plan, plan_run
from imbench.planning.suite import find_suite, only_datasets, read_suite, validate_suite
from imbench.registry.discovery import PluginPaths, Registry
from imbench.running.runner import run_plan
from imbench.running.workers import Workers
from imbench.storage.store import Origin

logger = logging.getLogger(__name__)
RESULTS = Path("results")
COMPARE_TRIALS = 10


def run(
    suite: str | Path,
    *,
    out: str | Path | None = None,
    methods: Any = None,
    datasets: str | Sequence[str] | None = None,
    plugin: PluginPaths = (),
    trials: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    retry_failed: bool = False,
) -> Results:
    """Run whatever the results folder still lacks of a suite.

    Parameters
    ----------
    suite
        A built-in name or the path of a TOML file.
    out
        The results folder; by default ``results/<the suite's name>``.
    methods
        Instead of the suite's: names, patterns such as ``"msd-*"``, `Method` objects or
        scikit-learn estimators, including ones defined in a notebook.
    datasets
        The names of the suite's datasets to run; by default all of them.
    plugin
        Plugin files to load beside the installed plugins.
    trials
        Instead of the suite's tuning budget.
    jobs
        The number of worker processes; by default one per core.
    scheduler
        The address of a Dask scheduler, to run on its workers instead.
    retry_failed
        Run failed jobs again.

    Examples
    --------
    >>> import imbench
    >>> results = imbench.run("quick", methods="logistic,cart", datasets="ecoli3", trials=1)
    >>> len(results.leaderboard())
    2
    """
    workers = Workers(jobs, scheduler)
    registry = Registry(plugin)
    path = find_suite(suite, registry.suites)
    spec, folder = read_suite(path), path.resolve().parent
    if trials is not None:
        content = spec.model_dump(exclude_unset=True)
        tuning = spec.tuning.model_dump() | {"trials": trials}
        spec = validate_suite(content | {"tuning": tuning}, "Options")
    if datasets is not None:
        spec = only_datasets(spec, datasets, registry.sources, folder)
    declare_custom_methods(spec, registry, folder)
    plan = plan_run(spec, registry, lineup(spec, registry, methods), folder)
    for problem in plan.problems.values():
        # A source that states an origin has prepared its table; a user's own file may surprise.
        if not problem.dataset.origin and not problem.version:
            warn_about(problem.dataset)
    return _execute(plan, folder, out, workers, retry_failed)


def compare(
    table: Any,
    y: Any = None,
    *,
    target: str | int | None = None,
    positive: Any = None,
    drop: str | Sequence[str | int] = (),
    metric: str | None = None,
    cost_fn: float | str | None = None,
    cost_fp: float | str | None = None,
    review: float | str | None = None,
    folds: int = 5,
    repeats: int = 1,
    inner_folds: int = 3,
    seed: int = 0,
    out: str | Path | None = None,
    methods: Any = None,
    plugin: PluginPaths = (),
    trials: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    retry_failed: bool = False,
    **reading: Any,
) -> Results:
    """Rank methods on one table by nested cross-validation, each with its best threshold.

    One aim tunes the methods, ranks them and sets their thresholds: a `metric`, costs, or a
    `review` budget. Without any, it is balanced accuracy.

    Parameters
    ----------
    table
        Any data frame, an array or a sparse matrix; a file; or a name such as ``"offline:yeast4"``.
    y
        The labels, if they are no column of the table.
    target, positive, drop
        The label column, its positive label or labels (by default the rarer of two), and the
        columns to leave out. More than two labels without a `positive` are several classes.
    metric
        The name of the metric to aim at.
    cost_fn, cost_fp
        What a missed positive and a false alarm cost: a number, or the column with each row's cost.
    review
        The share of rows that can be reviewed, such as ``"2%"`` or ``0.02``.
    folds, repeats, inner_folds, seed
        The outer folds, how often they are drawn anew, the folds for tuning, and what seeds it all.
    methods
        As for `run`; by default the shortlisted methods and those of the `plugin` files.
    out, plugin, jobs, scheduler, retry_failed
        As for `run`.
    trials
        The tuning budget of each job; by default 10.
    **reading
        Any other key of a suite's ``[[datasets]]`` entry. ``group`` keeps each group's rows in
        one fold, ``time`` tests on later rows than it trains on, ``weight`` names a column of row
        weights, and ``baseline`` one of existing scores to rank beside the methods.

    Examples
    --------
    >>> import imbench
    >>> results = imbench.compare("offline:ecoli3", methods="logistic,majority", trials=1)
    >>> results.best
    'logistic'
    """
    workers = Workers(jobs, scheduler)
    plan = plan_table(
        table,
        y,
        Registry(plugin),
        methods=methods,
        metric=metric,
        cost_fn=cost_fn,
        cost_fp=cost_fp,
        review=review,
        folds=folds,
        repeats=repeats,
        inner_folds=inner_folds,
        trials=COMPARE_TRIALS if trials is None else trials,
        seed=seed,
        **reading | {"target": target, "positive": positive, "drop": drop},
    )
    for problem in plan.problems.values():
        warn_about(problem.dataset)
    return _execute(plan, Path.cwd(), out, workers, retry_failed)


def warn_about(dataset: Dataset) -> None:
    for warning in (*dataset.notes, *risks(dataset)):
        logger.warning("%s: %s", dataset.name, warning)


def _execute(
    plan: Plan, folder: Path, out: str | Path | None, workers: Workers, retry_failed: bool
) -> Results:
    out = Path(out or RESULTS / file_name(plan.suite.name)).expanduser()
    suite = plan.suite.model_dump(mode="json", exclude_defaults=True)
    origin = Origin(suite, os.path.relpath(folder, out.resolve()))
    run_plan(plan, out, origin, workers, retry_failed=retry_failed)
    return Results(out, plan.registry, plan)
