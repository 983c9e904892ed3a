"""Paired differences in a metric: their size, interval and test."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from imbench.ranking.significance import ALPHA, half_width, holm, signed_ranks, t_test, wilcoxon

Standing = Literal["better", "tied", "worse", "untested"]
SEPARATED = ("better", "worse")
# A method and one of its variants.
Side = tuple[str, str]
# The mean, over these pairs, of the first side's score less the second's.
Contrast = Sequence[tuple[Side, Side]]
# One split cannot show how fits vary, so they are taken to vary as if from a third of their rows.
ONE_SPLIT_ALLOWANCE = 3


@dataclass(frozen=True)
class Difference:
    """One side's score less another's, signed so that positive is better.

    Attributes
    ----------
    wins, ties, losses
        They count datasets or, if there is only one, its splits.
    low, high
        The 95% interval of `mean`, for this pair alone; NaN if there is none.
    p_value, adjusted_p
        Two-sided, before and after Holm's correction for the family that was asked for.
    standing
        ``tied`` means that the evidence cannot separate the two, not that they are equal.
        ``untested`` means too few datasets for any outcome to pass the test.
    """

    wins: int
    ties: int
    losses: int
    mean: float
    low: float
    high: float
    p_value: float
    adjusted_p: float
    standing: Standing

    @property
    def count(self) -> int:
        return self.wins + self.ties + self.losses


@dataclass(frozen=True, eq=False)
class RowVariance:
    """What the test rows of one table say about each pair's difference.

    Attributes
    ----------
    per_split
        The variance that the draw of its test rows gives one split's difference; NaN if unknown.
    freedom
        That estimate's degrees of freedom.
    split_share
        One split's test rows over the distinct rows that all splits test.
    rarest
        The distinct rows, or groups, of the rarest class.
    """

    per_split: np.ndarray
    freedom: float
    split_share: float
    rarest: float


@dataclass(frozen=True, eq=False)
class Sample:
    """The differences of a family of pairs.

    Attributes
    ----------
    values
        Pairs × datasets, or pairs × splits of a single dataset; NaN where a side has no score.
    test_share
        For a single dataset, its test rows over its training rows; None for several.
    signs
        Who won each time, where a failure makes that differ from the signs of `values`.
    """

    values: np.ndarray
    test_share: float | None = None
    rows: RowVariance | None = None
    signs: np.ndarray | None = None


def differences(sample: Sample) -> list[Difference]:
    """A record for each pair, with the p-values corrected as one family."""
    mean, error, freedom = _estimates(sample)
    half, raw = half_width(error, freedom), p_values(sample)
    signs = np.sign(sample.values) if sample.signs is None else sample.signs
    counts = np.column_stack([(signs == sign).sum(axis=1) for sign in (1, 0, -1)])
    lead = mean
    if sample.test_share is None:
        lead = signed_ranks(np.nan_to_num(sample.values)).sum(axis=1)
    numbers = np.column_stack([mean, mean - half, mean + half, raw, holm(raw)])
    sizes, standings = counts.sum(axis=1), np.where(lead > 0, "better", "worse").astype(object)
    standings[numbers[:, -1] >= ALPHA] = "tied"
    if sample.test_share is None:
        standings[(sizes < datasets_needed(1)) | (sizes.max() < datasets_needed(len(sizes)))] = (
            "untested"
        )
    rows = zip(counts.tolist(), numbers.tolist(), standings, strict=True)
    return [Difference(*record, *figures, standing) for record, figures, standing in rows]  # type: ignore[call-arg]


def p_values(sample: Sample) -> np.ndarray:
    """Uncorrected: Wilcoxon's test across datasets, or a corrected t-test on a single one."""
    if sample.test_share is None:
        return wilcoxon(np.nan_to_num(sample.values))
    return t_test(*_estimates(sample))


def datasets_needed(comparisons: int) -> int:
    """The fewest datasets on which winning them all passes the exact Holm-corrected test."""
    return int(np.log2(2 * comparisons / ALPHA)) + 1


def _estimates(sample: Sample) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each pair's mean, its standard error and the degrees of freedom; NaN where there are none."""
    values, overlap = sample.values, sample.test_share or 0.0
    count = np.count_nonzero(~np.isnan(values), axis=1)
    with np.errstate(divide="ignore", invalid="ignore"):
        mean = np.nansum(values, axis=1) / count
        freedom = np.where(count > 1, count - 1, np.nan)
        spread = np.nansum(np.square(values - mean[:, None]), axis=1) / freedom
        # Nadeau and Bengio (2003): splits share training rows, so they vary less than they should.
        variance = (1 / count + overlap) * spread
        if (rows := sample.rows) is None:
            return mean, np.sqrt(variance), freedom

        unseen = np.where(count > 1, overlap, ONE_SPLIT_ALLOWANCE * overlap)
        from_rows = (rows.split_share + unseen) * rows.per_split
        # A few positives can all agree by chance, so one of them is always taken to be in doubt.
        from_rows = np.maximum(from_rows, np.square(mean / rows.rarest))
        # Splits that differ by more than their test rows explain show the variance of training.
        from_training = (1 / count + overlap) * np.fmax(spread - rows.per_split, 0)
        total = from_rows + from_training
        # The correction already more than doubles that part. With n - 1 degrees of freedom too,
        # one odd split in a few would hide any difference.
        doubt = from_rows**2 / rows.freedom + np.nan_to_num(from_training**2 / (2 * freedom - 1))
        pooled_freedom = np.where(doubt > 0, total**2 / doubt, rows.freedom)
    known = ~np.isnan(total)
    return mean, np.sqrt(np.where(known, total, variance)), np.where(known, pooled_freedom, freedom)
