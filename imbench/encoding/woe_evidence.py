"""Joining a variable's ordered bins until each split that is left has evidence behind it."""

from collections.abc import Callable
from itertools import pairwise
from math import log
from typing import NamedTuple

from imbench.encoding.category_codes import MISSING

# What a turn in the trend must add to twice the log likelihood, since it may be put anywhere.
TURN = 12.0


class Bin(NamedTuple):
    """Some fine classes, perhaps with `MISSING`, and the training rows that fall in them."""

    members: list[int]
    rows: int
    bads: int

    def merged(self, other: "Bin") -> "Bin":
        return Bin(self.members + other.members, self.rows + other.rows, self.bads + other.bads)

    def describe(self, words: Callable[[list[int]], str]) -> str:
        present = [member for member in self.members if member != MISSING]
        parts = [words(present)] if present else []
        return " or ".join(parts + ["missing"] * (MISSING in self.members))

    @property
    def fit(self) -> float:
        """Twice the log likelihood of its rows at its own rate."""
        return 2 * sum(n * log(n / self.rows) for n in (self.bads, self.rows - self.bads) if n)


def supported(bins: list[Bin], evidence: float) -> list[Bin]:
    """Join the most alike neighbours while their G statistic is below `evidence` (Kerber 1992)."""
    bins = list(bins)
    gains = [_gain(*pair) for pair in pairwise(bins)]
    while gains and min(gains) < evidence:
        at = gains.index(min(gains))
        bins[at : at + 2] = [bins[at].merged(bins[at + 1])]
        around = bins[max(at - 1, 0) : at + 2]
        gains[max(at - 1, 0) : at + 2] = [_gain(*pair) for pair in pairwise(around)]
    return bins


def monotone(bins: list[Bin], sign: int) -> list[Bin]:
    """Join neighbours until the share of positives rises (1) or falls (-1) throughout."""
    pooled: list[Bin] = []
    for bin_ in bins:
        while pooled and sign * (bin_.bads * pooled[-1].rows - pooled[-1].bads * bin_.rows) <= 0:
            bin_ = pooled.pop().merged(bin_)
        pooled.append(bin_)
    return pooled


def simplest_trend(bins: list[Bin]) -> list[Bin]:
    """Monotone, unless the positives show a peak, a valley or more turns than one."""
    best = max((monotone(bins, sign) for sign in (1, -1)), key=_fit)
    if _fit(bins) - _fit(best) < TURN:
        return best
    turned = [
        monotone(bins[:at], sign) + monotone(bins[at:], -sign)
        for sign in (1, -1)
        for at in range(1, len(bins))
    ]
    free = supported(bins, TURN)
    scored = [(0.0, best), (TURN, max(turned, key=_fit)), (2 * TURN + len(free), free)]
    return max(scored, key=lambda pair: _fit(pair[1]) - pair[0])[1]


def _fit(bins: list[Bin]) -> float:
    return sum(bin_.fit for bin_ in bins)


def _gain(left: Bin, right: Bin) -> float:
    return left.fit + right.fit - left.merged(right).fit
