"""MSD's fast paths beside the published model, solved row by row with PuLP and HiGHS."""

from collections.abc import Iterator

import numpy as np
import pulp

from benchmarks.harness import Measurement, Timing, isolated, speedup, synthetic, timed
from imbench_lp import MSDClassifier
from imbench_lp.published import MSDModel

ROWS, COLUMNS = 20_000, 25
SPEEDUPS = {"none": 25, "objective": 25, "range": 8, "equal": 8, "minority": 8}
DELTA, EPSILON = 0.01, 0.001
MIP_ROWS, MIP_COLUMNS, MIP_SECONDS, SEARCH_SECONDS = 7_000, 19, 60, 3
PEER = "row-by-row PuLP model on HiGHS"


def measurements() -> Iterator[Measurement]:
    for balance, target in SPEEDUPS.items():
        yield _one_lp(balance, target)
    yield _sign_search()
    yield _growth()


def _one_lp(balance: str, target: float) -> Measurement:
    ours = isolated(_fast, ROWS, COLUMNS, balance, "mean-gap")
    theirs = isolated(_published_lp, balance)
    if not np.isclose(ours.result, theirs.result, rtol=1e-6):
        raise AssertionError(f"MSD {balance}: optimum {ours.result}, but PuLP's is {theirs.result}")
    work = f"MSD, balance {balance}, mean-gap, {ROWS:,} × {COLUMNS}"
    return speedup(work, PEER, ours, theirs, target, f"same optimum, {ours.result:.7g}")


def _sign_search() -> Measurement:
    ours = isolated(_fast, MIP_ROWS, MIP_COLUMNS, "objective", "ip")
    theirs = isolated(_published_mip)
    work = f"MSD, ip, {MIP_ROWS:,} × {MIP_COLUMNS}: our objective over the peer's"
    # An objective that comes too late does not count.
    ratio = ours.result / theirs.result if ours.seconds <= SEARCH_SECONDS else np.inf
    quality = f"objective {ours.result:.7g} against {theirs.result:.7g}"
    peer = f"PuLP MIP given {MIP_SECONDS} s"
    return Measurement(work, peer, ours, theirs, round(ratio, 6), 1, "<=", quality)


def _growth() -> Measurement:
    small, large = (
        isolated(_fast, rows, COLUMNS, "objective", "margin") for rows in (ROWS, 10 * ROWS)
    )
    work, peer = f"MSD, {10 * ROWS:,} × {COLUMNS}", f"itself at {ROWS:,} rows"
    return Measurement(work, peer, large, small, large.seconds / small.seconds, 20, "<=")


def _fast(rows: int, columns: int, balance: str, normalisation: str) -> Timing:
    X, y = synthetic(rows, columns)
    model = MSDClassifier(balance, normalisation, delta=DELTA, epsilon=EPSILON)
    return timed(lambda: model.fit(X, y).objective_, repeats=2)


def _published_lp(balance: str) -> Timing:
    X, y = synthetic(ROWS, COLUMNS)

    def work() -> float:
        model = MSDModel(X, y == 1)
        model.balance(balance, DELTA)
        model.normalise_mean_gap()
        return _objective(model, pulp.HiGHS(msg=False, threads=1))

    return timed(work)


def _published_mip() -> Timing:
    X, y = synthetic(MIP_ROWS, MIP_COLUMNS)

    def work() -> float:
        model = MSDModel(X, y == 1)
        model.balance("objective")
        model.normalise_ip(EPSILON)
        return _objective(model, pulp.HiGHS(msg=False, threads=1, timeLimit=MIP_SECONDS))

    return timed(work)


def _objective(model: MSDModel, solver: pulp.LpSolver) -> float:
    problem = model.problem
    problem.solve(solver)
    found = problem.sol_status in (pulp.LpSolutionOptimal, pulp.LpSolutionIntegerFeasible)
    return problem.objective.value() if found else np.inf
