"""A results folder's last run, as it is at this moment."""

import logging
import sqlite3
from dataclasses import dataclass, replace
from pathlib import Path

from imbench.errors import InputError
from imbench.storage.records import JobRecord, RunRecord
from imbench.storage.store import format_1
from imbench.storage.store.database import FILE_NAME, Database, connect, explained, is_damage
from imbench.storage.store.entries import JobName, Origin, fetch, unpack_outcome, unpack_run

logger = logging.getLogger(__name__)
MOST_JOBS_NAMED = 10


@dataclass(frozen=True)
class StoredRun:
    """`run` lacks the jobs that are unfinished, and those that are `damaged`."""

    run: RunRecord
    origin: Origin
    damaged: tuple[JobName, ...] = ()


def read_store(folder: str | Path) -> StoredRun:
    path = Path(folder) / FILE_NAME
    if not path.is_file():
        raise InputError(f"No results in {str(folder)!r}: give the --out folder of a run.")
    with explained(path):
        database = connect(path)
        stored = (
            StoredRun(*format_1.read(database)) if database.version == 1 else last_run(database)
        )
    if stored is None:
        raise InputError(
            f"Cannot read the results store {path}: no run has started in it, or its list of jobs "
            "is damaged. Repeat the command that made it; finished jobs are kept."
        )
    if stored.damaged:
        logger.warning("%s Repeat the run's command to restore them.", name_damage(stored, path))
    start = (Path(folder).resolve() / stored.origin.folder).resolve()
    return replace(stored, origin=replace(stored.origin, folder=str(start)))


def read_run(folder: str | Path) -> RunRecord:
    return read_store(folder).run


def last_run(database: Database) -> StoredRun | None:
    if database.version == 0:
        return None
    with database:
        # One transaction, so that a run in progress is seen at one moment.
        database.execute("BEGIN")
        entry, links = fetch(database, "run", 1), _links(database)
        if entry is None:
            return None
        run, names, origin = unpack_run(entry)
    if [number for number, _ in links] != list(range(len(names))):
        return None
    jobs, damaged = [], []
    for name, (_, link) in zip(names, links, strict=True):
        if link is None:
            continue
        if (outcome := fetch(database, "outcomes", link)) and outcome.key == name[3]:
            jobs.append(JobRecord(*name, unpack_outcome(outcome)))
        else:
            damaged.append(name)
    return StoredRun(replace(run, jobs=tuple(jobs)), origin, tuple(damaged))


def name_damage(stored: StoredRun, path: Path) -> str:
    names = [f"{method} on {dataset}, split {n}" for dataset, method, n, _ in stored.damaged]
    shown = names[:MOST_JOBS_NAMED] + ["..."] * (len(names) > MOST_JOBS_NAMED)
    return f"{len(names)} of the jobs in {path} are damaged, and left out: {'; '.join(shown)}."


def _links(database: Database) -> list[tuple[int, int | None]]:
    try:
        return database.execute("SELECT id, outcome FROM jobs ORDER BY id").fetchall()
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return []
        raise
