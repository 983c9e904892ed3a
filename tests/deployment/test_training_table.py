import json

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2_contingency

from imbench.deployment import training_table
from imbench.deployment.drift import chance_of_shift, distribution_of
from imbench.deployment.training_table import Sketch, TrainingTable


def rows(count, seed, decimals=6):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(
        {
            "x": np.where(rng.random(count) < 0.1, np.nan, rng.normal(size=count).round(decimals)),
            "z": rng.exponential(size=count).round(decimals),
            "kind": pd.Categorical(rng.choice(["a", "b", None], count, p=[0.7, 0.2, 0.1])),
        }
    )
    return X, rng.integers(0, 2, count).astype(np.int8)


@pytest.mark.parametrize("most", [20_000, 700])
def test_a_sketch_tells_what_share_of_some_rows_it_was_made_of(most, monkeypatch):
    monkeypatch.setattr(training_table, "MOST_SKETCHED", most)
    (X, y), (other_X, other_y) = rows(2000, 0), rows(2000, 1)
    sketch = Sketch.of(X, y)
    assert sketch.share_of(X[::-1], y[::-1]) == sketch.share_of(X[:200], y[:200]) == 1
    assert sketch.share_of(other_X, other_y) == 0
    mixed = pd.concat([X[:500], other_X[:1500]]), np.append(y[:500], other_y[:1500])
    assert sketch.share_of(*mixed) == pytest.approx(0.25, abs=0.05)
    assert sketch.share_of(X[:1], y[:1]) is None


@pytest.mark.parametrize("decimals", [0, 1, 2])
def test_new_rows_that_equal_training_rows_by_chance_are_not_blamed(decimals):
    sketch = Sketch.of(*rows(2000, 0, decimals))
    assert not any(sketch.share_of(*rows(500, seed, decimals)) for seed in range(1, 10))
    assert sketch.share_of(*rows(2000, 0, decimals)) == 1


def test_invented_rows_are_spread_as_the_table_is_and_name_nobody():
    X, y = rows(2000, 0)
    X["email"] = pd.Categorical([f"person{n}@example.org" for n in range(len(X))])
    table = TrainingTable({n: distribution_of(c) for n, c in X.items()}, sketch=Sketch.of(X, y))
    text = json.dumps(table.to_record(), allow_nan=False)
    assert "@example" not in text
    invented = TrainingTable.from_record(json.loads(text)).invented_rows()
    assert invented["x"].isna().mean() == pytest.approx(0.1, abs=0.04)
    assert invented["z"].mean() == pytest.approx(1, abs=0.1)
    assert (invented["kind"] == "a").mean() == pytest.approx(0.7, abs=0.04)


def test_the_chance_of_a_shift_is_that_of_scipys_g_test():
    old, new = (pd.Series(list("abc")).repeat(n).astype("category") for n in ([50, 30, 20], 9))
    expected = chi2_contingency([[50, 30, 20], [9, 9, 9]], lambda_="log-likelihood").pvalue
    assert chance_of_shift(distribution_of(old), new, (100, 27)) == pytest.approx(expected)
    assert chance_of_shift(distribution_of(old), new.repeat(4), (100, 27)) == pytest.approx(
        expected
    )
