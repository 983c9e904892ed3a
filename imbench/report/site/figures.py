"""The geometry of the board's two diagrams; templates draw them.

Both list the methods down their right side, one to a line, joined to their marks by leader lines.
So labels cannot overlap however many methods there are, and a phone's width is enough.
"""

import math
from dataclasses import dataclass
from typing import Any
from unicodedata import east_asian_width

import numpy as np
import pandas as pd
from scipy.optimize import isotonic_regression

from imbench.ranking.comparison import Comparison
from imbench.ranking.evidence import Evidence
from imbench.ranking.wording import fixed, settled

TOP = 34
LINE_HEIGHT, LEAST_LINE_HEIGHT = 20, 16
LEAST_HEIGHT = 160
LEAST_WIDTH = 400
LETTER_WIDTH = 8
LONGEST_LABEL = 26
RANK_AXIS, BARS_START, BAR_SPACING = 30, 96, 8
TIME_AXIS, TIME_LABELS = (52, 228), 276
FASTEST_SECONDS = 1e-4


@dataclass(frozen=True)
class Scale:
    """A linear map from values to whole pixels."""

    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> int:
        span = self.high - self.low
        share = (value - self.low) / span if settled(span) else 0.5
        return round(round(float(self.start + share * (self.end - self.start)), 4))


def critical_difference(comparison: Comparison, evidence: Evidence) -> dict[str, Any] | None:
    """Demšar's (2006) diagram turned on its side: a bar crosses the methods of one group."""
    n_methods = len(comparison.methods)
    if n_methods < 2:
        return None
    y = Scale(1, n_methods, TOP, _bottom(n_methods))
    lines = [y(position + 1) for position in range(n_methods)]
    lanes = _lanes(evidence.groups)
    label_x = BARS_START + BAR_SPACING * max(lanes, default=0) + 52
    step = max(1, round(_round_step(n_methods / 10)))
    return _frame(comparison.methods, label_x) | {
        "axis": RANK_AXIS,
        "elbow": BARS_START - BAR_SPACING,
        "ticks": [
            (rank, y(rank)) for rank in range(1, n_methods + 1) if rank == 1 or not rank % step
        ],
        "marks": [
            {"name": name, "rank": rank, "y": y(rank), "line": line}
            for name, rank, line in zip(
                comparison.methods, comparison.mean_ranks, lines, strict=True
            )
        ],
        "bars": [
            (BARS_START + BAR_SPACING * lane, lines[first], lines[last])
            for lane, (first, last) in zip(lanes, evidence.groups, strict=True)
        ],
    }


def quality_against_time(
    quality: pd.Series, seconds: pd.Series, *, greater_is_better: bool
) -> dict[str, Any] | None:
    """Better is always up. A mark is on the frontier if no method is both faster and better."""
    sign = 1 if greater_is_better else -1
    points = sorted(
        (-sign * settled(value), max(settled(seconds[name]), FASTEST_SECONDS), str(name))
        for name, value in quality.dropna().items()
    )
    if not points:
        return None
    badness, times, names = zip(*points, strict=True)
    levels = _round_ticks(badness[0], badness[-1])
    y = Scale(min(levels), max(levels), TOP, _bottom(len(points)))
    lines = _spread([y(value) for value in badness])
    decades = _decades(min(times), max(times))
    x = Scale(decades[0], decades[-1], *TIME_AXIS)
    on_frontier = np.array(times) < np.minimum.accumulate([np.inf, *times[:-1]])
    return _frame(list(names), TIME_LABELS) | {
        "left": TIME_AXIS[0],
        "right": TIME_AXIS[1],
        "levels": [(fixed(-sign * level, digits), y(level)) for level, digits in levels.items()],
        "times": [(f"{10.0**power:g}", x(power)) for power in decades],
        "marks": [
            {"name": name, "x": x(math.log10(time)), "y": y(bad), "line": line, "frontier": best}
            for (bad, time, name), line, best in zip(points, lines, on_frontier, strict=True)
        ],
    }


def label(name: str) -> str:
    """The name, shortened in the middle if need be, since variants differ at either end."""
    half = LONGEST_LABEL // 2
    return name if len(name) <= LONGEST_LABEL else f"{name[:half]}…{name[1 - half :]}"


def _frame(names: list[str], label_x: int) -> dict[str, Any]:
    letters = max(sum(1 + (east_asian_width(c) in "WF") for c in label(name)) for name in names)
    width = max(LEAST_WIDTH, label_x + letters * LETTER_WIDTH)
    return {"width": width, "top": TOP, "bottom": _bottom(len(names)), "label_x": label_x}


def _bottom(n_labels: int) -> int:
    return TOP + max(LEAST_HEIGHT, LINE_HEIGHT * (n_labels - 1))


def _spread(heights: list[int]) -> list[int]:
    """Heights for labels: as near to these rising ones as they can be without touching."""
    offsets = LEAST_LINE_HEIGHT * np.arange(len(heights))
    starts = isotonic_regression(heights - offsets).x.clip(TOP, _bottom(len(heights)) - offsets[-1])
    return (offsets + [round(settled(start)) for start in starts]).tolist()


def _lanes(groups: list[tuple[int, int]]) -> list[int]:
    """For each bar, the first column in which it touches no other."""
    ends: dict[int, int] = {}
    lanes = []
    for first, last in groups:
        lanes.append(next((lane for lane, end in ends.items() if end < first), len(ends)))
        ends[lanes[-1]] = last
    return lanes


def _round_step(least: float) -> float:
    """The smallest of 1, 2, 5, 10, 20... times a power of ten that is at least this large."""
    unit = 10.0 ** math.floor(settled(math.log10(least)))
    return unit * next(factor for factor in (1, 2, 5, 10) if factor >= settled(least / unit))


def _round_ticks(low: float, high: float) -> dict[float, int]:
    """Round values that span the range, each with the decimals that it needs."""
    step = _round_step(max(high - low, 0.005) / 6)
    first, last = math.floor(settled(low / step)), math.ceil(settled(high / step))
    decimals = max(0, -math.floor(settled(math.log10(step))))
    return {tick * step: decimals for tick in range(first, max(last, first + 1) + 1)}


def _decades(fastest: float, slowest: float) -> range:
    """Powers of ten that span the times; few enough for their labels to stay apart."""
    first = math.floor(settled(math.log10(fastest)))
    last = max(first + 1, math.ceil(settled(math.log10(slowest))))
    step = math.ceil((last - first) / 4)
    return range(first, last + step, step)
