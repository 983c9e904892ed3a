"""What reruns a job, and what must not."""

import subprocess
import sys

import pytest

import imbench
from imbench.planning.lineup import lineup
from imbench.planning.plan import plan_run
from imbench.planning.suite import read_suite
from imbench.registry.building import as_method
from imbench.registry.contender import Contender
from imbench.registry.discovery import Registry
from imbench.registry.fingerprint import CodeReader

pytestmark = pytest.mark.slow

PLUGIN = """
from sklearn.linear_model import LogisticRegression
from imbench import Method, hookimpl
import strengths

@hookimpl
def imbench_methods():
    return [Method("mine", LogisticRegression, params={"C": strengths.C}, version="1")]
"""
NOTEBOOK = """
from sklearn.linear_model import LogisticRegression

def shift():
    return 1.0

class Mine(LogisticRegression):
    def fit(self, X, y, sample_weight=None):
        return super().fit(X + shift(), y)
"""


@pytest.fixture
def project(bench):
    bench.write("strengths.py", "C = 1.0\n")
    bench.write("mine.py", PLUGIN)
    bench.suite(
        ["mine", "cart"], top="seed = 0\nmetric = 'f1'", extra="costs = {false_negative = 3}"
    )
    return bench


def keys(bench, method):
    registry, suite = Registry(bench.folder / "mine.py"), read_suite(bench.folder / "tiny.toml")
    plan = plan_run(suite, registry, lineup(suite, registry), bench.folder)
    return {job.key for job in plan.jobs() if job.method == method}


def edit(bench, name, old, new):
    text = (bench.folder / name).read_text()
    assert old in text
    bench.write(name, text.replace(old, new, 1))


@pytest.mark.parametrize(
    ("file", "old", "new", "reruns_cart"),
    [
        ("mine.py", 'version="1"', 'version="2"', False),
        ("strengths.py", "1.0", "2.0", False),
        ("loans.csv", "north", "south", True),
        ("tiny.toml", "trials = 2", "trials = 3", True),
        ("tiny.toml", "inner_folds = 2", "inner_folds = 3", True),
        ("tiny.toml", "seed = 0", "seed = 1", True),
        ("tiny.toml", "'f1'", "'mcc'", True),
        ("tiny.toml", "false_negative = 3", "false_negative = 4", True),
    ],
)
def test_an_edit_reruns_exactly_the_jobs_it_affects(project, file, old, new, reruns_cart):
    mine, cart = keys(project, "mine"), keys(project, "cart")
    edit(project, file, old, new)
    assert not keys(project, "mine") & mine
    assert len(keys(project, "cart") & cart) == (0 if reruns_cart else 2)


def test_adding_and_reordering_methods_reruns_nothing(project):
    before = keys(project, "mine")
    edit(project, "tiny.toml", "['mine', 'cart']", "['majority', 'cart', 'mine']")
    assert keys(project, "mine") == before


def test_the_board_never_mixes_old_with_new(project):
    command = ["run", "tiny.toml", "--plugin", "mine.py", "--out", "out", "--jobs", 1]
    project.cli(*command)
    before = imbench.open_results("out").predictions()
    edit(project, "mine.py", "strengths.C", "1e-6")
    assert "2 jobs to run, 2 already stored" in project.cli(*command).stderr
    after = imbench.open_results("out").predictions()
    changed = (after["score"] != before["score"]).groupby(after["method"]).mean()
    assert changed.to_dict() == {"cart": 0, "mine": 1}


def test_a_notebook_class_is_known_by_its_code():
    reader = CodeReader([])

    def fingerprint(source, **params):
        cell = {"__name__": "__main__"}
        exec(source, cell)
        return reader.code(Contender(as_method(cell["Mine"](**params)))).fingerprint

    assert fingerprint(NOTEBOOK) == fingerprint("\n\n" + NOTEBOOK)
    assert fingerprint(NOTEBOOK) != fingerprint(NOTEBOOK.replace("1.0", "2.0"))
    assert fingerprint(NOTEBOOK) != fingerprint(NOTEBOOK.replace("X +", "X -"))
    assert fingerprint(NOTEBOOK) != fingerprint(NOTEBOOK, C=2)


def test_a_script_runs_its_own_classes_and_finds_them_stored_next_time(bench):
    call = "imbench.run('tiny.toml', methods=[Mine(), Mine(C=9), 'rus+Mine'], jobs=1)"
    script = bench.write("script.py", f"{NOTEBOOK}\nimport imbench\nprint({call}.leaderboard())")
    bench.suite([])
    for expected in ("6 jobs to run", "0 jobs to run"):
        ended = subprocess.run([sys.executable, script], capture_output=True, text=True)
        assert expected in ended.stderr
        assert "Mine-2" in ended.stdout
    assert imbench.open_results("results/tiny").failures().empty
