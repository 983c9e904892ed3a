"""Finding modules without importing them, and telling libraries from code that may be edited."""

import ast
import re
import sys
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import sha256
from importlib import invalidate_caches, metadata
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec
from pathlib import Path

HOST = "imbench"
# The protocol stands for the host's code, except for this encoder, which plugins may use too.
WOE_MODULE = f"{HOST}.encoding.woe"
# In a distribution's list of files, the top-level module that a line belongs to.
RECORDED_MODULE = re.compile(r"^(\w+)(?:/|\.py,|\.[\w.-]*so,)", re.MULTILINE)
LIBRARY_FOLDERS = frozenset({"site-packages", "dist-packages"})


@dataclass(frozen=True)
class ModuleFile:
    """A module as it was when read. A folder without ``__init__.py`` has itself as `path`."""

    name: str
    path: Path
    source: bytes
    folders: tuple[str, ...] = ()

    @property
    def digest(self) -> str:
        return source_digest(self.source)

    def imports(self) -> Iterator[str]:
        """What any of its statements may import, or those of a lazy package's stub."""
        package = self.name if self.folders else self.name.rpartition(".")[0]
        stub = self.path.with_suffix(".pyi")
        sources = [self.source, *([stub.read_bytes()] if self.folders and stub.is_file() else [])]
        for level, module in (found for source in sources for found in _read(source)[1]):
            start = package.rsplit(".", level - 1)[0] if level else ""
            yield ".".join(filter(None, [start, module]))


def source_digest(source: bytes) -> str:
    """Comments, docstrings and layout do not change it."""
    return _read(source)[0]


def top_level(module: str) -> str:
    return module.partition(".")[0]


def library_version(name: str) -> str:
    """Without the local part, so that the CPU and GPU builds of one release count as equal."""
    try:
        return metadata.version(name).partition("+")[0]
    except metadata.PackageNotFoundError:
        return "none"


class Modules:
    """The modules that this process could import; `known` ones are not looked for on disk."""

    def __init__(self, known: Iterable[ModuleFile] = ()) -> None:
        invalidate_caches()
        self._files: dict[str, ModuleFile | None] = {file.name: file for file in known}
        points = metadata.entry_points(group=HOST)
        self.plugins = {HOST, *(top_level(point.module) for point in points)}
        self.bundled = {top_level(p.module) for p in points if p.dist and p.dist.name == HOST}

    def find(self, name: str) -> ModuleFile | None:
        """None for a library, a part of Python and what does not exist."""
        if name not in self._files:
            spec = self._spec(name)
            self._files[name] = _file(name, spec) if spec else None
        return self._files[name]

    def follow(self, names: Iterable[str]) -> tuple[list[ModuleFile], set[str]]:
        """These modules with all that they import: the files, and the libraries."""
        waiting, seen, files = list(names), {""}, []
        while waiting:
            if (name := waiting.pop()) in seen:
                continue
            seen.add(name)
            waiting.append(name.rpartition(".")[0])
            is_host = top_level(name) == HOST and not name.startswith(WOE_MODULE)
            if file := None if is_host else self.find(name):
                files.append(file)
                waiting += file.imports()
        return sorted(files, key=lambda file: file.name), self.libraries(seen)

    def libraries(self, modules: Iterable[str]) -> set[str]:
        """The distributions whose versions stand for any of these modules."""
        packages = set(map(top_level, modules)) & self._providers.keys() - sys.stdlib_module_names
        installed = (package for package in packages if not self.find(package))
        return {provider.name for package in installed for provider in self._providers[package]}

    def is_loose(self, name: str) -> bool:
        """Whether it belongs to nothing that could be installed on another machine."""
        package = top_level(name)
        return package not in self.plugins and package not in self._providers

    def _spec(self, name: str) -> ModuleSpec | None:
        parent_name, _, last = name.rpartition(".")
        if parent_name:
            parent = self.find(parent_name)
            return PathFinder.find_spec(last, parent.folders) if parent else None
        if not name or name in sys.stdlib_module_names or name == "__main__":
            return None
        try:
            spec = find_spec(name)
        except ValueError:
            return None
        if spec is None or name in self.plugins:
            return spec
        # An editable install keeps its version while its source changes.
        places = [spec.origin or "", *(spec.submodule_search_locations or ())]
        is_installed = any(LIBRARY_FOLDERS & {*Path(place).parts} for place in places)
        return None if is_installed and name in self._providers else spec

    @cached_property
    def _providers(self) -> dict[str, list[metadata.Distribution]]:
        """As `metadata.packages_distributions`, which takes longer than all the rest of a plan."""
        providers = defaultdict(list)
        for distribution in metadata.distributions():
            names = (distribution.read_text("top_level.txt") or "").split()
            for name in {
                *(names or RECORDED_MODULE.findall(distribution.read_text("RECORD") or ""))
            }:
                providers[name].append(distribution)
        return dict(providers)


def _file(name: str, spec: ModuleSpec) -> ModuleFile | None:
    folders = tuple(spec.submodule_search_locations or ())
    if not (spec.has_location and spec.origin):
        return ModuleFile(name, Path(folders[0]), b"", folders) if folders else None
    # Through the loader, which also reads from a zip file.
    read = getattr(spec.loader, "get_data", None) or (lambda path: Path(path).read_bytes())
    try:
        return ModuleFile(name, Path(spec.origin), read(spec.origin), folders)
    except OSError:
        return None


@lru_cache(maxsize=1024)
def _read(source: bytes) -> tuple[str, list[tuple[int, str]]]:
    """Its hash, and the names that it may import, each after the number of dots before it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return sha256(source).hexdigest(), []
    imports = [(0, WOE_MODULE)] if b"WOEEncoder" in source else []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            imports += [(0, alias.name) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names = (".".join(filter(None, [node.module, alias.name])) for alias in node.names)
            imports += [(node.level, name) for name in names]
        elif isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
            node.body = [statement for statement in node.body if not _does_nothing(statement)]
    return sha256(ast.unparse(tree).encode(errors="backslashreplace")).hexdigest(), imports


def _does_nothing(statement: ast.stmt) -> bool:
    is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_text or isinstance(statement, ast.Pass)
