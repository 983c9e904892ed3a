"""The method `ensemble`: a blend of the other methods' stored scores."""

import time
from collections.abc import Mapping

import numpy as np

from imbench.data.truth import Truth
from imbench.evaluation.aim import Aim, with_decision
from imbench.evaluation.blend import Blend, Member
from imbench.evaluation.outcome import VARIANTS, Outcome, Prediction, Provenance, VariantRecord


def combine(
    members: Mapping[str, Outcome], aim: Aim, truth: Truth, row_costs: np.ndarray | None
) -> Outcome:
    """The ensemble's job on one outer split: each variant blends that variant of the members.

    `truth` is that of the out-of-fold rows, and `row_costs` are the test rows'.
    """
    members = {name: outcome for name, outcome in members.items() if outcome.status == "ok"}
    if not members:
        return Outcome("not_applicable", "No other method ran on this split.")
    predictions, variants, out_of_fold = {}, {}, {}
    blends: dict[tuple[tuple[str, int], ...], Blend] = {}
    for variant in VARIANTS:
        started = time.perf_counter()
        # A member whose defaults failed takes part with its tuned trial.
        used = {n: variant if variant in m.out_of_fold else "tuned" for n, m in members.items()}
        tested = {n: m.predictions[used[n]] for n, m in members.items()}
        scores = {n: m.out_of_fold[used[n]] for n, m in members.items()}
        records = {n: m.provenance["variants"][used[n]] for n, m in members.items()}
        trials = tuple((name, record["trial"]) for name, record in records.items())
        if trials not in blends:
            seen = {n: Prediction(scores[n], tested[n].score_kind, truth.y) for n in sorted(scores)}
            calibrated = [Member.calibrated(name, truth, seen[name]) for name in seen]
            blends[trials] = Blend.select(truth, calibrated, scores)
        blend = blends[trials]
        mixed = blend.apply({name: [score] for name, score in scores.items()})
        predictions[variant] = blend.apply({name: [p.score] for name, p in tested.items()})
        own_seconds = time.perf_counter() - started
        record: VariantRecord = {
            "trial": 0,
            "params": dict(blend.weights),
            "fit_seconds": round(own_seconds + sum(r["fit_seconds"] for r in records.values()), 6),
            "predict_seconds": round(sum(records[n]["predict_seconds"] for n in blend.weights), 6),
        }
        if variant == "thresholded":
            decision = aim.decide(truth, mixed)
            predictions[variant] = decision.apply(predictions[variant], row_costs)
            record = with_decision(record, decision, truth, mixed)
        variants[variant], out_of_fold[variant] = record, mixed.score
    weights = variants[aim.variant]["params"]
    provenance: Provenance = {
        "variants": variants,
        "trials": [],
        "warnings": [],
        "members": {name: weights.get(name, 0.0) for name in sorted(members)},  # type: ignore[misc]
        "members_seconds": round(sum(m.provenance["seconds"] for m in members.values()), 3),
    }
    return Outcome("ok", "", predictions, provenance, out_of_fold)
