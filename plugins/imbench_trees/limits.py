"""Checking the parameters that limit growth, and turning shares into counts."""

import math
from numbers import Integral, Real
from typing import Any

from sklearn.utils import check_scalar


def growth_limits(estimator: Any, n_rows: int, n_features: int) -> dict[str, int]:
    depth = n_rows if estimator.max_depth is None else estimator.max_depth
    return {
        "max_depth": min(check_scalar(depth, "max_depth", Integral, min_val=1), n_rows),
        "min_samples_split": _rows(estimator.min_samples_split, "min_samples_split", 2, n_rows),
        "min_samples_leaf": _rows(estimator.min_samples_leaf, "min_samples_leaf", 1, n_rows),
        "max_features": _features(estimator.max_features, n_features),
    }


def checked_share(value: Any, name: str) -> float:
    check_scalar(value, name, Real)
    if not 0 < value <= 1:
        raise ValueError(f"{name} == {value}, but as a fraction it must be above 0 and at most 1.")
    return value


def _rows(value: Any, name: str, least: int, n_rows: int) -> int:
    if isinstance(value, Integral):
        return min(check_scalar(value, name, Integral, min_val=least), n_rows + 1)
    return max(least, math.ceil(checked_share(value, name) * n_rows))


def _features(value: Any, n_features: int) -> int:
    named = {None: n_features, "sqrt": math.isqrt(n_features), "log2": int(math.log2(n_features))}
    if isinstance(value, Integral):
        return min(check_scalar(value, "max_features", Integral, min_val=1), n_features)
    if value is not None and not isinstance(value, str):
        return max(1, int(checked_share(value, "max_features") * n_features))
    if value not in named:
        raise ValueError(f"max_features must be 'sqrt', 'log2', None or a number; got {value!r}.")
    return max(1, named[value])
