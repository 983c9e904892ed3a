"""Follows the README and the tutorials from top to bottom, each in an empty folder.

A block with a title is saved under that name, an ``sh`` block is run, and a ``text`` block must be
part of what the last one printed. A comment just above a block can say ``not run`` or ``fails``.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs" / "tutorials").glob("*.md"))]
BLOCK = re.compile(
    r"^(?:<!-- (?P<remark>not run|fails)[^\n]*-->\n)?"
    r'```(?P<language>\w*)(?: title="(?P<file>.+?)")?\n(?P<code>.*?)^```',
    re.MULTILINE | re.DOTALL,
)
LEFT_OUT = "..."
FIGURE = re.compile(r"[-+]?\d+(?:,\d{3}\b)*(?:\.\d+)?(?:e-?\d+)?")
TIME = re.compile(r"\d[\d.,]* (?:[mµ]?s|seconds?|minutes?)\b")


def run(commands, folder, fails=False):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    finished = subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", commands],
        cwd=folder,
        env=os.environ | {"PATH": path},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=600,
    )
    assert finished.returncode == int(fails), finished.stdout
    assert "Traceback" not in finished.stdout
    return finished.stdout


def flattened(text):
    """Without the layout and the times, which differ between machines."""
    return " ".join(TIME.sub("TIME", " ".join(text.replace("─", "").split())).split())


def occurs(line, printed):
    """With the same words, and figures that differ by no more than another processor's would."""
    line = flattened(line)
    figures = [float(figure.replace(",", "")) for figure in FIGURE.findall(line)]
    pattern = f"({FIGURE.pattern})".join(map(re.escape, FIGURE.split(line)))
    return any(
        [float(own.replace(",", "")) for own in found.groups()]
        == pytest.approx(figures, rel=0.03, abs=0.01)
        for found in re.finditer(rf"(?<![\d.])(?={pattern})", flattened(printed))
    )


def test_a_wrong_figure_is_noticed():
    printed = "1  cart  0.552  13.4 ms\n2  logistic  0.662  1.2 s"
    assert occurs("2 logistic 0.665 80 ms", printed)
    assert not occurs("2 logistic 0.552 1.2 s", printed)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_the_page_works_as_typed(page, tmp_path):
    printed = None
    for block in BLOCK.finditer(page.read_text(encoding="utf-8")):
        if block["remark"] == "not run":
            continue
        if block["file"]:
            (tmp_path / block["file"]).write_text(block["code"], encoding="utf-8")
        elif block["language"] == "sh":
            printed = run(block["code"], tmp_path, fails=block["remark"] == "fails")
        else:
            assert block["language"] == "text", f"This block is never run: {block['code']}"
            for line in block["code"].replace(LEFT_OUT, "\n").splitlines():
                assert occurs(line, printed), f"{line}\n{printed}"
    assert printed is not None


@pytest.mark.parametrize("name", ["README.md", "CONTRIBUTING.md"])
def test_the_links_outside_the_manual_lead_somewhere(name):
    """The build of the manual checks its own."""
    links = re.findall(r"\]\(([^)#:]+)(?:#([^)]+))?\)", (ROOT / name).read_text(encoding="utf-8"))
    assert links
    for path, anchor in links:
        assert (ROOT / path).exists()
        if anchor:
            headings = re.findall(r"^#+ (.+)", (ROOT / path).read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
