"""Methods and samplers with their search spaces."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from imbench import DataInfo, Method, Sampler
from imbench.evaluation.spaces import Space
from imbench.registry.contender import Contender, why_unavailable
from imbench.registry.discovery import Registry
from imbench.registry.records import Ensemble
from listings.markup import code, table, text, yes

# The table that the pages name, since a search space may depend on the training rows.
EXAMPLE = DataInfo(
    n_rows=5000,
    n_features=20,
    n_positive=250,
    n_negative=4750,
    categorical=np.zeros(20, bool),
    cost_ratio=19.0,
    class_counts=(4750, 250),
)
UNTUNED = Method("none", "sklearn.dummy:DummyClassifier")


def methods() -> Iterator[str]:
    records = sorted(Registry().methods.values(), key=lambda method: (method.family, method.name))
    shortlist = [method.name for method in records if method.shortlist]
    yield f"The **shortlist**, which `compare` uses by default, is {code(*shortlist)}."
    started = (method.name for method in records if method.starts)
    yield f"`fit` tries the methods that have starts: {code(*started)}."
    for family, members in groupby(records, key=lambda method: method.family):
        yield f"## Family: {text(family or 'not stated')}"
        for method in members:
            yield from _introduction(method)
            if not isinstance(method, Ensemble):
                yield _abilities(method)
                yield from _parameters(method, Contender(method))
                yield from _starts(method)


def samplers() -> Iterator[str]:
    for _, sampler in sorted(Registry().samplers.items()):
        yield from _introduction(sampler, heading="##")
        yield from _parameters(sampler, Contender(UNTUNED, (sampler,)))


def _introduction(record: Method | Sampler, heading: str = "###") -> Iterator[str]:
    yield f"{heading} `{record.name}`"
    yield text(f"{record.description}.")
    if record.citation:
        yield text(f"Source: {record.citation}.")


def _abilities(method: Method) -> str:
    abilities = {
        "Standing": method.standing,
        "Encoding": code(method.encoding),
        "Several classes": "all at once" if method.multiclass else "each against the rest",
        "Row weights": yes(method.sample_weight),
        "Monotone": yes(bool(method.monotone)),
        "Stops early": yes(method.validation),
        "Requires": " and ".join(code(name).replace("|", "` or `") for name in method.requires),
    }
    return table(list(abilities), [list(abilities.values())])


def _starts(method: Method) -> Iterator[str]:
    rows = [
        (str(place), code(*(f"{name}={value!r}" for name, value in params.items())) or "Defaults")
        for place, params in sorted(method.starts.items())
    ]
    if rows:
        yield table(["Place among the starts", "Parameters"], rows)


def _parameters(record: Method | Sampler, contender: Contender) -> Iterator[str]:
    if reason := why_unavailable([record]):
        yield text(f"Its search space cannot be shown. {reason}")
        return
    space = Space(contender, EXAMPLE)
    tuned = {name.removeprefix("sampler."): found for name, found in space.describe().items()}
    known = {name.removeprefix("sampler.") for name in space.defaults}
    rows = [
        (
            code(name),
            code(found["default"]) if name in known else "",
            found["range"],
            found["meaning"],
        )
        for name, found in tuned.items()
    ]
    yield table(["Tuned", "Default", "Range", "Meaning"], rows) if rows else "Nothing is tuned."
    declared = record.params(EXAMPLE) if callable(record.params) else record.params
    fixed = [
        f"{name}={value!r}"
        for name, value in declared.items()
        if name not in tuned and not name.startswith("categorical")
    ]
    if fixed:
        yield f"Other defaults: {code(*fixed)}."
