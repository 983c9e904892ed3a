"""LightGBM."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from typing import Any

import lightgbm
import numpy as np

from imbench_boosting.booster import Booster, Member, Training, unknown_option
from imbench_boosting.rows import Rows

FIXED = {
    "num_threads": 1,
    "verbosity": -1,
    # Left to itself, the library picks a layout by timing both, and results would not repeat.
    "force_col_wise": True,
    "deterministic": True,
    "feature_pre_filter": False,
    # Half the library's bins are quicker, and a rare class cannot tell finer ones apart.
    "max_bin": 127,
}
# The smallest leaf is capped, so that a small table or a bag has room for this many leaves.
FEWEST_LEAVES = 10


@dataclass(kw_only=True, eq=False, repr=False)
class LightGBM(Booster):
    """A `Booster` that runs LightGBM.

    Parameters
    ----------
    learning_rate : float
        The share of each tree's prediction that is added to the model.
    num_leaves : int
        The most leaves in a tree.
    min_child_samples : int
        The fewest rows in a leaf, which LightGBM estimates from the leaf's share of the loss's
        curvature. So a leaf of doubtful rows may be smaller. It is capped at a tenth of the rows.
    colsample_bytree : float
        The share of the columns that each tree may use.
    colsample_bynode : float
        The share of a tree's columns that each split may use.
    subsample : float
        The share of the rows that each tree learns from.
    reg_lambda : float
        The L2 penalty on the leaves' values.
    max_cat_to_onehot : int
        Up to this many categories, a split sets one apart. Grouping them overfits rare classes.
    extra_trees : bool
        Whether each column offers one random threshold instead of its best.

    Examples
    --------
    >>> X, y = [[value] for value in range(100)], [0] * 70 + [1] * 30
    >>> LightGBM(random_state=0).fit(X, y).predict([[10], [90]])
    array([0, 1])
    """

    learning_rate: float = 0.06
    num_leaves: int = 12
    min_child_samples: int = 20
    colsample_bytree: float = 1.0
    colsample_bynode: float = 0.4
    subsample: float = 0.8
    reg_lambda: float = 1.0
    max_cat_to_onehot: int = 64
    extra_trees: bool = False

    def _train(self, training: Training) -> Member:
        def dataset(rows: Rows, reference: lightgbm.Dataset | None = None) -> lightgbm.Dataset:
            return lightgbm.Dataset(
                rows.X,
                rows.y,
                reference=reference,
                weight=rows.weight,
                init_score=training.start_of(rows),
                categorical_feature=training.category_columns,
            )

        rows, validation, focal = training.rows, training.validation, training.focal
        params, train_set = self._params(training), dataset(rows)
        stopping: dict[str, Any] = {}
        if focal:
            params["objective"] = lambda margin, _: focal.derivatives(margin, rows)
            params["metric"] = "None"
        if validation:
            stopping["valid_sets"] = [dataset(validation, train_set)]
            stopping["callbacks"] = [lightgbm.early_stopping(self.patience, verbose=False)]
        if focal and validation:
            y, weight = validation.y, validation.weight
            stopping["feval"] = lambda margin, _: ("focal", focal.mean(margin, y, weight), False)
        model = lightgbm.train(params, train_set, training.rounds, **stopping)
        return Member(model, training.start, model.best_iteration or training.rounds)

    def _params(self, training: Training) -> dict[str, Any]:
        classes = training.rows.n_classes
        largest_minimum = max(1, len(training.rows.y) // FEWEST_LEAVES)
        params = {
            **FIXED,
            "objective": "binary" if classes == 2 else "multiclass",
            "num_class": 1 if classes == 2 else classes,
            "learning_rate": self.learning_rate,
            "num_leaves": self.num_leaves,
            "min_data_in_leaf": min(self.min_child_samples, largest_minimum),
            "feature_fraction": self.colsample_bytree,
            "feature_fraction_bynode": self.colsample_bynode,
            "bagging_fraction": self.subsample,
            "bagging_freq": 1,
            "lambda_l2": self.reg_lambda,
            # The library counts the missing values as a category.
            "max_cat_to_onehot": self.max_cat_to_onehot + 1,
            "extra_trees": self.extra_trees,
            "seed": training.seed,
        }
        return self._with_options(params)

    def _margins(self, model: lightgbm.Booster, X: np.ndarray) -> np.ndarray:
        return np.asarray(model.predict(X, raw_score=True, num_threads=1))

    def _shapley_values(self, model: lightgbm.Booster, X: np.ndarray) -> np.ndarray:
        return np.asarray(model.predict(X, pred_contrib=True, num_threads=1))

    def _synonyms(self, option: str, value: Any) -> Collection[str]:
        """The library does not list its aliases, but a model shows what an option has changed."""
        others: list[Any] = [not value] if isinstance(value, bool) else [0.5, 3, "?"]
        for tried in (value, *others):
            text = ",".join(map(str, tried)) if isinstance(tried, list | tuple) else tried
            if (settings := _settings(**{option: text})) is None:
                return ()
            if changed := settings - (_settings() or frozenset()):
                return [setting[1:].partition(":")[0] for setting in changed]
        known = [setting[1:].partition(":")[0] for setting in _settings() or ()]
        raise unknown_option("LightGBM", option, known)


@cache
def _settings(**option: Any) -> frozenset[str] | None:
    """The lines such as ``[num_leaves: 31]`` of a tiny model; None if the library objects."""
    rows = lightgbm.Dataset(np.arange(8.0).reshape(4, 2), np.array([0, 1, 0, 1]))
    try:
        text = lightgbm.train(
            {"verbosity": -1, "num_threads": 1, **option}, rows, 1
        ).model_to_string()
    except (lightgbm.basic.LightGBMError, TypeError, ValueError):
        return None
    return frozenset(line for line in text.splitlines() if line.startswith("["))
