"""What a method loads as it runs, in one warm worker."""

import shutil
from collections import Counter
from importlib.metadata import version

import pytest

import imbench
from imbench.planning.lineup import lineup
from imbench.planning.plan import plan_run
from imbench.planning.suite import read_suite
from imbench.registry.discovery import Registry
from imbench.running.runner import _settled
from imbench.storage.board.suite import BoardSuite
from imbench.storage.board.writing import changed_files
from imbench.storage.runs import read_runs
from imbench.storage.store import read_run, writing

pytestmark = pytest.mark.slow

PLUGIN = """
import importlib, sys
from pathlib import Path
from sklearn.dummy import DummyClassifier
from imbench import Method, hookimpl
import common

HERE = Path(__file__).parent

class Plain(DummyClassifier):
    def fit(self, X, y):
        self.load()
        return super().fit(X, y)

    def load(self):
        with open(HERE / "notes.txt", "a") as notes:
            notes.write(common.USED)
        (HERE / "notes.txt").read_text()

class Computed(Plain):
    def load(self):
        importlib.import_module("com" + "mon").UNUSED
        importlib.import_module("hel" + "per")
        importlib.import_module("ty" + "per")

class Detour(Plain):
    def load(self):
        sys.path.insert(0, str(HERE.parent / "elsewhere"))
        import hidden
        importlib.import_module("hel" + "per")
        (HERE / "weights.json").read_text()

@hookimpl
def imbench_methods():
    methods = [Method(c.__name__.lower(), c) for c in (Plain, Computed, Detour)]
    return [*methods, Method("broken", "broken:Model")]
"""
FILES = {
    "project/mine.py": PLUGIN,
    "project/common.py": "USED = 'a'\nUNUSED = 1",
    "project/helper.py": "import deeper\nX = 1",
    "project/deeper.py": "X = 1",
    "project/weights.json": "1",
    "project/broken.py": "from sklearn.dummy import DummyClassifier as Model\nX = 1 / 0",
    "elsewhere/hidden.py": "X = 1",
}


@pytest.fixture(scope="module")
def ran(module_bench):
    for name, text in FILES.items():
        (module_bench.folder / name).parent.mkdir(exist_ok=True)
        module_bench.write(name, text)
    module_bench.suite(["plain", "computed", "detour", "broken"], trials=1)
    module_bench.cli("run", "tiny.toml", "--plugin", "project/mine.py", "--out", "out", "--jobs", 1)
    return module_bench


@pytest.fixture
def moved(ran, bench):
    shutil.copytree(ran.folder, bench.folder, dirs_exist_ok=True)
    return bench


def to_run(bench):
    registry = Registry(bench.folder / "project/mine.py")
    suite = read_suite(bench.folder / "tiny.toml")
    jobs = list(plan_run(suite, registry, lineup(suite, registry), bench.folder).jobs())
    with writing(bench.out) as store:
        settled = _settled(jobs, store, retry_failed=False)
    return Counter(job.method for job in jobs if job.key not in settled)


@pytest.mark.parametrize(
    ("file", "addition", "rerun"),
    [
        ("project/helper.py", "\n'Words.'  # and more", []),
        ("project/mine.py", "\n# words", []),
        ("project/notes.txt", "more", []),
        ("project/helper.py", "0", ["computed", "detour"]),
        ("project/deeper.py", "0", ["computed", "detour"]),
        ("project/common.py", "0", ["plain", "computed", "detour", "broken"]),
        ("elsewhere/hidden.py", "0", ["detour"]),
        ("project/weights.json", "0", ["detour"]),
        ("project/broken.py", ".5", ["broken"]),
    ],
)
def test_an_edit_reruns_every_job_that_loaded_the_file(moved, file, addition, rerun):
    moved.write(file, (moved.folder / file).read_text() + addition)
    found = to_run(moved)
    # What a worker has loaded counts for its later jobs too.
    assert found >= Counter(rerun * 2) and bool(found) == bool(rerun)


def test_libraries_are_recorded_and_no_path_is_absolute(ran):
    jobs = {job.method: job.outcome for job in read_run(ran.out).jobs}
    assert [name for name, outcome in jobs.items() if outcome.status != "ok"] == ["broken"]
    assert jobs["computed"].provenance["loaded"]["library:typer"] == version("typer")
    assert jobs["detour"].provenance["loaded"].keys() >= {
        *("file:common:helper.py", "file:common:deeper.py"),
        *("file:common:../elsewhere/hidden.py", "file:common:weights.json"),
    }


def test_a_published_job_names_no_file_of_this_machine(ran, tmp_path):
    for path, content in changed_files(BoardSuite.of(read_run(ran.out))):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(content)
    (published,) = read_runs(tmp_path)
    assert ["loaded" in job.outcome.provenance for job in published.jobs] == [False] * 8


def test_compiled_kernels_load_nothing_unplanned(bench):
    imbench.run(bench.suite(["hddt"], trials=1), out=bench.out, jobs=1)
    outcomes = [job.outcome for job in read_run(bench.out).jobs]
    assert [(o.status, o.provenance.get("loaded")) for o in outcomes] == [("ok", None)] * 2
