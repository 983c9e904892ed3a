"""Keeping a machine's folders and tracebacks off a leaderboard."""

import re
from pathlib import PureWindowsPath
from typing import Any

_ROOT = r"(?:~|[A-Za-z]:)?[/\\]"
_QUOTED_FOLDERS = re.compile(rf"""(?<=['"]){_ROOT}[^'"\n]*[/\\]""")
_FOLDERS = re.compile(rf"""(?<![\w.:/\\*)-])(?:~[/\\]|{_ROOT}[^\s'"/\\]+[/\\])(?:[^\s'"]*[/\\])?""")


def scrubbed(value: Any) -> Any:
    """Plain data in which a text has only its first line, and a file only its name."""
    if isinstance(value, dict):
        return {key: scrubbed(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(scrubbed, value))
    if not isinstance(value, str):
        return value
    return _FOLDERS.sub("", _QUOTED_FOLDERS.sub("", value.partition("\n")[0]))


def scrubbed_source(source: str) -> str:
    """A path from a root or a home becomes the file's name, which `verify --data` can find."""
    path = PureWindowsPath(source)
    return path.name if path.root or source.startswith("~") else scrubbed(source)
