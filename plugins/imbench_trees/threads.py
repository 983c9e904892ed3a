"""Sharing work between threads. The kernels and NumPy's sorts release the GIL."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np

T = TypeVar("T")

# Several parts for each thread even out their loads.
_PARTS_PER_THREAD = 8


def map_parts(function: Callable[[np.ndarray], T], items: np.ndarray, threads: int) -> list[T]:
    """Apply `function` to consecutive parts of `items`, and return its results in order."""
    if threads == 1:
        return [function(items)]
    parts = np.array_split(items, min(len(items), threads * _PARTS_PER_THREAD))
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(function, parts))
