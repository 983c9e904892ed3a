import pytest

import imbench
from imbench.registry.discovery import Registry
from imbench.registry.records import Suite
from imbench.running.restoring import rerun
from imbench.storage.store import read_run

pytestmark = pytest.mark.slow

SUITE = """
name = "{name}"
methods = ["mine"]
datasets = [{{ source = "offline:haberman" }}]
splits = {{ folds = 2 }}
tuning = {{ trials = 1, inner_folds = 2 }}
custom_methods = [{{ name = "mine", base = "{base}" }}]
"""


def test_two_suites_that_declare_the_same_name_each_refit_their_own_method(tmp_path):
    registry = Registry()
    for name, base in (("first", "logistic"), ("second", "cart")):
        (path := tmp_path / f"{name}.toml").write_text(SUITE.format(name=name, base=base))
        registry.suites.add(Suite(name, path), "a test")
        run = read_run(imbench.run(path, out=tmp_path / name, jobs=1).folder)
        job = run.jobs[0]
        (again,) = rerun(run, [job], registry)
        assert (again.predictions["tuned"].score == job.outcome.predictions["tuned"].score).all()
    assert "mine" not in registry.methods
