"""A network with one sigmoid hidden layer, trained on torch tensors by full-batch L-BFGS."""

from dataclasses import dataclass

import numpy as np
import torch
from scipy.optimize import minimize
from scipy.special import expit

# Training ends when no gradient entry, or no step's gain in loss, is larger.
GRADIENT_TOLERANCE = 1e-5
LOSS_TOLERANCE = 1e-7


@dataclass(frozen=True, eq=False)
class Network:
    """Trained weights. They are NumPy arrays, so a model trained on a GPU loads anywhere."""

    hidden_weights: np.ndarray
    hidden_biases: np.ndarray
    output_weights: np.ndarray
    output_bias: float
    n_iter: int

    def log_odds(self, inputs: np.ndarray) -> np.ndarray:
        hidden = expit(inputs @ self.hidden_weights.T + self.hidden_biases)
        return hidden @ self.output_weights + self.output_bias


class CrossEntropy:
    """The weighted mean cross-entropy plus an L2 penalty, and its gradient.

    The parameters are one vector: each hidden unit's weights and bias, then the output's. The
    gradient is written out because, at this size, autograd costs several times the arithmetic.
    """

    def __init__(
        self,
        inputs: np.ndarray,
        y: np.ndarray,
        weights: np.ndarray,
        width: int,
        alpha: float,
        device: str,
    ) -> None:
        def tensor(array: np.ndarray) -> torch.Tensor:
            return torch.as_tensor(np.ascontiguousarray(array), dtype=torch.float64, device=device)

        rows, columns = inputs.shape
        self.inputs = tensor(np.vstack([inputs.T, np.ones(rows)]))
        self.signs = tensor(1 - 2.0 * y)
        self.weights = tensor(weights / weights.sum())
        self.signed_weights = self.signs * self.weights
        self.hidden_shape = (width, columns + 1)
        # Biases are free of the penalty.
        penalised = np.r_[np.tile(np.r_[np.ones(columns), 0], width), np.ones(width), 0]
        self.penalty = penalised * alpha / rows
        # Buffers and their views are made once; the last row of `units` feeds the output's bias.
        self.parameters, self.gradient = (tensor(np.zeros(len(penalised))) for _ in range(2))
        self.first, self.second = self._layers(self.parameters)
        self.first_gradient, self.second_gradient = self._layers(self.gradient)
        self.outgoing = self.second[:width, None]
        self.units = tensor(np.ones((width + 1, rows)))
        self.hidden = self.units[:width]
        self.units_by_row, self.inputs_by_row = self.units.T, self.inputs.T

    def _layers(self, vector: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        size = self.hidden_shape[0] * self.hidden_shape[1]
        return vector[:size].view(self.hidden_shape), vector[size:]

    def __call__(self, parameters: np.ndarray) -> tuple[float, np.ndarray]:
        self.parameters.copy_(torch.from_numpy(parameters))
        hidden = torch.mm(self.first, self.inputs, out=self.hidden).sigmoid_()
        wrongness = torch.mv(self.units_by_row, self.second).mul_(self.signs)
        loss = torch.nn.functional.softplus(wrongness).dot(self.weights).item()
        errors = wrongness.sigmoid_().mul_(self.signed_weights)
        torch.mv(self.units, errors, out=self.second_gradient)
        slopes = hidden.addcmul_(hidden, hidden, value=-1).mul_(errors)
        torch.mm(slopes, self.inputs_by_row, out=self.first_gradient).mul_(self.outgoing)
        shrinkage = self.penalty * parameters
        return loss + shrinkage @ parameters / 2, self.gradient.cpu().numpy() + shrinkage


def train(
    inputs: np.ndarray,
    y: np.ndarray,
    weights: np.ndarray,
    *,
    width: int,
    alpha: float,
    max_iter: int,
    device: str,
    random: np.random.RandomState,
) -> Network:
    """Fit to 0/1 labels.

    The search, and so the penalty, works on standardised inputs, where it needs far fewer steps.
    The weights returned apply to the inputs as given.
    """
    _check_device(device)
    centre = inputs.mean(axis=0)
    spread = np.where(np.ptp(inputs, axis=0) > 0, inputs.std(axis=0), 1)
    with torch.inference_mode():
        loss = CrossEntropy((inputs - centre) / spread, y, weights, width, alpha, device)
        options = {"maxiter": max_iter, "gtol": GRADIENT_TOLERANCE, "ftol": LOSS_TOLERANCE}
        start = _initial_parameters(inputs.shape[1], width, random)
        found = minimize(loss, start, jac=True, method="L-BFGS-B", options=options)
    first, second = found.x[: -width - 1].reshape(width, -1), found.x[-width - 1 :]
    slopes = first[:, :-1] / spread
    return Network(slopes, first[:, -1] - slopes @ centre, second[:-1], second[-1], found.nit)


def _check_device(device: str) -> None:
    try:
        torch.zeros(1, dtype=torch.float64, device=device).item()
    # Which of these torch raises depends on the backend that is missing.
    except (AssertionError, ImportError, RuntimeError, TypeError) as error:
        raise ValueError(f"device={device!r} cannot be used for float64 here: {error}") from error


def _initial_parameters(columns: int, width: int, random: np.random.RandomState) -> np.ndarray:
    """Glorot's uniform draw, from the caller's generator: torch's global one is left alone."""
    first = random.uniform(-1, 1, width * (columns + 1)) * np.sqrt(6 / (columns + width))
    second = random.uniform(-1, 1, width) * np.sqrt(6 / (width + 1))
    return np.r_[first, second, 0]
