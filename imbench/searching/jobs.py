"""The two kinds of work that a search gives a worker: one trial, and one last fit."""

import pickle
from dataclasses import dataclass, replace

import numpy as np

from imbench.data.splits import Split
from imbench.deployment.estimator_data import pickle_by_value
from imbench.evaluation.aim import Aim
from imbench.evaluation.folds import Folds, Trained
from imbench.evaluation.outcome import Outcome
from imbench.evaluation.trial import Trial, run_trial
from imbench.planning.plan import Job
from imbench.planning.problem import Problem
from imbench.registry.contender import Contender
from imbench.registry.records import DataInfo
from imbench.searching.rescaling import rescaled


@dataclass(frozen=True, eq=False)
class Models:
    """`fits` stay pickled until a model needs them. `held_out` has each one's scores."""

    fits: bytes
    held_out: list[np.ndarray]
    seconds_per_row: float


@dataclass(frozen=True, eq=False, kw_only=True)
class TrialOutcome(Outcome):
    trial: Trial
    info: DataInfo
    models: Models | None


@dataclass(frozen=True, eq=False, kw_only=True)
class FitOutcome(Outcome):
    """`scores` are the trial's out-of-fold scores, moved onto the scale of this fit."""

    fits: bytes
    scores: np.ndarray


@dataclass(frozen=True, eq=False, kw_only=True)
class TrialJob(Job):
    """`request` stays pickled on its way, since its parameters may be of a plugin's own classes."""

    request: bytes

    def run(self, contender: Contender, aim: Aim, problem: Problem, folds: Folds) -> Outcome:
        (outer,), (inner,), fits, models = problem.outer, problem.inner, list[Trained](), None
        folds.start_job()
        request = pickle.loads(self.request)
        trial = run_trial(contender, request, aim, folds, inner, self.seed, fits.append)
        if trial.decision:
            X, rows = folds.features(contender).iloc[outer.test], sum(len(s.train) for s in inner)
            models = Models(
                pickle_by_value([fit.fitted for fit in fits], self.code.loose_modules),
                [fit.fitted.scores(X) for fit in fits] if len(X) else [],
                sum(fit.fit_seconds + 2 * fit.predict_seconds for fit in fits) / rows,
            )
        info = folds.info(contender, inner[-1], self.seed)
        return TrialOutcome("ok", trial=replace(trial, params={}), info=info, models=models)


@dataclass(frozen=True, eq=False, kw_only=True)
class FitJob(Job):
    """Fits a finished `trial` again on the `rows`, with the whole table's `weights`."""

    trial: bytes
    fold_fits: bytes
    rows: np.ndarray
    weights: np.ndarray | None

    def run(self, contender: Contender, aim: Aim, problem: Problem, folds: Folds) -> Outcome:
        data, trial = replace(problem.dataset, weights=self.weights), pickle.loads(self.trial)
        # Its one test row shows that the fit can predict.
        split = Split(self.rows, self.rows[:1])
        final = Folds(data, problem.splits).train(contender, trial.params, split, self.seed).fitted
        scores = rescaled(
            trial.out_of_fold, pickle.loads(self.fold_fits), final, data, problem.inner[0]
        )
        return FitOutcome(
            "ok", fits=pickle_by_value([final], self.code.loose_modules), scores=scores
        )
