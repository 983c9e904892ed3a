"""The comparators' and samplers' defaults and search spaces. Ensemble sizes are never tuned."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from optuna import Trial

    from imbench import DataInfo

Params = dict[str, Any]

LOGISTIC = {"max_iter": 1000}
# On a large table, trees that draw fewer rows are much quicker and nearly as good together.
FOREST_DRAWS = 4000
SMALLEST_DRAWN_SHARE = 0.3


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


def svm(trial: Trial, data: DataInfo) -> Params:
    # The columns are standardised, so the usual width is about one over their number.
    factor = trial.suggest_float("gamma_factor", 0.03, 3, log=True)
    return {
        "C": trial.suggest_float("C", 0.1, 30, log=True),
        "gamma": factor / data.n_features,
        "class_weight": _class_weight(trial),
    }


def nearest_neighbours_defaults(data: DataInfo) -> Params:
    return {"n_neighbors": min(5, data.n_rows)}


def nearest_neighbours(trial: Trial, data: DataInfo) -> Params:
    # No more than the minority, so that an undersampled inner fold still has enough rows.
    most = min(100, max(1, _minority(data)))
    return {
        "n_neighbors": trial.suggest_int("n_neighbors", 1, most, log=True),
        "weights": trial.suggest_categorical("weights", ["uniform", "distance"]),
    }


def balanced_forest(trial: Trial, data: DataInfo) -> Params:
    return _forest(trial, data, highest_power=0.75)


def random_forest(trial: Trial, data: DataInfo) -> Params:
    params = extra_trees(trial, data)
    # scikit-learn refuses `max_samples` where a suite has turned the bootstrap off.
    if data.n_rows > FOREST_DRAWS and "bootstrap" not in trial.user_attrs.get("fixed", ()):
        params["max_samples"] = max(int(SMALLEST_DRAWN_SHARE * data.n_rows), FOREST_DRAWS)
    return params


def extra_trees(trial: Trial, data: DataInfo) -> Params:
    return {**_forest(trial, data, highest_power=0.65), "class_weight": _class_weight(trial)}


def under_bagging_defaults(data: DataInfo) -> Params:
    from sklearn.tree import DecisionTreeClassifier

    # A bootstrap before the undersampling could miss a tiny class altogether.
    return {"estimator": DecisionTreeClassifier(), "n_estimators": 50, "bootstrap": False}


def under_bagging(trial: Trial, data: DataInfo) -> Params:
    return {f"estimator__{name}": value for name, value in bagged_trees(trial, data).items()}


def bagged_trees(trial: Trial, data: DataInfo) -> Params:
    return {
        "max_features": trial.suggest_float("max_features", 0.2, 1),
        "min_samples_leaf": _leaf_size(trial, data),
    }


def category_columns(data: DataInfo) -> Params:
    return {"categorical": data.categorical}


# The name under which saved models refer to it.
level_columns = category_columns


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


def smoteboost(trial: Trial, data: DataInfo) -> Params:
    return {**adaboost(trial, data), "amount": trial.suggest_float("amount", 1, 5)}


def self_paced(trial: Trial, data: DataInfo) -> Params:
    return {
        "n_bins": trial.suggest_int("n_bins", 2, 20, log=True),
        "max_depth": trial.suggest_int("max_depth", 2, 32, log=True),
        "min_samples_leaf": _leaf_size(trial, data),
    }


def ratio(trial: Trial, data: DataInfo) -> Params:
    """From the classes as they are to equal ones."""
    sizes = data.class_counts or (data.n_positive, data.n_negative)
    smaller, larger = max(1, min(sizes)), max(sizes)
    return {"ratio": trial.suggest_float("ratio", smaller / larger, 1)}


def smote(trial: Trial, data: DataInfo) -> Params:
    most = min(10, max(1, _minority(data) - 1))
    return {**ratio(trial, data), "k_neighbors": trial.suggest_int("k_neighbors", 1, most)}


def borderline(trial: Trial, data: DataInfo) -> Params:
    return {**smote(trial, data), "m_neighbors": trial.suggest_int("m_neighbors", 4, 30, log=True)}


def kmeans_smote(trial: Trial, data: DataInfo) -> Params:
    return {**smote(trial, data), "n_clusters": trial.suggest_int("n_clusters", 2, 50, log=True)}


def neighbours(trial: Trial, data: DataInfo) -> Params:
    return {"n_neighbors": trial.suggest_int("n_neighbors", 1, 10)}


def enn(trial: Trial, data: DataInfo) -> Params:
    kind = trial.suggest_categorical("kind_sel", ["all", "mode"])
    return {**neighbours(trial, data), "kind_sel": kind}


def one_sided(trial: Trial, data: DataInfo) -> Params:
    return {"n_seeds": trial.suggest_int("n_seeds", 1, max(1, _minority(data)), log=True)}


def near_miss(trial: Trial, data: DataInfo) -> Params:
    # Version 2 holds the distance of every row to every minority row, which can fill the memory.
    version = trial.suggest_categorical("version", [1, 3])
    return {**ratio(trial, data), **neighbours(trial, data), "version": version}


def _forest(trial: Trial, data: DataInfo, highest_power: float) -> Params:
    # A power of the column count: 0.5 is the usual square root, and wide tables stay affordable.
    power = trial.suggest_float("max_features_power", 0.25, highest_power)
    return {
        "max_features": float(data.n_features ** (power - 1)),
        "min_samples_leaf": _leaf_size(trial, data),
    }


def _minority(data: DataInfo) -> int:
    return min(data.n_positive, data.n_negative)


def _leaf_size(trial: Trial, data: DataInfo) -> int:
    """At most a third of the minority, which must still fill a leaf in an inner fold."""
    return trial.suggest_int("min_samples_leaf", 1, min(50, max(1, _minority(data) // 3)), log=True)


def _class_weight(trial: Trial) -> Any:
    return trial.suggest_categorical("class_weight", [None, "balanced"])
