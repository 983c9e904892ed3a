"""Registers the scorecard."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from imbench import DataInfo, Method, hookimpl

if TYPE_CHECKING:
    from optuna import Trial


def space(trial: Trial, data: DataInfo) -> dict[str, Any]:
    return {
        "significance": trial.suggest_float("significance", 0.5, 3),
        "penalty": trial.suggest_float("penalty", 0.3, 100, log=True),
    }


@hookimpl
def imbench_methods() -> list[Method]:
    return [
        Method(
            "scorecard",
            "imbench_scorecard:ScorecardClassifier",
            space=space,
            starts={4: {"significance": 1.9, "penalty": 19.0}},
            shortlist=True,
            encoding="woe",
            description="Logistic regression on at most 12 binned variables, each by its evidence",
            citation="After Siddiqi (2006), Credit Risk Scorecards",
            family="linear",
            standing="own",
            sample_weight=True,
            monotone="monotone",
        )
    ]
