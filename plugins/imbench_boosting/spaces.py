"""The boosters' search spaces. The number of rounds is never tuned: early stopping finds it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Callable

    from optuna import Trial

    from imbench import DataInfo

Params = dict[str, Any]


def lightgbm(trial: Trial, data: DataInfo) -> Params:
    return {
        "learning_rate": _learning_rate(trial),
        "num_leaves": trial.suggest_int("num_leaves", 4, _most_leaves(data), log=True),
        "min_child_samples": trial.suggest_int("min_child_samples", 4, 100, log=True),
        "colsample_bynode": trial.suggest_float("colsample_bynode", 0.2, 1),
        "reg_lambda": trial.suggest_float("reg_lambda", 0.01, 30, log=True),
        "extra_trees": trial.suggest_categorical("extra_trees", [False, True]),
    }


def lightgbm_features(trial: Trial, data: DataInfo) -> Params:
    return {**lightgbm(trial, data), "n_columns": trial.suggest_int("n_columns", 3, 10)}


def xgboost(trial: Trial, data: DataInfo) -> Params:
    return {
        "learning_rate": _learning_rate(trial),
        "max_depth": trial.suggest_int("max_depth", 2, _most_leaves(data).bit_length() + 1),
        "min_child_weight": trial.suggest_float("min_child_weight", 0.05, 5, log=True),
        "colsample_bytree": trial.suggest_float("colsample_bytree", 0.2, 1),
        "reg_lambda": trial.suggest_float("reg_lambda", 0.1, 30, log=True),
    }


def catboost(trial: Trial, data: DataInfo) -> Params:
    return {
        "learning_rate": trial.suggest_float("learning_rate", 0.04, 0.2, log=True),
        "depth": trial.suggest_int("depth", 3, min(8, _most_leaves(data).bit_length() + 1)),
        "l2_leaf_reg": trial.suggest_float("l2_leaf_reg", 0.5, 30, log=True),
        "random_strength": trial.suggest_float("random_strength", 0.1, 10, log=True),
    }


@dataclass(frozen=True)
class WithFocus:
    """A library's space, and the focal loss's exponent."""

    space: Callable[[Trial, DataInfo], Params]

    def __call__(self, trial: Trial, data: DataInfo) -> Params:
        gamma = trial.suggest_float("focal_gamma", 0.5, 4, log=True)
        return {**self.space(trial, data), "focal_gamma": gamma}


def _learning_rate(trial: Trial) -> float:
    # A lower rate needs more rounds, and gains little for their time.
    return trial.suggest_float("learning_rate", 0.03, 0.15, log=True)


def _most_leaves(data: DataInfo) -> int:
    """Large trees pay only when the rarer class can fill them."""
    return min(127, max(31, min(data.n_positive, data.n_negative) // 20))
