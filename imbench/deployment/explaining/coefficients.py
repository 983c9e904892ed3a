"""The coefficients of a model's linear members, under the names of the encoded columns."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from imbench.evaluation.blend import Member

if TYPE_CHECKING:
    from imbench.deployment.model import Model

INTERCEPT = "(intercept)"
CHECKED_ROWS = 50


@dataclass(frozen=True, eq=False)
class Coefficients:
    """`table` has a row for each term and a column for each label that has its own score."""

    member: Member
    encoding: str
    table: pd.DataFrame


def linear_members(model: "Model", features: pd.DataFrame) -> Iterator[Coefficients]:
    """Those whose coefficients reproduce their scores on some of these rows."""
    labels = model.recipe.labels
    scored = list(labels[1:] if len(labels) == 2 else labels)
    for member, (fit, *other_folds) in zip(model.recipe.members, model.fits_, strict=True):
        columns = [
            column
            for encoder, estimator in zip(fit.encoders, fit.estimators, strict=True)
            for column in linear_terms(encoder, estimator, features.head(CHECKED_ROWS))
        ]
        if len(columns) == len(scored) and not other_folds:
            # Each class may have an encoder of its own, which dropped other columns.
            table = pd.concat(columns, axis="columns", keys=scored).fillna(0.0)
            yield Coefficients(member, fit.encoders[0].to_record()["encoding"], table)


def linear_terms(encoder: Any, estimator: Any, rows: pd.DataFrame) -> list[pd.Series]:
    """For each score, the intercept and the slopes; none unless they reproduce it on the rows."""
    X = encoder.transform(rows)
    if not hasattr(estimator, "coef_"):
        inner = getattr(estimator, "estimator_", None)
        return linear_terms(encoder, inner, rows) if _only_wraps(estimator, inner, X) else []
    names, slopes = encoder.get_feature_names_out(), np.atleast_2d(estimator.coef_)
    intercepts = np.ravel(getattr(estimator, "intercept_", 0.0))
    if slopes.shape[1] != len(names) or len(intercepts) not in (1, len(slopes)):
        return []
    if hasattr(estimator, "decision_function"):
        own = np.reshape(estimator.decision_function(X), (len(rows), -1))
        linear = X @ slopes.T + intercepts if isinstance(X, np.ndarray) else np.empty(0)
        if own.shape != linear.shape or not np.allclose(own, linear, rtol=1e-3, atol=1e-4):
            return []
    terms = np.column_stack([np.broadcast_to(intercepts, len(slopes)), slopes])
    return [pd.Series(row, [INTERCEPT, *names]) for row in terms]


def _only_wraps(estimator: Any, inner: Any, X: Any) -> bool:
    """Whether it passes on a linear model's probabilities, as one that moves the threshold does."""
    return (
        getattr(inner, "n_features_in_", None) == X.shape[1]
        and hasattr(inner, "coef_")
        and all(hasattr(each, "predict_proba") for each in (estimator, inner))
        and np.array_equal(estimator.predict_proba(X), inner.predict_proba(X))
    )
