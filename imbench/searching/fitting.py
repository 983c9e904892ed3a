"""`fit` from its options to its search, with its progress on stderr."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from imbench.data.judging.risks import warn_about
from imbench.deployment.model import Model
from imbench.escaping import one_line
from imbench.options import FitOptions
from imbench.planning.aims import suite_aim
from imbench.planning.lineup import lineup
from imbench.planning.one_table import table_suite
from imbench.planning.plan import plan_problems
from imbench.planning.problem import load_entry
from imbench.registry.discovery import Registry
from imbench.running.workers import Workers
from imbench.searching.holdout import held_out_problem
from imbench.searching.search import Search
from imbench.searching.timed import TimedSearch

LINES = 5


def fit_table(table: Any, y: Any, options: FitOptions, workers: Workers, started: float) -> Model:
    """`started` is when the budget began, by `time.monotonic`."""
    registry = Registry(options.plugin)
    suite, frame = table_suite(table, y, options, registry.starters())
    aim, contenders = suite_aim(suite, registry), lineup(suite, registry, options.methods)
    spec, dataset = load_entry(suite.datasets[0], suite, registry, Path.cwd(), frame)
    warn_about(dataset)
    problem = held_out_problem(spec, dataset, suite, aim, options, workers.count)
    plan = plan_problems(suite, registry, aim, contenders, [problem])
    with (
        closing(workers.executor(plan)) as executor,
        _progress(options.seconds, started, shown=options.verbose) as report,
    ):
        search = Search(plan, dataset, executor)
        return TimedSearch(search, options.seconds, started, executor.size).run(report)


@contextmanager
def _progress(
    seconds: float, started: float, *, shown: bool
) -> Iterator[Callable[[TimedSearch], None]]:
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, quiet=not shown)
    is_live = shown and (console.is_terminal or console.is_jupyter)
    columns = BarColumn(), TextColumn("{task.description}", markup=False)
    bar = Progress(*columns, console=console, disable=not is_live, transient=True)
    task, last_line = bar.add_task("starting", total=seconds), -seconds

    def report(search: TimedSearch) -> None:
        nonlocal last_line
        used = time.monotonic() - started
        trials = sum(len(tuner.trials) for tuner in search.policy.tuners.values())
        methods = ", ".join(search.by_method())
        text = one_line(f"{used:.0f} of {seconds:g} s, {trials} trials. Best so far: {methods}")
        bar.update(task, completed=used, description=text)
        if methods and not is_live and used - last_line > seconds / LINES:
            last_line = used
            console.print(text, soft_wrap=True)

    with bar:
        yield report
