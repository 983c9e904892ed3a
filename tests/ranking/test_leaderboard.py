import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy.stats import rankdata

from imbench.errors import InputError
from imbench.ranking.leaderboard import leaderboard


def board(scores, **options):
    defaults = {"metric": "m", "variant": "tuned", "greater_is_better": True}
    return leaderboard(scores, **defaults | options)


def column(result, name):
    return dict(zip(result["method"], result[name], strict=True))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("greater_is_better", [True, False])
def test_mean_ranks_agree_with_scipy_whatever_the_row_order(table, seed, greater_is_better):
    values = np.random.default_rng(seed).integers(0, 4, size=(5, 7, 2)) / 4
    scores = table(dict(zip("abcde", values.tolist(), strict=True)))
    result = board(scores, greater_is_better=greater_is_better)
    expected = rankdata(values.mean(axis=2) * (-1 if greater_is_better else 1), axis=0).mean(axis=1)
    assert result.sort_values("method")["mean_rank"].tolist() == pytest.approx(expected)
    assert result["mean_rank"].is_monotonic_increasing
    shuffled = scores.sample(frac=1, random_state=seed)
    pd.testing.assert_frame_equal(result, board(shuffled, greater_is_better=greater_is_better))


def test_columns_and_datasets_weigh_equally(table):
    result = board(table({"a": [[0.2, 0.2, 0.2], [0.8]]}))
    assert (
        " ".join(result)
        == "rank method mean_rank failed m recall specificity fit_seconds predict_seconds"
    )
    assert result["m"].tolist() == pytest.approx([0.5])
    assert result.attrs["notes"] == []


def test_rounding_error_does_not_break_a_tie(table):
    result = board(table({"b": [[0.1, 0.2, 0.3]], "a": [[0.3, 0.2, 0.1]], "c": [[0.1] * 3]}))
    assert result["method"].tolist() == ["a", "b", "c"]
    assert result["rank"].tolist() == [1, 1, 3]
    assert result["mean_rank"].tolist() == [1.5, 1.5, 3]


@pytest.mark.parametrize("greater_is_better", [True, False])
def test_a_failed_split_ranks_last_and_voids_the_means(table, greater_is_better):
    good, bad = (0.9, 0.1) if greater_is_better else (0.1, 0.9)
    scores = table(
        {
            "flaky": [[good, "failed"], [good, good]],
            "steady": [[bad, bad], [bad, bad]],
            "broken": [["failed"] * 2] * 2,
        }
    )
    result = board(scores, greater_is_better=greater_is_better)
    assert column(result, "mean_rank") == {"steady": 1.5, "flaky": 1.75, "broken": 2.75}
    assert column(result, "failed") == {"steady": 0, "flaky": 1, "broken": 4}
    assert result["m"].isna().tolist() == result["recall"].isna().tolist() == [False, True, True]


def test_an_interrupted_run_is_compared_on_shared_jobs(table):
    result = board(table({"a": [[0.5, 0.9], 0.9], "b": [[0.6, None], 0.9]}))
    assert column(result, "m") == {"b": 0.75, "a": 0.7}
    assert result.attrs["notes"] == [
        "Methods are compared on the 2 of 3 splits that they all have: "
        "jobs of b are missing on d00."
    ]


def test_a_method_that_shares_no_job_does_not_empty_the_board(table):
    result = board(table({"a": [0.5, 0.5, None], "b": [0.6, 0.6, None], "c": [None, None, 0.9]}))
    assert result["method"].tolist() == ["b", "a", "c"]
    assert result["rank"].isna().tolist() == [False, False, True]
    assert result.attrs["notes"][-1].startswith("c has results on only 1 dataset")


def test_an_undefined_metric_is_missing_with_its_reason(table):
    scores = table({"svm": [np.nan, np.nan], "a": [0.2, 0.2], "patchy": [0.9, np.nan]})
    scores.attrs["undefined"] = {"m": {"svm": "no probabilities"}}
    result = board(scores)
    assert result["method"].tolist() == ["a", "patchy", "svm"]
    assert result["mean_rank"].tolist() == pytest.approx([1.5, 1.5, np.nan], nan_ok=True)
    assert result["recall"].notna().all()
    assert "Not ranked, as there is no m for svm: no probabilities." in result.attrs["notes"]


def test_a_split_that_nobody_can_be_scored_on_is_left_out(table):
    result = board(table({"a": [[0.5, np.nan]], "b": [[0.7, np.nan]]}))
    assert column(result, "m") == {"b": 0.7, "a": 0.5}
    assert "left out" in result.attrs["notes"][0]


def test_boards_without_a_score(table):
    assert board(table({})).empty
    assert board(table({"a": [np.nan], "b": [np.nan]}))["rank"].isna().all()
    assert board(table({"a": ["failed"], "b": ["failed"]}))["failed"].tolist() == [1, 1]


@pytest.mark.parametrize("mistake", [{"metric": "recal"}, {"variant": "tuend"}])
def test_a_mistyped_name_is_refused(table, mistake):
    with pytest.raises(InputError, match="Did you mean"):
        board(table({"a": [0.5]}), **mistake)


def test_ranking_does_not_import_scipy_stats():
    code = "import sys, imbench.ranking.leaderboard, imbench.ranking.verdict; print(*sys.modules)"
    assert "scipy.stats" not in subprocess.check_output([sys.executable, "-c", code], text=True)


def test_a_method_that_is_not_applicable_is_neither_failed_nor_ranked(table):
    others = {"a": [0.9, 0.2, 0.9], "b": [0.5, 0.5, 0.5]}
    scores = table(others | {"never": ["n/a"] * 3, "partly": [0.95, "n/a", 0.95]})
    scores.attrs["not_applicable"] = {"never": "It needs xgboost."}
    result = board(scores)
    pd.testing.assert_frame_equal(result[:2], board(table(others)))
    assert result[2:][["rank", "m"]].isna().all(axis=None)
    assert not result["failed"].any()
    assert result.attrs["notes"] == [
        "Not ranked, as not applicable: never (It needs xgboost).",
        "Not ranked, as not applicable on d01: partly.",
    ]


@pytest.mark.parametrize(
    ("by_method", "ranked"),
    [
        ({"a": [0.1, 0.9], "b": [0.5, "n/a"], "c": [0.6, "n/a"]}, ["c", "b", "a"]),
        ({"a": [0.1, "n/a"], "b": ["n/a", 0.5]}, ["a"]),
    ],
)
def test_a_dataset_on_which_too_few_methods_apply_is_left_out(table, by_method, ranked):
    result = board(table(by_method))
    assert result.dropna(subset="rank")["method"].tolist() == ranked
    assert "Left out, as too few methods have a result there: d01." in result.attrs["notes"]
    assert board(table({"a": ["n/a"]}))["rank"].isna().all()


def test_versions_of_one_table_count_as_one_dataset(table):
    scores = table({"a": [0.9, 0.1, 0.8, 0.7], "b": [0.5, 0.5, 0.5, 0.5]})
    scores.attrs["tables"] = {"d02": "d00", "d03": "d00"}
    result = board(scores)
    assert result["mean_rank"].tolist() == [1.5, 1.5]
    assert column(result, "m") == pytest.approx({"a": 0.45, "b": 0.5})
