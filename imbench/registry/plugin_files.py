"""Plugins that are a single file, loaded from the very bytes that were hashed and shipped."""

import sys
from dataclasses import dataclass
from hashlib import sha256
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from imbench.errors import InputError, suggestion
from imbench.registry.source import HOST, ModuleFile, top_level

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

    @property
    def module(self) -> ModuleFile:
        return ModuleFile(self.module_name, self.path, self.source)

    def load(self) -> ModuleType:
        spec = spec_from_file_location(self.module_name, self.path)
        if spec is None:
            raise InputError(f"The plugin file {str(self.path)!r} must end in .py.")
        self._open_folder()
        module = sys.modules[self.module_name] = module_from_spec(spec)
        earlier, keeps_none = set(sys.modules), sys.dont_write_bytecode
        # Python would trust a helper's cached byte code after an edit within the same second.
        sys.dont_write_bytecode = True
        try:
            exec(compile(self.source, self.path, "exec", dont_inherit=True), vars(module))
        except BaseException:
            del sys.modules[self.module_name]
            raise
        finally:
            sys.dont_write_bytecode = keeps_none
        for name in sys.modules.keys() - earlier:
            if self._is_helper(sys.modules[name]):
                setattr(sys.modules[name], HELPER_MARK, True)
        return module

    def _open_folder(self) -> None:
        """As for a script, modules beside the file can be imported; last, to shadow nothing."""
        if str(self.path.parent) not in sys.path:
            sys.path.append(str(self.path.parent))
        for name in set(map(top_level, self.module.imports())):
            helper = self._beside(name)
            if helper != self.path and helper.is_file() and _is_shadowed(helper):
                raise InputError(f"Another module is named {name!r} too: rename {helper}.")

    def _is_helper(self, module: object) -> bool:
        attributes = vars(module) if isinstance(module, ModuleType) else {}
        place = attributes.get("__file__") or next(iter(attributes.get("__path__", ())), "")
        package = top_level(attributes.get("__name__", ""))
        return place == str(self._beside(package)) or (
            package != HOST and Path(place).is_relative_to(self.path.parent / package)
        )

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
