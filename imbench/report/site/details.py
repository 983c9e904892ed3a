"""What the pages of a dataset and of a method say in words."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from imbench.data import listing
from imbench.data.dataset import Version
from imbench.ranking.wording import counted, listed
from imbench.report.site.formats import shortened
from imbench.report.site.scored_suite import ScoredSuite
from imbench.storage.records import DatasetRecord

GUIDING_SUITES = ("real", "rare")


def classes(dataset: DatasetRecord) -> list[tuple[str, int]]:
    """Each label with its rows; a label is empty where the results do not have it."""
    counts = dataset.class_counts or (dataset.n_rows - dataset.n_positive, dataset.n_positive)
    return list(zip(dataset.labels or ("", ""), counts, strict=True))


def suites_by_positives(suites: list[ScoredSuite]) -> list[tuple[ScoredSuite, float, float]]:
    """The suites for choosing a method, with their least and greatest percentage of positives."""
    found = []
    for suite in suites:
        sizes = [dataset.class_sizes for dataset in suite.run.datasets]
        if suite.name in GUIDING_SUITES and all(len(own) == 2 for own in sizes):
            shares = [100 * own[1] / own.sum() for own in sizes]
            found.append((suite, min(shares), max(shares)))
    return sorted(found, key=lambda entry: -entry[2])


def splitting(suite: ScoredSuite, dataset: DatasetRecord) -> str:
    """How the rows were divided between training and testing."""
    settings: dict[str, Any] = suite.run.settings["splits"]
    by, n_splits = suite.run.split_by(dataset), len(dataset.splits)
    named = {**settings, **dataset.spec}

    def column(role: str) -> str:
        names = listing.listed(named.get(role, settings.get("column")))
        if len(names) > 3:
            return f" (rows that agree in {len(names)} columns)"
        shown = ", ".join(map(repr, names))
        return f" (the column{'s' * (len(names) > 1)} {shown})" if names else ""

    if by == "time":
        return (
            f"{counted(n_splits, 'split')} forward in time{column('time')}: a model is tested "
            "only on rows that are later than its training rows."
        )
    if settings["kind"] == "holdout":
        share = f"{100 * settings['test_size']:g}%"
        how = f"{counted(n_splits, 'random split')}, with {share} of the rows held out for testing"
    else:
        repeats = suite.run.repeats(dataset)
        how = f"{settings['folds']}-fold cross-validation"
        how += f", repeated {repeats} times" if repeats > 1 else ""
    if by == "group":
        return f"{how}. The rows of one group{column('group')} are never on both sides of a split."
    return f"{how}, stratified so that each class keeps its share."


def training_change(version: Version) -> str:
    """What a sweep did to the training rows."""
    if version.change == "imbalance_ratio":
        return f"Training rows thinned to an imbalance ratio of {version.value:g}"
    share = f"{100 * version.value:g}%"
    if version.change == "label_noise":
        return f"{share} of each smaller class's training labels swapped with the largest class's"
    return f"About {share} of the training rows' cells emptied"


def with_versions(datasets: Sequence[DatasetRecord]) -> list[DatasetRecord]:
    """Each table, followed by its sweeps' versions in rising order."""
    tables = list(dict.fromkeys(dataset.table for dataset in datasets))

    def place(dataset: DatasetRecord) -> tuple[int, str, float]:
        version = dataset.version or Version(dataset.table, "", 0)
        return tables.index(version.table), version.change, version.value

    return sorted(datasets, key=place)


def failures(suite: ScoredSuite, method: str) -> list[dict[str, str]]:
    """A method's jobs without a result, by cause. Tracebacks stay in the results."""
    splits = defaultdict(list)
    for dataset in suite.run.datasets:
        for job in suite.jobs[dataset.name, method]:
            if (outcome := job.outcome).status != "ok":
                reason = shortened(outcome.error.partition("\n")[0])
                splits[dataset.name, outcome.status.replace("_", " "), reason].append(job.split)
    return [
        {
            "dataset": dataset,
            "status": status,
            "reason": reason,
            "splits": f"split{'s' * (len(numbers) > 1)} {listed(map(str, numbers))}",
        }
        for (dataset, status, reason), numbers in splits.items()
    ]
