"""Each column's part in a row's log odds: Shapley values, against the model's invented rows.

A linear estimator, or one with ``contributions``, gives its own exactly. So does a lone estimator
on a few columns, for which every coalition is tried. Others are sampled along seeded orders of the
columns (Štrumbelj and Kononenko 2014). Calibration and blending then scale a row's parts in
proportion, so that they always add up.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from math import ceil, comb

import numpy as np
import pandas as pd
from pandas.api.types import union_categoricals
from scipy.special import expit, logit

from imbench.deployment.explaining.coefficients import linear_terms
from imbench.evaluation.blend import Member
from imbench.evaluation.fitted import Fitted

BASE = "(base)"
# The orders are shared among a model's estimators by their weights, and each is also reversed.
ORDERS, MOST_ENUMERATED, CELLS_AT_ONCE = 32, 6, 4_000_000
# A probability of 0 or 1 has no log odds.
EDGE = 1e-12

Scale = Callable[[np.ndarray], np.ndarray]


def contributions(
    fits: list[tuple[Member, Fitted, float]],
    features: pd.DataFrame,
    background: pd.DataFrame,
    classes: np.ndarray,
) -> np.ndarray:
    """A column for each feature, and last the base. `fits` have their weights in the model.

    Of several classes, each row's log odds are those of its entry in `classes`.
    """
    rows, total = _Hybrids(features, background), np.zeros((len(features), features.shape[1] + 1))
    is_lone, random = len(fits) == 1, np.random.RandomState(0)
    # Members are averaged as probabilities, so only those can be added.
    for member, fit, weight in fits:
        scale = partial(_on_scale, member, fit, as_log_odds=is_lone)
        if (exact := _exact(member, fit, features, background)) is not None:
            link = expit if hasattr(fit.estimators[0], "predict_proba") else np.asarray
            parts = _mapped(exact, lambda z, scale=scale, link=link: scale(link(z)))  # type: ignore[misc]
        elif is_lone and features.shape[1] <= MOST_ENUMERATED:
            parts = rows.enumerated(partial(rows.values, fit, scale, classes))
        else:
            value = partial(rows.values, fit, scale, classes)
            parts = rows.sampled(value, ceil(ORDERS * weight), random)
        total += weight * parts
    return total if is_lone else _mapped(total, _log_odds)


def _on_scale(member: Member, fit: Fitted, score: np.ndarray, *, as_log_odds: bool) -> np.ndarray:
    if member.calibration:
        score = member.calibration.apply(score)
    elif not hasattr(fit.estimators[0], "predict_proba"):
        return score
    return _log_odds(score) if as_log_odds else score


def _log_odds(probability: np.ndarray) -> np.ndarray:
    return logit(probability.clip(EDGE, 1 - EDGE))


def _mapped(parts: np.ndarray, scale: Scale) -> np.ndarray:
    base, rise = parts[:, -1], parts[:, :-1].sum(axis=1)
    rise = np.where(np.abs(rise) < 1e-9, 1e-9, rise)
    slope = (scale(base + rise) - scale(base)) / rise
    return np.column_stack([parts[:, :-1] * slope[:, None], scale(base)])


def _exact(
    member: Member, fit: Fitted, features: pd.DataFrame, background: pd.DataFrame
) -> np.ndarray | None:
    """Of the estimator's own log odds or decision score, if it is known to be a sum."""
    encoder, estimator = fit.encoders[0], fit.estimators[0]
    if fit.n_classes > 2:
        return None
    if member.has_contributions:
        parts = np.asarray(estimator.contributions(encoder.transform(features)), dtype=float)
    elif terms := linear_terms(encoder, estimator, background):
        intercept, slopes = terms[0].iloc[0], terms[0].to_numpy()[1:]
        usual = encoder.transform(background) * slopes
        own = usual.sum(axis=1) + intercept
        link = expit if hasattr(estimator, "predict_proba") else np.asarray
        if not np.allclose(link(own), fit.scores(background), atol=1e-6):
            return None
        shifts = encoder.transform(features) * slopes - usual.mean(axis=0)
        parts = np.column_stack([shifts, np.full(len(features), own.mean())])
    else:
        return None
    by_source = pd.DataFrame(parts[:, :-1].T).groupby(np.array(encoder.sources())).sum()
    return np.column_stack([by_source.reindex(features.columns, fill_value=0).T, parts[:, -1]])


Value = Callable[[np.ndarray, np.ndarray], np.ndarray]


class _Hybrids:
    """Rows that keep their own values in some columns, and take a background row's in the rest."""

    def __init__(self, features: pd.DataFrame, background: pd.DataFrame) -> None:
        (self._rows, self._width), self._others = features.shape, len(background)
        self._columns = {
            name: union_categoricals(
                [each[name].astype(pd.CategoricalDtype()) for each in (features, background)]
            )
            if column.dtype == "category"
            else np.append(column, background[name])
            for name, column in features.items()
        }

    def values(
        self, fit: Fitted, scale: Scale, classes: np.ndarray, kept: np.ndarray, donors: np.ndarray
    ) -> np.ndarray:
        """By row and hybrid. Each hybrid has a mask of the `kept` columns, and its donor."""
        found = []
        for rows, hybrids in self._batches(len(kept)):
            columns = {
                name: values.take(np.where(kept[hybrids, at], rows, self._rows + donors[hybrids]))
                for at, (name, values) in enumerate(self._columns.items())
            }
            score = scale(fit.scores(pd.DataFrame(columns, copy=False)))
            found.append(score if score.ndim == 1 else score[np.arange(len(rows)), classes[rows]])
        return np.concatenate(found).reshape(self._rows, len(kept))

    def enumerated(self, value: Value) -> np.ndarray:
        masks = np.array(list(product([False, True], repeat=self._width)))
        donors = np.tile(np.arange(self._others), len(masks))
        worth = value(masks.repeat(self._others, axis=0), donors)
        worth = worth.reshape(self._rows, len(masks), self._others).mean(axis=2)
        others = masks.sum(axis=1, keepdims=True) - masks
        ways = np.array([self._width * comb(self._width - 1, n) for n in range(self._width)])
        return np.column_stack([worth @ (np.where(masks, 1, -1) / ways[others]), worth[:, 0]])

    def sampled(self, value: Value, orders: int, random: np.random.RandomState) -> np.ndarray:
        parts, steps = np.zeros((self._rows, self._width + 1)), np.arange(self._width + 1)[:, None]
        for donor in random.permutation(self._others)[:orders]:
            places = random.permutation(self._width)
            kept = np.vstack([places < steps, places >= steps])
            forth, back = np.split(value(kept, np.full(len(kept), donor)), 2, axis=1)
            gains = (np.diff(forth) - np.diff(back)) / 2
            parts += np.column_stack([gains[:, places], forth[:, 0]])
        return parts / min(orders, self._others)

    def _batches(self, hybrids: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        count, size = self._rows * hybrids, max(CELLS_AT_ONCE // self._width, 1)
        for start in range(0, count, size):
            yield np.divmod(np.arange(start, min(start + size, count)), hybrids)
