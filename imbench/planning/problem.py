"""A dataset with the outer and inner splits that every method gets."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path

import numpy as np
import pandas as pd

from imbench.data.dataset import Dataset, Version
from imbench.data.judging.settling import OR_RANDOM
from imbench.data.loading import load_dataset
from imbench.data.spec import DatasetSpec, SplitSpec
from imbench.data.split_columns import split_in_words
from imbench.data.splits import Split, inner_splits, outer_splits
from imbench.data.truth import Truth
from imbench.errors import InputError
from imbench.planning.suite import SuiteSpec
from imbench.planning.sweeps import version_of
from imbench.registry.discovery import Registry
from imbench.registry.fingerprint import digest

ROWS_BEHIND_A_SEED = 256


@dataclass(frozen=True, eq=False)
class Problem:
    """`seeds` has one for each outer split, which all the methods share.

    A sweep's problem has a `version`, and the `original` that it was made from.
    """

    spec: DatasetSpec
    dataset: Dataset
    splits: SplitSpec
    outer: list[Split]
    inner: list[list[Split]]
    seeds: list[int]
    version: Version | None = None
    original: "Problem | None" = None

    @cached_property
    def split_hashes(self) -> list[str]:
        return [
            digest([split.fingerprint for split in (outer, *inner)])
            for outer, inner in zip(self.outer, self.inner, strict=True)
        ]

    def out_of_fold_truth(self, split: int) -> Truth:
        """For the rows that a job's out-of-fold scores belong to, in their order."""
        return self.dataset.truth.take(np.concatenate([fold.test for fold in self.inner[split]]))


def load_problem(
    spec: DatasetSpec,
    suite: SuiteSpec,
    registry: Registry,
    folder: Path,
    frame: pd.DataFrame | None = None,
    *,
    is_settled: bool = False,
) -> Problem:
    spec, dataset = load_entry(spec, suite, registry, folder, frame, is_settled=is_settled)
    with explaining_splits(dataset):
        outer = outer_splits(dataset, suite.splits, suite.seed)
        inner = _inner(dataset, outer, suite)
    seeds = [_seed(suite.seed, n, _glimpse(dataset, split.train)) for n, split in enumerate(outer)]
    return Problem(spec, dataset, suite.splits, outer, inner, seeds)


def load_entry(
    spec: DatasetSpec,
    suite: SuiteSpec,
    registry: Registry,
    folder: Path,
    frame: pd.DataFrame | None = None,
    *,
    is_settled: bool = False,
) -> tuple[DatasetSpec, Dataset]:
    """The entry with all that reading has settled, as results store it, and its dataset."""
    spec = spec.model_copy(update={"costs": spec.costs or suite.costs})
    dataset = load_dataset(
        spec,
        registry.sources,
        folder=folder,
        frame=frame,
        splits=suite.splits,
        is_settled=is_settled,
    )
    if dataset.questions:
        raise InputError(f"Dataset {dataset.name!r}: " + "\n  ".join(dataset.questions))
    return spec.with_keys(dataset.settled), dataset


@contextmanager
def explaining_splits(dataset: Dataset) -> Iterator[None]:
    """Splits that cannot be made may be of a kind that the user never asked for."""
    try:
        yield
    except InputError as error:
        if dataset.settled.get("split") != "auto":
            raise
        raise InputError(f"{error} {split_in_words(dataset.settled)} {OR_RANDOM}") from None


def swept_problems(problems: list[Problem], suite: SuiteSpec) -> list[Problem]:
    """The versions that the suite's sweeps make. They keep the seeds: only the rows differ."""
    by_name, made = {problem.dataset.name: problem for problem in problems}, []
    for version in dict.fromkeys(v for sweep in suite.sweeps for v in sweep.versions(by_name)):
        original = by_name[version.table]
        dataset, outer = version_of(original.dataset, original.outer, version, suite.seed)
        changed = replace(original, dataset=dataset, version=version, original=original)
        made.append(replace(changed, outer=outer, inner=_inner(dataset, outer, suite)))
    return made


def _inner(dataset: Dataset, outer: list[Split], suite: SuiteSpec) -> list[list[Split]]:
    folds = suite.tuning.inner_folds
    return [
        inner_splits(dataset, split.train, suite.splits, folds, _seed(suite.seed, n))
        for n, split in enumerate(outer)
    ]


def _seed(*parts: int | str) -> int:
    return int(digest(parts)[:7], 16)


def _glimpse(dataset: Dataset, train: np.ndarray) -> str:
    """Tells datasets apart by some training rows: no test row, and no name, can move a seed."""
    rows = train[:: max(len(train) // ROWS_BEHIND_A_SEED, 1)]
    glimpse = sha256(dataset.y[rows].tobytes())
    for _, column in dataset.X.iloc[rows].items():
        values = column.to_numpy() if column.dtype.kind == "f" else pd.factorize(column)[0]
        glimpse.update((np.nan_to_num(values) + 0.0).astype("<f8").tobytes())
    return glimpse.hexdigest()
