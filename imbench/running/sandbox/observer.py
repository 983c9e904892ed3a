"""What a worker has loaded beyond a job's key, under names that can be stored.

The names are ``library:DISTRIBUTION``, ``module:NAME`` and ``file:HOME:PATH``. HOME is one of the
method's top-level modules, from whose folder PATH starts; it is empty for the working folder.
"""

import hashlib
import os
import re
import sys
import sysconfig
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

from imbench.registry.fingerprint import Code
from imbench.registry.source import HOST, Modules, library_version, source_digest

OWN_FOLDERS = (sysconfig.get_path("stdlib") + os.sep, str(Path(__file__).parents[2]) + os.sep)
# What the system, Python and libraries keep for themselves.
OTHERS_DATA = re.compile(
    r"^/(dev|etc|proc|sys|usr/lib\w*|usr/share|System|Library)/"
    r"|/(\.cache|\.config|__pycache__|[^/]*\.(dist|egg)-info)/|\.(nbi|nbc|pyi)$"
)
INSTALLED_PACKAGE = re.compile(r".*/(?:site|dist)-packages/(\w*)")


class Dependencies:
    """The modules, files and libraries around one method's code, as this process finds them."""

    def __init__(self, code: Code) -> None:
        self.code, self.modules = code, Modules(code.carried)
        self._homes = {
            label: Path(file.folders[0]) if file.folders else file.path.parent
            for label, name in code.homes.items()
            if (file := self.modules.find(name))
        }
        if not code.foreign:
            self._homes[""] = Path.cwd()
        self.digest = cache(self._digest)

    def name_of(self, path: Path) -> str:
        """From the nearest home, so that it still holds when a project is moved."""
        ways = {label: os.path.relpath(path, home) for label, home in self._homes.items()}
        label = min(ways, key=lambda label: Path(ways[label]).parts.count(os.pardir))
        return f"file:{label}:{ways[label]}"

    def are_as(self, loaded: Mapping[str, str]) -> bool:
        """Whether all that a stored job loaded is still the same."""
        return all(self.digest(name) == digest for name, digest in loaded.items())

    def _digest(self, name: str) -> str | None:
        kind, _, rest = name.partition(":")
        if kind == "library":
            return library_version(rest)
        if kind == "module":
            return module.digest if (module := self.modules.find(rest)) else None
        label, _, way = rest.partition(":")
        home = self._homes.get(label)
        return _file_digest(Path(os.path.normpath(home / way))) if home else None


class Observer:
    """Python loads a module once, so all that the process has loaded counts for each later job."""

    def __init__(self) -> None:
        self._plugins = Modules().plugins
        self._planned: dict[str, str] = {}
        self._planned_paths: set[Path] = set()
        # By what each file held when it was first read, since that is what the process goes by.
        self._read: dict[Path, str] = {}
        self._written: set[Path] = set()
        self._libraries: dict[int, set[str]] = {}
        self._thread = threading.local()
        sys.addaudithook(self._hear)

    def plan(self, around: Dependencies) -> None:
        """Take note of a method's source files before it first runs."""
        self._planned |= around.code.sources
        files = filter(None, map(around.modules.find, around.code.sources))
        self._planned_paths |= {file.path for file in files}

    def report(self, around: Dependencies) -> dict[str, str]:
        if around.code.is_bundled:  # They load nothing that their source does not name.
            return {}
        with self.paused():
            if (count := len(sys.modules)) not in self._libraries:
                self._libraries[count] = around.modules.libraries(list(sys.modules))
            names = (
                f"library:{name}" for name in self._libraries[count] - {*around.code.libraries}
            )
            loaded = {name: str(around.digest(name)) for name in names}
            for name in self._planned.keys() & sys.modules.keys() - around.code.sources.keys():
                loaded[f"module:{name}"] = self._planned[name]
            # A temporary file, or one that the method keeps notes in, is not its input.
            for path in self._read.keys() - self._written - self._planned_paths:
                loaded |= {around.name_of(path): self._read[path]} if path.exists() else {}
        return dict(sorted(loaded.items()))

    @contextmanager
    def paused(self) -> Iterator[None]:
        self._thread.is_paused = True
        try:
            yield
        finally:
            self._thread.is_paused = False

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            self._note(arguments[0], is_written=bool(arguments[2] & (os.O_WRONLY | os.O_RDWR)))
        elif event == "ctypes.dlopen":
            self._note(arguments[0])
        elif event == "import" and arguments[1]:
            # Only a compiled extension comes with its file.
            self._note(arguments[1])

    def _note(self, file: Any, is_written: bool = False) -> None:
        if getattr(self._thread, "is_paused", False) or isinstance(file, int | None):
            return
        with self.paused(), suppress(OSError, TypeError, ValueError):
            name = os.path.abspath(os.fsdecode(file))  # noqa: PTH100 (links stay as they are)
            if name.endswith(".pyc") and not is_written:
                name = source_from_cache(name)
            if not self._is_watched(name) or (path := Path(name)) in self._planned_paths:
                return
            if is_written:
                self._written.add(path)
            elif path not in self._read and (digest := _file_digest(path)):
                self._read[path] = digest

    def _is_watched(self, name: str) -> bool:
        if not name.endswith(".py") and OTHERS_DATA.search(name):
            return False
        if installed := INSTALLED_PACKAGE.match(name):
            return installed[1] != HOST and installed[1] in self._plugins
        return not name.startswith(OWN_FOLDERS)


def _file_digest(path: Path) -> str | None:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                if path.suffix == ".py":
                    return source_digest(file.read())
                return hashlib.file_digest(file, "sha256").hexdigest()
    return None
