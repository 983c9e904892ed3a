"""Writing a file whole or not at all, and only over an earlier file of its own kind."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple
from uuid import uuid4

from imbench.errors import InputError


class Kind(NamedTuple):
    """`start` matches the first bytes of each file of this kind that imbench has written."""

    name: str
    start: bytes


MODEL = Kind("a model file", rb"(?s)PK\x03\x04.{26}model\.json")
PREDICTIONS = Kind("a file of predictions", rb'([^\n]*,)?prediction,"?(probability|score)')
REPORT = Kind("a model's report", rb"(?s)\s*<!doctype html>.{0,300}<title>Model report: ")
CARD = Kind("a scorecard", rb"column,bin,points|SELECT (\*, )?imbench_points")
EXPORT = Kind("an export of results", rb'dataset,method,|\[\s*(\]|\{\s*"dataset")')


def require_writable(path: Path, kind: Kind, **inputs: object) -> None:
    """Found out before the time is spent, not after. `inputs` are named by what they are."""
    if path.exists() and not path.is_file():
        what = "a folder" if path.is_dir() else "a pipe or a device"
        raise InputError(f"--to must name a file, and {path} is {what}.")
    for what, source in inputs.items():
        is_file = isinstance(source, str | PathLike) and Path(source).exists()
        if is_file and path.exists() and path.samefile(str(source)):
            raise InputError(f"--to would overwrite the {what} {source}. Name another file.")
    if path.exists():
        with path.open("rb") as file:
            start = file.read(2**16)
        if start and not re.match(kind.start, start):
            raise InputError(
                f"{path} exists and is not {kind.name}. Name another file, or delete it first."
            )
    path.parent.mkdir(parents=True, exist_ok=True)
    TemporaryFile(dir=path.parent).close()


@contextmanager
def replacing(path: Path, kind: Kind) -> Iterator[Path]:
    """A draft to write, which takes the file's place, with its mode, only once it is whole."""
    require_writable(path, kind)
    path = path.resolve()
    draft = path.with_name(f".{uuid4().hex}.draft")
    try:
        draft.touch()
        if path.exists():
            # Before it holds anything private; a read-only mode would stop the writing.
            draft.chmod(path.stat().st_mode | 0o600)
        yield draft
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_text(path: Path, kind: Kind, text: str) -> None:
    with replacing(path, kind) as draft:
        draft.write_text(text, encoding="utf-8", newline="")
