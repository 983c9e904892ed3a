"""Progress on stderr: a bar on a terminal, an occasional line in a log."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from imbench.evaluation.outcome import Outcome
from imbench.running.shipping import Ticket

SECONDS_BETWEEN_LINES = 30


@contextmanager
def progress(total: int, stored: int) -> Iterator[Callable[[Ticket, Outcome], None]]:
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    console.print(f"{total} jobs to run, {stored} already stored.")
    columns = (BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), "remaining")
    is_live = console.is_terminal or console.is_jupyter
    bar = Progress(
        *columns, console=console, speed_estimate_period=600, disable=not (total and is_live)
    )
    task = bar.add_task("jobs", total=total)
    started = last_line = time.monotonic()

    def advance(ticket: Ticket, outcome: Outcome) -> None:
        nonlocal last_line
        bar.advance(task)
        if outcome.status != "ok":
            job = f"{ticket.method} on {ticket.problem}, split {ticket.split}"
            console.print(f"{outcome.status}: {job}: {outcome.reason}")
        now, done = time.monotonic(), int(bar.tasks[0].completed)
        if not is_live and (now - last_line > SECONDS_BETWEEN_LINES or done == total):
            last_line = now
            left = timedelta(seconds=round((now - started) / done * (total - done)))
            console.print(f"{done}/{total} jobs, {left} remaining")

    with bar:
        yield advance
