"""The figures of a paper, each with its caption."""

from collections.abc import Iterator, Sequence
from math import ceil, floor

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter, StrMethodFormatter

from imbench.ranking.comparison import Comparison
from imbench.ranking.differences import SEPARATED
from imbench.ranking.evidence import Evidence
from imbench.ranking.tuning import TuningCurves, is_logarithmic
from imbench.report.paper.canvas import COLOURS, GREY, label, new_figure, one_line_each
from imbench.report.paper.frames import Findings
from imbench.report.paper.sheets import change_names, effect_kinds

# In inches.
LINE, BAR = 0.16, 0.08
# With more methods or longer names, the usual form leaves its axis too little room.
MOST_METHODS, LONGEST_NAME = 16, 22
Groups = list[tuple[int, int]]


def critical_difference(comparison: Comparison, evidence: Evidence) -> Figure:
    """Mean ranks, with a bar across each run of methods that cannot be separated."""
    names, ranks = list(map(label, comparison.methods)), comparison.mean_ranks.tolist()
    is_small = len(names) <= MOST_METHODS and max(map(len, names)) <= LONGEST_NAME
    return (_usual if is_small else _on_its_side)(names, ranks, evidence.groups)


def _usual(names: list[str], ranks: list[float], groups: Groups) -> Figure:
    on_left = ceil(len(ranks) / 2)
    names_start = BAR * (len(groups) + 1) + LINE / 2
    depth = names_start + LINE * on_left
    figure = new_figure(depth + 0.5)
    axes = figure.subplots()
    low = floor(ranks[0])
    high = max(ceil(ranks[-1]), low + 1)
    reach = 0.03 * (high - low)
    for position, (name, rank) in enumerate(zip(names, ranks, strict=True)):
        is_left = position < on_left
        y = names_start + LINE * (position if is_left else len(ranks) - 1 - position)
        edge = low - reach if is_left else high + reach
        axes.plot([rank, rank, edge], [0, y, y], color=GREY, linewidth=0.6, clip_on=False)
        text = f"{name}  {rank:.2f} " if is_left else f" {rank:.2f}  {name}"
        axes.text(edge, y, text, ha="right" if is_left else "left", va="center")
    for number, (first, last) in enumerate(groups, start=1):
        ends = [ranks[first] - reach / 6, ranks[last] + reach / 6]
        axes.plot(ends, [BAR * number] * 2, color=COLOURS[0], linewidth=2, clip_on=False)
    axes.set(xlim=(low, high), ylim=(depth, 0), yticks=[], xlabel="Mean rank")
    axes.xaxis.set(ticks_position="top", label_position="top")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.spines["top"].set_visible(True)
    axes.spines[["left", "bottom"]].set_visible(False)
    return figure


def _on_its_side(names: list[str], ranks: list[float], groups: Groups) -> Figure:
    figure = new_figure(0.6 + LINE * len(names))
    axes, bars = figure.subplots(1, 2, sharey=True, width_ratios=[3, 1])
    axes.plot(ranks, range(len(ranks)), "o", color=COLOURS[0], markersize=4)
    one_line_each(axes, [f"{name}  {rank:5.2f}" for name, rank in zip(names, ranks, strict=True)])
    axes.set(xlabel="Mean rank")
    # A bar takes the first lane in which the bar before it has clearly ended.
    ends: dict[int, int] = {}
    for first, last in groups:
        lane = next((lane for lane, end in ends.items() if end + 1 < first), len(ends))
        ends[lane] = last
        bars.vlines(lane, first - 0.3, last + 0.3, color=COLOURS[0], linewidth=2)
    bars.set(xlim=(-1, max(len(ends), 8)), xticks=[], xlabel="Not separated", axisbelow=True)
    bars.grid(axis="y", color="#eeeeee")
    bars.tick_params(left=False)
    bars.spines[:].set_visible(False)
    return figure


MARKERS = "osD^vPX"
MOST_EFFECTS_DRAWN = 60
FILLED = "Lines are 95% intervals, and a filled point is significant after Holm's correction."


def figures(findings: Findings) -> Iterator[tuple[str, Figure, str]]:
    """The name, the figure and the caption of each one that the results allow."""
    tables, ranked, metric = findings.tables, findings.comparison, findings.metric.name
    if len(ranked.datasets) > 1 and len(ranked.methods) > 1:
        evidence = findings.study.evidence(findings.metric, findings.variant)
        caption = (
            f"Mean ranks by {metric} over {len(ranked.datasets)} datasets. A bar joins methods of "
            "which no two differ, by Wilcoxon's test with Holm's correction for all pairs."
        )
        yield "critical-difference", critical_difference(ranked, evidence), caption
    if len(rivals := tables["rivals"]):
        method = rivals["method"].iloc[0]
        figure = _intervals(rivals, list(rivals["rival"]), f"Lead of {label(method)} in {metric}")
        yield "rivals", figure, f"The lead of {method} over each rival. {FILLED}"
    if len(effects := tables["effects"]):
        means = effects["method"] == ""
        shown = effects[means | (effects["kind"] == "remedy")]
        shown = shown if len(shown) <= MOST_EFFECTS_DRAWN else effects[means]
        changes = zip(change_names(shown), shown["method"], strict=True)
        names = [method or f"{change}, mean over methods" for change, method in changes]
        caption = f"The gain from each change. {effect_kinds(findings)} {FILLED}"
        yield "effects", _intervals(shown, names, f"Gain in {metric}"), caption
    for number, (sweep, table) in enumerate(tables["sweeps"].groupby("sweep", sort=False), start=1):
        caption = f"Mean {metric} along {sweep}."
        yield f"sweep-{number}", _sweep(table, str(sweep), metric), caption
    if len(times := tables["time"]):
        caption = (
            f"Mean {metric} against the time to fit. The line joins the methods that no other "
            "beats on both. Methods are numbered in the order of the ranking."
        )
        yield "time", _time(times, list(tables["ranking"]["method"]), metric), caption
    searched, curves = findings.tuning
    for number, method in enumerate(tables["ranking"]["method"], start=1):
        if method in curves:
            caption = (
                f"The tuning of {method}, by the gain over its defaults in {searched} on the inner "
                "folds: the mean of the best so far, and finished trials by each parameter."
            )
            yield f"tuning-{number}", _tuning(curves[method]), caption


def _tuning(curves: TuningCurves) -> Figure:
    columns = min(len(curves.points) + 1, 4)
    rows = len(curves.points) // columns + 1
    figure = new_figure(1.7 * rows)
    axes = figure.add_subplot(rows, columns, 1)
    axes.plot(range(1, len(curves.best) + 1), curves.best, color=COLOURS[0])
    axes.set(xlabel="Trials", ylabel="Gain")
    axes.xaxis.set_major_locator(MaxNLocator(4, integer=True))
    for place, (name, points) in enumerate(curves.points.items(), start=2):
        axes, values = figure.add_subplot(rows, columns, place), points["value"]
        axes.axhline(0, color=GREY, linewidth=0.8)
        shown = values if values.dtype == float else list(map(label, values))
        axes.scatter(shown, points["gain"], 6, COLOURS[0], alpha=0.6, linewidths=0)
        axes.set(xlabel=label(name))
        if is_logarithmic(values):
            axes.set_xscale("log")
            axes.xaxis.set(
                major_formatter=StrMethodFormatter("{x:g}"), minor_formatter=NullFormatter()
            )
    return figure


def _intervals(table: pd.DataFrame, names: Sequence[str], title: str) -> Figure:
    figure = new_figure(0.7 + 0.16 * len(table))
    axes, lines = figure.subplots(), range(len(table))
    axes.axvline(0, color=GREY, linewidth=0.8)
    axes.hlines(lines, table["low"], table["high"], color=COLOURS[0], linewidth=1.2)
    faces = [COLOURS[0] if standing in SEPARATED else "white" for standing in table["standing"]]
    axes.scatter(table["difference"], lines, 18, faces, edgecolors=COLOURS[0], zorder=3)
    one_line_each(axes, list(map(label, names)))
    axes.set(xlabel=title)
    return figure


def _sweep(table: pd.DataFrame, sweep: str, metric: str) -> Figure:
    """The values are evenly spaced, as they need not be numbers. The first methods have colours."""
    figure = new_figure(3.0)
    axes, values = figure.subplots(), list(table["value"].unique())
    key = {}
    for number, (method, own) in enumerate(table.groupby("method", sort=False)):
        x = [values.index(value) for value in own["value"]]
        if number < len(COLOURS):
            colour, marker = COLOURS[number], MARKERS[number]
            (line,) = axes.plot(x, own["score"], color=colour, marker=marker, markersize=4)
            key[label(str(method))] = line
        else:
            key["others"] = axes.plot(x, own["score"], color="#cccccc", linewidth=0.6, zorder=1)[0]
    axes.set_xticks(range(len(values)), map(label, values))
    axes.set(xlabel=label(sweep), ylabel=label(metric))
    figure.legend(list(key.values()), list(key), loc="outside right upper")
    return figure


def _time(table: pd.DataFrame, order: list[str], metric: str) -> Figure:
    """Points carry numbers and a key gives the names, which would otherwise cover each other."""
    table = table.assign(
        number=[order.index(name) + 1 for name in table["method"]],
        fit_seconds=table["fit_seconds"].clip(lower=1e-6),
    )
    listed = table.sort_values("number")
    names = [f"{number}  {label(name)}" for number, name in listed[["number", "method"]].to_numpy()]
    columns = max(min(110 // (max(map(len, names)) + 5), 5), 1)
    figure = new_figure(3.8 + 0.14 * ceil(len(names) / columns))
    axes, best = figure.subplots(), table[table["unbeaten"]]
    axes.step(best["fit_seconds"], best["score"], where="post", color=COLOURS[0], linewidth=1)
    for row in table.to_dict("records"):
        at, colour = (row["fit_seconds"], row["score"]), COLOURS[0] if row["unbeaten"] else GREY
        axes.plot(*at, "o", color=colour, markersize=3.5)
        axes.annotate(row["number"], at, (2, 2), textcoords="offset points", fontsize=7)
    axes.set(xscale="log", xlabel="Seconds to fit", ylabel=label(metric))
    axes.xaxis.set(major_formatter=StrMethodFormatter("{x:g}"), minor_formatter=NullFormatter())
    span = table["fit_seconds"].max() / table["fit_seconds"].min()
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if span < 1000 else (1,)))
    if span < 5:
        axes.set_xscale("linear")
    marks = [
        Line2D([], [], color=COLOURS[0] if unbeaten else GREY, marker="o", markersize=3.5, ls="")
        for unbeaten in listed["unbeaten"]
    ]
    spacing = {"labelspacing": 0.25, "handletextpad": 0, "columnspacing": 0.5}
    figure.legend(marks, names, loc="outside lower center", ncols=columns, fontsize=7, **spacing)
    return figure
