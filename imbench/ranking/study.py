"""Everything that can be concluded from one run, for any metric and variant."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from functools import cached_property, partial

import pandas as pd

from imbench.errors import unknown
from imbench.evaluation.outcome import VARIANTS
from imbench.ranking.comparison import Comparison, RowSource, compare, side_by_side
from imbench.ranking.differences import Contrast, Difference, RowVariance
from imbench.ranking.effects import Effect, effects, remedies
from imbench.ranking.evidence import Evidence, TableRows, weigh
from imbench.ranking.grid import Grid
from imbench.ranking.leaderboard import frontier
from imbench.ranking.sentences import sentences
from imbench.ranking.subsets import Subset, subsets
from imbench.ranking.sweeps import sweep_table
from imbench.ranking.verdict import Verdict, judge
from imbench.registry.records import Metric
from imbench.storage.records import RunRecord


class Study:
    """A run with its `score_table`. Reports start here, so that they all conclude the same."""

    def __init__(self, run: RunRecord, scores: pd.DataFrame) -> None:
        self.run, self.scores = run, scores.copy(deep=False)
        self.scores.attrs["tables"] = {dataset.name: dataset.table for dataset in run.datasets}
        self.scores.attrs["not_applicable"] = {
            job.method: job.outcome.reason
            for job in sorted(run.jobs, key=lambda job: (job.dataset, job.split), reverse=True)
            if job.outcome.status == "not_applicable"
        }
        self._comparisons: dict[tuple[str, str], Comparison] = {}

    @cached_property
    def grids(self) -> dict[str, Grid]:
        return {variant: Grid(self.scores, variant) for variant in VARIANTS}

    @cached_property
    def test_share(self) -> float:
        """Test rows over training rows, for methods that are compared on one dataset."""
        compared = self.grids["tuned"].datasets
        shares = [self.run.test_share(d) for d in self.run.datasets if d.table in compared]
        return max(shares, default=0.0)

    def label(self, table: str) -> str:
        """The name of a ranked table, which says if its score is a mean over several versions."""
        count = sum(dataset.table == table for dataset in self.run.datasets)
        return f"{table} (mean of {count} versions)" if count > 1 else table

    def comparison(self, metric: Metric, variant: str) -> Comparison:
        """The ranks."""
        if (metric.name, variant) not in self._comparisons:
            self._comparisons[metric.name, variant] = compare(
                self.grids[variant], metric=metric.name, greater_is_better=metric.greater_is_better
            )
        return self._comparisons[metric.name, variant]

    def evidence(self, metric: Metric, variant: str) -> Evidence:
        """The tests of all pairs, for the critical-difference diagram."""
        return weigh(self.comparison(metric, variant), test_share=self.test_share)

    def verdict(self, metric: Metric, variant: str, against: str | None = None) -> Verdict | None:
        """The winner, or the method `against`, against each rival; None without any result."""
        if against is not None:
            self._require(against)
        parts = self.grids[variant], self.comparison(metric, variant)
        return judge(
            *parts,
            test_share=self.test_share,
            against=against,
            rows=self._row_source(metric, variant),
        )

    def sentences(self, metric: Metric, variant: str, against: str | None = None) -> list[str]:
        """The verdict in words."""
        parts = self.grids[variant], self.comparison(metric, variant)
        return sentences(*parts, self.verdict(metric, variant, against), metric=metric.name)

    def pair(self, metric: Metric, variant: str, first: str, second: str) -> Difference:
        """`first` less `second`, with no correction for other pairs."""
        names = self._require(first), [self._require(second)]
        comparison = self.comparison(metric, variant)
        return side_by_side(
            comparison, *names, test_share=self.test_share, rows=self._row_source(metric, variant)
        )[second]

    def effects(self, metric: Metric) -> list[Effect]:
        """Of tuning, a threshold and each remedy."""
        return effects(
            self.grids,
            remedies(self.run.methods),
            metric=metric,
            variant=self.run.variant,
            test_share=self.test_share,
            rows=partial(self._row_variance, metric),
        )

    def subsets(self, metric: Metric, variant: str) -> list[Subset]:
        """The ranks within kinds of dataset."""
        return subsets(
            self.grids[variant],
            self.run.datasets,
            metric=metric.name,
            greater_is_better=metric.greater_is_better,
        )

    def frontier(self, metric: Metric, variant: str) -> pd.DataFrame:
        """Mean score and time, and the methods that nothing beats on both."""
        grid = self.grids[variant]
        return frontier(grid, metric=metric.name, greater_is_better=metric.greater_is_better)

    def sweeps(self, metric: Metric, variant: str) -> pd.DataFrame:
        """The scores along each sweep, best method first; no rows if the suite has none."""
        order = self.comparison(metric, variant).methods
        order = [*order, *(name for name in self.grids[variant].methods if name not in order)]
        return sweep_table(self.run, self.scores, order, metric=metric.name, variant=variant)

    @cached_property
    def _rows(self) -> TableRows | None:
        """Only a run on a single table is judged by its rows, and only if they were kept."""
        grid = self.grids["tuned"]
        if len(grid.datasets) != 1 or not any(job.outcome.predictions for job in self.run.jobs):
            return None
        return TableRows(self.run, grid.datasets[0], [split for _, split in grid.splits])

    def _row_variance(self, metric: Metric, contrasts: Sequence[Contrast]) -> RowVariance | None:
        # Stdout is for results, and a plugin's metric may print.
        with redirect_stdout(sys.stderr):
            return self._rows.variance(metric, contrasts) if self._rows else None

    def _row_source(self, metric: Metric, variant: str) -> RowSource:
        return lambda method, rivals: self._row_variance(
            metric, [[((method, variant), (rival, variant))] for rival in rivals]
        )

    def _require(self, method: str) -> str:
        if method not in (names := [record.name for record in self.run.methods]):
            raise unknown("method", method, names)
        return method
