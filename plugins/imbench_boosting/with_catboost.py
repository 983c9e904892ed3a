"""CatBoost."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import catboost
import numpy as np
import pandas as pd

from imbench_boosting.booster import Booster, Member, Training
from imbench_boosting.rows import Rows

FIXED = {
    "thread_count": 1,
    "logging_level": "Silent",
    "allow_writing_files": False,
    # Statistics of combined categories, and several Newton steps a leaf, take most of the time.
    "max_ctr_complexity": 1,
    "leaf_estimation_iterations": 1,
    "one_hot_max_size": 10,
    "border_count": 128,
}
SYNONYMS = {
    "learning_rate": ["eta"],
    "depth": ["max_depth"],
    "l2_leaf_reg": ["reg_lambda"],
    "rsm": ["colsample_bylevel"],
    "border_count": ["max_bin"],
    "random_seed": ["random_state"],
    "loss_function": ["objective"],
    "iterations": ["n_estimators", "num_boost_round", "num_trees"],
}
MISSING_CATEGORY = -1


@dataclass(kw_only=True, eq=False, repr=False)
class CatBoost(Booster):
    """A `Booster` that runs CatBoost.

    Parameters
    ----------
    learning_rate : float
        The share of each tree's prediction that is added to the model.
    depth : int
        The depth of the symmetric trees.
    l2_leaf_reg : float
        The L2 penalty on the leaves' values.
    random_strength : float
        How much noise is added to the scores of splits.
    rsm : float
        The share of the columns that each split may use.

    Examples
    --------
    >>> X, y = [[value] for value in range(100)], [0] * 70 + [1] * 30
    >>> CatBoost(random_state=0).fit(X, y).predict([[10], [90]])
    array([0, 1])
    """

    learning_rate: float = 0.08
    depth: int = 6
    l2_leaf_reg: float = 3.0
    random_strength: float = 1.0
    rsm: float = 0.5

    def _train(self, training: Training) -> Member:
        def pool(rows: Rows) -> catboost.Pool:
            start = training.start_of(rows)
            return self._pool(rows.X, label=rows.y, weight=rows.weight, baseline=start)

        model = catboost.CatBoost(self._params(training))
        if training.validation:
            stopping = {"eval_set": pool(training.validation), "use_best_model": True}
            model.fit(pool(training.rows), early_stopping_rounds=self.patience, **stopping)
        else:
            model.fit(pool(training.rows))
        return Member(model, training.start, model.tree_count_)

    def _params(self, training: Training) -> dict[str, Any]:
        loss = "Logloss" if training.rows.n_classes == 2 else "MultiClass"
        if training.focal:
            # An alpha of one half weighs both classes alike.
            loss = f"Focal:focal_alpha=0.5;focal_gamma={training.focal.gamma}"
        params = {
            **FIXED,
            "loss_function": loss,
            "iterations": training.rounds,
            "learning_rate": self.learning_rate,
            "depth": self.depth,
            "l2_leaf_reg": self.l2_leaf_reg,
            "random_strength": self.random_strength,
            "rsm": self.rsm,
            "random_seed": training.seed,
        }
        return self._with_options(params)

    def _synonyms(self, option: str, value: Any) -> Collection[str]:
        return [own for own, others in SYNONYMS.items() if option in others]

    def _margins(self, model: catboost.CatBoost, X: np.ndarray) -> np.ndarray:
        return model.predict(self._pool(X), prediction_type="RawFormulaVal", thread_count=1)

    def _shapley_values(self, model: catboost.CatBoost, X: np.ndarray) -> np.ndarray:
        return model.get_feature_importance(self._pool(X), type="ShapValues", thread_count=1)

    def _pool(self, X: np.ndarray, **about_rows: Any) -> catboost.Pool:
        """CatBoost takes categories as whole numbers, of which none may be missing."""
        frame, categories = pd.DataFrame(X), self._category_columns()
        for column in categories:
            frame[column] = np.nan_to_num(X[:, column], nan=MISSING_CATEGORY).astype(np.int32)
        return catboost.Pool(frame, cat_features=categories, thread_count=1, **about_rows)
