"""The suites that ship with imbench."""

import tomllib
from pathlib import Path

from imbench import Suite, hookimpl


@hookimpl
def imbench_suites() -> list[Suite]:
    return [
        Suite(path.stem, path, description=tomllib.loads(path.read_text("utf-8"))["description"])
        for path in sorted(Path(__file__).parent.glob("*.toml"))
    ]
