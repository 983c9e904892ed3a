"""A dataset's encoded and resampled folds, each made once for all the trials and methods."""

import time
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from imbench.data.dataset import Dataset
from imbench.data.spec import SplitSpec
from imbench.data.splits import Split, validation_split
from imbench.evaluation.baseline import features_for
from imbench.evaluation.fitted import Fitted
from imbench.evaluation.fitting import Fold, Rows, data_info, encode_fold, fit_estimator, resample
from imbench.evaluation.outcome import Prediction
from imbench.evaluation.spaces import divide_params, identity
from imbench.registry.contender import Contender
from imbench.registry.records import DataInfo, Method

KEPT_CELLS = 80_000_000
# This encoding learns from the labels, so each class against the rest needs its own.
SUPERVISED_ENCODING = "woe"


@dataclass(frozen=True, eq=False)
class Trained:
    """A fit on a split's training rows, with its prediction for the test rows."""

    fitted: Fitted
    prediction: Prediction
    fit_seconds: float
    predict_seconds: float


class Folds:
    def __init__(self, dataset: Dataset, splits: SplitSpec) -> None:
        self.dataset, self.truth, self._splits = dataset, dataset.truth, splits
        self._kept: dict[Hashable, Fold] = {}
        self._in_use: set[Hashable] = set()

    def start_job(self) -> None:
        """What earlier jobs left may now make room for this one's folds."""
        self._in_use.clear()

    def info(self, contender: Contender, split: Split, seed: int) -> DataInfo:
        return self.encoded(contender, split, seed).info

    def encoded(self, contender: Contender, split: Split, seed: int) -> Fold:
        """Run one class against the rest, a contender is told of the rarest class's task."""
        tasks = self._classes_to_single_out(contender)
        rarest = int(np.bincount(self.truth.y[split.train], minlength=len(tasks)).argmin())
        code = None if len(tasks) == 1 else rarest
        return self._task(contender.method, split, seed, code)[1]

    def train(
        self, contender: Contender, params: Mapping[str, Any], split: Split, seed: int
    ) -> Trained:
        *of_samplers, own = divide_params(contender, params)
        encoders, estimators, features, seconds = [], [], [], 0.0
        for code in self._classes_to_single_out(contender):
            key, fold = self._task(contender.method, split, seed, code)
            for sampler, chosen in zip(contender.samplers, of_samplers, strict=True):
                name = identity(chosen)
                key = key and name and (key, sampler.name, name, seed)
                fold = self._get(key, partial(resample, sampler, chosen, fold, seed))
            if contender.monotone:
                own[contender.method.monotone] = _directions(contender, fold)
            started = time.perf_counter()
            estimators.append(fit_estimator(contender.method, own, fold, seed))
            seconds += time.perf_counter() - started + fold.sampling_seconds
            encoders.append(fold.encoder)
            features.append(fold.X_test)
        if contender.method.encoding != SUPERVISED_ENCODING:
            # They are equal, and the same object unless the fold was too large to keep.
            encoders = encoders[:1] * len(encoders)
        fitted = Fitted(tuple(encoders), tuple(estimators), self.truth.n_classes)
        started = time.perf_counter()
        prediction = fitted.predict_encoded(features)
        return Trained(fitted, prediction, seconds, time.perf_counter() - started)

    def features(self, contender: Contender) -> pd.DataFrame:
        return features_for(contender.method, self.dataset)

    def _classes_to_single_out(self, contender: Contender) -> list[int | None]:
        n = self.truth.n_classes
        return list(range(n)) if contender.is_one_against_rest(n) else [None]

    def _task(
        self, method: Method, split: Split, seed: int, code: int | None
    ) -> tuple[Hashable, Fold]:
        """The fold of all classes or, given a `code`, of that class against the rest."""
        learned_for = code if method.encoding == SUPERVISED_ENCODING else None
        X = features_for(method, self.dataset)
        key = (
            split.fingerprint,
            method.encoding if X is self.dataset.X else method.name,
            seed if method.validation else None,
            learned_for,
            repr(method.binning),
        )
        fold = self._get(key, partial(self._encode, method, X, split, seed, learned_for))
        return (key, code), fold if code == learned_for else _against_rest(fold, code)

    def _encode(self, method: Method, X: Any, split: Split, seed: int, code: int | None) -> Fold:
        truth, train = self.truth, split.train
        y = truth.y if code is None else truth.y == code
        weights = truth.weights
        if weights is not None:
            # A penalty then means the same whatever unit the weights are in.
            weights = weights / weights[train].mean()

        def rows(at: np.ndarray) -> Rows:
            return Rows(X.iloc[at], y[at], None if weights is None else weights[at])

        spared = (
            validation_split(self.dataset, train, self._splits, seed) if method.validation else None
        )
        fitted = rows(spared.train if spared else train)
        return encode_fold(
            method.encoding,
            fitted.X,
            fitted.y,
            X.iloc[split.test],
            truth.take(train).cost_ratio,
            n_classes=truth.n_classes if code is None else 2,
            weights=fitted.weights,
            validation=rows(spared.test) if spared else None,
            binning=method.binning,
        )

    def _get(self, key: Hashable, make: Callable[[], Fold]) -> Fold:
        fold = self._kept.get(key) or make()
        if key and key not in self._kept:
            # Never a fold of this job: trials go round the folds, so each would push out the next.
            for old in [old for old in self._kept if old not in self._in_use]:
                if self._has_room(fold):
                    break
                del self._kept[old]
            if self._has_room(fold):
                self._kept[key] = fold
        self._in_use.add(key)
        return fold

    def _has_room(self, fold: Fold) -> bool:
        return sum(map(_cells, [fold, *self._kept.values()])) <= KEPT_CELLS


def _directions(contender: Contender, fold: Fold) -> list[int]:
    """For each encoded column: whether the score must rise with it (1) or fall (-1)."""
    signs = {name: 1 if trend == "up" else -1 for name, trend in contender.monotone}
    if contender.method.encoding == SUPERVISED_ENCODING:  # Its bins follow the direction already.
        signs = dict.fromkeys(signs, -1)
    return [signs.get(column, 0) for column in fold.encoder.sources()]


def _cells(fold: Fold) -> int:
    return fold.X_train.size + fold.X_test.size + (fold.validation.X.size if fold.validation else 0)


def _against_rest(fold: Fold, code: int | None) -> Fold:
    y, validation = (fold.y_train == code).astype(np.int64), fold.validation
    return replace(
        fold,
        y_train=y,
        info=data_info(y, 2, fold.info.categorical, None),
        validation=validation and replace(validation, y=(validation.y == code).astype(np.int64)),
    )
