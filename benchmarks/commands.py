"""Timing whole commands, start-up included."""

import os
import subprocess
import sys
import time

from benchmarks.harness import Timing, peak_mb

IMBENCH = ("-m", "imbench")


def time_python(*arguments: str, repeats: int = 1) -> Timing:
    """The best of several runs, with the peak memory of its largest process and its output."""
    return min((_once(arguments) for _ in range(repeats)), key=lambda timing: timing.seconds)


def _once(arguments: tuple[str, ...]) -> Timing:
    start = time.perf_counter()
    command = [sys.executable, *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout is not None
        output = process.stdout.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    return Timing(time.perf_counter() - start, peak_mb(usage), output)
