"""Methods ranked by one metric, under the rule that a failure ranks last."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np
import pandas as pd

from imbench.errors import InputError
from imbench.ranking.differences import Difference, RowVariance, Sample, differences
from imbench.ranking.grid import Grid
from imbench.ranking.significance import average_ranks, denoised
from imbench.ranking.wording import listed


@dataclass(frozen=True, eq=False)
class Comparison:
    """Scores of the ranked methods, best method first and signed so that greater is better.

    Attributes
    ----------
    scores
        Datasets × methods: the mean over splits, or minus infinity after a failure.
    split_scores
        Splits × methods: the scores behind those means.
    splits
        The (dataset, split) pair of each row of `split_scores`.
    partial
        The scores by dataset of the methods that have no rank because they are not applicable on
        some datasets; NaN there.
    notes
        Sentences that say what was left out, and why a method has no value.
    """

    methods: list[str]
    datasets: list[str]
    scores: np.ndarray
    split_scores: np.ndarray
    splits: list[tuple[str, int]]
    partial: dict[str, np.ndarray]
    notes: list[str]
    metric: str

    @cached_property
    def ranks(self) -> np.ndarray:
        return average_ranks(-self.scores)

    @property
    def mean_ranks(self) -> np.ndarray:
        return self.ranks.sum(axis=0) / len(self.datasets)

    @property
    def failed(self) -> np.ndarray:
        return np.isneginf(self.scores)

    @property
    def wins(self) -> np.ndarray:
        """Methods × methods: on how many datasets the row beats the column; transposed, losses."""
        return (self.scores[:, :, None] > self.scores[:, None, :]).sum(axis=0)

    @property
    def ties(self) -> np.ndarray:
        return (self.scores[:, :, None] == self.scores[:, None, :]).sum(axis=0)

    @cached_property
    def units(self) -> np.ndarray:
        """What tests run on: a row per dataset, or per split if there is only one dataset.

        A method that failed on a dataset takes the scores of the worst that did not.
        """
        worst = np.where(self.failed, np.inf, self.scores).argmin(axis=1)[:, None]
        source = np.where(self.failed, worst, np.arange(len(self.methods)))
        table = self.split_scores if len(self.datasets) == 1 else self.scores
        filled = np.take_along_axis(table, source, axis=1)
        return denoised(np.where(self.failed.all(axis=1, keepdims=True), 0.0, filled))


def compare(grid: Grid, *, metric: str, greater_is_better: bool) -> Comparison:
    """Rank the grid's methods, but for those without the metric or not applicable everywhere."""
    sign = 1.0 if greater_is_better else -1.0
    values, measurable = sign * grid.values(metric), grid.measurable(metric)
    means = sign * grid.dataset_means(metric)
    ranked = ~np.isnan(values).all(axis=0) | grid.failed.all(axis=0)
    ranked &= measurable.any()
    absent = grid.absent[np.unique(grid.dataset_of[measurable])]
    partial = ranked & absent.any(axis=0) & ~absent.all(axis=0)
    ranked &= ~absent.any(axis=0)

    every = denoised(means.fillna(-np.inf).to_numpy(dtype=float))
    scores = every[:, ranked]
    overall = denoised(scores.sum(axis=0))
    # The sort is stable and the grid is in name order, so the name settles what remains tied.
    order = np.lexsort((-overall, average_ranks(-scores).sum(axis=0)))
    columns = np.flatnonzero(ranked)[order]
    return Comparison(
        methods=[grid.methods[column] for column in columns],
        datasets=list(means.index),
        scores=scores[:, order],
        split_scores=values[measurable][:, columns],
        splits=list(compress(grid.splits, measurable)),
        partial={
            grid.methods[column]: np.where(absent[:, column], np.nan, every[:, column])
            for column in np.flatnonzero(partial)
        },
        notes=grid.notes + grid.partly_applicable() + _undefined_notes(grid, metric, ranked),
        metric=metric,
    )


def _undefined_notes(grid: Grid, metric: str, ranked: np.ndarray) -> list[str]:
    measurable = grid.measurable(metric)
    undefined = np.isnan(grid.values(metric)) & ~grid.failed
    affected = (undefined[measurable].any(axis=0) | ~ranked) & ~grid.inapplicable.any(axis=0)
    reasons = grid.reasons.get(metric, {})
    groups = defaultdict(list)
    for column in np.flatnonzero(affected):
        method = grid.methods[column]
        fate = "Ranked last where there is" if ranked[column] else "Not ranked, as there is"
        groups[fate, reasons.get(method, "it is undefined")].append(method)
    notes = [
        f"{fate} no {metric} for {listed(methods)}: {reason.rstrip('.')}."
        for (fate, reason), methods in groups.items()
    ]
    if measurable.any() and not measurable.all():
        datasets = pd.Index(grid.datasets)[np.unique(grid.dataset_of[~measurable])]
        notes.append(f"Splits of {listed(datasets)} on which no method has {metric} are left out.")
    return notes


# Gives the variance of one method's differences from some others, if test rows are at hand.
RowSource = Callable[[str, Sequence[str]], RowVariance | None]


def side_by_side(
    comparison: Comparison,
    method: str,
    rivals: Sequence[str],
    *,
    test_share: float,
    rows: RowSource | None = None,
) -> dict[str, Difference]:
    """`method` less each rival, on the datasets where both apply, corrected as one family."""
    if not rivals:
        return {}
    own_score, own_units = _column(comparison, method)
    scores, units = map(np.array, zip(*(_column(comparison, r) for r in rivals), strict=True))
    values = own_units - units
    if len(comparison.datasets) == 1:
        # The units of a method that failed are another's, so its own rows say nothing of them.
        finished = np.isfinite(own_score).all() and np.isfinite(scores).all()
        sample = Sample(values, test_share, rows(method, rivals) if rows and finished else None)
    else:
        signs = (own_score > scores).astype(float) - (own_score < scores)
        sample = Sample(values, signs=np.where(np.isnan(values), np.nan, signs))
    return dict(zip(rivals, differences(sample), strict=True))


def with_result(comparison: Comparison) -> list[str]:
    """The methods that finished a dataset: the ranked, best first, and then the unranked."""
    scores = dict(zip(comparison.methods, comparison.scores.T, strict=True)) | comparison.partial
    return [name for name, values in scores.items() if np.isfinite(values).any()]


def _column(comparison: Comparison, method: str) -> tuple[np.ndarray, np.ndarray]:
    """A method's scores and its units."""
    if method in comparison.partial:
        scores = comparison.partial[method]
        return scores, np.where(np.isneginf(scores), comparison.units.min(axis=1), scores)
    if method not in comparison.methods:
        raise InputError(f"{method!r} has no score to compare; the leaderboard's notes say why.")
    position = comparison.methods.index(method)
    return comparison.scores[:, position], comparison.units[:, position]
