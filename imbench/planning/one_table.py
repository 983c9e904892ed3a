"""The plan for one table, from options in place of a suite file."""

from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from imbench.data.arrays import as_frame, with_column
from imbench.data.listing import is_list_like
from imbench.errors import InputError
from imbench.planning.lineup import lineup
from imbench.planning.plan import Plan, plan_run
from imbench.planning.suite import IN_MEMORY, validate_suite
from imbench.registry.discovery import Registry


def plan_table(
    table: Any,
    y: Any,
    registry: Registry,
    *,
    methods: Any = None,
    metric: str | None = None,
    cost_fn: float | str | None = None,
    cost_fp: float | str | None = None,
    review: float | str | None = None,
    folds: int = 5,
    repeats: int = 1,
    inner_folds: int = 3,
    trials: int = 10,
    seed: int = 0,
    **reading: Any,
) -> Plan:
    """The options are those of `imbench.compare`. The plan ranks the thresholded variant."""
    frame = None if isinstance(table, str | PathLike) else as_frame(table)
    for role in ("group", "time", "weight", "baseline", "cost_fn", "cost_fp"):
        if frame is not None and _has_one_for_each_row(reading.get(role), frame):
            frame, reading[role] = with_column(frame, reading[role], role)
    if y is not None:
        if frame is None or isinstance(y, str) or reading.get("target") is not None:
            raise InputError("Give the labels as `y` beside X, or name their column as `target`.")
        frame, reading["target"] = with_column(frame, y, "y")
    aim = _aim(metric, cost_fn, cost_fp, review, reading.pop("costs", None))
    kinds = (kind for kind in ("time", "group") if reading.get(kind) not in (None, ""))
    content = aim | {
        "name": "comparison",
        "variant": "thresholded",
        "seed": seed,
        "methods": registry.shortlist(),
        "splits": {"kind": next(kinds, "kfold"), "folds": folds, "repeats": repeats},
        "tuning": {"trials": trials, "inner_folds": inner_folds},
        "datasets": [{"source": fspath(table) if frame is None else IN_MEMORY, **reading}],
    }
    suite = validate_suite(content, "Options")
    plan = plan_run(suite, registry, lineup(suite, registry, methods), Path.cwd(), frame)
    ((name, problem),) = plan.problems.items()
    if frame is not None:
        name += f"-{problem.dataset.fingerprint[:8]}"
    return replace(plan, suite=suite.model_copy(update={"name": name}))


def _aim(metric: str | None, cost_fn: Any, cost_fp: Any, review: Any, costs: Any) -> dict[str, Any]:
    """The suite's keys for the one aim that was asked for."""
    priced = {"false_negative": cost_fn, "false_positive": cost_fp}
    is_priced = any(cost is not None for cost in priced.values())
    asked = {
        "a metric": metric and not (is_priced and metric == "expected_cost"),
        "costs": is_priced,
        "a review budget": review is not None,
    }
    if len(aims := [aim for aim, is_asked in asked.items() if is_asked]) > 1:
        raise InputError(
            f"Give one aim, not {' and '.join(aims)}: it tunes, ranks and sets the threshold."
        )
    if is_priced:
        if costs is not None:
            raise InputError("Give the costs once: as `costs`, or as `cost_fn` and `cost_fp`.")
        costs = {role: 1 if cost is None else cost for role, cost in priced.items()}
    if review is not None:
        return {"review": review, "costs": costs}
    default = "balanced_accuracy" if costs is None else "expected_cost"
    return {"metric": metric or default, "costs": costs}


def _has_one_for_each_row(value: Any, frame: Any) -> bool:
    """As opposed to the names of some columns."""
    return is_list_like(value) and (hasattr(value, "dtype") or len(value) == len(frame))
