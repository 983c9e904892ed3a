"""What an evaluation has found, in sentences. The terminal and the report open with them."""

from collections.abc import Iterator
from math import isnan
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from imbench.deployment import drift
from imbench.deployment.scoring.breakdown import calibration, share_of
from imbench.deployment.scoring.predictions import missed_budget
from imbench.ranking.significance import ALPHA, holm
from imbench.ranking.wording import listed

if TYPE_CHECKING:
    from imbench.deployment.scoring.evaluation import Evaluation

# A miscalibration that is certain must also be this large a part of the prediction to matter.
MISCALIBRATION = 0.1
SWEPT_ROWS, ROUNDING = 200, 1e-7


class Finding(NamedTuple):
    text: str
    is_alarm: bool = False


def findings(evaluation: "Evaluation") -> list[Finding]:
    """The alarms come first."""
    checks = _own_rows, _chance, _decline, _calibration, _aim, _drift, _directions, _rival
    found = [finding for check in checks for finding in check(evaluation)]
    return sorted(found, key=lambda finding: not finding.is_alarm)


def _own_rows(evaluation: "Evaluation") -> Iterator[Finding]:
    training, rows = evaluation.model.recipe.training, evaluation.labelled
    sketch = training.sketch if training else None
    if (share := sketch.share_of(rows.features, rows.truth.y) if sketch else None) is None:
        yield Finding("The figures hold only if the model was not trained on these rows.")
    elif share:
        which = "these rows" if share > 0.95 else f"about {share:.0%} of these rows"
        yield Finding(f"The model was trained on {which}, so the figures flatter it.", True)
    else:
        yield Finding("These are not the rows that the model was trained on.")


def _chance(evaluation: "Evaluation") -> Iterator[Finding]:
    if evaluation.intervals.get("roc_auc", (1,))[0] <= 0.5:
        shown = _estimate(evaluation.metrics["roc_auc"], *evaluation.intervals["roc_auc"])
        yield Finding(f"The model is not shown to be better than chance: roc_auc is {shown}.", True)


def _decline(evaluation: "Evaluation") -> Iterator[Finding]:
    performance, falls, compared = evaluation.model.recipe.performance, [], 0
    for name, (before, low, high) in (performance["metrics"] if performance else {}).items():
        if name in evaluation.intervals and low is not None and high is not None:
            now, compared = evaluation.intervals[name], compared + 1
            if now[1] < low if evaluation.definitions[name].greater_is_better else now[0] > high:
                falls.append(f"{name} from {before:.3f} to {evaluation.metrics[name]:.3f}")
    if falls:
        text = f"It has got worse than at training, beyond both intervals: {listed(falls)}."
        yield Finding(text, True)
    elif compared:
        yield Finding("No figure is worse than at training beyond both intervals.")
    else:
        yield Finding("Whether it has got worse cannot be told: no pair of intervals compares.")


def _calibration(evaluation: "Evaluation") -> Iterator[Finding]:
    rows = evaluation.labelled
    is_binary, flagged = rows.truth.n_classes == 2, rows.prediction.y_pred == 1
    if rows.prediction.score_kind != "probability" or (is_binary and not flagged.any()):
        return
    predicted, (seen, low, high) = calibration(rows, flagged if is_binary else slice(None))
    is_off = (predicted < low or predicted > high) and abs(seen / predicted - 1) > MISCALIBRATION
    state = "It is not calibrated" if is_off else "No miscalibration shows"
    where = "where it flags" if is_binary else "for the classes that it predicts"
    interval = "" if isnan(low) else f" ({low:.1%} to {high:.1%})"
    text = f"{state} {where}: it predicts {predicted:.1%}, and {seen:.1%}{interval} are seen."
    yield Finding(text, is_off)


def _aim(evaluation: "Evaluation") -> Iterator[Finding]:
    rows, aim = evaluation.labelled, evaluation.model.recipe.aim
    if evaluation.flagged is None:
        return
    by_weight = "" if rows.truth.weights is None else " by weight"
    budget = f"; the review budget is {100 * aim['review']:g}%" if aim and aim["review"] else ""
    missed = missed_budget(evaluation.model, evaluation.flagged, evaluation.rows)
    plain = f"The model flags {evaluation.flagged:.2%} of these rows{by_weight}{budget}."
    yield Finding(missed or plain, bool(missed))
    precision = share_of(rows, rows.truth.y, rows.prediction.y_pred == 1)
    if aim and (wanted := aim.get("precision")) and precision.high < wanted:
        yield Finding(
            f"Its precision, {_estimate(*precision)}, misses the aim of {wanted:g}.", True
        )


def _drift(evaluation: "Evaluation") -> Iterator[Finding]:
    psi, shifted = evaluation.psi, evaluation.drifted
    if not psi:
        yield Finding("The model does not record its training table, so drift is not measured.")
    elif shifted:
        named = listed(f"{name!r} (PSI {psi[name]:.2f})" for name in shifted)
        yield Finding(f"These columns have drifted from the training table: {named}.", True)
    else:
        yield Finding(f"No column has drifted beyond what {evaluation.rows:,} rows give by chance.")


def drifted_columns(evaluation: "Evaluation") -> list[str]:
    """From the most shifted: those whose PSI is large, and unlikely by chance among so many."""
    training, rows, psi = evaluation.model.recipe.training, evaluation.labelled, evaluation.psi
    if not training:
        return []
    units = evaluation.rows if rows.groups is None else len(np.unique(rows.groups))
    draws, known = (training.groups or training.rows, units), training.distributions
    chances = holm(
        np.array([drift.chance_of_shift(known[n], rows.features[n], draws) for n in psi])
    )
    sure = (name for name, chance in zip(psi, chances, strict=True) if chance < ALPHA)
    return sorted((n for n in sure if psi[n] >= drift.SOME_SHIFT), key=lambda name: -psi[name])


def _directions(evaluation: "Evaluation") -> Iterator[Finding]:
    """Each of some rows is scored with the column set to values from its lowest to its highest."""
    model, features = evaluation.model, evaluation.labelled.features
    sample = features.iloc[:: len(features) // SWEPT_ROWS + 1]
    for name, trend in model.recipe.monotone.items():
        if len(values := features[name].dropna()):
            steps = np.unique(np.quantile(values, np.linspace(0, 1, 21)))
            swept = sample.iloc[np.repeat(np.arange(len(sample)), len(steps))].copy()
            swept[name] = np.tile(steps, len(sample))
            rises = np.diff(model.score_features(swept).score.reshape(len(sample), -1))
            broken = int(((rises if trend == "down" else -rises) > ROUNDING).any(axis=1).sum())
            state = f"is broken in {broken} of" if broken else "holds in all"
            text = f"The constraint {name!r} = {trend} {state} the {len(sample)} rows tried."
            yield Finding(text, bool(broken))


def _rival(evaluation: "Evaluation") -> Iterator[Finding]:
    for name, (difference, low, high) in list(evaluation.against.items())[:1]:
        sign = 1 if evaluation.definitions[name].greater_is_better else -1
        verdict = "cannot be told from"
        if low > 0 or high < 0:
            verdict = "is better than" if sign * difference > 0 else "is worse than"
        shown = _estimate(difference, low, high, "+")
        text = f"This model {verdict} the other one: its {name} differs by {shown}."
        yield Finding(text, verdict == "is worse than")


def _estimate(value: float, low: float, high: float, sign: str = "") -> str:
    interval = (
        "too few rows for an interval" if isnan(low) else f"{low:{sign}.3f} to {high:{sign}.3f}"
    )
    return f"{value:{sign}.3f} ({interval})"
