"""Importing the modules that came with a job, from the very bytes that its key was made from."""

import sys
from collections.abc import Iterable, Sequence
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import spec_from_file_location
from types import CodeType, ModuleType

from imbench.registry.source import ModuleFile


class CarriedModules(MetaPathFinder):
    """They take the place of any copy on this machine, which may be older or missing."""

    def __init__(self) -> None:
        self._files: dict[str, ModuleFile] = {}
        self._first_path = list(sys.path)
        sys.meta_path.insert(0, self)

    def add(self, files: Iterable[ModuleFile]) -> None:
        self._files.update((file.name, file) for file in files)

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        file = self._files.get(name)
        if file is None or self._is_overridden(file, path):
            return None
        if file.path.suffix == ".py":
            spec = spec_from_file_location(name, file.path, loader=_Loader(file))
        else:
            spec = ModuleSpec(name, None)
        if spec:
            spec.submodule_search_locations = list(file.folders) or None
        return spec

    def _is_overridden(self, file: ModuleFile, path: Sequence[str] | None) -> bool:
        """Whether the method has put a folder with another module of this name first."""
        if path is not None:
            parent = self._files.get(file.name.rpartition(".")[0])
            return parent is not None and not {*parent.folders} <= {*path}
        found = PathFinder.find_spec(file.name)
        is_other = found is not None and found.origin not in (None, str(file.path))
        return is_other and found != PathFinder.find_spec(file.name, self._first_path)


class _Loader(SourceFileLoader):
    def __init__(self, file: ModuleFile) -> None:
        super().__init__(file.name, str(file.path))
        self._source = file.source

    def get_data(self, path: str) -> bytes:
        return self._source if path == self.path else super().get_data(path)

    def get_code(self, fullname: str) -> CodeType:
        """Never from cached byte code."""
        return compile(self._source, self.path, "exec", dont_inherit=True)
