"""Who wins where: rankings within kinds of dataset."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from imbench.ranking.comparison import Comparison, compare
from imbench.ranking.grid import Grid
from imbench.storage.records import DatasetRecord

# Fixed, so that a subset means the same on every leaderboard.
EDGES = {
    "imbalance ratio": (5, 20, 100),
    "rows": (1_000, 10_000, 100_000),
    "positives": (50, 500),
}
ASPECTS = (*EDGES, "categorical columns", "positive class", "domain")
CATEGORICAL = ("none", "under half", "half or more")


@dataclass(frozen=True, eq=False)
class Subset:
    """The methods ranked on the datasets whose `aspect` is as `label` says."""

    aspect: str
    label: str
    grid: Grid
    comparison: Comparison


def subsets(
    grid: Grid, datasets: Iterable[DatasetRecord], *, metric: str, greater_is_better: bool
) -> list[Subset]:
    """In the order of `ASPECTS`, without those that put every dataset into the same subset."""
    members = defaultdict(set)
    for dataset in datasets:
        if dataset.name in grid.datasets:
            for aspect, (position, label) in _places(dataset).items():
                members[ASPECTS.index(aspect), position, label].add(dataset.name)
    found = []
    for (number, _, label), names in sorted(members.items()):
        if len(names) < len(grid.datasets):
            part = grid.only(names)
            ranked = compare(part, metric=metric, greater_is_better=greater_is_better)
            found.append(Subset(ASPECTS[number], label, part, ranked))
    return [subset for subset in found if subset.comparison.methods]


def imbalance_ratio(dataset: DatasetRecord) -> float:
    """The rows of the largest class over those of the smallest."""
    sizes = dataset.class_sizes
    return float(sizes.max() / (sizes.min() or 1))


def _places(dataset: DatasetRecord) -> dict[str, tuple[int, str]]:
    """For each aspect that the record knows, the position and the label of its subset."""
    values = imbalance_ratio(dataset), dataset.n_rows, dataset.n_positive
    places = {
        aspect: _band(value, edges)
        for (aspect, edges), value in zip(EDGES.items(), values, strict=True)
    }
    if (categorical := dataset.n_categorical) is not None:
        position = 0 if not categorical else 1 if 2 * categorical < dataset.n_features else 2
        places["categorical columns"] = position, CATEGORICAL[position]
    is_split_off = bool(dataset.spec.get("split_off"))
    places["positive class"] = (1, "split off") if is_split_off else (0, "natural")
    if dataset.domain:
        places["domain"] = 0, dataset.domain
    return places


def _band(value: float, edges: tuple[int, ...]) -> tuple[int, str]:
    position = bisect_right(edges, value)
    if position == 0:
        return position, f"under {edges[0]:,}"
    if position == len(edges):
        return position, f"{edges[-1]:,} or more"
    return position, f"{edges[position - 1]:,} to {edges[position]:,}"
