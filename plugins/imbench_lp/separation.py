"""Choosing among the functions that have no deviation at all."""

import numpy as np

from imbench_lp import regions
from imbench_lp.balance import Programme
from imbench_lp.dual import Region
from imbench_lp.sample import Sample
from imbench_lp.signs import rounded_signs


def widened(sample: Sample, theta: np.ndarray, normalisation: str, epsilon: float) -> np.ndarray:
    """An optimum with no row on the hyperplane, if the classes are separable; else `theta`.

    A simplex solver stops at a function that touches rows of both classes, or all of them.
    """
    separator = Programme(sample, margin=1.0).weighted(0.5, regions.unrestricted(sample)).theta
    if (sample.signed @ separator).min() < 0.5:
        return theta
    for guide in (separator, theta):
        region = _region_around(sample, guide, normalisation, epsilon)
        margin = 1 / max(abs(region.normal @ separator), np.abs(region.normal).max() / 2)
        for narrowing in (1, 1e-1, 1e-3):
            candidate = Programme(sample, margin * narrowing).weighted(0.5, region).theta
            if (sample.signed @ candidate).min() > 1e-3 * margin * narrowing:
                return candidate
    return theta


def _region_around(sample: Sample, theta: np.ndarray, normalisation: str, epsilon: float) -> Region:
    if normalisation == "mean-gap":
        return regions.mean_gap(sample)
    if normalisation == "standard":
        return regions.fixed_intercept(sample, 1 if sample.in_table_units(theta)[1] > 0 else -1)
    return regions.orthant(sample, rounded_signs(sample, theta, epsilon), epsilon)
