"""Finding plugins, and looking up what they declare."""

import copy
import logging
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import redirect_stdout
from fnmatch import fnmatchcase
from importlib.metadata import entry_points
from importlib.util import find_spec
from itertools import product
from pathlib import Path
from typing import Any, Generic, TypeVar

import pluggy

from imbench.errors import InputError, unknown
from imbench.options import PluginPaths
from imbench.registry.contender import Contender, why_unavailable
from imbench.registry.hooks import PROJECT, Hooks
from imbench.registry.plugin_files import PluginFile, forget_helpers
from imbench.registry.records import Ensemble, Method, Metric, Sampler, Source, Suite
from imbench.registry.source import Modules, top_level

logger = logging.getLogger(__name__)
Record = TypeVar("Record", Method, Sampler, Metric, Source, Suite)


class Catalogue(Mapping[str, Record], Generic[Record]):
    """The records of one kind by name, each with the plugin that declared it."""

    def __init__(self, kind: type[Record]) -> None:
        self.kind: type[Record] = kind
        self._records: dict[str, Record] = {}
        self.plugins: dict[str, str] = {}

    def __getitem__(self, name: str) -> Record:
        return self._records[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._records)

    def __len__(self) -> int:
        return len(self._records)

    def add(self, record: Record, plugin: str) -> None:
        if record.name in self._records:
            raise InputError(
                f"The {self.kind.__name__.lower()} name {record.name!r} is claimed by both "
                f"{self.plugins[record.name]} and {plugin}. Rename one of them."
            )
        self._records[record.name] = record
        self.plugins[record.name] = plugin

    def copy(self) -> "Catalogue[Record]":
        other = Catalogue(self.kind)
        other._records, other.plugins = dict(self._records), dict(self.plugins)
        return other

    def require(self, name: str) -> Record:
        if name not in self._records:
            raise unknown(self.kind.__name__.lower(), name, self._records)
        return self._records[name]


class Registry:
    """Everything that the installed plugins and the given plugin files declare."""

    def __init__(self, plugin: PluginPaths = ()) -> None:
        self.methods = Catalogue(Method)
        self.samplers = Catalogue(Sampler)
        self.metrics = Catalogue(Metric)
        self.sources = Catalogue(Source)
        self.suites = Catalogue(Suite)
        self._modules: dict[str, str] = {}
        paths = [plugin] if isinstance(plugin, str | Path) else plugin
        self.files: list[PluginFile] = []
        for point in sorted(entry_points(group=PROJECT), key=lambda point: point.name):
            self._add_plugin(f"{point.name} ({point.value})", point.module, point.load)
        files = dict.fromkeys(Path(path).expanduser().resolve() for path in paths)
        if files:
            forget_helpers()
        for path in files:
            self.files.append(file := PluginFile.read(path))
            self._add_plugin(str(path), file.module_name, file.load)

    def copy(self) -> "Registry":
        """One for a suite to declare its methods in, since two suites may use the same name."""
        other = copy.copy(self)
        other.methods, other.samplers = self.methods.copy(), self.samplers.copy()
        other._modules = dict(self._modules)
        return other

    def add_method(self, method: Method, declared_by: str, base: str | None = None) -> None:
        """Register a method from outside any plugin; with a `base` it runs that one's code."""
        self._add_declared(self.methods, method, declared_by, base)

    def add_sampler(self, sampler: Sampler, declared_by: str, base: str | None = None) -> None:
        self._add_declared(self.samplers, sampler, declared_by, base)

    def _add_declared(
        self, catalogue: Catalogue[Record], record: Record, declared_by: str, base: str | None
    ) -> None:
        label = f"{declared_by} (on {base!r})" if base else declared_by
        catalogue.add(record, label)
        if base and catalogue.plugins[base] in self._modules:
            self._modules[label] = self._modules[catalogue.plugins[base]]

    def shortlist(self) -> list[str]:
        """The methods to compare when none is named: those marked so, and the plugin files'."""
        files = {str(file.path) for file in self.files}
        plugins = self.methods.plugins
        return [name for name, m in self.methods.items() if m.shortlist or plugins[name] in files]

    def starters(self) -> list[str]:
        """The methods that `fit` tries when none is named: those with starts, and others' own."""
        bundled, homes = Modules().bundled, self._modules
        listed = {name: homes[self.methods.plugins[name]] for name in self.shortlist()}
        foreign = [name for name, module in listed.items() if top_level(module) not in bundled]
        starting = [n for n, m in self.methods.items() if m.starts and not why_unavailable([m])]
        return list(dict.fromkeys([*starting, *foreign]))

    def contender(self, name: str) -> Contender:
        """The method of this exact name, after any samplers: ``SAMPLER+SAMPLER+METHOD``."""
        *sampler_names, method_name = name.split("+")
        method = self.methods.require(method_name)
        samplers = tuple(map(self.samplers.require, sampler_names))
        if samplers and isinstance(method, Ensemble):
            raise InputError(f"{name!r}: {method_name!r} fits nothing, so it takes no sampler.")
        plugins = [
            self.methods.plugins[method_name],
            *map(self.samplers.plugins.get, sampler_names),
        ]
        modules = tuple(self._modules[plugin] for plugin in plugins if plugin in self._modules)
        return Contender(method, samplers, modules)

    def expand(self, patterns: Iterable[str]) -> list[str]:
        """The names that patterns such as ``msd-*`` or ``smote+*`` stand for, each once."""
        names: list[str] = []
        for pattern in patterns:
            *samplers, method = pattern.strip().split("+")
            chains = product(*[_matches(sampler, self.samplers) for sampler in samplers])
            methods = _matches(method, self.methods)
            if samplers and method not in methods:
                methods = [m for m in methods if not isinstance(self.methods[m], Ensemble)]
            names += ["+".join([*chain, name]) for chain in chains for name in methods]
        return list(dict.fromkeys(names))

    def _add_plugin(self, label: str, module_name: str, load: Callable[[], Any]) -> None:
        catalogues: dict[str, Catalogue[Any]] = {
            "imbench_methods": self.methods,
            "imbench_samplers": self.samplers,
            "imbench_metrics": self.metrics,
            "imbench_sources": self.sources,
            "imbench_suites": self.suites,
        }
        try:
            # Stdout is for results, which programs parse.
            with redirect_stdout(sys.stderr):
                declared = _declarations(load(), catalogues)
        except (Exception, SystemExit) as error:
            logger.warning("The plugin %s was skipped. %s: %s", label, type(error).__name__, error)
            return
        self._modules[label] = module_name
        for catalogue, record in declared:
            catalogue.add(record, label)
            if library := _missing_library(record):
                logger.warning(
                    "%r of the plugin %s cannot run until %r is installed.",
                    *(record.name, label, library),
                )


def _declarations(
    plugin: Any, catalogues: Mapping[str, Catalogue[Any]]
) -> list[tuple[Catalogue[Any], Any]]:
    # A manager of its own keeps one plugin's fault from reaching the others.
    manager = pluggy.PluginManager(PROJECT)
    manager.add_hookspecs(Hooks)
    manager.register(plugin)
    hooks = manager.get_hookcallers(plugin)
    if not hooks:
        raise InputError("It has no function marked with @hookimpl.")
    declared = []
    for hook in hooks:
        if hook.name not in catalogues:
            raise unknown("hook", hook.name, catalogues)
        catalogue = catalogues[hook.name]
        for record in (record for records in hook() for record in records):
            if not isinstance(record, catalogue.kind):
                raise InputError(f"{hook.name} must return a list of {catalogue.kind.__name__}.")
            declared.append((catalogue, record))
    return declared


def _missing_library(record: Any) -> str | None:
    component = getattr(record, "estimator", None) or getattr(record, "sampler", None)
    # A record that says what it requires is dealt with when it is asked for.
    if not isinstance(component, str) or record.requires:
        return None
    package = top_level(component.partition(":")[0])
    return None if package in sys.modules or find_spec(package) else package


def _matches(pattern: str, catalogue: Catalogue[Any]) -> list[str]:
    if pattern in catalogue:
        return [pattern]
    found = [name for name in catalogue if fnmatchcase(name, pattern)]
    return found or [catalogue.require(pattern).name]
