"""Hashes of the code behind a method, so that no stored result outlives an edit."""

import json
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import sha256
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from imbench.registry.contender import Contender
from imbench.registry.imports import imported_packages, top_level
from imbench.registry.plugin_files import PluginFile
from imbench.registry.records import Metric
from imbench.registry.structure import Structure

HOST = "imbench"
HOST_LIBRARIES = (HOST, "numpy", "optuna", "pandas", "scikit-learn", "scipy")
CODE_SUFFIXES = (".py", ".so", ".pyd")


@dataclass(frozen=True)
class Code:
    """What runs in a job: hashes of source by top-level module, and versions by library.

    `foreign` names the modules among `sources` that did not come with imbench.
    """

    structure: str
    sources: dict[str, str]
    libraries: dict[str, str]
    foreign: frozenset[str]

    @cached_property
    def fingerprint(self) -> str:
        return digest([self.structure, self.sources, self.libraries])


def digest(plain: Any) -> str:
    return sha256(json.dumps(plain, sort_keys=True).encode()).hexdigest()


def library_version(name: str) -> str:
    """Without the local part, so that the CPU and GPU builds of one release count as equal."""
    return metadata.version(name).partition("+")[0]


def read_sources(package: str) -> dict[str, bytes]:
    """The code files of a top-level module, found without importing it."""
    spec = find_spec(package)
    if spec is None:
        return {}
    if not spec.submodule_search_locations:
        return {"": Path(spec.origin).read_bytes()} if spec.origin and spec.has_location else {}
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for folder in map(Path, spec.submodule_search_locations)
        for path in folder.rglob("*")
        if path.suffix in CODE_SUFFIXES
    }


def source_digest(files: Mapping[str, bytes]) -> str:
    return digest({name: sha256(content).hexdigest() for name, content in files.items()})


class CodeReader:
    """Follows a plugin's imports: local and plugin code is hashed, libraries give a version."""

    def __init__(self, files: Iterable[PluginFile]) -> None:
        self._shipped = {file.module_name: {"": file.source} for file in files}
        self._scanned: dict[str, tuple[str, set[str]]] = {}
        self._providers = metadata.packages_distributions()
        points = metadata.entry_points(group=HOST)
        self._plugins = {top_level(point.module) for point in points}
        self._bundled = {top_level(p.module) for p in points if p.dist and p.dist.name == HOST}
        self._version = cache(library_version)

    def code(self, contender: Contender, metrics: Iterable[Metric] = ()) -> Code:
        structure = Structure()
        behaviour = [
            contender.components,
            contender.method.encoding,
            [(part.params, part.space, str(part.version)) for part in contender.parts],
            [(metric.function, metric.needs, metric.greater_is_better) for metric in metrics],
        ]
        described = digest(structure.describe(behaviour))
        lazy = [c.partition(":")[0] for c in contender.components if isinstance(c, str)]
        sources, libraries = self._follow({*structure.modules, *lazy, *contender.plugin_modules})
        versions = {name: self._version(name) for name in sorted(libraries)}
        return Code(described, sources, versions, frozenset(sources) - self._bundled)

    def _follow(self, modules: set[str]) -> tuple[dict[str, str], set[str]]:
        sources: dict[str, str] = {}
        libraries = set(HOST_LIBRARIES)
        waiting = {top_level(module) for module in modules}
        seen = {HOST, "", "__main__", *sys.stdlib_module_names}
        while waiting := waiting - seen:
            package = waiting.pop()
            seen.add(package)
            if self._is_library(package):
                libraries.update(self._providers[package])
            else:
                sources[package], imported = self._scan(package)
                waiting |= imported
        return sources, libraries

    def _is_library(self, package: str) -> bool:
        if package in self._shipped or package in self._plugins or package not in self._providers:
            return False
        spec = find_spec(package)
        places = [spec.origin or "", *(spec.submodule_search_locations or ())] if spec else []
        # An editable install keeps its version while its source changes.
        return any({"site-packages", "dist-packages"} & {*Path(place).parts} for place in places)

    def _scan(self, package: str) -> tuple[str, set[str]]:
        if package not in self._scanned:
            files = self._shipped.get(package) or read_sources(package)
            imported = {name for source in files.values() for name in imported_packages(source)}
            self._scanned[package] = source_digest(files), imported
        return self._scanned[package]
