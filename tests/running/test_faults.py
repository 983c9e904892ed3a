"""One run of the real command line, with every kind of misbehaving method in it."""

import json

import pytest

import imbench

pytestmark = pytest.mark.slow

PLUGIN = """
import ctypes, os, subprocess, sys
from pathlib import Path
import numpy as np
from sklearn.dummy import DummyClassifier
from threadpoolctl import threadpool_info
from imbench import Method, hookimpl

HERE = Path(__file__).parent

def hang():
    child = subprocess.Popen(["sleep", "600"])
    (HERE / f"child-{child.pid}").touch()
    ctypes.PyDLL(None).sleep(600)

def raises():
    raise ValueError("no [/bold] luck")

def hog():
    subprocess.run([sys.executable, "-c", "import time; b = b'x' * 2**29; time.sleep(600)"])

def healthy():
    assert {pool["num_threads"] for pool in threadpool_info()} == {1}
    (HERE / f"worker-{os.getpid()}").touch()
    subprocess.run(f"setsid sleep 600 & touch '{HERE}'/child-$!", shell=True)
    print("chatter " * 50_000)

FAULTS = {
    "healthy": healthy,
    "raises": raises,
    "quits": sys.exit,
    "hangs": hang,
    "segfaults": lambda: ctypes.string_at(0),
    "exits": lambda: os._exit(0),
    "hogs": hog,
    "allocates": lambda: np.ones(2**55),
}

class Faulty(DummyClassifier):
    def __init__(self, fault=None):
        super().__init__()
        self.fault = fault

    def fit(self, X, y):
        FAULTS.get(self.fault, list)()
        return super().fit(X, y)

    def predict_proba(self, X):
        good = super().predict_proba(X)
        return {"nan": good * np.nan, "misshapen": good[1:]}.get(self.fault, good)

@hookimpl
def imbench_methods():
    return [Method(f, Faulty, params={"fault": f}) for f in [*FAULTS, "nan", "misshapen"]]
"""
EXPECTED = {
    "raises": ("error", "no [/bold] luck"),
    "quits": ("error", "SystemExit"),
    "nan": ("error", "NaN"),
    "misshapen": ("error", "shape (39, 2)"),
    "hangs": ("timeout", "in hang"),
    "segfaults": ("crash", "Segmentation fault"),
    "exits": ("crash", "exited with code 0"),
    "hogs": ("memory", "more than 0.5 GB"),
    "allocates": ("memory", "Unable to allocate"),
}
SUITE = """
methods = {methods}
splits = {{ kind = "holdout", test_size = 0.5 }}
tuning = {{ trials = 1, inner_folds = 2 }}
limits = {{ seconds = 8, memory_gb = 0.5 }}
datasets = [{{ source = "loans.csv", target = "status" }}]
"""


@pytest.fixture(scope="module")
def ran(module_bench):
    plugin = module_bench.write("faulty.py", PLUGIN)
    suite = module_bench.write("faults.toml", SUITE.format(methods=[*EXPECTED, "healthy"]))
    module_bench.output = module_bench.cli("run", suite, "--plugin", plugin, "--out", "out")
    return module_bench


def test_each_fault_is_recorded_with_its_status_and_cause(ran):
    failures = imbench.open_results(ran.out).failures().set_index("method")
    assert failures["status"].to_dict() == {name: s for name, (s, _) in EXPECTED.items()}
    printed = ran.cli("failures", ran.out).stdout
    for name, (_, cause) in EXPECTED.items():
        assert cause in failures.loc[name, "traceback"]
        assert cause in printed


def test_failures_rank_last_with_no_score(ran):
    best, *rest = json.loads(ran.cli("leaderboard", ran.out, "--format", "json").stdout)
    assert (best["method"], best["failed"], best["balanced_accuracy"]) == ("healthy", 0, 0.5)
    assert [(row["failed"], row["balanced_accuracy"]) for row in rest] == [(1, None)] * 9
    assert "chatter" not in ran.output.stdout


def test_no_worker_or_child_outlives_the_run(ran, all_ended):
    marks = [*ran.folder.glob("child-*"), *ran.folder.glob("worker-*")]
    assert {mark.name.partition("-")[0] for mark in marks} == {"child", "worker"}
    assert all_ended(int(mark.name.partition("-")[2]) for mark in marks)


def test_failures_stand_until_retried_and_only_they_are(bench):
    plugin = bench.write(
        "flaky.py",
        """
        import os
        from pathlib import Path
        from sklearn.dummy import DummyClassifier
        from imbench import Method, hookimpl

        class Flaky(DummyClassifier):
            def fit(self, X, y):
                Path(f"worker-{os.getpid()}").touch()
                Path("mended").read_text()
                return super().fit(X, y)

        @hookimpl
        def imbench_methods():
            return [Method("flaky", Flaky)]
        """,
    )
    command = ["run", bench.suite(["flaky", "majority"]), "--plugin", plugin, "--jobs", 1]
    assert "4 jobs to run" in bench.cli(*command).stderr
    assert len(list(bench.folder.glob("worker-*"))) == 1, "the worker stays warm"
    bench.write("mended", "")
    assert "0 jobs to run" in bench.cli(*command, "--methods", "flaky", code=1).stderr
    assert "2 jobs to run, 2 already stored" in bench.cli(*command, "--retry-failed").stderr
    assert imbench.open_results("results/tiny").failures().empty


def test_one_plugins_global_state_does_not_reach_anothers_jobs(bench):
    plugin = """
    import sklearn
    from sklearn.dummy import DummyClassifier
    from imbench import Method, hookimpl

    class Model(DummyClassifier):
        def fit(self, X, y):
            assert sklearn.get_config()["working_memory"] in (1024, MARK)
            sklearn.set_config(working_memory=MARK)
            return super().fit(X, y)

    @hookimpl
    def imbench_methods():
        return [Method("mMARK", Model)]
    """
    files = [bench.write(f"plug-{mark}.py", plugin.replace("MARK", mark)) for mark in "12"]
    results = imbench.run(bench.suite(["m1", "m2"]), plugin=files, jobs=1)
    assert results.scores()["status"].tolist() == ["ok"] * 12
