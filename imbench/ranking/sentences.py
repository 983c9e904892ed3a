"""A verdict in a few plain sentences. The site's ``sentences.js`` chooses the same `phrases`."""

from math import isnan

from imbench.ranking.comparison import Comparison
from imbench.ranking.differences import Difference, datasets_needed
from imbench.ranking.grid import Grid
from imbench.ranking.phrases import say
from imbench.ranking.significance import ALPHA
from imbench.ranking.verdict import Verdict
from imbench.ranking.wording import counted, duration, fixed, listed, settled

MOST_SIZES_GIVEN = 3


def sentences(
    grid: Grid, comparison: Comparison, verdict: Verdict | None, *, metric: str
) -> list[str]:
    """Who leads and by how much, who is tied, who is worse, and which of the tied is cheapest."""
    if verdict is None:
        return [say("no winner", metric=metric)]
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
        return say("unranked", name=name, datasets=datasets)
    standing = say("mean rank", value=fixed(ranks[name], 2), metric=metric, datasets=datasets)
    if len(comparison.datasets) == 1:
        score = grid.dataset_means(comparison.metric)[name].iloc[0]
        standing = say("score", metric=metric, value=fixed(score, 3))
    if not verdict.rivals:
        return say("alone", name=name, standing=standing)
    if ahead := sum(rank < ranks[name] for rank in ranks.values()):
        return say("place", name=name, place=ahead + 1, methods=len(ranks), standing=standing)
    if level := [rival for rival in verdict.rivals if ranks.get(rival) == ranks[name]]:
        return say("level", names=listed([name, *level]), standing=standing)
    return say("first", name=name, standing=standing)


def _lead(verdict: Verdict, metric: str) -> str:
    """Over the best of the rivals."""
    rival, lead = next(iter(verdict.rivals.items()), ("", None))
    if lead is None or not lead.count:
        return ""
    names = {"name": verdict.method, "rival": rival, "metric": metric}
    if isnan(lead.low):
        unit = "dataset" if verdict.basis == "datasets" else "split"
        return say("lone lead", **names, mean=fixed(lead.mean, 3), unit=unit)
    mean, low, high = _figures(lead)
    why = say("behind") if float(mean) < 0 and not verdict.named else ""
    return say("lead", **names, mean=mean, low=low, high=high, why=why)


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
        return [say("one split")]
    rivals, one_split = counted(n_rivals, "rival"), len(comparison.splits) == 1
    if len(verdict.untested) == n_rivals:
        return [say("too few", rivals=rivals, needed=datasets_needed(n_rivals))]
    if verdict.friedman_p is not None and verdict.friedman_p >= ALPHA:
        return [say("no difference", p=fixed(verdict.friedman_p, 2))]
    test = say("rows alone" if one_split else verdict.basis)
    test = say("corrected test" if n_rivals > 1 else "test", test=test, rivals=rivals)
    others = say("any other") if len(verdict.tied) == n_rivals > 2 else listed(verdict.tied)
    is_clear = not verdict.tied and not verdict.untested
    return [
        say("separated", name=name, test=test) if is_clear else "",
        say("tied", name=name, others=others, test=test) if verdict.tied else "",
        say("untested", names=listed(verdict.untested)) if verdict.untested else "",
        _sizes(verdict, verdict.better, "Better", -1),
        _sizes(verdict, verdict.worse, "Worse", 1),
        _disagreement(verdict),
        "With one split, how much fits vary is assumed, not measured." if one_split else "",
    ]


def _disagreement(verdict: Verdict) -> str:
    leads = (verdict.rivals[name] for name in (*verdict.better, *verdict.worse))
    if not any(lead.low <= 0 <= lead.high for lead in leads):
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
        other = duration(seconds[verdict.method])
        times = say("times", own=times, other=other, name=verdict.method)
    lead = verdict.rivals.get(verdict.cheapest)
    price = say("price", mean=_figures(lead)[0]) if lead and lead.mean > 0 else ""
    return say("quickest", name=verdict.cheapest, times=times, price=price)


def _failures(grid: Grid) -> str:
    failures = grid.failures[grid.failures > 0]
    if failures.empty:
        return ""
    return (
        f"{counted(failures.sum(), 'job')} of {listed(failures.index)} failed; "
        "a method ranks last on any dataset where it failed."
    )
