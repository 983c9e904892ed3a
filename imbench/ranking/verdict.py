"""A leaderboard's conclusion, and the same in a few plain sentences."""

from dataclasses import dataclass, replace
from math import isnan
from typing import Literal

import numpy as np

from imbench.errors import InputError
from imbench.ranking.comparison import Comparison, RowSource, side_by_side, with_result
from imbench.ranking.differences import Difference, Standing
from imbench.ranking.evidence import datasets_needed, friedman_p
from imbench.ranking.grid import Grid
from imbench.ranking.significance import ALPHA
from imbench.ranking.wording import counted, duration, fixed, listed, settled

Basis = Literal["datasets", "rows", "splits", "none"]


@dataclass(frozen=True)
class Verdict:
    """How one method stands against every other that has a result.

    Attributes
    ----------
    method, named
        The winner, unless the user named a method.
    rivals
        The lead of `method` over each, in the order of the ranking.
    basis
        What the tests rest on: several datasets, one table's rows and splits, its splits alone, or
        nothing (one split, without its rows).
    friedman_p
        Where it is given and is not below 5%, every rival counts as tied.
    cheapest
        Of `method` and the ranked rivals close to it, the quickest to fit that never failed; None
        if none is close. A rival is close if it is tied and not behind by its own interval.
    """

    method: str
    named: bool
    rivals: dict[str, Difference]
    basis: Basis
    friedman_p: float | None
    cheapest: str | None

    @property
    def tied(self) -> list[str]:
        return self._where("tied")

    @property
    def worse(self) -> list[str]:
        """The rivals that are worse than `method`."""
        return self._where("better")

    @property
    def better(self) -> list[str]:
        """The rivals that are better than `method`."""
        return self._where("worse")

    def _where(self, standing: Standing) -> list[str]:
        return [name for name, lead in self.rivals.items() if lead.standing == standing]


def judge(
    grid: Grid,
    comparison: Comparison,
    *,
    test_share: float,
    against: str | None = None,
    rows: RowSource | None = None,
) -> Verdict | None:
    """The verdict on the winner or on the method `against`; None if no method has a result.

    `test_share` is the number of test rows over the number of training rows in a split. It and
    `rows` matter for a single dataset only.
    """
    finished = with_result(comparison)
    if against is not None and against not in finished:
        raise InputError(f"{against!r} has no score to compare; the leaderboard's notes say why.")
    if comparison.failed.all():
        return None
    method = finished[0] if against is None else against
    others = [name for name in finished if name != method]
    rivals = side_by_side(comparison, method, others, test_share=test_share, rows=rows)

    # A winner is picked after the fact, so the field must first be shown to differ at all.
    overall = friedman_p(comparison) if against is None else None
    if overall is not None and overall >= ALPHA:
        rivals = {name: replace(lead, standing="tied") for name, lead in rivals.items()}

    basis = _basis(comparison, bool(rows and others and rows(method, others)))
    # With many rivals and few datasets even a useless method is tied, and it is always quickest.
    close = [name for name, lead in rivals.items() if lead.standing == "tied" and not lead.low > 0]
    cheapest = _cheapest(grid, [method, *close]) if close and basis != "none" else None
    return Verdict(method, against is not None, rivals, basis, overall, cheapest)


def _basis(comparison: Comparison, has_rows: bool) -> Basis:
    if len(comparison.datasets) > 1:
        return "datasets"
    return "rows" if has_rows else "splits" if len(comparison.splits) > 1 else "none"


def _cheapest(grid: Grid, methods: list[str]) -> str | None:
    seconds = grid.means("fit_seconds")[methods].to_numpy()
    return None if np.isnan(seconds).all() else methods[np.nanargmin(seconds)]


TESTS = {
    "datasets": "Wilcoxon signed-rank test",
    "rows": "corrected t-test over test rows and splits",
    "splits": "corrected resampled t-test",
}
MOST_SIZES_GIVEN = 3


def sentences(
    grid: Grid, comparison: Comparison, verdict: Verdict | None, *, metric: str
) -> list[str]:
    """Who leads and by how much, who is tied, who is worse, and which of the tied is cheapest."""
    if verdict is None:
        return [f"No method has a complete result for {metric}, so there is no winner."]
    said = [
        _headline(grid, comparison, verdict, metric),
        _lead(verdict, metric),
        _error_rates(grid, verdict.method),
        *_separation(comparison, verdict),
        _cheapest_in_words(grid, verdict),
        _failures(grid),
    ]
    return [sentence for sentence in said if sentence]


def _headline(grid: Grid, comparison: Comparison, verdict: Verdict, metric: str) -> str:
    name, datasets = verdict.method, counted(len(comparison.datasets), "dataset")
    ranks = dict(zip(comparison.methods, comparison.mean_ranks, strict=True))
    if name not in ranks:
        return f"{name} has no rank, and is compared on those of the {datasets} where it applies."
    if len(comparison.datasets) == 1:
        standing = f"{metric} {fixed(grid.dataset_means(metric)[name].iloc[0], 3)}"
    else:
        standing = f"mean rank {fixed(ranks[name], 2)} by {metric} over {datasets}"
    if not verdict.rivals:
        return f"{name} is the only method with a result: {standing}."
    if ahead := sum(rank < ranks[name] for rank in ranks.values()):
        return f"{name} has rank {ahead + 1} of {len(ranks)}, with {standing}."
    if level := [rival for rival in verdict.rivals if ranks.get(rival) == ranks[name]]:
        return f"{listed([name, *level])} share first place, with {standing}."
    return f"{name} ranks first, with {standing}."


def _lead(verdict: Verdict, metric: str) -> str:
    """Over the best of the rivals."""
    if not verdict.rivals:
        return ""
    rival, lead = next(iter(verdict.rivals.items()))
    opening = f"The lead of {verdict.method} over {rival} in {metric} is"
    if not lead.count:
        return ""
    if isnan(lead.low):
        unit = "dataset" if verdict.basis == "datasets" else "split"
        return f"{opening} {fixed(lead.mean, 3)}, and one {unit} cannot show how uncertain that is."
    mean, low, high = _figures(lead)
    why = ": ranks count wins, not their size" if float(mean) < 0 and not verdict.named else ""
    return f"{opening} {mean} on average (95% interval {low} to {high}){why}."


def _figures(lead: Difference, sign: int = 1) -> list[str]:
    digits = 4 if 0 < settled(max(abs(lead.mean), lead.high - lead.mean)) < 0.005 else 3
    ends = sorted([sign * lead.low, sign * lead.high])
    return [fixed(value, digits) for value in (sign * lead.mean, *ends)]


def _error_rates(grid: Grid, method: str) -> str:
    if not {"recall", "specificity"} <= set(grid.columns):
        return ""
    recall, specificity = (grid.dataset_means(name)[method] for name in ("recall", "specificity"))
    if recall.isna().all() or specificity.isna().all():
        return ""
    where = " on the datasets it finished" if recall.isna().any() else ""
    return (
        f"{method} catches {fixed(100 * recall.mean(), 1)}% of the positives (recall) and clears "
        f"{fixed(100 * specificity.mean(), 1)}% of the negatives (specificity){where}."
    )


def _separation(comparison: Comparison, verdict: Verdict) -> list[str]:
    name, n_rivals = verdict.method, len(verdict.rivals)
    if not n_rivals:
        return []
    if verdict.basis == "none":
        return ["The evidence cannot separate the methods: that takes several splits."]
    if verdict.friedman_p is not None and verdict.friedman_p >= ALPHA:
        test = f"Friedman's test, p = {fixed(verdict.friedman_p, 2)}"
        return [f"The evidence cannot separate any of the methods ({test})."]
    one_split = len(comparison.splits) == 1
    test = "corrected t-test over test rows" if one_split else TESTS[verdict.basis]
    test += f" at {ALPHA:.0%}"
    if n_rivals > 1:
        test += f", with Holm's correction for {n_rivals:,} rivals"
    if 1 < len(comparison.datasets) < (needed := datasets_needed(n_rivals)):
        test += f"; it needs at least {needed} datasets"
    if not verdict.tied:
        opening = f"The evidence separates {name} from every other method with a result ({test})."
    else:
        others = "any other method" if len(verdict.tied) == n_rivals > 2 else listed(verdict.tied)
        opening = f"The evidence cannot separate {name} from {others} ({test})."
    return [
        opening,
        _sizes(verdict, verdict.better, "Better", -1),
        _sizes(verdict, verdict.worse, "Worse", 1),
        _disagreement(verdict),
        "With one split, how much fits vary is assumed, not measured." if one_split else "",
    ]


def _disagreement(verdict: Verdict) -> str:
    leads = verdict.rivals.values()
    if not any(lead.standing != "tied" and lead.low <= 0 <= lead.high for lead in leads):
        return ""
    return "The test uses ranks, so it can separate a pair whose mean difference is uncertain."


def _sizes(verdict: Verdict, rivals: list[str], title: str, sign: int) -> str:
    """The first few with their intervals, and the others with the range of their differences."""
    if not rivals:
        return ""
    shown = len(rivals) if len(rivals) <= MOST_SIZES_GIVEN + 1 else MOST_SIZES_GIVEN
    parts = [
        "{} by {} ({} to {})".format(name, *_figures(verdict.rivals[name], sign))
        for name in rivals[:shown]
    ]
    if rest := [sign * verdict.rivals[name].mean for name in rivals[shown:]]:
        between = f"{fixed(min(rest), 3)} to {fixed(max(rest), 3)}"
        parts.append(f"and, by {between}, {listed(rivals[shown:])}")
    return f"{title} than {verdict.method}: {'; '.join(parts)}."


def _cheapest_in_words(grid: Grid, verdict: Verdict) -> str:
    if verdict.cheapest is None:
        return ""
    seconds = grid.means("fit_seconds")
    times = duration(seconds[verdict.cheapest])
    if verdict.cheapest != verdict.method and not isnan(seconds[verdict.method]):
        times += f", against {duration(seconds[verdict.method])} for {verdict.method}"
    lead = verdict.rivals.get(verdict.cheapest)
    price = f", and trails by {_figures(lead)[0]} on average" if lead and lead.mean > 0 else ""
    return (
        f"Of the closely tied methods, {verdict.cheapest} is the quickest to fit ({times}){price}."
    )


def _failures(grid: Grid) -> str:
    failures = grid.failures[grid.failures > 0]
    if failures.empty:
        return ""
    return (
        f"{counted(failures.sum(), 'job')} of {listed(failures.index)} failed; "
        "a method ranks last on any dataset where it failed."
    )
