"""TabICL, a pretrained transformer that reads the training rows when it predicts."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import ArrayLike
from sklearn.utils import check_random_state
from tabicl import TabICLClassifier

from imbench import NotApplicable
from imbench_rivals.base import Classifier

REPOSITORY, CHECKPOINT = "jingang/TabICL", "tabicl-classifier-v2-20260212.ckpt"


@cache
def fetch() -> Path | None:
    """The weights in the hub's cache, if they can be had."""
    with suppress(OSError):
        return Path(hf_hub_download(REPOSITORY, CHECKPOINT))
    return None


@dataclass(kw_only=True, eq=False, repr=False)
class TabICL(Classifier):
    """In-context learning on a table (Qu et al. 2025). A fitted model holds its training rows.

    Parameters
    ----------
    weights : str, optional
        A checkpoint, or the folder with the library's default one. Else it comes from the hub.
    n_estimators : int
        How many orders of the columns are averaged.
    most_rows : int
        Beyond this many training rows, the larger classes are thinned.
    softmax_temperature : float
        Divides the logits.

    Examples
    --------
    >>> TabICL(weights="~/weights", most_rows=2000)
    TabICL(most_rows=2000, weights='~/weights')
    """

    weights: str | None = None
    n_estimators: int = 2
    most_rows: int = 4000
    softmax_temperature: float = 0.9
    random_state: int | np.random.RandomState | None = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        features, codes = self._training_rows(X, y)
        random, sizes = check_random_state(self.random_state), np.bincount(codes)
        caps = np.arange(1, self.most_rows + 1)
        cap = caps[np.minimum.outer(caps, sizes).sum(axis=1) <= self.most_rows].max()
        by_class = (random.permutation(np.flatnonzero(codes == c))[:cap] for c in range(len(sizes)))
        kept = np.sort(np.concatenate(list(by_class)))
        self.rows_, self.codes_ = features[kept], codes[kept]
        self.stands_for_, self.seed_ = np.maximum(sizes / cap, 1), random.randint(2**31 - 1)
        self._network = self._loaded()
        return self

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        features = self._new_rows(X)
        self._network = self._network or self._loaded()
        odds = self._network.predict_proba(features).astype(float) * self.stands_for_
        return odds / odds.sum(axis=1, keepdims=True)

    def _loaded(self) -> Any:
        path = Path(self.weights).expanduser() if self.weights else fetch()
        path = path / CHECKPOINT if path and path.is_dir() else path
        if path is None or not path.is_file():
            raise NotApplicable(
                f"TabICL's weights cannot be had from {path or REPOSITORY}. Name a folder that "
                f"holds {CHECKPOINT} in IMBENCH_TABICL_WEIGHTS."
            )
        return TabICLClassifier(
            n_estimators=self.n_estimators,
            softmax_temperature=self.softmax_temperature,
            model_path=path,
            allow_auto_download=False,
            device="cpu",
            use_amp=False,
            random_state=self.seed_,
        ).fit(self.rows_, self.codes_)

    def __getstate__(self) -> dict[str, Any]:
        """Without the pretrained weights, which are loaded again."""
        return super().__getstate__() | {"_network": None}
