"""Ranks in which rounding error does not break a tie."""

import numpy as np

RELATIVE_NOISE = 1e-11
ABSOLUTE_NOISE = 1e-13


def denoised(values: np.ndarray) -> np.ndarray:
    """The values, with those that differ only by rounding made equal along the last axis."""
    if not values.size:
        return values
    order, ordered = _sorted(values)
    same = np.isclose(ordered[..., 1:], ordered[..., :-1], RELATIVE_NOISE, ABSOLUTE_NOISE)
    return _unsorted(np.take_along_axis(ordered, _run_starts(same), axis=-1), order)


def average_ranks(values: np.ndarray) -> np.ndarray:
    """Ranks along the last axis, 1 for the smallest; equal values share their mean rank."""
    if not values.size:
        return values
    order, ordered = _sorted(values)
    same = ordered[..., 1:] == ordered[..., :-1]
    first = _run_starts(same)
    last = same.shape[-1] - _run_starts(same[..., ::-1])[..., ::-1]
    return _unsorted((first + last) / 2 + 1, order)


def _sorted(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    order = np.argsort(values, axis=-1, kind="stable")
    return order, np.take_along_axis(values, order, axis=-1)


def _unsorted(ordered: np.ndarray, order: np.ndarray) -> np.ndarray:
    return np.take_along_axis(ordered, np.argsort(order, axis=-1), axis=-1)


def _run_starts(same_as_previous: np.ndarray) -> np.ndarray:
    """For each position, where its run of equal values begins."""
    starts = np.zeros((*same_as_previous.shape[:-1], same_as_previous.shape[-1] + 1), dtype=int)
    starts[..., 1:] = np.where(same_as_previous, 0, np.arange(1, starts.shape[-1]))
    return np.maximum.accumulate(starts, axis=-1)
