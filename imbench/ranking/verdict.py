"""A leaderboard's conclusion in a few plain sentences."""

from math import comb

import numpy as np
import pandas as pd

from imbench.ranking.comparison import Comparison, compare
from imbench.ranking.evidence import Evidence, datasets_needed, weigh
from imbench.ranking.grid import Grid
from imbench.ranking.significance import ALPHA, margin
from imbench.ranking.wording import counted, fixed, listed, settled


def verdict(
    scores: pd.DataFrame, *, metric: str, variant: str, greater_is_better: bool, test_share: float
) -> str:
    """Who leads, by how much, and whom the evidence cannot separate from the leader.

    `test_share` is the number of test rows over the number of training rows in a split. It
    corrects the t-test on a single dataset for the overlap between training sets.
    """
    grid = Grid(scores, variant)
    comparison = compare(grid, metric=metric, greater_is_better=greater_is_better)
    evidence = weigh(comparison, test_share=test_share)
    return " ".join(sentences(grid, comparison, evidence, metric=metric, test_share=test_share))


def sentences(
    grid: Grid, comparison: Comparison, evidence: Evidence, *, metric: str, test_share: float
) -> list[str]:
    """The verdict, from parts that the caller has already computed."""
    if comparison.failed.all():
        return [f"No method has a complete result for {metric}, so there is no winner."]
    finished = np.flatnonzero(~comparison.failed.all(axis=0))
    winner, *rivals = finished.tolist()
    said = [_headline(grid, comparison, winner, rivals, metric)]
    if rivals:
        said.append(_lead(comparison, winner, rivals[0], metric, test_share))
    said.append(_error_rates(grid, comparison.methods[winner]))
    if rivals:
        said.append(_separation(comparison, evidence, winner, rivals))
    return [sentence for sentence in [*said, _failures(grid)] if sentence]


def _headline(
    grid: Grid, comparison: Comparison, winner: int, rivals: list[int], metric: str
) -> str:
    name, ranks = comparison.methods[winner], comparison.mean_ranks
    if len(comparison.datasets) == 1:
        standing = f"{metric} {fixed(grid.dataset_means(metric)[name].iloc[0], 3)}"
    else:
        datasets = counted(len(comparison.datasets), "dataset")
        standing = f"mean rank {fixed(ranks[winner], 2)} by {metric} over {datasets}"
    if not rivals:
        return f"{name} is the only method with a result: {standing}."
    if level := [comparison.methods[rival] for rival in rivals if ranks[rival] == ranks[winner]]:
        return f"{listed([name, *level])} share first place, with {standing}."
    return f"{name} ranks first, with {standing}."


def _lead(comparison: Comparison, winner: int, second: int, metric: str, test_share: float) -> str:
    differences = comparison.units[:, winner] - comparison.units[:, second]
    lead = differences.mean()
    names = comparison.methods[winner], comparison.methods[second]
    opening = f"The lead of {names[0]} over {names[1]} in {metric} is"
    if len(differences) == 1:
        return f"{opening} {fixed(lead, 3)}, and one split cannot show how uncertain that is."
    half = float(margin(differences, test_share if len(comparison.datasets) == 1 else 0.0))
    digits = 4 if 0 < settled(max(abs(lead), half)) < 0.005 else 3
    mean, low, high = (fixed(value, digits) for value in (lead, lead - half, lead + half))
    why = ": ranks count wins, not their size" if float(mean) < 0 else ""
    return f"{opening} {mean} on average (95% interval {low} to {high}){why}."


def _error_rates(grid: Grid, winner: str) -> str:
    if not {"recall", "specificity"} <= set(grid.columns):
        return ""
    recall, specificity = (grid.dataset_means(name)[winner] for name in ("recall", "specificity"))
    where = " on the datasets it finished" if recall.isna().any() else ""
    return (
        f"{winner} catches {fixed(100 * recall.mean(), 1)}% of the positives (recall) and clears "
        f"{fixed(100 * specificity.mean(), 1)}% of the negatives (specificity){where}."
    )


def _separation(comparison: Comparison, evidence: Evidence, winner: int, rivals: list[int]) -> str:
    name, n_datasets = comparison.methods[winner], len(comparison.datasets)
    if len(comparison.split_scores) == 1:
        return "The evidence cannot separate the methods: that takes several splits."
    if evidence.friedman_p is not None and evidence.friedman_p >= ALPHA:
        test = f"Friedman's test, p = {fixed(evidence.friedman_p, 2)}"
        return f"The evidence cannot separate any of the methods ({test})."
    test = "corrected resampled t-test" if n_datasets == 1 else "Wilcoxon signed-rank test"
    test += f" at {ALPHA:.0%}"
    if (pairs := comb(len(comparison.methods), 2)) > 1:
        test += f", made stricter by Holm's correction for {pairs:,} pairs of methods"
    close = [comparison.methods[rival] for rival in rivals if not evidence.separated[winner, rival]]
    if not close:
        return f"The evidence separates {name} from every other method with a result ({test})."
    if 1 < n_datasets < (needed := datasets_needed(len(comparison.methods))):
        test += f"; it needs at least {needed} datasets"
    others = "any other method" if len(close) == len(rivals) > 2 else listed(close)
    return f"The evidence cannot separate {name} from {others} ({test})."


def _failures(grid: Grid) -> str:
    failures = grid.failures[grid.failures > 0]
    if failures.empty:
        return ""
    return (
        f"{counted(failures.sum(), 'job')} of {listed(failures.index)} failed; "
        "a method ranks last on any dataset where it failed."
    )
