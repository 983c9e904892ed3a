"""The ``ip`` and ``sos1`` normalisations, which are LPs once the coefficients' signs are fixed.

The MIP's relaxation is of no use, since a⁺ and a⁻ cancel in it, so the signs are enumerated or
searched directly. ``sos1`` is ``ip`` with epsilon 0.
"""

import itertools
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from imbench_lp import regions
from imbench_lp.balance import Form, Point, Programme, Solution
from imbench_lp.sample import Sample

# Work is counted in rows solved over, and every LP costs some rows' worth to start.
ENUMERATION_WORK = 20_000
LP_OVERHEAD = 200
MAX_DESCENTS = 10
IMPROVEMENT = 1 - 1e-7


def is_enumerable(sample: Sample) -> bool:
    return 2 ** len(sample.columns) * (len(sample.signed) + LP_OVERHEAD) <= ENUMERATION_WORK


def enumerate_signs(programme: Programme, form: Form, epsilon: float) -> Solution:
    """Solve every orthant, branching on any coefficient that lies between 0 and epsilon."""
    sample = programme.sample
    width = len(sample.columns)
    likely = np.where(regions.mean_gap(sample).normal[:-1] < 0, -1, 1)
    flips = sorted(itertools.product((1, -1), repeat=width), key=sum)
    pending = [(likely * flip, np.zeros(width)) for flip in flips]
    best, proven = Solution(np.zeros(width + 1), np.inf), True
    while pending:
        signs, floor = pending.pop()
        if not signs.any() or floor.sum() > 1:
            continue
        found = programme.solve(form, regions.orthant(sample, signs, floor), best.objective)
        proven &= found.proven
        if found.objective >= best.objective * (1 - 1e-9):
            continue
        too_small = np.flatnonzero(_too_small(sample, found.theta, epsilon) & (floor == 0))
        if len(too_small) == 0:
            best = found
            continue
        column = too_small[0]
        pending += [(_with(signs, column, 0), floor), (signs, _with(floor, column, epsilon))]
    return replace(best, proven=proven)


def search_signs(programme: Programme, form: Form, epsilon: float, max_moves: int) -> Solution:
    """Start from the signs of the ``mean-gap`` solution and change them while that helps."""
    sample = programme.sample
    share = 0.5 if form.constrained else form.share
    start = programme.weighted(share, regions.mean_gap(sample)).theta
    signs, point = _Search(programme, share, epsilon).run(start, max_moves)
    if not form.constrained:
        return _judged(Solution(point.theta, form.objective(point.deviations)))
    programme.last_share = share
    best = programme.solve(form, regions.orthant(sample, signs, epsilon))
    if abs(programme.last_share - share) > 0.1:  # The signs were chosen for quite other weights.
        other, _ = _Search(programme, programme.last_share, epsilon).run(best.theta, max_moves)
        if (other != signs).any():
            rival = programme.solve(form, regions.orthant(sample, other, epsilon), best.objective)
            best = rival if rival.objective < best.objective * IMPROVEMENT else best
    return _judged(best)


def rounded_signs(sample: Sample, theta: np.ndarray, epsilon: float) -> np.ndarray:
    """The signs of the coefficients that are nearer to epsilon than to 0, as many as fit."""
    sizes = np.abs(theta[:-1]) / sample.scale
    largest = np.argsort(-sizes, kind="stable")[: int(1 / max(epsilon, 1e-9))]
    kept = largest[sizes[largest] >= min(epsilon / 2 * sizes.sum(), sizes.max())]
    signs = np.zeros(len(sizes))
    signs[kept] = np.where(theta[kept] < 0, -1, 1)
    return signs


def _judged(solution: Solution) -> Solution:
    # A search proves nothing, unless no deviation is left.
    return replace(solution, proven=solution.objective == 0)


class _Search:
    """Local search over signs, at fixed class weights."""

    def __init__(self, programme: Programme, share: float, epsilon: float) -> None:
        self.programme, self.share, self.epsilon = programme, share, epsilon
        self.sample = programme.sample

    def run(self, start: np.ndarray, max_moves: int) -> tuple[np.ndarray, Point]:
        signs, point = self._rounded(self._descend(np.where(start[:-1] < 0, -1.0, 1.0)))
        moves = self._moves(signs, point)
        for _ in range(max_moves):
            candidate = next(moves, None)
            if candidate is None or point.value == 0:
                break
            found = self._solve(candidate, self.epsilon)
            if found.value < point.value * IMPROVEMENT:
                signs, point = candidate, found
                moves = self._moves(signs, point)
        return signs, point

    def _solve(self, signs: np.ndarray, floor: float) -> Point:
        return self.programme.weighted(self.share, regions.orthant(self.sample, signs, floor))

    def _descend(self, signs: np.ndarray) -> Point:
        """With no floor, flip the coefficients held at 0, which cannot make the LP worse."""
        point = self._solve(signs, 0.0)
        for _ in range(MAX_DESCENTS):
            held = point.theta[:-1] == 0
            if not held.any():
                break
            signs = np.where(held, -signs, signs)
            previous, point = point, self._solve(signs, 0.0)
            if point.value >= previous.value * IMPROVEMENT:
                break
        return point

    def _rounded(self, point: Point) -> tuple[np.ndarray, Point]:
        signs = rounded_signs(self.sample, point.theta, self.epsilon)
        if _too_small(self.sample, point.theta, self.epsilon).any():
            point = self._solve(signs, self.epsilon)
        return signs, point

    def _moves(self, signs: np.ndarray, point: Point) -> Iterator[np.ndarray]:
        """Patterns that differ in one sign, those that move the function least first."""
        sizes = np.abs(point.theta[:-1]) / self.sample.scale
        moves = []
        for column, sign in enumerate(signs):
            at_floor = sizes[column] <= self.epsilon * (1 + 1e-6)
            for other in (-1, 1) if sign == 0 else (0, -sign) if at_floor else (-sign,):
                distance = (sizes[column] + abs(other) * self.epsilon) * self.sample.scale[column]
                moves.append((distance, column, other))
        for _, column, other in sorted(moves):
            candidate = _with(signs, column, other)
            if candidate.any() and np.count_nonzero(candidate) * self.epsilon <= 1:
                yield candidate


def _too_small(sample: Sample, theta: np.ndarray, epsilon: float) -> np.ndarray:
    sizes = np.abs(theta[:-1]) / sample.scale
    return (sizes > 0) & (sizes < epsilon)


def _with(values: np.ndarray, index: int, value: float) -> np.ndarray:
    changed = values.copy()
    changed[index] = value
    return changed
