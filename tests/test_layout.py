import ast
import subprocess
import sys
import tomllib
from pathlib import Path

import imbench

ROOT = Path(__file__).parents[1]
PLUGINS = {path.name for path in (ROOT / "plugins").glob("imbench_*")}


def imports(folder):
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                yield from ((alias.name, None) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from ((node.module or "", alias.name) for alias in node.names)


def modules_after(code):
    script = f"import sys; {code}; print(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    return {name.partition(".")[0] for name in printed.split()}


def test_the_host_imports_no_plugin():
    assert len(PLUGINS) == 7
    assert not {module.partition(".")[0] for module, _ in imports(ROOT / "imbench")} & PLUGINS


def test_plugins_use_only_what_the_host_exports():
    used = {(m, name) for m, name in imports(ROOT / "plugins") if m.partition(".")[0] == "imbench"}
    assert used
    assert all(module == "imbench" and name in imbench.__all__ for module, name in used)


def test_discovering_plugins_loads_no_heavy_library():
    loaded = modules_after("from imbench.registry.discovery import Registry; Registry()")
    assert loaded >= PLUGINS
    assert not loaded & {"torch", "numba", "pulp", "optuna", "sklearn", "pandas"}


def test_every_exported_name_resolves():
    assert all(
        getattr(imbench, name).__name__ == name for name in set(imbench.__all__) - {"hookimpl"}
    )


def test_the_wheel_lists_every_package():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    found = {
        ".".join(path.parent.relative_to(base).parts)
        for base, pattern in [(ROOT, "imbench/**/*.py"), (ROOT / "plugins", "*/**/*.py")]
        for path in base.glob(pattern)
    }
    assert set(listed) == found | {"imbench_suites"}
