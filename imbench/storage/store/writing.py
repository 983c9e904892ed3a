"""Adding to a store, and first setting aside or mending what is in the folder."""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from sqlite3 import DatabaseError

from filelock import FileLock, Timeout

from imbench.errors import InputError
from imbench.evaluation.outcome import Outcome
from imbench.storage.records import RunRecord
from imbench.storage.store import format_1
from imbench.storage.store.database import (
    FILE_NAME,
    SCHEMA,
    Database,
    connect,
    explained,
    is_damage,
)
from imbench.storage.store.entries import (
    Entry,
    JobName,
    Origin,
    fetch,
    insert,
    outcome_keys,
    pack_outcome,
    pack_run,
    unpack_outcome,
)
from imbench.storage.store.reading import last_run, name_damage

logger = logging.getLogger(__name__)


class Store:
    """It knows the outcomes that `find` has found and `save` has saved."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._entries: dict[str, Entry] = {}
        self._jobs: Mapping[str, list[int]] = {}

    def find(self, keys: Collection[str]) -> dict[str, Outcome]:
        """The latest outcome of each key that has one, unless it is damaged."""
        latest = {key: number for number, key in outcome_keys(self._database) if key in keys}
        entries = (fetch(self._database, "outcomes", number) for number in latest.values())
        self._entries = {entry.key: entry for entry in entries if entry}
        return {key: self.outcome(key) for key in self._entries}

    def outcome(self, key: str) -> Outcome:
        return unpack_outcome(self._entries[key])

    def checksum(self, key: str) -> str:
        return self._entries[key].checksum

    def begin(
        self, run: RunRecord, jobs: list[JobName], origin: Origin, settled: Collection[str] = ()
    ) -> None:
        """Make these jobs the current run. Outcomes that are not settled stay out of view."""
        self._jobs = defaultdict(list)
        links = []
        for number, (*_, key) in enumerate(jobs):
            self._jobs[key].append(number)
            links.append((number, self._entries[key].id if key in settled else None))
        with self._database as database:
            database.execute("DELETE FROM run")
            database.execute("DELETE FROM jobs")
            insert(database, "run", run.suite, *pack_run(run, jobs, origin))
            database.executemany("INSERT INTO jobs VALUES (?, ?)", links)

    def save(self, key: str, outcome: Outcome) -> None:
        with self._database as database:
            entry = self._entries[key] = insert(database, "outcomes", key, *pack_outcome(outcome))
            links = [(entry.id, number) for number in self._jobs.get(key, ())]
            database.executemany("UPDATE jobs SET outcome = ? WHERE id = ?", links)


@contextmanager
def writing(folder: Path) -> Iterator[Store]:
    """The folder's store, created if need be, for this process alone."""
    lock = FileLock(folder / "results.lock", timeout=0)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise InputError(
            f"Another run is using {folder}. Wait for it to end, or choose another --out."
        ) from None
    except OSError as error:
        raise InputError(f"Cannot keep results in {folder}: {error.strerror}.") from error
    path = folder / FILE_NAME
    try:
        with explained(path):
            _make_ready(path)
            with closing(connect(path)) as database:
                yield Store(database)
    finally:
        lock.release()


def _make_ready(path: Path) -> None:
    with closing(connect(path, create=True)) as database:
        version = database.version
        if version == 0:
            database.executescript(SCHEMA)
        elif version > 1:
            if (stored := last_run(database)) and stored.damaged:
                logger.warning("%s They will be run again.", name_damage(stored, path))
            if not _is_sound(database):
                _salvage(database)
    if version == 1:
        aside = _unused(path.parent / "protocol-1")
        format_1.move(path, aside)
        logger.warning(
            "The results in %s ran under protocol 1, and cannot be ranked with new ones. "
            "They are kept in %s.",
            *(path.parent, aside),
        )
        _make_ready(path)


def _is_sound(database: Database) -> bool:
    try:
        return not database.is_cut_short and database.execute("PRAGMA quick_check").fetchall() == [
            ("ok",)
        ]
    except DatabaseError as error:
        if is_damage(error):
            return False
        raise


def _salvage(damaged: Database) -> None:
    """Copy the intact outcomes to a new file, since SQLite cannot safely add to a damaged one."""
    path = damaged.path
    draft = path.with_suffix(".draft")
    draft.unlink(missing_ok=True)
    with closing(connect(draft, create=True)) as sound:
        sound.executescript(SCHEMA)
        with sound:
            for number, _ in outcome_keys(damaged):
                if fetch(damaged, "outcomes", number):
                    row = damaged.execute(
                        "SELECT * FROM outcomes WHERE id = ?", [number]
                    ).fetchone()
                    sound.execute("INSERT OR IGNORE INTO outcomes VALUES (?, ?, ?, ?, ?)", row)
    aside = _unused(path.with_name(f"{path.name}.damaged"))
    path.rename(aside)
    draft.replace(path)
    logger.warning("The intact jobs were copied to a new store; the old file is now %s.", aside)


def _unused(path: Path) -> Path:
    numbered = (path.with_name(f"{path.name}-{n}") if n > 1 else path for n in count(1))
    return next(candidate for candidate in numbered if not candidate.exists())
