"""Plugins that are a single file, loaded from the very bytes that were hashed and shipped."""

import sys
from dataclasses import dataclass
from hashlib import sha256
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from imbench.errors import InputError, suggestion


@dataclass(frozen=True)
class PluginFile:
    path: Path
    module_name: str
    source: bytes

    @classmethod
    def read(cls, path: str | Path) -> "PluginFile":
        path = Path(path).resolve()
        if not path.is_file():
            nearby = [file.name for file in path.parent.glob("*.py")]
            raise InputError(f"No plugin file {str(path)!r}. {suggestion(path.name, nearby)}")
        return cls(path, _module_name(path), path.read_bytes())

    def load(self) -> ModuleType:
        spec = spec_from_file_location(self.module_name, self.path)
        if spec is None:
            raise InputError(f"The plugin file {str(self.path)!r} must end in .py.")
        # As for a script, modules beside the file can be imported; last, so they shadow nothing.
        if str(self.path.parent) not in sys.path:
            sys.path.append(str(self.path.parent))
        module = sys.modules[self.module_name] = module_from_spec(spec)
        try:
            exec(compile(self.source, self.path, "exec"), vars(module))
        except BaseException:
            del sys.modules[self.module_name]
            raise
        return module


def _module_name(path: Path) -> str:
    """The file's own name, unless another module has it."""
    if path.stem.isidentifier():
        taken = find_spec(path.stem)
        if taken is None or (taken.origin and Path(taken.origin).resolve() == path):
            return path.stem
    return f"imbench_plugin_{sha256(bytes(path)).hexdigest()[:12]}"
