"""Registers the trees with imbench."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from imbench import DataInfo, Method, hookimpl

if TYPE_CHECKING:
    from optuna import Trial


def categorical_columns(data: DataInfo) -> dict[str, Any]:
    return {"categorical_features": data.categorical}


def tree_space(trial: Trial, data: DataInfo) -> dict[str, Any]:
    # A leaf of more than twice the rarer class could never predict it.
    largest_leaf = max(2, min(64, data.n_positive // 2, data.n_negative // 2))
    return {
        "max_depth": trial.suggest_int("max_depth", 2, 32, log=True),
        "min_samples_leaf": trial.suggest_int("min_samples_leaf", 1, largest_leaf, log=True),
    }


def ccpdt_space(trial: Trial, data: DataInfo) -> dict[str, Any]:
    significance = trial.suggest_float("significance", 1e-4, 0.5, log=True)
    return {**tree_space(trial, data), "significance": significance}


def forest_space(trial: Trial, data: DataInfo) -> dict[str, Any]:
    largest_leaf = max(2, min(16, data.n_positive // 4, data.n_negative // 4))
    return {
        "max_features": trial.suggest_float("max_features", 0.05, 1.0, log=True),
        "min_samples_leaf": trial.suggest_int("min_samples_leaf", 1, largest_leaf, log=True),
    }


@hookimpl
def imbench_methods() -> list[Method]:
    return [
        Method(
            "hddt",
            "imbench_trees:HDDTClassifier",
            params=categorical_columns,
            space=tree_space,
            encoding="ordinal",
            description="Unpruned decision tree that splits by Hellinger distance",
            citation="Cieslak and Chawla (2008), Learning decision trees for unbalanced data",
            shortlist=True,
        ),
        Method(
            "hdrf",
            "imbench_trees:HDRFClassifier",
            params=categorical_columns,
            space=forest_space,
            encoding="ordinal",
            description="Random forest of 100 Hellinger distance trees",
            citation="Su, Ju, Liu and Yu (2015), Improving random forest and rotation forest for "
            "highly imbalanced datasets",
            shortlist=True,
        ),
        Method(
            "ccpdt",
            "imbench_trees:CCPDTClassifier",
            params=categorical_columns,
            space=ccpdt_space,
            encoding="ordinal",
            description="Class confidence proportion tree, pruned by Fisher's exact test",
            citation="Liu, Chawla, Cieslak and Chawla (2010), A robust decision tree algorithm "
            "for imbalanced data sets",
        ),
    ]
