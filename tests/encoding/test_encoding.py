import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from imbench import InputError
from imbench.encoding.encoders import make_encoder

ENCODINGS = ["onehot", "ordinal", "woe", "raw"]


def table(rows=200):
    rng = np.random.default_rng(0)
    X = pd.DataFrame(
        {
            "amount": np.where(rng.random(rows) < 0.2, np.nan, rng.lognormal(size=rows)),
            "colour": pd.Categorical(rng.choice(np.array(["red", "blue", None]), rows)),
            "constant": 0.1,
            "empty": np.nan,
            "no_levels": pd.Categorical([None] * rows, categories=["ghost"]),
        },
        index=rng.permutation(rows) + 1000,
    )
    return X, (rng.random(rows) < 0.2).astype(np.int8)


def levels(*values):
    return pd.DataFrame({"c": pd.Categorical(values)})


@pytest.mark.parametrize("name", ENCODINGS)
def test_the_mask_and_names_fit_the_output_after_pickling(name):
    X, y = table()
    untouched = X.copy()
    encoder = pickle.loads(pickle.dumps(make_encoder(name).fit(X, y)))
    names = encoder.get_feature_names_out()
    assert encoder.transform(X.iloc[:7]).shape == (7, len(names))
    assert list(names[encoder.categorical_]) == {
        "onehot": ["colour=blue", "colour=red", "colour=(missing)", "no_levels=(missing)"],
        "woe": [],
    }.get(name, ["colour", "no_levels"])
    pd.testing.assert_frame_equal(X, untouched)


@pytest.mark.parametrize("name", ENCODINGS)
def test_the_levels_that_a_dtype_lists_have_no_say(name):
    X, y = table()
    relisted = X.assign(colour=X["colour"].cat.set_categories(["test only", "red", "blue"]))
    expected = pd.DataFrame(make_encoder(name).fit(X, y).transform(X))
    for train, test in [(X, relisted), (relisted, X)]:
        encoded = make_encoder(name).fit(train, y).transform(test)
        pd.testing.assert_frame_equal(pd.DataFrame(encoded), expected)


def test_onehot_numbers_equal_scikit_learns():
    X = table()[0][["amount"]]
    reference = make_pipeline(SimpleImputer(strategy="median"), StandardScaler()).fit(X[:100])
    encoded = make_encoder("onehot").fit(X[:100]).transform(X[100:])
    np.testing.assert_allclose(encoded, reference.transform(X[100:]))


def test_columns_without_information_are_zero_whatever_comes_later():
    X = table()[0][["constant", "empty"]]
    assert not make_encoder("onehot").fit(X).transform(X.fillna(3) * 7).any()


@pytest.mark.parametrize("scale", [1e-310, 1e-200, 1e200, 1.7e308])
def test_onehot_does_not_depend_on_magnitude(scale):
    X = pd.DataFrame({"x": [-1, 1, 0.9, 1, np.nan]})
    expected = make_encoder("onehot").fit_transform(X)
    np.testing.assert_allclose(make_encoder("onehot").fit_transform(X * scale), expected)


@pytest.mark.parametrize("name", ["onehot", "ordinal"])
def test_huge_numbers_fit_float32_and_keep_their_order(name):
    X = pd.DataFrame({"x": [-1e308, -1e40, 0, 1e-9, 1e40, 1e308]})
    encoded = make_encoder(name).fit(X[2:4]).transform(X).astype(np.float32).ravel()
    assert np.isfinite(encoded).all()
    assert (np.diff(encoded) >= 0).all()
    assert len(set(encoded)) == {"onehot": 4, "ordinal": 6}[name]


def test_unseen_levels():
    train, test = levels("b", "a", "b"), levels("b", "new", None)
    onehot, ordinal, raw = (
        make_encoder(name).fit(train).transform(test) for name in ("onehot", "ordinal", "raw")
    )
    np.testing.assert_array_equal(onehot, [[0, 1], [0, 0], [0, 0]])
    np.testing.assert_array_equal(ordinal, [[1], [np.nan], [np.nan]])
    assert list(raw["c"].cat.categories) == ["a", "b"]
    assert list(raw["c"].cat.codes) == [1, -1, -1]


def test_ten_thousand_levels_are_pooled():
    X = levels(*map(str, range(10_000)), "zebra", "zebra", None)
    onehot = make_encoder("onehot").fit(X)
    assert list(onehot.get_feature_names_out()[28:]) == ["c=zebra", "c=(other)", "c=(missing)"]
    assert (onehot.transform(X).sum(axis=1) == 1).all()
    codes = make_encoder("ordinal").fit_transform(X)[:-1, 0]
    np.testing.assert_array_equal(np.unique(codes), np.arange(251))
    assert np.sum(codes == codes[-1]) == 2


def test_names_stay_distinct():
    X = levels("a", "(missing)", None).assign(**{"c=a": 1.0})
    assert len(set(make_encoder("onehot").fit(X).get_feature_names_out())) == 4


@pytest.mark.parametrize("name", ENCODINGS)
def test_memory_stays_near_one_copy_of_the_table(name):
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(20_000, 30))).add_prefix("x")
    make_encoder(name).fit(X[:50], np.arange(50) % 2)  # Imports are no part of the work.
    tracemalloc.start()
    make_encoder(name).fit(X, rng.random(len(X)) < 0.1).transform(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < (2.2 if name == "raw" else 1.3) * X.to_numpy().nbytes


def test_an_unknown_encoding_is_refused():
    with pytest.raises(InputError, match="Did you mean 'onehot'"):
        make_encoder("one-hot")
