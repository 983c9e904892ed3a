"""Signs that a dataset would give a falsely good, or a meaningless, result."""

import logging
from collections.abc import Iterator

import numpy as np
import pandas as pd

from imbench.data.columns.cells import cell_text
from imbench.data.dataset import Dataset
from imbench.data.judging.leaks import leaks
from imbench.data.split_columns import split_in_words
from imbench.data.target import MOST_GRADES, with_rows

logger = logging.getLogger(__name__)

# Five test rows of the rarer class in each of five folds.
FEW_ROWS = 25


def risks(dataset: Dataset) -> list[str]:
    """A warning for each thing that would falsify a comparison on this dataset."""
    unquestioned = [
        name for name in dataset.X if f"Column {name!r}" not in " ".join(dataset.questions)
    ]
    return [*_class_sizes(dataset), *leaks(dataset, unquestioned), *_duplicates(dataset)]


def warn_about(dataset: Dataset) -> None:
    found = split_in_words(dataset.settled) if dataset.settled.get("split") == "auto" else ""
    for warning in filter(None, (*dataset.notes, found, *risks(dataset))):
        logger.warning("%s: %s", dataset.name, warning)


def _several_classes(dataset: Dataset) -> Iterator[str]:
    counts = dict(zip(map(cell_text, dataset.labels), np.bincount(dataset.y), strict=True))
    if small := {label: rows for label, rows in counts.items() if rows < FEW_ROWS}:
        yield (
            f"Too few rows in the classes {with_rows(small)}: scores depend much on the luck of "
            "the split."
        )
    if len(counts) > MOST_GRADES and not isinstance(dataset.labels[0], str):
        yield (
            f"The target's {len(counts)} different numbers are taken as classes, without an order. "
            "If they measure a quantity, bin it into a few classes first."
        )


def _class_sizes(dataset: Dataset) -> Iterator[str]:
    if len(dataset.labels) > 2:
        yield from _several_classes(dataset)
        return
    negatives, positives = np.bincount(dataset.y, minlength=2)
    count, kind = min((positives, "positives"), (negatives, "negatives"))
    if count < FEW_ROWS:
        yield f"Too few {kind}: with only {count}, scores depend much on the luck of the split."
    if positives > 2 * negatives:
        yield (
            f"The positive class {dataset.labels[1]!r} is the majority ({positives:,} of "
            f"{len(dataset.y):,} rows), so recall and precision do not describe the rare class."
        )


def _duplicates(dataset: Dataset) -> Iterator[str]:
    rows = pd.DataFrame(
        {"features": pd.util.hash_pandas_object(dataset.X, index=False).to_numpy(), "y": dataset.y}
    )
    # Copies that share their group or time stay on one side of every split.
    for name, values in (("group", dataset.groups), ("time", dataset.times)):
        if values is not None:
            rows[name] = values
    if rows.shape[1] > 2:
        rows = rows.drop_duplicates()
    if copies := rows.duplicated(["features", "y"]).sum():
        yield (
            f"{copies:,} of {len(dataset.y):,} rows are duplicates of others and can straddle "
            "folds, which rewards memorising. If they are the same cases, remove the copies or "
            "split by `group`."
        )
