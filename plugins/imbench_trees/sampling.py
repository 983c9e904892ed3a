"""Random draws inside the kernels, from a stream that belongs to one tree."""

from typing import Any

import numpy as np

from imbench_trees.compiling import array, helper, inlined, kernel

STREAM = np.dtype([("state", "u8")], align=True)
_STRIDE = 0x9E3779B97F4A7C15


@inlined
def _mix(bits: np.uint64) -> np.uint64:
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return bits ^ bits >> np.uint64(31)


@inlined
def uniform(stream: Any) -> float:
    """The next number in [0, 1) from SplitMix64 (Steele, Lea and Flood 2014)."""
    stream.state += np.uint64(_STRIDE)
    return np.int64(_mix(stream.state) >> np.uint64(11)) * 2.0**-53


@helper
def bootstrap(edges: np.ndarray, draws: int, stream: Any, counts: np.ndarray) -> None:
    """Count how often each row is drawn, when row i owns the interval from edge i to i + 1."""
    for row in range(len(counts)):
        counts[row] = 0
    for _ in range(draws):
        share = uniform(stream)
        point = share * edges[-1]
        row = int(share * len(counts))
        # That guess is right whenever the weights are equal. Otherwise, bisect.
        if not edges[row] <= point < edges[row + 1]:
            row, size = 0, len(counts)
            while size > 1:
                row += (size >> 1) * (edges[row + (size >> 1)] <= point)
                size -= size >> 1
        counts[row] += 1


@kernel(array("f8", 2), array("u1"))
def hash_rows(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """A number for each row that depends on its values and its class alone."""
    hashes = np.empty(len(y), np.uint64)
    for row in range(len(y)):
        state = np.uint64(y[row])
        for feature in range(X.shape[1]):
            # NaN and zero each have several bit patterns.
            value = np.inf if np.isnan(X[row, feature]) else X[row, feature] + 0.0
            state = _mix(state + np.uint64(_STRIDE) + np.float64(value).view(np.uint64))
        hashes[row] = state
    return hashes
