"""One variant of a score table as splits × methods, cut to the splits that every method has."""

import numpy as np
import pandas as pd

from imbench.errors import unknown
from imbench.ranking.wording import counted, listed

IDENTITY = ("dataset", "method", "variant", "split", "status")


class Grid:
    """The jobs on which methods can be compared.

    Attributes
    ----------
    methods, datasets
        Sorted by name, so that nothing depends on the order in which jobs finished.
    splits
        The shared splits, as (dataset, split) pairs.
    dataset_of
        For each shared split, the position of its dataset in `datasets`.
    failed
        Splits × methods: true where the job failed.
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

        methods, splits, row_of = _layout(rows)
        given = row_of >= 0
        failed = given & (rows["status"].to_numpy() != "ok")[row_of]
        self.failures = pd.Series(failed.sum(axis=0), methods)

        shared, compared = _shared(given)
        self.notes = _omissions(methods, splits, given, shared, compared)
        self.methods: list[str] = methods[compared].tolist()
        self.splits: list[tuple[str, int]] = splits[shared].tolist()
        datasets, self._starts, self.dataset_of = np.unique(
            np.array([name for name, _ in self.splits], dtype=object),
            return_index=True,
            return_inverse=True,
        )
        self.datasets: list[str] = datasets.tolist()

        self.failed = failed[shared][:, compared]
        at = row_of[shared][:, compared]
        columns = rows[self.columns].to_numpy(dtype=float).T
        self._values = {
            name: column[at] for name, column in zip(self.columns, columns, strict=True)
        }

    def values(self, column: str) -> np.ndarray:
        """Splits × methods; NaN for a failed job and for an undefined metric."""
        if column not in self._values:
            raise unknown("metric", column, self.columns)
        values = self._values[column]
        return np.where(self.failed | np.isinf(values), np.nan, values)

    def measurable(self, column: str) -> np.ndarray:
        """Which splits count: all but those where the metric is undefined whoever is scored."""
        return ~np.isnan(self.values(column)).all(axis=1) | self.failed.all(axis=1)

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


def _layout(rows: pd.DataFrame) -> tuple[pd.Index, pd.MultiIndex, np.ndarray]:
    """The methods, the splits, and splits × methods of row numbers; -1 where a job is missing."""
    method_of, methods = pd.factorize(rows["method"].to_numpy(), sort=True)
    jobs = pd.MultiIndex.from_arrays([rows["dataset"].to_numpy(), rows["split"].to_numpy()])
    splits = jobs.unique().sort_values()
    row_of = np.full((len(splits), len(methods)), -1)
    row_of[splits.get_indexer(jobs), method_of] = np.arange(len(rows))
    return pd.Index(methods), splits, row_of


def _shared(given: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Masks of the splits that all methods have, and of the methods that do not leave none."""
    shared, compared = np.ones(len(given), dtype=bool), np.zeros(given.shape[1], dtype=bool)
    for method in np.argsort(-given.sum(axis=0), kind="stable"):
        if (shared & given[:, method]).any():
            shared &= given[:, method]
            compared[method] = True
    return shared, compared


def _omissions(
    methods: pd.Index,
    splits: pd.MultiIndex,
    given: np.ndarray,
    shared: np.ndarray,
    compared: np.ndarray,
) -> list[str]:
    notes = []
    if not shared.all():
        lacking = methods[compared & ~given.all(axis=0)]
        cut = splits[~shared].get_level_values(0).unique()
        notes.append(
            f"Methods are compared on the {shared.sum():,} of {counted(len(splits), 'split')} "
            f"that they all have: jobs of {listed(lacking)} are missing on {listed(cut)}."
        )
    if not compared.all():
        apart = listed(methods[~compared])
        notes.append(f"Not ranked, for want of a split shared with the others: {apart}.")
    return notes
