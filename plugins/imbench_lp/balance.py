"""The MSD model's balance forms, solved within one region.

A bound on the difference of the classes' mean deviations has one Lagrange multiplier, and its
only effect is to move weight from one class to the other. So a constrained form is a search for
the positive class's share of the weight, with a warm LP at each step.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, logit

from imbench_lp.dual import DualLP, Region
from imbench_lp.sample import Sample

MAX_STEPS = 100
OPTIMALITY_GAP = 1e-9


@dataclass(frozen=True)
class Form:
    """Minimise ``weights @ D`` with ``low <= D[1] - D[0] <= high``.

    D holds the mean deviations of the negative and of the positive class.
    """

    balance: str
    weights: tuple[float, float]
    low: float = -np.inf
    high: float = np.inf

    @classmethod
    def named(cls, balance: str, sizes: np.ndarray, delta: float = 0.0) -> Form:
        negatives, positives = sizes
        if balance == "objective":
            return cls(balance, (negatives * positives, negatives * positives))
        bounds = {
            "none": (-np.inf, np.inf),
            "range": (-delta, delta),
            "equal": (0.0, 0.0),
            "minority": (-np.inf, 0.0) if positives <= negatives else (0.0, np.inf),
        }
        return cls(balance, (negatives, positives), *bounds[balance])

    @property
    def share(self) -> float:
        """The positive class's share of the objective's weight."""
        return self.weights[1] / sum(self.weights)

    @property
    def constrained(self) -> bool:
        return self.low > -np.inf or self.high < np.inf

    def objective(self, deviations: np.ndarray) -> float:
        """The LP's value, in which slack pads a mean deviation that is too small for the bounds."""
        negative, positive = deviations
        padded = max(negative, positive - self.high), max(positive, negative + self.low)
        return float(np.dot(self.weights, padded))

    def violation(self, deviations: np.ndarray) -> float:
        difference = deviations[1] - deviations[0]
        return max(self.low - difference, difference - self.high, 0.0)


@dataclass(frozen=True, eq=False)
class Point:
    """The best function when the positive class has `share` of the weight."""

    share: float
    theta: np.ndarray
    deviations: np.ndarray

    @property
    def difference(self) -> float:
        return self.deviations[1] - self.deviations[0]

    @property
    def value(self) -> float:
        return self.deviations[0] + self.share * self.difference


@dataclass(frozen=True, eq=False)
class Solution:
    theta: np.ndarray
    objective: float
    proven: bool = True


class Programme:
    """The MSD model of one sample, with deviations measured from `margin`."""

    def __init__(self, sample: Sample, margin: float = 0.0) -> None:
        self.sample, self.margin = sample, margin
        self.lp = DualLP(sample.signed, sample.counts, sample.positive, margin)
        self.last_share = 0.5
        self._sizes = sample.sizes

    def deviations(self, theta: np.ndarray) -> np.ndarray:
        return self.sample.mean_deviations(theta, self.margin)

    def weighted(self, share: float, region: Region) -> Point:
        theta = self.lp.solve(np.array([1 - share, share]) / self._sizes, region)
        return Point(share, theta, self.deviations(theta))

    def solve(self, form: Form, region: Region, cutoff: float = np.inf) -> Solution:
        """The optimum, or some function no better than `cutoff` if the optimum is no better."""
        if not form.constrained:
            point = self.weighted(form.share, region)
            return Solution(point.theta, form.objective(point.deviations))
        bracket = _Bracket(form, self.last_share)
        for _ in range(MAX_STEPS):
            point = self.weighted(bracket.next_share(), region)
            bracket.add(point)
            if bracket.is_optimum(point) or bracket.bound >= cutoff:
                if bracket.bound < cutoff:
                    self.last_share = point.share
                return Solution(point.theta, form.objective(point.deviations))
            if bracket.is_closed():
                break
        self.last_share = point.share
        theta = self._blend(bracket)
        return Solution(theta, form.objective(self.deviations(theta)), bracket.is_closed())

    def _blend(self, bracket: _Bracket) -> np.ndarray:
        """The function between the bracket's ends whose true deviations are on the bound."""
        left, right, target = bracket.ends()

        def mixed(part: float) -> np.ndarray:
            return (1 - part) * left.theta + part * right.theta

        def excess(part: float) -> float:
            negative, positive = self.deviations(mixed(part))
            return positive - negative - target

        return mixed(brentq(excess, 0, 1, xtol=1e-13, disp=False))


class _Bracket:
    """The search for the share that maximises the Lagrangian, which is concave."""

    def __init__(self, form: Form, start: float) -> None:
        self.form = form
        self.bound = 0.0
        self._left: Point | None = None
        self._right: Point | None = None
        self._steps = 0
        self._start = start if np.isfinite(self._target(start)) else form.share

    def add(self, point: Point) -> None:
        self._steps += 1
        shift = point.share - self.form.share
        lagrangian = point.value - (shift * self._target(point.share) if shift else 0)
        self.bound = max(self.bound, lagrangian * sum(self.form.weights))
        if self._slope(point) > 0:
            self._left = point
        else:
            self._right = point

    def is_optimum(self, point: Point) -> bool:
        slope = self._slope(point)
        # At either end one class weighs nothing, and its slack meets the bound for free.
        at_end = point.share == (1 if slope > 0 else 0)
        return at_end or abs(slope) <= 1e-12 * np.abs(point.theta).max()

    def is_closed(self) -> bool:
        if not (self._left and self._right) or self._spans_kink():
            return False
        left, right, target = self.ends()
        part = (left.difference - target) / (left.difference - right.difference)
        reached = self.form.objective((1 - part) * left.deviations + part * right.deviations)
        narrow = right.share - left.share < 1e-10
        return narrow or reached - self.bound <= OPTIMALITY_GAP * reached

    def ends(self) -> tuple[Point, Point, float]:
        assert self._left and self._right
        return self._left, self._right, self._target((self._left.share + self._right.share) / 2)

    def next_share(self) -> float:
        if self._left and self._right:
            return self.form.share if self._spans_kink() else self._narrowed()
        last = self._left or self._right
        return self._widened(last) if last else self._start

    def _widened(self, last: Point) -> float:
        slope = self._slope(last)
        # A class's mean deviation falls roughly as its share of the weight grows.
        stride = (abs(slope) / (last.deviations.sum() + abs(slope)) + 0.01) * 3 ** (self._steps - 1)
        odds = np.clip(logit(last.share), -8, 8) + np.sign(slope) * 2 * stride
        share = float(expit(odds)) if abs(odds) < 12 else float(odds > 0)
        passes_kink = (last.share - self.form.share) * (share - self.form.share) < 0
        return self.form.share if passes_kink else share

    def _narrowed(self) -> float:
        left, right, target = self.ends()
        fall = left.difference - right.difference
        if self._steps in (2, 3, 5):  # The secant is quicker while the Lagrangian looks smooth.
            return left.share + (right.share - left.share) * (left.difference - target) / fall
        # The share at which both ends are equally good: this step makes the search finite.
        tie = (right.deviations[0] - left.deviations[0]) / fall
        return float(np.clip(tie, left.share, right.share))

    def _spans_kink(self) -> bool:
        left, right, _ = self.ends()
        return left.share < self.form.share < right.share

    def _target(self, share: float) -> float:
        return self.form.high if share > self.form.share else self.form.low

    def _slope(self, point: Point) -> float:
        if point.share == self.form.share:
            return point.difference - np.clip(point.difference, self.form.low, self.form.high)
        return point.difference - self._target(point.share)
