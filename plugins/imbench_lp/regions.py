"""The normalisations, as regions that fix a function's scale."""

import numpy as np

from imbench_lp.dual import Region
from imbench_lp.sample import Sample


def unrestricted(sample: Sample) -> Region:
    return Region(np.zeros(sample.signed.shape[1]))


def fixed_intercept(sample: Sample, sign: int) -> Region:
    return Region(sign * np.append(-sample.centre / sample.scale, 1))


def mean_gap(sample: Sample) -> Region:
    """The positive class's mean score exceeds the negative's by 1.

    Where the classes have the same means no function does, and the region is unrestricted.
    """
    gap = sample.row_weights(1 / sample.sizes) @ sample.signed
    gap[np.abs(gap) < 1e-9] = 0
    return Region(gap)


def orthant(sample: Sample, signs: np.ndarray, floor: np.ndarray | float = 0.0) -> Region:
    """Coefficients of these signs, each at least `floor` in size, whose sizes sum to 1."""
    least = signs * floor * sample.scale * (1 + 1e-15)  # Rounding must not undercut the floor.
    return Region(
        np.append(signs / sample.scale, 0),
        np.append(np.where(signs < 0, -np.inf, least), -np.inf),
        np.append(np.where(signs > 0, np.inf, least), np.inf),
    )
