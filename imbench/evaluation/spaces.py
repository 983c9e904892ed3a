"""Drawing a contender's parameters from its search spaces, and finding its defaults in them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from inspect import Parameter, getdoc, signature
from typing import TYPE_CHECKING, Any

import numpy as np
from pydantic import JsonValue

from imbench.evaluation.outcome import ParameterRecord
from imbench.registry.building import load_class
from imbench.registry.contender import Contender
from imbench.registry.records import DataInfo

if TYPE_CHECKING:
    from optuna.distributions import BaseDistribution
    from optuna.trial import BaseTrial


def prefixes(contender: Contender) -> list[str]:
    """What marks each part's share of the parameters; no Python keyword can contain the dot."""
    numbers = range(1, len(contender.samplers) + 1)
    return [*(f"sampler{number if number > 1 else ''}." for number in numbers), ""]


def suggest(contender: Contender, trial: BaseTrial, info: DataInfo) -> dict[str, Any]:
    """One candidate's parameters for all the parts."""
    params: dict[str, Any] = {}
    for part, prefix in zip(contender.parts, prefixes(contender), strict=True):
        if part.space:
            own: Any = _PrefixedTrial(trial, prefix) if prefix else trial
            params |= {prefix + name: value for name, value in part.space(own, info).items()}
    return params


def divide_params(contender: Contender, params: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Each part's own parameters, the method's last."""
    rest, shares = dict(params), []
    for prefix in prefixes(contender):
        names = [name for name in rest if name.startswith(prefix)]
        shares.append({name.removeprefix(prefix): rest.pop(name) for name in names})
    return shares


def identity(params: Mapping[str, Any]) -> str | None:
    """Equal for equal parameters; None if some value's repr may hide a difference."""
    return repr(sorted(params.items())) if all(map(_is_literal, params.values())) else None


def plain(value: Any) -> JsonValue:
    """As strict JSON; what JSON cannot hold becomes its repr."""
    if isinstance(value, dict):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, np.generic | np.ndarray):
        return plain(value.tolist())
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    is_finite_number = isinstance(value, float) and np.isfinite(value)
    return value if is_finite_number or isinstance(value, str | int | None) else repr(value)


class Space:
    """What one draw shows of a contender's search space, for the rows that `info` describes."""

    def __init__(self, contender: Contender, info: DataInfo) -> None:
        import optuna

        optuna.logging.set_verbosity(optuna.logging.ERROR)
        self._contender, self._info = contender, info
        self._probe = optuna.create_study(sampler=optuna.samplers.RandomSampler(seed=0)).ask()
        suggest(contender, self._probe, info)
        self.distributions = self._probe.distributions
        self.defaults: dict[str, Any] = {}
        self._docs: dict[str, str] = {}
        parts = zip(contender.parts, contender.components, prefixes(contender), strict=True)
        for part, component, prefix in parts:
            kind = load_class(component)
            declared = part.params(info) if callable(part.params) else part.params
            own = _constructor_defaults(kind) | dict(declared)
            self.defaults |= {prefix + name: value for name, value in own.items()}
            self._docs[prefix] = getdoc(kind) or ""

    def place_of(self, params: Mapping[str, Any]) -> dict[str, Any]:
        """For each parameter whose value, or else default, lies in the space: the draw for it."""
        values = self.defaults | dict(params)
        return {
            name: draw
            for name, distribution in self.distributions.items()
            if name in values
            for draw in _draws_to_try(distribution, values[name])
            if repr(self._outcome(name, draw)) == repr(self._like(draw, values[name]))
        }

    def completed(self, params: Mapping[str, Any], names: Iterable[str]) -> dict[str, Any]:
        """With the defaults of those of `names` that are not set."""
        return {name: self.defaults[name] for name in names if name in self.defaults} | dict(params)

    def describe(self) -> dict[str, ParameterRecord]:
        return {
            name: {
                "default": plain(self.defaults.get(name)),
                "range": self._range(name, distribution),
                "meaning": self._meaning(name),
            }
            for name, distribution in self.distributions.items()
            if name not in self._probe.user_attrs.get("fixed", ())
        }

    @staticmethod
    def _like(draw: Any, default: Any) -> Any:
        """A default of 1 is the draw 1.0."""
        return float(default) if type(draw) is float and type(default) is int else default

    def _outcome(self, name: str, draw: Any) -> Any:
        """What the parameter of that name is set to, since a space may transform a draw."""
        from optuna.trial import FixedTrial

        # The draw may open a branch of the space that the probe did not take.
        with suppress(Exception):
            fixed = FixedTrial(self._probe.params | {name: draw})
            return suggest(self._contender, fixed, self._info)[name]
        return draw

    def _range(self, name: str, distribution: Any) -> str:
        if hasattr(distribution, "choices"):
            return ", ".join(str(plain(self._outcome(name, c))) for c in distribution.choices)
        scale = ", log scale" if distribution.log else ""
        return f"{distribution.low:g} to {distribution.high:g}{scale}"

    def _meaning(self, name: str) -> str:
        """The first sentence on the parameter in its class's numpydoc docstring."""
        head, dot, own = name.rpartition(".")
        entry = rf"^(?:\w+, )*{re.escape(own)}(?:, \w+)*(?: ?:.*)?\n((?: {{4}}.*\n?)+)"
        found = re.search(entry, self._docs.get(head + dot, ""), re.MULTILINE)
        text = " ".join(found[1].split()).replace("`", "") if found else ""
        return re.split(r"(?<=\.) (?=[A-Z])", text)[0]


def _constructor_defaults(kind: Any) -> dict[str, Any]:
    with suppress(ValueError):
        accepted = signature(kind).parameters.values()
        return {p.name: p.default for p in accepted if p.default is not Parameter.empty}
    return {}


def _draws_to_try(distribution: BaseDistribution, default: Any) -> list[Any]:
    from optuna.distributions import CategoricalDistribution, FloatDistribution, IntDistribution

    if isinstance(distribution, CategoricalDistribution):
        return list(distribution.choices)
    assert isinstance(distribution, FloatDistribution | IntDistribution)
    if type(default) not in (int, float) or not distribution.low <= default <= distribution.high:
        return []
    steps = (default - distribution.low) / distribution.step if distribution.step else 0
    kind = int if isinstance(distribution, IntDistribution) else float
    return [kind(default)] if abs(steps - round(steps)) < 1e-9 else []


def _is_literal(value: Any) -> bool:
    if isinstance(value, dict):
        return all(map(_is_literal, value.items()))
    if isinstance(value, list | tuple):
        return all(map(_is_literal, value))
    return isinstance(value, str | int | float | None)


@dataclass(frozen=True)
class _PrefixedTrial:
    """A trial whose names cannot collide with those of another part."""

    trial: BaseTrial
    prefix: str

    def __getattr__(self, attribute: str) -> Any:
        found = getattr(self.trial, attribute)
        return partial(self._prefixed, found) if attribute.startswith("suggest_") else found

    def _prefixed(self, suggest_value: Any, name: str, *args: Any, **kwargs: Any) -> Any:
        return suggest_value(self.prefix + name, *args, **kwargs)
