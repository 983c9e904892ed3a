"""Silent, single-threaded HiGHS, fed with arrays."""

from collections.abc import Iterator
from contextlib import contextmanager

import highspy
import numpy as np

OPTIONS: dict[str, bool | float | str] = {
    "output_flag": False,
    "threads": 1,
    "presolve": "off",
    # A normalisation's factors differ as much as the columns' units do.
    "small_matrix_value": 1e-12,
}


@contextmanager
def own_scheduler() -> Iterator[None]:
    """HiGHS solves nothing if asked for another thread count than its scheduler started with."""
    highspy.Highs.resetGlobalScheduler(True)
    try:
        yield
    finally:
        highspy.Highs.resetGlobalScheduler(True)


def new_model(**options: bool | float | str) -> highspy.Highs:
    model = highspy.Highs()
    for name, value in (OPTIONS | options).items():
        model.setOptionValue(name, value)
    return model


def packed(vectors: np.ndarray) -> tuple[int, np.ndarray, np.ndarray, np.ndarray]:
    """A matrix's rows as the last four arguments of ``addRows`` and ``addCols``."""
    present = vectors != 0
    lengths = present.sum(axis=1)
    starts = (np.cumsum(lengths) - lengths).astype(np.int32)
    indices = np.broadcast_to(np.arange(vectors.shape[1], dtype=np.int32), vectors.shape)[present]
    return len(indices), starts, indices, vectors[present]
