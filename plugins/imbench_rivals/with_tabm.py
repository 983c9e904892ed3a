"""TabM: several small networks that share most of their weights."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any, Self

import numpy as np
import tabm
import torch
from numpy.typing import ArrayLike
from rtdl_num_embeddings import PiecewiseLinearEmbeddings
from sklearn.utils import check_random_state
from torch.nn.functional import cross_entropy

from imbench_rivals.base import Classifier

EMBEDDING, BLOCKS, SCORED_AT_ONCE = 4, 2, 2048
# The loss on the validation rows is looked at after this many steps, whatever the table's size.
STEPS_PER_CHECK = 16


@dataclass(kw_only=True, eq=False, repr=False)
class TabM(Classifier):
    """TabM (Gorishniy et al. 2025), with piecewise-linear embeddings, sized for a CPU.

    Parameters
    ----------
    k : int
        The number of networks.
    width : int
        The units in each of the two hidden layers.
    n_bins : int
        The pieces in the embedding of a number.
    learning_rate : float
        The step size of AdamW.
    dropout : float
        The share of the hidden units that each step leaves out.
    weight_decay : float
        AdamW's pull of the weights toward zero.
    batch_size : int
        The rows in one step.
    max_steps, patience : int
        Training stops when the validation loss has not fallen for `patience` steps.
    n_steps : int
        The number of steps when there are no validation rows.

    Examples
    --------
    >>> X, y = [[value / 50] for value in range(100)], [0] * 70 + [1] * 30
    >>> TabM(random_state=0).fit(X, y).predict([[0.2], [1.8]])
    array([0, 1])
    """

    k: int = 8
    width: int = 48
    n_bins: int = 12
    learning_rate: float = 0.006
    dropout: float = 0.1
    weight_decay: float = 0.02
    batch_size: int = 128
    max_steps: int = 4000
    patience: int = 80
    n_steps: int = 100
    random_state: int | np.random.RandomState | None = None

    _takes_missing = False

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        X_val: ArrayLike | None = None,
        y_val: ArrayLike | None = None,
        sample_weight_val: ArrayLike | None = None,
    ) -> Self:
        features, codes = self._training_rows(X, y)
        self.edges_ = [self._edges(column) for column in features.T]
        rows, validation = _tensors(features, codes, sample_weight), None
        if X_val is not None:
            held_out = np.searchsorted(self.classes_, np.asarray(y_val))
            validation = _tensors(self._new_rows(X_val), held_out, sample_weight_val)
        # The library starts its weights from torch's global generator.
        with torch.random.fork_rng([]):
            torch.manual_seed(check_random_state(self.random_state).randint(2**31 - 1))
            network = self._built()
            shares = torch.bincount(rows[1], rows[2]) / rows[2].sum()
            network.output.bias.data[:] = shares.clamp(min=1e-9).log()
            self.weights_ = self._trained(network, rows, validation)
        self._network = None
        return self

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        features = torch.tensor(self._new_rows(X))
        if self._network is None:
            with torch.random.fork_rng([]):
                network = self._built()
            network.load_state_dict({n: torch.tensor(own) for n, own in self.weights_.items()})
            # In double precision, a row's score does not depend on the size of its batch.
            self._network = network.double()
        return _probabilities(self._network, features).numpy()

    def _edges(self, column: np.ndarray) -> np.ndarray:
        shares = np.linspace(0, 1, self.n_bins + 1)
        edges = np.unique(np.quantile(column, shares, method="nearest").astype(np.float32))
        return edges if len(edges) > 1 else np.array([edges[0], edges[0] + abs(edges[0]) + 1])

    def _built(self) -> Any:
        bins = [torch.tensor(edges, dtype=torch.float32) for edges in self.edges_]
        with warnings.catch_warnings(action="ignore"):  # Of columns that have only two values.
            embeddings = PiecewiseLinearEmbeddings(bins, EMBEDDING, activation=False, version="B")
        return tabm.TabM.make(
            n_num_features=len(bins),
            d_out=len(self.classes_),
            num_embeddings=embeddings,
            n_blocks=BLOCKS,
            d_block=self.width,
            dropout=self.dropout,
            k=self.k,
        )

    def _trained(self, network: Any, rows: Any, validation: Any) -> dict[str, np.ndarray]:
        optimizer = torch.optim.AdamW(
            network.parameters(), self.learning_rate, weight_decay=self.weight_decay, fused=True
        )
        best, best_step = np.inf, 0
        kept: dict[str, np.ndarray] = {}
        steps = range(1, (self.max_steps if validation else self.n_steps) + 1)
        for step, batch in zip(steps, self._batches(len(rows[0])), strict=False):
            X, y, weights = (part[batch] for part in rows)
            logits = network.train()(X).transpose(1, 2)
            losses = cross_entropy(logits, y[:, None].expand(-1, self.k), reduction="none")
            optimizer.zero_grad()
            (weights[:, None] * losses).mean().backward()
            optimizer.step()
            if step % STEPS_PER_CHECK == 0 or step == steps[-1]:
                loss = _log_loss(network, *validation) if validation else -step
                if loss < best or not kept:
                    best, best_step = loss, step
                    kept = {name: own.numpy().copy() for name, own in network.state_dict().items()}
                elif step - best_step >= self.patience:
                    break
        return kept

    def _batches(self, rows: int) -> Iterator[torch.Tensor]:
        for _ in count():
            yield from torch.randperm(rows).tensor_split(-(-rows // self.batch_size))

    def __getstate__(self) -> dict[str, Any]:
        """With arrays in place of torch's modules."""
        return super().__getstate__() | {"_network": None}


def _tensors(X: np.ndarray, y: np.ndarray, weights: Any) -> tuple[torch.Tensor, ...]:
    weights = np.ones(len(y)) if weights is None else np.asarray(weights, dtype=float)
    return torch.tensor(X).float(), torch.tensor(y), torch.tensor(weights / weights.mean()).float()


def _probabilities(network: Any, X: torch.Tensor) -> torch.Tensor:
    with torch.no_grad():
        parts = X.split(SCORED_AT_ONCE)
        return torch.cat([network.eval()(part).softmax(-1).mean(1) for part in parts])


def _log_loss(network: Any, X: torch.Tensor, y: torch.Tensor, weights: torch.Tensor) -> float:
    own = _probabilities(network, X)[torch.arange(len(y)), y]
    return float(-(weights * own.clamp(min=1e-12).log()).mean())
