"""Runs the plugin guide from top to bottom."""

import re
import runpy
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

import imbench
from imbench.cli.app import app

pytestmark = pytest.mark.slow

GUIDE = Path(__file__).parents[2] / "docs" / "plugins.md"
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)


def follow(language, title, code):
    """Carry out one block, and return what its commands print."""
    if language == "sh":
        return [run_command(line) for line in code.splitlines()]
    if title.endswith(" (excerpt)"):
        assert code in Path(title.removesuffix(" (excerpt)")).read_text()
        return []
    Path(title).write_text(code)
    if language == "python":
        for name, function in runpy.run_path(title, run_name="__main__").items():
            if name.startswith("test_"):
                function()
    return []


def run_command(line):
    program, *arguments = shlex.split(line)
    assert program == "imbench"
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def failures_by_method(folder):
    board = imbench.open_results(folder).leaderboard()
    return dict(zip(board["method"], board["failed"], strict=True))


def test_the_guide_works_as_written(bench):
    blocks = BLOCK.findall(GUIDE.read_text(encoding="utf-8"))
    assert len(list(filter(None, blocks[0][2].splitlines()))) < 10
    printed = "\n".join(output for block in blocks for output in follow(*block))
    assert "my-svm passes all" in printed
    assert "top_decile_lift" in printed
    assert failures_by_method("first") == {"my-svm": 0, "cart": 0}
    second = ["kernel-machine", "stump", "near-miss+cart", "thinning+stump"]
    assert failures_by_method("second") == dict.fromkeys(second, 0)
    assert failures_by_method("third") == {"even-bayes": 0, "GaussianNB": 0, "cart": 0}
