"""Which trial comes next: one method's Optuna study, and the policy of equal budgets."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np

from imbench.errors import NotApplicable
from imbench.evaluation.aim import Aim
from imbench.evaluation.spaces import Space, identity, suggest
from imbench.evaluation.trial import Request, Trial
from imbench.registry.contender import Contender
from imbench.registry.records import DataInfo

if TYPE_CHECKING:
    import optuna


class EveryTrialFailed(RuntimeError):
    pass


class Tuner:
    """One method's trials, in the order in which they ended.

    Attributes
    ----------
    info
        Describes the rows that parameters are drawn for. It must be set before the first draw.
    places
        A drawn trial goes on only while it may still end among this many best.
    """

    info: DataInfo

    def __init__(self, contender: Contender, aim: Aim, seed: int, places: int = 1) -> None:
        self.contender, self.places, self._aim, self._seed = contender, places, aim, seed
        self.trials: list[Trial] = []
        self.running: dict[Request, optuna.Trial | None] = {}

    @cached_property
    def space(self) -> Space:
        return Space(self.contender, self.info)

    def start(self, params: dict[str, Any]) -> Request:
        """Ask for these very parameters."""
        self.running[request := Request(self.contender.name, params)] = None
        return request

    def draw(self) -> Request | None:
        """Ask for Optuna's next. None if it repeats an earlier trial, whose result it then has."""
        drawn = self._study.ask()
        params, leaders = suggest(self.contender, drawn, self.info), self.ranked()
        bars = [
            {
                variant: order[self.places - 1].promises[fold][variant]
                for variant, order in leaders.items()
            }
            for best in leaders["tuned"][self.places - 1 : self.places]
            for fold in range(len(best.promises))
        ]
        self.running[request := Request(self.contender.name, params, bars)] = drawn
        if repeated := self._repeat_of(params):
            self.tell(request, replace(repeated, seconds=0.0))
        return None if repeated else request

    def tell(self, request: Request, trial: Trial) -> None:
        self.trials.append(trial := replace(trial, params=request.params))
        if drawn := self.running.pop(request):
            value, state, so_far = self._ending(trial)
            for step, gain in so_far.items():
                drawn.report(gain, step)
            self._study.tell(drawn, value, state)
        wanted = [self.trials[0], *(order[0] for order in self.ranked().values() if order)]
        for other in self.trials:
            other.out_of_fold = other.out_of_fold if other in wanted else None

    def ranked(self) -> dict[str, list[Trial]]:
        """For each variant, the finished trials from the best. The earlier wins a tie."""
        finished = [trial for trial in self.trials if trial.decision]
        return {
            variant: sorted(finished, key=lambda trial: -trial.gains(self._aim)[variant])
            for variant in ("tuned", "thresholded")
        }

    def best(self, variant: str) -> int:
        """The number of the trial that a variant uses. Raises why, if none has finished."""
        if order := self.ranked()["tuned" if variant == "default" else variant]:
            return 0 if variant == "default" else self.trials.index(order[0])
        failed = next((trial for trial in self.trials if not trial.refusal), None)
        if failed is None:
            raise NotApplicable(self.trials[0].refusal)
        raise EveryTrialFailed(
            f"{failed.error.splitlines()[0]} (every trial failed)\n{failed.error}"
        )

    def _repeat_of(self, params: dict[str, Any]) -> Trial | None:
        if (name := identity(params)) is None:
            return None
        same = (t for t in self.trials if identity(self.space.completed(t.params, params)) == name)
        return next(same, None)

    @cached_property
    def _study(self) -> "optuna.Study":
        """It knows of the trials so far, as far as their parameters lie in the space."""
        import optuna

        known, distributions = [], self.space.distributions
        for trial in self.trials:
            if place := self.space.place_of(trial.params):
                value, state, so_far = self._ending(trial)
                within = {name: distributions[name] for name in place}
                options: Any = {"params": place, "distributions": within, "value": value}
                known.append(
                    optuna.create_trial(state=state, intermediate_values=so_far, **options)
                )
        # TPE's own default of ten random trials would make a small budget plain random search.
        before_model = max(2, min((self._aim.trials - 1) // 3, 10)) + bool(known)
        sampler = optuna.samplers.TPESampler(n_startup_trials=before_model, seed=self._seed)
        study = optuna.create_study(direction="maximize", sampler=sampler)
        study.add_trials(known)
        return study

    def _ending(self, trial: Trial) -> tuple[float | None, Any, dict[int, float]]:
        """As Optuna has it: the value, the state, and the values on the way."""
        from optuna.trial import TrialState

        if np.isfinite(gain := self._aim.guide(trial.gains(self._aim))):
            return gain, TrialState.COMPLETE, {}
        if trial.error:
            return None, TrialState.FAIL, {}
        return None, TrialState.PRUNED, dict(enumerate(map(self._aim.guide, trial.promises)))


class Policy(Protocol):
    """Says which trial is next. It runs nothing itself."""

    tuners: dict[str, Tuner]

    def ask(self) -> Request | None:
        """None if nothing is worth starting now. That may change with the next `tell`."""

    def tell(self, request: Request, trial: Trial) -> None: ...


class EqualBudgets:
    """Each method's defaults, then as many draws for each, one at a time so that they repeat."""

    def __init__(self, contenders: Iterable[Contender], aim: Aim, seed: int) -> None:
        self.tuners = {contender.name: Tuner(contender, aim, seed) for contender in contenders}
        self._trials = aim.trials

    def ask(self) -> Request | None:
        for tuner in (tuner for tuner in self.tuners.values() if not tuner.running):
            if not tuner.trials:
                return tuner.start({})
            # An error in the space is no bad draw: passing over it would hide an untuned method.
            while tuner.contender.has_space and len(tuner.trials) < self._trials:
                if request := tuner.draw():
                    return request
        return None

    def tell(self, request: Request, trial: Trial) -> None:
        self.tuners[request.method].tell(request, trial)
