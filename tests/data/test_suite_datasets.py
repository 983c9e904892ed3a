import re
import tomllib
from importlib.resources import files
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, KFold, cross_val_predict

from imbench.data.sources import offline, rdatasets
from imbench.data.spec import DatasetSpec

pytestmark = pytest.mark.slow

MODULES = {"offline": offline, "rdatasets": rdatasets}
PUBLISHED = "real", "rare", "multiclass", "large", "standard", "credit", "imbalance", "hellinger"
SIZES = tomllib.loads(Path(__file__).with_name("catalogue_sizes.toml").read_text())


def suite_named(name):
    return tomllib.loads((files("imbench_suites") / f"{name}.toml").read_text("utf-8"))


def entry_of(spec):
    source, name = spec.source.split(":")
    return MODULES[source].entry(name)


@pytest.mark.parametrize(
    ("name", "datasets", "methods", "rows", "sample"),
    [
        ("real", 40, 50, 1_000, 10_000),
        ("multiclass", 20, 20, 1_000, 10_000),
        ("large", 4, 10, 30_000, None),
    ],
)
def test_a_suite_holds_enough_real_and_distinct_studies(name, datasets, methods, rows, sample):
    suite = suite_named(name)
    specs = [DatasetSpec(**keys) for keys in suite["datasets"]]
    assert len({entry_of(spec).study for spec in specs}) == len(specs) >= datasets
    assert len(set(suite["methods"])) == len(suite["methods"]) >= methods
    assert suite["variant"] == "thresholded"
    for spec in specs:
        entry, classes = entry_of(spec), SIZES[spec.source]["classes"]
        assert sum(classes) >= rows
        assert (len(classes) > 2) == (name == "multiclass")
        assert (spec.sample, spec.group, spec.time) == (sample, entry.group, entry.time)
        assert not entry.simulated


def test_rare_holds_rare_events_of_distinct_studies_with_all_their_positives():
    specs = [DatasetSpec(**keys) for keys in suite_named("rare")["datasets"]]
    assert len({entry_of(spec).study for spec in specs}) == len(specs) >= 20
    ratios = []
    for spec in specs:
        entry, (negatives, positives) = entry_of(spec), SIZES[spec.source]["classes"]
        assert (spec.sample, spec.group, spec.time) == (None, entry.group, entry.time)
        assert not entry.simulated and 2 * positives <= (spec.thin or negatives)
        ratios.append(negatives / positives)
    assert min(ratios) >= 20 and sum(ratio >= 100 for ratio in ratios) >= 5


@pytest.mark.parametrize("name", PUBLISHED)
def test_a_published_suite_names_each_method_and_the_base_of_each_pair(name):
    methods = suite_named(name)["methods"]
    assert not [method for method in methods if re.search(r"[*?\[]", method)]
    assert {method.split("+")[-1] for method in methods} <= set(methods)


# No task may hold copies of its cases, which a model could memorise.
TOO_MUCH = 0.06
SPLIT_AT_RANDOM = [
    spec["source"]
    for suite in PUBLISHED
    for spec in suite_named(suite)["datasets"]
    if not spec.keys() & {"group", "time"}
]


def gain_from_equal_rows(X, y):
    """The ROC AUC that a forest loses once rows with equal features must share a fold."""
    equal = pd.util.hash_pandas_object(X, index=False)
    if equal.duplicated().mean() < 0.03:
        return 0
    numbers = pd.get_dummies(X).to_numpy(float, na_value=np.nan)
    forest = RandomForestClassifier(15, min_samples_leaf=2, random_state=0)

    def area(kind, groups=None):
        folds = kind(3, shuffle=True, random_state=0)
        scores = cross_val_predict(
            forest, numbers, y, groups=groups, cv=folds, method="predict_proba"
        )
        return roc_auc_score(pd.get_dummies(y), scores)

    return area(KFold) - area(GroupKFold, equal)


@pytest.mark.parametrize("address", dict.fromkeys(SPLIT_AT_RANDOM))
def test_memorising_the_rows_of_a_task_does_not_pay(load, address):
    dataset = load(address, sample=10_000)
    assert gain_from_equal_rows(dataset.X, dataset.y) < TOO_MUCH


def test_it_pays_on_a_table_that_was_drawn_with_replacement(load):
    dataset = load("offline:german")
    rows = np.random.default_rng(0).integers(1000, size=1000)
    assert gain_from_equal_rows(dataset.X.iloc[rows], dataset.y[rows]) > TOO_MUCH
