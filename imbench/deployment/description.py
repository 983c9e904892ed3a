"""A model in words, for whoever has just fitted it."""

from collections.abc import Iterator

from imbench.data.columns.cells import cell_text
from imbench.deployment.model import Model
from imbench.deployment.recipe import Estimates


def describe(model: Model) -> Iterator[str]:
    yield from identity(model)
    if found := model.recipe.performance:
        yield f"On {found['rows']:,} held-out rows that took part in no choice (95% intervals):"
        yield from estimate_lines(found["metrics"])
        yield from filter(None, [found.get("split")])
        if "baseline" in found:
            yield "The baseline, on the same rows:"
            yield from estimate_lines(found["baseline"])


def identity(model: Model) -> Iterator[str]:
    """What the model is, what it aims at and how it decides."""
    recipe = model.recipe
    shares: dict[str, float] = {}
    for member in recipe.members:
        method = member.name.partition(" (trial ")[0]
        shares[method] = shares.get(method, 0.0) + member.weight
    parts = ", ".join(f"{method} {share:.0%}" for method, share in shares.items())
    yield f"The model is {recipe.name}{'' if list(shares) == [recipe.name] else f': {parts}'}."
    if recipe.aim:
        yield f"The aim is {recipe.aim['words']}."
    if trends := [f"{trend} with {name!r}" for name, trend in recipe.monotone.items()]:
        yield f"Its score only goes {', and '.join(trends)}."
    yield rule_in_words(model)


def rule_in_words(model: Model) -> str:
    """How a row gets its label."""
    labels, decision = model.recipe.labels, model.decision
    if len(labels) > 2:
        weights = decision.class_weights or [1.0] * len(labels)
        named = ", ".join(f"{cell_text(c)!r} {w:.3g}" for c, w in zip(labels, weights, strict=True))
        return f"A row gets the class with the largest probability × weight: {named}."
    if model.threshold is not None:
        rule = f"its probability is at least {model.threshold:.4g}"
    elif decision.calibration:
        rule = "that has the lower expected cost, by the row's own costs"
    else:
        rule = "the method itself predicts it"
    return f"The positive label is {cell_text(labels[1])!r}. A row gets it when {rule}."


def estimate_lines(estimates: Estimates) -> Iterator[str]:
    width = max(map(len, estimates))
    for name, (value, low, high) in estimates.items():
        interval = "too few rows for an interval" if low is None else f"{low:.3f} to {high:.3f}"
        yield f"  {name:{width}}  {value:.3f}  ({interval})"
