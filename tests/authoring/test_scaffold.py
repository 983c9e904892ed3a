import json
import os
import subprocess
import sys
import tomllib

import pytest

from imbench import InputError
from imbench.authoring.scaffold import new_plugin

pytestmark = pytest.mark.slow


def test_a_scaffolded_plugin_is_installed_discovered_checked_and_ranked(bench, monkeypatch):
    bench.cli("new-plugin", "my-method")
    installed = bench.folder / "installed"
    offline = ["--no-deps", "--no-build-isolation", "--no-index", "--disable-pip-version-check"]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", *offline]
    subprocess.run([*pip, "--target", installed, bench.folder / "my-method"], check=True)
    monkeypatch.setenv("PYTHONPATH", str(installed), prepend=os.pathsep)

    listed = json.loads(bench.cli("list", "methods", "--format", "json").stdout)
    assert "my-method" in [method["name"] for method in listed]
    assert "my-method passes all" in bench.cli("check", "my-method").stdout
    subprocess.run([sys.executable, "-m", "pytest", "-q", "my-method/tests"], check=True)

    bench.cli("run", bench.suite(["my-method", "majority"]), "--out", "out", "--jobs", 1)
    board = json.loads(bench.cli("leaderboard", "out", "--format", "json").stdout)
    assert [(row["method"], row["failed"]) for row in board] == [("my-method", 0), ("majority", 0)]


@pytest.mark.parametrize(
    ("name", "package"),
    [("json", "imbench_json"), ("My_Net-2", "imbench_my_net_2"), ("imbench-knn", "imbench_knn")],
)
def test_a_name_becomes_a_package_that_shadows_nothing(tmp_path, name, package):
    root = new_plugin(name, folder=tmp_path / "new")
    assert list((tmp_path / "new").iterdir()) == [root]
    project = tomllib.loads((root / "pyproject.toml").read_text())["project"]
    assert project["entry-points"] == {"imbench": {package: f"{package}.plugin"}}
    assert f'"{name}",' in (root / "src" / package / "plugin.py").read_text()


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        *((name, "cannot name a") for name in ["", "../x", "a+b", "a b", "2x", "x-", 'a"', "NUL"]),
        ("cart", "already has a method 'cart'"),
        ("trees", "imbench_trees is already installed"),
    ],
)
def test_a_name_that_cannot_work_is_refused(tmp_path, name, reason):
    with pytest.raises(InputError, match=reason):
        new_plugin(name, folder=tmp_path)
    assert not list(tmp_path.iterdir())


def test_an_existing_folder_is_left_alone(tmp_path):
    (new_plugin("mine", folder=tmp_path) / "README.md").write_text("my work")
    with pytest.raises(InputError, match="already exists"):
        new_plugin("mine", folder=tmp_path)
    assert (tmp_path / "mine/README.md").read_text() == "my work"
