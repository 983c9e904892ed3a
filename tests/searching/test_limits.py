"""`fit` and `refit` run methods in the same sandboxes as a suite does."""

import pytest

import imbench
from imbench import InputError

pytestmark = pytest.mark.slow

PLUGIN = """
import os, signal, time
from pathlib import Path
from sklearn.linear_model import LogisticRegression
from imbench import Method, hookimpl

class Moody(LogisticRegression):
    def fit(self, X, y):
        mood = Path("mood").read_text()
        Path("pid").write_text(str(os.getpid()))
        if mood == "killed once":
            Path("mood").write_text("")
            os.kill(os.getpid(), signal.SIGKILL)
        if mood == "crash":
            os._exit(3)
        if mood == "hang":
            time.sleep(600)
        return super().fit(X, y)

def prepare():
    with open("prepared", "a") as file:
        file.write(f"{os.getpid()} ")

@hookimpl
def imbench_methods():
    return [Method("moody", Moody, prepare=prepare)]
"""


@pytest.fixture
def plugin(bench):
    bench.write("mood", "")
    return bench.write("moody.py", PLUGIN)


def test_refit_outlives_a_kill_and_names_a_crash_or_a_limit(bench, plugin):
    suite = bench.suite(["moody"], trials=1, top="limits = { seconds = 3 }")
    results = imbench.run(suite, plugin=plugin, out=bench.out, jobs=1)
    calm = results.refit()
    # Once in the run's worker and once in the refit's, whatever their numbers of jobs.
    assert len((bench.folder / "prepared").read_text().split()) == 2
    bench.write("mood", "killed once")
    assert results.refit().threshold == calm.threshold
    for mood, cause in (("crash", "exited with code 3"), ("hang", "more than 3 s")):
        bench.write("mood", mood)
        with pytest.raises(InputError, match=cause):
            results.refit()


@pytest.mark.parametrize(("mood", "told"), [("crash", "code 3"), ("hang", "more than 3 s")])
def test_fit_drops_a_method_that_crashes_or_hangs(bench, plugin, caplog, monkeypatch, mood, told):
    monkeypatch.setattr("imbench.searching.timed.TimedSearch._limit", lambda *_: 3)
    bench.write("mood", mood)
    options = {"plugin": plugin, "trials": 2, "jobs": 1, "verbose": False}
    model = imbench.fit(bench.table, target="status", methods="logistic,moody", **options)
    assert {member.contender.name for member in model.recipe.members} == {"logistic"}
    assert told in caplog.text
