"""LightGBM on the table's columns and on features that are made from the best of them."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.model_selection import KFold
from sklearn.preprocessing import TargetEncoder
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from imbench_boosting.booster import CHECKS
from imbench_boosting.with_lightgbm import LightGBM

RANKING_ROUNDS, PAIRED_CATEGORIES, FOLDS = 30, 4, 5
# A tree finds the groups among fewer categories by itself.
FEWEST_LEVELS = 6
LARGEST = 1e30


@dataclass(kw_only=True, eq=False, repr=False)
class LightGBMWithFeatures(LightGBM):
    """`LightGBM` with arithmetic features, and target statistics of categories and their pairs.

    A short run of boosting ranks the columns. A training row's statistics come from other folds'
    rows. A column with a `monotone` direction enters no feature, so the direction holds.

    Parameters
    ----------
    n_columns : int
        How many of the best numeric columns give ratios, differences and products.
    learning_rate : float
        The share of each tree's prediction that is added to the model.
    num_leaves : int
        The most leaves in a tree.
    min_child_samples : int
        The fewest rows in a leaf.
    colsample_bytree : float
        The share of the columns that each tree may use.
    colsample_bynode : float
        The share of a tree's columns that each split may use.
    reg_lambda : float
        The L2 penalty on the leaves' values.
    extra_trees : bool
        Whether each column offers one random threshold instead of its best.

    Examples
    --------
    >>> X = np.random.default_rng(0).uniform(1, 9, (300, 2))
    >>> model = LightGBMWithFeatures(random_state=0).fit(X, X[:, 0] > X[:, 1])
    >>> model.predict([[5.2, 4.8], [4.8, 5.2]])
    array([ True, False])
    """

    n_columns: int = 8
    colsample_bytree: float = 0.5

    def fit(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None, **validation: Any
    ) -> Self:
        table, labels = validate_data(self, X, y, **CHECKS)
        seed = check_random_state(self.random_state).randint(2**31 - 1)
        self._choose_columns(table, labels, sample_weight, seed)
        self.statistics_, rates = None, np.empty((len(table), 0))
        if self.keys_:
            folds = KFold(min(FOLDS, len(table)), shuffle=True, random_state=seed)
            self.statistics_ = TargetEncoder(cv=folds)
            codes = np.unique(labels, return_inverse=True)[1]
            rates = self.statistics_.fit_transform(self._joined_codes(table), codes)
        wide = np.hstack([table, *self._arithmetic(table), rates])
        params = self.get_params() | {"random_state": seed}
        del params["n_columns"]
        for name in ("categorical", "monotone"):
            if params[name] is not None:
                params[name] = np.pad(params[name], (0, wide.shape[1] - table.shape[1]))
        if validation.get("X_val") is not None:
            validation["X_val"] = self._widened(validation["X_val"])
        self.booster_ = LightGBM(**params).fit(wide, labels, sample_weight, **validation)
        self.classes_, self.n_rounds_ = self.booster_.classes_, self.booster_.n_rounds_
        return self

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return self.booster_.predict_proba(self._widened(X))

    def _choose_columns(self, table: np.ndarray, y: np.ndarray, weights: Any, seed: int) -> None:
        short = LightGBM(
            n_rounds=RANKING_ROUNDS,
            learning_rate=0.15,
            categorical=self.categorical,
            random_state=seed,
        )
        model = short.fit(table, y, weights).members_[0].model
        gains = model.feature_importance("gain") if model else np.zeros(table.shape[1])
        if self.monotone is not None:
            gains[np.flatnonzero(self.monotone)] = 0
        ranked = np.argsort(-gains, kind="stable")[: np.count_nonzero(gains)].tolist()
        levels = {at: len(np.unique(table[:, at])) for at in ranked}
        categories = [at for at in ranked if at in self._category_columns()]
        numbers = [at for at in ranked if at not in categories and levels[at] > 2]
        self.pairs_ = list(combinations(numbers[: self.n_columns], 2))
        self.keys_ = [(at, at) for at in categories if levels[at] >= FEWEST_LEVELS]
        self.keys_ += combinations(categories[:PAIRED_CATEGORIES], 2)

    def _widened(self, X: ArrayLike) -> np.ndarray:
        table = validate_data(self, X, reset=False, **CHECKS)
        rates = [self.statistics_.transform(self._joined_codes(table))] if self.statistics_ else []
        return np.hstack([table, *self._arithmetic(table), *rates])

    def _arithmetic(self, table: np.ndarray) -> list[np.ndarray]:
        first, second = self._sides(table, self.pairs_)
        with np.errstate(all="ignore"):
            made = first / second, first - second, first * second
        return [each.clip(-LARGEST, LARGEST) for each in made]

    def _joined_codes(self, table: np.ndarray) -> np.ndarray:
        first, second = (np.nan_to_num(side, nan=-1) for side in self._sides(table, self.keys_))
        return first.astype(np.int64) * 2**31 + second.astype(np.int64)

    @staticmethod
    def _sides(table: np.ndarray, pairs: list[tuple[int, int]]) -> list[np.ndarray]:
        return [table[:, [pair[side] for pair in pairs]] for side in (0, 1)]
