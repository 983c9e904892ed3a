"""One row of a leaderboard: a method, with or without a sampler before it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from inspect import signature
from pkgutil import resolve_name
from typing import Any

from imbench.errors import InputError
from imbench.registry.records import DataInfo, Method, Params, Sampler


@dataclass(frozen=True)
class Contender:
    method: Method
    sampler: Sampler | None = None
    plugin_modules: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return f"{self.sampler.name}+{self.method.name}" if self.sampler else self.method.name

    @property
    def parts(self) -> tuple[Method | Sampler, ...]:
        return (self.sampler, self.method) if self.sampler else (self.method,)

    @property
    def components(self) -> tuple[Any, ...]:
        """The classes behind the parts, or their lazy names."""
        estimator = self.method.estimator
        return (self.sampler.sampler, estimator) if self.sampler else (estimator,)


def as_method(thing: Any) -> Method:
    """A `Method`, an estimator class or a configured estimator, as a `Method`."""
    if isinstance(thing, Method):
        return thing
    if not hasattr(thing, "fit") or not hasattr(thing, "get_params"):
        raise InputError(f"{thing!r} is not a method's name, a Method or a scikit-learn estimator.")
    if isinstance(thing, type):
        return Method(thing.__name__, thing)
    return Method(type(thing).__name__, type(thing), params=thing.get_params(deep=False))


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
    built = load_class(component)(**params)
    if nested:
        built.set_params(**nested)
    if hasattr(built, "get_params"):
        names = [name for name in built.get_params() if name.split("__")[-1] == "random_state"]
        if names:
            built.set_params(**dict.fromkeys(names, seed))
    elif "random_state" in signature(type(built)).parameters:
        built = type(built)(**params | {"random_state": seed})
    return built
