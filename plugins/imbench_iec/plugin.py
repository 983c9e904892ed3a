"""Registers IEC, its cross-fitted variant and CT-ANN."""

from __future__ import annotations

from typing import TYPE_CHECKING

from imbench import DataInfo, Method, hookimpl

if TYPE_CHECKING:
    from optuna import Trial

CLASSIFIER = "imbench_iec.classifier:IECClassifier"
CHAKRABORTY = (
    "Chakraborty (2019), Imbalanced ensemble classifier for learning from imbalanced business "
    "school dataset"
)
# Of the choices that the paper leaves open, those that do best on tables outside `real`.
FAIREST = {"min_samples_leaf": 5, "alpha": 1.0}


def width_space(trial: Trial, data: DataInfo) -> dict[str, float]:
    # A factor, because the number of inputs is known only once the tree has chosen them.
    return {"width_factor": trial.suggest_float("width_factor", 0.5, 4, log=True)}


def cross_fit_space(trial: Trial, data: DataInfo) -> dict[str, float]:
    return {**width_space(trial, data), "alpha": trial.suggest_float("alpha", 0.1, 10, log=True)}


@hookimpl
def imbench_methods() -> list[Method]:
    return [
        Method(
            "iec",
            CLASSIFIER,
            params=FAIREST,
            space=width_space,
            description="A small network on a Hellinger tree's chosen features and predicted class",
            citation=CHAKRABORTY,
            family="neural",
            standing="reconstructed",
            requires=["torch"],
        ),
        Method(
            "iec-crossfit",
            CLASSIFIER,
            params={"cross_fit": 5, "class_weight": "balanced", "alpha": 1.0},
            space=cross_fit_space,
            description="IEC on out-of-fold tree scores, with a class-balanced loss",
            citation=f"Our variant of {CHAKRABORTY}",
            family="neural",
            standing="own",
            requires=["torch"],
        ),
        Method(
            "ct-ann",
            CLASSIFIER,
            params={"tree": "cart", **FAIREST},
            space=width_space,
            description="A small network on an ordinary tree's chosen features and predicted class",
            citation="Chakraborty, Chattopadhyay and Chakraborty (2018), A novel hybridization of "
            "classification trees and artificial neural networks for selection of students in a "
            "business school",
            family="neural",
            standing="reconstructed",
            requires=["torch"],
        ),
    ]
