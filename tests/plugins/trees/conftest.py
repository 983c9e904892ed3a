import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def messy_table():
    """Makes small seeded tables with ties, missing values and categorical columns."""

    def make(seed, rows=60, columns=4):
        rng = np.random.default_rng(seed)
        X = rng.normal(size=(rows, columns)).round(rng.integers(0, 4))
        categorical = rng.random(columns) < 0.35
        X[:, categorical] = rng.integers(0, 6, (rows, categorical.sum()))
        y = (X[:, 0] + 2 * rng.normal(size=rows) > rng.uniform(0, 3)).astype(int)
        y[:2] = 0, 1
        X[rng.random(X.shape) < rng.choice([0, 0, 0.1, 0.4], columns)] = np.nan
        return X, y, categorical

    return make


@pytest.fixture
def loans():
    rng = np.random.default_rng(0)
    rows = 300
    X = pd.DataFrame(
        {
            "debt": rng.uniform(0, 10, rows).round(1),
            "home": pd.Categorical(rng.choice(["own", "rent", "parents", None], rows)),
            "job": pd.array(rng.choice(["clerk", "chef", "nurse"], rows), dtype="string"),
            "children": pd.array(rng.choice([0, 1, 2, None], rows), dtype="Int64"),
            "married": rng.random(rows) < 0.5,
        }
    )
    return X, pd.Series(np.where((X["home"] == "rent") & (X["debt"] > 5), "bad", "good"))
