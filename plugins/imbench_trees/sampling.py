"""Random draws inside the kernels, from a stream that belongs to one tree."""

import numpy as np

from imbench_trees.compiling import helper


@helper
def uniform(state: np.ndarray) -> float:
    """The next number in [0, 1) from SplitMix64 (Steele, Lea and Flood 2014)."""
    state[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = state[0]
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    bits ^= bits >> np.uint64(31)
    return np.int64(bits >> np.uint64(11)) * 2.0**-53


@helper
def draw_feature(features: np.ndarray, drawn: int, state: np.ndarray) -> None:
    """Swap one of the features not drawn yet into position `drawn`."""
    pick = drawn + int(uniform(state) * (len(features) - drawn))
    features[drawn], features[pick] = features[pick], features[drawn]


@helper
def bootstrap(edges: np.ndarray, draws: int, state: np.ndarray, counts: np.ndarray) -> None:
    """Count how often each row is drawn, when row i owns the interval from edge i to i + 1."""
    for row in range(len(counts)):
        counts[row] = 0
    for _ in range(draws):
        share = uniform(state)
        point = share * edges[-1]
        row = int(share * len(counts))
        # That guess is right whenever the weights are equal.
        if not edges[row] <= point < edges[row + 1]:
            row = min(last_at_most(edges, 0, len(edges), point), len(counts) - 1)
        counts[row] += 1


@helper
def last_at_most(values: np.ndarray, start: int, end: int, value: float) -> int:
    """The last position in a sorted range whose value is at most `value`, else `start`."""
    size = end - start
    while size > 1:
        half = size >> 1
        start += half * (values[np.uint64(start + half)] <= value)
        size -= half
    return start
