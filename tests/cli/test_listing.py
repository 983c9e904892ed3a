import json

from typer.testing import CliRunner

from imbench.cli.app import app


def listed(*arguments):
    return CliRunner().invoke(app, ["list", *arguments], catch_exceptions=False).stdout


def test_methods_say_what_they_are_and_what_they_lack(monkeypatch):
    def provider(requirement):
        return None if "catboost" in requirement else requirement

    monkeypatch.setattr("imbench.registry.contender.provider", provider)
    methods = {item["name"]: item for item in json.loads(listed("methods", "--format", "json"))}
    focal = methods["lightgbm-focal"]
    assert (focal["family"], focal["base"], focal["remedy"]) == (
        "boosting",
        "lightgbm",
        "focal loss",
    )
    assert not focal["unavailable"]
    assert "pip install catboost" in methods["catboost"]["unavailable"]
    assert all(item["base"] in methods for item in methods.values() if item["remedy"])
    (row,) = (line for line in listed("methods").splitlines() if line.startswith("catboost "))
    assert row.split()[1:3] == ["boosting", "published"]
    assert "pip install catboost" in row
