"""The data that the pages' scripts load: a suite's outline, and a file for each metric.

A line is one dataset: a power of ten, and the scores in those units as little-endian 32-bit
integers, method after method for each variant. ``static/scripts/data.js`` reads it.
"""

import json
from base64 import b64encode
from collections.abc import Mapping, Sequence
from math import isnan
from typing import Any

import numpy as np

from imbench.evaluation.outcome import VARIANTS
from imbench.ranking.differences import Difference
from imbench.ranking.effects import remedies
from imbench.ranking.grid import Grid
from imbench.ranking.significance import ALPHA, MOST_EXACT, denoised, half_width
from imbench.ranking.study import Study
from imbench.ranking.subsets import imbalance_ratio
from imbench.ranking.sweeps import dataset_sweeps, method_sweeps
from imbench.ranking.verdict import CLOSE, SURELY_CLOSE
from imbench.ranking.wording import settled
from imbench.registry.records import Metric
from imbench.report.site.details import classes
from imbench.report.site.formats import metric_label
from imbench.report.site.scored_suite import ScoredSuite
from imbench.storage.records import DatasetRecord
from imbench.storage.score_table import TIMES

# In place of a mean: no value, a value on some splits only, failed on all, and not applicable.
UNDEFINED, INCOMPLETE, FAILED, ABSENT = range(-(2**31), -(2**31) + 4)
LARGEST = 2e9
FINEST_EXPONENT = -10
# Scores such as 1/1024 lie exactly between two units, where their last bit would decide.
OFF_CENTRE = 0.5031415


def score_lines(
    suite: ScoredSuite, column: str, variants: Sequence[str] = VARIANTS
) -> list[tuple[int, str, list[bool]]]:
    """For each dataset of each part; last comes whether it counts, by variant."""
    lines = []
    for part in (part for part in suite.parts if part.datasets):
        grids = [part.grids[variant] for variant in variants]
        cells = [_cells(grid, column, suite.method_names) for grid in grids]
        means, states = (np.hstack(side) for side in zip(*cells, strict=True))
        counts = np.column_stack([_by_dataset(g, g.measurable(column)) > 0 for g in grids])
        lines += [
            (*_packed(*row), c) for *row, c in zip(means, states, counts.tolist(), strict=True)
        ]
    return lines


def failures(suite: ScoredSuite, variant: str) -> list[list[int]]:
    """The line, the method and the number of its failed jobs, wherever there are any."""
    grids = [part.grids[variant] for part in suite.parts if part.datasets]
    tables = [_spread(g, _by_dataset(g, g.failed), suite.method_names, 0) for g in grids]
    counts = np.vstack(tables) if tables else np.zeros((0, 0))
    return [[line, at, int(counts[line, at])] for line, at in np.argwhere(counts).tolist()]


def _cells(grid: Grid, column: str, methods: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """Datasets × methods: the means, and why any is missing."""
    has_value = _by_dataset(grid, ~np.isnan(grid.values(column))) > 0
    always_failed = _by_dataset(grid, ~grid.failed) == 0
    states = np.select(
        [grid.absent, has_value, always_failed], [ABSENT, INCOMPLETE, FAILED], UNDEFINED
    )
    means = np.where(grid.absent, np.nan, grid.mean_matrix(column))
    return _spread(grid, means, methods, np.nan), _spread(grid, states, methods, ABSENT)


def _by_dataset(grid: Grid, flags: np.ndarray) -> np.ndarray:
    starts = np.flatnonzero(np.diff(grid.dataset_of, prepend=-1))
    return np.add.reduceat(flags.astype(int), starts)


def _spread(grid: Grid, table: np.ndarray, methods: list[str], filler: float) -> np.ndarray:
    """With a column for every method of the suite, whether the grid has it or not."""
    whole = np.full((len(table), len(methods)), filler)
    whole[:, [methods.index(name) for name in grid.methods]] = table
    return whole


def _packed(means: np.ndarray, states: np.ndarray) -> tuple[int, str]:
    known = np.isfinite(means)
    distinct, position = np.unique(denoised(means[known]), return_inverse=True)
    largest = max(np.abs(distinct).max(initial=0), LARGEST * 10.0**FINEST_EXPONENT)
    exponent = int(np.ceil(round(np.log10(largest / LARGEST), 6)))
    units = np.floor(distinct / float(f"1e{exponent}") + OFF_CENTRE)
    # Scores that differ stay apart, however close, so that the browser's ranks are exact.
    steps = np.arange(len(units))
    codes = states.astype("<i4")
    codes[known] = (np.maximum.accumulate(units - steps) + steps)[position]
    return exponent, b64encode(codes.tobytes()).decode()


DECIMALS = 6
# The imbalance ratio from which a class counts as rare.
RARE = 20


def script(path: str, content: Mapping[str, Any]) -> dict[str, str]:
    """A script, not JSON, because browsers let a page opened from disk load nothing else.

    Each item of a list has its own line, so that adding a dataset adds a line.
    """
    fields = [
        f"{_json(key)}:[\n" + ",\n".join(map(_json, value)) + "\n]"
        if isinstance(value, list)
        else f"{_json(key)}:{_json(value)}"
        for key, value in content.items()
    ]
    return {path: f"receive({_json(path)},{{\n" + ",\n".join(fields) + "\n});\n"}


def _json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":")).replace("<", r"\u003c")


def data_files(suite: ScoredSuite, suites: Sequence[ScoredSuite]) -> dict[str, str]:
    files = script(suite.at.outline, _outline(suite) | {"rarer": _rarer(suite, suites)})
    for variant in VARIANTS:
        times = {column: score_lines(suite, column, [variant]) for column in TIMES}
        files |= script(suite.at.times(variant), times)
    for metric in suite.measures:
        content = {
            "lines": score_lines(suite, metric.name),
            "views": [_view(suite, metric, variant) for variant in VARIANTS],
        }
        files |= script(suite.at.scores(metric.name), content)
    return files


def _outline(suite: ScoredSuite) -> dict[str, Any]:
    run, at = suite.run, suite.at
    ranked = suite.parts[0].datasets
    records = {dataset.table: dataset for dataset in reversed(run.datasets)}
    records |= {dataset.name: dataset for dataset in run.datasets}
    remedied, ratios = remedies(run.methods), {m.name: r for r, m in suite.costs.items()}
    freedoms = np.arange(1, len(ranked))
    return {
        "name": suite.name,
        "page": at.board,
        "metric": suite.metric.name,
        "variant": run.variant,
        "aims": [
            run.settings["metric"],
            run.settings["threshold_metric"] or run.settings["metric"],
        ],
        "alpha": ALPHA,
        "mostExact": MOST_EXACT,
        "quantiles": tuple(round(settled(t), DECIMALS) for t in half_width(np.ones(1), freedoms)),
        "times": {variant: at.times(variant) for variant in VARIANTS},
        "failures": {variant: failures(suite, variant) for variant in VARIANTS},
        "metrics": [
            {
                "name": metric.name,
                "label": metric_label(metric.name),
                "description": metric.description,
                "sign": 1 if metric.greater_is_better else -1,
                "ofLabels": metric.is_of_labels,
                "cost": ratios.get(metric.name),
                "file": at.scores(metric.name),
            }
            for metric in suite.measures
        ],
        "methods": [
            {"name": m.name, "family": m.family, "page": at.method(m.name)}
            | ({"isBlend": True} if m.name in suite.blends else {})
            | ({"isOwn": True} if m.standing == "own" else {})
            | ({"remedy": remedied[m.name]} if m.name in remedied else {})
            for m in run.methods
        ],
        "datasets": [
            {"name": suite.study.label(name) if part.is_ranked else name, "ranked": part.is_ranked}
            | _facts(suite, records[name])
            for part in suite.parts
            for name in part.datasets
        ],
        "sweeps": sweep_layouts(suite),
        "searched": suite.searched and metric_label(suite.searched.name),
        "close": (CLOSE, SURELY_CLOSE),
        "kinds": [
            {
                "aspect": subset.aspect,
                "label": subset.label,
                "datasets": [ranked.index(name) for name in subset.grid.datasets],
            }
            for subset in suite.study.subsets(suite.metric, run.variant)
        ],
    }


def _facts(suite: ScoredSuite, dataset: DatasetRecord) -> dict[str, Any]:
    facts = {"table": dataset.table, "page": suite.at.dataset(dataset.name)}
    truths = map(dataset.truth, range(len(dataset.splits)))
    share = np.mean([np.average(truth.y == 1, weights=truth.weights) for truth in truths])
    several = {"classes": classes(dataset), "curves": suite.at.curves(dataset.name)}
    own = several if dataset.n_classes > 2 else {"share": round(settled(share), DECIMALS)}
    return facts | {"ratio": round(imbalance_ratio(dataset), 1)} | own


def _rarer(suite: ScoredSuite, suites: Sequence[ScoredSuite]) -> dict[str, Any] | None:
    """The other suite with the most tables of two classes of which one is rare, if it has more."""

    def rare(own: ScoredSuite) -> list[float]:
        tables = (d for d in own.run.datasets if d.n_classes == 2 and not d.version)
        return [ratio for ratio in map(imbalance_ratio, tables) if ratio >= RARE]

    other = max(suites, key=lambda own: len(rare(own)))
    if len(ratios := rare(other)) <= len(rare(suite)):
        return None
    ends = round(min(ratios)), round(max(ratios))
    return {"name": other.name, "page": other.at.board, "datasets": len(ratios), "ratios": ends}


def sweep_layouts(suite: ScoredSuite) -> list[dict[str, Any]]:
    """For each table its dataset at each value and, where a parameter is swept, the methods."""
    names = [name for part in suite.parts for name in part.datasets]
    place = {name: at for at, name in enumerate(names)}
    found: list[dict[str, Any]] = []
    for change, layout in dataset_sweeps(suite.run):
        tables = layout.map(place.get).dropna().astype(int).to_numpy().tolist()
        found.append({"name": change, "values": list(layout.columns), "tables": tables})
    originals = [place[d.name] for d in suite.run.datasets if not d.version and d.name in place]
    for title, method, swept in method_sweeps(suite.run):
        variants = {"name": method, "methods": list(map(suite.method_names.index, swept.values()))}
        tables = [[at] * len(swept) for at in originals]
        found.append({"name": title, "values": [*swept], "tables": tables, "variants": variants})
    return found


def _view(suite: ScoredSuite, metric: Metric, variant: str) -> dict[str, Any]:
    """What the browser cannot derive from the means, for the view of all datasets."""
    study, names = suite.study_of(metric), suite.method_names
    comparison = study.comparison(metric, variant)
    failed = study.grids[variant].failures.reindex(names, fill_value=0)
    view: dict[str, Any] = {"notes": comparison.notes, "failed": failed.tolist()}
    if len(comparison.datasets) == 1:
        view["tests"] = _tests_on_one_dataset(study, metric, variant)
    if ratings := suite.ratings(metric, variant):
        view["ratings"] = [ratings.get(name) for name in names]
    return view


def _tests_on_one_dataset(study: Study, metric: Metric, variant: str) -> dict[str, Any] | None:
    """These rest on splits and test rows, which the browser does not get."""
    if (verdict := study.verdict(metric, variant)) is None:
        return None
    pairs = []
    for name in [verdict.method, *verdict.rivals]:
        own = study.verdict(metric, variant, against=name)
        rivals = own.rivals.items() if own else ()
        pairs += [[name, rival, _row(lead)] for rival, lead in rivals if name < rival]
    return {
        "basis": verdict.basis,
        "oneSplit": len(study.comparison(metric, variant).splits) == 1,
        "rivals": [[name, _row(lead)] for name, lead in verdict.rivals.items()],
        "pairs": pairs,
        "groups": study.evidence(metric, variant).groups,
        "effects": [
            [e.kind, e.change, e.method, e.base, _row(e.gain)] for e in study.effects(metric)
        ],
    }


def _row(lead: Difference) -> list[Any]:
    numbers = lead.mean, lead.low, lead.high, lead.p_value, lead.adjusted_p
    rounded = [None if isnan(x) else round(settled(x), DECIMALS) + 0.0 for x in numbers]
    return [lead.wins, lead.ties, lead.losses, *rounded, lead.standing]
