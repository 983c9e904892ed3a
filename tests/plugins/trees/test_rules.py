import numpy as np
import pandas as pd
import pytest

from imbench_trees import HDDTClassifier


def test_rules_name_columns_levels_and_classes():
    X = pd.DataFrame({"home": ["rent"] * 4 + ["own", "own", None, "own"], "debt": [1, 2, 8, 9] * 2})
    y = ["good", "good", "bad", "bad"] + ["good"] * 4
    assert HDDTClassifier().fit(X, y).rules() == [
        "if home in {'rent'} and debt <= 5 then good (2 of 2, probability 0.750)",
        "if home in {'rent'} and debt > 5 then bad (2 of 2, probability 0.750)",
        "if home not in {'rent'} then good (4 of 4, probability 0.833)",
    ]


@pytest.mark.parametrize(
    ("y", "conditions"),
    [
        ([1, 0, 1], ["(age <= 0.15 or missing)", "age > 0.15"]),
        ([1, 0, 0], ["age <= 0.15", "(age > 0.15 or missing)"]),
        ([0, 0, 1], ["age is present", "age is missing"]),
    ],
)
def test_text_says_where_missing_values_go(y, conditions):
    text = HDDTClassifier().fit([[0.1], [0.2], [np.nan]], y).export_text(["age"])
    assert [line.split(":")[0] for line in text.splitlines()] == conditions


def test_a_tree_without_splits_has_one_rule():
    model = HDDTClassifier().fit([[1], [1], [1]], ["a", "b", "b"])
    assert model.rules() == ["always b (2 of 3, probability 0.600)"]
    assert model.feature_importances_.tolist() == [0]
    with pytest.raises(ValueError, match="2 feature_names for 1 features"):
        model.export_text(["a", "b"])
