"""One method on one outer split: tune on the training rows, refit, predict the test rows."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from imbench.data.splits import Split
from imbench.errors import describe_error
from imbench.evaluation.aim import Aim, with_decision
from imbench.evaluation.folds import Folds
from imbench.evaluation.outcome import Outcome, Prediction, Provenance, VariantRecord
from imbench.evaluation.trial import run_trial
from imbench.evaluation.tuning import EqualBudgets
from imbench.registry.contender import Contender


def evaluate(
    contender: Contender, aim: Aim, folds: Folds, outer: Split, inner: Sequence[Split], seed: int
) -> Outcome:
    folds.start_job()
    policy = EqualBudgets([contender], aim, seed)
    tuner = policy.tuners[contender.name]
    tuner.info = folds.info(contender, outer, seed)
    while request := policy.ask():
        policy.tell(request, run_trial(contender, request, aim, folds, inner, seed))

    @cache
    def test(trial: int) -> tuple[Prediction, VariantRecord]:
        chosen = tuner.trials[trial]
        trained = folds.train(contender, chosen.params, outer, seed)
        return trained.prediction, {
            "trial": trial,
            "params": chosen.record()["params"],
            "fit_seconds": round(trained.fit_seconds, 6),
            "predict_seconds": round(trained.predict_seconds, 6),
        }

    chosen, error = {variant: tuner.best(variant) for variant in ("tuned", "thresholded")}, ""
    for trial in sorted(chosen.values()):
        test(trial)
    try:
        test(0)
        chosen = {"default": 0} | chosen
    except MemoryError:
        raise
    except Exception as failure:
        error = describe_error(failure)
    predictions = {variant: test(trial)[0] for variant, trial in chosen.items()}
    variants = {variant: test(trial)[1] for variant, trial in chosen.items()}
    best = tuner.trials[chosen["thresholded"]]
    assert best.decision and best.out_of_fold
    truth = folds.truth.take(np.concatenate([split.test for split in inner]))
    row_costs = folds.truth.take(outer.test).row_costs
    predictions["thresholded"] = best.decision.apply(predictions["thresholded"], row_costs)
    variants["thresholded"] = with_decision(
        variants["thresholded"], best.decision, truth, best.out_of_fold
    )
    provenance: Provenance = {
        "variants": variants,
        "trials": [trial.record() for trial in tuner.trials],
        "parameters": tuner.space.describe() if len(tuner.trials) > 1 else {},
    }
    if contender.is_one_against_rest(folds.truth.n_classes):
        provenance["one_against_rest"] = True
    scored = {variant: tuner.trials[trial].out_of_fold for variant, trial in chosen.items()}
    out_of_fold = {variant: scores.score for variant, scores in scored.items() if scores}
    return Outcome("ok", error, predictions, provenance, out_of_fold)
