import numpy as np
import pytest
import torch
from scipy.special import expit
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier

from imbench_iec.network import CrossEntropy, train


@pytest.mark.parametrize(("columns", "width"), [(1, 1), (4, 3), (2, 6)])
def test_the_written_out_gradient_equals_autograd(columns, width):
    rng = np.random.default_rng(width)
    X, y, weights = rng.normal(size=(30, columns)), rng.integers(2, size=30), rng.random(30)
    ours = CrossEntropy(X, y, weights, width, 0.7, "cpu")
    for _ in range(2):
        vector = torch.tensor(rng.normal(size=width * (columns + 2) + 1), requires_grad=True)
        first, second = vector[: -width - 1].view(width, -1), vector[-width - 1 :]
        hidden = torch.sigmoid(torch.tensor(X) @ first[:, :-1].T + first[:, -1])
        loss = torch.nn.functional.binary_cross_entropy_with_logits(
            hidden @ second[:-1] + second[-1],
            torch.tensor(y).double(),
            torch.tensor(weights / weights.mean()),
        ) + 0.7 / 60 * (first[:, :-1].square().sum() + second[:-1].square().sum())
        loss.backward()
        value, gradient = ours(vector.detach().numpy())
        assert value == pytest.approx(loss.item())
        np.testing.assert_allclose(gradient, vector.grad, atol=1e-10)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_it_learns_a_ring_at_least_as_well_as_scikit_learns_network():
    X = np.random.default_rng(0).random((300, 2))
    y = (np.hypot(*(X - 0.5).T) < 0.3).astype(int)
    options = {"width": 4, "alpha": 1e-4, "max_iter": 200, "device": "cpu"}
    # Either optimiser may end in a poor local minimum, so one seed says little.
    ours, theirs = [], []
    for seed in range(5):
        network = train(X, y, np.ones(300), random=np.random.RandomState(seed), **options)
        ours.append(log_loss(y, expit(network.log_odds(X))))
        peer = MLPClassifier((4,), "logistic", solver="lbfgs", random_state=seed)
        theirs.append(log_loss(y, peer.fit(X, y).predict_proba(X)))
    assert np.median(ours) <= min(0.05, np.median(theirs) + 0.01)
