"""A real scheduler and its workers on loopback."""

import json
import logging
import shutil
import subprocess
import sys

import psutil
import pytest

import imbench
from imbench.errors import InputError

pytestmark = pytest.mark.slow

distributed = pytest.importorskip("distributed")


@pytest.fixture
def start_cluster(bench, tmp_path_factory):
    # Elsewhere than the benchmark, so that nothing is found through a shared working folder.
    home = tmp_path_factory.mktemp("cluster")
    contact = home / "scheduler.json"
    processes = []

    def start(module, *options):
        command = [sys.executable, "-m", f"distributed.cli.{module}", "--scheduler-file", contact]
        loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        processes.append(
            subprocess.Popen([*command, *loopback, *options], cwd=home, stderr=subprocess.DEVNULL)
        )

    def start_all(workers):
        start("dask_scheduler", "--port", "0")
        for _ in range(workers):
            start("dask_worker", "--nthreads", "1", "--no-nanny")
        bench.wait_until(lambda: contact.exists() and contact.read_text().endswith("}"))
        return json.loads(contact.read_text())["address"], processes[0], processes[1:]

    yield start_all
    for process in processes:
        process.kill()
        process.wait()


def test_losing_a_worker_or_the_coordinator_changes_nothing(gate, start_cluster, all_ended):
    bench, (address, scheduler, workers) = gate.bench, start_cluster(workers=2)
    command = [*gate.command, "--scheduler", address]
    (bench.folder / "parts").mkdir()
    helpers = {"aid.py": "from parts.deep import BASE", "parts/deep.py": "BASE = object"}
    source = gate.plugin.read_text().replace("(LogisticRegression)", "(LogisticRegression, BASE)")
    sources = {"gated.py": f"from aid import BASE\n{source}", **helpers}
    for name, text in sources.items():
        bench.write(name, text)

    run = bench.start(*command)
    try:
        bench.wait_until(gate.blocked)
    finally:
        run.kill()
        run.communicate()
    bench.wait_until(lambda: all_ended(gate.blocked()))
    abandoned = set(gate.blocked())

    run = bench.start(*command)
    try:
        bench.wait_until(lambda: len(set(gate.blocked()) - abandoned) == 4)
        # Workers must manage on the copy that was sent to them.
        for name in sources:
            (bench.folder / name).unlink()
        gate.open()
        workers[0].kill()
        # The survivor is stuck too: its job starts again in a new process.
        (nursery,) = psutil.Process(workers[1].pid).children()
        nursery.children()[-1].children()[0].kill()
        _, stderr = run.communicate(timeout=200)
    finally:
        run.kill()
    assert run.returncode == 0, stderr
    assert "crash" not in stderr, "neither loss is held against the method"
    bench.wait_until(lambda: all_ended(gate.blocked()))

    for name, text in sources.items():
        bench.write(name, text)
    gate.assert_equals_an_undisturbed_run()

    # The scheduler is still there, so the last two losses need no cluster of their own.
    bench.write("gate", "")
    shutil.rmtree(bench.out)
    earlier = set(gate.blocked())
    run = bench.start(*command, "--methods", "gated")
    try:
        bench.wait_until(lambda: set(gate.blocked()) - earlier)
        workers[1].kill()
        assert any("has lost all its workers" in line for line in run.stderr)
        scheduler.kill()
        rest = run.stderr.read()
        assert run.wait(timeout=100) == 2
    finally:
        run.kill()
        run.communicate()
    assert rest.strip().splitlines() == [
        f"Error: Lost the scheduler at {address}. Finished jobs are kept: repeat the command."
    ]


def test_dask_adds_nothing_when_it_gives_up_on_the_scheduler_first(
    bench, start_cluster, monkeypatch, caplog
):
    address, scheduler, _ = start_cluster(workers=0)

    class LateClient(distributed.Client):
        def submit(self, *args, **options):
            scheduler.kill()
            bench.wait_until(lambda: self.status == "closed")
            return super().submit(*args, **options)

    monkeypatch.setattr("imbench.running.cluster.Client", LateClient)
    monkeypatch.setattr("imbench.running.cluster.CONNECT_SECONDS", 5)
    monkeypatch.setattr(logging.getLogger("distributed"), "handlers", [caplog.handler])
    with pytest.raises(InputError, match="Lost the scheduler"):
        imbench.run(bench.suite(["logistic"]), out=bench.out, scheduler=address)
    assert [r.getMessage() for r in caplog.records if r.name.startswith("distributed")] == []


def test_fit_and_refit_run_on_the_cluster_under_its_limits(gate, start_cluster, all_ended):
    bench, (address, _, _) = gate.bench, start_cluster(workers=2)
    options = {"target": "status", "plugin": gate.plugin, "scheduler": address, "trials": 2}
    # A busy machine may need most of this to start; the search ends when the stuck trial does.
    model = imbench.fit(bench.table, methods="logistic,gated", seconds=12, **options)
    assert {member.contender.name for member in model.recipe.members} == {"logistic"}
    bench.wait_until(lambda: all_ended(gate.blocked()))
    results = imbench.compare(bench.table, methods="logistic", folds=2, out=bench.out, **options)
    here = imbench.open_results(bench.out).refit(table=bench.table)
    assert results.refit().threshold == here.threshold
