"""Which differences between methods the data support."""

from dataclasses import dataclass

import numpy as np

from imbench.ranking.comparison import Comparison
from imbench.ranking.significance import ALPHA, corrected_t_test, friedman, holm, wilcoxon


@dataclass(frozen=True, eq=False)
class Evidence:
    """The tests of one comparison, in the order of its methods.

    Attributes
    ----------
    friedman_p
        None where that test does not apply: to one dataset, or to fewer than three methods.
    p_values
        Methods × methods, Holm-corrected over all pairs: Wilcoxon's test across datasets, or the
        corrected resampled t-test across the splits of a single one. All 1 with a single split.
    """

    friedman_p: float | None
    p_values: np.ndarray

    @property
    def separated(self) -> np.ndarray:
        """Methods × methods: whether the pair differs. None does unless Friedman's test rejects."""
        return (self.p_values < ALPHA) & (self.friedman_p is None or self.friedman_p < ALPHA)

    @property
    def groups(self) -> list[tuple[int, int]]:
        """The bars of a critical-difference diagram, as first and last position.

        Each is a longest run of methods, adjacent in rank, of which no two are separated.
        """
        separated, groups, last = self.separated, [], 0
        for first in range(len(separated)):
            reach = last = max(last, first)
            while last + 1 < len(separated) and not separated[last + 1, first : last + 1].any():
                last += 1
            if last > reach:
                groups.append((first, last))
        return groups


def weigh(comparison: Comparison, *, test_share: float) -> Evidence:
    """Test every pair; `test_share`, test rows over training rows, matters for one dataset only."""
    n_methods, several = len(comparison.methods), len(comparison.datasets) > 1
    p_values = np.ones((n_methods, n_methods))
    if n_methods < 2:
        return Evidence(None, p_values)
    first, second = np.triu_indices(n_methods, 1)
    p_values[first, second] = pair_p_values(comparison, first, second, test_share=test_share)
    p_values[second, first] = p_values[first, second]
    return Evidence(friedman(comparison.ranks)[1] if several and n_methods > 2 else None, p_values)


def pair_p_values(
    comparison: Comparison, first: np.ndarray, second: np.ndarray, *, test_share: float
) -> np.ndarray:
    """P-values for the pairs of methods at these positions, Holm-corrected as one family."""
    units = comparison.units.T
    differences = units[first] - units[second]
    if len(comparison.datasets) > 1:
        return holm(wilcoxon(differences))
    if len(comparison.split_scores) > 1:
        return holm(corrected_t_test(differences, test_share))
    return np.ones(len(first))


def datasets_needed(n_methods: int) -> int:
    """The fewest datasets on which winning them all passes the exact Holm-corrected test."""
    pairs = n_methods * (n_methods - 1) / 2
    return int(np.log2(2 * pairs / ALPHA)) + 1
