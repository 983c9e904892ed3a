"""Which methods take part in a run."""

import logging
import sys
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, count
from pathlib import Path
from typing import Any

from imbench.errors import InputError
from imbench.planning.suite import SuiteSpec, read_suite
from imbench.registry.building import as_method
from imbench.registry.contender import Contender, why_unavailable
from imbench.registry.discovery import Registry
from imbench.registry.records import Method

logger = logging.getLogger(__name__)


def declare_custom_methods(suite: SuiteSpec, registry: Registry, folder: Path) -> None:
    """Register the suite's own methods and samplers, once; their modules may lie beside it."""
    declared_by = f"the suite {suite.name!r}"
    labels = chain(registry.methods.plugins.values(), registry.samplers.plugins.values())
    if any(label.startswith(declared_by) for label in labels):
        return
    imports = any(custom.estimator for custom in suite.custom_methods)
    imports |= any(custom.sampler for custom in suite.custom_samplers)
    if imports and str(folder) not in sys.path:
        sys.path.append(str(folder))
    for custom in suite.own_methods:
        registry.add_method(custom.method(registry.methods), declared_by, custom.base)
    for sampler in suite.custom_samplers:
        registry.add_sampler(sampler.record(registry.samplers), declared_by, sampler.base)


def declare_installed_methods(name: str, registry: Registry) -> SuiteSpec | None:
    """Register the own methods of the installed suite of this name, if any, and return it."""
    if name not in registry.suites:
        return None
    path = Path(registry.suites[name].path)
    suite = read_suite(path)
    declare_custom_methods(suite, registry, path.parent)
    return suite


def lineup(suite: SuiteSpec, registry: Registry, methods: Any = None) -> list[Contender]:
    """The suite's methods, or those given instead: names, patterns, `Method`s or estimators."""
    if methods is None:
        patterns = [*suite.methods, *(custom.name for custom in suite.own_methods)]
    else:
        patterns = _register_objects(_as_list(methods), registry)
    asked_for = set() if methods is None else {pattern.strip() for pattern in patterns}
    names = registry.expand(patterns)
    if not names:
        raise InputError(f"The suite {suite.name!r} has no methods: list some, or use --methods.")
    contenders, left_out = [], defaultdict(list)
    for name in names:
        contender = available(name, registry) if name in asked_for else registry.contender(name)
        if reason := why_unavailable(contender.parts):
            left_out[reason].append(name)
        else:
            contenders.append(contender)
    for reason, skipped in left_out.items():
        note = f"Not applicable here, and left out: {', '.join(skipped)}. {reason}"
        if not contenders:
            raise InputError(note)
        logger.warning("%s", note)
    return contenders


def available(name: str, registry: Registry) -> Contender:
    """The contender of this name, if what it requires is installed."""
    contender = registry.contender(name)
    if reason := why_unavailable(contender.parts):
        raise InputError(f"{name!r} is not applicable here. {reason}")
    return contender


def _as_list(methods: Any) -> list[Any]:
    if isinstance(methods, str):
        return [name for name in methods.split(",") if name.strip()]
    # A fitted ensemble can be iterated too, but it is one method.
    is_many = isinstance(methods, Iterable) and not hasattr(methods, "fit")
    return list(methods) if is_many else [methods]


def _register_objects(methods: list[Any], registry: Registry) -> list[str]:
    names = []
    for given in methods:
        if isinstance(given, str):
            names.append(given)
            continue
        method = as_method(given)
        if not isinstance(given, Method):
            method = replace(method, name=_unused(method.name, registry))
        registry.add_method(method, "the `methods` argument")
        names.append(method.name)
    return names


def _unused(name: str, registry: Registry) -> str:
    """Two estimators of one class become NAME and NAME-2."""
    numbered = chain([name], (f"{name}-{number}" for number in count(2)))
    return next(candidate for candidate in numbered if candidate not in registry.methods)
