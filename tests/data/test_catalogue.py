import tomllib
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import pytest

from imbench.data.loading import load_dataset
from imbench.data.sources import offline, rdatasets
from imbench.data.sources.catalogue import declarations
from imbench.data.spec import DatasetSpec
from imbench.registry.records import Source

pytestmark = pytest.mark.slow

MODULES = {"offline": offline, "rdatasets": rdatasets}
ENTRIES = {
    f"{source}:{name}": module.entry(name)
    for source, module in MODULES.items()
    for name in declarations(source)
}
SIZES = tomllib.loads(Path(__file__).with_name("catalogue_sizes.toml").read_text())
WIDE = {"offline:hiva", "offline:sylva"}


@pytest.mark.parametrize("address", sorted(ENTRIES.keys() - SIZES.keys() - WIDE))
def test_a_small_classic_loads_with_its_credit(load, address):
    dataset = load(address)
    assert 0 < dataset.y.mean() < 0.5
    assert all([dataset.origin, dataset.citation, dataset.description, dataset.domain])


@pytest.mark.parametrize("address", SIZES)
def test_a_task_has_its_rows_classes_and_features(address):
    source, name = address.split(":")
    entry, table = ENTRIES[address], MODULES[source].load(name)
    labelled = table.frame.dropna(subset=table.target)
    labels = labelled[table.target].astype(str).str.removesuffix(".0")
    classes = labels.isin(table.positive) if table.positive else labels
    assert classes.value_counts().tolist() == SIZES[address]["classes"]
    assert entry.dropped.keys() <= set(table.frame)

    # Typing every row of the large tables would take seconds.
    few = replace(table, frame=labelled.groupby(classes).head(200))
    dataset = load_dataset(DatasetSpec(source=address), {source: Source(source, lambda _: few)})
    assert len(dataset.labels) == len(SIZES[address]["classes"])
    assert len(dataset.X.columns) == SIZES[address]["features"]
    assert not {table.target, *entry.dropped} & set(dataset.X)
    assert (dataset.groups is None, dataset.times is None) == (not entry.group, not entry.time)
    assert (dataset.description, dataset.domain) == (entry.description, entry.domain)
    assert all([dataset.origin, dataset.citation])
    if column := entry.group or entry.time:
        assert labelled[column].notna().all()


@pytest.mark.parametrize("source", MODULES)
def test_no_name_is_declared_twice(source):
    names = [
        name
        for file in (files("imbench.data.sources") / "entries" / source).iterdir()
        for family, keys in tomllib.loads(file.read_text("utf-8")).items()
        for name in keys.get("members", [family])
    ]
    assert sorted(names) == list(declarations(source))
