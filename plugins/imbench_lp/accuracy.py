"""The MCA model's criterion, counted from a function rather than from a solver's binaries."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from imbench_lp.sample import Sample

# How far from the hyperplane a MIP keeps a row, with standardised columns and coefficients in ±1.
GAP = 1e-4


@dataclass(frozen=True, eq=False)
class Criterion:
    """First the least excess over Koehler's bound, if there is one, then the least cost."""

    sample: Sample
    costs: np.ndarray
    gamma: float | None

    @property
    def limit(self) -> int | None:
        """The bound on |m2 z1 − m1 z2|, which is a whole number."""
        if self.gamma is None:
            return None
        return int(min(self.gamma, 1) * self.sample.sizes.prod() + 1e-9)

    def excess(self, errors: np.ndarray) -> np.ndarray:
        negatives, positives = self.sample.sizes
        imbalance = np.abs(errors @ [-positives, negatives])
        return np.maximum(imbalance - (np.inf if self.limit is None else self.limit), 0)

    def loss(self, theta: np.ndarray) -> tuple[float, float]:
        errors = self.sample.errors(theta)
        return float(self.excess(errors)), float(errors @ self.costs)

    def objective(self, theta: np.ndarray) -> float:
        return float((self.sample.sizes - self.sample.errors(theta)) @ self.costs)

    def with_best_intercept(self, theta: np.ndarray) -> np.ndarray:
        """The same direction, scaled into ±1, and cut in the best gap between two rows' scores."""
        sample = self.sample
        direction = theta[:-1] / (np.abs(theta[:-1]).max(initial=0) or 1)
        scores = (sample.signed[:, :-1] @ direction) * sample.signed[:, -1]
        order = np.argsort(scores, kind="stable")
        edges = np.concatenate([[scores.min() - 1], scores[order], [scores.max() + 1]])
        members = np.column_stack([~sample.positive, sample.positive]) * sample.counts[:, None]
        below = np.vstack([[0, 0], np.cumsum(members[order], axis=0)])
        errors = np.column_stack([sample.sizes[0] - below[:, 0], below[:, 1]])
        widths = np.diff(edges)
        cuts = np.flatnonzero(widths > 1e-8)
        ranking = (-widths[cuts], errors[cuts] @ self.costs, self.excess(errors[cuts]))
        best = cuts[np.lexsort(ranking)[0]]
        return np.append(direction, -(edges[best] + edges[best + 1]) / 2)
