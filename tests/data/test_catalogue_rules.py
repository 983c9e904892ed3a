import numpy as np
import pandas as pd
import pytest
from pydantic import ValidationError

from imbench.data.sources.entry import Condition, ConditionTarget, Entry, HorizonTarget

VISITS = pd.DataFrame({"visits": [0, 1, 5, np.nan]})
CREDIT = {"description": "Whether", "domain": "health", "study": "one", "citation": "A (2000)"}


@pytest.mark.parametrize(
    ("test", "labels"),
    [
        ({"at_least": 1}, ["no", "yes", "yes", "unknown"]),
        ({"at_most": 0}, ["yes", "no", "no", "unknown"]),
        ({"one_of": [0, 5]}, ["yes", "no", "yes", "unknown"]),
        ({"missing": True}, ["no", "no", "no", "yes"]),
        ({"missing": False}, ["yes", "yes", "yes", "no"]),
    ],
)
def test_a_condition_labels_the_rows_that_it_can_judge(test, labels):
    target = ConditionTarget(name="y", column="visits", **test)
    assert target.labels(VISITS).fillna("unknown").tolist() == labels


def test_follow_up_that_ends_before_the_horizon_gives_no_label():
    frame = pd.DataFrame({"died": [1, 1, 1, 0, 0, 0], "days": [9, 10, 11, 9, 10, 11]})
    labels = HorizonTarget(name="y", event="died", follow_up="days", within=10).labels(frame)
    assert labels.fillna("unknown").tolist() == ["yes", "yes", "no", "unknown", "no", "no"]


@pytest.mark.parametrize("tests", [{}, {"at_least": 1, "at_most": 2}, {"where": "visits > 1"}])
def test_a_condition_has_exactly_one_known_test(tests):
    with pytest.raises(ValidationError):
        Condition(column="visits", **tests)


@pytest.mark.parametrize(
    "keys",
    [
        {"domain": "astrology"},
        {"drop": [{"columns": ["id"]}]},
        {"rows": [{"column": "age", "at_least": 18}]},
        {"group": "patient", "time": "day"},
        {"target": {"name": "y", "column": "visits", "at_least": 1}, "positive": ["1"]},
    ],
)
def test_an_unexplained_or_ambiguous_entry_is_refused(keys):
    with pytest.raises(ValidationError):
        Entry.model_validate(CREDIT | keys)


def test_an_entry_filters_rows_and_withholds_what_its_target_is_made_of():
    frame = pd.DataFrame({"id": [1, 1, 2, 3], "age": [30, 30, 9, 40], "visits": [0, 0, 1, 2]})
    keys = {
        "target": {"name": "visited", "column": "visits", "at_least": 1},
        "rows": [{"column": "age", "at_least": 18, "why": "Adults only"}],
        "distinct": True,
        "group": "id",
    }
    table = Entry.model_validate(CREDIT | keys).table(frame, origin="", citation="")
    assert table.frame[["id", "visited"]].to_numpy().tolist() == [[1, "no"], [3, "yes"]]
    assert (table.target, table.positive, table.drop) == ("visited", ("yes",), ("visits", "id"))
    assert list(frame) == ["id", "age", "visits"]
