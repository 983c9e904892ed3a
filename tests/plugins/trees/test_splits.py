"""Every node of every tree against a search that tries each split, by the textbook formulas."""

from itertools import combinations, pairwise
from math import log2, sqrt
from types import SimpleNamespace

import numpy as np
import pytest

from imbench_trees import CCPDTClassifier, HDDTClassifier, HDRFClassifier, criteria


def shares(left, y, w):
    """(t, f) on the left, then on the right."""
    return [[w[side & (y == c)].sum() / w[y == c].sum() for c in (1, 0)] for side in (left, ~left)]


def hellinger(left, y, w):
    return sqrt(sum((sqrt(t) - sqrt(f)) ** 2 for t, f in shares(left, y, w)))


def ccp_gain(left, y, w):
    gain = 1
    for side, (t, f) in zip((left, ~left), shares(left, y, w), strict=True):
        gain += w[side].sum() / w.sum() * sum(p * log2(p) for p in (t / (t + f), f / (t + f)) if p)
    return gain


def candidates(X, categorical, min_leaf):
    """(feature, threshold, rows that go left), in the order that settles ties."""
    for feature, column in enumerate(X.T):
        missing = np.isnan(column)
        values = np.unique(column[~missing])
        if categorical[feature]:
            subsets = (s for size in range(len(values)) for s in combinations(values, size + 1))
            splits = [(np.nan, np.isin(column, subset)) for subset in subsets]
        else:
            cuts = [(low + high) / 2 for low, high in pairwise(values)]
            sides = (False, missing) if missing.any() else (False,)
            splits = [(cut, (column <= cut) | side) for cut in cuts for side in sides]
            splits.append((np.inf, ~missing))
        for threshold, left in splits:
            if min(left.sum(), (~left).sum()) >= min_leaf:
                yield feature, threshold, left


def goes_left(tree, node, X):
    column = X[:, tree.feature[node]]
    if np.isnan(tree.threshold[node]):
        return np.isin(column, tree.left_levels(node))
    return np.where(np.isnan(column), tree.missing_go_to_left[node], column <= tree.threshold[node])


def assert_optimal(model, measures, X, y, w, node=0):
    tree = model.tree_
    assert tree.n_node_samples[node] == len(y)
    assert tree.class_weights[node] == pytest.approx([w[y == 0].sum(), w[y == 1].sum()])
    mixed = 0 < y.sum() < len(y)
    best = list(candidates(X, model.is_categorical_, model.min_samples_leaf)) if mixed else []
    if not best:
        assert tree.is_leaf[node]
        assert (model.apply(X) == node).all()
        laplace = (w[y == 1].sum() + 1) / (w.sum() + 2)
        assert model.predict_proba(X)[:, 1] == pytest.approx(laplace)
        return
    for criterion in measures:
        scores = [criterion(left, y, w) for *_, left in best]
        top = max(scores)
        best = [split for split, score in zip(best, scores, strict=True) if score > top - 1e-11]
    left = goes_left(tree, node, X)
    feature, threshold, expected = best[0]
    assert tree.feature[node] == feature
    if np.isnan(threshold):
        assert any((left == rows).all() or (left != rows).all() for *_, rows in best)
    else:
        assert tree.threshold[node] == pytest.approx(threshold)
        assert (left == expected).all()
    for child, side in (tree.children_left[node], left), (tree.children_right[node], ~left):
        assert_optimal(model, measures, X[side], y[side], w[side], child)


GROWERS = {
    "hddt": (HDDTClassifier, {}, [hellinger]),
    "ccpdt": (CCPDTClassifier, {"significance": None}, [ccp_gain, hellinger]),
}


@pytest.mark.parametrize("method", GROWERS)
@pytest.mark.parametrize("seed", range(24))
@pytest.mark.slow
def test_splits_equal_brute_force(method, seed, messy_table):
    estimator, params, measures = GROWERS[method]
    X, y, categorical = messy_table(seed, rows=220 if seed < 6 else 50)
    rng = np.random.default_rng(seed)
    w = [np.ones(len(y)), rng.integers(1, 4, len(y)), rng.uniform(0.1, 3, len(y))][seed % 3]
    model = estimator(categorical_features=categorical, min_samples_leaf=[1, 4][seed % 2], **params)
    assert_optimal(model.fit(X, y, sample_weight=w), measures, X, y, w)


def test_worked_examples():
    y = np.repeat([1, 1, 0, 0], [8, 2, 10, 90])
    X = np.repeat([0, 1, 0, 1], [8, 2, 10, 90])[:, None]
    for estimator, criterion, value in (
        (HDDTClassifier, hellinger, 0.7654),
        (CCPDTClassifier, ccp_gain, 0.3455),
    ):
        model = estimator().fit(X, y)
        assert criterion(model.apply(X) == 1, y, np.ones(110)) == pytest.approx(value, abs=5e-5)
        assert model.predict_proba([[0], [1]])[:, 1] == pytest.approx([9 / 20, 3 / 94])


def test_kernels_score_the_worked_examples():
    node = SimpleNamespace(positives=10, negatives=100, per_positive=0.1, per_negative=0.01)
    assert sqrt(2 * criteria.hellinger_score(node, 8, 10)) == pytest.approx(0.7654, abs=5e-5)
    assert criteria.ccp_gain(node, 8, 10) == pytest.approx(0.3455, abs=5e-5)


def test_hellinger_distance_breaks_a_tie_in_gain():
    y, w = np.repeat([1, 0], 8), np.ones(16)
    farther = np.repeat([True, False, True, False], [8, 0, 4, 4])
    nearer = np.repeat([True, False, True, False], [7, 1, 2, 6])
    assert ccp_gain(farther, y, w) == pytest.approx(ccp_gain(nearer, y, w), abs=1e-14)
    assert hellinger(farther, y, w) > hellinger(nearer, y, w)
    assert CCPDTClassifier().fit(np.column_stack([nearer, farther]), y).tree_.feature[0] == 1


@pytest.mark.parametrize("seed", range(20))
def test_repeating_the_negatives_changes_no_split(seed, messy_table):
    X, y, categorical = messy_table(seed, rows=300)
    X, y = (X, y) if y.mean() <= 0.5 else (X, 1 - y)
    rows = np.repeat(np.arange(len(y)), np.where(y, 1, 10))
    plain = HDDTClassifier(categorical_features=categorical).fit(X, y)
    repeated = HDDTClassifier(categorical_features=categorical).fit(X[rows], y[rows])
    for name in "feature", "threshold", "children_right", "missing_go_to_left", "levels":
        np.testing.assert_array_equal(getattr(plain.tree_, name), getattr(repeated.tree_, name))
    assert plain.feature_importances_ == pytest.approx(repeated.feature_importances_)


@pytest.mark.parametrize("seed", range(8))
def test_nodes_that_sort_their_own_rows_find_the_best_split_too(seed, messy_table):
    X, y, categorical = messy_table(seed, rows=150, columns=1)
    X = np.tile(X, 12)
    model = HDDTClassifier(max_features=1, categorical_features=np.tile(categorical, 12))
    full = HDDTClassifier(categorical_features=np.tile(categorical, 12)).fit(X, y)
    np.testing.assert_array_equal(model.fit(X, y).tree_.threshold, full.tree_.threshold)
    np.testing.assert_array_equal(model.apply(X), full.apply(X))


@pytest.mark.parametrize(
    "values",
    [
        1 + np.arange(3000) * np.finfo(float).eps,
        -1 - np.arange(3000) * 2.0**-30,
        np.arange(-50, 50) * 5e-324,
        np.linspace(-1, 1, 50) * np.finfo(float).max,
        np.array([np.finfo(float).max, np.nan, 0.0]),
    ],
    ids=["adjacent", "close", "subnormal", "huge", "largest"],
)
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_any_two_floats_can_be_told_apart(values):
    rng = np.random.default_rng(0)
    X, y = rng.permutation(values)[:, None], np.arange(len(values)) % 2
    assert (HDDTClassifier().fit(X, y).predict(X) == y).all()


def test_equal_values_with_different_bits_are_not_split():
    for pair in [0.0, -0.0], [np.nan, -np.nan]:
        assert HDDTClassifier().fit(np.array(pair)[:, None], [0, 1]).get_n_leaves() == 1


def test_a_split_without_gain_is_taken_when_it_is_the_only_kind():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    assert HDDTClassifier().fit(X, y).predict(X).tolist() == y


def test_many_levels_are_separated_by_one_split():
    rng = np.random.default_rng(0)
    codes = rng.integers(0, 1000, 5000)
    y = (rng.random(1000) < 0.2)[codes]
    model = HDDTClassifier(categorical_features=[0]).fit(codes[:, None], y)
    assert model.get_depth() == 1
    assert (model.predict(codes[:, None]) == y).all()


@pytest.mark.parametrize("estimator", [HDDTClassifier, CCPDTClassifier, HDRFClassifier])
@pytest.mark.parametrize("seed", range(5))
def test_weights_count_as_copies(estimator, seed, messy_table):
    X, y, categorical = messy_table(seed, rows=200)
    copies = np.random.default_rng(seed).integers(0, 4, len(y))
    rows = np.repeat(np.arange(len(y)), copies)[::-1]
    model = estimator(categorical_features=categorical, random_state=0)
    weighted = model.fit(X, y, sample_weight=copies).predict_proba(X)
    np.testing.assert_array_equal(weighted, model.fit(X[rows], y[rows]).predict_proba(X))
