"""A run as plain data: what a store holds and what a leaderboard publishes.

Fields with a default are those that results of protocol 1 lack.
"""

from dataclasses import dataclass
from typing import Literal, NotRequired, TypedDict, cast

import numpy as np
from pydantic import JsonValue

from imbench.data.dataset import Version
from imbench.data.truth import Truth
from imbench.evaluation.outcome import Outcome


@dataclass(frozen=True, eq=False)
class SplitRecord:
    """The test rows of one outer split.

    Attributes
    ----------
    rows, y_true
        Their int64 numbers in the source, and their int8 class codes.
    weights, row_costs
        As in `Truth`.
    groups
        Their int64 group codes, where the splits keep groups together.
    """

    rows: np.ndarray
    y_true: np.ndarray
    fingerprint: str
    weights: np.ndarray | None = None
    row_costs: np.ndarray | None = None
    groups: np.ndarray | None = None


@dataclass(frozen=True, eq=False)
class DatasetRecord:
    """A dataset without its features.

    Attributes
    ----------
    spec
        Its ``[[datasets]]`` entry, as `DatasetSpec` reads it, with any group or time column that
        it got from elsewhere. A path is as the user wrote it.
    n_positive
        Of several classes, the rows of the rarest.
    cost_matrix
        As in `Truth`.
    labels, class_counts
        Each class's label as text, and its rows.
    description
        What is predicted.
    version
        Set for a sweep's dataset, whose other fields but the name are those of its table.
    """

    name: str
    spec: dict[str, JsonValue]
    fingerprint: str
    n_rows: int
    n_features: int
    n_positive: int
    origin: str
    citation: str
    cost_matrix: tuple[tuple[float, ...], ...] | None
    splits: tuple[SplitRecord, ...]
    labels: tuple[str, ...] = ()
    class_counts: tuple[int, ...] = ()
    n_categorical: int | None = None
    description: str = ""
    domain: str = ""
    licence: str = ""
    version: Version | None = None

    @property
    def table(self) -> str:
        """The name that it shares with its other versions."""
        return self.version.table if self.version else self.name

    @property
    def is_sample(self) -> bool:
        """Whether it was drawn from a larger table. Whole groups can leave a sample short."""
        return isinstance(most := self.spec.get("sample"), int) and self.n_rows > 0.9 * most

    @property
    def is_thinned(self) -> bool:
        return self.spec.get("thin") == self.n_rows

    @property
    def n_classes(self) -> int:
        return len(self.labels) or 2

    @property
    def class_sizes(self) -> np.ndarray:
        """The rows that each class stands for, which are more than it has if it was thinned."""
        counts = np.array(self.class_counts or (self.n_rows - self.n_positive, self.n_positive))
        tested = self.splits[0] if self.is_thinned else None
        if tested is None or tested.weights is None:
            return counts
        rows, weight = (np.bincount(tested.y_true, w, len(counts)) for w in (None, tested.weights))
        return counts * weight / rows.clip(1)

    @property
    def costs(self) -> tuple[float, float] | None:
        """Of a false negative and of a false positive, where two classes have fixed costs."""
        matrix = self.cost_matrix
        return (matrix[1][0], matrix[0][1]) if matrix and len(matrix) == 2 else None

    def truth(self, split: int) -> Truth:
        rows = self.splits[split]
        matrix = None if self.cost_matrix is None else np.array(self.cost_matrix)
        return Truth(rows.y_true, self.n_classes, rows.weights, matrix, rows.row_costs)


@dataclass(frozen=True)
class MethodRecord:
    """A method, with any samplers before it; `fingerprint` hashes its code and its libraries.

    Attributes
    ----------
    base, remedy
        As in `Method`. After samplers, they are the method's name and the samplers'.
    plugin_files
        The names of the plugin files that declare it or its samplers.
    """

    name: str
    description: str
    citation: str
    version: str
    encoding: str
    fingerprint: str
    family: str = ""
    standing: str = ""
    base: str = ""
    remedy: str = ""
    plugin_files: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class JobRecord:
    dataset: str
    method: str
    split: int
    key: str
    outcome: Outcome


class Settings(TypedDict):
    """What must be equal for results to be comparable, as in a suite file."""

    protocol: int
    metric: str
    threshold_metric: str
    seed: int
    splits: dict[str, JsonValue]
    tuning: dict[str, JsonValue]
    limits: dict[str, JsonValue]
    variant: NotRequired[str]
    # The share of rows that can be reviewed, or the least precision, where that is the aim.
    review: NotRequired[float]
    precision: NotRequired[float]
    monotone: NotRequired[dict[str, str]]


@dataclass(frozen=True, eq=False)
class RunRecord:
    """Every finished job of a suite; an interrupted run lacks some.

    Attributes
    ----------
    declarations
        The suite's ``custom_methods``, ``custom_samplers`` and ``sweeps``, as far as it has them.
    """

    suite: str
    description: str
    settings: Settings
    datasets: tuple[DatasetRecord, ...]
    methods: tuple[MethodRecord, ...]
    jobs: tuple[JobRecord, ...]
    declarations: dict[str, list[dict[str, JsonValue]]] | None = None

    @property
    def variant(self) -> str:
        """The one that is ranked unless another is asked for."""
        return self.settings.get("variant", "tuned")

    def split_by(self, dataset: DatasetRecord) -> Literal["time", "group"] | None:
        """What its splits follow; None where they are stratified."""
        splits = self.settings.get("splits", {})
        kind = splits.get("kind")

        def is_named(by: str) -> bool:
            return kind == by or any(keys.get(by) is not None for keys in (dataset.spec, splits))

        if kind != "group" and is_named("time"):
            return "time"
        return "group" if is_named("group") else None

    def repeats(self, dataset: DatasetRecord) -> int:
        """Of a cross-validated dataset. Few positives can make them more than the suite says."""
        return len(dataset.splits) // cast(int, self.settings["splits"]["folds"])

    def test_share(self, dataset: DatasetRecord) -> float:
        """A dataset's test rows over its training rows, summed over its splits."""
        tested = np.array([len(split.rows) for split in dataset.splits])
        # Forward in time, the later periods are no part of the training rows either.
        held_out = tested[::-1].cumsum() if self.split_by(dataset) == "time" else tested
        return float(tested.sum() / max((dataset.n_rows - held_out).sum(), 1))


def cost_matrix_of(costs: tuple[float, float] | None) -> tuple[tuple[float, ...], ...] | None:
    """From the costs of a false negative and of a false positive."""
    return ((0.0, costs[1]), (costs[0], 0.0)) if costs else None
