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
        self.failures = (rows["status"] != "ok").groupby(rows["method"]).sum().astype(int)

        numbered = rows[["dataset", "split", "method"]].assign(row=np.arange(len(rows)))
        positions = numbered.pivot(index=["dataset", "split"], columns="method", values="row")
        shared = _shared(positions)
        self.notes = _omissions(positions, shared)
        self.methods: list[str] = list(shared.columns)
        self.splits: list[tuple[str, int]] = list(shared.index)
        self.dataset_of, datasets = pd.factorize(shared.index.get_level_values("dataset"))
        self.datasets: list[str] = list(datasets)
        self._starts = np.unique(self.dataset_of, return_index=True)[1]

        at = shared.to_numpy(dtype=int)
        self.failed = (rows["status"] != "ok").to_numpy(dtype=bool)[at]
        self._values = {name: rows[name].to_numpy(dtype=float)[at] for name in self.columns}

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


def _shared(positions: pd.DataFrame) -> pd.DataFrame:
    """The splits that all methods have, passing over any method that would leave none."""
    given = positions.notna()
    splits = np.ones(len(given), dtype=bool)
    methods = []
    for method in given.sum().sort_values(ascending=False, kind="stable").index:
        if (remaining := splits & given[method].to_numpy()).any():
            splits = remaining
            methods.append(method)
    return positions.loc[splits, sorted(methods)]


def _omissions(positions: pd.DataFrame, shared: pd.DataFrame) -> list[str]:
    notes = []
    if len(shared) < len(positions):
        lacking = shared.columns[positions[shared.columns].isna().any()]
        cut = positions.index.difference(shared.index).get_level_values("dataset").unique()
        notes.append(
            f"Methods are compared on the {len(shared):,} of {counted(len(positions), 'split')} "
            f"that they all have: jobs of {listed(lacking)} are missing on {listed(cut)}."
        )
    if len(apart := positions.columns.difference(shared.columns)):
        notes.append(f"Not ranked, for want of a split shared with the others: {listed(apart)}.")
    return notes
