"""Whose failure it is when a worker dies. Stand-ins that start quickly play the worker's part."""

import signal
import sys
from types import SimpleNamespace

import psutil
import pytest

from imbench import InputError
from imbench.planning.suite import Limits
from imbench.running.sandbox import worker_process
from imbench.running.sandbox.forking import nursery
from imbench.running.sandbox.supervisor import Sandbox, Shipment

pytestmark = pytest.mark.slow

# Each start takes the next of FATES: what to do before being ready, and with a job in hand.
STAND_IN = """
import os, signal, socket, sys, time, types
from pathlib import Path
from imbench.evaluation.outcome import Outcome
from imbench.running.sandbox import nursery

def kill(number=signal.SIGKILL, pid=None):
    os.kill(pid or os.getpid(), number)
    time.sleep(600)

def serve(channel):
    fates = Path("fates").read_text().split("\\n")
    Path("fates").write_text("\\n".join(fates[1:]))
    early, _, late = fates[0].partition("|")
    exec(early)
    channel.send("ready")
    channel.recv_bytes()
    exec(late)
    channel.send(Outcome("ok"))
    time.sleep(600)

if Path("broken").exists():
    sys.exit("no libbar")
sys.modules[nursery.PRELOADED[0]] = types.SimpleNamespace(serve=serve)
nursery.PRELOADED = ()
nursery.main(socket.socket(fileno=int(sys.argv[-1])))
"""
CODE = SimpleNamespace(foreign=frozenset(), libraries={})
JOB = SimpleNamespace(
    method="m", dataset="d", code=CODE, limits=Limits(), seed=0, data_hash="", split_hash=""
)


@pytest.fixture
def run(bench, monkeypatch):
    script = bench.write("stand_in.py", STAND_IN)
    python = bench.write("python", f'#!/bin/sh\nexec "{sys.executable}" "{script}" "$@"')
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))

    def run(*fates):
        bench.write("fates", "\n".join([*fates, "unused"]))
        sandbox = Sandbox(Shipment([], {"m": b""}, {"d": None}))
        try:
            return sandbox.run(JOB, lambda: False)
        finally:
            sandbox.close()
            assert (bench.folder / "fates").read_text() == "unused"

    return run


@pytest.mark.parametrize(
    "fates",
    [
        ["kill()", "os._exit(1)", "|kill(signal.SIGTERM)", ""],
        ["|kill()", "|kill(pid=os.getppid())", ""],
    ],
)
def test_a_worker_killed_from_outside_is_replaced(run, fates):
    assert run(*fates).status == "ok"


@pytest.mark.parametrize(
    ("fates", "cause"),
    [
        (["|kill(signal.SIGSEGV)"], signal.strsignal(signal.SIGSEGV)),
        (["|os._exit(3)"], "exited with code 3"),
        (["|kill()"] * 3, "3 times in a row"),
    ],
)
def test_a_fault_or_repeated_kills_are_the_methods_crash(run, fates, cause):
    outcome = run(*fates)
    assert outcome.status == "crash"
    assert cause in outcome.error


def test_a_worker_that_never_starts_is_no_outcome(run):
    with pytest.raises(InputError, match=r"(?s)no method's failure.*no libfoo"):
        run(*["sys.exit('no libfoo')"] * 5)


def test_a_nursery_that_cannot_start_says_why(run, bench):
    bench.write("broken", "")
    with pytest.raises(InputError, match=r"(?s)no method's failure.*no libbar"):
        run()


def test_a_nursery_that_was_killed_is_replaced(run):
    assert run("").status == "ok"
    nursery._process.kill()
    assert run("").status == "ok"


def test_resident_memory_counts_where_the_details_are_denied(monkeypatch):
    def deny(process):
        raise psutil.AccessDenied

    monkeypatch.setattr(psutil.Process, "memory_full_info", deny)
    monkeypatch.setattr(psutil.Process, "memory_info", lambda process: SimpleNamespace(rss=700))
    monkeypatch.setattr(psutil.Process, "children", lambda process, recursive: [process] * 2)
    worker = worker_process.WorkerProcess()
    try:
        assert worker.memory(limit=1000) == 1400
    finally:
        monkeypatch.undo()
        worker.close()
