"""A benchmarked method as a model to deploy."""

from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted

from imbench.data.dataset import Dataset
from imbench.data.labelling import Labelling
from imbench.data.spec import SplitSpec
from imbench.data.splits import Split
from imbench.deployment import model_file
from imbench.deployment.explaining import rules
from imbench.deployment.explaining.contributions import BASE, contributions
from imbench.deployment.recipe import Recipe
from imbench.errors import InputError
from imbench.evaluation.blend import Member
from imbench.evaluation.decision import Decision
from imbench.evaluation.fitted import Fitted
from imbench.evaluation.outcome import Prediction

# Another processor's rounding stays far below this.
TOLERANCE = 1e-4


def _has_probabilities(model: "Model") -> bool:
    is_calibrated = model.recipe.members[0].calibration is not None
    return is_calibrated or not _has_margins(model)


def _has_margins(model: "Model") -> bool:
    fits: list[Fitted] = [fit for own in getattr(model, "fits_", ()) for fit in own]
    return len(fits) == 1 and not hasattr(fits[0].estimators[0], "predict_proba")


class Model(ClassifierMixin, BaseEstimator):
    """A fitted method or ensemble, from raw columns to the original labels.

    `imbench.Results.refit`, `imbench.fit` and `imbench.load` return one. New rows are read by the
    training table's conventions, and a column in doubt raises an `imbench.InputWarning`. Calling
    `fit` again trains it on other rows with the same parameters, calibration and threshold.

    Parameters
    ----------
    params
        The tuned parameters. Those of an ensemble are by member.
    threshold
        A row is positive when the probability of the positive label is at least this. It is None
        with several classes or costs by row, which have their own rules.

    Attributes
    ----------
    classes_
        The labels, sorted as scikit-learn expects; `predict_proba` follows this order.
    positive_label_
        The positive one of two labels; None if there are more.
    encoder_, estimator_
        Of a single method: the fitted encoding and its own estimator, for which 1 is the positive
        class. ``encoder_.get_feature_names_out()`` names the estimator's columns.

    Examples
    --------
    >>> import imbench
    >>> loans = {"debt": list(range(100)), "status": ["good"] * 80 + ["bad"] * 20}
    >>> model = imbench.fit(loans, target="status", methods="logistic", trials=1)
    >>> model.predict({"debt": [5, 95]}).tolist()
    ['good', 'bad']
    """

    # For each member, its models.
    fits_: tuple[tuple[Fitted, ...], ...]
    _places: np.ndarray | None = None

    def __init__(
        self,
        recipe: Recipe,
        params: dict[str, Any] | None = None,
        threshold: float | None = None,
        random_state: int = 0,
    ) -> None:
        self.recipe = recipe
        self.params = params
        self.threshold = threshold
        self.random_state = random_state

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        from imbench.evaluation.folds import Folds

        recipe, schema = self.recipe, self.recipe.schema
        if any(member.contender is None for member in recipe.members):
            raise InputError(
                "A model from a file holds fitted estimators, not the methods that made them. "
                "Train a new one with `imbench.fit`, or refit it from its results."
            )
        codes, stakes = self._codes(np.ravel(y)), schema.stakes
        if sample_weight is not None:
            stakes = replace(stakes, weight=None)
        rows = np.flatnonzero(codes >= 0)
        columns = [*([stakes.weight.column] if stakes.weight else []), *stakes.cost_columns]
        truth = stakes.truth(schema.select(X, columns).iloc[rows], codes[rows], len(recipe.labels))
        dataset = Dataset(
            name=recipe.name,
            X=schema.apply(X).iloc[rows],
            y=truth.y,
            rows=rows,
            labels=recipe.labels,
            schema=schema,
            fingerprint="",
            weights=truth.weights
            if sample_weight is None
            else np.asarray(sample_weight, float)[rows],
            cost_matrix=truth.cost_matrix,
            row_costs=truth.row_costs,
        )
        folds, split = Folds(dataset, SplitSpec()), Split(np.arange(len(rows)), np.arange(1))
        self.fits_ = tuple(
            (
                folds.train(
                    member.contender, self.params_of(member), split, self.random_state
                ).fitted,
            )
            for member in recipe.members
            if member.contender
        )
        return self

    def predict(self, X: Any) -> np.ndarray:
        prediction = self.score_features(self.recipe.schema.apply(X))
        return self.labels_of(self.decide(prediction, X).y_pred)

    @available_if(_has_probabilities)
    def predict_proba(self, X: Any) -> np.ndarray:
        score = self.score_features(self.recipe.schema.apply(X)).score
        return (np.column_stack([1 - score, score]) if score.ndim == 1 else score)[:, self._order]

    @available_if(_has_margins)
    def decision_function(self, X: Any) -> np.ndarray:
        """With two classes and a threshold, positive where ``classes_[1]`` is predicted."""
        score = self.score_features(self.recipe.schema.apply(X)).score
        if score.ndim == 2:
            return score[:, self._order]
        margin = score - (self.threshold or 0.0)
        return margin if self._order[1] == 1 else -margin

    def contributions(self, X: Any) -> pd.DataFrame:
        """For each row: each column's part of the log odds, and the ``(base)`` that they add to.

        The log odds are those of the positive label or, of several, of the predicted one. A model
        without probabilities explains its score instead.
        """
        features = self.recipe.schema.apply(X)
        is_binary = len(self.recipe.labels) == 2
        codes = np.ones(len(features), int)
        return self.explain_features(
            features, codes if is_binary else self.decide(self.score_features(features), X).y_pred
        )

    def chosen_columns(self) -> list[str]:
        """Of a tree or IEC: the table's columns that it uses, from the most important."""
        return rules.chosen_columns(self._fit_with_rules)

    def rules(self) -> pd.DataFrame:
        """Of a tree or IEC: its strongest rules, in the table's own names and units.

        Each has its ``label``, the training ``rows`` that meet it, that label's ``share`` of them,
        and the ``lift`` of this over the whole table's.
        """
        return rules.strongest_rules(
            self._fit_with_rules, self.recipe.schema.kinds, self.recipe.labels
        )

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "fits_")

    def save(self, path: str | PathLike[str]) -> Path:
        """Write the model to one file, which `imbench.load` opens."""
        check_is_fitted(self)
        rows = self.recipe.training.invented_rows() if self.recipe.training else None
        scores = None if rows is None else self.score_features(rows).score
        contents = model_file.Contents(self.get_params(deep=False), self.fits_, rows, scores)
        return model_file.write(contents, Path(path))

    @property
    def classes_(self) -> np.ndarray:
        return self.labels_of(self._order)

    @property
    def positive_label_(self) -> Any:
        labels = self.recipe.labels
        return labels[1] if len(labels) == 2 else None

    @property
    def encoder_(self) -> Any:
        return self._lone_fit.encoders[0]

    @property
    def estimator_(self) -> Any:
        return self._lone_fit.estimators[0]

    # What follows is for imbench's own commands.

    def params_of(self, member: Member) -> dict[str, Any]:
        params = self.params or {}
        return params[member.name] if len(self.recipe.members) > 1 else params

    def score_features(self, features: pd.DataFrame) -> Prediction:
        """The model's scores for rows that its schema has typed; `decide` gives their labels."""
        check_is_fitted(self)
        members, n_classes = self.recipe.members, len(self.recipe.labels)
        if not len(features):  # Estimators refuse a table without rows.
            score = np.empty((0,) if n_classes == 2 else (0, n_classes))
            return Prediction(score, "probability", np.empty(0, np.int8))
        if members[0].calibration is None:
            return self.fits_[0][0].predict(features)
        by_member = zip(members, self.fits_, strict=True)
        return self.recipe.blend.apply(
            {member.name: [fit.scores(features) for fit in fits] for member, fits in by_member}
        )

    def explain_features(self, features: pd.DataFrame, codes: np.ndarray) -> pd.DataFrame:
        if self.recipe.training is None:
            raise InputError("This model does not record its training table. Fit it again.")
        pairs = zip(self.recipe.members, self.fits_, strict=True)
        fits = [(member, fit, member.weight / len(own)) for member, own in pairs for fit in own]
        background = self.recipe.training.invented_rows()
        parts = contributions(fits, features, background, codes) if len(features) else None
        return pd.DataFrame(parts, features.index, [*features.columns, BASE], float)

    def decide(self, prediction: Prediction, raw: Any) -> Prediction:
        """With the model's class codes. `raw` are the same rows, in case they have costs."""
        costs = self.recipe.schema.row_costs(raw) if self.needs_costs else None
        return self.decision.apply(prediction, costs)

    @property
    def decision(self) -> Decision:
        if self.threshold is not None:
            if len(self.recipe.labels) > 2:
                raise InputError("A `threshold` needs two classes. Several are decided by weights.")
            is_probability = self.recipe.members[0].calibration or not _has_margins(self)
            # One step above 1 flags nothing.
            if np.isnan(self.threshold) or (is_probability and not 0 <= self.threshold < 1 + 1e-9):
                raise InputError(f"The `threshold` {self.threshold!r} is no probability.")
        return replace(self.recipe.blend.decision, threshold=self.threshold)

    @property
    def needs_costs(self) -> bool:
        return self.recipe.blend.decision.calibration is not None and self.threshold is None

    def labels_of(self, codes: np.ndarray) -> np.ndarray:
        return (pd.Series(self.recipe.labels).to_numpy() if self._places is None else self._places)[
            codes
        ]

    @property
    def _order(self) -> np.ndarray:
        labels = self.labels_of(np.arange(len(self.recipe.labels)))
        # A merged class is named by text, whatever the other labels are.
        is_mixed = len({isinstance(label, str) for label in labels}) > 1
        return np.argsort(labels.astype(str) if is_mixed else labels)

    @property
    def _fit_with_rules(self) -> Fitted:
        """Of an ensemble, that of the heaviest such member, and the one that saw the most rows."""
        check_is_fitted(self)
        pairs = zip(self.recipe.members, self.fits_, strict=True)
        found = {(m.weight, -len(fits)): fits[0] for m, fits in pairs if rules.has_rules(fits[0])}
        if not found:
            raise InputError(f"The model {self.recipe.name!r} has no tree to take rules from.")
        return found[max(found)]

    @property
    def _lone_fit(self) -> Fitted:
        (first, *others), *more = self.fits_
        if others or more or len(first.estimators) > 1:
            raise AttributeError("This model has an estimator for each member, fold or class.")
        return first

    def _codes(self, y: np.ndarray) -> np.ndarray:
        """scikit-learn's ensembles hand on each label's place in `classes_`, and expect it back."""
        labelling = self.recipe.schema.labelling or Labelling("y", self.recipe.labels, {})
        self._places = None
        try:
            return labelling.read(pd.Series(y))
        except InputError:
            if y.dtype.kind not in "iu" or not np.isin(y, range(len(self._order))).all():
                raise
        self._places = np.argsort(order := self._order)
        return order[y].astype(np.int8)

    def __setstate__(self, state: dict[str, Any]) -> None:
        if isinstance(state.get("fits_", [None])[0], Fitted):  # As imbench 0.1.0 pickled it.
            state["fits_"] = tuple((fit,) for fit in state["fits_"])
        super().__setstate__(state)


def load(path: str | PathLike[str], *, trust: bool = False) -> Model:
    """Open a model that `save` or ``imbench fit`` wrote.

    A model of bundled methods is plain data. It is refused if the libraries here give other scores
    than those that it was saved with.

    Parameters
    ----------
    trust
        Whether to open a model that holds other code, such as a plugin file's. That code then runs.

    Examples
    --------
    >>> import imbench
    >>> model = imbench.fit("offline:ecoli3", methods="logistic", trials=1)
    >>> imbench.load(model.save("ecoli.model")).threshold == model.threshold
    True
    """
    contents = model_file.read(Path(path).expanduser(), trust=trust)
    model = Model(**contents.params)
    model.fits_ = contents.fits
    if contents.rows is not None and contents.scores is not None:
        changes = model_file.version_changes(model.recipe.saved_with or {})
        try:
            scores = model.score_features(contents.rows).score
        except Exception as error:
            raise InputError(
                f"The model {path} cannot predict here: {error!r}. {changes}"
            ) from error
        if not np.allclose(scores, contents.scores, TOLERANCE, TOLERANCE):
            raise InputError(
                f"The model {path} predicts otherwise here than where it was saved. {changes} "
                "Install the versions that it was saved with, or fit it again."
            )
    return model


# The name under which pickles of imbench 0.1.0 refer to it.
RefittedClassifier = Model
