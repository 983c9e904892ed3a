"""What the three libraries' classifiers share: early stopping, the refit and the remedies."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from numbers import Integral, Real
from typing import Any, ClassVar, Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_random_state, check_scalar
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from imbench_boosting.focal import FocalLoss
from imbench_boosting.rows import Rows

CHECKS = {"dtype": [np.float64, np.float32], "ensure_all_finite": "allow-nan"}
# With this many rows in the rarest class, a quarter more no longer pay for a second fit.
ENOUGH_ROWS = 5000
# More rows bear more rounds before they are overfitted.
REFIT_ROUNDS_FACTOR = 1.2
SMALLEST_SHARE = 1e-12


@dataclass(frozen=True, eq=False)
class Training:
    """One call of a library. With `validation` it stops early, else it runs all the `rounds`."""

    rows: Rows
    validation: Rows | None
    rounds: int
    start: np.ndarray
    focal: FocalLoss | None
    category_columns: list[int]
    seed: int

    def start_of(self, rows: Rows) -> np.ndarray:
        """The margins before the first tree: a vector for two classes, else a column a class."""
        return np.full((len(rows.y), *self.start.shape), self.start)


@dataclass(frozen=True, eq=False)
class Member:
    """A library's fitted model, if there is one, whose margins add to `start`."""

    model: Any
    start: np.ndarray
    rounds: int


@dataclass(kw_only=True, eq=False, repr=False)
class Booster(ClassifierMixin, BaseEstimator):
    """Gradient boosting on one thread, with the number of rounds found on validation rows.

    Parameters
    ----------
    max_rounds, patience : int
        Boosting stops when the validation loss has not fallen for `patience` rounds.
    n_rounds : int
        The number of rounds when there are no validation rows.
    refit : bool
        Whether to fit again on the training and validation rows together, unless they are many.
    class_weight : "balanced", optional
        Gives every class the same total weight.
    focal_gamma : float, optional
        Replaces the log loss with the focal loss. It needs two classes.
    n_bags : int, optional
        Averages this many models, each fitted on a balanced undersample.
    categorical : boolean mask, optional
        The columns of category codes, which count from 0.
    monotone : array of -1, 0 and 1, optional
        For each column, whether the score must fall with it, is free, or must rise.
    options : dict, optional
        Further parameters for the library, under any of its names for them. They take precedence.

    Attributes
    ----------
    n_rounds_ : int
        The number of rounds in the final model.
    """

    max_rounds: int = 1000
    patience: int = 25
    n_rounds: int = 100
    refit: bool = True
    class_weight: Literal["balanced"] | None = None
    focal_gamma: float | None = None
    n_bags: int | None = None
    categorical: ArrayLike | None = None
    monotone: ArrayLike | None = None
    options: Mapping[str, Any] | None = None
    random_state: int | np.random.RandomState | None = None

    # What the library takes a list of values as.
    _sequence: ClassVar[type] = list

    def _train(self, training: Training) -> Member:
        raise NotImplementedError

    def _margins(self, model: Any, X: np.ndarray) -> np.ndarray:
        raise NotImplementedError

    def _shapley_values(self, model: Any, X: np.ndarray) -> np.ndarray:
        """A column for each feature, and last the expected margin."""
        raise NotImplementedError

    def _synonyms(self, option: str, value: Any) -> Collection[str]:
        """The names under which this class passes the same parameter."""
        raise NotImplementedError

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        X_val: ArrayLike | None = None,
        y_val: ArrayLike | None = None,
        sample_weight_val: ArrayLike | None = None,
    ) -> Self:
        features, labels = validate_data(self, X, y, **CHECKS)
        check_classification_targets(labels)
        self.classes_ = np.unique(labels)
        self._check_parameters()
        random = check_random_state(self.random_state)
        rows, rounds = self._rows(features, labels, sample_weight), self.n_rounds
        if self.class_weight:
            rows = rows.balanced()
        elif self.n_bags:
            # A bag has as many rows of each class, which their weights must not undo.
            rows = rows.with_class_totals(rows.class_sizes.astype(float))
        if X_val is not None:
            held_out = validate_data(self, X_val, y_val, reset=False, **CHECKS)
            validation = self._rows(held_out[0], held_out[1], sample_weight_val)
            stopped = self._fit_member(rows, self.max_rounds, random, validation)
            rounds = stopped.rounds
            if self.refit and rows.class_sizes.min() < ENOUGH_ROWS:
                rows = rows.joined(validation.matched_to(rows))
                # A few rare rows can stop boosting at once by chance, leaving a useless model.
                rounds = max(round(REFIT_ROUNDS_FACTOR * rounds), self.patience)
                rounds = min(rounds, self.max_rounds)
            elif not self.n_bags:
                self.members_, self.n_rounds_ = [stopped], rounds
                return self
        self.members_ = [self._fit_member(rows, rounds, random) for _ in range(self.n_bags or 1)]
        self.n_rounds_ = rounds
        return self

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        features = validate_data(self, X, reset=False, **CHECKS)
        margins = (self._member_margins(member, features) for member in self.members_)
        return sum(map(_probabilities, margins), np.zeros(1)) / len(self.members_)

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The most probable label."""
        likeliest = self.predict_proba(X).argmax(axis=1)
        return self.classes_[likeliest]

    def contributions(self, X: ArrayLike) -> np.ndarray:
        """Each column's part of the log odds (TreeSHAP), and last the part that all rows share."""
        check_is_fitted(self)
        features, (member, *others) = validate_data(self, X, reset=False, **CHECKS), self.members_
        if others or len(self.classes_) > 2:
            raise ValueError("Contributions need two classes and no bags.")
        parts = np.zeros((len(features), features.shape[1] + 1))
        parts[:, -1] = member.start
        return (
            parts if member.model is None else parts + self._shapley_values(member.model, features)
        )

    def _member_margins(self, member: Member, X: np.ndarray) -> np.ndarray:
        start = np.full((len(X), *member.start.shape), member.start)
        return start if member.model is None else start + self._margins(member.model, X)

    def _with_options(self, params: dict[str, Any]) -> dict[str, Any]:
        """A library would choose between two names of one parameter in silence, or refuse both."""
        options = self.options or {}
        if self.monotone is not None:  # All three libraries have this name for it.
            params["monotone_constraints"] = self._sequence(np.asarray(self.monotone).tolist())
        replaced = {own for pair in options.items() for own in self._synonyms(*pair)}
        return {name: value for name, value in params.items() if name not in replaced} | {**options}

    def _check_parameters(self) -> None:
        for name in ("max_rounds", "patience", "n_rounds"):
            check_scalar(getattr(self, name), name, Integral, min_val=1)
        if self.n_bags is not None:
            check_scalar(self.n_bags, "n_bags", Integral, min_val=1)
        if self.class_weight not in (None, "balanced"):
            raise ValueError(f"class_weight is None or 'balanced', not {self.class_weight!r}.")
        if len(self.classes_) < 2:
            raise ValueError("y has only 1 class.")
        if self.focal_gamma is not None:
            check_scalar(self.focal_gamma, "focal_gamma", Real, min_val=0)
            if len(self.classes_) > 2:
                raise ValueError("The focal loss needs two classes.")

    def _rows(self, X: np.ndarray, labels: np.ndarray, weight: ArrayLike | None) -> Rows:
        if not np.isin(labels, self.classes_).all():
            raise ValueError("y_val has a class that y lacks.")
        weights = np.ones(len(X)) if weight is None else np.asarray(weight, dtype=np.float64)
        # The penalties are in units of weight, so the weights' own unit must not matter.
        weights = weights / (weights.mean() or 1)
        return Rows(X, np.searchsorted(self.classes_, labels), weights, len(self.classes_))

    def _category_columns(self) -> list[int]:
        if self.categorical is None:
            return []
        mask = np.asarray(self.categorical)
        if mask.dtype != bool or mask.shape != (self.n_features_in_,):
            raise ValueError(
                f"categorical must be a boolean mask of the {self.n_features_in_} columns."
            )
        return np.flatnonzero(mask).tolist()

    def _fit_member(
        self, rows: Rows, rounds: int, random: np.random.RandomState, validation: Rows | None = None
    ) -> Member:
        if self.n_bags:
            rows = rows.undersampled(random)
        focal = None if self.focal_gamma is None else FocalLoss(self.focal_gamma)
        training = Training(
            rows=rows,
            validation=validation.matched_to(rows) if validation else None,
            rounds=rounds,
            start=np.asarray(focal.best_constant(rows) if focal else _log_prior(rows)),
            focal=focal,
            category_columns=self._category_columns(),
            seed=random.randint(np.iinfo(np.int32).max),
        )
        # The libraries may refuse rows that are all alike, where only the prior can be learned.
        return Member(None, training.start, 1) if rows.are_alike() else self._train(training)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.classifier_tags.multi_class = self.focal_gamma is None
        return tags


def unknown_option(library: str, option: str, known: Collection[str]) -> ValueError:
    hint = "".join(f" Did you mean {name!r}?" for name in get_close_matches(option, known, 1))
    return ValueError(f"`options` names {option!r}, which {library} does not use.{hint}")


def _log_prior(rows: Rows) -> np.ndarray:
    logs = np.log(np.maximum(rows.class_totals / rows.weight.sum(), SMALLEST_SHARE))
    return logs[1] - logs[0] if rows.n_classes == 2 else logs


def _probabilities(margins: np.ndarray) -> np.ndarray:
    return expit(np.outer(margins, [-1, 1])) if margins.ndim == 1 else softmax(margins, axis=1)
