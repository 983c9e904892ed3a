from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import imbench
from imbench.planning.lineup import declare_custom_methods, lineup
from imbench.planning.plan import plan_run
from imbench.planning.suite import IN_MEMORY, validate_suite
from imbench.registry.discovery import Registry
from imbench.report.publishing import publish_folder
from imbench.running.restoring import restore_plan
from imbench.storage.describing import describe_plan


def table(n_classes=2):
    rng, number = np.random.default_rng(0), np.arange(1200)
    y = np.where(number % 10 < n_classes, number % 10, 0)
    columns = {"x": rng.normal(y), "kind": rng.choice(list("abc"), len(y)), "who": number % 401}
    return pd.DataFrame(columns | {"y": y})


def plan(*sweeps, frame=None, seed=0, **entry):
    dataset = {"source": IN_MEMORY, "name": "t", "target": "y", **entry}
    content = {"name": "s", "methods": ["cart"], "seed": seed, "datasets": [dataset]}
    suite, registry = validate_suite(content | {"sweeps": sweeps}, "Suite"), Registry()
    declare_custom_methods(suite, registry, Path())
    return plan_run(
        suite, registry, lineup(suite, registry), Path(), table() if frame is None else frame
    )


def problems(change, *values, **options):
    return list(plan({"change": change, "values": values}, **options).problems.values())


@pytest.mark.parametrize("change", ["imbalance_ratio", "label_noise", "missing_values"])
def test_only_training_rows_change(change):
    original, swept = problems(change, 20 if change == "imbalance_ratio" else 0.3, group="who")
    clean, data = original.dataset, swept.dataset
    for before, after, inner in zip(original.outer, swept.outer, swept.inner, strict=True):
        assert np.array_equal(data.rows[after.test], clean.rows[before.test])
        assert np.array_equal(data.y[after.test], clean.y[before.test])
        pd.testing.assert_frame_equal(data.X.iloc[after.test], clean.X.iloc[before.test])
        assert set(data.rows[after.train]) <= set(clean.rows[before.train])
        for fold in inner:
            assert {*fold.train, *fold.test} == set(after.train)
            assert not set(data.groups[fold.train]) & set(data.groups[fold.test])


@pytest.mark.parametrize("n_classes", [2, 3])
def test_the_training_rows_have_the_ratio_asked_for(n_classes):
    for problem in problems("imbalance_ratio", 1, 4, 32, frame=table(n_classes))[1:]:
        sizes = np.bincount(problem.dataset.y[problem.outer[0].train])
        assert sizes.max() / sizes.min() == pytest.approx(problem.version.value)
        assert sizes.min() == 96 or sizes.max() == 960 - 96 * (n_classes - 1)


@pytest.mark.parametrize("n_classes", [2, 3])
def test_label_noise_grows_and_keeps_the_class_sizes(n_classes):
    original, *swept = problems("label_noise", 0.1, 0.25, frame=table(n_classes))
    clean, (some, more) = original.dataset.y, (p.dataset.y[1200:] for p in swept)
    assert np.array_equal(np.bincount(more), np.bincount(clean))
    assert np.mean(more[clean == 1] != 1) == 0.25
    assert np.array_equal(more[some != clean], some[some != clean])


def test_missing_values_grow_in_every_column():
    some, more = (p.dataset.X[1200:].isna() for p in problems("missing_values", 0.1, 0.4)[1:])
    assert more.mean().to_numpy() == pytest.approx(0.4, abs=0.04)
    assert not (some & ~more).any(axis=None)


def test_keys_cover_the_change_and_a_record_restores_them():
    sweeps = [{"change": c, "values": [0.1, 0.2]} for c in ("label_noise", "missing_values")]
    whole = plan(*sweeps, {"change": "imbalance_ratio", "values": [9, 15]})
    keys = {(job.dataset, job.split): job.key for job in whole.jobs()}
    assert len(set(keys.values())) == 7 * 5
    assert {job.key for job in plan().jobs()} == {keys["t", split] for split in range(5)}
    name = "t@label_noise=0.2"
    part = restore_plan(describe_plan(whole), [name], ["cart"], whole.registry, Path(), table())
    assert [j.key for j in part.jobs() if j.dataset == name] == [keys[name, n] for n in range(5)]


@pytest.mark.parametrize(
    ("sweep", "message"),
    [
        ({"change": "label_noise", "values": [10]}, "a share above 0 and below 1"),
        ({"change": "label_noise", "values": ["a"]}, "must be numbers"),
        ({"change": "imbalance_ratio", "values": [0.1]}, "at least 1"),
        ({"change": "imbalance_ratio", "values": [5, 5.0]}, "given twice"),
        ({"change": "imbalance_ratio", "values": [900]}, "t@imbalance_ratio=900' has too few"),
        ({"change": "label_noise", "values": [0.1], "datasets": ["tt"]}, "Did you mean 't'"),
        ({"method": "cart", "values": [1]}, "give either"),
        ({"method": "cart", "parameter": "max_dept", "values": [1]}, "Did you mean 'max_depth'"),
    ],
)
def test_a_wrong_sweep_is_refused(sweep, message):
    with pytest.raises(imbench.InputError, match=message):
        plan(sweep)


@pytest.mark.slow
def test_sweeps_are_run_published_and_reported(bench):
    sweeps = """
        [[sweeps]]
        change = "label_noise"
        values = [0.8]
        [[sweeps]]
        method = "cart"
        parameter = "max_depth"
        values = [1, 30]
    """
    results = imbench.run(bench.suite(["logistic"], trials=1, extra=sweeps), out="out", jobs=1)
    tables = results.tables(metric="roc_auc")
    scores = results.scores().query("variant == 'tuned'").groupby(["dataset", "method"])["roc_auc"]
    found = tables["sweeps"].set_index(["sweep", "method", "value"])["score"]
    assert found["label_noise", "logistic", "0"] == pytest.approx(
        scores.mean()["loans", "logistic"]
    )
    assert found["label_noise", "logistic", "0.8"] < found["label_noise", "logistic", "0"] - 0.1
    assert found["max_depth of cart", "cart", "30"] == pytest.approx(
        scores.mean()["loans", "cart@max_depth=30"]
    )
    assert set(tables["scores"]["dataset"]) == {"loans (mean of 2 versions)"}

    ranked_by = {"balanced_accuracy": results.metrics["balanced_accuracy"]}
    publish_folder(results.folder, Path("board"), ranked_by, compact=True)
    compact = imbench.paper("board", metric="roc_auc")
    pd.testing.assert_frame_equal(compact["sweeps"], tables["sweeps"])
    assert compact["rivals"]["low"].notna().all()
