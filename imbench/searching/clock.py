"""The policy against the clock: the plugins' starts in their order, then tuning by merit."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from math import inf
from statistics import median
from typing import Any

from imbench.errors import describe_error
from imbench.evaluation.aim import Aim
from imbench.evaluation.trial import Request, Trial
from imbench.evaluation.tuning import Tuner
from imbench.registry.contender import Contender

# The share of the time that methods without starts get for their defaults.
NEWCOMERS_SHARE = 0.25
# How many drawn trials of a method a blend may choose from.
PLACES = 3
TRIALS_PER_PARAMETER = 15
MOST_SETBACKS = 3
# A trial's overhead, which keeps the cheapest methods from taking hundreds.
OVERHEAD_SECONDS = 0.2


class AgainstTheClock:
    """`seconds_left` is None until there is a model. `weights` are the methods' in the blend.

    The very first trial is given up if it would take over `first_seconds`, as on a very wide table.
    """

    def __init__(
        self,
        contenders: Iterable[Contender],
        aim: Aim,
        seed: int,
        seconds_left: Callable[[], float | None],
        weights: Callable[[], Mapping[str, float]],
        first_seconds: float = inf,
    ) -> None:
        self._first_seconds = first_seconds
        self.tuners = {each.name: Tuner(each, aim, seed, PLACES) for each in contenders}
        self.failures: dict[str, str] = {}
        self._aim, self._seconds_left, self._weights = aim, seconds_left, weights
        starts = [
            (place, name, dict(params))
            for name, tuner in self.tuners.items()
            for place, params in tuner.contender.starts.items()
        ]
        if len(self.tuners) == 1:  # Starts were chosen for what they add to other methods.
            starts = [(-inf, name, {}) for name in self.tuners] + [s for s in starts if s[2]]
        self._starts = deque(start[1:] for start in sorted(starts, key=lambda start: start[:2]))
        self._newcomers = deque(name for name in self.tuners if name not in {s[1] for s in starts})
        self._setbacks = dict.fromkeys(self.tuners, 0)

    def ask(self) -> Request | None:
        left = self._seconds_left()
        request = self._next_start(left) or self._next_draw(left)
        if request and left is not None:
            request.seconds = left
        elif request and len(self.tuners) > 1:
            request.seconds, self._first_seconds = self._first_seconds, inf
        return request

    def tell(self, request: Request, trial: Trial) -> None:
        name, tuner = request.method, self.tuners[request.method]
        tuner.tell(request, trial)
        has_failed = bool(trial.error) and not trial.decision
        self._setbacks[name] = self._setbacks[name] + 1 if has_failed or trial.is_too_slow else 0
        if has_failed:
            self.failures.setdefault(name, trial.error.partition("\n")[0])
        if not hasattr(tuner, "info") or (trial.is_too_slow and not tuner.ranked()["tuned"]):
            self._setbacks[name] = MOST_SETBACKS

    def _next_start(self, left: float | None) -> Request | None:
        spent = {name: sum(t.seconds for t in tuner.trials) for name, tuner in self.tuners.items()}
        by_newcomers = sum(
            spent[n] for n, tuner in self.tuners.items() if not tuner.contender.starts
        )
        is_their_turn = by_newcomers < NEWCOMERS_SHARE * sum(spent.values())
        while self._starts or self._newcomers:
            params: dict[str, Any] = {}
            if self._newcomers and (is_their_turn or not self._starts):
                name = self._newcomers.popleft()
            else:
                name, params = self._starts.popleft()
            if self._is_open(name, left):
                return self.tuners[name].start(params)
        return None

    def _next_draw(self, left: float | None) -> Request | None:
        while merits := self._merits(left):
            name = min(merits, key=lambda name: self._expected_total(name) / merits[name])
            tuner = self.tuners[name]
            try:
                if request := tuner.draw():
                    return request
                self._setbacks[name] += 1
            except Exception as error:
                self.failures.setdefault(name, describe_error(error).partition("\n")[0])
                self._setbacks[name] = MOST_SETBACKS
        return None

    def _merits(self, left: float | None) -> dict[str, float]:
        """Of the methods that are worth tuning: their weight in the blend, and their place."""
        best = {
            name: max(self._aim.guide(trial.gains(self._aim)) for trial in tuner.trials)
            for name, tuner in self.tuners.items()
            if tuner.trials
        }
        tried, weights = sorted(best, key=lambda name: -best[name]), self._weights()
        return {
            name: weights.get(name, 0.0) + 0.5 ** (place + 1)
            for place, name in enumerate(tried)
            if self.tuners[name].contender.has_space and self._is_open(name, left)
        }

    def _is_open(self, name: str, left: float | None) -> bool:
        tuner, most = self.tuners[name], self._aim.trials
        if "space" in vars(tuner):
            most = min(most, TRIALS_PER_PARAMETER * len(tuner.space.distributions))
        is_in_time = left is None or self._usual_seconds(name) < left
        return is_in_time and self._count(name) < most and self._setbacks[name] < MOST_SETBACKS

    def _count(self, name: str) -> int:
        return len(self.tuners[name].trials) + len(self.tuners[name].running)

    def _usual_seconds(self, name: str) -> float:
        return median([trial.seconds for trial in self.tuners[name].trials if trial.seconds] or [0])

    def _expected_total(self, name: str) -> float:
        return (self._count(name) + 1) * (self._usual_seconds(name) + OVERHEAD_SECONDS)
