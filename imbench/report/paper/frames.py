"""A paper's tables as DataFrames, with every digit."""

from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass, fields
from functools import cached_property

import numpy as np
import pandas as pd

from imbench.ranking.comparison import Comparison
from imbench.ranking.differences import Difference
from imbench.ranking.grid import Grid
from imbench.ranking.leaderboard import standings
from imbench.ranking.study import Study
from imbench.ranking.subsets import imbalance_ratio
from imbench.ranking.tuning import TuningCurves, tuning_curves
from imbench.ranking.verdict import Verdict
from imbench.registry.records import Metric
from imbench.storage.records import DatasetRecord
from imbench.storage.score_table import TIMES
from imbench.storage.trials import searched_metric, trial_table

DIFFERENCE = ["difference" if f.name == "mean" else f.name for f in fields(Difference)]


@dataclass(frozen=True, eq=False)
class Findings:
    """A study by one metric and variant. `against` names a method to use in the winner's place."""

    study: Study
    metric: Metric
    variant: str
    metrics: Mapping[str, Metric]
    against: str | None = None

    @property
    def grid(self) -> Grid:
        return self.study.grids[self.variant]

    @property
    def comparison(self) -> Comparison:
        return self.study.comparison(self.metric, self.variant)

    @cached_property
    def verdict(self) -> Verdict | None:
        return self.study.verdict(self.metric, self.variant, self.against)

    @cached_property
    def used_datasets(self) -> list[DatasetRecord]:
        """The tables that the ranking rests on."""
        tables = {dataset.table: dataset for dataset in reversed(self.study.run.datasets)}
        tables |= {dataset.name: dataset for dataset in self.study.run.datasets}
        return [tables[name] for name in self.comparison.datasets]

    @cached_property
    def tuning(self) -> tuple[str, dict[str, TuningCurves]]:
        """The name of the metric that the searches raised, and each ranked method's curves."""
        run = self.study.run
        if (metric := searched_metric(run, self.metrics)) is None:
            return "", {}
        trials = trial_table(run, self.metrics)
        return metric.name, tuning_curves(trials, greater_is_better=metric.greater_is_better)

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """By name; one for which the run has nothing has no rows."""
        return {
            "datasets": self._datasets(),
            "ranking": self._ranking(),
            "scores": self._scores(),
            "rivals": self._rivals(),
            "wins": self._wins(),
            "effects": self._effects(),
            "subsets": self._subsets(),
            "sweeps": self.study.sweeps(self.metric, self.variant),
            "time": self.study.frontier(self.metric, self.variant).reset_index(),
        }

    def _datasets(self) -> pd.DataFrame:
        rows = [
            (
                *(d.table, d.n_rows, d.n_features, d.n_categorical, d.n_classes, d.n_positive),
                *(imbalance_ratio(d), d.domain, d.citation, d.is_sample),
            )
            for d in self.used_datasets
        ]
        columns = "dataset rows features categorical classes positives imbalance_ratio domain"
        return _frame(rows, f"{columns} citation sampled").astype({"categorical": "Int64"})

    def _ranking(self) -> pd.DataFrame:
        table, grid = standings(self.grid, self.comparison), self.grid
        citations = {method.name: method.citation for method in self.study.run.methods}
        means = {
            "score": grid.means(self.metric.name),
            **{name: grid.means(name) for name in TIMES},
        }
        table = table.join(pd.DataFrame(means), on="method")
        return table.assign(citation=table["method"].map(citations))

    def _scores(self) -> pd.DataFrame:
        """The mean and the standard deviation over splits, by dataset and method."""
        grid, name = self.grid, self.metric.name
        means = grid.dataset_means(name)
        deviations = pd.DataFrame(grid.values(name)).groupby(grid.dataset_of).std().to_numpy()
        failed = pd.DataFrame(grid.failed).groupby(grid.dataset_of).any().to_numpy()
        status = np.select([grid.absent, failed], ["not_applicable", "failed"], "ok")
        ranked = self.comparison
        best = (ranked.scores == ranked.scores.max(axis=1, keepdims=True)) & ~ranked.failed
        winners = {(ranked.datasets[row], ranked.methods[at]) for row, at in np.argwhere(best)}
        order = [m for m in standings(grid, ranked)["method"] if m in grid.methods]
        rows = []
        for dataset, by_method in means.to_dict("index").items():
            for method in order:
                at, mean = (
                    (grid.datasets.index(dataset), grid.methods.index(method)),
                    by_method[method],
                )
                deviation = np.nan if np.isnan(mean) else deviations[at]
                rows.append(
                    (
                        self.study.label(dataset),
                        method,
                        mean,
                        deviation,
                        (dataset, method) in winners,
                        str(status[at]),
                    )
                )
        return _frame(rows, "dataset method mean deviation best status")

    def _rivals(self) -> pd.DataFrame:
        verdict = self.verdict
        rows = (
            [(verdict.method, name, *astuple(lead)) for name, lead in verdict.rivals.items()]
            if verdict
            else []
        )
        return _frame(rows, "method rival", *DIFFERENCE)

    def _wins(self) -> pd.DataFrame:
        """Every ordered pair, with the test behind the critical-difference diagram."""
        ranked, evidence = self.comparison, self.study.evidence(self.metric, self.variant)
        first, second = np.nonzero(~np.eye(len(ranked.methods), dtype=bool))
        names = np.array(ranked.methods, dtype=object)
        values = {
            "wins": ranked.wins,
            "ties": ranked.ties,
            "losses": ranked.wins.T,
            "adjusted_p": evidence.p_values,
            "separated": evidence.separated,
        }
        pairs = pd.DataFrame({"method": names[first], "rival": names[second]})
        return pairs.assign(**{name: matrix[first, second] for name, matrix in values.items()})

    def _effects(self) -> pd.DataFrame:
        found = self.study.effects(self.metric)
        rows = [(e.kind, e.change, e.method, e.base, *astuple(e.gain)) for e in found]
        return _frame(rows, "kind change method base", *DIFFERENCE)

    def _subsets(self) -> pd.DataFrame:
        rows = [
            (subset.aspect, subset.label, len(subset.comparison.datasets), *standing)
            for subset in self.study.subsets(self.metric, self.variant)
            for standing in standings(subset.grid, subset.comparison)
            .dropna()[["method", "rank", "mean_rank"]]
            .itertuples(index=False)
        ]
        return _frame(rows, "aspect subset datasets method rank mean_rank")


def _frame(rows: Iterable[tuple[object, ...]], columns: str, *more: str) -> pd.DataFrame:
    return pd.DataFrame(list(rows), columns=[*columns.split(), *more])
