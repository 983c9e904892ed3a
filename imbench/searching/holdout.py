"""The rows that a timed search works on, and those that it keeps to judge its model by."""

from contextlib import suppress
from dataclasses import replace
from math import isnan

import numpy as np

from imbench.data.dataset import Dataset
from imbench.data.sampling import sample_rows, thinned_rows, weighted_back
from imbench.data.spec import DatasetSpec
from imbench.data.split_columns import split_in_words
from imbench.data.splits import Split, inner_splits, last_outer_split, split_groups
from imbench.deployment.recipe import Estimates, Performance
from imbench.errors import InputError
from imbench.evaluation.aim import Aim
from imbench.evaluation.outcome import Prediction
from imbench.evaluation.scoring import UndefinedMetric, why_undefined
from imbench.options import SearchOptions
from imbench.planning.plan import Plan
from imbench.planning.problem import Problem, explaining_splits
from imbench.planning.suite import SuiteSpec
from imbench.ranking.intervals import metric_interval

# The cells that the search may use for each second of each worker, so that dozens of trials fit.
CELLS_PER_SECOND = 25_000
FEWEST_ROWS, FEWEST_CELLS, MOST_HELD_OUT = 2000, 200_000, 30_000
# About what one fit of a booster takes, and how many such fits pay for each further fold.
FIT_SECONDS, SECONDS_PER_CELL = 0.08, 2e-6
FOLDS_BY_FITS = ((2000, 5, 3), (600, 5, 2), (150, 5, 1), (0, 3, 1))
REPORTED = ("roc_auc", "average_precision", "balanced_accuracy", "recall", "precision")


def held_out_problem(
    spec: DatasetSpec,
    table: Dataset,
    suite: SuiteSpec,
    aim: Aim,
    options: SearchOptions,
    workers: int,
) -> Problem:
    """One outer split, which under a time column tests on the latest rows, with its inner folds."""
    rarest, width = int(np.bincount(table.y).min()), table.X.shape[1]
    splits = suite.splits.model_copy(update={"folds": min(suite.splits.folds, max(rarest // 2, 2))})
    with explaining_splits(table):
        last, budget = last_outer_split(table, splits, suite.seed), options.seconds * workers
        cap = max(FEWEST_ROWS, int(max(FEWEST_CELLS, CELLS_PER_SECOND * budget) / width))
        train, data = at_most(table, last.train, cap, aim)
        test, data = at_most(data, last.test, MOST_HELD_OUT, aim)
        fits = budget / (FIT_SECONDS + SECONDS_PER_CELL * len(train) * width)
        count, repeats = next(choice[1:] for choice in FOLDS_BY_FITS if fits >= choice[0])
        repeats = 1 if table.times is not None else options.repeats or repeats
        counts = [options.inner_folds] if options.inner_folds else range(count, 1, -1)
        for count in counts:
            try:
                drawn = [
                    inner_splits(data, train, splits, count, suite.seed + n) for n in range(repeats)
                ]
                break
            except InputError:
                if count == counts[-1]:
                    raise
    inner = [split for repeat in drawn for split in repeat]
    return Problem(spec, data, splits, [Split(train, test)], [inner], [suite.seed])


def at_most(data: Dataset, rows: np.ndarray, cap: int, aim: Aim) -> tuple[np.ndarray, Dataset]:
    """So many of the rows, with the rare classes whole; and the dataset that weights them back."""
    if len(rows) <= cap:
        return rows, data
    kept = rows[thinned_rows(data.y[rows], cap)]
    weights = np.ones(len(data.y)) if data.weights is None else data.weights.copy()
    weights[kept] = weighted_back(data.truth, kept, rows)
    weighted = replace(data, weights=weights)
    if any(why_undefined(metric, weighted.truth) for metric in (aim.metric, aim.threshold_metric)):
        # A plugin's metric may take no weights, and then needs each class in its own share.
        return rows[sample_rows(data.y[rows], None, None, cap)], data
    return kept, weighted


def performance(plan: Plan, problem: Problem, prediction: Prediction) -> Performance:
    """Of a prediction for the held-out rows; the aim's metric comes first."""
    rows, groups = problem.outer[0].test, split_groups(problem.dataset, problem.splits)
    truth, groups = problem.dataset.truth.take(rows), None if groups is None else groups[rows]
    found: Estimates = {}
    for metric in [plan.aim.metric, *(plan.registry.metrics[name] for name in REPORTED)]:
        with suppress(UndefinedMetric):
            value, low, high = metric_interval(metric, truth, prediction, groups)
            found[metric.name] = (value, None, None) if isnan(low) else (value, low, high)
    return {"rows": len(rows), "metrics": found, "split": split_in_words(dict(problem.spec))}
