"""What tuning, a threshold and each remedy for imbalance add to a method's score."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from imbench.ranking.differences import Contrast, Difference, RowVariance, Sample, Side, differences
from imbench.ranking.grid import Grid
from imbench.ranking.significance import ABSOLUTE_NOISE, denoised
from imbench.registry.records import Metric
from imbench.storage.records import MethodRecord

Kind = Literal["tuning", "threshold", "remedy", "substitute"]
# The pairs of sides behind each effect, by the first four fields of its record.
Family = dict[tuple[Kind, str, str, str], list[tuple[Side, Side]]]


@dataclass(frozen=True)
class Effect:
    """The gain from one change, where both sides have a score.

    Attributes
    ----------
    kind
        ``tuning`` is tuned less default, and ``threshold`` is thresholded less tuned. ``remedy`` is
        `method` less `base`, both thresholded, and ``substitute`` the same with `method` only
        tuned. A metric of scores has no threshold, so it has only the first and the third.
    change
        The name of the remedy, or else the kind.
    method, base
        Both are empty for the change's mean over all of its methods.
    gain
        Its p-value is corrected over the effects of its kind; those means are a family apart.
    """

    kind: Kind
    change: str
    method: str
    base: str
    gain: Difference


def remedies(methods: Iterable[MethodRecord]) -> dict[str, tuple[str, str]]:
    """The base and the remedy of each method that has them; protocol 1 has only the names."""
    found = {}
    for method in methods:
        samplers, _, plain = method.name.rpartition("+")
        if method.base:
            found[method.name] = method.base, method.remedy or method.name
        elif samplers:
            found[method.name] = plain, samplers
    return found


def effects(
    grids: Mapping[str, Grid],
    remedied: Mapping[str, tuple[str, str]],
    *,
    metric: Metric,
    variant: str,
    test_share: float,
    rows: Callable[[Sequence[Contrast]], RowVariance | None] | None = None,
) -> list[Effect]:
    """Each change's mean effect, then its effect on each method, from a grid per variant.

    `variant` is the one that the suite ranks.
    """
    single = len(grids["tuned"].datasets) == 1
    units = _units(grids, metric.name, single) * (1 if metric.greater_is_better else -1)
    column = dict(zip(units.columns, denoised(units.to_numpy(dtype=float)).T, strict=True))

    def gain(sides: tuple[Side, Side]) -> np.ndarray:
        return column[sides[0]] - column[sides[1]]

    families: dict[Kind, Family] = defaultdict(dict)
    pooled: Family = defaultdict(list)
    for kind, change, sides in _changes(grids["tuned"].methods, remedied, metric, variant):
        if all(side in column for side in sides) and not np.isnan(gain(sides)).all():
            families[kind][kind, change, sides[0][0], sides[1][0]] = [sides]
            pooled[kind, change, "", ""].append(sides)

    found = []
    for family in [pooled, *families.values()] if pooled else []:
        contrasts = list(family.values())
        values = np.array([_mean(np.array([gain(s) for s in pairs])) for pairs in contrasts])
        by_row = rows(contrasts) if rows and single else None
        tested = differences(Sample(values, test_share if single else None, by_row))
        found += [Effect(*key, size) for key, size in zip(family, tested, strict=True)]
    return found


def _mean(gains: np.ndarray) -> np.ndarray:
    """Of each column's known gains."""
    count = np.count_nonzero(~np.isnan(gains), axis=0)
    mean = np.nansum(gains, axis=0) / np.where(count, count, np.nan)
    # Gains that cancel leave a rounding error, which must not count as a win.
    return np.where(np.abs(mean) < ABSOLUTE_NOISE, 0.0, mean)


def _changes(
    methods: list[str], remedied: Mapping[str, tuple[str, str]], metric: Metric, variant: str
) -> Iterable[tuple[Kind, str, tuple[Side, Side]]]:
    for name in methods:
        yield "tuning", "tuning", ((name, "tuned"), (name, "default"))
        if metric.is_of_labels:
            yield "threshold", "threshold", ((name, "thresholded"), (name, "tuned"))
    pairs = sorted((remedy, name, base) for name, (base, remedy) in remedied.items())
    both = "thresholded" if metric.is_of_labels or variant == "thresholded" else "tuned"
    for remedy, name, base in pairs:
        yield "remedy", remedy, ((name, both), (base, both))
    for remedy, name, base in pairs if metric.is_of_labels else ():
        yield "substitute", remedy, ((name, "tuned"), (base, "thresholded"))


def _units(grids: Mapping[str, Grid], metric: str, single: bool) -> pd.DataFrame:
    """A column for each side, with a row per dataset or per split of the only one."""
    frames = {
        variant: pd.DataFrame(grid.values(metric), [n for _, n in grid.splits], grid.methods)
        if single
        else grid.dataset_means(metric)
        for variant, grid in grids.items()
    }
    return pd.concat(frames, axis=1).swaplevel(axis=1)
