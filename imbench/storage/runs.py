"""The runs in a folder, be it a results store or a published leaderboard."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from imbench.errors import InputError, unknown
from imbench.storage.board.folder import BoardFolder
from imbench.storage.board.merging import differences, merged
from imbench.storage.board.reading import read_board
from imbench.storage.board.suite import BoardSuite
from imbench.storage.records import RunRecord
from imbench.storage.store import FILE_NAME, read_run

logger = logging.getLogger(__name__)

# Of a leaderboard's suites, the first of these is shown first.
MAIN_SUITES = ("real", "standard")
Names = str | Iterable[str] | None


def read_runs(folder: str | Path) -> list[RunRecord]:
    """A store's run, or each suite of a leaderboard. Predictions stay on the disk until used.

    Whichever they come from, `score_table` scores them and `summary_of` gives a job's curves.
    """
    return [suite.run for suite in read_board(folder)] if is_board(folder) else [read_run(folder)]


def chosen_run(runs: Sequence[RunRecord], suite: str | None) -> RunRecord:
    by_name = {run.suite: run for run in runs}
    if suite is not None and suite not in by_name:
        raise unknown("suite", suite, by_name)
    chosen = by_name[suite] if suite else main_run(runs)
    if suite is None and len(runs) > 1:
        names = ", ".join(by_name)
        logger.warning("Using the suite %r; --suite chooses from %s.", chosen.suite, names)
    return chosen


def published_like(run: RunRecord, board: str | Path) -> BoardSuite:
    """The board's suite that this run can be ranked in, with the same data, splits and budget."""
    if not is_board(board := Path(board).expanduser()):
        raise InputError(f"{str(board)!r} is no published leaderboard.")
    suites = {suite.name: suite for suite in read_board(board)}
    if run.suite not in suites:
        raise unknown("published suite", run.suite, suites)
    reasons = list(differences((suite := suites[run.suite]).outline, run))
    if not {d.name for d in run.datasets} & {d.name for d in suite.outline.datasets}:
        reasons.append("It has none of these datasets.")
    if reasons:
        raise InputError("\n  ".join([f"This run cannot be ranked beside {board}.", *reasons]))
    return suite


def beside_published(run: RunRecord, board: str | Path) -> RunRecord:
    """With the published methods on the run's datasets. Its own replace those of their names."""
    both = merged(published_like(run, board), BoardSuite.of(run)).run
    own = {method.name for method in run.methods}
    jobs = (*run.jobs, *(job for job in both.jobs if job.method not in own))
    return _kept(replace(both, jobs=jobs), None, {dataset.name for dataset in run.datasets})


def narrowed(run: RunRecord, methods: Names, datasets: Names) -> RunRecord:
    """To some names or patterns, as a list or with commas between. A table brings its versions."""
    known = [dataset.name for dataset in run.datasets]
    tables = _matching("dataset", datasets, known)
    if tables is not None:
        tables |= {dataset.name for dataset in run.datasets if dataset.table in tables}
    return _kept(run, _matching("method", methods, [m.name for m in run.methods]), tables)


def _kept(run: RunRecord, methods: set[str] | None, datasets: set[str] | None) -> RunRecord:
    own = tuple(m for m in run.methods if methods is None or m.name in methods)
    tables = tuple(d for d in run.datasets if datasets is None or d.name in datasets)
    pairs = {(dataset.name, method.name) for dataset in tables for method in own}
    jobs = tuple(job for job in run.jobs if (job.dataset, job.method) in pairs)
    return replace(run, methods=own, datasets=tables, jobs=jobs)


def _matching(kind: str, given: Names, known: list[str]) -> set[str] | None:
    if given is None:
        return None
    if isinstance(given, str):
        given = [given] if given in known else filter(None, map(str.strip, given.split(",")))
    found = set()
    for pattern in list(given) or [""]:
        if not (names := [n for n in known if n == pattern or fnmatchcase(n, pattern)]):
            raise unknown(kind, pattern, known)
        found.update(names)
    return found


def main_run(runs: Sequence[RunRecord]) -> RunRecord:
    """The suite of the front page: ``real``, else ``standard``, else the first."""
    by_name = {run.suite: run for run in runs}
    return next((by_name[name] for name in MAIN_SUITES if name in by_name), runs[0])


def is_board(folder: str | Path) -> bool:
    board = BoardFolder(folder)
    has_store = (board.root / FILE_NAME).exists()
    return not has_store and bool(board.result_paths() or board.interruption())
