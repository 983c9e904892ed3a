"""Level 3: the published labels and splits are those of the datasets."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path, PureWindowsPath

import numpy as np

from imbench.data.dataset import Dataset
from imbench.data.loading import load_dataset
from imbench.data.spec import DatasetSpec, SplitSpec
from imbench.data.splits import outer_splits, repeats_of
from imbench.data.truth import Truth
from imbench.errors import InputError
from imbench.registry.discovery import Registry
from imbench.report.verification.findings import Findings
from imbench.storage.records import DatasetRecord, RunRecord, SplitRecord

# These read only what is installed, whatever reference they are given.
INSTALLED_SOURCES = ("offline:", "rdatasets:")


@dataclass(frozen=True)
class DataAccess:
    """Where paths start, and whether the user vouches for the leaderboard's sources."""

    folder: Path
    trusted: bool

    def permits(self, source: str) -> bool:
        if self.trusted or source.startswith(INSTALLED_SOURCES):
            return True
        # Judged as text first: merely resolving a network path would contact its host.
        if ":" in source or source.startswith("~") or PureWindowsPath(source).anchor:
            return False
        path = (self.folder / source).resolve()
        return path.is_relative_to(self.folder) and path.is_file()


def check_datasets(
    run: RunRecord, access: DataAccess, registry: Registry, findings: Findings
) -> RunRecord:
    """The run with only the datasets that were loaded and found right."""
    right = []
    for record in run.datasets:
        subject = f"The dataset {record.name!r} of {run.suite!r}"
        try:
            splits = SplitSpec.model_validate(run.settings["splits"])
            dataset = _load(record, splits, access, registry)
        except InputError as reason:
            findings.notes.append(f"{subject} was not checked. {reason}")
            continue
        except (ValueError, OSError, RuntimeError) as error:
            findings.faults.append(f"{subject} has a malformed description: {error}")
            continue
        faults = list(_differences(record, dataset, splits, run.settings["seed"]))
        findings.faults += [f"{subject} {fault}" for fault in faults]
        if not faults:
            right.append(record)
    if right:
        findings.confirmed.append(
            f"Labels and splits match {len(right)} of the {len(run.datasets)} datasets of "
            f"{run.suite!r}."
        )
    return replace(run, datasets=tuple(right))


def _load(
    record: DatasetRecord, splits: SplitSpec, access: DataAccess, registry: Registry
) -> Dataset:
    spec = DatasetSpec.model_validate(record.spec)
    if not access.permits(spec.source):
        raise InputError(
            f"Its source {spec.source!r} is neither bundled nor in the leaderboard's folder; "
            "--data permits it."
        )
    return load_dataset(
        spec, registry.sources, folder=access.folder, splits=splits, is_settled=True
    )


def _differences(
    record: DatasetRecord, dataset: Dataset, spec: SplitSpec, seed: int
) -> Iterator[str]:
    counts = tuple(np.bincount(dataset.y, minlength=len(dataset.labels)).tolist())
    n_positive = counts[1] if len(counts) == 2 else min(counts)
    loaded = (dataset.fingerprint, *dataset.X.shape, n_positive)
    stated = (record.fingerprint, record.n_rows, record.n_features, record.n_positive)
    if loaded != stated or record.class_counts not in ((), counts):
        yield f"differs from the table that {record.spec['source']!r} gives here."
        return
    costs = dataset.cost_matrix
    if costs is not None and tuple(map(tuple, costs.tolist())) != record.cost_matrix:
        yield "has other costs than its entry in the suite."
    try:
        # Bounded, so that a leaderboard cannot ask for endless repeats; one too many still shows.
        repeats = min(repeats_of(dataset, spec), len(record.splits) + 1)
        bounded = spec.model_copy(update={"repeats": repeats, "least_positives": None})
        splits = outer_splits(dataset, bounded, seed)
    except InputError as error:
        yield f"cannot be split as its settings say. {error}"
        return
    if len(splits) != len(record.splits):
        yield f"has {len(record.splits)} splits, which is not what its settings give."
        return
    for number, (published, split) in enumerate(zip(record.splits, splits, strict=True)):
        same_test_rows = np.array_equal(published.rows, dataset.rows[split.test])
        if not same_test_rows or published.fingerprint != split.fingerprint:
            yield f"has other rows in split {number} than its settings give."
        elif len(wrong := published.rows[published.y_true != dataset.y[split.test]]):
            yield f"has a wrong label for row {wrong[0]} in split {number} ({len(wrong)} in all)."
        elif not _has_same_amounts(published, dataset.truth.take(split.test)):
            yield f"has other weights or costs in split {number} than its table."


def _has_same_amounts(published: SplitRecord, truth: Truth) -> bool:
    pairs = [(published.weights, truth.weights), (published.row_costs, truth.row_costs)]
    return all(a is b if a is None or b is None else np.array_equal(a, b) for a, b in pairs)
