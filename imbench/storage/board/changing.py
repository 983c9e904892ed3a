"""Changing a leaderboard all at once, one publish at a time.

New files wait in a staging folder. A journal of the renames is written before the first and deleted
after the last, so whoever finds one knows that a publish broke off, and how to undo it.
"""

import logging
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import TypeAdapter

from imbench.errors import InputError
from imbench.storage.board.container import BadFile, decoding
from imbench.storage.board.folder import JOURNAL, STAGING, BoardFolder, OwnPath

logger = logging.getLogger(__name__)
LOCK = ".publishing.lock"
# Each path that changes, and whether it had a file before.
Journal = TypeAdapter(dict[OwnPath, bool])


class Change:
    """Nothing on the leaderboard changes before `commit`, so a full disk harms nothing."""

    def __init__(self, board: BoardFolder) -> None:
        self._board = board
        self._written: list[str] = []

    def write(self, path: str, content: bytes) -> Path:
        """Where the content can be read until the commit."""
        if self._board.read(path) == content:
            return self._board.root / path
        staged = _staged(self._board, "new", path)
        staged.parent.mkdir(parents=True, exist_ok=True)
        staged.write_bytes(content)
        self._written.append(path)
        return staged

    def commit(self, deleting: Iterable[str]) -> None:
        board = self._board
        paths = {path: bool(board.find(path)) for path in [*deleting, *self._written]}
        draft = board.root / f"{JOURNAL}.draft"
        draft.write_bytes(Journal.dump_json(paths))
        draft.replace(board.root / JOURNAL)
        for path, existed in paths.items():
            if existed:
                _move(board.root / path, _staged(board, "old", path))
            if (staged := _staged(board, "new", path)).exists():
                _move(staged, board.root / path)
        _close_journal(board, paths)


@contextmanager
def changing(board: BoardFolder) -> Iterator[Change]:
    """Waits for any other publish. What is not committed in full is undone."""
    try:
        with _locked(board):
            if board.interruption():
                logger.warning("Undoing a publish to %s that was interrupted.", board.root)
            _undo(board)
            (board.root / STAGING).mkdir()
            try:
                yield Change(board)
            finally:
                _undo(board)
    except OSError as error:
        raise InputError(f"Nothing was published to {board.root}: {error}") from error


@contextmanager
def _locked(board: BoardFolder) -> Iterator[None]:
    """The system releases the lock of a process that is killed."""
    created = list(takewhile(lambda f: not f.exists(), [board.root, *board.root.parents]))
    board.root.mkdir(parents=True, exist_ok=True)
    lock = FileLock(board.root / LOCK)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        logger.warning("Waiting for another publish to %s to end.", board.root)
        lock.acquire()
    try:
        yield
    finally:
        with suppress(OSError):
            (board.root / LOCK).unlink()
        lock.release()
        _remove_if_empty(created)


def _undo(board: BoardFolder) -> None:
    """Safe to repeat, should it be interrupted too."""
    if (content := board.read(JOURNAL)) is not None:
        try:
            with decoding():
                paths = Journal.validate_json(content)
        except BadFile as fault:
            raise InputError(f"{board.root / JOURNAL} {fault}.") from fault
        for path, existed in paths.items():
            present = board.find(path)
            if old := board.find(f"{STAGING}/old/{path}"):
                _move(old, board.root / path)
            elif present and not existed:
                present.unlink()
        _close_journal(board, paths)
    if (board.root / STAGING).exists():
        shutil.rmtree(board.root / STAGING)


def _close_journal(board: BoardFolder, paths: Iterable[str]) -> None:
    folders = {board.root / folder for path in paths for folder in Path(path).parents}
    _remove_if_empty(sorted(folders, reverse=True))
    (board.root / JOURNAL).unlink()


def _staged(board: BoardFolder, side: str, path: str) -> Path:
    """Inside the leaderboard, so that renames stay on one disk."""
    return board.root / STAGING / side / path


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    source.replace(target)


def _remove_if_empty(folders: Iterable[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()
