"""Plugins that are a single file, loaded from the very bytes that were hashed and shipped."""

import sys
from dataclasses import dataclass
from hashlib import sha256
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from imbench.errors import InputError, suggestion
from imbench.registry.imports import imported_packages

# Set on the modules that a plugin file has imported from beside itself.
HELPER_MARK = "__imbench_helper__"


@dataclass(frozen=True)
class PluginFile:
    path: Path
    module_name: str
    source: bytes

    @classmethod
    def read(cls, path: Path) -> "PluginFile":
        """Name it after the file, unless another module, or a plugin loaded before, has that."""
        if not path.is_file():
            nearby = [file.name for file in path.parent.glob("*.py")]
            raise InputError(f"No plugin file {str(path)!r}. {suggestion(path.name, nearby)}")
        source = path.read_bytes()
        is_free = "." not in path.stem and not _is_shadowed(path)
        name = path.stem if is_free else f"imbench_plugin_{sha256(source).hexdigest()[:12]}"
        return cls(path, name, source)

    def load(self) -> ModuleType:
        spec = spec_from_file_location(self.module_name, self.path)
        if spec is None:
            raise InputError(f"The plugin file {str(self.path)!r} must end in .py.")
        self._open_folder()
        module = sys.modules[self.module_name] = module_from_spec(spec)
        earlier = set(sys.modules)
        try:
            exec(compile(self.source, self.path, "exec"), vars(module))
        except BaseException:
            del sys.modules[self.module_name]
            raise
        for name in sys.modules.keys() - earlier:
            if getattr(sys.modules[name], "__file__", None) == str(self._beside(name)):
                setattr(sys.modules[name], HELPER_MARK, True)
        return module

    def _open_folder(self) -> None:
        """As for a script, modules beside the file can be imported; last, to shadow nothing."""
        if str(self.path.parent) not in sys.path:
            sys.path.append(str(self.path.parent))
        for name in imported_packages(self.source):
            helper = self._beside(name)
            if helper != self.path and helper.is_file() and _is_shadowed(helper):
                raise InputError(f"Another module is named {name!r} too: rename {helper}.")

    def _beside(self, module: str) -> Path:
        return self.path.parent / f"{module}.py"


def forget_helpers() -> None:
    """Have plugin files import their helpers anew, so that a notebook sees edits to them too."""
    for name, module in list(sys.modules.items()):
        if isinstance(module, ModuleType) and HELPER_MARK in vars(module):
            del sys.modules[name]


def _is_shadowed(path: Path) -> bool:
    """Whether importing the file's name would give something else."""
    try:
        found = find_spec(path.stem)
    except ValueError:
        return True
    return found is not None and not (found.origin and Path(found.origin).resolve() == path)
