"""Hashes of the code behind a method, so that a stored result lasts as long as its behaviour."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from typing import Any

from imbench.registry.contender import Contender, provider
from imbench.registry.plugin_files import PluginFile
from imbench.registry.records import Metric
from imbench.registry.source import (
    HOST,
    WOE_MODULE,
    ModuleFile,
    Modules,
    library_version,
    top_level,
)
from imbench.registry.structure import Structure

HOST_LIBRARIES = ("numpy", "optuna", "pandas", "scikit-learn", "scipy")


@dataclass(frozen=True)
class Code:
    """What runs in a job, as far as reading the source can tell.

    Attributes
    ----------
    fingerprint
        The hash of its modules, the parameters and the libraries' versions.
    sources
        By module, the hash of each whole file involved, for a worker to compare with its own.
    libraries
        Versions by distribution. That of imbench is no part of `fingerprint`.
    foreign
        The top-level modules among `sources` that did not come with imbench.
    carried
        The modules that cannot be installed on a worker, and so travel with the job.
    homes
        The top-level modules among `sources`, by names that do not change when they are edited.
    is_bundled
        Whether all of it came with imbench.
    """

    fingerprint: str
    sources: dict[str, str]
    libraries: dict[str, str]
    foreign: frozenset[str]
    carried: tuple[ModuleFile, ...]
    homes: dict[str, str]
    is_bundled: bool

    @property
    def loose_modules(self) -> list[str]:
        return [file.name for file in self.carried]


def digest(plain: Any) -> str:
    return sha256(json.dumps(plain, sort_keys=True).encode()).hexdigest()


class CodeReader:
    """Follows what a method imports: whole modules are hashed, and libraries give a version."""

    def __init__(self, files: Iterable[PluginFile]) -> None:
        files = list(files)
        self._modules = Modules(file.module for file in files)
        # A file whose name is taken is imported under a hash of its bytes.
        self._labels = {file.module_name: file.path.stem for file in files}
        self._version = cache(library_version)

    def code(self, contender: Contender, metrics: Iterable[Metric] = ()) -> Code:
        structure = Structure(self._labels)
        described = structure.describe(_behaviour(contender, metrics))
        method, used = contender.method, [*structure.modules, *contender.plugin_modules]
        named = (*contender.components, method.prepare, method.encoding == "woe" and WOE_MODULE)
        used += [name.partition(":")[0] for name in named if isinstance(name, str)]
        files, names = self._modules.follow(used)
        names = {*HOST_LIBRARIES, *names, *_required(contender)} - {HOST}
        libraries = {name: self._version(name) for name in sorted(names)}
        sources = sorted([self._labels.get(file.name, file.name), file.digest] for file in files)
        packages = {top_level(file.name) for file in files} - {HOST}
        foreign = frozenset(packages - self._modules.bundled)
        return Code(
            fingerprint=digest([described, sources, libraries]),
            sources={file.name: file.digest for file in files},
            libraries={HOST: self._version(HOST), **libraries},
            foreign=foreign,
            carried=tuple(file for file in files if self._travels(file)),
            homes={self._labels.get(package, package): package for package in sorted(packages)},
            is_bundled=bool(contender.plugin_modules) and not foreign,
        )

    def _travels(self, file: ModuleFile) -> bool:
        is_python = file.path.suffix == ".py" or not file.source
        return file.name in self._labels or (is_python and self._modules.is_loose(file.name))


def _behaviour(contender: Contender, metrics: Iterable[Metric]) -> list[Any]:
    method = contender.method
    return [
        [*contender.components, method.prepare],
        [method.encoding, method.validation, method.sample_weight, method.threads],
        [method.binning, contender.monotone and (contender.monotone, method.monotone)],
        [(p.params, p.space, str(p.version), p.multiclass) for p in contender.parts],
        [(m.function, m.needs, m.greater_is_better, m.multiclass) for m in metrics],
    ]


def _required(contender: Contender) -> list[str]:
    requirements = (requirement for part in contender.parts for requirement in part.requires)
    return list(filter(None, map(provider, requirements)))
