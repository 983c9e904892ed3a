"""From a user's estimator to a `Method`, and from a record to a seeded estimator or sampler."""

import warnings
from collections.abc import Mapping
from contextlib import suppress
from inspect import signature
from pkgutil import resolve_name
from typing import Any

from imbench.errors import InputError
from imbench.registry.records import DataInfo, Method, Params, Sampler

# Wide enough for a step that picks columns by position.
PROBE_SHAPE = (20, 1000)


def needs_column_names(estimator: Any) -> bool:
    """Whether a pipeline in it picks columns by name or type, and so must see the table itself."""
    import numpy as np
    from sklearn.compose import ColumnTransformer
    from sklearn.pipeline import Pipeline

    parts = [estimator, *estimator.get_params().values()]
    selections = (
        columns
        for part in parts
        if isinstance(part, ColumnTransformer)
        for _, _, columns in part.transformers
    )
    for columns in selections:
        names = [columns.start, columns.stop] if isinstance(columns, slice) else np.ravel(columns)
        if callable(columns) or any(isinstance(name, str) for name in names):
            return True
    return isinstance(estimator, Pipeline) and _cannot_index_an_array(estimator.steps[0][1])


def _cannot_index_an_array(step: Any) -> bool:
    """A function or a class of the user's own shows what it needs only when it is run."""
    import numpy as np
    from sklearn.base import clone
    from sklearn.preprocessing import FunctionTransformer

    from_library = type(step).__module__.startswith("sklearn.")
    if not hasattr(step, "transform") or (from_library and type(step) is not FunctionTransformer):
        return False
    X, y = np.random.default_rng(0).random(PROBE_SHAPE), np.arange(PROBE_SHAPE[0]) % 2
    try:
        with warnings.catch_warnings(action="ignore"):
            probe = clone(step)
            probe.fit(X, y)
            probe.transform(X)
    except Exception as error:
        return isinstance(error, LookupError | AttributeError)
    return False


SEED = "random_state"
# Other libraries' words for the seed. Some refuse to be given it under two names.
SEED_SYNONYMS = frozenset({"seed", "random_seed"})


def as_method(thing: Any) -> Method:
    """A `Method`, an estimator class or a configured estimator, as a `Method`."""
    if isinstance(thing, Method):
        return thing
    if not hasattr(thing, "fit") or not hasattr(thing, "get_params"):
        raise InputError(f"{thing!r} is not a method's name, a Method or a scikit-learn estimator.")
    takes_weights = _takes(thing.fit, "sample_weight")
    if isinstance(thing, type):
        return Method(thing.__name__, thing, sample_weight=takes_weights)
    return Method(
        type(thing).__name__,
        type(thing),
        params=thing.get_params(deep=False),
        encoding="raw" if needs_column_names(thing) else "onehot",
        sample_weight=takes_weights,
    )


def as_sampler(thing: Any) -> Sampler:
    """A `Sampler`, a class with ``fit_resample`` or an instance of one, as a `Sampler`."""
    if isinstance(thing, Sampler):
        return thing
    if isinstance(thing, type):
        return Sampler(thing.__name__, thing)
    if not hasattr(thing, "get_params"):
        raise InputError(f"{thing!r} has no get_params. Give its class, or a Sampler.")
    return Sampler(type(thing).__name__, type(thing), params=thing.get_params(deep=False))


def load_class(component: Any) -> Any:
    return resolve_name(component) if isinstance(component, str) else component


def build(
    component: Any, defaults: Params, overrides: Mapping[str, Any], data: DataInfo, seed: int
) -> Any:
    """An unfitted, seeded estimator or sampler."""
    from sklearn.base import clone

    params = {**(defaults(data) if callable(defaults) else defaults), **overrides}
    # Cloned, so that no fit sees a nested estimator or a list that an earlier fit has changed.
    params = {name: clone(value, safe=False) for name, value in params.items()}
    nested = {name: params.pop(name) for name in list(params) if "__" in name}
    make = load_class(component)
    # Through the constructor where it can be: some objects refuse or ignore it in set_params.
    has_own_seed = any(params.get(name) is not None for name in SEED_SYNONYMS)
    constructor_seeds = _takes(make, SEED) and not has_own_seed
    built = make(**params | {SEED: seed}) if constructor_seeds else make(**params)
    if nested:
        built.set_params(**nested)
    if hasattr(built, "get_params"):
        names = [name for name in built.get_params() if name.split("__")[-1] == SEED]
        if unseeded := [name for name in names if name != SEED or not constructor_seeds]:
            built.set_params(**dict.fromkeys(unseeded, seed))
    elif not constructor_seeds and _takes(type(built), SEED):
        built = type(built)(**params | {SEED: seed})
    return built


def _takes(function: Any, name: str) -> bool:
    # A compiled class may have no signature.
    with suppress(ValueError):
        return name in signature(function).parameters
    return False
