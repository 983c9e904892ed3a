import itertools

import numpy as np
import pytest

from imbench_lp import MCAClassifier, MSDClassifier


def every_error_count(X, y):
    """Each (negatives wrong, positives wrong) that a line in the plane can have."""
    counts = set()
    for i, j in itertools.permutations(range(len(y)), 2):
        above = (X - X[i]) @ [X[i, 1] - X[j, 1], X[j, 0] - X[i, 0]] > 0
        for above[i], above[j] in itertools.product((False, True), repeat=2):
            counts.add(tuple(np.bincount(y[above != y], minlength=2)))
    return np.array(sorted(counts))


def errors(model, X, y):
    return np.bincount(y[model.predict(X) != y], minlength=2)


@pytest.mark.filterwarnings("ignore:The scores are constant")
@pytest.mark.parametrize(("gamma", "cost"), [(None, 1), (None, 3.5), (0.15, 1)])
@pytest.mark.parametrize("seed", range(4))
def test_the_exact_model_matches_brute_force(table, seed, gamma, cost):
    X, y = table(22, 2, seed=seed, positives=0.3)
    counts = every_error_count(X, y)
    allowed = counts[np.ptp(counts / np.bincount(y), axis=1) <= (gamma or 1)]
    model = MCAClassifier(gamma, cost_ratio=cost).fit(X, y)
    assert errors(model, X, y) @ [1, cost] == (allowed @ [1, cost]).min()
    assert model.objective_ == (np.bincount(y) - errors(model, X, y)) @ [1, cost]
    assert model.status_ == "optimal"


@pytest.mark.parametrize("gamma", [None, 0.05])
def test_the_iteration_only_improves_on_its_start(table, gamma):
    gains = []
    for seed in range(5):
        X, y = table(300, 6, seed=seed)
        model = MCAClassifier(gamma).fit(X, y)
        start = MCAClassifier(gamma, max_rounds=0).fit(X, y)
        assert model.objective_path_[0] == (start.predict(X) == y).sum()
        assert model.objective_ == (model.predict(X) == y).sum()
        assert (np.diff(model.objective_path_) > 0).all()
        assert model.status_ == "feasible"
        gains.append(model.objective_ - start.objective_)
    assert min(gains) >= 0 and sum(gains) >= 5


@pytest.mark.parametrize("seed", range(3))
def test_the_start_is_at_least_as_accurate_as_msd(table, seed):
    X, y = table(200, 4, seed=seed)
    msd = MSDClassifier("none", "mean-gap").fit(X, y)
    assert MCAClassifier(max_rounds=0).fit(X, y).score(X, y) >= msd.score(X, y)


@pytest.mark.parametrize("gamma", [0.01, 0.1, 0.3])
def test_koehlers_bound_holds_on_recomputed_errors(table, gamma):
    X, y = table(400, 5, positives=0.1)
    X = X.round()
    model = MCAClassifier(gamma).fit(X, y)
    assert model.errors_.tolist() == errors(model, X, y).tolist()
    assert np.ptp(model.errors_ / np.bincount(y)) <= gamma + 1e-12


@pytest.mark.parametrize("solver", ["fast", "exact"])
def test_an_unreachable_gamma_gives_the_closest_function_and_a_warning(solver):
    X = np.repeat([[0.0], [1], [0], [1]], [8, 2, 2, 3], axis=0)
    y = np.repeat([0, 1], [10, 5])
    with pytest.warns(UserWarning, match=r"gamma=0\.01; the closest has error rates 0\.2 apart"):
        model = MCAClassifier(0.01, solver=solver).fit(X, y)
    assert np.ptp(errors(model, X, y) / [10, 5]) == pytest.approx(0.2)
    assert model.status_ != "optimal"


def test_costs_buy_recall(table):
    X, y = table(400, 4, positives=0.1)
    plain, costed = (MCAClassifier(cost_ratio=cost).fit(X, y) for cost in (1, 9))
    assert costed.errors_[1] < plain.errors_[1] / 2
