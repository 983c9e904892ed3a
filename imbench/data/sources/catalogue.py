"""The catalogues that say where each bundled dataset is, and whose it is."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def entries(source: str) -> dict[str, dict[str, Any]]:
    """A source's datasets by name. A family's ``members`` share its other keys."""
    text = files(__package__).joinpath(f"{source}.toml").read_text(encoding="utf-8")
    found = {}
    for family, entry in tomllib.loads(text).items():
        for name in entry.get("members", [family]):
            found[name] = entry
    return dict(sorted(found.items()))


def descriptions(source: str) -> dict[str, str]:
    return {name: entry["description"] for name, entry in entries(source).items()}
