"""Glen's iteration for the MCA model: small MIPs over the rows nearest the current function."""

from __future__ import annotations

import highspy
import numpy as np

from imbench_lp import regions
from imbench_lp.accuracy import GAP, Criterion
from imbench_lp.balance import Programme
from imbench_lp.highs import new_model, packed

# Besides the rows that may change side, this many times as many are held on their side.
HELD_PER_FREE_ROW = 3

# A sub-MIP is too small for these to repay their cost.
_LEAN_SEARCH: dict[str, bool | float] = {
    "mip_heuristic_effort": 0.0,
    "mip_heuristic_run_feasibility_jump": False,
    "mip_heuristic_run_rins": False,
    "mip_heuristic_run_rens": False,
    "mip_heuristic_run_root_reduced_cost": False,
    "mip_allow_cut_separation_at_nodes": False,
    "mip_allow_restart": False,
    "mip_detect_symmetry": False,
    "mip_pscost_minreliable": 0,
    "mip_pool_soft_limit": 1,
}


def msd_start(criterion: Criterion) -> np.ndarray:
    """The best of a few MSD functions, since each normalisation fails on some tables."""
    sample = criterion.sample
    class_costs = criterion.costs * sample.sizes
    shares = {0.5, class_costs[1] / class_costs.sum()} if criterion.gamma is None else {0.5}
    starts = [
        criterion.with_best_intercept(programme.weighted(share, region).theta)
        for programme, region in (
            (Programme(sample, margin=1.0), regions.unrestricted(sample)),
            (Programme(sample), regions.mean_gap(sample)),
        )
        for share in sorted(shares)
    ]
    # Of equally accurate functions, one that ranks the rows is the more useful.
    return min(starts, key=lambda theta: (criterion.loss(theta), not theta[:-1].any()))


def iterate(
    criterion: Criterion, subset_size: int, max_nodes: int, max_rounds: int
) -> list[np.ndarray]:
    """The start, then each function that is better over all rows than the one before."""
    path = [msd_start(criterion)]
    while len(path) <= max_rounds and any(criterion.loss(path[-1])):
        moved = _Neighbourhood(criterion, path[-1], subset_size).best(max_nodes)
        candidate = criterion.with_best_intercept(moved)
        if criterion.loss(candidate) >= criterion.loss(path[-1]):
            break
        path.append(candidate)
    return path


class _Neighbourhood:
    """The MCA model of the nearest rows, over steps too short to disturb many others.

    Its variables are the step, as a part of `radius`, then a binary for each free row.
    """

    def __init__(self, criterion: Criterion, theta: np.ndarray, size: int) -> None:
        self.criterion, self.theta = criterion, theta
        signed = criterion.sample.signed
        self.side = signed @ theta
        self.right = self.side > 0
        distance = np.abs(self.side) / np.linalg.norm(signed, axis=1)
        nearest = np.argsort(distance, kind="stable")
        # Only wrong rows can be gained, so they get half of the places however far away they are.
        wrong = nearest[~self.right[nearest]][: size // 2]
        right = nearest[self.right[nearest]]
        self.free = np.concatenate([wrong, right[: size - len(wrong)]])
        self.held = right[size - len(wrong) :][: HELD_PER_FREE_ROW * size]
        self.radius = max(distance[np.append(self.free, self.held)].max(), 10 * GAP)

    def best(self, max_nodes: int) -> np.ndarray:
        width, free = len(self.theta), self.free
        sample = self.criterion.sample
        model = new_model(mip_max_nodes=max_nodes, **_LEAN_SEARCH)
        model.changeObjectiveSense(highspy.ObjSense.kMaximize)
        model.addVars(width, -np.ones(width), np.ones(width))
        model.addVars(len(free), np.zeros(len(free)), np.ones(len(free)))
        binaries = np.arange(width, width + len(free), dtype=np.int32)
        model.changeColsIntegrality(len(free), binaries, np.ones(len(free), dtype=np.uint8))
        model.changeColsCost(len(free), binaries, sample.row_weights(self.criterion.costs)[free])
        self._add_sides(model)
        if self.criterion.limit is not None:
            self._add_balance(model, self.criterion.limit)
        model.run()
        solution = model.getSolution()
        if not solution.value_valid:
            return self.theta
        return self.theta + self.radius * np.array(solution.col_value[:width])

    def _add_sides(self, model: highspy.Highs) -> None:
        """A binary of 1 puts its row right; under Koehler's bound, 0 also puts it wrong."""
        rows, free = np.append(self.free, self.held), len(self.free)
        signed, side = self.criterion.sample.signed[rows], self.side[rows] / self.radius
        gap = np.minimum(GAP / self.radius, np.abs(side))
        U = np.where(
            np.arange(len(rows)) < free, np.abs(signed).sum(axis=1) + np.abs(side) + gap, 0
        )
        upper = np.full(len(rows), np.inf)
        if self.criterion.limit is not None:
            upper[:free] = (-gap - side)[:free]
        matrix = np.hstack([signed, -np.diag(U)[:, :free]])
        model.addRows(len(rows), gap - side - U, upper, *packed(matrix))

    def _add_balance(self, model: highspy.Highs, limit: int) -> None:
        sample = self.criterion.sample
        negatives, positives = sample.sizes
        effect = sample.row_weights(np.array([-positives, negatives]))
        imbalance = effect @ ~self.right
        # A function outside the bound may stay as far outside, but no farther.
        limit = max(limit, abs(imbalance))
        if_all_wrong = imbalance + effect[self.free] @ self.right[self.free]
        row = np.concatenate([np.zeros(len(self.theta)), -effect[self.free]])
        model.addRows(1, [-limit - if_all_wrong], [limit - if_all_wrong], *packed(row[None]))
