"""Showing how a table was read, before any method runs on it."""

from dataclasses import asdict, dataclass
from os import PathLike, fspath
from typing import Any

import numpy as np

from imbench.data.arrays import as_frame
from imbench.data.columns.cells import cell_text
from imbench.data.dataset import Dataset
from imbench.data.judging.risks import risks
from imbench.data.loading import load_dataset
from imbench.data.spec import DatasetSpec, SplitSpec
from imbench.data.split_columns import split_in_words
from imbench.data.splits import outer_splits
from imbench.errors import InputError
from imbench.options import TableOptions, takes
from imbench.registry.discovery import Registry


@dataclass(frozen=True, kw_only=True)
class Inspection:
    """What imbench makes of a table.

    Attributes
    ----------
    classes
        The rows of each label.
    positives, negatives, positive_label, negative_label
        None where there are more than two classes.
    imbalance_ratio
        The largest class's rows per row of the smallest.
    class_count_cv
        The coefficient of variation of the class counts: their standard deviation (of the
        population) over their mean. It is 0 for balanced classes, and below 1 for two.
    positives_per_fold
        In each test part; empty for more than two classes, or if the table cannot be split, which
        `warnings` then explains.
    columns, missing, distinct
        By feature: ``numeric`` or ``categorical``, the missing values, the different values.
    notes
        What was done while reading.
    warnings
        What would falsify a comparison.
    """

    name: str
    rows: int
    features: int
    classes: dict[str, int]
    positives: int | None
    negatives: int | None
    positive_label: str | None
    negative_label: str | None
    imbalance_ratio: float
    class_count_cv: float
    positives_per_fold: list[int]
    columns: dict[str, str]
    missing: dict[str, int]
    distinct: dict[str, int]
    notes: list[str]
    warnings: list[str]

    def to_dict(self) -> dict[str, Any]:
        """The same as plain values, ready for JSON."""
        return asdict(self)

    def __str__(self) -> str:
        notes = [f"Note: {note}" for note in self.notes]
        warnings = [f"Warning: {warning}" for warning in self.warnings]
        sections = (self._summary(), self._column_table(), notes + warnings)
        return "\n\n".join("\n".join(map(_printable, lines)) for lines in sections if lines)

    def _summary(self) -> list[str]:
        title = f"{self.name}: {self.rows:,} rows, {self.features:,} features"
        imbalance = [
            f"Imbalance ratio     {self.imbalance_ratio:.2f} to 1",
            f"Class-count CV      {self.class_count_cv:.2f} (coefficient of variation)",
        ]
        if self.positives is None:
            classes = [
                f"Class               {label}: {rows:,} rows ({rows / self.rows:.1%})"
                for label, rows in self.classes.items()
            ]
            return [f"{title}, {len(classes)} classes", *classes, *imbalance]
        per_fold = ", ".join(map(str, self.positives_per_fold)) or "cannot be split"
        return [
            title,
            f"Positive class      {self.positive_label}: {self.positives:,} rows "
            f"({self.positives / self.rows:.1%})",
            f"Negative class      {self.negative_label}: {self.negatives:,} rows",
            *imbalance,
            f"Positives per fold  {per_fold}",
        ]

    def _column_table(self) -> list[str]:
        rows = [("Column", "Kind", "Missing", "Distinct")] + [
            (name, kind, f"{self.missing[name]:,}", f"{self.distinct[name]:,}")
            for name, kind in self.columns.items()
        ]
        width = max(len(name) for name, *_ in rows)
        return [f"{a:<{width}}  {b:<11}  {c:>9}  {d:>9}" for a, b, c, d in rows]


@takes(TableOptions)
def inspect(table: Any, **options: Any) -> Inspection:
    """Read a table as `compare` would, and report on it.

    Parameters
    ----------
    table
        A file, a ``prefix:reference`` or any data frame.

    Examples
    --------
    >>> import imbench
    >>> german = imbench.inspect("offline:german")
    >>> german.rows, german.positives, german.columns["purpose"]
    (1000, 300, 'categorical')
    """
    frame = None if isinstance(table, str | PathLike) else as_frame(table)
    source = fspath(table) if frame is None else "table"
    given = TableOptions.of(options)
    entry = given.among(DatasetSpec.model_fields)
    spec, splits = DatasetSpec.of(source=source, **entry), SplitSpec.of(folds=given.folds)
    dataset = load_dataset(spec, Registry(given.plugin).sources, frame=frame)
    return _describe(dataset, splits, given.seed)


def _describe(dataset: Dataset, splits: SplitSpec, seed: int) -> Inspection:
    counts = np.bincount(dataset.y)
    warnings, per_fold = [*dataset.questions, *risks(dataset)], []
    try:
        per_fold = [
            int(dataset.y[split.test].sum()) for split in outer_splits(dataset, splits, seed)
        ]
    except InputError as error:
        warnings.append(str(error))
    X, labels = dataset.X, [cell_text(label) for label in dataset.labels]
    is_binary = len(labels) == 2
    return Inspection(
        name=dataset.name,
        rows=len(X),
        features=X.shape[1],
        classes=dict(zip(labels, counts.tolist(), strict=True)),
        positives=int(counts[1]) if is_binary else None,
        negatives=int(counts[0]) if is_binary else None,
        positive_label=labels[1] if is_binary else None,
        negative_label=labels[0] if is_binary else None,
        imbalance_ratio=float(counts.max() / counts.min()),
        class_count_cv=float(counts.std() / counts.mean()),
        positives_per_fold=per_fold if is_binary else [],
        columns={name: "categorical" if X[name].dtype == "category" else "numeric" for name in X},
        missing={name: int(X[name].isna().sum()) for name in X},
        distinct={name: X[name].nunique() for name in X},
        notes=[*dataset.notes, *filter(None, [split_in_words(dataset.settled)])],
        warnings=warnings,
    )


def _printable(line: str) -> str:
    """The line without control characters, which a terminal would obey."""
    return "".join(character if character.isprintable() else " " for character in line)
