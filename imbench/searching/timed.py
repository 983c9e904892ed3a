"""The best model that a time budget allows: trials until it is nearly spent, then the last fits."""

import logging
import time
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from math import inf

import numpy as np

from imbench.deployment.model import Model
from imbench.deployment.recipe import Performance
from imbench.errors import InputError
from imbench.evaluation.blend import Blend
from imbench.evaluation.trial import Request
from imbench.evaluation.tuning import EqualBudgets
from imbench.registry.records import BASELINE_PREFIX
from imbench.searching.clock import PLACES, AgainstTheClock
from imbench.searching.holdout import at_most, performance
from imbench.searching.search import Candidate, Search

logger = logging.getLogger(__name__)

MOST_MEMBERS, LEAST_WEIGHT = 8, 0.04
# A fit on more rows also makes more rounds or deeper trees.
GROWTH = 1.3
# The most of the budget that the last fits may take, and how far they may overrun it.
REFIT_SHARE, SLACK_SHARE, SLACK_SECONDS = 0.3, 0.04, 0.5
SECONDS_AFTER_INTERRUPT = 10.0
# The first start is the strongest, and worth this long even to the shortest budget.
LEAST_FIRST_SECONDS = 5.0

Weights = dict[Candidate, float]


class TimedSearch:
    """`started` is when the budget began, by `time.monotonic`."""

    def __init__(self, search: Search, seconds: float, started: float, workers: int) -> None:
        self._search, self._seconds, self._workers = search, seconds, workers
        self._end, plan = started + seconds, search.plan
        contenders = map(plan.contenders.__getitem__, plan.members)
        first = max(self._end - time.monotonic(), LEAST_FIRST_SECONDS)
        self.policy = AgainstTheClock(
            contenders, plan.aim, plan.suite.seed, self._left, self.by_method, first
        )
        self._is_lone, self._is_forward = len(plan.members) == 1, search.table.times is not None
        self._chosen: tuple[set[str], Weights] = set(), {}

    def run(self, report: Callable[["TimedSearch"], None]) -> Model:
        search, plan = self._search, self._search.plan
        names = [name for name in plan.contenders if name.startswith(BASELINE_PREFIX)]
        search.run(EqualBudgets(map(plan.contenders.__getitem__, names), plan.aim, 0))
        baselines, search.candidates = search.candidates, {}

        def goes_on() -> bool:
            report(self)
            return (left := self._left()) is None or left > 0

        try:
            search.run(self.policy, self._limit, goes_on)
        except KeyboardInterrupt:
            if not self.weights():
                raise
            logger.warning("Stopping: the best model so far is being finished.")
            self._end = min(self._end, time.monotonic() + SECONDS_AFTER_INTERRUPT)
        told = [f"A trial of {name} failed: {why}" for name, why in self.policy.failures.items()]
        if not (weights := self.weights()):
            raise InputError("\n".join(["No method gave a model in the time allowed.", *told]))
        for failure in told:
            logger.warning("%s", failure)

        found = self._performance(weights)
        for baseline in baselines.values():
            found["baseline"] = self._performance({baseline: 1.0})["metrics"]
        parts = self._with_refits(weights)
        name = "ensemble" if len(weights) > 1 else next(iter(weights)).method
        model = search.model(name, search.blend(parts), list(parts))
        return model.set_params(recipe=replace(model.recipe, performance=found))

    def weights(self) -> Weights:
        """What the model would be made of now. One named method gives its one best trial."""
        search, aim = self._search, self._search.plan.aim
        if search.candidates.keys() != self._chosen[0]:
            drawn: Counter[str] = Counter()
            ranked = sorted(
                search.candidates.values(), key=lambda c: -aim.guide(c.trial.gains(aim))
            )
            for each in ranked:
                is_start = each.trial.params in (
                    {},
                    *search.plan.contenders[each.method].starts.values(),
                )
                drawn[each.method] += not is_start
                if drawn[each.method] > PLACES and not is_start:
                    del search.candidates[each.member.name]
            pool = [ranked[0]] if self._is_lone else list(search.candidates.values())
            scores = {each.member.name: each.out_of_fold.score for each in pool}
            shares = Blend.select(search.truth, [each.member for each in pool], scores).weights
            heaviest = sorted(shares, key=lambda name: -shares[name])[:MOST_MEMBERS]
            kept = {search.candidates[n]: shares[n] for n in heaviest if shares[n] >= LEAST_WEIGHT}
            self._chosen = set(search.candidates), _in_proportion(kept)
        return self._chosen[1]

    def by_method(self) -> dict[str, float]:
        shares: dict[str, float] = {}
        for candidate, weight in self.weights().items():
            shares[candidate.method] = shares.get(candidate.method, 0.0) + weight
        return shares

    def _left(self) -> float | None:
        """For trials, once there is a model."""
        if not self.weights():
            return None
        reserved = min(self._refit_seconds(), REFIT_SHARE * self._seconds)
        return self._end - time.monotonic() - reserved

    def _limit(self, request: Request) -> float:
        """A method that hangs must not hold a worker for long, unless it is the only hope."""
        return max(self._seconds / 2, 3) if self.weights() else 2 * self._seconds + 20

    def _refit_seconds(self) -> float:
        rows = len(self._search.table.y)
        each = [GROWTH * rows * candidate.models.seconds_per_row for candidate in self.weights()]
        return max([sum(each) / self._workers, *each])

    def _with_refits(self, weights: Weights) -> Weights:
        """The folds' models that were measured, and beside them a fit that has seen every row.

        That fit stands alone where the folds knew only the past, or one estimator is wanted.
        """
        search, table, now = self._search, self._search.table, time.monotonic()
        searched, every = len(search.problem.outer[0].train), len(table.y)
        replaces = self._is_lone or self._is_forward
        deadline = max(self._end, now) + SLACK_SECONDS + SLACK_SHARE * self._seconds
        affordable = int(every * min((deadline - now) / max(self._refit_seconds(), 1e-3), 1))
        least = min(every, int(searched / (1 - 1 / search.problem.splits.folds)) + 10)
        rows, data = at_most(table, np.arange(every), max(affordable, least), search.plan.aim)
        if len(rows) < every:
            logger.warning("The time allows a fit on only %d of the %d rows.", len(rows), every)
        refits = {}
        with suppress(KeyboardInterrupt):
            order = sorted(weights, key=lambda candidate: -weights[candidate])
            refits = search.refitted(order, rows, data.weights, inf if replaces else deadline)
        parts: Weights = {}
        for candidate, weight in weights.items():
            own = [candidate, refits[candidate]][replaces:] if candidate in refits else [candidate]
            parts |= dict.fromkeys(own, weight / len(own))
        return parts

    def _performance(self, weights: Weights) -> Performance:
        """Of the folds' models, with the rule that their out-of-fold scores give."""
        search, blend = self._search, self._search.blend(weights)
        # Forward in time, the earlier folds know too little to stand for the model.
        voters = slice(-1 if self._is_forward else 0, None)
        held_out = blend.apply({c.member.name: c.models.held_out[voters] for c in weights})
        row_costs = search.problem.dataset.truth.take(search.problem.outer[0].test).row_costs
        return performance(search.plan, search.problem, blend.decision.apply(held_out, row_costs))


def _in_proportion(weights: Mapping[Candidate, float]) -> Weights:
    return {candidate: weight / sum(weights.values()) for candidate, weight in weights.items()}
