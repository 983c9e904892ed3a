"""Registers the explainable boosting machine, TabM and TabICL."""

from __future__ import annotations

import os
from functools import partial
from typing import TYPE_CHECKING, Any

from imbench import DataInfo, Method, hookimpl

if TYPE_CHECKING:
    from optuna import Trial


def category_columns(data: DataInfo) -> dict[str, Any]:
    return {"categorical": data.categorical}


def ebm_space(trial: Trial, data: DataInfo) -> dict[str, Any]:
    return {
        "learning_rate": trial.suggest_float("learning_rate", 0.02, 0.15, log=True),
        "interactions": trial.suggest_int("interactions", 0, 20, step=5),
        "smoothing_rounds": trial.suggest_int("smoothing_rounds", 10, 200, log=True),
        "max_leaves": trial.suggest_int("max_leaves", 2, 3),
    }


def tabm_space(trial: Trial, data: DataInfo) -> dict[str, Any]:
    return {
        "learning_rate": trial.suggest_float("learning_rate", 0.002, 0.015, log=True),
        "width": trial.suggest_int("width", 24, 96, log=True),
        "n_bins": trial.suggest_int("n_bins", 2, 32, log=True),
        "dropout": trial.suggest_float("dropout", 0, 0.4),
    }


@hookimpl
def imbench_methods() -> list[Method]:
    rival = partial(Method, multiclass=True, standing="published")
    weights = os.environ.get("IMBENCH_TABICL_WEIGHTS")
    return [
        rival(
            "ebm",
            "imbench_rivals.with_ebm:EBM",
            params=category_columns,
            space=ebm_space,
            encoding="ordinal",
            description="Explainable boosting machine: a sum of functions of columns and of pairs",
            citation="Lou et al. (2013), Accurate intelligible models with pairwise interactions",
            requires=["interpret-core"],
            family="boosting",
            sample_weight=True,
            monotone="monotone",
        ),
        rival(
            "tabm",
            "imbench_rivals.with_tabm:TabM",
            space=tabm_space,
            starts={19: {"learning_rate": 0.0047, "width": 59, "n_bins": 6, "dropout": 0.36}},
            description="Eight small networks that share most of their weights",
            citation="Gorishniy, Kotelnikov and Babenko (2025), TabM: advancing tabular deep "
            "learning with parameter-efficient ensembling",
            requires=["tabm", "torch"],
            family="neural",
            validation=True,
            sample_weight=True,
        ),
        rival(
            "tabicl",
            "imbench_rivals.with_tabicl:TabICL",
            params={"weights": weights},
            encoding="ordinal",
            description="A pretrained transformer that reads the training rows when it predicts",
            citation="Qu et al. (2025), TabICL: a tabular foundation model for in-context learning "
            "on large data",
            requires=["tabicl"],
            family="neural",
            prepare=None if weights else "imbench_rivals.with_tabicl:fetch",
        ),
    ]
