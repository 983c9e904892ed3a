"""A worker process as its supervisor sees it: a channel, its output, its memory and its end."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing import Pipe
from multiprocessing.connection import wait
from pathlib import Path

import psutil

from imbench.running.sandbox.routines import worker_routines
from imbench.running.sandbox.watchdog import kill_family

# One thread each: workers do not compete, and results do not depend on how many there are.
THREAD_VARIABLES = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "BLIS_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "NUMEXPR_NUM_THREADS",
    "NUMBA_NUM_THREADS",
    "LOKY_MAX_CPU_COUNT",
)
KEPT_OUTPUT_BYTES = 16_000
SECONDS_BETWEEN_CHILD_SEARCHES = 0.25
# The signals that a program brings on itself.
FAULT_SIGNALS = frozenset(
    {signal.SIGABRT, signal.SIGBUS, signal.SIGFPE, signal.SIGILL, signal.SIGSEGV, signal.SIGTRAP}
)


@dataclass(frozen=True)
class Ending:
    """`code` is the exit code, a signal's number negated, or None if the process lives on."""

    code: int | None

    @property
    def is_from_outside(self) -> bool:
        return self.code is not None and self.code < 0 and -self.code not in FAULT_SIGNALS

    def __str__(self) -> str:
        if self.code is None:
            return "closed its connection"
        if self.code >= 0:
            return f"exited with code {self.code}"
        return f"was killed: {signal.strsignal(-self.code)}"


class WorkerProcess:
    def __init__(self) -> None:
        self.channel, their_channel = Pipe()
        self._lifeline, their_lifeline = Pipe()
        # A pipe rather than a file, so that a full disk cannot fail a method that prints.
        self._output_pipe, their_output = os.pipe()
        passed = (their_channel.fileno(), their_lifeline.fileno())
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-u", "-m", "imbench.running.sandbox.worker", *map(str, passed)],
            env=_environment(),
            stdin=subprocess.DEVNULL,
            stdout=their_output,
            stderr=their_output,
            pass_fds=passed,
            start_new_session=True,
        )
        their_channel.close()
        their_lifeline.close()
        os.close(their_output)
        self._watchdog = psutil.Process(self._process.pid)
        self._family: list[psutil.Process] = []
        self._searched = 0.0
        self._output = b""

    @property
    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def has_message(self, within: float) -> bool:
        ready = wait([self.channel, self._output_pipe], within)
        if self._output_pipe in ready:
            self._read_output()
        return self.channel in ready

    def memory(self, limit: float) -> int:
        """Resident bytes of the worker and its descendants; exact where they exceed the limit."""
        if not self._family or time.monotonic() - self._searched > SECONDS_BETWEEN_CHILD_SEARCHES:
            self._searched = time.monotonic()
            with suppress(psutil.Error):
                self._family = self._watchdog.children(recursive=True)
        total = self._total(lambda process: process.memory_info().rss)
        if total > limit and len(self._family) > 1:
            # Forked children share pages, which only this slower measure counts once.
            return self._total(_unshared_bytes)
        return total

    def take_output(self) -> str:
        """The end of what it has printed since the last call."""
        deadline = time.monotonic() + 0.2
        while wait([self._output_pipe], 0) and self._read_output() and time.monotonic() < deadline:
            pass
        output, self._output = self._output, b""
        return output.decode(errors="replace")

    def print_stack(self) -> None:
        self._process.send_signal(signal.SIGUSR1)
        time.sleep(0.1)

    def ending(self) -> Ending:
        """Why the channel has closed."""
        if not self._lifeline.poll(5):
            return Ending(None)
        try:
            return Ending(self._lifeline.recv())
        except (EOFError, OSError):
            return Ending(self._process.wait())

    def close(self) -> None:
        kill_family(self._process.pid)
        self._process.wait()
        self.channel.close()
        self._lifeline.close()
        os.close(self._output_pipe)

    def _total(self, measure: Callable[[psutil.Process], int]) -> int:
        total = 0
        for process in self._family:
            with suppress(psutil.Error):
                total += measure(process)
        return total

    def _read_output(self) -> bool:
        chunk = os.read(self._output_pipe, 65536)
        self._output = (self._output + chunk)[-KEPT_OUTPUT_BYTES:]
        return bool(chunk)


def _unshared_bytes(process: psutil.Process) -> int:
    try:
        memory = process.memory_full_info()
    except psutil.AccessDenied:
        # macOS shows these details only to an administrator.
        return process.memory_info().rss
    return getattr(memory, "pss", memory.uss)


def _environment() -> dict[str, str]:
    return {
        **os.environ,
        **dict.fromkeys(THREAD_VARIABLES, "1"),
        **worker_routines().variables,
        "PYTHONHASHSEED": "0",
        "PYTHONPATH": os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path),
    }
