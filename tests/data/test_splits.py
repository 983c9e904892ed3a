import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import StratifiedKFold, TimeSeriesSplit

from imbench.data.spec import SplitSpec
from imbench.data.splits import inner_splits, outer_splits
from imbench.errors import InputError


@pytest.fixture
def make(load):
    def make(seed=0, rows=300, positives=61, **options):
        rng = np.random.default_rng(seed)
        frame = pd.DataFrame(
            {
                "x": rng.normal(size=rows),
                "customer": [f"c{number}" for number in rng.geometric(0.03, rows)],
                "month": rng.integers(0, 25, rows),
                "y": rng.permutation(rows) < positives,
            }
        )
        return load(frame, target="y", **options)

    return make


def test_kfold_is_stratified_like_scikit_learns(make):
    dataset = make()
    splits = outer_splits(dataset, SplitSpec(folds=4, repeats=3), 0)
    expected = sorted(dataset.y[t].sum() for _, t in StratifiedKFold(4).split(dataset.X, dataset.y))
    for start in (0, 4, 8):
        repeat = splits[start : start + 4]
        assert sorted(np.concatenate([split.test for split in repeat])) == list(range(300))
        assert sorted(dataset.y[split.test].sum() for split in repeat) == expected
    assert all(sorted([*split.train, *split.test]) == list(range(300)) for split in splits)
    assert len({split.fingerprint for split in splits}) == 12


def test_the_seed_decides_and_more_repeats_keep_the_first(make):
    def fingerprints(seed, repeats):
        return [s.fingerprint for s in outer_splits(make(), SplitSpec(repeats=repeats), seed)]

    assert fingerprints(0, 2)[:5] == fingerprints(0, 1) != fingerprints(-1, 1)


def test_holdout(make):
    dataset = make()
    splits = outer_splits(dataset, SplitSpec(kind="holdout", repeats=5), 0)
    assert {(len(s.train), len(s.test), dataset.y[s.test].sum()) for s in splits} == {(210, 90, 18)}
    assert len({split.fingerprint for split in splits}) == 5


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kind", ["group", "kfold", "holdout"])
def test_groups_never_straddle(make, kind, seed):
    dataset, spec = make(seed, group="customer"), SplitSpec(kind=kind, repeats=2)
    assert "customer" not in dataset.X
    for outer in outer_splits(dataset, spec, seed):
        assert 8 <= dataset.y[outer.test].sum() <= 22
        inner = inner_splits(dataset, outer.train, spec, 3, seed)
        assert sorted(np.concatenate([split.test for split in inner])) == outer.train.tolist()
        for split in (outer, *inner):
            assert not set(dataset.groups[split.train]) & set(dataset.groups[split.test])


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kind", ["time", "holdout"])
def test_training_rows_are_strictly_earlier(make, kind, seed):
    dataset, spec = make(seed, time="month"), SplitSpec(kind=kind, folds=2)
    assert "month" not in dataset.X
    for outer in outer_splits(dataset, spec, seed):
        inner = inner_splits(dataset, outer.train, spec, 2, seed)
        assert all({*split.train, *split.test} <= set(outer.train) for split in inner)
        for split in (outer, *inner):
            assert dataset.times[split.train].max() < dataset.times[split.test].min()


def test_time_folds_equal_scikit_learns_without_ties(load):
    days = pd.date_range("2020-01-01", periods=60).strftime("%d.%m.%Y")
    spec = SplitSpec(kind="time", column="day")
    dataset = load(
        pd.DataFrame({"x": 1, "day": days, "y": [0, 0, 1] * 20}), target="y", splits=spec
    )
    ours = [(s.train.tolist(), s.test.tolist()) for s in outer_splits(dataset, spec, 0)]
    assert ours == [(a.tolist(), b.tolist()) for a, b in TimeSeriesSplit(5).split(days)]


@pytest.mark.parametrize(
    ("options", "spec", "message"),
    [
        ({"positives": 4}, {}, "'table' .* 5 folds: 4 of 300 rows are positive.*fewer `folds`"),
        ({"positives": 1}, {"kind": "holdout"}, "1 of 300 rows"),
        ({"positives": 3, "group": "customer"}, {"kind": "group"}, r"in \d groups"),
        ({"time": "month"}, {"kind": "time", "folds": 40}, "different times"),
        ({}, {"folds": 10**9}, "fewer `folds`"),
        ({}, {"kind": "time"}, 'time = "COLUMN"'),
        ({"time": "month", "group": "customer"}, {}, "both a group and a time"),
    ],
)
def test_refusals(make, options, spec, message):
    with pytest.raises(InputError, match=message):
        outer_splits(make(**options), SplitSpec(**spec), 0)


def test_too_few_for_the_inner_folds(make):
    dataset, spec = make(positives=4), SplitSpec(folds=2)
    with pytest.raises(InputError, match=r"3 inner folds.*2 of 150.*`inner_folds`"):
        inner_splits(dataset, outer_splits(dataset, spec, 0)[0].train, spec, 3, 0)


def test_time_columns_need_an_order_and_every_value(load):
    frame = pd.DataFrame({"x": [1, 2], "y": [0, 1]})
    assert load(frame.assign(t=["2021-Q1", "2020-Q4"]), target="y", time="t").times.tolist() == [
        1,
        0,
    ]
    with pytest.raises(InputError, match="no order"):
        load(frame.assign(t=["spring", "autumn"]), target="y", time="t")
    for role in ("time", "group"):
        with pytest.raises(InputError, match=f"{role} column 't' is missing in 1"):
            load(frame.assign(t=[1, None]), target="y", **{role: "t"})


@pytest.mark.parametrize(
    ("keys", "splits"),
    [
        ({"least_positives": 61}, 3),
        ({"least_positives": 62}, 6),
        ({"least_positives": 62, "repeats": 4}, 12),
        ({"least_positives": 100, "kind": "holdout", "test_size": 0.5}, 4),
    ],
)
def test_few_positives_are_tested_again(make, keys, splits):
    assert len(outer_splits(make(), SplitSpec(folds=3, **keys), 0)) == splits
