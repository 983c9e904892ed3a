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
from imbench.options import SelectionOptions, takes
from imbench.ranking.leaderboard import leaderboard
from imbench.ranking.study import Study
from imbench.registry.building import as_method
from imbench.registry.discovery import Registry
from imbench.registry.records import BASELINE_PREFIX
from imbench.report.notes import aim_note, run_notes
from imbench.storage.export import (
    JOB_COLUMNS,
    failure_table,
    prediction_table,
    provenance_records,
    recall_table,
)
from imbench.storage.records import DatasetRecord, RunRecord
from imbench.storage.runs import beside_published, chosen_run, is_board, narrowed, read_runs
from imbench.storage.score_table import TIMES, run_metrics, score_table
from imbench.storage.store import Origin, read_store
from imbench.storage.trials import as_study, searched_metric, trial_table

if TYPE_CHECKING:
    import optuna

    from imbench.deployment.model import Model
    from imbench.planning.plan import Plan
    from imbench.report.paper.frames import Findings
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
        selection: SelectionOptions | None = None,
    ) -> None:
        self.folder = folder
        self._registry = registry
        self._plan, self._workers = plan, workers
        self._selection = chosen = selection or SelectionOptions()
        stored = None if is_board(folder) else read_store(folder)
        run = chosen_run([stored.run] if stored else read_runs(folder), chosen.suite)
        # A board lacks nothing that a command could resume.
        self._unfinished = _unfinished(run) if stored else 0
        self._origin = stored.origin if stored else None
        run = beside_published(run, chosen.beside) if chosen.beside else run
        self._run = narrowed(run, chosen.methods, chosen.datasets)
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
        return self._findings(metric, variant, against).tables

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

    def trials(self) -> pd.DataFrame:
        """One row per tuning trial: its ``state``, its ``value`` on the inner folds, ``seconds``.

        Each ``param_NAME`` has the value that was really used; trial 0 has the defaults.
        """
        return trial_table(self._run, self.metrics)

    def study(self, method: str, dataset: str | None = None, split: int = 0) -> optuna.Study:
        """One job's trials as a study, for Optuna's own plots. A lone `dataset` needs no name."""
        run = narrowed(self._run, [method], None if dataset is None else [dataset])
        if dataset is None and len(run.datasets) > 1:
            raise InputError(f"Say which `dataset`: {', '.join(d.name for d in run.datasets)}.")
        trials, name = trial_table(run, self.metrics), dataset or run.datasets[0].name
        trials = trials[(trials["dataset"] == name) & (trials["split"] == split)]
        if trials["value"].isna().all():
            raise InputError(f"No scored trial of {method!r} on split {split} of {name!r} is kept.")
        metric = searched_metric(run, self.metrics)
        return as_study(trials, greater_is_better=metric is None or metric.greater_is_better)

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
        if self._origin is None:
            raise InputError(
                "A leaderboard holds no data to fit on. Run the suite, and refit that."
            )
        if (plan := self._plan) is None or method not in plan.contenders:
            plan = self._restored(method, record, table, self._origin)
        jobs = (job for job in self._run.jobs if (job.method, job.dataset) == (method, record.name))
        ensembles = [job.outcome.provenance for job in jobs if "members" in job.outcome.provenance]
        # A method that no split's ensemble chose is not worth tuning again.
        members = {name for e in ensembles for name in e["variants"][variant]["params"]}
        workers = self._workers or Workers()
        return refit_method(plan, method, record.name, variant, sorted(members), workers)

    def _restored(self, method: str, dataset: DatasetRecord, table: Any, origin: Origin) -> Plan:
        """The part of the run's plan that one refit needs, if the data is still the same."""
        from imbench.data.arrays import as_frame
        from imbench.planning.lineup import declare_custom_methods
        from imbench.planning.suite import IN_MEMORY, validate_suite
        from imbench.running.restoring import restore_plan

        if dataset.spec["source"] == IN_MEMORY and table is None:
            raise InputError("These results came from a DataFrame: pass it again as `table`.")
        folder, frame = Path(origin.folder), None if table is None else as_frame(table)
        suite = validate_suite(origin.suite, "The stored suite")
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

    def _reopened(self, options: dict[str, Any]) -> Results:
        """With its own selection and metrics, as far as the `options` do not replace them."""
        given = SelectionOptions.of(vars(self._selection) | options)
        other = Results(self.folder, Registry(given.plugin), selection=given)
        other.metrics |= self.metrics
        return other

    def _findings(self, metric: str | None, variant: str | None, against: str | None) -> Findings:
        from imbench.report.paper.frames import Findings

        ranking = self._ranking(metric, variant)
        chosen = self.metrics[ranking["metric"]]
        return Findings(self._study, chosen, ranking["variant"], self.metrics, against)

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


@takes(SelectionOptions)
def open_results(folder: str | Path, **options: Any) -> Results:
    """The results stored in a folder, or a suite of a published leaderboard.

    Examples
    --------
    >>> import imbench
    >>> results = imbench.compare("offline:ecoli3", methods="logistic,majority", trials=1)
    >>> imbench.open_results(results.folder).best
    'logistic'
    """
    given = SelectionOptions.of(options)
    return Results(Path(folder).expanduser(), Registry(given.plugin), selection=given)


def _unfinished(run: RunRecord) -> int:
    return sum(len(dataset.splits) for dataset in run.datasets) * len(run.methods) - len(run.jobs)


def _require(kind: str, name: str, valid: Collection[str]) -> str:
    if name not in valid:
        raise unknown(kind, name, valid)
    return name
