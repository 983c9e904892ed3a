"""Where `fit` begins, as ``python -m benchmarks.starts`` has learned it."""

from typing import Any

_LIGHTGBM = ("learning_rate", "num_leaves", "min_child_samples", "colsample_bynode", "reg_lambda")
_FEATURES = (*_LIGHTGBM, "extra_trees", "n_columns")
_CATBOOST = ("learning_rate", "depth", "l2_leaf_reg", "random_strength")


def _named(names: tuple[str, ...], rows: dict[float, Any]) -> dict[float, dict[str, Any]]:
    return {place: dict(zip(names, values, strict=False)) for place, values in rows.items()}


STARTS = {
    "lightgbm": _named(_LIGHTGBM, {1: (0.069, 9, 9, 0.82, 0.39)}),
    "lightgbm-features": _named(
        _FEATURES,
        {
            6: (0.14, 8, 50, 0.62, 0.94, False, 3),
            11: (0.073, 17, 26, 0.64, 0.3, False, 10),
            12: (0.05, 8, 24, 0.55, 27.0, True, 4),
            13: (0.036, 14, 6, 0.96, 0.65, False, 9),
            15: (0.063, 12, 4, 0.69, 1.3, True, 8),
            18: (0.054, 9, 36, 0.25, 2.1, False, 4),
        },
    ),
    "catboost": _named(_CATBOOST, {8: (0.079, 5, 3.0, 6.1), 16: (), 20: (0.097, 5, 5.9, 1.2)}),
}
