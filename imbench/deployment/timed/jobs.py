"""The two kinds of work that a timed search gives a worker: one trial, and one last fit."""

import pickle
from contextlib import suppress
from dataclasses import dataclass, replace

import cloudpickle
import numpy as np

from imbench.data.sampling import sample_rows
from imbench.data.splits import Split
from imbench.deployment.by_value import pickle_by_value
from imbench.deployment.rescaling import Landmarks, landmarks
from imbench.evaluation.aim import Aim
from imbench.evaluation.calibration import Calibration
from imbench.evaluation.folds import Folds, Trained
from imbench.evaluation.outcome import Outcome, Prediction, pooled
from imbench.evaluation.tuning import EveryTrialFailed, Search
from imbench.planning.plan import Job
from imbench.planning.problem import Problem
from imbench.registry.contender import Contender

# The ensemble is chosen among this many best trials of each method.
KEPT_TRIALS = 5


class TooSlow(Exception):
    """A trial that ends itself spares its worker, which would take seconds to replace."""


@dataclass(frozen=True, eq=False)
class Scores:
    """What a trial that ran on all the inner folds adds to the search.

    Attributes
    ----------
    gain
        How good it is for the aim; more is better.
    out_of_fold, held_out
        Calibrated probabilities. Those for the held-out rows take no part in any choice.
    seconds_per_row
        What a fit takes for each training row.
    by_fold, landmarks
        Each inner fold's own scores, and what places them on the scale of the last fit.
    """

    gain: float
    out_of_fold: np.ndarray
    held_out: np.ndarray
    seconds_per_row: float
    by_fold: list[Prediction]
    landmarks: list[Landmarks]


@dataclass(frozen=True, eq=False, kw_only=True)
class TrialOutcome(Outcome):
    """`candidate` stays pickled, since its parameters may be of a plugin's own classes."""

    candidate: bytes
    scores: Scores | None
    is_repeat: bool
    n_parameters: int


@dataclass(frozen=True, eq=False, kw_only=True)
class FitOutcome(Outcome):
    fitted: bytes
    landmarks: list[Landmarks]


@dataclass(frozen=True, eq=False, kw_only=True)
class TrialJob(Job):
    """It gives up as soon as its first folds show that all would take more than `seconds`."""

    earlier: tuple[bytes, ...]
    number: int
    seconds: float

    def run(self, contender: Contender, aim: Aim, problem: Problem, folds: Folds) -> Outcome:
        (outer,), (inner,), fits = problem.outer, problem.inner, list[Trained]()
        folds.start_job()
        search = Search(contender, aim, folds, inner, self.seed, [*map(pickle.loads, self.earlier)])

        def keep(fit: Trained) -> None:
            fits.append(fit)
            rows = [len(split.train) for split in inner]
            so_far = sum(fit.fit_seconds + fit.predict_seconds for fit in fits)
            if (
                len(fits) < len(inner)
                and so_far * sum(rows) / sum(rows[: len(fits)]) > self.seconds
            ):
                raise TooSlow

        search.on_fit, search.places = keep, KEPT_TRIALS
        with suppress(EveryTrialFailed):
            search.run(folds.info(contender, inner[-1], self.seed), 1, self.seed + self.number)
        candidate, scores = search.candidates[-1], None
        if candidate.decision and fits:
            raw = pooled([fit.prediction for fit in fits])
            calibration = Calibration.fit(search.truth, raw.score, raw.score_kind)
            X = folds.features(contender).iloc[outer.test]
            # Forward in time, the earlier folds know too little to stand for the model.
            voters = fits if problem.dataset.times is None else fits[-1:]
            scores = Scores(
                aim.guide(aim.gains(candidate.value, candidate.threshold_value)),
                calibration.apply(raw.score),
                np.mean([calibration.apply(fit.fitted.scores(X)) for fit in voters], axis=0),
                sum(fit.fit_seconds for fit in fits) / sum(len(split.train) for split in inner),
                [fit.prediction for fit in fits],
                landmarks(
                    [f.fitted for f in fits], folds.features(contender), folds.truth.y, inner
                ),
            )
        return TrialOutcome(
            "ok",
            "" if candidate.decision else candidate.error,
            candidate=cloudpickle.dumps(replace(candidate, out_of_fold=None)),
            scores=scores,
            is_repeat=not fits and not candidate.error,
            n_parameters=len(candidate.draws),
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class FitJob(Job):
    """Fits a trial's parameters on all the rows or, if there are more than `rows`, on a sample."""

    trial: str
    candidate: bytes
    rows: int

    def run(self, contender: Contender, aim: Aim, problem: Problem, folds: Folds) -> Outcome:
        folds.start_job()
        rows = sample_rows(problem.dataset.y, None, problem.dataset.times, self.rows)
        params = pickle.loads(self.candidate).params
        fitted = folds.train(contender, params, Split(rows, rows[:1]), self.seed).fitted
        loose = [file.name for file in self.code.carried]
        data = problem.dataset
        # A fit on a sample has not seen the folds' rows, so its scores for them tell nothing.
        marks = (
            landmarks([fitted], data.X, data.y, problem.inner[0])
            if len(rows) == len(data.y)
            else []
        )
        return FitOutcome("ok", fitted=pickle_by_value(fitted, loose), landmarks=marks)
