"""A run as plain data: what a store holds and what a leaderboard publishes."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from imbench.evaluation.outcome import Outcome


@dataclass(frozen=True, eq=False)
class SplitRecord:
    """The test rows of one outer split: their int64 numbers in the source and their int8 labels."""

    rows: np.ndarray
    y_true: np.ndarray
    fingerprint: str


@dataclass(frozen=True, eq=False)
class DatasetRecord:
    """A dataset without its features.

    Attributes
    ----------
    spec
        Its ``[[datasets]]`` entry, as `DatasetSpec` reads it; a path is as the user wrote it.
    costs
        Of a false negative and of a false positive, where the suite gives them.
    """

    name: str
    spec: dict[str, Any]
    fingerprint: str
    n_rows: int
    n_features: int
    n_positive: int
    origin: str
    citation: str
    costs: tuple[float, float] | None
    splits: tuple[SplitRecord, ...]


@dataclass(frozen=True)
class MethodRecord:
    """A method or ``SAMPLER+METHOD`` pair; `fingerprint` hashes its code and its libraries."""

    name: str
    description: str
    citation: str
    version: str
    encoding: str
    fingerprint: str


@dataclass(frozen=True, eq=False)
class JobRecord:
    dataset: str
    method: str
    split: int
    key: str
    outcome: Outcome


@dataclass(frozen=True, eq=False)
class RunRecord:
    """Every finished job of a suite; an interrupted run lacks some.

    Attributes
    ----------
    settings
        What must be equal for results to be comparable, as plain JSON: ``protocol``, ``metric``,
        ``threshold_metric``, ``seed``, ``splits``, ``tuning`` and ``limits``, as in a suite file.
    """

    suite: str
    description: str
    settings: dict[str, Any]
    datasets: tuple[DatasetRecord, ...]
    methods: tuple[MethodRecord, ...]
    jobs: tuple[JobRecord, ...]

    def test_share(self, dataset: DatasetRecord) -> float:
        """A dataset's test rows over its training rows, summed over its splits."""
        tested = np.array([len(split.rows) for split in dataset.splits])
        splits = self.settings.get("splits", {})
        kind, has_times = splits.get("kind"), "time" in splits or "time" in dataset.spec
        # Forward in time, the later periods are no part of the training rows either.
        is_forward = kind == "time" or (has_times and kind != "group")
        held_out = tested[::-1].cumsum() if is_forward else tested
        return float(tested.sum() / max((dataset.n_rows - held_out).sum(), 1))
