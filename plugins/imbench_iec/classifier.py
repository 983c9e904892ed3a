"""The imbalanced ensemble classifier and its relatives."""

import math
from numbers import Integral, Real
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, logit
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.model_selection import StratifiedKFold
from sklearn.preprocessing import MinMaxScaler
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils import Tags, check_random_state, check_scalar
from sklearn.utils.class_weight import compute_sample_weight
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from imbench_iec.network import train
from imbench_trees import HDDTClassifier

TREES = {"hddt": HDDTClassifier, "cart": DecisionTreeClassifier}
# An ordinary tree's pure leaves would have infinite log-odds.
SMALLEST_PROBABILITY = 1e-4


class IECClassifier(ClassifierMixin, BaseEstimator):
    """A tree selects features and adds its own prediction to them; a small network decides.

    The network's d inputs are scaled to [0, 1]. For n rows, its one hidden layer has::

        k = max(1, round(width_factor * sqrt(n / (d ln n))))

    sigmoid units, trained on cross-entropy. The defaults are the published method, whose network
    nearly always copies the tree, since an unpruned tree is right on all its own training rows.
    ``cross_fit=5, class_weight="balanced", alpha=1`` avoids that.

    Parameters
    ----------
    tree : {"hddt", "cart"}, default="hddt"
        The unpruned tree: a Hellinger tree (IEC) or an ordinary one (CT-ANN).
    importance_share : float, default=0.9
        The fewest features that carry this share of the tree's importance are kept.
    min_samples_leaf : int, default=1
        The fewest rows in a leaf of the tree.
    hidden_width : int, default=None
        A fixed k, in place of the formula.
    width_factor : float, default=1.0
        The hidden layer's width, as a multiple of the one that the paper recommends for the table.
    cross_fit : int, default=None
        A number of folds. Instead of the tree's predicted class, the network then learns from
        the log-odds of trees that did not see the row, and its predictions are averaged over
        those trees. There are never more folds than rows in the smaller class.
    class_weight : dict or "balanced", default=None
        Weights the network's loss.
    alpha : float, default=1e-4
        The L2 penalty, ``alpha / 2n`` times the squared weights on standardised inputs.
    max_iter : int, default=200
        The most L-BFGS steps.
    device : str, default="cpu"
        The torch device to train on; it must support float64, which rules out ``mps``.
        Prediction runs on the CPU.
    random_state : int or RandomState, default=None
        Seeds the initial weights, the folds and an ordinary tree's ties. torch's global
        generator is not touched.

    Attributes
    ----------
    selected_features_ : ndarray
        The kept features, most important first: names after fitting on a DataFrame, otherwise
        column numbers.
    hidden_width_ : int
        The k in use.
    tree_ : classifier
        The tree grown on all rows.
    n_iter_ : int
        The L-BFGS steps taken.

    References
    ----------
    Chakraborty (2019), Imbalanced ensemble classifier for learning from imbalanced business
    school dataset.

    Examples
    --------
    >>> import pandas as pd
    >>> X = pd.DataFrame({"age": [23, 25, 24, 24, 25, 23], "grade": [81, 74, 68, 90, 52, 55]})
    >>> model = IECClassifier(random_state=0).fit(X, ["placed"] * 4 + ["not placed"] * 2)
    >>> model.selected_features_.tolist(), model.hidden_width_
    (['grade'], 1)
    """

    min_samples_leaf = 1  # For models that were saved before it was a parameter.

    def __init__(
        self,
        *,
        tree: Literal["hddt", "cart"] = "hddt",
        importance_share: float = 0.9,
        min_samples_leaf: int = 1,
        hidden_width: int | None = None,
        width_factor: float = 1.0,
        cross_fit: int | None = None,
        class_weight: dict[Any, float] | str | None = None,
        alpha: float = 1e-4,
        max_iter: int = 200,
        device: str = "cpu",
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.tree = tree
        self.importance_share = importance_share
        self.min_samples_leaf = min_samples_leaf
        self.hidden_width = hidden_width
        self.width_factor = width_factor
        self.cross_fit = cross_fit
        self.class_weight = class_weight
        self.alpha = alpha
        self.max_iter = max_iter
        self.device = device
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit to numeric features without missing values, and two labels."""
        self._check_parameters()
        features, labels = validate_data(self, X, y, dtype=np.float64)
        self.classes_, codes = _two_classes(labels)
        random = check_random_state(self.random_state)
        self.tree_ = self._grow(features, codes, random)
        self._columns = most_important(self.tree_.feature_importances_, self.importance_share)
        names = getattr(self, "feature_names_in_", np.arange(self.n_features_in_))
        self.selected_features_ = names[self._columns]
        self._feeding_trees, opinions = self._training_opinions(features, codes, random)
        self._scaler = MinMaxScaler()
        inputs = self._scaler.fit_transform(np.c_[features[:, self._columns], opinions])
        rows, columns = inputs.shape
        self.hidden_width_ = self.hidden_width or formula_width(rows, columns, self.width_factor)
        self.network_ = train(
            inputs,
            codes,
            compute_sample_weight(self.class_weight, labels),
            width=self.hidden_width_,
            alpha=self.alpha,
            max_iter=self.max_iter,
            device=self.device,
            random=random,
        )
        self.n_iter_ = max(1, self.network_.n_iter)
        return self

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """The network's probability of each class."""
        check_is_fitted(self)
        features = validate_data(self, X, reset=False, dtype=np.float64)
        selected = features[:, self._columns]
        total = np.zeros((len(features), 2))
        for tree in self._feeding_trees:
            inputs = self._scaler.transform(np.c_[selected, self._opinion(tree, features)])
            total += expit(np.outer(self.network_.log_odds(inputs), [-1, 1]))
        return total / len(self._feeding_trees)

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The more probable label."""
        likelier = self.predict_proba(X).argmax(axis=1)
        return self.classes_[likelier]

    def chosen_features(self) -> np.ndarray:
        """The positions of `selected_features_`."""
        return self._columns

    @available_if(lambda self: self.tree == "hddt")
    def paths(self, depth: int) -> Any:
        """Those of its tree."""
        return self.tree_.paths(depth)

    def _grow(self, features: np.ndarray, codes: np.ndarray, random: np.random.RandomState) -> Any:
        tree = TREES[self.tree](min_samples_leaf=self.min_samples_leaf)
        if "random_state" in tree.get_params():
            tree.set_params(random_state=random.randint(np.iinfo(np.int32).max))
        return tree.fit(features, codes)

    def _opinion(self, tree: Any, features: np.ndarray) -> np.ndarray:
        """The column that a tree adds to the network's inputs."""
        if self.cross_fit is None:
            return tree.predict(features)
        probability = tree.predict_proba(features)[:, 1]
        return logit(probability.clip(SMALLEST_PROBABILITY, 1 - SMALLEST_PROBABILITY))

    def _training_opinions(
        self, features: np.ndarray, codes: np.ndarray, random: np.random.RandomState
    ) -> tuple[list[Any], np.ndarray]:
        """The trees that feed the network, and their column for the training rows."""
        folds = min(self.cross_fit or 1, *np.bincount(codes))
        if folds == 1:
            return [self.tree_], self._opinion(self.tree_, features)
        trees, opinions = [], np.empty(len(codes))
        splitter = StratifiedKFold(folds, shuffle=True, random_state=random)
        for seen, unseen in splitter.split(features, codes):
            trees.append(self._grow(features[seen], codes[seen], random))
            opinions[unseen] = self._opinion(trees[-1], features[unseen])
        return trees, opinions

    def _check_parameters(self) -> None:
        if self.tree not in TREES:
            raise ValueError(f"tree must be one of {list(TREES)}, not {self.tree!r}.")
        positive = {"target_type": Real, "min_val": 0, "include_boundaries": "right"}
        check_scalar(self.importance_share, "importance_share", max_val=1, **positive)
        check_scalar(self.width_factor, "width_factor", max_val=math.inf, **positive)
        check_scalar(self.alpha, "alpha", Real, min_val=0)
        check_scalar(self.max_iter, "max_iter", Integral, min_val=1)
        if self.hidden_width is not None:
            check_scalar(self.hidden_width, "hidden_width", Integral, min_val=1)
        if self.cross_fit is not None:
            check_scalar(self.cross_fit, "cross_fit", Integral, min_val=2)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


def formula_width(rows: int, inputs: int, factor: float) -> int:
    return max(1, round(factor * math.sqrt(rows / (inputs * math.log(rows)))))


def most_important(importances: np.ndarray, share: float) -> np.ndarray:
    """The fewest columns that carry `share` of the importance; none if the tree has no split."""
    order = np.argsort(-importances, kind="stable")[: np.count_nonzero(importances > 0)]
    carried = np.cumsum(importances[order]) / importances.sum()
    return order[: np.searchsorted(carried, share - 1e-12) + 1]


def _two_classes(y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    check_classification_targets(y)
    classes, codes = np.unique(y, return_inverse=True)
    if len(classes) != 2:
        raise ValueError(
            f"Only binary classification is supported. y has {len(classes)} class(es)."
        )
    return classes, codes
