"""The methods of Glen and Falangis, and their search spaces."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from imbench import DataInfo, Method, hookimpl

if TYPE_CHECKING:
    from optuna import Trial

GLEN_FALANGIS = (
    "Glen and Falangis (undated), Development of Classification Models from Imbalanced Datasets "
    "Using Mathematical Programming"
)


def epsilon_space(trial: Trial, data: DataInfo) -> dict[str, Any]:
    # The sizes sum to 1, so epsilon binds only when it nears the mean size.
    mean_size = 1 / max(data.n_features, 2)
    return {"epsilon": trial.suggest_float("epsilon", mean_size / 10, 1.5 * mean_size, log=True)}


def range_space(trial: Trial, data: DataInfo) -> dict[str, Any]:
    # Below 100% of the basic model's imbalance the bound binds, in any units.
    percent = trial.suggest_float("delta", 1, 90, log=True)
    return {**epsilon_space(trial, data), "delta": f"{percent:.4g}%"}


def margin_space(trial: Trial, data: DataInfo) -> dict[str, Any]:
    forms = ["objective", "range", "equal", "minority"]
    return {"balance": trial.suggest_categorical("balance", forms)}


def goal_space(trial: Trial, data: DataInfo) -> dict[str, Any]:
    return {
        "internal_weight": trial.suggest_float("internal_weight", 0.05, 0.95),
        "goal": trial.suggest_float("goal", 0.1, 2, log=True),
    }


def cost_space(trial: Trial, data: DataInfo) -> dict[str, Any]:
    low, high = min(1, data.cost_ratio / 2), max(1, 2 * data.cost_ratio)
    return {"cost_ratio": trial.suggest_float("cost_ratio", low, high, log=True)}


def gamma_space(trial: Trial, data: DataInfo) -> dict[str, Any]:
    return {"gamma": trial.suggest_float("gamma", 0.01, 0.5, log=True)}


# The weights of evidence, and parts of each model, are not fully described in the paper.
_linear = partial(
    Method, encoding="woe", family="linear", standing="reconstructed", requires=["highspy", "pulp"]
)


def _published_msd(name: str, balance: str, description: str, origin: str = "") -> Method:
    weighs_classes = balance == "objective"
    return _linear(
        name,
        "imbench_lp.common_scale:CommonScaleMSD",
        params={"balance": balance, "normalisation": "ip"},
        space=range_space if balance == "range" else epsilon_space,
        description=description,
        citation=f"{origin}; {GLEN_FALANGIS}" if origin else GLEN_FALANGIS,
        base="msd" if weighs_classes else "",
        remedy="class weights" if weighs_classes else "",
    )


@hookimpl
def imbench_methods() -> list[Method]:
    return [
        _published_msd("msd", "none", "Linear function with the least sum of deviations (MSD)"),
        _published_msd(
            "msd-balanced", "objective", "MSD with both classes weighing the same", "Glover 1990"
        ),
        _published_msd("msd-range", "range", "MSD with the classes' mean deviations within delta"),
        _published_msd(
            "msd-equal", "equal", "MSD with equal mean deviations", "Glover and Better 2007"
        ),
        _published_msd(
            "msd-minority", "minority", "MSD with the minority's mean deviation the smaller"
        ),
        _linear(
            "msd-margin",
            "imbench_lp:MSDClassifier",
            params={"balance": "objective", "normalisation": "margin"},
            space=margin_space,
            description="Balanced MSD with deviations measured from a margin",
            citation=f"A variant of {GLEN_FALANGIS}",
            shortlist=True,
            standing="own",
        ),
        _linear(
            "goal-programming",
            "imbench_lp:GoalProgrammingClassifier",
            space=goal_space,
            description="Linear function that trades external against internal deviations",
            citation=f"After {GLEN_FALANGIS}",
        ),
        _linear(
            "mca",
            "imbench_lp:MCAClassifier",
            space=cost_space,
            description="Linear function with the most rows right (MCA); tuning adds costs",
            citation=f"Glen 2003; {GLEN_FALANGIS}",
        ),
        _linear(
            "mca-balanced",
            "imbench_lp:MCAClassifier",
            params={"gamma": 0.05},
            space=gamma_space,
            description="MCA with the classes' error rates within gamma",
            citation=f"Koehler 1990; {GLEN_FALANGIS}",
        ),
    ]
