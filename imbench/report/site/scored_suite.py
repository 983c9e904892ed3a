"""A run with the scores that all of its pages share."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from imbench.evaluation.metrics import imbench_metrics
from imbench.evaluation.outcome import COST_RATIOS, VARIANTS
from imbench.ranking.grid import Grid
from imbench.ranking.ratings import ratings
from imbench.ranking.study import Study
from imbench.ranking.wording import settled
from imbench.registry.records import Metric
from imbench.report.site.addresses import Addresses
from imbench.report.site.curves import Curves
from imbench.storage.records import JobRecord, RunRecord
from imbench.storage.score_table import cost_column, run_metrics, score_table
from imbench.storage.trials import searched_metric

FALLBACK_METRIC = "balanced_accuracy"
ALWAYS_SCORED = ("accuracy", "average_precision", "recall", "specificity")


@dataclass(frozen=True, eq=False)
class Part:
    """A grid for each variant: of the ranking, or of one dataset that it does not hold as such."""

    grids: Mapping[str, Grid]
    is_ranked: bool

    @property
    def datasets(self) -> list[str]:
        return self.grids["tuned"].datasets


class ScoredSuite:
    """Everything is in name order, so that the site does not depend on the order of the record.

    Attributes
    ----------
    metric
        The one that ranks by default: the suite's own, if it is installed.
    metrics
        Those that a reader can choose from, which leaves out any that no method has.
    costs
        By cost ratio, the expected cost; empty if the results hold no thresholds for other costs.
    """

    def __init__(self, run: RunRecord, metrics: Mapping[str, Metric]) -> None:
        self.run = run = replace(
            run,
            datasets=tuple(sorted(run.datasets, key=lambda dataset: dataset.name)),
            methods=tuple(sorted(run.methods, key=lambda method: method.name)),
            jobs=tuple(sorted(run.jobs, key=lambda job: (job.dataset, job.method, job.split))),
        )
        self.name, self.at = run.suite, Addresses(run.suite)
        self.method_names = [method.name for method in run.methods]
        self.jobs: dict[tuple[str, str], list[JobRecord]] = defaultdict(list)
        for job in run.jobs:
            self.jobs[job.dataset, job.method].append(job)

        built_in = {metric.name: metric for metric in imbench_metrics()}
        offered = {name: built_in[name] for name in ALWAYS_SCORED} | run_metrics(run, metrics)
        self.metric = offered.get(run.settings["metric"]) or built_in[FALLBACK_METRIC]
        offered = dict(sorted((offered | {self.metric.name: self.metric}).items()))
        self.is_protocol_1 = run.settings["protocol"] == 1
        self.curves = Curves(run.variant)
        scores = score_table(
            run, offered, cost_ratios=not self.is_protocol_1, observe=self.curves.observe
        )
        self.study, self.searched = Study(run, scores), searched_metric(run, offered)
        self._ratings: dict[tuple[str, str], dict[str, list[int]]] = {}

        thresholded = scores[scores["variant"] == "thresholded"].dropna(axis=1, how="all")
        self.costs = {
            ratio: replace(built_in["expected_cost"], name=cost_column(ratio))
            for ratio in COST_RATIOS
            if cost_column(ratio) in thresholded
        }
        self.metrics = {
            name: metric
            for name, metric in offered.items()
            if metric is self.metric or np.isfinite(scores[name].to_numpy(dtype=float)).any()
        }

    @property
    def measures(self) -> list[Metric]:
        """Everything that the site ranks by."""
        return [*self.metrics.values(), *self.costs.values()]

    @cached_property
    def parts(self) -> list[Part]:
        """The ranking, then each dataset that it leaves out or averages with other versions."""
        parts = [Part(self.study.grids, is_ranked=True)]
        swept = {dataset.table for dataset in self.run.datasets if dataset.version}
        for dataset in self.run.datasets:
            if dataset.table in swept or dataset.name not in parts[0].datasets:
                own = self.study.scores[self.study.scores["dataset"] == dataset.name]
                own.attrs = {}
                parts.append(Part({v: Grid(own, v) for v in VARIANTS}, is_ranked=False))
        return parts

    @cached_property
    def blends(self) -> set[str]:
        """The methods that are made from the others' results."""
        return {job.method for job in self.run.jobs if "members" in job.outcome.provenance}

    def ratings(self, metric: Metric, variant: str) -> dict[str, list[int]]:
        """Each method's Elo rating and its interval.

        They need several datasets, and take too long to give for any but the suite's own metric.
        """
        if (metric.name, variant) not in self._ratings:
            comparison = self.study.comparison(metric, variant)
            applies = metric is self.metric and len(comparison.datasets) > 1
            rows = ratings(comparison).dropna().itertuples(name=None) if applies else ()
            self._ratings[metric.name, variant] = {
                name: [round(settled(value)) for value in values] for name, *values in rows
            }
        return self._ratings[metric.name, variant]

    def study_of(self, metric: Metric) -> Study:
        return self.study if metric.name in self.metrics else self._study_without_rows

    @cached_property
    def _study_without_rows(self) -> Study:
        """Stored rows are labelled at one threshold, so they cannot test other costs."""
        unscored = tuple(job for job in self.run.jobs if job.outcome.status != "ok")
        return Study(replace(self.run, jobs=unscored), self.study.scores)
