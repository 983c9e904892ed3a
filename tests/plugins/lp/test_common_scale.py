import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from imbench import WOEEncoder
from imbench_lp import MSDClassifier
from imbench_lp.common_scale import CommonScaleMSD


def evidence(seed):
    """One strong column, one of noise, and one that is 0 in nearly every row."""
    rng = np.random.default_rng(seed)
    X = np.c_[rng.normal(size=(1500, 2)), rng.random(1500) < 0.03]
    y = (rng.random(1500) < 1 / (1 + np.exp(2.5 - 1.5 * X[:, 0] - 2 * X[:, 2]))).astype(int)
    return WOEEncoder().fit_transform(X, y), y


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(4))
def test_neither_a_weak_column_nor_a_rare_bin_takes_the_function(seed):
    X, y = evidence(seed)
    score = CommonScaleMSD("objective", "ip").fit(X, y).decision_function(X)
    assert roc_auc_score(y, score) > roc_auc_score(y, -X[:, 0]) - 0.02
    assert np.mean(np.abs(score) < 1e-6) < 0.2


def test_it_solves_the_published_model_on_the_scaled_columns():
    rng = np.random.default_rng(0)
    y = (np.arange(200) % 5 == 0).astype(int)
    X = (rng.normal(size=(200, 3)) + y[:, None]) * [1, 100, 0.01]
    scaled = X / np.abs(X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0))
    np.testing.assert_allclose(
        CommonScaleMSD("objective", "ip").fit(X, y).decision_function(X),
        MSDClassifier("objective", "ip").fit(scaled, y).decision_function(scaled),
        atol=1e-6,
    )
