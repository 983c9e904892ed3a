"""The samplers that imbalanced-learn runs, against the library itself and on awkward tables."""

import warnings

import numpy as np
import pandas as pd
import pytest
from imblearn import over_sampling, under_sampling
from sklearn.cluster import KMeans
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier
from sklearn.preprocessing import scale
from sklearn.svm import SVC

from imbench import NotApplicable
from imbench.evaluation.fitting import encode_fold
from imbench.registry.building import build
from imbench_baselines import selection, smote_variants
from imbench_baselines.base import new_seed
from imbench_baselines.plugin import imbench_samplers
from imbench_baselines.resampling import SamplerWarning
from imbench_baselines.samplers import SMOTE, OverSampler, UnderSampler
from imbench_baselines.smote_cleaning import SMOTEENN, SMOTETomek

SEED = new_seed(np.random.RandomState(0))
SAMPLERS = {sampler.name: sampler for sampler in imbench_samplers()}
APART = np.r_[np.arange(30), 1000 + np.arange(12)][:, None] * 1.0, np.arange(42) >= 30


def standardised(weights=(0.8, 0.2)):
    X, y = make_classification(
        200, 5, n_informative=3, n_classes=len(weights), weights=list(weights), random_state=3
    )
    return scale(X), y


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (smote_variants.ADASYN, over_sampling.ADASYN()),
        (smote_variants.BorderlineSMOTE, over_sampling.BorderlineSMOTE()),
        (smote_variants.SVMSMOTE, over_sampling.SVMSMOTE(svm_estimator=SVC())),
        (
            smote_variants.KMeansSMOTE,
            over_sampling.KMeansSMOTE(kmeans_estimator=KMeans(8, random_state=SEED)),
        ),
    ],
)
def test_new_rows_are_the_librarys_in_any_units(ours, theirs):
    X, y = standardised()
    units = np.array([1, 1e6, 1e-6, 3, 5])
    rows, labels = ours(random_state=0).fit_resample(X * units, y)
    expected = theirs.set_params(random_state=SEED).fit_resample(X, y)
    np.testing.assert_allclose(rows / units, expected[0], atol=1e-9)
    np.testing.assert_array_equal(labels, expected[1])


def test_parents_are_recovered_from_their_tracers():
    rng = np.random.default_rng(0)
    a, b = rng.permutation(5000)[:2000].reshape(2, -1)
    gap, tracers = rng.uniform(-0.5, 1, 1000), smote_variants.row_tracers(5000)
    mixed = tracers[a] + gap[:, None] * (tracers[b] - tracers[a])
    expected = np.where(gap < 0.5, [a, b, gap], [b, a, 1 - gap])
    np.testing.assert_allclose(smote_variants.parents(mixed), expected, atol=1e-12)


@pytest.mark.parametrize("weights", [(0.8, 0.2), (0.6, 0.3, 0.1)])
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (selection.TomekLinks(), under_sampling.TomekLinks()),
        (selection.EditedNearestNeighbours(), under_sampling.EditedNearestNeighbours()),
        (
            selection.OneSidedSelection(random_state=0),
            under_sampling.OneSidedSelection(random_state=0),
        ),
        (selection.NearMiss(), under_sampling.NearMiss()),
        (
            selection.InstanceHardness(n_estimators=3, random_state=0),
            under_sampling.InstanceHardnessThreshold(
                estimator=RandomForestClassifier(3, min_samples_leaf=3), cv=3, random_state=0
            ),
        ),
    ],
)
def test_kept_rows_are_the_librarys(ours, theirs, weights):
    X, y = standardised(weights)
    theirs.fit_resample(X, y)
    kept = np.unique(theirs.sample_indices_)
    assert len(kept) < len(y)
    np.testing.assert_array_equal(ours.fit_resample(1000 * X, y)[0], 1000 * X[kept])


@pytest.mark.parametrize(
    ("both", "cleaner"),
    [(SMOTEENN, selection.EditedNearestNeighbours), (SMOTETomek, selection.TomekLinks)],
)
def test_a_combined_sampler_equals_its_chain(both, cleaner):
    X, y = standardised()
    chained = cleaner().fit_resample(*SMOTE(random_state=0).fit_resample(X, y))[0]
    np.testing.assert_array_equal(both(random_state=0).fit_resample(X, y)[0], chained)


@pytest.mark.parametrize(
    ("sampler", "sizes"),
    [(OverSampler, [80, 40, 40]), (SMOTE, [80, 40, 40]), (UnderSampler, [10, 10, 5])],
)
def test_the_ratio_holds_between_the_smallest_and_the_largest_of_several_classes(sampler, sizes):
    y = np.repeat([0, 1, 2], [80, 15, 5])
    assert list(np.bincount(sampler(0.5).fit_resample(np.arange(100)[:, None], y)[1])) == sizes


@pytest.mark.parametrize("name", SAMPLERS)
@pytest.mark.parametrize(
    ("encoding", "sizes"), [("onehot", [45, 12, 3]), ("ordinal", [59, 1]), ("raw", [12, 48])]
)
def test_rows_stay_valid_or_the_sampler_says_why_not(name, encoding, sizes):
    rng = np.random.default_rng(0)
    X = pd.DataFrame(
        {
            "amount": np.where(rng.random(60) < 0.3, np.nan, rng.normal(size=60)),
            "colour": pd.Categorical(rng.choice(np.array(["a", "b", "c", None]), 60)),
            "huge": rng.uniform(-1, 1, 60) * 1.7e308,
        }
    )
    y = np.arange(len(sizes)).repeat(sizes)
    fold, record = encode_fold(encoding, X, y, X), SAMPLERS[name]
    small = {"n_estimators": 2} if name == "instance-hardness" else {}
    sampler = build(record.sampler, record.params, small, fold.info, 0)
    if small and 1 in sizes:
        with pytest.raises(NotApplicable, match="two rows of each class"):
            sampler.fit_resample(fold.X_train, y)
        return
    with warnings.catch_warnings(record=True, action="always") as said:
        rows, labels = sampler.fit_resample(fold.X_train, y)
    assert len(labels) != len(y) or said
    assert set(labels) == set(y)
    assert not np.isinf(pd.DataFrame(rows).iloc[:, -1]).any()
    before, after = (pd.DataFrame(t).loc[:, fold.info.categorical] for t in (fold.X_train, rows))
    assert after.equals(before.iloc[sampler.sample_indices_].reset_index(drop=True))


@pytest.mark.parametrize("sampler", [smote_variants.ADASYN, smote_variants.BorderlineSMOTE])
def test_without_a_border_plain_smote_steps_in_and_says_so(sampler):
    with pytest.warns(SamplerWarning, match="used plain SMOTE"):
        assert list(np.bincount(sampler().fit_resample(*APART)[1])) == [30, 30]


@pytest.mark.parametrize("sampler", [selection.TomekLinks(), SMOTE(0.1), UnderSampler(0.1)])
def test_no_sampler_returns_its_input_in_silence(sampler):
    with pytest.warns(SamplerWarning, match="left the rows as they were"):
        assert len(sampler.fit_resample(*APART)[1]) == 42


def test_cleaning_never_removes_a_whole_class():
    y = np.zeros(40, int)
    y[[5, 15, 25]], y[-2:] = 1, 2
    with pytest.warns(SamplerWarning, match="whole class"):
        labels = selection.EditedNearestNeighbours().fit_resample(np.arange(40)[:, None], y)[1]
    assert list(np.bincount(labels)[1:]) == [3, 2]


def test_neighbourhood_cleaning_follows_its_rule_row_by_row():
    X, y = make_classification(200, 4, n_redundant=0, weights=[0.8], flip_y=0.2, random_state=0)
    X, dropped = (X - X.mean(axis=0)) / X.std(axis=0), set()
    for row in range(200):
        near = np.argsort(((X - X[row]) ** 2).sum(axis=1))[1:4]
        if (y[near] != y[row]).sum() >= 2:
            dropped |= set(near[y[near] == 0]) if y[row] else {row}
    sampler = selection.NeighbourhoodCleaning()
    sampler.fit_resample(X, y)
    assert set(range(200)) - set(sampler.sample_indices_) == dropped


@pytest.mark.parametrize("ratio", [0.2, 0.5, 1.0])
def test_near_miss_3_keeps_as_many_rows_as_its_ratio_says(ratio):
    X, y = make_classification(400, 4, weights=[0.9], flip_y=0, random_state=0)
    _, kept = selection.NearMiss(version=3, ratio=ratio).fit_resample(X, y)
    assert np.bincount(kept).tolist() == [round(y.sum() / ratio), y.sum()]
