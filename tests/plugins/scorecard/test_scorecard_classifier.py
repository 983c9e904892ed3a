import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.utils.estimator_checks import parametrize_with_checks

from imbench_scorecard import ScorecardClassifier


def evidence(slopes, rows=3000, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, len(slopes)))
    return X, (rng.random(rows) < 1 / (1 + np.exp(2 - X @ slopes))).astype(int)


@parametrize_with_checks([ScorecardClassifier()])
def test_scikit_learn_checks(estimator, check):
    check(estimator)


def test_it_is_logistic_regression_where_every_column_earns_its_place():
    X, y = evidence([-1, -0.5, -0.8])
    card, reference = ScorecardClassifier().fit(X, y), LogisticRegression(tol=1e-9).fit(X, y)
    np.testing.assert_allclose(card.predict_proba(X), reference.predict_proba(X), atol=1e-4)


@pytest.mark.parametrize("seed", range(4))
def test_it_keeps_the_strongest_columns_and_none_against_its_evidence(seed):
    X, y = evidence([1, -1, -0.1, 0, -0.7, -0.8, -0.1], seed=seed)
    slopes = ScorecardClassifier(3).fit(X, y).coef_[0]
    assert np.flatnonzero(slopes).tolist() == [1, 4, 5] and slopes.max() <= 0
