"""The aims of `compare`, the tables that it takes, and which methods take part."""

import numpy as np
import polars as pl
import pytest
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from imbench import InputError, Method
from imbench.options import CompareOptions
from imbench.planning.one_table import plan_table
from imbench.planning.suite import only_datasets, validate_suite
from imbench.registry.discovery import Registry
from imbench.report.notes import aim_note
from imbench.storage.describing import describe_plan


@pytest.fixture(scope="module")
def loans(module_bench):
    return module_bench.table.assign(amount=np.arange(160) + 100.5)


def planned(table, y=None, registry=None, **options):
    target = {"target": "status"} if y is None else {}
    return plan_table(
        table,
        y,
        registry or Registry(),
        CompareOptions(**{"methods": "majority"} | target | options),
    )


@pytest.mark.parametrize(
    ("options", "metric", "words"),
    [
        ({}, "balanced_accuracy", "The aim is balanced_accuracy."),
        ({"metric": "roc_auc"}, "roc_auc", "so balanced_accuracy sets the threshold"),
        ({"cost_fp": "3"}, "expected_cost", "missed positive costs 1 and a false alarm costs 3"),
        ({"cost_fn": "amount"}, "expected_cost", "a missed positive costs its 'amount'"),
        ({"review": "2%"}, "recall_in_top", "among the 2% of rows"),
        ({"review": 0.025, "weight": "amount"}, "recall_in_top", "weighted by 'amount'"),
    ],
)
def test_the_aim_ranks_the_thresholded_variant_and_is_put_in_words(loans, options, metric, words):
    plan = planned(loans, **options)
    run = describe_plan(plan)
    assert (run.settings["metric"], run.variant) == (metric, "thresholded")
    assert words in aim_note(run) and "The positive label is 'bad'" in aim_note(run)
    assert ("amount" in plan.problems["DataFrame"].dataset.X) == ("amount" not in options.values())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"metric": "f1", "cost_fn": 5}, "one aim, not a metric and costs"),
        ({"review": "2%", "cost_fn": 5}, "one aim, not costs and a review budget"),
        ({"review": "2"}, "such as 2% or 0.02"),
        ({"review": "lots%"}, "such as 2% or 0.02"),
        ({"target": "region", "review": "2%"}, "review budget.*needs two classes"),
        ({"target": "region", "metric": "recall"}, "'recall' cannot be the aim"),
        ({"methods": "ensemble"}, "name some beside it"),
        ({"methods": "smote+ensemble,cart"}, "takes no sampler"),
    ],
)
def test_an_aim_or_a_method_that_cannot_be_followed_is_refused(loans, options, message):
    with pytest.raises(InputError, match=message):
        planned(loans, **options)


def test_arrays_and_other_frames_give_the_same_jobs(loans):
    X, y = loans[["income", "amount"]], loans["status"]
    tables = [X, X.to_numpy(), sparse.csr_array(X.to_numpy()), pl.from_pandas(X)]
    problems = [planned(table, y.to_numpy()).problems["DataFrame"] for table in tables]
    assert all((p.dataset.X.to_numpy() == X.to_numpy()).all() for p in problems)
    assert len({(*p.split_hashes, *p.seeds) for p in problems}) == 1


def test_a_method_without_its_library_is_skipped_by_a_pattern_and_refused_by_name(loans, caplog):
    registry = Registry()
    registry.add_method(Method("mine-1", LogisticRegression, requires=["absent|numpy"]), "a test")
    registry.add_method(Method("mine-2", "absent:Model", requires=["absent-library"]), "a test")
    assert list(planned(loans, registry=registry, methods="mine-*").contenders) == ["mine-1"]
    assert "left out: mine-2" in caplog.text
    with pytest.raises(InputError, match=r"not applicable.*pip install absent-library"):
        planned(loans, registry=registry, methods="mine-1,mine-2")


def test_some_of_a_suites_datasets_are_chosen_by_name_without_reading_the_rest(tmp_path):
    entries = [{"source": "offline:german"}, {"source": "a,b.csv"}, {"source": "x", "name": "own"}]
    suite, sources = validate_suite({"name": "s", "datasets": entries}, "s"), Registry().sources
    assert only_datasets(suite, "own, german", sources, tmp_path).datasets == suite.datasets[::2]
    assert only_datasets(suite, "a,b", sources, tmp_path).datasets == suite.datasets[1:2]
    with pytest.raises(InputError, match="Did you mean 'german'"):
        only_datasets(suite, ["germany"], sources, tmp_path)
