"""Goal programming: external deviations cost, internal ones earn."""

import numpy as np

from imbench_lp import base, regions
from imbench_lp.dual import DualLP
from imbench_lp.sample import Sample


class GoalProgrammingClassifier(base.LinearDiscriminant):
    """The linear function that best trades external against internal deviations.

    A row lies d on the wrong side of the function (external) or e on its own (internal). The
    model minimises ``Σ w · (d − internal_weight · min(e, goal))`` with the classes' mean scores
    1 apart. No row earns beyond the goal, so the LP is bounded for any data and weights.

    Parameters
    ----------
    balance : {"objective", "none"}
        Whether a row's weight w is the size of the other class, or 1.
    internal_weight : float
        From 0, which gives MSD, to below 1.
    goal : float
        The internal deviation to aim for, as a part of the distance between the class means.

    Attributes
    ----------
    coef_, intercept_, objective_, status_, dropped_features_
        As for `MSDClassifier`.

    References
    ----------
    Glen and Falangis, Development of Classification Models from Imbalanced Datasets Using
    Mathematical Programming, names the model. The goal and the normalisation are our choices.

    Examples
    --------
    >>> X, y = [[0], [1], [2], [3], [6], [7]], [0, 0, 0, 0, 1, 1]
    >>> GoalProgrammingClassifier().fit(X, y).predict([[1], [8]]).tolist()
    [0, 1]
    """

    def __init__(
        self, balance: str = "objective", *, internal_weight: float = 0.5, goal: float = 0.5
    ) -> None:
        self.balance = balance
        self.internal_weight = internal_weight
        self.goal = goal

    def _check_parameters(self) -> None:
        base.require_choice("balance", self.balance, ("objective", "none"))
        weight = self.internal_weight
        valid = base.is_number(weight) and 0 <= weight < 1
        base.require("internal_weight", weight, valid, "in [0, 1)")
        base.require("goal", self.goal, base.is_number(self.goal) and self.goal > 0, "above 0")

    def _fit_function(self, sample: Sample, X: np.ndarray, positive: np.ndarray) -> np.ndarray:
        class_weights = sample.sizes[::-1] if self.balance == "objective" else np.ones(2)
        region = regions.mean_gap(sample)
        # But for a constant, a row's term is a mix of its deviations from 0 and from the goal.
        mix = np.outer([1 - self.internal_weight, self.internal_weight], class_weights).ravel()
        theta = DualLP(
            np.tile(sample.signed, (2, 1)),
            np.tile(sample.counts, 2),
            np.concatenate([sample.positive, sample.positive + 2]),
            np.repeat([0.0, self.goal], len(sample.signed)),
        ).solve(mix, region)
        side = sample.signed @ theta
        terms = np.maximum(-side, 0) - self.internal_weight * np.clip(side, 0, self.goal)
        self.objective_ = float(sample.row_weights(class_weights) @ terms)
        self.status_ = "optimal" if region.normal.any() else "feasible"
        return base.clear_of_ties(sample, theta, class_weights)
