"""Columns that tell when a row happened, where that matters to its outcome.

Random folds then flatter: a model learns each period's own rate or rule, which later rows lack.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from imbench.data.columns.dates import Dates
from imbench.data.columns.inference import Kind
from imbench.data.columns.periods import month_numbers
from imbench.data.judging import names
from imbench.data.judging.related_rows import joint_key
from imbench.data.judging.sample import SHRINKAGE, Sample, bin_effects, chance, even_bins

FEWEST_MOMENTS, FEWEST_RARE_ROWS, MOST_MISSING = 8, 20, 0.2
# Dates that are spread over more years, in no order, are a trait such as an age.
YEARS_OF_EVENTS = 15
# The ROC AUC that time must add, and by how many standard errors.
MATERIAL, STANDARD_ERRORS = 0.01, 3.0
PERIODS_TRIED, TREND_STEPS = (8, 24, 72, 200), 3
# A number with such a name and no larger value comes round again.
CYCLES = {"quarter": 4, "month": 12, "day": 31, "time": 24}


@dataclass(frozen=True, eq=False)
class Clock:
    """Columns that may tell the time, coarsest first.

    Attributes
    ----------
    ranks
        Each row's place among the different moments; -1 where it is missing.
    is_event
        Whether it is surely no trait, so that even a steady trend in it ends with the table.
    is_sure
        False where it may as well be a feature.
    """

    columns: tuple[str, ...]
    ranks: np.ndarray
    is_event: bool
    is_sure: bool


def clocks(sample: Sample, kinds: Mapping[str, Kind]) -> list[Clock]:
    found = [*_single_clocks(sample, kinds), *_years_with_parts(sample)]
    return [
        clock
        for clock in found
        if clock.ranks.max() >= FEWEST_MOMENTS - 1 and np.mean(clock.ranks < 0) <= MOST_MISSING
    ]


def flattering_clock(sample: Sample, candidates: list[Clock]) -> Clock | None:
    """The one that adds most to the ROC AUC of random folds, if any does."""
    if not candidates or sample.rare.sum() < FEWEST_RARE_ROWS:
        return None
    of_time = {name for clock in candidates for name in clock.columns}
    odds, gains = sample.log_odds(without=of_time), {}
    for clock in candidates:
        known = clock.ranks >= 0
        ranks, y = clock.ranks[known], sample.rare[known]
        start = odds[known] if clock.is_event else _with_trend(ranks, y, odds[known])
        tried = (_with_periods(even_bins(ranks, count), y, start) for count in PERIODS_TRIED)
        gains[clock] = max(_gain(y, better, start) for better in tried)
        if clock.is_event and not gains[clock]:
            gains[clock] = _loss_forward(sample, clock, of_time)
    flattering = [clock for clock, gain in gains.items() if gain]
    return max(flattering, key=lambda clock: (clock.is_sure, gains[clock]), default=None)


def _single_clocks(sample: Sample, kinds: Mapping[str, Kind]) -> Iterator[Clock]:
    for name, ranks in sample.ranks.items():
        column = sample.columns[name]
        if isinstance(column, pd.Series) or names.names_a_birth(name) or ranks.max() < 1:
            continue
        values, is_named = column[ranks >= 0], names.names_a_time(name)
        low, high = values.min(), values.max()
        years = (high - low) / 365 if isinstance(kinds[name], Dates) else _years(values, is_named)
        if years is None and (not is_named or _is_cycle(name, high)):
            continue
        if years is not None and years < 1 / 365:  # A time of day.
            continue
        order = np.corrcoef(ranks[ranks >= 0], np.flatnonzero(ranks >= 0))[0, 1]
        is_in_order, is_trait = abs(order) > 0.9, names.names_a_beginning(name)
        if years is None and not is_in_order and (values % 1).any():  # It measures something.
            continue
        is_year = 1900 <= low <= high <= 2100 and not isinstance(kinds[name], Dates)
        is_recent = (
            _counts_periods(name, sample.X[name]) if years is None else years <= YEARS_OF_EVENTS
        )
        # A bare year is more often a cohort or a survey's round.
        is_event = is_in_order and is_recent if is_year else is_in_order or is_recent
        yield Clock((name,), ranks, is_event, is_sure=is_in_order or not is_trait)


def _years(values: np.ndarray, is_named: bool) -> float | None:
    """The span of numbers that are written as 2024, 202412, 20241231 or Unix time."""
    low, high = values.min(), values.max()
    for unit in (100, 10_000):
        has_years = 1900 <= low // unit <= high // unit <= 2100
        if has_years and np.isin(values // (unit // 100) % 100, range(1, 13)).all():
            return (high - low) / unit
    for first, last, year in ((1900, 2101, 1), (6e8, 2.5e9, 3.15e7), (6e11, 2.5e12, 3.15e10)):
        if is_named and first <= low <= high < last:
            return (high - low) / year
    return None


def _counts_periods(name: str, column: pd.Series) -> bool:
    """Each week or month has about its share of the rows, unlike a loan's term in months."""
    sizes = column.value_counts().to_numpy()
    evenly_filled = sizes.sum() ** 2 / (sizes @ sizes)
    return "time" not in names.words(name) and evenly_filled > 0.75 * np.ptp(column.dropna())


def _is_cycle(name: str, highest: float) -> bool:
    return any(highest <= CYCLES.get(word, -np.inf) for word in names.words(name))


def _years_with_parts(sample: Sample) -> Iterator[Clock]:
    """A column of years, with the month, week or quarter whose name differs only in that word."""
    by_words = {tuple(names.words(name)): name for name in sample.ranks}
    for words, year in by_words.items():
        unit = next((word for word in words if word in ("year", "yr")), None)
        if unit is None or names.names_a_birth(year) or sample.X[year].dtype == "category":
            continue
        for part in ("month", "mon", "mo", "week", "quarter"):
            name = by_words.get(tuple(part if word == unit else word for word in words))
            if name is None:
                continue
            column = sample.X[name]
            numbers = month_numbers(column) if column.dtype == "category" else column.to_numpy()
            pair = [sample.ranks[year], pd.factorize(numbers, sort=True)[0]]
            ranks = np.where(np.minimum(*pair) < 0, -1, joint_key(pair))
            is_recent = sample.X[year].max() - sample.X[year].min() <= YEARS_OF_EVENTS
            yield Clock((year, name), ranks, is_recent, not names.names_a_beginning(year))
            break


def _with_trend(ranks: np.ndarray, y: np.ndarray, odds: np.ndarray) -> np.ndarray:
    """With what a trait could do: a curve and a few steps."""
    fine = even_bins(ranks, max(PERIODS_TRIED))
    curve = np.vander(fine / max(PERIODS_TRIED) - 0.5, 4)
    for _ in range(TREND_STEPS):
        p = chance(odds)
        weights = p * (1 - p)
        information = curve.T @ (curve * weights[:, None]) + 1e-3 * np.eye(4)
        odds = odds + (curve @ np.linalg.solve(information, curve.T @ (y - p))).clip(-2, 2)
        p = chance(odds)
        errors, weights = (np.cumsum(np.bincount(fine, each)) for each in (y - p, p * (1 - p)))
        after = (errors[-1] - errors) ** 2 / (weights[-1] - weights + SHRINKAGE)
        sides = (fine > np.argmax(errors**2 / (weights + SHRINKAGE) + after)).astype(int)
        odds = odds + bin_effects(sides, y, odds)[sides]
    return odds


def _with_periods(periods: np.ndarray, y: np.ndarray, odds: np.ndarray) -> np.ndarray:
    """With each period's own rate, as random folds would learn it."""
    folds, better = np.random.default_rng(0).integers(0, 5, len(y)), odds.copy()
    for fold in range(5):
        effects = bin_effects(periods, y[folds != fold], odds, folds != fold)
        better[folds == fold] += effects[periods[folds == fold]]
    return better


def _loss_forward(sample: Sample, clock: Clock, of_time: set[str]) -> float:
    """What the latest rows lose if a model has seen only earlier ones: the rule has drifted."""
    is_late = even_bins(clock.ranks + 1, 3) == 2
    half = np.random.default_rng(0).random(len(is_late)) < 0.5
    mixed = np.where(half, sample.log_odds(of_time, ~half), sample.log_odds(of_time, half))
    forward = sample.log_odds(of_time, ~is_late)
    return _gain(sample.rare[is_late], mixed[is_late], forward[is_late])


def _gain(y: np.ndarray, better: np.ndarray, worse: np.ndarray) -> float:
    """In ROC AUC; 0 unless it is material and beyond chance (DeLong et al. 1988)."""
    if min(y.sum(), len(y) - y.sum()) < 2:
        return 0.0

    def placements(own: np.ndarray, others: np.ndarray) -> np.ndarray:
        others = np.sort(others)
        return (others.searchsorted(own) + others.searchsorted(own, "right")) / (2 * len(others))

    positives, negatives = (
        placements(better[own], better[~own]) - placements(worse[own], worse[~own])
        for own in (y == 1, y == 0)
    )
    error = np.sqrt(positives.var() / len(positives) + negatives.var() / len(negatives))
    return (
        float(positives.mean())
        if positives.mean() > max(MATERIAL, STANDARD_ERRORS * error)
        else 0.0
    )
