"""The suites that ship with imbench."""

from pathlib import Path

from imbench import Suite, hookimpl


@hookimpl
def imbench_suites() -> list[Suite]:
    return [Suite(path.stem, path) for path in sorted(Path(__file__).parent.glob("*.toml"))]
