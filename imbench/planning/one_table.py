"""The suite and the plan for one table, from options in place of a suite file."""

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path
from typing import Any

import pandas as pd

from imbench.data.arrays import as_frame, with_column
from imbench.data.listing import is_list_like, listed
from imbench.data.spec import DatasetSpec
from imbench.errors import InputError
from imbench.options import AimOptions, CompareOptions
from imbench.planning.lineup import lineup
from imbench.planning.plan import Plan, plan_run
from imbench.planning.suite import IN_MEMORY, SuiteSpec, validate_suite
from imbench.registry.discovery import Registry


def plan_table(table: Any, y: Any, registry: Registry, options: CompareOptions) -> Plan:
    suite, frame = table_suite(table, y, options, registry.shortlist())
    plan = plan_run(suite, registry, lineup(suite, registry, options.methods), Path.cwd(), frame)
    ((name, problem),) = plan.problems.items()
    if frame is not None:
        name += f"-{problem.dataset.fingerprint[:8]}"
    return replace(plan, suite=suite.model_copy(update={"name": name}))


def table_suite(
    table: Any, y: Any, options: AimOptions, methods: list[str]
) -> tuple[SuiteSpec, pd.DataFrame | None]:
    """The suite that the options stand for, and the rows if they are in memory."""
    entry = options.among(DatasetSpec.model_fields)
    entry |= options.among(["cost_fn", "cost_fp"])
    frame = None if isinstance(table, str | PathLike) else as_frame(table)
    if y is not None:
        if frame is None or isinstance(y, str) or "target" in entry:
            raise InputError("Give the labels as `y` beside X, or name their column as `target`.")
        frame, entry["target"] = with_column(frame, y, "y")
    for role in ("group", "time", "weight", "baseline", "cost_fn", "cost_fp"):
        if frame is not None and _has_one_for_each_row(entry.get(role), frame):
            frame, entry[role] = with_column(frame, entry[role], role)
    aim = _aim(options, *(entry.pop(name, None) for name in ("cost_fn", "cost_fp", "costs")))
    kinds = (kind for kind in ("time", "group") if listed(entry.get(kind)) not in ([], [""]))
    content = (
        aim
        | options.among(["seed"])
        | {"monotone": _trends(options.monotone)}
        | {
            "name": "comparison",
            "variant": "thresholded",
            "methods": methods,
            "splits": {"kind": next(kinds, "kfold"), **options.among(["folds", "repeats"])},
            "tuning": options.among(["trials", "inner_folds"]),
            "datasets": [{"source": fspath(table) if frame is None else IN_MEMORY, **entry}],
        }
    )
    return validate_suite(content, "Options"), frame


def _aim(options: AimOptions, cost_fn: Any, cost_fp: Any, costs: Any) -> dict[str, Any]:
    """The suite's keys for the one aim that was asked for."""
    metric, shares = options.metric, options.among(["review", "precision"])
    priced = {"false_negative": cost_fn, "false_positive": cost_fp}
    is_priced = any(cost is not None for cost in priced.values())
    asked = {
        "a metric": metric and not (is_priced and metric == "expected_cost"),
        "costs": is_priced,
        "a review budget": "review" in shares,
        "a precision": "precision" in shares,
    }
    if len(aims := [aim for aim, is_asked in asked.items() if is_asked]) > 1:
        raise InputError(
            f"Give one aim, not {' and '.join(aims)}: it tunes, ranks and sets the threshold."
        )
    if is_priced:
        if costs is not None:
            raise InputError("Give the costs once: as `costs`, or as `cost_fn` and `cost_fp`.")
        costs = {role: 1 if cost is None else cost for role, cost in priced.items()}
    if shares:
        return shares | {"costs": costs}
    default = "balanced_accuracy" if costs is None else "expected_cost"
    return {"metric": metric or default, "costs": costs}


def _trends(given: Any) -> dict[str, str] | None:
    """From a mapping, or from flags such as ``debt=up``."""
    is_mapping, trends = isinstance(given, Mapping), dict[str, str]()
    pairs = given.items() if is_mapping else (str(e).rpartition("=")[::2] for e in listed(given))
    for column, trend in pairs:
        word = {"1": "up", "-1": "down"}.get(str(trend), str(trend).strip().lower())
        if (
            column == ""
            or word not in ("up", "down")
            or trends.setdefault(str(column), word) != word
        ):
            raise InputError(
                f"`monotone` takes each column once, as COL=up or COL=down: {given!r}."
            )
    return trends or None


def _has_one_for_each_row(value: Any, frame: Any) -> bool:
    """As opposed to the names of some columns."""
    return is_list_like(value) and (hasattr(value, "dtype") or len(value) == len(frame))
