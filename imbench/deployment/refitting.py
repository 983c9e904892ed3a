"""From a plan to a fitted model: tune on folds of all the rows, as a job does, then fit on all."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from imbench.data.splits import inner_splits
from imbench.deployment.assembly import FittedMember, assemble
from imbench.deployment.model import RefittedClassifier
from imbench.deployment.recipe import Member, plan_recipe
from imbench.deployment.rescaling import landmarks, rescaled
from imbench.errors import InputError
from imbench.evaluation.decision import Decision
from imbench.evaluation.ensemble import Blend
from imbench.evaluation.folds import Folds
from imbench.evaluation.tuning import Candidate, Search
from imbench.planning.plan import Plan
from imbench.registry.records import BASELINE_PREFIX


def refit_method(
    plan: Plan, method: str, dataset: str, variant: str, members: Sequence[str] = ()
) -> RefittedClassifier:
    """`members` are the methods that an ensemble may choose among."""
    if method.startswith(BASELINE_PREFIX):
        raise InputError(f"{method!r} is a column of the table, not a model to fit.")
    suite, data = plan.suite, plan.problems[dataset].dataset
    folds, every_row = Folds(data, suite.splits), np.arange(len(data.y))
    inner = inner_splits(data, every_row, suite.splits, suite.tuning.inner_folds, suite.seed)

    def tuned(name: str) -> Candidate:
        contender = plan.contenders[name]
        search = Search(contender, plan.aim, folds, inner, suite.seed)
        folds.start_job()
        info = folds.info(contender, folds.all_rows, suite.seed)
        search.run(info, trials=1 if variant == "default" else plan.aim.trials)
        return search.candidates[search.best(variant)]

    def fitted(name: str, weight: float, params: dict[str, Any]) -> FittedMember:
        contender = plan.contenders[name]
        by_fold = [folds.train(contender, params, split, suite.seed) for split in inner]
        final = folds.train_on_all(contender, params, suite.seed)
        scales = ([fold.fitted for fold in by_fold], [final])
        marks = [landmarks(fits, data.X, data.y, inner) for fits in scales]
        scores = rescaled([fold.prediction for fold in by_fold], *marks)
        return FittedMember(Member(name, contender, weight), params, final, scores)

    if not members and variant != "thresholded":
        lone = [Member(method, plan.contenders[method])]
        recipe = plan_recipe(plan, dataset, method, lone, Decision())
        params = {} if variant == "default" else tuned(method).params
        return RefittedClassifier(recipe, params, None, suite.seed).fit_folds(folds)
    chosen = {name: tuned(name) for name in members or [method]}
    truth = data.truth.take(np.concatenate([split.test for split in inner]))
    scored = {name: c.out_of_fold for name, c in chosen.items() if c.out_of_fold}
    scores = {name: (p.score, p.score_kind) for name, p in scored.items()}
    weights = Blend.select(truth, scores).weights if members else {method: 1.0}
    parts = [fitted(name, weight, chosen[name].params) for name, weight in weights.items()]
    is_thresholded = variant == "thresholded"
    return assemble(plan, dataset, method, parts, truth, suite.seed, is_thresholded=is_thresholded)
