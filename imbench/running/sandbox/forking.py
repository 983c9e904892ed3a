"""Asking the nursery for a worker, and starting a nursery where there is none that fits."""

import os
import pickle
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from threading import RLock

from imbench.registry.fingerprint import HOST_LIBRARIES
from imbench.registry.source import library_version
from imbench.running.sandbox.routines import worker_routines

# One thread each: workers do not compete, and results do not depend on how many there are.
THREAD_VARIABLES = (
    *("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "BLIS_NUM_THREADS"),
    *("VECLIB_MAXIMUM_THREADS", "NUMEXPR_NUM_THREADS", "NUMBA_NUM_THREADS", "LOKY_MAX_CPU_COUNT"),
)


class _Nursery:
    """It ends with this process, or after a while without requests."""

    def __init__(self) -> None:
        self._lock = RLock()
        self._process: subprocess.Popen[bytes] | None = None
        self._terms: object = None

    def warm_up(self) -> None:
        """Return at once, so that its imports run beside the caller's own."""
        versions = [*map(library_version, HOST_LIBRARIES)]
        terms = os.getpid(), sys.executable, worker_routines().name, versions
        with self._lock:
            if self._process and self._terms == terms and self._process.poll() is None:
                return
            self._requests, theirs = socket.socketpair()
            self._details = Connection(os.dup(self._requests.fileno()))
            with theirs:
                self._process = subprocess.Popen(
                    [sys.executable, "-Pum", f"{__package__}.nursery", str(theirs.fileno())],
                    env=_environment(),
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.PIPE,
                    pass_fds=[theirs.fileno()],
                    start_new_session=True,
                )
            self._terms = terms

    def fork(self, descriptors: Sequence[int]) -> None:
        with self._lock:
            self.warm_up()
            self._send(descriptors, [])

    def release(self, watchdog: int) -> None:
        """Until now its id could not pass to another process, which a kill would then hit."""
        with self._lock, suppress(OSError):
            self._send([], [watchdog])

    def last_words(self) -> str:
        """What it has printed, if it has ended."""
        with self._lock, suppress(subprocess.TimeoutExpired, ValueError):
            return self._process.communicate(timeout=1)[1].decode() if self._process else ""
        return ""

    def _send(self, descriptors: Sequence[int], ended: list[int]) -> None:
        socket.send_fds(self._requests, [b"."], descriptors)
        self._details.send_bytes(pickle.dumps((ended, str(Path.cwd()), _path(), _environment())))


def _path() -> list[str]:
    return [str(Path(entry).absolute()) for entry in sys.path]


def _environment() -> dict[str, str]:
    return {
        **os.environ,
        **dict.fromkeys(THREAD_VARIABLES, "1"),
        **worker_routines().variables,
        "PYTHONHASHSEED": "0",
        "PYTHONPATH": os.pathsep.join(_path()),
    }


nursery = _Nursery()
