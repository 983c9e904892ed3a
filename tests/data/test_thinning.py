import numpy as np
import pandas as pd
import pytest
from pydantic import ValidationError
from sklearn.metrics import average_precision_score

import imbench
from imbench.errors import InputError


@pytest.fixture(scope="module")
def table():
    rng = np.random.default_rng(0)
    y = rng.permutation(20_000) < 200
    return pd.DataFrame({"x": rng.normal(2 * y), "w": rng.integers(1, 4, len(y)), "y": y})


def test_all_positives_stay_and_scores_are_those_of_the_whole_table(load, table):
    data = load(table, target="y", thin=5000, split="random")
    assert np.bincount(data.y).tolist() == [4800, 200]
    assert np.bincount(data.y, data.weights) == pytest.approx([19_800, 200])
    whole = average_precision_score(table["y"], table["x"])
    weighted = average_precision_score(data.y, data.X["x"], sample_weight=data.weights)
    assert weighted == pytest.approx(whole, abs=0.04)
    assert average_precision_score(data.y, data.X["x"]) > whole + 0.15


def test_the_rows_own_weights_are_multiplied(load, table):
    data = load(table, target="y", thin=5000, weight="w", split="random")
    factors = data.weights / table["w"].to_numpy()[data.rows]
    assert factors == pytest.approx(np.where(data.y, 1, 19_800 / 4800))


def test_a_table_that_fits_is_left_as_it_is(load, table):
    whole, capped = (load(table[:2000], target="y", thin=cap) for cap in (None, 2000))
    assert capped.weights is None and capped.fingerprint == whole.fingerprint


def test_refusals(load, table):
    with pytest.raises(InputError, match="too few rows to hold every class"):
        load(table, target="y", thin=1)
    with pytest.raises(ValidationError, match="either `sample` or `thin`"):
        load(table, target="y", thin=100, sample=100)


@pytest.mark.slow
def test_a_board_gives_the_whole_tables_imbalance_and_verifies(tmp_path):
    (suite := tmp_path / "rare.toml").write_text(
        """
        methods = ["logistic", "hddt"]
        splits = { folds = 2, least_positives = 50 }
        tuning = { trials = 1 }
        datasets = [
            { source = "offline:abalone19", thin = 500, split_off = true },
            { source = "offline:haberman" },
        ]
        """
    )
    results = imbench.run(suite, out=tmp_path / "results", jobs=1)
    splits = results.scores().groupby("dataset")["split"].nunique()
    assert splits.to_dict() == {"abalone19": 4, "haberman": 2}
    board = imbench.publish(results, to=tmp_path / "board", compact=True)
    assert imbench.verify(board, refit=2).ok
    front = (tmp_path / "board" / "index.html").read_text("utf-8")
    assert "500, thinned" in front and f"<td>{4142 / 32:.1f}</td>" in front
    assert "(a class that was split off)" in front
    kinds = {(s.aspect, s.label) for s in results._study.subsets(results.metrics["f1"], "tuned")}
    assert {("positive class", "natural"), ("positive class", "split off")} <= kinds
