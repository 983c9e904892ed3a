import resource
import signal

import psutil
import pytest

import imbench

pytestmark = pytest.mark.slow


def as_in_a_terminal():
    # A shell's background job ignores Ctrl-C and passes that on to its children.
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.mark.parametrize(("stop", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_stopped_run_keeps_its_jobs_leaves_no_process_and_resumes(gate, all_ended, stop, code):
    bench = gate.bench
    run = bench.start(*gate.command, "--jobs", 2, preexec_fn=as_in_a_terminal)
    try:
        bench.wait_until(lambda: len(gate.blocked()) == 4)
        bench.wait_until(lambda: len(imbench.open_results(bench.out).provenance()) == 4)
        family = [child.pid for child in psutil.Process(run.pid).children(recursive=True)]
        if stop == signal.SIGINT:
            assert "Another run is using" in bench.cli(*gate.command, code=2).stderr
        run.send_signal(stop)
        _, stderr = run.communicate(timeout=100)
    finally:
        run.kill()
    assert run.returncode == code
    assert "Traceback" not in stderr
    assert set(family) >= set(gate.blocked())
    bench.wait_until(lambda: all_ended(family))
    assert (
        "2 jobs have not run yet" in imbench.open_results(bench.out).leaderboard().attrs["notes"][0]
    )

    gate.open()
    assert "2 jobs to run, 4 already stored" in bench.cli(*gate.command, "--jobs", 1).stderr
    gate.assert_equals_an_undisturbed_run()


def test_a_full_disk_loses_nothing(gate):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (33_000, 33_000))

    gate.open()
    bench, command = gate.bench, [*gate.command, "--jobs", 1]
    assert "free some space" in bench.cli(*command, code=2, preexec_fn=small_disk).stderr
    kept = len(imbench.open_results(bench.out).provenance())
    assert 0 < kept < 6
    assert f"{kept} already stored" in bench.cli(*command).stderr
    gate.assert_equals_an_undisturbed_run()
