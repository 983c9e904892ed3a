"""Each method's score along the values of a sweep."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from imbench.planning.sweeps import Sweep, swept_name, value_text
from imbench.ranking.grid import Grid
from imbench.ranking.significance import margin
from imbench.storage.records import RunRecord

COLUMNS = ["sweep", "method", "value", "score", "datasets", "change", "low", "high"]
# A sweep's name, a method, and its scores as tables × values.
Curve = tuple[str, str, pd.DataFrame]


def sweep_table(
    run: RunRecord, scores: pd.DataFrame, order: Sequence[str], *, metric: str, variant: str
) -> pd.DataFrame:
    """A row per sweep, method (in this `order`) and value, which is given as text.

    ``score`` is the mean over the ``datasets`` on which the method has a score at every value.
    ``change`` is its difference from the first value's, with a 95% interval over those datasets.
    """
    apart = scores.copy(deep=False)
    apart.attrs["tables"] = {}
    means = Grid(apart, variant).dataset_means(metric)
    rows = []
    for sweep, method, table in _curves(run, means, order):
        if len(complete := table.dropna()):
            values = complete.to_numpy().T
            change = (values - values[0]).mean(axis=1)
            half = margin(values - values[0], 0) if len(complete) > 1 else np.nan
            numbers = np.column_stack([values.mean(axis=1), change, change - half, change + half])
            rows += [
                (sweep, method, value, score, len(complete), *difference)
                for value, (score, *difference) in zip(table.columns, numbers, strict=True)
            ]
    return pd.DataFrame(rows, columns=COLUMNS)


def dataset_sweeps(run: RunRecord) -> Iterator[tuple[str, pd.DataFrame]]:
    """Each change of the training rows, with the datasets' names as tables × values."""
    versions = {dataset.version: dataset.name for dataset in run.datasets if dataset.version}
    for change in sorted({version.change for version in versions}):
        names = {(v.table, v.value): name for v, name in versions.items() if v.change == change}
        if change != "imbalance_ratio":
            names |= {(table, 0.0): table for table, _ in names}
        yield change, pd.Series(names).unstack().sort_index(axis=1).rename(columns=value_text)


def method_sweeps(run: RunRecord) -> Iterator[tuple[str, str, dict[str, str]]]:
    """Each swept parameter's title and method, with the name of the method at each value."""
    known = {method.name for method in run.methods}
    for sweep in map(Sweep.model_validate, (run.declarations or {}).get("sweeps", [])):
        if (method := sweep.method) and (parameter := sweep.parameter):
            names = {value_text(v): swept_name(method, parameter, v) for v in sweep.values}
            if names := {value: name for value, name in names.items() if name in known}:
                yield f"{parameter} of {method}", method, names


def _curves(run: RunRecord, means: pd.DataFrame, order: Sequence[str]) -> Iterator[Curve]:
    for change, layout in dataset_sweeps(run):
        for method in filter(means.columns.__contains__, order):
            yield change, method, layout.map(means[method].get).astype(float)
    originals = means.index.intersection([d.name for d in run.datasets if not d.version])
    for title, method, names in method_sweeps(run):
        yield (
            title,
            method,
            means.reindex(originals, columns=names.values()).set_axis(list(names), axis=1),
        )
