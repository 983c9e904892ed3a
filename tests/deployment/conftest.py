import numpy as np
import pandas as pd
import pytest

from imbench.cli.app import app
from imbench.options import CompareOptions
from imbench.planning.one_table import plan_table
from imbench.registry.discovery import Registry
from imbench.running.executors import InProcess
from imbench.running.workers import Workers
from imbench.searching.refitting import refit_method


class NoWorkers(Workers):
    def executor(self, plan):
        return InProcess(plan)

    def warm_up(self):
        pass


@pytest.fixture
def no_workers(monkeypatch):
    monkeypatch.setattr("imbench.api.fitting.Workers", NoWorkers)


@pytest.fixture(scope="session")
def make_model():
    """Fits a method in this process, with its default parameters."""
    registry = Registry()

    def make(table, method="logistic", variant="thresholded", members=(), plugin=None, **options):
        options |= {"methods": list(members or [method]), "trials": 1, "folds": 2, "inner_folds": 2}
        options.setdefault("target", "status")
        plan = plan_table(
            table, None, Registry(plugin) if plugin else registry, CompareOptions(**options)
        )
        name = getattr(method, "name", method)
        return refit_method(plan, name, next(iter(plan.problems)), variant, members, NoWorkers())

    return make


@pytest.fixture(scope="session")
def loan_book():
    """Makes a table whose `status` has two classes or, with `graded`, three."""

    def make(rows=300, seed=0, graded=False):
        rng = np.random.default_rng(seed)
        rate, owner = rng.uniform(5, 25, rows).round(2), rng.random(rows) < 0.5
        amount = rng.uniform(1, 20, rows).round(2)
        # No line fits the amount, so an ensemble has use for more than one method.
        risk = (rate - 15) / 4 - owner + np.abs(amount - 10) / 3 - 1.6 + rng.normal(size=rows)
        middle = np.where(graded & (risk > 0), "late", "good")
        return pd.DataFrame(
            {
                "rate": rate,
                "owner": owner,
                "amount": amount,
                "region": rng.choice(["north", "south", "east"], rows),
                "status": np.where(risk > 1.2, "bad", middle),
            }
        )

    return make


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs `imbench` in this process and in an empty folder, and returns what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        app([str(argument) for argument in arguments], standalone_mode=False)
        return capsys.readouterr().out

    return run
