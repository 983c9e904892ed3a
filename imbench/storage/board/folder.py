"""A leaderboard on disk: where its files live, the list of them, and reading without leaving it."""

import json
from collections.abc import Iterable, Mapping
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

from pydantic import StringConstraints

from imbench.escaping import file_name
from imbench.storage.board.container import FORMAT, BadFile, Entry, decoding, versioned_json

PATTERNS = ("results/*/suite.xz", "results/*/datasets/*.xz", "results/*/methods/*.xz")


def suite_folder(suite: str) -> str:
    return f"results/{file_name(suite)}/"


def suite_path(suite: str) -> str:
    return f"{suite_folder(suite)}suite.xz"


def dataset_path(suite: str, dataset: str) -> str:
    return f"{suite_folder(suite)}datasets/{file_name(dataset)}.xz"


def method_path(suite: str, method: str) -> str:
    return f"{suite_folder(suite)}methods/{file_name(method)}.xz"


MANIFEST = "results/manifest.json"
# A manifest says what may be replaced, so it cannot name a parent folder, a drive or .git.
OwnPath = Annotated[str, StringConstraints(pattern=r"^(\w[\w+~.-]*/)*(\w[\w+~.-]*|\.nojekyll)$")]


class Manifest(Entry):
    imbench: str
    metrics: list[str]
    files: dict[OwnPath, str]

    def matches(self, path: str, content: bytes) -> bool:
        return self.files.get(path) == file_hash(content)


def file_hash(content: bytes) -> str:
    return sha256(content).hexdigest()


def encode_manifest(hashes: Mapping[str, str], metrics: Iterable[str]) -> bytes:
    manifest = Manifest(
        imbench=version("imbench"),
        metrics=list(metrics),
        files=dict(sorted(hashes.items())),
    )
    return json.dumps({"format": FORMAT, **manifest.model_dump()}, indent=1).encode() + b"\n"


@decoding()
def decode_manifest(data: bytes) -> Manifest:
    return Manifest.model_validate(versioned_json(data)[1])


STAGING = ".publishing"
JOURNAL = f"{STAGING}/journal.json"
LARGEST_FILE = 2**31


class BoardFolder:
    """Paths are relative to the leaderboard, with forward slashes."""

    def __init__(self, root: str | Path) -> None:
        self.root = Path(root).resolve()

    def result_paths(self) -> list[str]:
        return self._listing(*PATTERNS)

    def result_files(self) -> dict[str, Path]:
        return {path: file for path in self.result_paths() if (file := self.find(path))}

    def all_paths(self) -> list[str]:
        """Every file but the hidden ones."""
        visible = [path for path in self._listing("**/*") if "/." not in f"/{path}"]
        return [path for path in visible if not (self.root / path).is_dir()]

    def interruption(self) -> str:
        """Why the files are a mixture of two publishes; empty if they are not."""
        if not (self.root / JOURNAL).exists():
            return ""
        return (
            f"A publish to {self.root} was interrupted, or is still running, so its files are "
            "half updated. The next publish undoes it, even that of the folder to itself."
        )

    def find(self, path: str) -> Path | None:
        """None if there is no such file. A link is refused: it could lead anywhere."""
        file = self.root / path
        try:
            if any((self.root / part).is_symlink() for part in [Path(path), *Path(path).parents]):
                raise BadFile(f"{path} is reached through a symbolic link.")
            if not file.exists():
                return None
            if not file.is_file() or file.stat().st_size > LARGEST_FILE:
                raise BadFile(f"{path} is not an ordinary file of a size that can be published.")
            return file
        except OSError as error:
            raise BadFile(f"{path} cannot be read: {error.strerror}.") from error

    def read(self, path: str) -> bytes | None:
        file = self.find(path)
        try:
            return file.read_bytes() if file else None
        except OSError as error:
            raise BadFile(f"{path} cannot be read: {error.strerror}.") from error

    def _listing(self, *patterns: str) -> list[str]:
        found = (file for pattern in patterns for file in self.root.glob(pattern))
        return sorted(file.relative_to(self.root).as_posix() for file in found)
