import numpy as np
import pytest
from scipy.stats import fisher_exact

from imbench_trees import CCPDTClassifier


def fisher(tree, leaf):
    inside = tree.class_weights[leaf]
    table = np.array([inside, tree.class_weights[0] - inside], dtype=int)
    own_class_first = table[:, ::-1] if inside[1] > inside[0] else table
    return fisher_exact(own_class_first, alternative="greater").pvalue


def pruned_leaves(tree, significance, node=0):
    """The class weights of the leaves that should remain, and whether one is significant."""
    as_leaf = [tree.class_weights[node].tolist()]
    if tree.is_leaf[node]:
        return as_leaf, fisher(tree, node) < significance
    left, in_left = pruned_leaves(tree, significance, tree.children_left[node])
    right, in_right = pruned_leaves(tree, significance, tree.children_right[node])
    return (left + right if in_left or in_right or node == 0 else as_leaf), in_left or in_right


@pytest.mark.parametrize("seed", range(6))
def test_p_values_equal_scipys(seed, messy_table):
    X, y, categorical = messy_table(seed, rows=300)
    model = CCPDTClassifier(categorical_features=categorical).fit(X, y)
    leaves = np.flatnonzero(model.tree_.is_leaf)
    assert model.p_values_[leaves] == pytest.approx([fisher(model.tree_, i) for i in leaves])
    assert np.isnan(model.p_values_[~model.tree_.is_leaf]).all()


@pytest.mark.parametrize("seed", range(9))
def test_subtrees_without_a_significant_leaf_are_cut(seed, messy_table):
    X, y, categorical = messy_table(seed, rows=300)
    significance = [0.01, 0.001, 0.07][seed % 3]
    full = CCPDTClassifier(significance=None, categorical_features=categorical).fit(X, y)
    model = CCPDTClassifier(significance=significance, categorical_features=categorical).fit(X, y)
    expected, _ = pruned_leaves(full.tree_, significance)
    leaves = model.apply(X)
    reached = [np.bincount(y[leaves == leaf], minlength=2).tolist() for leaf in np.unique(leaves)]
    assert reached == model.tree_.class_weights[model.tree_.is_leaf].tolist() == expected


def test_the_root_split_stays():
    X, y = np.arange(8)[:, None], [0, 1] * 4
    assert CCPDTClassifier().fit(X, y).get_n_leaves() == 2


def test_weights_too_small_to_count_leave_a_stump(messy_table):
    X, y, _ = messy_table(0)
    model = CCPDTClassifier().fit(X, y, sample_weight=np.full(len(y), 1e-4))
    assert model.p_values_[1:].tolist() == [1, 1]
