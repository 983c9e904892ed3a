"""XGBoost."""

import re
import warnings
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import numpy as np
import xgboost

from imbench_boosting.booster import Booster, Member, Training, unknown_option
from imbench_boosting.rows import Rows

SYNONYMS = {
    "eta": ["learning_rate"],
    "lambda": ["reg_lambda"],
    "n_jobs": ["nthread"],
    "random_state": ["seed"],
}


@dataclass(kw_only=True, eq=False, repr=False)
class XGBoost(Booster):
    """A `Booster` that runs XGBoost's histogram method.

    Parameters
    ----------
    learning_rate : float
        The share of each tree's prediction that is added to the model.
    max_depth : int
        The depth of the trees.
    min_child_weight : float
        The least sum of the loss's second derivatives in a leaf.
    colsample_bytree : float
        The share of the columns that each tree may use.
    subsample : float
        The share of the rows that each tree learns from.
    reg_lambda : float
        The L2 penalty on the leaves' values.
    max_cat_to_onehot : int
        Up to this many categories, a split sets one apart. Grouping them overfits rare classes.

    Examples
    --------
    >>> X, y = [[value] for value in range(100)], [0] * 70 + [1] * 30
    >>> XGBoost(random_state=0).fit(X, y).predict([[10], [90]])
    array([0, 1])
    """

    learning_rate: float = 0.06
    max_depth: int = 4
    min_child_weight: float = 1.0
    colsample_bytree: float = 0.7
    subsample: float = 0.8
    reg_lambda: float = 2.0
    max_cat_to_onehot: int = 64

    _sequence = tuple

    def _train(self, training: Training) -> Member:
        def matrix(rows: Rows) -> xgboost.DMatrix:
            start = training.start_of(rows)
            return self._matrix(rows.X, label=rows.y, weight=rows.weight, base_margin=start)

        rows, validation, focal = training.rows, training.validation, training.focal
        params = self._params(training)
        more: dict[str, Any] = {"verbose_eval": False}
        if focal:
            params |= {"objective": "binary:logitraw", "disable_default_eval_metric": True}
            more["obj"] = lambda margin, _: focal.derivatives(margin, rows)
        if validation:
            more["evals"] = [(matrix(validation), "validation")]
            more["callbacks"] = [
                xgboost.callback.EarlyStopping(rounds=self.patience, save_best=True)
            ]
        if focal and validation:
            y, weight = validation.y, validation.weight
            more["custom_metric"] = lambda margin, _: ("focal", focal.mean(margin, y, weight))
        if self.options:
            _refuse_unused(params, matrix(rows))
        model = xgboost.train(params, matrix(rows), training.rounds, **more)
        return Member(model, training.start, model.num_boosted_rounds())

    def _params(self, training: Training) -> dict[str, Any]:
        classes = training.rows.n_classes
        several = {"objective": "multi:softprob", "num_class": classes}
        params = {
            **({"objective": "binary:logistic"} if classes == 2 else several),
            "nthread": 1,
            "verbosity": 0,
            "tree_method": "hist",
            "learning_rate": self.learning_rate,
            "max_depth": self.max_depth,
            "min_child_weight": self.min_child_weight,
            "colsample_bytree": self.colsample_bytree,
            "subsample": self.subsample,
            "reg_lambda": self.reg_lambda,
            # The library counts up to, but not including, its limit.
            "max_cat_to_onehot": self.max_cat_to_onehot + 1,
            "seed": training.seed,
        }
        return self._with_options(params)

    def _synonyms(self, option: str, value: Any) -> Collection[str]:
        return SYNONYMS.get(option, ())

    def _margins(self, model: xgboost.Booster, X: np.ndarray) -> np.ndarray:
        # Without margins of its own, a matrix would start from the library's estimate of the prior.
        zeros = np.zeros((len(X), 1 if len(self.classes_) == 2 else len(self.classes_)))
        return model.predict(self._matrix(X, base_margin=zeros), output_margin=True)

    def _shapley_values(self, model: xgboost.Booster, X: np.ndarray) -> np.ndarray:
        return model.predict(self._matrix(X, base_margin=np.zeros(len(X))), pred_contribs=True)

    def _matrix(self, X: np.ndarray, **about_rows: Any) -> xgboost.DMatrix:
        categories = set(self._category_columns())
        kinds = ["c" if column in categories else "q" for column in range(X.shape[1])]
        return xgboost.DMatrix(
            X, feature_types=kinds, enable_categorical=True, nthread=1, **about_rows
        )


def _refuse_unused(params: dict[str, Any], rows: xgboost.DMatrix) -> None:
    """The library tells of them only in a warning."""
    with warnings.catch_warnings(record=True, action="always") as told, xgboost.config_context():
        xgboost.train(params | {"verbosity": 1, "validate_parameters": True}, rows, 1)
    for warning in told or ():
        if unused := re.search(r'Parameters: \{ "(.*?)".* are not used', str(warning.message)):
            raise unknown_option("XGBoost", unused[1], xgboost.XGBClassifier().get_params())
