"""Keys, which pack a row's rank in one feature, its number and its class into one integer.

Sorting keys sorts rows by the feature, and a scan of them never has to look anything else up.
"""

import numpy as np

from imbench_trees.compiling import helper, inlined

RANK_SHIFT = 32
ROW_AND_CLASS = (1 << RANK_SHIFT) - 1
MAX_DIGIT_BITS = 11
INSERTION_SORT_ROWS = 24


@inlined
def rank_of(key: int) -> int:
    return key >> RANK_SHIFT


@inlined
def row_of(key: int) -> np.uint64:
    # Unsigned indices spare numba its test for negative ones.
    return np.uint64((key & ROW_AND_CLASS) >> 1)


@inlined
def class_weights(keys: np.ndarray, start: int, end: int, weights: np.ndarray) -> tuple:
    """The weight of the positives and of the negatives. No weights mean that all are 1."""
    positives = total = 0.0
    for i in range(start, end):
        key = keys[np.uint64(i)]
        weight = weights[row_of(key)] if len(weights) else 1.0
        positives += weight * (key & 1)
        total += weight
    return positives, total - positives


@helper
def sort_by_rank(
    members: np.ndarray, ranks: np.ndarray, buffers: np.ndarray, counts: np.ndarray
) -> np.ndarray:
    """The members' keys for the feature with these ranks, sorted, in one of the two buffers."""
    size = len(members)
    keys, spare = buffers[0, :size], buffers[1, :size]
    lowest, highest = ROW_AND_CLASS, -ROW_AND_CLASS
    for i in range(size):
        rank = ranks[row_of(members[i])]
        keys[i] = rank << RANK_SHIFT | members[i] & ROW_AND_CLASS
        lowest, highest = min(lowest, rank), max(highest, rank)
    if lowest == highest:
        return keys
    if size <= INSERTION_SORT_ROWS:
        _insertion_sort(keys)
        return keys
    bits = _bit_length(highest - lowest)
    passes = -(-bits // min(_bit_length(size), MAX_DIGIT_BITS))
    digit_bits = -(-bits // passes)
    for digit in range(passes):
        _radix_pass(keys, spare, counts[: 1 << digit_bits], lowest, digit * digit_bits)
        keys, spare = spare, keys
    return keys


@helper
def partition(
    keys: np.ndarray, start: int, middle: int, end: int, goes_left: np.ndarray, spare: np.ndarray
) -> None:
    """In each line, move the keys that go left before `middle`, keeping the order on both sides.

    The larger side closes ranks in place, while the smaller waits in `spare`. Every key is
    written to both, which is cheaper than a branch that cannot be predicted.
    """
    for line in range(len(keys)):
        waiting = 0
        if middle - start >= end - middle:
            for i in range(start, end):
                key = keys[line, np.uint64(i)]
                keys[line, np.uint64(i - waiting)] = spare[np.uint64(waiting)] = key
                waiting += 1 - goes_left[row_of(key)]
            for i in range(waiting):
                keys[line, np.uint64(middle + i)] = spare[i]
        else:
            for i in range(end - 1, start - 1, -1):
                key = keys[line, np.uint64(i)]
                keys[line, np.uint64(i + waiting)] = spare[np.uint64(waiting)] = key
                waiting += goes_left[row_of(key)]
            for i in range(waiting):
                keys[line, np.uint64(middle - 1 - i)] = spare[i]


@inlined
def _bit_length(value: int) -> int:
    bits = 0
    while value >> bits:
        bits += 1
    return bits


@inlined
def _insertion_sort(keys: np.ndarray) -> None:
    for i in range(1, len(keys)):
        key = keys[i]
        for j in range(i):
            key, keys[j] = max(key, keys[j]), min(key, keys[j])
        keys[i] = key


@inlined
def _radix_pass(
    source: np.ndarray, target: np.ndarray, counts: np.ndarray, lowest: int, shift: int
) -> None:
    mask = len(counts) - 1
    for digit in range(len(counts)):
        counts[digit] = 0
    for i in range(len(source)):
        counts[np.uint64((rank_of(source[i]) - lowest) >> shift & mask)] += 1
    total = 0
    for digit in range(len(counts)):
        counts[digit], total = total, total + counts[digit]
    for i in range(len(source)):
        bucket = np.uint64((rank_of(source[i]) - lowest) >> shift & mask)
        target[counts[bucket]] = source[i]
        counts[bucket] += 1
