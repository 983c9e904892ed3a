import pandas as pd
import psutil
import pytest

import imbench

# `gated` blocks in native code, with a child process, for as long as the file `gate` exists.
GATED = """
import ctypes, os, subprocess, sys
from pathlib import Path
from sklearn.linear_model import LogisticRegression
from imbench import Method, hookimpl

FOLDER = Path({folder!r})

class Gated(LogisticRegression):
    def fit(self, X, y):
        if (FOLDER / "gate").exists():
            child = subprocess.Popen(["sleep", "600"], start_new_session=True)
            (FOLDER / f"blocked-{{os.getpid()}}-{{child.pid}}").touch()
            ctypes.PyDLL(None).sleep(600)
        return super().fit(X, y)

@hookimpl
def imbench_methods():
    return [Method("gated", Gated)]
"""


class Gate:
    def __init__(self, bench):
        self.bench = bench
        self.plugin = bench.write("gated.py", GATED.format(folder=str(bench.folder)))
        self.suite = bench.suite(["logistic", "cart", "gated"])
        self.command = ["run", self.suite, "--plugin", self.plugin, "--out", bench.out]
        bench.write("gate", "")

    def blocked(self):
        """The ids of the workers that are stuck, and of their children."""
        names = [path.name for path in self.bench.folder.glob("blocked-*")]
        return [int(pid) for name in names for pid in name.split("-")[1:]]

    def open(self):
        (self.bench.folder / "gate").unlink()

    def assert_equals_an_undisturbed_run(self):
        calm = imbench.run(self.suite, plugin=self.plugin, out=self.bench.folder / "calm", jobs=1)
        disturbed = imbench.open_results(self.bench.out)
        assert disturbed.failures().empty
        pd.testing.assert_frame_equal(disturbed.predictions(), calm.predictions(), check_exact=True)


@pytest.fixture
def gate(bench):
    return Gate(bench)


@pytest.fixture
def all_ended():
    def is_alive(pid):
        try:
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return lambda pids: not any(map(is_alive, pids))
