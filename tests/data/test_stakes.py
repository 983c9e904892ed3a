from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pydantic import ValidationError

from imbench.data.spec import Costs
from imbench.errors import InputError
from imbench.planning.problem import load_problem
from imbench.planning.suite import validate_suite
from imbench.registry.discovery import Registry


@pytest.fixture
def loans():
    return pd.DataFrame(
        {
            "x": [1.0, 2, 3, 4, 5, 6],
            "amount": ["$1,200", "$30", "$0", "$7.50", "$9", "$10"],
            "w": [1, 2, 0, 1, 1, 3],
            "score": [0.1, 0.9, None, 0.2, 0.8, 0.3],
            "y": ["good", "bad", "good", "good", "bad", "good"],
        }
    )


def test_these_columns_are_features_only_on_request(load, loans):
    options = {"weight": "w", "baseline": "score", "costs": {"false_negative": "amount"}}
    dataset = load(loans, target="y", **options)
    assert list(dataset.X) == ["x"]
    assert dataset.weights.tolist() == loans["w"].tolist()
    assert dataset.row_costs.T.tolist() == [[1200, 30, 0, 7.5, 9, 10], [1] * 6]
    assert dataset.cost_matrix is None
    pd.testing.assert_series_equal(dataset.baseline, loans["score"])
    assert list(load(loans, target="y", also_feature="amount", **options).X) == ["x", "amount"]


def test_the_fingerprint_covers_values_by_row_but_not_the_matrix(load, loans):
    def fingerprint(**options):
        return load(loans, target="y", keep="x", **options).fingerprint

    by_row = [{"weight": "w"}, {"baseline": "w"}, {"costs": {"false_negative": "w"}}, {}]
    assert len({fingerprint(**options) for options in by_row}) == 4
    assert fingerprint(costs={"false_negative": 5}) == fingerprint()


def test_the_datasets_own_costs_win_over_the_suites(loans):
    def matrix(**own):
        content = {"name": "t", "costs": {"false_negative": "5"}, "methods": ["majority"]}
        content |= {"splits": {"folds": 2}, "tuning": {"inner_folds": 2}}
        content["datasets"] = [{"source": "t", "target": "y", **own}]
        suite, rows = validate_suite(content, "Options"), pd.concat([loans] * 5, ignore_index=True)
        problem = load_problem(suite.datasets[0], suite, Registry(), Path(), rows)
        return problem.dataset.cost_matrix.tolist()

    assert matrix() == [[0, 1], [5, 0]]
    assert matrix(costs={"matrix": {"good": 2, "bad": {"good": 7}}}) == [[0, 2], [7, 0]]


def test_a_matrix_for_several_classes(load, loans):
    costs = {"matrix": {3: 10, "2": {1: 4}}}
    dataset = load(loans.assign(y=[1, 2, 3] * 2), target="y", costs=costs)
    assert dataset.cost_matrix.tolist() == [[0, 1, 1], [4, 0, 1], [10, 10, 0]]


@pytest.mark.parametrize(
    ("columns", "options", "message"),
    [
        ({"w": -1}, {"weight": "w"}, "'w' holds the weights, but is negative in 6"),
        ({}, {"costs": {"false_negative": "score"}}, "'score' holds the costs, but is missing"),
        ({"w": [1, 0, 1] * 2}, {"weight": "w"}, "zero in every row of the class 'bad'"),
        ({"w": 0}, {"costs": {"false_negative": 2, "false_positive": "w"}}, "class 'good'"),
        ({"w": "heavy"}, {"weight": "w"}, "does not hold numbers"),
        ({"w": np.nan}, {"baseline": "w"}, "holds no values"),
        ({"w": list("abcabc")}, {"baseline": "w"}, "no order"),
        ({}, {"costs": {"false_negative": "amont"}}, "Did you mean 'amount'"),
        ({}, {"weight": "y"}, "cannot also be"),
        ({}, {"also_feature": "y"}, "names the target"),
        ({}, {"costs": {"matrix": {"bda": 2}}}, "no label 'bda'"),
        ({}, {"costs": {"matrix": {"bad": {"bad": 2}}}}, "must cost 0"),
        ({"y": list("abcabc")}, {"costs": {"false_negative": 2}}, "need two classes"),
    ],
)
def test_refusals(load, loans, columns, options, message):
    with pytest.raises(InputError, match=message):
        load(loans.assign(**columns), target="y", **options)


@pytest.mark.parametrize(
    "costs",
    [{}, {"false_negative": "-5"}, {"false_negative": "inf"}, {"false_negative": 1, "matrix": {}}],
)
def test_malformed_costs(costs):
    with pytest.raises(ValidationError):
        Costs(**costs)
