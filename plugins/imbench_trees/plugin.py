"""Registers the trees with imbench."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from imbench import DataInfo, Method, hookimpl
from imbench_trees.kernel_cache import is_compiled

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


def balanced_forest(data: DataInfo) -> dict[str, Any]:
    return {**categorical_columns(data), "balanced": True}


@hookimpl
def imbench_methods() -> list[Method]:
    tree_method = partial(
        Method, params=categorical_columns, encoding="ordinal", sample_weight=True
    )
    # Until the kernels are compiled, `fit` comes to the forests only with time to spare.
    delay = 0 if is_compiled() else 100
    return [
        tree_method(
            "hddt",
            "imbench_trees:HDDTClassifier",
            space=tree_space,
            description="Unpruned decision tree that splits by Hellinger distance",
            citation="Cieslak and Chawla (2008), Learning decision trees for unbalanced data",
            shortlist=True,
            multiclass=True,
            family="tree",
            standing="published",
        ),
        tree_method(
            "hdrf",
            "imbench_trees:HDRFClassifier",
            space=forest_space,
            starts={delay + 10: {"max_features": 0.3, "min_samples_leaf": 3}, delay + 17: {}},
            description="Random forest of 100 Hellinger distance trees",
            citation="Su, Ju, Liu and Yu (2015), Improving random forest and rotation forest for "
            "highly imbalanced datasets",
            shortlist=True,
            multiclass=True,
            family="forest",
            standing="reconstructed",
        ),
        tree_method(
            "hdrf-balanced",
            "imbench_trees:HDRFClassifier",
            params=balanced_forest,
            space=forest_space,
            starts={delay + 9: {}},
            shortlist=True,
            description="Hellinger forest whose trees each draw as many rows from every class",
            citation="hdrf with the samples of Chen, Liaw and Breiman (2004), Using random forest "
            "to learn imbalanced data",
            multiclass=True,
            family="forest",
            standing="own",
            base="hdrf",
            remedy="balanced bagging",
        ),
        tree_method(
            "ccpdt",
            "imbench_trees:CCPDTClassifier",
            space=ccpdt_space,
            description="Class confidence proportion tree, pruned by Fisher's exact test",
            citation="Liu, Chawla, Cieslak and Chawla (2010), A robust decision tree algorithm "
            "for imbalanced data sets",
            family="tree",
            standing="reconstructed",
        ),
    ]
