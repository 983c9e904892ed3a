import json

import numpy as np
import pandas as pd
import pytest
from scipy.stats import variation

from imbench.data.inspection import inspect
from imbench.errors import InputError


@pytest.fixture
def honest():
    rng = np.random.default_rng(0)
    y = np.arange(400) % 8 == 0
    return pd.DataFrame(
        {
            "score": rng.normal(size=400) + 2 * y,
            "amount": rng.choice(10**6, 400, replace=False),
            "town": rng.choice(
                [f"town {letter}{other}" for letter in "abcdefghij" for other in "klmnopqrst"], 400
            ),
            "y": y,
        }
    )


def test_the_report(applicants, tmp_path):
    applicants.to_csv(tmp_path / "loans.csv", index=False)
    inspection = inspect(tmp_path / "loans.csv", target="status", drop=("opened", "rate"))
    report = json.loads(json.dumps(inspection.to_dict()))
    expected = {"rows": 60, "features": 4, "positives": 15, "positive_label": "yes"}
    assert report.items() >= expected.items()
    assert list(report["columns"].values()) == ["categorical", "numeric", "numeric", "categorical"]
    assert report["missing"] == {"region": 0, "age": 0, "income": 2, "owner": 0}
    assert (report["imbalance_ratio"], report["positives_per_fold"]) == (3, [3] * 5)
    assert report["class_count_cv"] == pytest.approx(variation([45, 15]))
    assert "loans: 60 rows, 4 features" in str(inspection)
    assert "Warning: Too few positives" in str(inspection)


def test_an_honest_table_gets_no_warning(honest):
    assert inspect(honest, target="y").warnings == []


@pytest.mark.parametrize(
    ("column", "words"),
    [
        (lambda t: t["amount"].mask(t["y"]), "filled in after the outcome"),
        (lambda t: t["y"].map({True: "written off", False: "paid"}), "other than 'paid'"),
        (lambda t: t["score"] - 50 * t["y"], "its value"),
        (lambda t: np.where(t["y"], 0, t["score"]), "nonzero for 100%"),
        (lambda t: np.where(t["y"], t["score"], 2), "its value"),
        (lambda t: t["y"] | (np.arange(400) % 14 == 1), "Suspiciously strong"),
    ],
)
def test_suspect_columns(honest, column, words):
    (warning,) = inspect(honest.assign(suspect=column(honest)), target="y").warnings
    assert "'suspect'" in warning
    assert words in warning


def test_duplicates_matter_unless_their_group_holds_them_together(honest):
    doubled = pd.concat([honest, honest.head(30)])
    assert inspect(doubled, target="y").warnings[0].startswith("30 of 430 rows are duplicates")
    assert inspect(doubled, target="y", group="town").warnings == []


def test_a_table_that_cannot_be_split_is_still_shown(honest):
    inspection = inspect(honest.head(20), target="y")
    assert inspection.positives_per_fold == []
    assert "3 of 20 rows are positive" in inspection.warnings[-1]


def test_control_characters_do_not_reach_the_terminal(honest):
    assert "\x1b" not in str(inspect(honest.rename(columns={"town": "\x1b[2J"}), target="y"))


@pytest.mark.parametrize(
    ("options", "message"),
    [({"decimals": ","}, "Did you mean 'decimal'"), ({"folds": 1}, "`folds` cannot be 1")],
)
def test_bad_options(honest, options, message):
    with pytest.raises(InputError, match=message):
        inspect(honest, target="y", **options)
