"""From a suite's settings to its aim, which is refused where it cannot be followed."""

from collections.abc import Mapping
from typing import Any

from imbench.data.dataset import Dataset
from imbench.errors import InputError
from imbench.evaluation.aim import Aim
from imbench.evaluation.metrics import metric_of_share
from imbench.evaluation.scoring import why_undefined
from imbench.planning.suite import SuiteSpec
from imbench.registry.discovery import Registry

METRICS = {"metric", "threshold_metric"}


def suite_aim(suite: SuiteSpec, registry: Registry) -> Aim:
    shares = suite.model_dump(include={"review", "precision"}, exclude_none=True)
    if metric := metric_of_share(shares):
        if len(aims := [*shares, *sorted(suite.model_fields_set & METRICS)]) > 1:
            raise InputError(f"Give one aim: either `{aims[0]}` or `{aims[1]}`.")
        return Aim(metric, metric, variant=suite.variant, trials=suite.tuning.trials, **shares)
    metric = registry.metrics.require(suite.metric)
    default = suite.metric if metric.is_of_labels else "balanced_accuracy"
    threshold_metric = registry.metrics.require(suite.threshold_metric or default)
    if not threshold_metric.is_of_labels:
        raise InputError(
            f"threshold_metric = {threshold_metric.name!r} cannot choose a threshold, since no "
            "threshold changes it. Use a metric of labels, such as 'balanced_accuracy'."
        )
    return Aim(metric, threshold_metric, None, suite.variant, suite.tuning.trials)


def require_fit(aim: Aim, dataset: Dataset) -> None:
    for metric in (aim.metric, aim.threshold_metric):
        if reason := why_undefined(metric, dataset.truth):
            what = "A review budget" if aim.review else f"The metric {metric.name!r}"
            raise InputError(
                f"{what} cannot be the aim on {dataset.name!r}: {reason}. Choose another metric"
                + (", or name the `positive` labels." if len(dataset.labels) > 2 else ".")
            )


def aim_in_words(settings: Mapping[str, Any], costs: Any, weight: Any) -> str:
    """From a run's settings, and the `costs` and `weight` of a dataset's entry."""
    metric, threshold_metric = settings["metric"], settings["threshold_metric"]
    if review := settings.get("review"):
        aim = f"the most positives among the {100 * review:g}% of rows that can be reviewed"
    elif precision := settings.get("precision"):
        aim = f"the most positives, at a precision of at least {100 * precision:g}%"
    elif metric == "expected_cost" and costs:
        aim = f"the lowest expected cost, where {_costs_in_words(costs)}"
    elif metric == threshold_metric:
        aim = metric
    else:
        aim = f"{metric}; no threshold changes that, so {threshold_metric} sets the threshold"
    return aim if weight is None else f"{aim}; rows are weighted by {weight!r}"


def _costs_in_words(costs: Mapping[str, Any]) -> str:
    if "matrix" in costs:
        return "errors cost as the given matrix says"
    missed, alarm = (
        f"its {cost!r}" if isinstance(cost, str) else f"{cost:g}"
        for cost in (costs["false_negative"], costs.get("false_positive", 1))
    )
    return f"a missed positive costs {missed} and a false alarm costs {alarm}"
