"""`fit` at five budgets beside LightGBM, the last release and AutoGluon, each on one core."""

import os
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from benchmarks.harness import Measurement, Timing
from benchmarks.peers import LAST_RELEASE, last_release, python_with, quality_ratio, scored
from benchmarks.tables import UNSEEN, halves

AUTOGLUON = "autogluon.tabular[lightgbm,catboost,xgboost,fastai]"


@cache
def over_tables(python: str | Path, *learner: object, **options: Any) -> list[Timing]:
    """On one half of each table. Tables run side by side, each held to a core of its own."""
    cores, tasks = SimpleQueue[int](), list(map(halves, UNSEEN))
    for core in os.sched_getaffinity(0):
        cores.put(core)

    def run(task: Any) -> Timing:
        return scored(python, task[0], task[1][0], *learner, **options)

    # A thread's affinity passes to the processes that it starts.
    with ThreadPoolExecutor(
        cores.qsize(), initializer=lambda: os.sched_setaffinity(0, {cores.get()})
    ) as pool:
        runs = list(pool.map(run, tasks))
    shown = (f"{run.result['average_precision']:.3f} ({run.seconds:.1f} s)" for run in runs)
    print(*learner, *options.values(), *shown, file=sys.stderr, flush=True)
    return runs


def measurements() -> Iterator[Measurement]:
    release = {"first_on_path": last_release()}
    peers: dict[str, Any] = {
        "LightGBM's defaults": ((sys.executable, "lightgbm"), {}),
        f"{LAST_RELEASE}, 20 s": ((sys.executable, "auto_classifier", 20), release),
        "AutoGluon `best`, 120 s": ((python_with("autogluon", AUTOGLUON), "autogluon", 120), {}),
    }
    lightgbm, released, autogluon = peers
    rows = (3, lightgbm, 0), (5, released, 0), (20, released, 0), (12, autogluon, 0)
    for seconds, peer, lead in (*rows, (120, autogluon, 0.005)):
        ours = over_tables(sys.executable, "auto_classifier", seconds)
        theirs = over_tables(*peers[peer][0], **peers[peer][1])
        work = f"`fit`, {seconds} s, {len(UNSEEN)} tables: ratio of average precisions"
        yield quality_ratio(work, peer, ours, theirs, "average_precision", lead)
