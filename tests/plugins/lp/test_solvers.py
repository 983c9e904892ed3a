import subprocess
import sys

import highspy
import numpy as np
import pulp
import pytest
from sklearn.base import clone

from imbench_lp import MCAClassifier, MSDClassifier


class RecordingCBC(pulp.COIN_CMD):
    def actualSolve(self, problem, **options):
        self.sets, self.binaries = len(problem.sos1), problem.isMIP()
        return super().actualSolve(problem, **options)


class Interrupted(pulp.HiGHS):
    """Reports its result as PuLP does after a time-out."""

    def actualSolve(self, problem):
        super().actualSolve(problem)
        problem.assignStatus(pulp.LpStatusOptimal, pulp.LpSolutionIntegerFeasible)
        return problem.status


class Mistaken(pulp.HiGHS):
    """Calls a point optimal that breaks the constraints."""

    def actualSolve(self, problem):
        status = super().actualSolve(problem)
        problem.variablesDict()["a0"].varValue += 100
        return status


@pytest.fixture
def cbc():
    solver = RecordingCBC(path=pulp.PULP_CBC_CMD.pulp_cbc_path, msg=False)
    if not solver.available():
        pytest.skip("PuLP has no CBC for this platform")
    return solver


def test_cbc_gets_real_sos1_sets(table, cbc):
    X, y = table()
    model = MSDClassifier("equal", "sos1", solver=cbc).fit(X, y)
    assert (cbc.sets, cbc.binaries, model.status_) == (3, False, "optimal")
    assert model.objective_ == pytest.approx(MSDClassifier("equal", "sos1").fit(X, y).objective_)


@pytest.mark.parametrize(
    "model", [MSDClassifier(), MSDClassifier("range", "ip"), MCAClassifier(0.1)], ids=repr
)
def test_another_solver_finds_the_same_optimum(table, cbc, model):
    X, y = table(20, 2)
    other = clone(model).set_params(solver=cbc).fit(X, y)
    assert other.objective_ == pytest.approx(clone(model).fit(X, y).objective_, rel=1e-5)
    assert other.status_ == "optimal"


@pytest.mark.parametrize("model", [MSDClassifier("none", "ip"), MCAClassifier(0.2)], ids=repr)
def test_an_interrupted_solver_proves_nothing(table, model):
    model = clone(model).set_params(solver=Interrupted(msg=False))
    assert model.fit(*table(20, 2)).status_ == "feasible"


@pytest.mark.parametrize(
    "solver",
    [
        Mistaken(msg=False),
        pulp.HiGHS(msg=False, timeLimit=0),
        pulp.HiGHS(msg=False, mip_max_nodes=0),
    ],
    ids=["wrong point", "time limit", "node limit"],
)
@pytest.mark.parametrize("model", [MSDClassifier("none", "ip"), MCAClassifier(0.1)], ids=repr)
def test_a_solver_that_gives_no_function_is_reported_and_replaced(table, model, solver):
    X, y = table(20, 2)
    with pytest.warns(UserWarning, match="The solver HiGHS stopped"):
        model = clone(model).set_params(solver=solver).fit(X, y)
    assert model.status_ == "feasible"
    assert np.allclose(model.coef_, clone(model).set_params(solver="fast").fit(X, y).coef_)


def test_other_uses_of_highs_may_have_another_thread_count(table):
    def solve_on_two_threads():
        other = highspy.Highs()
        other.silent()
        other.setOptionValue("threads", 2)
        other.minimize(other.addVariable(3, 5))
        return other.getObjectiveValue()

    X, y = table()
    highspy.Highs.resetGlobalScheduler(True)
    assert solve_on_two_threads() == 3
    fast = MSDClassifier("none", "ip").fit(X, y)
    exact = MSDClassifier("none", "ip", solver=pulp.HiGHS(msg=False, threads=2)).fit(X, y)
    assert np.allclose(fast.coef_, exact.coef_)
    assert solve_on_two_threads() == 3
    highspy.Highs.resetGlobalScheduler(True)


def test_fitting_prints_nothing(table, capfd):
    for model in MSDClassifier("equal", "ip", solver="exact"), MCAClassifier(0.1):
        model.fit(*table())
    assert capfd.readouterr() == ("", "")


@pytest.mark.slow
def test_heavy_libraries_are_imported_only_when_used():
    script = """
import sys, imbench_lp.plugin
assert not {"numpy", "sklearn", "highspy", "optuna"} & set(sys.modules)
X, y = [[i, i % 7] for i in range(60)], [i % 3 == 0 for i in range(60)]
imbench_lp.MSDClassifier("equal", "ip").fit(X, y)
imbench_lp.MCAClassifier().fit(X, y)
assert "pulp" not in sys.modules
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
