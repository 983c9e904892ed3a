"""The comparators' and samplers' defaults and search spaces. Ensemble sizes are never tuned."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from optuna import Trial

    from imbench import DataInfo

Params = dict[str, Any]

LOGISTIC = {"max_iter": 1000}


def logistic(trial: Trial, data: DataInfo) -> Params:
    return {"C": trial.suggest_float("C", 1e-3, 1e3, log=True)}


def logistic_cost_defaults(data: DataInfo) -> Params:
    from sklearn.linear_model import LogisticRegression

    return {
        "estimator": LogisticRegression(**LOGISTIC),
        "threshold": 1 / (1 + data.cost_ratio),
        "response_method": "predict_proba",
    }


def logistic_cost(trial: Trial, data: DataInfo) -> Params:
    return {"estimator__C": logistic(trial, data)["C"]}


def logistic_boundary_defaults(data: DataInfo) -> Params:
    return {"cost_ratio": data.cost_ratio}


def logistic_boundary(trial: Trial, data: DataInfo) -> Params:
    bandwidth = trial.suggest_float("bandwidth", 0.5, 8, log=True)
    return {**logistic(trial, data), "bandwidth": bandwidth}


def cart(trial: Trial, data: DataInfo) -> Params:
    return {
        "criterion": trial.suggest_categorical("criterion", ["gini", "entropy"]),
        "max_depth": trial.suggest_int("max_depth", 2, 32, log=True),
        "min_samples_leaf": _leaf_size(trial, data),
    }


def mlp(trial: Trial, data: DataInfo) -> Params:
    return {
        "hidden_layer_sizes": (trial.suggest_int("width", 4, 32, log=True),),
        "alpha": trial.suggest_float("alpha", 1e-4, 10, log=True),
    }


def balanced_forest(trial: Trial, data: DataInfo) -> Params:
    # A power of the column count: 0.5 is the usual square root, and wide tables stay affordable.
    power = trial.suggest_float("max_features_power", 0.25, 0.75)
    return {
        "max_features": float(data.n_features ** (power - 1)),
        "min_samples_leaf": _leaf_size(trial, data),
    }


def random_forest(trial: Trial, data: DataInfo) -> Params:
    return {**balanced_forest(trial, data), "class_weight": _class_weight(trial)}


def level_columns(data: DataInfo) -> Params:
    return {"categorical": data.categorical}


def gradient_boosting(trial: Trial, data: DataInfo) -> Params:
    return {
        "learning_rate": trial.suggest_float("learning_rate", 0.01, 0.3, log=True),
        "max_leaf_nodes": trial.suggest_int("max_leaf_nodes", 3, 31, log=True),
        "min_samples_leaf": trial.suggest_int(
            "min_samples_leaf", 2, min(50, max(2, data.n_rows // 8)), log=True
        ),
        "l2_regularization": trial.suggest_float("l2_regularization", 1e-3, 10, log=True),
        "class_weight": _class_weight(trial),
    }


def adaboost(trial: Trial, data: DataInfo) -> Params:
    return {
        "max_depth": trial.suggest_int("max_depth", 1, 6, log=True),
        "learning_rate": trial.suggest_float("learning_rate", 0.02, 1, log=True),
    }


def self_paced(trial: Trial, data: DataInfo) -> Params:
    return {
        "n_bins": trial.suggest_int("n_bins", 2, 20, log=True),
        "max_depth": trial.suggest_int("max_depth", 2, 32, log=True),
        "min_samples_leaf": _leaf_size(trial, data),
    }


def ratio(trial: Trial, data: DataInfo) -> Params:
    """From the classes as they are to equal ones."""
    smaller, larger = sorted((max(1, data.n_positive), max(1, data.n_negative)))
    return {"ratio": trial.suggest_float("ratio", smaller / larger, 1)}


def smote(trial: Trial, data: DataInfo) -> Params:
    most = min(10, max(1, _minority(data) - 1))
    return {**ratio(trial, data), "k_neighbors": trial.suggest_int("k_neighbors", 1, most)}


def _minority(data: DataInfo) -> int:
    return min(data.n_positive, data.n_negative)


def _leaf_size(trial: Trial, data: DataInfo) -> int:
    """At most a third of the minority, which must still fill a leaf in an inner fold."""
    return trial.suggest_int("min_samples_leaf", 1, min(50, max(1, _minority(data) // 3)), log=True)


def _class_weight(trial: Trial) -> Any:
    return trial.suggest_categorical("class_weight", [None, "balanced"])
