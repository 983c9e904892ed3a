"""The nested search: every candidate is scored on inner folds of the training rows."""

import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from imbench.data.splits import Split
from imbench.errors import NotApplicable
from imbench.evaluation.aim import Aim
from imbench.evaluation.decision import Decision
from imbench.evaluation.folds import Folds, Trained
from imbench.evaluation.outcome import Prediction, pooled
from imbench.evaluation.provenance import ParameterRecord, TrialRecord
from imbench.evaluation.scoring import UndefinedMetric
from imbench.evaluation.spaces import Space, identity, plain, suggest
from imbench.registry.contender import Contender
from imbench.registry.records import DataInfo

if TYPE_CHECKING:
    import optuna
    from optuna.distributions import BaseDistribution


class EveryTrialFailed(RuntimeError):
    pass


@dataclass(eq=False)
class Candidate:
    """One trial. It has a `decision` if it ran on all the inner folds.

    Attributes
    ----------
    value, threshold_value
        The aim's metric (None where undefined), and its threshold metric under the decision.
    promises
        After each inner fold but the last, its gains for each variant on the folds so far.
    draws
        What Optuna drew to give `params`, each with its distribution.
    """

    params: dict[str, Any]
    value: float | None = None
    threshold_value: float | None = None
    decision: Decision | None = None
    out_of_fold: Prediction | None = None
    error: str = ""
    promises: list[dict[str, float]] = field(default_factory=list)
    draws: dict[str, tuple[Any, "BaseDistribution"]] = field(default_factory=dict)

    def record(self) -> TrialRecord:
        record: TrialRecord = {
            "params": {name: plain(value) for name, value in self.params.items()},
            "value": self.value,
            "threshold_value": self.threshold_value,
            "error": self.error,
        }
        if not self.decision and not self.error:
            record["stopped_after"] = len(self.promises)
        return record


class Search:
    """One contender's trials on one set of inner splits. Trial 0 is its defaults.

    Attributes
    ----------
    truth
        Of the rows that the out-of-fold scores are for, in their order.
    on_fit
        Is shown each fit on an inner fold.
    places
        A trial goes on only while it may still end among this many best.
    """

    def __init__(
        self,
        contender: Contender,
        aim: Aim,
        folds: Folds,
        inner: Sequence[Split],
        seed: int,
        earlier: Sequence[Candidate] = (),
    ) -> None:
        self._contender, self._aim, self._folds = contender, aim, folds
        self._inner, self._seed = inner, seed
        self._truths = [folds.truth.take(split.test) for split in inner]
        self.truth = folds.truth.take(np.concatenate([split.test for split in inner]))
        self.candidates = list(earlier)
        self.parameters: dict[str, ParameterRecord] = {}
        self.on_fit: Callable[[Trained], None] = lambda _: None
        self.places = 1

    def run(self, info: DataInfo, trials: int, draw_seed: int | None = None) -> None:
        """Add this many trials: the defaults, then Optuna's for the rows that `info` describes."""
        if not self.candidates:
            self._add(self._score({}))
            trials -= 1
        if trials and self._contender.has_space:
            # An error in the space is no bad draw: passing over it would hide an untuned method.
            space = Space(self._contender, info)
            self.parameters = space.describe()
            study = self._new_study(space, self._seed if draw_seed is None else draw_seed)
            for _ in range(trials):
                trial = study.ask()
                params = suggest(self._contender, trial, info)
                self._add(self._repeat_of(params, space.defaults) or self._score(params))
                draws = {name: (trial.params[name], d) for name, d in trial.distributions.items()}
                self.candidates[-1].draws = draws
                self._tell(study, trial)
        if not any(candidate.decision for candidate in self.candidates):
            raise self._why_none_ran()

    def best(self, variant: str) -> int:
        """The earliest of the best trials that finished, so that the defaults win a tie."""
        return next(iter(self._order(variant)), 0)

    def _order(self, variant: str) -> list[int]:
        finished = [n for n, candidate in enumerate(self.candidates) if candidate.decision]
        return sorted(finished, key=lambda n: -self._gains(self.candidates[n])[variant])

    def _gains(self, candidate: Candidate) -> dict[str, float]:
        return self._aim.gains(candidate.value, candidate.threshold_value)

    def _add(self, candidate: Candidate) -> None:
        self.candidates.append(candidate)
        wanted = [self.candidates[n] for n in (0, self.best("tuned"), self.best("thresholded"))]
        for other in self.candidates:
            if other not in wanted:
                other.out_of_fold = None

    def _score(self, params: dict[str, Any]) -> Candidate:
        candidate, predictions = Candidate(params), []
        try:
            for split in self._inner:
                trained = self._folds.train(self._contender, params, split, self._seed)
                predictions.append(trained.prediction)
                self.on_fit(trained)
                if len(predictions) < len(self._inner):
                    candidate.promises.append(self._gains(self._judged(candidate, predictions)))
                    if self._is_hopeless(candidate):
                        return candidate
            return self._judged(candidate, predictions)
        except MemoryError:
            raise
        except Exception as error:
            return Candidate(params, error=describe_error(error))

    def _judged(self, candidate: Candidate, predictions: list[Prediction]) -> Candidate:
        aim, scores = self._aim, pooled(predictions)
        truth = self.truth.take(np.arange(len(scores.score)))
        decision = aim.decide(truth, scores)
        judged = replace(candidate, decision=decision, out_of_fold=scores)
        judged.threshold_value = aim.decided_value(truth, scores, decision)
        try:
            judged.value = aim.value(self._truths[: len(predictions)], predictions)
        except UndefinedMetric as reason:
            judged.error = f"{aim.metric.name} is undefined: {reason}"
        return judged

    def _is_hopeless(self, candidate: Candidate) -> bool:
        """On its folds so far, behind the trial to beat for one variant, and ahead for none."""
        if sum(bool(other.decision) for other in self.candidates) < self.places:
            return False
        fold = len(candidate.promises) - 1
        pairs = [
            (gain, self.candidates[self._order(variant)[self.places - 1]].promises[fold][variant])
            for variant, gain in candidate.promises[fold].items()
        ]
        return all(own <= bar for own, bar in pairs) and any(own < bar for own, bar in pairs)

    def _repeat_of(self, params: dict[str, Any], defaults: dict[str, Any]) -> Candidate | None:
        """An earlier trial with these parameters, the defaults included; it is not fitted again."""
        if (name := identity(params)) is None:
            return None
        if name == identity({key: defaults[key] for key in params.keys() & defaults.keys()}):
            return replace(self.candidates[0], params=params)
        return next((c for c in self.candidates if identity(c.params) == name), None)

    def _new_study(self, space: Space, seed: int) -> "optuna.Study":
        """One that knows of the trials so far, the defaults among them where they are in space."""
        import optuna

        place = space.place_of_defaults()
        self.candidates[0].draws = {n: (draw, space.distributions[n]) for n, draw in place.items()}
        known = [self._as_trial(candidate) for candidate in self.candidates if candidate.draws]
        # TPE's own default of ten random trials would make a small budget plain random search.
        before_model = max(2, min((self._aim.trials - 1) // 3, 10)) + bool(place)
        sampler = optuna.samplers.TPESampler(n_startup_trials=before_model, seed=seed)
        study = optuna.create_study(direction="maximize", sampler=sampler)
        study.add_trials(known)
        return study

    def _as_trial(self, candidate: Candidate) -> "optuna.trial.FrozenTrial":
        from optuna.trial import TrialState, create_trial

        drawn: dict[str, Any] = {
            "params": {name: value for name, (value, _) in candidate.draws.items()},
            "distributions": {name: within for name, (_, within) in candidate.draws.items()},
        }
        if np.isfinite(gain := self._aim.guide(self._gains(candidate))):
            return create_trial(value=gain, **drawn)
        if candidate.error:
            return create_trial(state=TrialState.FAIL, **drawn)
        so_far = dict(enumerate(map(self._aim.guide, candidate.promises)))
        return create_trial(state=TrialState.PRUNED, intermediate_values=so_far, **drawn)

    def _tell(self, study: "optuna.Study", trial: "optuna.Trial") -> None:
        ended = self._as_trial(self.candidates[-1])
        for step, value in ended.intermediate_values.items():
            trial.report(value, step)
        study.tell(trial, ended.value, ended.state)

    def _why_none_ran(self) -> Exception:
        refusal = f"{NotApplicable.__name__}: "
        errors = [candidate.error for candidate in self.candidates]
        error = next((error for error in errors if not error.startswith(refusal)), errors[0])
        reason = error.partition("\n")[0]
        if reason.startswith(refusal):
            return NotApplicable(reason.removeprefix(refusal))
        return EveryTrialFailed(f"{reason} (every trial failed)\n{error}")


def describe_error(error: BaseException) -> str:
    """A one-line reason, then the traceback."""
    first_line = str(error).strip().partition("\n")[0]
    return f"{type(error).__name__}: {first_line}\n" + "".join(traceback.format_exception(error))
