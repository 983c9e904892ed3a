import doctest
import pickle
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2_contingency
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

from imbench import InputError, WOEEncoder
from imbench.encoding import woe


def loans(seed=0, rows=600):
    rng = np.random.default_rng(seed)
    income = rng.normal(size=rows)
    home = rng.choice(["own", "rent", "boat", "None"], rows, p=[0.5, 0.3, 0.02, 0.18])
    bad = rng.random(rows) < 1 / (1 + np.exp(2.5 + 1.5 * income - (home == "rent")))
    X = pd.DataFrame(
        {
            "income": np.where(rng.random(rows) < rng.uniform(0, 0.2), np.nan, income),
            "home": home,
            "region": pd.Categorical(rng.choice(list("abcdefghijklmnopqrst"), rows)),
            "arrears": pd.array(rng.poisson(0.3, rows), dtype="Int64"),
            "phone": rng.random(rows) < 0.5,
        }
    )
    return X, np.where(bad, "bad", "good")


@parametrize_with_checks([WOEEncoder()])
def test_scikit_learn_checks(estimator, check):
    check(estimator)


def test_the_docstring_example_runs():
    assert doctest.testmod(woe) == (0, 4)


@pytest.mark.parametrize("seed", range(5))
def test_the_weights_follow_the_formula(seed):
    X, y = loans(seed)
    encoder = WOEEncoder(min_bin_share=0.08, evidence=0, monotone="free")
    encoded = encoder.set_output(transform="pandas").fit_transform(X, y)
    assert list(encoded) == list(X)
    assert encoder.bins_["share"].min() >= 0.08
    values = encoder.information_values_.set_index("variable")["information_value"]
    for name, bins in encoder.bins_.groupby("variable"):
        goods, bads = ((bins[c] + 0.5) / (bins[c] + 0.5).sum() for c in ("goods", "bads"))
        np.testing.assert_allclose(bins["woe"], np.log(goods / bads))
        assert values[name] == pytest.approx(((goods - bads) * np.log(goods / bads)).sum())
        recounted = pd.Series(y == "bad").groupby(encoded[name]).agg(["size", "sum"])
        np.testing.assert_array_equal(recounted, bins.groupby("woe")[["rows", "bads"]].sum())
    assert values.index[0] == "income"


def test_missing_values_are_a_bin_unless_they_are_fewer_than_the_user_allows():
    x = np.r_[np.zeros(50), np.ones(50)]
    y = np.r_[np.zeros(50), np.ones(30), np.zeros(20)].astype(int)
    for missing, expected in [
        (20, ["(-inf, 0]", "(0, inf)", "missing"]),
        (4, ["(-inf, 0]", "(0, inf) or missing"]),
    ]:
        X = np.r_[x, np.full(missing, np.nan)][:, None]
        encoder = WOEEncoder(min_bin_share=0.08).fit(X, np.r_[y, np.ones(missing, int)])
        assert list(encoder.bins_["bin"]) == expected
        assert encoder.transform([[np.nan]]).item() == encoder.bins_["woe"].iloc[-1]


def test_what_training_never_showed_is_neutral():
    X = pd.DataFrame({"kind": list("aaaabbbb"), "size": [1, 1, 1, 1, 2, 2, 2, 2]})
    encoder = WOEEncoder().fit(X, [0, 0, 0, 0, 0, 1, 1, 1])
    new = pd.DataFrame({"kind": ["z", None], "size": [np.nan, np.nan]})
    np.testing.assert_array_equal(encoder.transform(new), np.zeros((2, 2)))


def test_variables_with_one_bin_are_dropped():
    X, y = loans()
    useless = pd.DataFrame({"id": X.index.astype(str), "same": 1.0, "empty": np.nan})
    X = X[["income", "home"]]
    encoder = WOEEncoder().fit(pd.concat([useless, X], axis=1), y)
    assert list(encoder.get_feature_names_out()) == list(X)
    assert encoder.dropped_ == list(useless)
    assert set(encoder.information_values_.query("not kept")["variable"]) == set(useless)
    np.testing.assert_array_equal(encoder.fit_transform(useless, y), np.zeros((len(y), 1)))
    assert list(encoder.get_feature_names_out()) == ["constant"]


@pytest.mark.parametrize("sign", [1, -1])
def test_a_heavy_tie_at_either_end_keeps_its_own_bin(sign):
    x = sign * np.r_[np.zeros(900), np.arange(1, 100), np.inf]
    encoder = WOEEncoder().fit(x[:, None], (np.arange(1000) % 7 == 0) | (x != 0))
    assert sorted(encoder.bins_["rows"]) == [100, 900]


def test_the_bads_are_1_or_the_rarer_label_unless_named():
    X, y = loans()
    expected = WOEEncoder().fit_transform(X, (y == "bad").astype(int))
    np.testing.assert_array_equal(WOEEncoder().fit_transform(X, y), expected)
    assert WOEEncoder().fit(X, (y == "good").astype(int)).pos_label_ == 1
    assert WOEEncoder(pos_label="good").fit(X, y).bins_["bads"].sum() == 5 * np.sum(y == "good")


def test_arrays_and_lists_of_mixed_rows_equal_the_frame():
    X, y = loans()
    expected = WOEEncoder().fit_transform(X, y)
    for table in (X.to_numpy(), X.to_numpy().tolist()):
        np.testing.assert_array_equal(WOEEncoder().fit_transform(table, y), expected)


def test_it_is_tuned_in_a_pipeline_and_pickles():
    X, y = loans()
    pipeline = make_pipeline(WOEEncoder(), LogisticRegression())
    grid = {"woeencoder__min_bin_share": [0.05, 0.2]}
    search = GridSearchCV(pipeline, grid, cv=2, scoring="roc_auc").fit(X, y)
    assert search.best_score_ > 0.7
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(search)).predict(X), search.predict(X))


def test_bad_input_is_named():
    X, y = loans()
    with pytest.raises(InputError, match="3 class"):
        WOEEncoder().fit(X, np.arange(len(y)) % 3)
    with pytest.raises(InputError, match="pos_label='awful'"):
        WOEEncoder(pos_label="awful").fit(X, y)
    with pytest.raises(InputError, match="'opened' holds dates"):
        WOEEncoder().fit(X.assign(opened=pd.Timestamp("2020-01-01")), y)
    with pytest.raises(InputError, match="'income' held numbers"):
        WOEEncoder().fit(X, y).transform(X.assign(income="high"))
    with pytest.raises(TypeError, match="'income' mixes types"):
        WOEEncoder().fit(X.assign(income=["?", *X["income"][1:]]), y)


def test_a_rare_value_keeps_its_bin_if_its_positives_support_it():
    rng = np.random.default_rng(0)
    late = (rng.random(5000) < 0.01) * rng.integers(1, 4, 5000)
    y = rng.random(5000) < np.where(late > 0, 0.5, 0.05)
    bins = WOEEncoder().fit(pd.DataFrame({"late": late}), y).bins_
    assert bins["bin"][0] == "(-inf, 0]" and bins["woe"][1:].max() < -2


@pytest.mark.parametrize("seed", range(8))
def test_neighbours_differ_by_the_g_test_and_follow_the_trend_asked_for(seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(800, 1))
    y = rng.random(800) < 1 / (1 + np.exp(2 - x[:, 0] + np.sin(4 * x[:, 0])))
    for trend, sign in [("up", -1), ("down", 1), ("free", 0)]:
        bins = WOEEncoder(evidence=3, monotone=trend).fit(x, y).bins_
        assert (sign * np.diff(bins["woe"]) >= 0).all()
        for pair in pairwise(bins[["goods", "bads"]].to_numpy()):
            assert chi2_contingency(pair, False, "log-likelihood").statistic >= 3


def test_a_trend_turns_only_where_the_positives_show_it():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(4000, 2)), columns=["rising", "valley"])
    y = rng.random(4000) < 1 / (1 + np.exp(3 - X["rising"] - X["valley"] ** 2 / 2))
    steps = WOEEncoder().fit(X, y).bins_.groupby("variable")["woe"].agg(lambda w: [*np.diff(w)])
    assert max(steps["rising"]) < 0
    assert steps["valley"][0] > 0 > steps["valley"][-1]
    with pytest.raises(InputError, match="'home' holds categories"):
        WOEEncoder(monotone={"home": "up"}).fit(*loans())
