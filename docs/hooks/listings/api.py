"""The names that the packages export, as instructions for mkdocstrings."""

from collections.abc import Iterator
from pathlib import Path

from lazy_loader import attach_stub

ROOT = Path(__file__).parents[3]
# Public through the functions that return them, each with the methods that users may call.
RETURNED = {
    "imbench.deployment.scoring.evaluation.Evaluation": "[to_record]",
    "imbench.deployment.explaining.card.Card": "[cut_off, table]",
    "imbench.data.inspection.Inspection": "[to_dict]",
    "imbench.authoring.conformance.runner.CheckReport": "false",
    "imbench.report.verification.findings.Verification": "false",
}


def host() -> Iterator[str]:
    names = [name for name in _exports(ROOT / "imbench") if name != "hookimpl"]
    yield "## Functions"
    yield from (f"::: imbench.{name}" for name in names if name.islower())
    yield "## Classes"
    yield from (f"::: imbench.{name}" for name in names if not name.islower())
    yield "## What the functions return"
    for path, members in RETURNED.items():
        yield f"::: {path}\n    options: {{show_root_full_path: false, members: {members}}}"
    yield "## Hooks"
    yield "::: imbench.registry.hooks.Hooks\n    options: {show_root_heading: false}"


def estimators() -> Iterator[str]:
    for package in sorted(stub.parent for stub in ROOT.glob("plugins/*/__init__.pyi")):
        yield f"## `{package.name}`"
        for name in _exports(package):
            yield f"::: {package.name}.{name}\n    options: {{inherited_members: true}}"


def _exports(package: Path) -> list[str]:
    """From its stub, so that nothing is imported."""
    _, _, names = attach_stub(package.name, str(package / "__init__.pyi"))
    return names
