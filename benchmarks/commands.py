"""Timing whole commands, start-up included."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread

import psutil

from benchmarks.harness import Timing

IMBENCH = ("-P", "-m", "imbench")
SECONDS_BETWEEN_SAMPLES = 0.2


def time_python(*arguments: str, repeats: int = 1, first_on_path: Path | None = None) -> Timing:
    """The best of several runs, with the sampled peak of its largest process and its output."""
    variables = dict(os.environ) | ({"PYTHONPATH": str(first_on_path)} if first_on_path else {})
    return min((_once(arguments, variables) for _ in range(repeats)), key=lambda run: run.seconds)


def _once(arguments: tuple[str, ...], variables: dict[str, str]) -> Timing:
    ended, sizes = Event(), [0]

    def sample() -> None:
        while not ended.wait(SECONDS_BETWEEN_SAMPLES):
            with suppress(psutil.Error):
                sizes.extend(p.memory_info().rss for p in [process, *process.children(True)])

    start = time.perf_counter()
    command = [sys.executable, *arguments]
    process = psutil.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=variables
    )
    Thread(target=sample, daemon=True).start()
    output, messages = process.communicate()
    seconds = time.perf_counter() - start
    ended.set()
    if process.returncode:
        raise RuntimeError(f"{' '.join(arguments)} failed:\n{messages}")
    return Timing(seconds, max(sizes) / 2**20, output)
