"""The results of a run, for reading and refitting."""

from __future__ import annotations

from collections.abc import Collection
from functools import cached_property
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from imbench.errors import InputError, unknown
from imbench.evaluation.outcome import VARIANTS
from imbench.ranking.leaderboard import leaderboard
from imbench.ranking.study import Study
from imbench.registry.building import as_method
from imbench.registry.discovery import PluginPaths, Registry
from imbench.registry.records import BASELINE_PREFIX
from imbench.report.notes import aim_note, run_notes
from imbench.storage.export import (
    JOB_COLUMNS,
    failure_table,
    prediction_table,
    provenance_records,
    recall_table,
)
from imbench.storage.records import DatasetRecord
from imbench.storage.score_table import TIMES, run_metrics, score_table
from imbench.storage.store import read_store

if TYPE_CHECKING:
    from imbench.deployment.model import Model
    from imbench.planning.plan import Plan
    from imbench.running.workers import Workers


class Results:
    """What `run`, `compare` and `open_results` return: a results folder as it was at that moment.

    Attributes
    ----------
    folder
        Where the results are stored.
    metrics
        The `Metric` records that these results are scored by, by name.

    Examples
    --------
    >>> import imbench
    >>> results = imbench.compare("offline:ecoli3", methods="logistic,majority", trials=1)
    >>> results.leaderboard(metric="roc_auc")["method"].tolist()
    ['logistic', 'majority']
    >>> results.refit().positive_label_
    'positive'
    """

    def __init__(
        self,
        folder: Path,
        registry: Registry,
        plan: Plan | None = None,
        workers: Workers | None = None,
    ) -> None:
        self.folder = folder
        self._registry = registry
        self._plan, self._workers = plan, workers
        stored = read_store(folder)
        self._run, self._origin = stored.run, stored.origin
        self.metrics = run_metrics(self._run, registry.metrics)

    @property
    def aim(self) -> str:
        """In words: what the methods were tuned and ranked for, and which label is positive."""
        return aim_note(self._run)

    @property
    def best(self) -> str:
        """The name of the leaderboard's first method, other than a baseline column."""
        board = self.leaderboard()
        ranked = board["method"][board["rank"].notna()]
        methods = [name for name in ranked if not name.startswith(BASELINE_PREFIX)]
        if not methods:
            raise InputError("No method has a result. See `failures()` for the reasons.")
        return methods[0]

    def leaderboard(self, *, metric: str | None = None, variant: str | None = None) -> pd.DataFrame:
        """One row per method, best first by mean rank; by default on the run's metric and variant.

        ``attrs["notes"]`` says what was left out of the ranking, and which trials failed.
        """
        ranking = self._ranking(metric, variant)
        board = leaderboard(self._study.scores, **ranking)
        notes = [*board.attrs["notes"], *run_notes(self._run)]
        if unfinished := self._unfinished:
            notes.insert(0, f"{unfinished} jobs have not run yet: repeat the command to resume.")
        board.attrs.update(
            notes=notes, suite=self._run.suite, metric=ranking["metric"], variant=ranking["variant"]
        )
        return board

    def summary(
        self, *, metric: str | None = None, variant: str | None = None, against: str | None = None
    ) -> str:
        """In words: which methods are tied with the winner, which are worse and by how much.

        `against` names a method to compare the others with, in place of the winner.
        """
        ranking = self._ranking(metric, variant)
        chosen = self.metrics[ranking["metric"]]
        return " ".join(self._study.sentences(chosen, ranking["variant"], against))

    def tables(
        self, *, metric: str | None = None, variant: str | None = None, against: str | None = None
    ) -> dict[str, pd.DataFrame]:
        """The tables of `imbench.paper` by name, such as ``rivals``, ``effects`` and ``sweeps``."""
        from imbench.report.paper.frames import Findings

        ranking = self._ranking(metric, variant)
        chosen = self.metrics[ranking["metric"]]
        return Findings(self._study, chosen, ranking["variant"], against).tables

    def scores(self) -> pd.DataFrame:
        """One row per job and variant, with its status and a column per metric.

        ``attrs["undefined"]`` says why a metric is missing for a method that did not fail.
        With several classes, each also has a column ``recall_LABEL``.
        """
        scores, recalls = self._scores.drop(columns=TIMES), recall_table(self._run)
        if len(recalls):
            scores = scores.merge(recalls, "left", JOB_COLUMNS, suffixes=("", "_class"))
            scores.attrs = self._scores.attrs
        return scores

    def predictions(self) -> pd.DataFrame:
        """One row per test row, job and variant; ``row`` counts the source's data rows from 0.

        With several classes the labels are the data's own, and each has a ``score_LABEL``.
        """
        return prediction_table(self._run)

    def failures(self) -> pd.DataFrame:
        """One row per failed job, with its status, reason and traceback."""
        return failure_table(self._run)

    def provenance(self) -> list[dict[str, Any]]:
        """For each job: versions, hardware, seed, hashes, parameters, trials, times and memory."""
        return provenance_records(self._run)

    def refit(
        self,
        method: Any = None,
        *,
        variant: str = "thresholded",
        dataset: str | None = None,
        table: pd.DataFrame | None = None,
    ) -> Model:
        """The method tuned and fitted on all rows, taking raw columns and giving original labels.

        The thresholded variant's probabilities are calibrated on out-of-fold scores.

        Parameters
        ----------
        method
            Its name, by default `best`; or the `Method` or estimator itself, if it was passed to
            the run and these results were reopened from their folder.
        dataset
            Which one, if the run had several.
        table
            The DataFrame that was compared, if these results were reopened from their folder.
        """
        from imbench.running.workers import Workers
        from imbench.searching.refitting import refit_method

        method = self.best if method is None else method
        if not isinstance(method, str):
            given = as_method(method)
            if given.name not in self._registry.methods:
                self._registry.add_method(given, "the `method` argument")
            method = given.name
        _require("variant", variant, VARIANTS)
        _require("method", method, [record.name for record in self._run.methods])
        datasets = {record.name: record for record in self._run.datasets if not record.version}
        if dataset is None and len(datasets) > 1:
            raise InputError(f"Say which `dataset` to refit on: {', '.join(datasets)}.")
        record = datasets[_require("dataset", dataset or next(iter(datasets)), datasets)]
        plan = self._plan or self._restored(method, record, table)
        jobs = (job for job in self._run.jobs if (job.method, job.dataset) == (method, record.name))
        ensembles = [job.outcome.provenance for job in jobs if "members" in job.outcome.provenance]
        # A method that no split's ensemble chose is not worth tuning again.
        members = {name for e in ensembles for name in e["variants"][variant]["params"]}
        workers = self._workers or Workers()
        return refit_method(plan, method, record.name, variant, sorted(members), workers)

    def _restored(self, method: str, dataset: DatasetRecord, table: Any) -> Plan:
        """The part of the run's plan that one refit needs, if the data is still the same."""
        from imbench.data.arrays import as_frame
        from imbench.planning.lineup import declare_custom_methods
        from imbench.planning.suite import IN_MEMORY, validate_suite
        from imbench.running.restoring import restore_plan

        if dataset.spec["source"] == IN_MEMORY and table is None:
            raise InputError("These results came from a DataFrame: pass it again as `table`.")
        folder, frame = Path(self._origin.folder), None if table is None else as_frame(table)
        suite = validate_suite(self._origin.suite, "The stored suite")
        declare_custom_methods(suite, self._registry, folder)
        plan = restore_plan(self._run, [dataset.name], [method], self._registry, folder, frame)
        if plan.problems[dataset.name].dataset.fingerprint != dataset.fingerprint:
            raise InputError(
                f"The data of {dataset.name!r} has changed since the run: run it again."
            )
        return plan

    def _repr_html_(self) -> str:
        """In a notebook: the aim, the leaderboard and the verdict."""
        board = self.leaderboard()
        table = board.dropna(axis="columns", how="all").to_html(index=False, float_format="%.3f")
        after = [*board.attrs["notes"], self.summary()]
        return f"<p>{escape(self.aim)}</p>{table}" + "".join(f"<p>{escape(p)}</p>" for p in after)

    def __repr__(self) -> str:
        run = self._run
        sizes = f"{len(run.methods)} methods, {len(run.datasets)} datasets, {len(run.jobs)} jobs"
        return f"<Results of {run.suite!r} in {str(self.folder)!r}: {sizes}>"

    @cached_property
    def _scores(self) -> pd.DataFrame:
        return score_table(self._run, self.metrics)

    @cached_property
    def _study(self) -> Study:
        return Study(self._run, self._scores)

    @property
    def _unfinished(self) -> int:
        splits = sum(len(dataset.splits) for dataset in self._run.datasets)
        return splits * len(self._run.methods) - len(self._run.jobs)

    def _ranking(self, metric: str | None, variant: str | None) -> dict[str, Any]:
        metrics, own = self.metrics, self._run.settings["metric"]
        if metric is None and own not in metrics:
            raise InputError(
                f"These results are ranked by {own!r}, which no loaded plugin provides. "
                "Give its file with --plugin, or choose another --metric."
            )
        chosen = metrics[_require("metric", metric or own, metrics)]
        return {
            "metric": chosen.name,
            "variant": _require("variant", variant or self._run.variant, VARIANTS),
            "greater_is_better": chosen.greater_is_better,
        }


def open_results(folder: str | Path, *, plugin: PluginPaths = ()) -> Results:
    """The results stored in a folder; `plugin` files add metrics, and methods to refit.

    Examples
    --------
    >>> import imbench
    >>> results = imbench.compare("offline:ecoli3", methods="logistic,majority", trials=1)
    >>> imbench.open_results(results.folder).best
    'logistic'
    """
    return Results(Path(folder).expanduser(), Registry(plugin))


def _require(kind: str, name: str, valid: Collection[str]) -> str:
    if name not in valid:
        raise unknown(kind, name, valid)
    return name
