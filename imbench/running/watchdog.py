"""Ending a worker and all that it started, even when nobody is left to ask."""

import os
import signal
from contextlib import suppress

import psutil


def kill_family(leader: int) -> None:
    """Kill a session leader's process group, and descendants that have left the group."""
    with suppress(psutil.Error):
        for child in psutil.Process(leader).children(recursive=True):
            if child.pid != os.getpid():
                with suppress(psutil.Error):
                    child.kill()
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)


def start_watchdog(lifeline: int, channel: int) -> None:
    """Fork a process that kills this one's family once the supervisor's end of a pipe closes.

    A thread would not do: native code that hangs while holding the GIL would stop it too.
    """
    worker = os.getpid()
    if os.fork() == 0:
        os.close(channel)
        os.read(lifeline, 1)
        kill_family(worker)
        os._exit(0)
    os.close(lifeline)
