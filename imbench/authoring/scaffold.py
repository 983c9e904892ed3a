"""A new plugin package, ready to install."""

import re
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from jinja2 import Environment, PackageLoader, StrictUndefined

from imbench.errors import InputError, unknown
from imbench.escaping import WINDOWS_DEVICE
from imbench.registry.discovery import Registry

NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*([-_][A-Za-z0-9]+)*")
LONGEST_NAME = 60
KINDS = ("classifier", "sampler", "network")
PATHS = (
    "pyproject.toml",
    "README.md",
    "src/{package}/__init__.py",
    "src/{package}/plugin.py",
    "src/{package}/{kind}.py",
    "tests/test_method.py",
)


def new_plugin(name: str, *, kind: str = "classifier", folder: str | Path = Path()) -> Path:
    """Write the package ``folder/name``, which registers a working `kind` called `name`.

    Returns
    -------
    The new folder.
    """
    _check_name(name)
    if kind not in KINDS:
        raise unknown("kind", kind, KINDS)
    root = Path(folder) / name
    if root.exists() or root.is_symlink():
        raise InputError(f"{root} already exists. Choose another name, or move it away.")
    words = re.split("[-_]", re.sub("^imbench[-_]", "", name.lower()))
    package = "_".join(["imbench", *words])
    _check_free(name, package)
    try:
        root.parent.mkdir(parents=True, exist_ok=True)
        # Written beside its place and then renamed, so that a failure leaves no half package.
        with TemporaryDirectory(dir=root.parent) as staging:
            _write(Path(staging) / name, name, package, kind)
            (Path(staging) / name).rename(root)
    except OSError as error:
        raise InputError(f"Cannot write {root}: {error.strerror}.") from error
    return root


def _check_name(name: str) -> None:
    if not NAME.fullmatch(name) or len(name) > LONGEST_NAME:
        raise InputError(
            f"{name!r} cannot name a plugin. Use up to {LONGEST_NAME} letters and digits, starting "
            "with a letter, with single '-' or '_' between words, as in 'my-method'."
        )
    if WINDOWS_DEVICE.fullmatch(name.lower()):
        raise InputError(f"{name!r} cannot name a folder on Windows. Choose another name.")


def _check_free(name: str, package: str) -> None:
    registry = Registry()
    for kind, known in (("method", registry.methods), ("sampler", registry.samplers)):
        if name in known:
            raise InputError(
                f"{known.plugins[name]} already has a {kind} {name!r}. Choose another."
            )
    if find_spec(package):
        raise InputError(f"The package {package} is already installed. Choose another name.")


def _write(root: Path, name: str, package: str, kind: str) -> None:
    templates = Environment(
        loader=PackageLoader("imbench.authoring", "templates/plugin"),
        undefined=StrictUndefined,
        keep_trailing_newline=True,
    )
    for path in PATHS:
        file = root / path.format(package=package, kind=kind)
        file.parent.mkdir(parents=True, exist_ok=True)
        template = templates.select_template([f"{kind}/{file.name}.jinja", f"{file.name}.jinja"])
        text = template.render(name=name, package=package, kind=kind)
        file.write_text(text, encoding="utf-8")
