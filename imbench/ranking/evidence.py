"""Which differences between methods the data support."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from imbench.ranking.comparison import Comparison
from imbench.ranking.differences import Contrast, RowVariance, Sample, Side, p_values
from imbench.ranking.intervals import Jackknife
from imbench.ranking.significance import ALPHA, friedman, holm
from imbench.registry.records import Metric
from imbench.storage.records import RunRecord

# Further splits repeat the same rows.
MOST_SPLITS_READ = 10


class TableRows:
    """The predictions for some splits of one table, and of any versions of it."""

    def __init__(self, run: RunRecord, table: str, splits: Sequence[int]) -> None:
        versions = [d for d in run.datasets if d.table == table]
        self._versions = [dataset.name for dataset in versions]
        self._outcomes = {(job.dataset, job.method, job.split): job.outcome for job in run.jobs}
        self._deviations: dict[tuple[str, Side], np.ndarray] = {}

        dataset, read = versions[0], splits[:MOST_SPLITS_READ]
        self._jackknives = {
            split: Jackknife(dataset.truth(split), dataset.splits[split].groups, len(read))
            for split in read
        }
        tested = [dataset.splits[split].rows for split in splits]
        distinct = np.count_nonzero(np.bincount(np.concatenate(tested)))
        self._split_share = float(np.mean([len(rows) for rows in tested]) / distinct)

    def variance(self, metric: Metric, contrasts: Sequence[Contrast]) -> RowVariance | None:
        """None if it is unknown for every contrast, or if a split has a single positive."""
        knives = self._jackknives.values()
        if not all(knife.freedom for knife in knives):
            return None
        per_split = np.array([self._per_split(metric, contrast) for contrast in contrasts])
        if np.isnan(per_split).all():
            return None
        repeats = max(len(knives) * self._split_share, 1)
        freedom = sum(knife.freedom for knife in knives) / repeats
        rarest = sum(knife.rarest for knife in knives) / repeats
        return RowVariance(per_split, freedom, self._split_share, rarest)

    def _per_split(self, metric: Metric, contrast: Contrast) -> float:
        sides = [[self._of(metric, side) for side in pair] for pair in contrast]
        if any(not len(deviations) for pair in sides for deviations in pair):
            return np.nan
        difference = np.mean([first - second for first, second in sides], axis=0)
        return np.square(difference).sum() / len(self._jackknives)

    def _of(self, metric: Metric, side: Side) -> np.ndarray:
        if (metric.name, side) not in self._deviations:
            self._deviations[metric.name, side] = self._measured(metric, *side)
        return self._deviations[metric.name, side]

    def _measured(self, metric: Metric, method: str, variant: str) -> np.ndarray:
        """Split after split, averaged over the versions; empty if a job has no predictions."""
        found = []
        for split, knife in self._jackknives.items():
            outcomes = [self._outcomes.get((name, method, split)) for name in self._versions]
            stored = [o.predictions for o in outcomes if o and variant in o.predictions]
            if len(stored) < len(outcomes):
                return np.empty(0)
            found.append(np.mean([knife.deviations(metric, p[variant]) for p in stored], axis=0))
        return np.concatenate(found)


@dataclass(frozen=True, eq=False)
class Evidence:
    """The tests of one comparison, in the order of its methods.

    Attributes
    ----------
    friedman_p
        None where that test does not apply: to one dataset, or to fewer than three methods.
    p_values
        Methods × methods, Holm-corrected over all pairs: Wilcoxon's test across datasets, or the
        corrected resampled t-test across the splits of a single one. All 1 with a single split.
    """

    friedman_p: float | None
    p_values: np.ndarray

    @property
    def separated(self) -> np.ndarray:
        """Methods × methods: whether the pair differs. None does unless Friedman's test rejects."""
        return (self.p_values < ALPHA) & (self.friedman_p is None or self.friedman_p < ALPHA)

    @property
    def groups(self) -> list[tuple[int, int]]:
        """The bars of a critical-difference diagram, as first and last position.

        Each is a longest run of methods, adjacent in rank, of which no two are separated.
        """
        separated, groups, last = self.separated, [], 0
        for first in range(len(separated)):
            reach = last = max(last, first)
            while last + 1 < len(separated) and not separated[last + 1, first : last + 1].any():
                last += 1
            if last > reach:
                groups.append((first, last))
        return groups


def weigh(comparison: Comparison, *, test_share: float) -> Evidence:
    """Test every pair; `test_share`, test rows over training rows, matters for one dataset only."""
    n_methods = len(comparison.methods)
    adjusted = np.ones((n_methods, n_methods))
    if n_methods < 2:
        return Evidence(None, adjusted)
    first, second = np.triu_indices(n_methods, 1)
    adjusted[first, second] = pair_p_values(comparison, first, second, test_share=test_share)
    adjusted[second, first] = adjusted[first, second]
    return Evidence(friedman_p(comparison), adjusted)


def friedman_p(comparison: Comparison) -> float | None:
    applies = len(comparison.datasets) > 1 and len(comparison.methods) > 2
    return friedman(comparison.ranks)[1] if applies else None


def pair_p_values(
    comparison: Comparison, first: np.ndarray, second: np.ndarray, *, test_share: float
) -> np.ndarray:
    """P-values for the pairs of methods at these positions, Holm-corrected as one family."""
    units = comparison.units.T
    share = test_share if len(comparison.datasets) == 1 else None
    return holm(p_values(Sample(units[first] - units[second], share)))
