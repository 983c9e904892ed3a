"""A method's search space, and what its tuning chose on each dataset."""

import json
import re
from collections import Counter, defaultdict
from statistics import median_low
from typing import Any

from imbench.evaluation.outcome import ParameterRecord
from imbench.planning.sweeps import Sweep
from imbench.ranking.tuning import is_logarithmic, tuning_curves
from imbench.ranking.wording import counted, settled
from imbench.report.site.formats import shortened
from imbench.report.site.scored_suite import ScoredSuite
from imbench.storage.records import JobRecord
from imbench.storage.trials import rounded, trial_table

SEARCHED_VARIANTS = ("tuned", "thresholded")


def search_space(suite: ScoredSuite, method: str) -> dict[str, dict[str, str]]:
    """Each tuned parameter's default, range and meaning, in words."""
    texts: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    passed: set[str] = set()
    for dataset in suite.run.datasets:
        for job in _finished(suite, dataset.name, method):
            for variant in job.outcome.provenance["variants"].values():
                passed.update(variant["params"])
            for name, record in _described(job).items():
                for key, value in record.items():
                    texts[name][key].add(_text(value))
    for name in _fixed(suite, method):
        texts.pop(name, None)
    for name in texts.keys() - passed:
        # A draw that the space turns into other parameters is recorded with the default None.
        if texts[name]["default"] == {"None"} and texts[name]["meaning"] == {""}:
            texts[name]["default"] = {"–"}
    return {
        name: {key: _general(seen) for key, seen in texts[name].items()} for name in sorted(texts)
    }


def _fixed(suite: ScoredSuite, method: str) -> set[str]:
    """What the suite has set for a method of its own. Older results list it as tuned."""
    declared: Any = suite.run.declarations or {}
    sweeps = map(Sweep.model_validate, declared.get("sweeps", []))
    swept = [each.model_dump() for sweep in sweeps for each in sweep.methods()]
    customs = (c for c in [*declared.get("custom_methods", []), *swept] if c["name"] == method)
    return {name for custom in customs for name in custom.get("params", ())}


def tuning_lines(suite: ScoredSuite) -> list[list[Any]]:
    """A method, its best gain by trials, and each parameter's values with their gains."""
    if suite.searched is None:
        return []
    trials = trial_table(suite.run, suite.metrics).map(rounded, na_action="ignore")
    curves = tuning_curves(trials, greater_is_better=suite.searched.greater_is_better)

    def short(values: Any) -> list[Any]:
        return [float(f"{settled(v):.3g}") + 0.0 if isinstance(v, float) else v for v in values]

    return [
        [
            method,
            short(own.best),
            [
                [
                    name,
                    bool(is_logarithmic(each["value"])),
                    short(each["value"]),
                    short(each["gain"]),
                ]
                for name, each in own.points.items()
            ],
        ]
        for method, own in curves.items()
    ]


def _general(texts: set[str]) -> str:
    return min(texts) if len(texts) == 1 else f"depends on the data, such as {min(texts)}"


def choice_lines(suite: ScoredSuite, method: str) -> list[list[Any]]:
    """The method, a dataset, its median threshold, and each searched variant's parameters."""
    lines = []
    for dataset in suite.run.datasets:
        if jobs := _finished(suite, dataset.name, method):
            records = [job.outcome.provenance["variants"]["thresholded"] for job in jobs]
            thresholds = [record["threshold"] for record in records if "threshold" in record]
            threshold = _text(median_low(thresholds)) if thresholds else None
            chosen = [_members(jobs) or _chosen(jobs, v) for v in SEARCHED_VARIANTS]
            lines.append([method, dataset.name, threshold, *chosen])
    return lines


def _finished(suite: ScoredSuite, dataset: str, method: str) -> list[JobRecord]:
    return [job for job in suite.jobs[dataset, method] if job.outcome.status == "ok"]


def _described(job: JobRecord) -> dict[str, ParameterRecord]:
    return job.outcome.provenance.get("parameters", {})


def _chosen(jobs: list[JobRecord], variant: str) -> str:
    """A line for each parameter. A split on which the defaults won counts with its default."""
    values = defaultdict(list)
    chosen = [job.outcome.provenance["variants"][variant]["params"] for job in jobs]
    drawn = {name for params in chosen for name in params}
    for job, params in zip(jobs, chosen, strict=True):
        defaults = {name: record["default"] for name, record in _described(job).items()}
        for name, value in (defaults | params).items():
            if name in drawn:
                values[name].append(value)
    lines = [f"{name} = {_typical(values[name], len(jobs))}" for name in sorted(values)]
    if untouched := chosen.count({}):
        lines.append(f"The defaults won on {untouched} of {counted(len(jobs), 'split')}.")
    return "\n".join(lines)


def _members(jobs: list[JobRecord]) -> str:
    """An ensemble's mean weights, the largest first."""
    weights: dict[str, float] = defaultdict(float)
    for job in jobs:
        for name, weight in job.outcome.provenance.get("members", {}).items():
            weights[name] += weight / len(jobs)
    ordered = sorted((-round(weight, 2), name) for name, weight in weights.items())
    return "\n".join(f"{name}: weight {-weight:.2f}" for weight, name in ordered if weight)


def _typical(values: list[Any], n_splits: int) -> str:
    """A median only of every split's value; otherwise the commonest, with its count."""
    unit = "%" * all(re.fullmatch(r"\d+(\.\d+)?%", str(value)) for value in values)
    if unit or all(type(value) in (int, float) for value in values):
        numbers = [float(value[:-1]) for value in values] if unit else values
        low, middle, high = (_text(pick(numbers)) + unit for pick in (min, median_low, max))
        if len(values) == n_splits:
            return middle if low == high else f"{middle} ({low} to {high})"
        return (low if low == high else f"{low} to {high}") + _how_often(len(values), n_splits)
    text, count = Counter(map(_text, values)).most_common(1)[0]
    return text + _how_often(count, n_splits)


def _text(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.0f}" if 1000 <= abs(value) < 1e9 else f"{value:.3g}"
    is_nested = isinstance(value, dict | list)
    return shortened(json.dumps(value, sort_keys=True) if is_nested else str(value))


def _how_often(count: int, n_splits: int) -> str:
    return "" if count == n_splits else f" (on {count} of {n_splits} splits)"
