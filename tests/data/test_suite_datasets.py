import re
import tomllib
from importlib.resources import files
from pathlib import Path

import pytest

from imbench.data.sources import offline, rdatasets
from imbench.data.spec import DatasetSpec

MODULES = {"offline": offline, "rdatasets": rdatasets}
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


@pytest.mark.parametrize(
    "name", ["real", "multiclass", "large", "standard", "credit", "imbalance", "hellinger"]
)
def test_a_published_suite_names_each_method_and_the_base_of_each_pair(name):
    methods = suite_named(name)["methods"]
    assert not [method for method in methods if re.search(r"[*?\[]", method)]
    assert {method.split("+")[-1] for method in methods} <= set(methods)
