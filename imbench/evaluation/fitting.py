"""Fitting one contender on one fold, the same way in tuning, testing, checking and refitting."""

import random
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from imbench.encoding.encoders import make_encoder
from imbench.evaluation.outcome import Prediction, ScoreKind
from imbench.evaluation.spaces import divide_params
from imbench.registry.building import build
from imbench.registry.contender import Contender
from imbench.registry.records import DataInfo, Method, Sampler


class BadOutput(ValueError):
    """An estimator returned something that cannot be scored."""


@dataclass(frozen=True, eq=False)
class Rows:
    X: Any
    y: np.ndarray
    weights: np.ndarray | None = None


@dataclass(frozen=True, eq=False)
class Fold:
    """Training and test features, encoded by what the training rows alone show.

    Attributes
    ----------
    validation
        Encoded rows for early stopping. They are none of `X_train`, and are never resampled.
    sampling_seconds
        What resampling the training rows took; it counts toward every fit on them.
    """

    encoder: Any
    X_train: Any
    y_train: np.ndarray
    X_test: Any
    info: DataInfo
    given_cost_ratio: float | None
    weights: np.ndarray | None = None
    validation: Rows | None = None
    sampling_seconds: float = 0.0


def encode_fold(
    encoding: str,
    X_train: pd.DataFrame,
    y_train: np.ndarray,
    X_test: pd.DataFrame,
    cost_ratio: float | None = None,
    *,
    n_classes: int = 2,
    weights: np.ndarray | None = None,
    validation: Rows | None = None,
    binning: Mapping[str, Any] | None = None,
) -> Fold:
    y_train = y_train.astype(np.int64)
    encoder = make_encoder(encoding, **binning or {}).fit(X_train, y_train)
    info = data_info(y_train, n_classes, np.array(encoder.categorical_, dtype=bool), cost_ratio)
    if validation:
        X_val, y_val = encoder.transform(validation.X), validation.y.astype(np.int64)
        validation = Rows(X_val, y_val, validation.weights)
    X, X_test = encoder.transform(X_train), encoder.transform(X_test)
    return Fold(encoder, X, y_train, X_test, info, cost_ratio, weights, validation)


def fit_model(contender: Contender, params: Mapping[str, Any], fold: Fold, seed: int) -> Any:
    """The method's estimator, fitted on the fold's training rows after any resampling."""
    *of_samplers, own = divide_params(contender, params)
    for sampler, chosen in zip(contender.samplers, of_samplers, strict=True):
        fold = resample(sampler, chosen, fold, seed)
    return fit_estimator(contender.method, own, fold, seed)


def resample(sampler: Sampler, params: Mapping[str, Any], fold: Fold, seed: int) -> Fold:
    started = time.perf_counter()
    with _own_generators(seed):
        built = build(sampler.sampler, sampler.params, params, fold.info, seed)
        # Copies, because the fold is used again and foreign code may write to it.
        X, y = built.fit_resample(fold.X_train.copy(), fold.y_train.copy())
    y = np.asarray(y, dtype=np.int64)
    return replace(
        fold,
        X_train=X,
        y_train=y,
        info=data_info(y, fold.info.n_classes, fold.info.categorical, fold.given_cost_ratio),
        weights=_resampled_weights(fold, X, y, getattr(built, "sample_indices_", None)),
        sampling_seconds=fold.sampling_seconds + time.perf_counter() - started,
    )


def fit_estimator(method: Method, params: Mapping[str, Any], fold: Fold, seed: int) -> Any:
    offered = {}
    if method.sample_weight and fold.weights is not None:
        offered["sample_weight"] = fold.weights
    if method.validation and (validation := fold.validation):
        offered |= {"X_val": validation.X, "y_val": validation.y}
        if method.sample_weight and validation.weights is not None:
            offered["sample_weight_val"] = validation.weights
    estimator = build(method.estimator, method.params, params, fold.info, seed)
    copies = {name: value.copy() for name, value in offered.items()}
    estimator.fit(fold.X_train.copy(), fold.y_train.copy(), **copies)
    return estimator


def predict(estimator: Any, X: Any, n_classes: int = 2) -> Prediction:
    """Scores and class codes for encoded rows; `BadOutput` unless they are well formed."""
    labels = _checked(estimator.predict(X.copy()), "predict", (len(X),))
    if not np.isin(labels, np.arange(n_classes)).all():
        codes = "0 and 1" if n_classes == 2 else f"0 to {n_classes - 1}"
        raise BadOutput(f"predict returned labels other than the {codes} it was fitted on.")
    labels = labels.astype(np.int8)
    if scored := scores(estimator, X, n_classes):
        return Prediction(*scored, labels)
    score = labels.astype(float) if n_classes == 2 else np.eye(n_classes)[labels]
    return Prediction(score, "decision", labels)


def scores(estimator: Any, X: Any, n_classes: int) -> tuple[np.ndarray, ScoreKind] | None:
    """None if the estimator gives labels only."""
    if hasattr(estimator, "predict_proba"):
        each = _checked(estimator.predict_proba(X.copy()), "predict_proba", (len(X), n_classes))
        if each.min() < -1e-6 or each.max() > 1 + 1e-6:
            raise BadOutput("predict_proba returned values outside [0, 1].")
        each = each[:, np.argsort(getattr(estimator, "classes_", np.arange(n_classes)))]
        return (each[:, 1] if n_classes == 2 else each).clip(0, 1), "probability"
    if hasattr(estimator, "decision_function"):
        shape = (len(X),) if n_classes == 2 else (len(X), n_classes)
        return _checked(
            estimator.decision_function(X.copy()), "decision_function", shape
        ), "decision"
    return None


def data_info(
    y: np.ndarray, n_classes: int, categorical: np.ndarray, cost_ratio: float | None
) -> DataInfo:
    counts = np.bincount(y.astype(np.intp), minlength=n_classes).tolist()
    positives = counts[1] if n_classes == 2 else min(counts)
    categorical.flags.writeable = False
    return DataInfo(
        n_rows=len(y),
        n_features=len(categorical),
        n_positive=positives,
        n_negative=len(y) - positives,
        categorical=categorical,
        cost_ratio=cost_ratio or (len(y) - positives) / max(positives, 1),
        class_counts=tuple(counts),
    )


def _checked(output: Any, source: str, shape: tuple[int, ...]) -> np.ndarray:
    try:
        values = np.array(output, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise BadOutput(f"{source} did not return an array of numbers: {error}") from error
    if values.shape != shape:
        raise BadOutput(f"{source} returned shape {values.shape}, where {shape} is needed.")
    if not np.isfinite(values).all():
        raise BadOutput(f"{source} returned NaN or infinite values.")
    return values


def _resampled_weights(fold: Fold, X: Any, y: np.ndarray, origins: Any) -> np.ndarray | None:
    """Each row has the weight of its origin, but the weights do not undo the classes' balance."""
    if fold.weights is None:
        return None
    before, after = (
        np.bincount(codes, minlength=fold.info.n_classes) for codes in (fold.y_train, y)
    )
    means = np.bincount(fold.y_train, fold.weights, len(before)) / np.maximum(before, 1)
    if origins is not None and len(origins) == len(y):
        weights = fold.weights[origins]
    else:
        # A row that was kept or copied is known by its contents. A new one gets its class's mean.
        old, new = (
            pd.util.hash_pandas_object(pd.DataFrame(rows).set_axis(codes)).to_numpy()
            for rows, codes in ((fold.X_train, fold.y_train), (X, y))
        )
        own = pd.Series(fold.weights).groupby(old).mean().reindex(new)
        weights = np.where(own.isna(), means[y], own)
    # As far as the sampler has evened out the classes' sizes, their mean weights are evened out.
    skew_before, skew = (np.log(sizes.max() / max(sizes.min(), 1)) for sizes in (before, after))
    evened = 1.0 if skew < 0.02 else 1 - skew / max(skew_before, skew)
    return weights / np.where(means > 0, means, 1)[y] ** evened


@contextmanager
def _own_generators(seed: int) -> Iterator[None]:
    """What follows draws the same numbers whether a resample was made or taken from the cache."""
    states = random.getstate(), np.random.get_state()
    random.seed(seed)
    np.random.seed(seed)
    try:
        yield
    finally:
        random.setstate(states[0])
        np.random.set_state(states[1])
