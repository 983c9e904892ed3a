"""The experiments behind the checks. Each raises if the method or sampler misbehaves."""

import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import cloudpickle
import numpy as np
import pandas as pd
from sklearn.base import clone

from imbench.authoring.conformance import tables
from imbench.authoring.conformance.subject import SEED, Nonconformity, Subject
from imbench.errors import NotApplicable
from imbench.evaluation.counts import Curve
from imbench.evaluation.fitting import resample
from imbench.evaluation.metrics import roc_auc

# Three standard deviations below the 0.5 of a guess, so that a constant or random scorer passes.
LOWEST_AUC = 0.35
# Single-precision arithmetic rounds differently in batches of different sizes.
BATCH_TOLERANCE = 1e-4


def clones(subject: Subject) -> None:
    for part in subject.unfitted_parts():
        clone(part)


def pickles(subject: Subject) -> None:
    # cloudpickle, which carries classes from notebooks to the workers.
    cloudpickle.dumps(subject.contender)
    restored = cloudpickle.loads(cloudpickle.dumps(subject.trained.fitted))
    subject.require_same(restored.predict(subject.problem.X_test), "after pickling")


def repeats(subject: Subject) -> None:
    again = subject.train(tables.ordinary(), {}).prediction
    subject.require_same(again, "between two fits with one seed")


def points_to_positives(subject: Subject) -> None:
    outputs = {"scores": subject.prediction.score, "labels": subject.prediction.y_pred}
    for name, values in outputs.items():
        if (auc := roc_auc(Curve.of(subject.problem.y_test, values))) < LOWEST_AUC:
            raise Nonconformity(f"Its {name} have a ROC AUC of {auc:.2f} on an easy table.")


def tells_classes_apart(subject: Subject) -> None:
    problem = tables.several_classes()
    with suppress(NotApplicable):
        prediction = subject.train(problem, {}).prediction
        # Against the rest, the direction of its scores is that of two classes, checked above.
        if subject.contender.is_one_against_rest(n_classes=3):
            return
        for code, scores in enumerate(prediction.score.T):
            truth = (problem.y_test == code).astype(np.int8)
            for name, values in {"scores": scores, "labels": prediction.y_pred == code}.items():
                if (auc := roc_auc(Curve.of(truth, values.astype(float)))) < LOWEST_AUC:
                    raise Nonconformity(
                        f"Its {name} for class {code} have a ROC AUC of {auc:.2f} on an easy table."
                    )


def resamples(subject: Subject) -> None:
    fold = subject.encoded(tables.overlapping())
    for sampler in subject.contender.samplers:
        with warnings.catch_warnings(record=True, action="always") as said:
            before, fold = fold, resample(sampler, {}, fold, SEED)
        if 0 in fold.info.class_counts:
            raise Nonconformity(f"{sampler.name} removes a whole class.")
        if not said and _sorted_rows(before.X_train) == _sorted_rows(fold.X_train):
            raise Nonconformity(f"{sampler.name} returns its input without a warning.")


def _sorted_rows(X: np.ndarray) -> list[list[float]]:
    return sorted(np.asarray(X).tolist())


def scores_rows_alone(subject: Subject) -> None:
    X, y = subject.problem.X_test, subject.problem.y_test
    positives, negatives = np.flatnonzero(y == 1), np.flatnonzero(y == 0)
    for rows in (positives[::-1], negatives, positives[:1]):
        alone = subject.trained.fitted.predict(X.iloc[rows])
        when = "when the other test rows change"
        subject.require_same(alone, when, rows, BATCH_TOLERANCE)


def leaves_input_alone(subject: Subject) -> None:
    *samplers, estimator = subject.unfitted_parts()
    X, y = subject.fold.X_train, subject.fold.y_train
    for sampler in samplers:
        X, y = _watch(sampler, "fit_resample", {"X": X, "y": y})
    held_out = subject.fold.validation
    named = {"X_val": held_out.X, "y_val": held_out.y} if held_out else {}
    _watch(estimator, "fit", {"X": X, "y": np.asarray(y)}, **named)
    for name in ("predict", "predict_proba", "decision_function"):
        if hasattr(estimator, name):
            _watch(estimator, name, {"X": subject.fold.X_test})


def _watch(part: Any, method: str, positional: dict[str, Any], **named: Any) -> Any:
    inputs = positional | named
    given = {name: value.copy() for name, value in inputs.items()}
    result = getattr(part, method)(*map(given.get, positional), **{n: given[n] for n in named})
    for name, original in inputs.items():
        if not pd.DataFrame(original).equals(pd.DataFrame(given[name])):
            raise Nonconformity(f"{type(part).__name__}.{method} changes the {name} it is given.")
    return result


def survives(table: Callable[[], tables.Problem]) -> Callable[[Subject], None]:
    """It may also say that it is not applicable."""

    def probe(subject: Subject) -> None:
        with suppress(NotApplicable):
            subject.train(table(), {})

    return probe
