"""Running a policy's trials on an executor, and making a model of the chosen ones."""

import logging
import pickle
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf

import cloudpickle
import numpy as np

from imbench.data.dataset import Dataset
from imbench.deployment.model import Model
from imbench.deployment.recipe import AimRecord, Recipe
from imbench.deployment.training_table import TrainingTable
from imbench.errors import InputError
from imbench.evaluation.blend import Blend, Member
from imbench.evaluation.calibration import Calibration
from imbench.evaluation.decision import Decision
from imbench.evaluation.fitted import Fitted
from imbench.evaluation.outcome import Prediction
from imbench.evaluation.threshold import Thresholds, threshold_among_ties
from imbench.evaluation.trial import Request, Trial
from imbench.evaluation.tuning import Policy
from imbench.planning.aims import aim_in_words
from imbench.planning.plan import Job, Plan
from imbench.running.executors import Executor
from imbench.searching.jobs import FitJob, FitOutcome, Models, TrialJob, TrialOutcome

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.02
MOST_CHECKED_ROWS = 5000


@dataclass(frozen=True, eq=False)
class Candidate:
    """A finished trial, or its fit on all the rows: what a model may take as a member."""

    method: str
    trial: Trial
    member: Member
    models: Models

    @property
    def out_of_fold(self) -> Prediction:
        assert self.trial.out_of_fold
        return self.trial.out_of_fold

    @cached_property
    def fits(self) -> tuple[Fitted, ...]:
        return tuple(pickle.loads(self.models.fits))


class Search:
    """The plan has one problem with one split. `table` is its dataset as the user gave it.

    Attributes
    ----------
    candidates
        By name, the finished trials that nobody has discarded yet.
    """

    def __init__(self, plan: Plan, table: Dataset, executor: Executor) -> None:
        (self.problem,) = plan.problems.values()
        self.plan, self.table, self._executor = plan, table, executor
        self.truth = self.problem.out_of_fold_truth(0)
        self.candidates: dict[str, Candidate] = {}
        # Now, while the workers still load, and not after the time is up.
        self.training = TrainingTable.of(table)

    def run(
        self,
        policy: Policy,
        limit: Callable[[Request], float] = lambda _: inf,
        goes_on: Callable[[], bool] = lambda: True,
    ) -> None:
        """Until the policy has nothing left. A trial is killed after its `limit` in seconds."""
        executor, requests = self._executor, dict[Job, Request]()
        try:
            while goes_on():
                while len(executor.pending) < executor.size and (request := policy.ask()):
                    common = self._job(request.method, limit(request))
                    job: Job = TrialJob(**common, request=cloudpickle.dumps(request))
                    requests[job] = request
                    executor.submit(job)
                if not executor.pending:
                    return
                for job, outcome in executor.completed(POLL_SECONDS):
                    request = requests.pop(job)
                    trial = Trial({}, error=outcome.error, seconds=outcome.provenance["seconds"])
                    trial.is_too_slow = outcome.status == "timeout"
                    if isinstance(outcome, TrialOutcome):
                        trial = self._keep(request, outcome, policy)
                    policy.tell(request, trial)
        finally:
            executor.cancel()

    def refitted(
        self,
        chosen: list[Candidate],
        rows: np.ndarray,
        weights: np.ndarray | None,
        deadline: float = inf,
    ) -> dict[Candidate, Candidate]:
        """Each one fitted again on these rows. With a `deadline`, those that succeed by then."""
        jobs, refits = dict[Job, Candidate](), {}
        for candidate in chosen:
            trial, common = cloudpickle.dumps(candidate.trial), self._job(candidate.method, inf)
            job: Job = FitJob(
                **common, trial=trial, fold_fits=candidate.models.fits, rows=rows, weights=weights
            )
            jobs[job] = candidate
            self._executor.submit(job)
        while self._executor.pending and time.monotonic() < deadline:
            for job, outcome in self._executor.completed(POLL_SECONDS):
                if isinstance(outcome, FitOutcome):
                    refits[jobs[job]] = self._refit(jobs[job], outcome)
                elif deadline == inf:
                    raise InputError(f"The last fit of {job.method} failed: {outcome.reason}")
                else:
                    logger.warning("The last fit of %s failed: %s", job.method, outcome.reason)
        self._executor.cancel()
        return refits

    def blend(self, weights: Mapping[Candidate, float], *, decides: bool = True) -> Blend:
        blend = Blend(tuple(replace(each.member, weight=w) for each, w in weights.items()))
        if not decides:
            return blend
        scores = {each.member.name: [each.out_of_fold.score] for each in weights}
        return replace(blend, decision=self.plan.aim.decide(self.truth, blend.apply(scores)))

    def model(self, name: str, blend: Blend, parts: list[Candidate]) -> Model:
        """`parts` are the candidates behind the blend's members, in their order."""
        aim, table, decision = self.plan.aim, self.table, blend.decision
        if aim.precision and decision.threshold is not None:
            self._require_precision(aim.precision, blend, parts)
        codes = [self.plan.code(part.method) for part in parts]
        entry = self.problem.spec.model_dump(mode="json", exclude_defaults=True)
        words = aim_in_words(aim.settings, entry.get("costs"), entry.get("weight"))
        # The probabilities are calibrated already, so costs by row apply to them as they are.
        by_row = Calibration.none() if decision.calibration else None
        recipe = Recipe(
            name,
            replace(blend, decision=Decision(None, decision.class_weights, by_row)),
            table.schema,
            table.labels,
            AimRecord(**aim.settings, words=words),  # type: ignore[typeddict-item]
            libraries=tuple(sorted({library for code in codes for library in code.libraries})),
            loose_modules=tuple(sorted({name for code in codes for name in code.loose_modules})),
            training=self.training,
            monotone=dict(self.plan.contenders[parts[0].method].monotone),
        )
        by_member = {part.member.name: part.trial.params for part in parts}
        params = by_member if len(parts) > 1 else parts[0].trial.params
        model = Model(recipe, params, decision.threshold, self.problem.seeds[0])
        model.fits_ = tuple(part.fits for part in parts)
        if aim.review and model.threshold is not None:
            # Each fold's model breaks the ties in its own way, so only the whole model shows them.
            rows = np.arange(len(table.y))[:: len(table.y) // MOST_CHECKED_ROWS + 1]
            score, truth = model.score_features(table.X.iloc[rows]).score, table.truth.take(rows)
            model.threshold = threshold_among_ties(truth, score, aim.review, model.threshold)
        return model

    def _require_precision(self, wanted: float, blend: Blend, parts: list[Candidate]) -> None:
        score = blend.apply({part.member.name: [part.out_of_fold.score] for part in parts}).score
        if (best := Thresholds(self.truth, score).precisions.max()) < wanted:
            raise InputError(
                f"A `precision` of {100 * wanted:g}% cannot be met. The most that any threshold "
                f"reaches is {best:.1%}."
            )

    def _job(self, method: str, seconds: float) -> dict:
        job = self.plan.job(self.problem, method, 0)
        limits = job.limits.model_copy(update={"seconds": min(seconds, job.limits.seconds)})
        # Nothing is ranked here, so plugins may share a worker process.
        return vars(job) | {"limits": limits, "code": replace(job.code, foreign=frozenset())}

    def _keep(self, request: Request, outcome: TrialOutcome, policy: Policy) -> Trial:
        tuner, trial = policy.tuners[request.method], replace(outcome.trial, params=request.params)
        tuner.info, name = outcome.info, f"{request.method} (trial {len(tuner.trials)})"
        if outcome.models and trial.out_of_fold:
            member = Member.calibrated(name, self.truth, trial.out_of_fold, tuner.contender)
            self.candidates[name] = Candidate(request.method, trial, member, outcome.models)
        return trial

    def _refit(self, candidate: Candidate, outcome: FitOutcome) -> Candidate:
        scores, own = replace(candidate.out_of_fold, score=outcome.scores), candidate.member
        name = own.name.replace(")", ", all rows)") if own.name.endswith(")") else own.name
        return Candidate(
            candidate.method,
            replace(candidate.trial, out_of_fold=scores),
            Member.calibrated(name, self.truth, scores, own.contender),
            replace(candidate.models, fits=outcome.fits),
        )
