"""A worker process as its supervisor sees it: a channel, its output, its memory and its end."""

import os
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing import Pipe
from multiprocessing.connection import wait
from typing import Self

import psutil

from imbench.errors import InputError
from imbench.running.sandbox.forking import nursery
from imbench.running.sandbox.nursery import kill_family

POLL_SECONDS = 0.03
# Starting Python, and then importing a method's libraries, may each take this long.
START_UP_SECONDS = 180.0
MOST_STARTS = 5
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


class Abandoned(Exception):
    """The job was stopped from outside, and is not the method's failure."""


class WorkerProcess:
    def __init__(self) -> None:
        self.channel, self._their_channel = Pipe()
        self._lifeline, self._their_lifeline = Pipe()
        # A pipe rather than a file, so that a full disk cannot fail a method that prints.
        self._output_pipe, self._their_output = os.pipe()
        self._watchdog: int | None = None
        self._family: list[psutil.Process] = []
        self._searched = 0.0
        self._output = b""

    @classmethod
    def start(cls, is_abandoned: Callable[[], bool]) -> Self:
        """Until a worker is ready, nothing that befalls it is a method's failure."""
        for _ in range(MOST_STARTS):
            worker = cls()
            try:
                worker._fork(is_abandoned)
                return worker
            except (EOFError, OSError) as error:
                trouble = f"{error}\n{worker.take_output()}{nursery.last_words()}".strip()
                worker.close()
            except BaseException:
                worker.close()
                raise
        raise InputError(
            f"No worker process could start in {MOST_STARTS} tries, which is no method's failure. "
            f"Finished jobs are kept. {trouble}"
        )

    @property
    def has_ended(self) -> bool:
        return self._lifeline.poll()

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
                self._family = psutil.Process(self._watchdog).children(recursive=True)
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
        with suppress(psutil.Error):
            psutil.Process(self._watchdog).send_signal(signal.SIGUSR1)
        time.sleep(0.1)

    def ending(self) -> Ending:
        """Why the channel has closed. A watchdog that says nothing was killed itself."""
        try:
            return Ending(self._lifeline.recv() if self._lifeline.poll(5) else None)
        except (EOFError, OSError):
            return Ending(-signal.SIGKILL)

    def close(self) -> None:
        if self._watchdog:
            kill_family(self._watchdog)
            nursery.release(self._watchdog)
        self.channel.close()
        self._lifeline.close()
        os.close(self._output_pipe)

    def _fork(self, is_abandoned: Callable[[], bool]) -> None:
        with self._their_channel as channel, self._their_lifeline as lifeline:
            try:
                nursery.fork([channel.fileno(), lifeline.fileno(), self._their_output])
            finally:
                os.close(self._their_output)
        deadline = time.monotonic() + START_UP_SECONDS
        while not self.has_message(within=POLL_SECONDS):
            if is_abandoned():
                raise Abandoned
            if time.monotonic() > deadline:
                raise TimeoutError(f"The last was not ready after {START_UP_SECONDS:g} s.")
        self._watchdog = self._lifeline.recv()
        self.channel.recv()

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
