"""The weighted sum of deviations, minimised through its dual LP.

The primal has a constraint for each row of the table::

    min  Σ weight_i · max(0, target_i − z_i·θ)    with  normal·θ = 1,  lower ≤ θ ≤ upper

The dual has one for each coefficient, and its multipliers are θ::

    max  target·u + t + lower·p − upper·q
    with Zᵀu + t·normal + p − q = 0,  0 ≤ u ≤ weight,  p ≥ 0,  q ≥ 0
"""

from __future__ import annotations

from dataclasses import dataclass

import highspy
import numpy as np
from scipy import sparse

from imbench_lp.highs import new_model, packed

# Up to this many rows, one LP over all of them is quicker than several over groups.
UNGROUPED_ROWS = 1200
SMALL_GROUP = 12


@dataclass(frozen=True, eq=False)
class Region:
    """The functions on offer: ``normal @ theta == 1`` (unless it is all zero) within bounds."""

    normal: np.ndarray
    lower: np.ndarray | float = -np.inf
    upper: np.ndarray | float = np.inf


class DualLP:
    """One HiGHS model, solved again from its last basis as the weights and the region change.

    A large table enters as the means of groups of rows. That can only understate the sum, and
    does not once every group lies on one side, so groups are split until they do.

    Parameters
    ----------
    kinds
        For each row, which of the weights passed to `solve` applies to it.
    """

    def __init__(
        self, signed: np.ndarray, counts: np.ndarray, kinds: np.ndarray, targets: np.ndarray | float
    ) -> None:
        self._signed, self._counts, self._kinds = signed, counts, kinds.astype(int)
        self._targets = np.broadcast_to(targets, len(signed))
        width = signed.shape[1]
        self._model = new_model(simplex_scale_strategy=0, dual_feasibility_tolerance=1e-9)
        self._model.changeObjectiveSense(highspy.ObjSense.kMaximize)
        self._model.addRows(width, np.zeros(width), np.zeros(width), *packed(np.zeros((width, 0))))
        self._add_columns(np.vstack([np.zeros(width), np.eye(width), -np.eye(width)]))
        self._normal = np.zeros(width)
        self._group_of = np.zeros(len(signed), dtype=int)
        self._group_count = np.empty(0)
        self._group_kind = np.empty(0, dtype=int)
        self._group_target = np.empty(0)
        rows = np.arange(len(signed))
        self._regroup(rows, rows if len(rows) <= UNGROUPED_ROWS else self._kinds)

    def solve(self, weights: np.ndarray, region: Region) -> np.ndarray:
        # HiGHS's tolerances are absolute, so weights and theta are both brought near 1.
        weights = weights / weights.max()
        unit = 1 / np.abs(region.normal).max() if region.normal.any() else 1.0
        self._set_normal(region.normal * unit)
        while True:
            self._set_costs_and_bounds(weights, region, unit)
            theta = unit * self._run()
            if not self._split_straddling_groups(theta):
                theta[np.abs(theta) < 1e-12 * np.abs(theta).max()] = 0
                return np.clip(theta, region.lower, region.upper)

    def _add_columns(self, vectors: np.ndarray) -> None:
        zeros = np.zeros(len(vectors))
        self._model.addCols(len(vectors), zeros, zeros, zeros, *packed(vectors))

    def _set_normal(self, normal: np.ndarray) -> None:
        for row in np.flatnonzero(normal != self._normal):
            self._model.changeCoeff(int(row), 0, normal[row])
        self._normal = normal

    def _set_costs_and_bounds(self, weights: np.ndarray, region: Region, unit: float) -> None:
        zeros = np.zeros(len(self._normal))
        limits = np.concatenate([zeros + region.lower, zeros - region.upper])
        limited = np.isfinite(limits)
        t_size = np.inf if self._normal.any() else 0.0
        costs = np.concatenate([[unit], np.where(limited, limits, 0), self._group_target]) / unit
        capacity = self._group_count * weights[self._group_kind]
        upper = np.concatenate([[t_size], np.where(limited, np.inf, 0), capacity])
        lower = np.zeros(len(upper))
        lower[0] = -t_size
        every = np.arange(len(costs), dtype=np.int32)
        self._model.changeColsCost(len(every), every, costs)
        self._model.changeColsBounds(len(every), every, lower, upper)

    def _run(self) -> np.ndarray:
        self._model.run()
        if self._model.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            # An inherited basis can be too ill-conditioned to go on from.
            self._model.clearSolver()
            self._model.run()
        status = self._model.getModelStatus()
        if status != highspy.HighsModelStatus.kOptimal:
            raise RuntimeError(f"HiGHS did not solve the LP ({status.name}); rescale the columns.")
        return np.array(self._model.getSolution().row_dual)

    def _split_straddling_groups(self, theta: np.ndarray) -> bool:
        if len(self._signed) <= UNGROUPED_ROWS:
            return False
        shortfall = self._targets - self._signed @ theta
        noise = 1e-10 * np.abs(theta).max()
        halves = 2 * self._group_of + (shortfall > 0)
        members = np.bincount(halves, np.abs(shortfall) > noise, 2 * len(self._group_count))
        straddling = (members[::2] > 0) & (members[1::2] > 0)
        rows = np.flatnonzero(straddling[self._group_of])
        if len(rows) == 0:
            return False
        labels = halves[rows]
        # The few rows that the function cuts off a group lie near it, and get a column each.
        alone = members[labels] <= SMALL_GROUP
        labels[alone] = len(members) + np.arange(alone.sum())
        self._group_count[straddling] = 0
        self._regroup(rows, labels)
        return True

    def _regroup(self, rows: np.ndarray, labels: np.ndarray) -> None:
        """Give the rows that share a label a new column of the LP: their mean."""
        groups = (np.cumsum(np.bincount(labels) > 0) - 1)[labels]
        counts = self._counts[rows]
        totals = np.bincount(groups, counts)
        starts = np.zeros(len(self._signed) + 1, dtype=int)
        starts[rows + 1] = 1
        averaging = sparse.csc_array((counts / totals[groups], groups, starts.cumsum()))
        self._add_columns(averaging @ self._signed)
        member = np.empty(len(totals), dtype=int)
        member[groups] = rows
        self._group_of[rows] = len(self._group_count) + groups
        self._group_count = np.append(self._group_count, totals)
        self._group_kind = np.append(self._group_kind, self._kinds[member])
        self._group_target = np.append(self._group_target, self._targets[member])
