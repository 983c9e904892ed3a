"""One variant of a score table as splits × methods, cut to the splits that every method has."""

from collections import defaultdict
from collections.abc import Collection
from copy import copy

import numpy as np
import pandas as pd

from imbench.errors import unknown
from imbench.ranking.wording import counted, listed


def job_layout(rows: pd.DataFrame) -> tuple[pd.Index, pd.MultiIndex, np.ndarray]:
    """The methods, the splits, and splits × methods of row numbers; -1 where a job is missing."""
    method_of, methods = pd.factorize(rows["method"].to_numpy(), sort=True)
    jobs = pd.MultiIndex.from_arrays([rows["dataset"].to_numpy(), rows["split"].to_numpy()])
    splits = jobs.unique().sort_values()
    row_of = np.full((len(splits), len(methods)), -1)
    row_of[splits.get_indexer(jobs), method_of] = np.arange(len(rows))
    return pd.Index(methods), splits, row_of


def shared_jobs(given: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Masks of the splits that all methods have, and of the methods that do not leave none."""
    shared, compared = np.ones(len(given), dtype=bool), np.zeros(given.shape[1], dtype=bool)
    for method in np.argsort(-given.sum(axis=0), kind="stable"):
        if (shared & given[:, method]).any():
            shared &= given[:, method]
            compared[method] = True
    return shared, compared


def omissions(
    methods: pd.Index,
    splits: pd.MultiIndex,
    given: np.ndarray,
    shared: np.ndarray,
    compared: np.ndarray,
    applies: np.ndarray,
) -> list[str]:
    notes = []
    if not shared.all():
        lacking = methods[compared & ~given.all(axis=0)]
        cut = splits[~shared].get_level_values(0).unique()
        notes.append(
            f"Methods are compared on the {shared.sum():,} of {counted(len(splits), 'split')} "
            f"that they all have: jobs of {listed(lacking)} are missing on {listed(cut)}."
        )
    if apart := listed(methods[applies & ~compared]):
        notes.append(f"Not ranked, for want of a split shared with the others: {apart}.")
    return notes


IDENTITY = ("dataset", "method", "variant", "split", "status")


class Grid:
    """The jobs on which methods can be compared.

    Versions of one table, which ``scores.attrs["tables"]`` names, are averaged split by split into
    one dataset with the table's name.

    Attributes
    ----------
    methods, datasets
        Sorted by name, so that nothing depends on the order in which jobs finished.
    splits
        The shared splits, as (dataset, split) pairs.
    dataset_of
        For each shared split, the position of its dataset in `datasets`.
    failed, inapplicable
        Splits × methods: true where the job failed, and where the method is not applicable.
    failures
        The number of failed jobs of every method, whether it is compared or not.
    notes
        Sentences that say what was left out.
    """

    def __init__(self, scores: pd.DataFrame, variant: str) -> None:
        rows = scores[scores["variant"] == variant]
        if len(scores) and not len(rows):
            raise unknown("variant", variant, scores["variant"].unique())
        self.columns = [name for name in scores.columns if name not in IDENTITY]
        self.reasons: dict[str, dict[str, str]] = scores.attrs.get("undefined", {})

        self._why_inapplicable: dict[str, str] = scores.attrs.get("not_applicable", {})

        methods, splits, row_of = job_layout(rows)
        given, status = row_of >= 0, rows["status"].to_numpy()
        inapplicable = given & (status == "not_applicable")[row_of]
        failed = given & (status != "ok")[row_of] & ~inapplicable
        self.failures = pd.Series(failed.sum(axis=0), methods)

        applies = (given & ~inapplicable).any(axis=0)
        # A method without any job on a dataset stands aside there, and costs the others nothing.
        by_dataset = pd.DataFrame(given).groupby(splits.get_level_values(0).to_numpy())
        unrun = ~by_dataset.transform("any").to_numpy(dtype=bool).reshape(given.shape)
        given, inapplicable = given | unrun, inapplicable | unrun
        self._own_datasets = {
            method: splits[~unrun[:, at]].get_level_values(0).nunique()
            for at, method in enumerate(methods)
            if unrun[:, at].any()
        }
        shared, compared = shared_jobs(given & applies)
        self.notes = omissions(methods, splits, given, shared, compared, applies)
        self.notes += self._not_applicable(dict.fromkeys(methods[~applies], ""))
        self.methods: list[str] = methods[compared].tolist()

        tables = scores.attrs.get("tables", {})
        if any(tables.get(name, name) != name for name, _ in splits):
            self.notes.append("A table's score is the mean over the versions that its sweeps make.")
        keys = [(tables.get(name, name), split) for name, split in splits[shared]]
        order = sorted(range(len(keys)), key=keys.__getitem__)
        self.splits: list[tuple[str, int]] = sorted(set(keys))
        versions = np.flatnonzero(np.diff(pd.factorize(pd.Series(keys)[order])[0], prepend=-1))
        cells = np.ix_(np.flatnonzero(shared)[order], compared)
        self.failed = np.logical_or.reduceat(failed[cells], versions)
        self.inapplicable = np.logical_or.reduceat(inapplicable[cells], versions)
        counts = np.diff(versions, append=len(keys))[:, None]
        columns = rows[self.columns].to_numpy(dtype=float).T
        self._values = {
            name: np.add.reduceat(column[row_of[cells]], versions) / counts
            for name, column in zip(self.columns, columns, strict=True)
        }
        self._keep(np.ones(len(self.splits), dtype=bool))
        self._leave_out_inapplicable_datasets()

    def only(self, datasets: Collection[str]) -> "Grid":
        """The same methods on some of the datasets."""
        part = copy(self)
        part._keep(np.array([name in datasets for name, _ in self.splits], dtype=bool))
        part.failures = pd.Series(part.failed.sum(axis=0), part.methods)
        return part

    def partly_applicable(self) -> list[str]:
        """Sentences on the methods that are not applicable on some of the datasets."""
        absent = pd.DataFrame(self.absent, self.datasets, self.methods)
        where = {
            str(method): f" on {listed(absent.index[absent[method]])}"
            for method in absent.columns[absent.any()]
        }
        partial = [
            f"{method} has results on only {counted(count, 'dataset')}, so it has no rank. It is "
            "compared on those, and ranked there with --datasets."
            for method, count in self._own_datasets.items()
            if where.pop(method, None)
        ]
        return self._not_applicable(where) + partial

    def values(self, column: str) -> np.ndarray:
        """Splits × methods; NaN for a failed job and for an undefined metric."""
        if column not in self._values:
            raise unknown("metric", column, self.columns)
        values = self._values[column]
        return np.where(self.failed | self.inapplicable | np.isinf(values), np.nan, values)

    def measurable(self, column: str) -> np.ndarray:
        """Which splits count: all but those where the metric is undefined whoever is scored."""
        nobody_finished = (self.failed | self.inapplicable).all(axis=1)
        return ~np.isnan(self.values(column)).all(axis=1) | nobody_finished

    def mean_matrix(self, column: str) -> np.ndarray:
        """Datasets × methods; NaN where a method failed or lacks a value on any split."""
        counts = self.measurable(column)[:, None]
        totals = np.add.reduceat(
            np.where(counts | self.failed, self.values(column), 0), self._starts
        )
        splits = np.add.reduceat(counts, self._starts, dtype=float)
        return totals / np.where(splits > 0, splits, np.nan)

    def dataset_means(self, column: str) -> pd.DataFrame:
        """The rows of `mean_matrix` for the datasets that have a split that counts."""
        means = pd.DataFrame(self.mean_matrix(column), self.datasets, self.methods)
        return means.iloc[np.unique(self.dataset_of[self.measurable(column)])]

    def means(self, column: str) -> pd.Series:
        """Each method's mean over datasets; NaN after any failure, so that crashing never pays."""
        means = self.dataset_means(column).mean(skipna=False)
        return means.reindex(self.failures.index).where(self.failures == 0)

    @property
    def absent(self) -> np.ndarray:
        """Datasets × methods: true where the method is not applicable on some split."""
        return np.logical_or.reduceat(self.inapplicable, self._starts)

    def _keep(self, kept: np.ndarray) -> None:
        self.splits = [split for split, keep in zip(self.splits, kept, strict=True) if keep]
        self.failed, self.inapplicable = self.failed[kept], self.inapplicable[kept]
        self._values = {name: values[kept] for name, values in self._values.items()}
        names = np.array([name for name, _ in self.splits], dtype=object)
        datasets, self._starts, self.dataset_of = np.unique(
            names, return_index=True, return_inverse=True
        )
        self.datasets: list[str] = datasets.tolist()

    def _leave_out_inapplicable_datasets(self) -> None:
        """A dataset goes if it would cost most methods their rank, or all of them."""
        absent = self.absent
        if not absent.any():
            return
        kept = absent.mean(axis=1) <= 0.5
        if not kept.any():
            kept[:] = True
        kept &= ~absent[:, absent[kept].sum(axis=0).argmin()]
        if kept.any() and not kept.all():
            left_out = listed(pd.Index(self.datasets)[~kept])
            self.notes.append(f"Left out, as too few methods have a result there: {left_out}.")
            self._keep(kept[self.dataset_of])

    def _not_applicable(self, where: dict[str, str]) -> list[str]:
        groups = defaultdict(list)
        for method, place in where.items():
            groups[place, self._why_inapplicable.get(method, "").rstrip(".")].append(method)
        return [
            f"Not ranked, as not applicable{place}: {listed(methods)}{why and f' ({why})'}."
            for (place, why), methods in groups.items()
        ]
