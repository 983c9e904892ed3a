"""Every report knows what the splits followed, wherever the column was named."""

import pytest

import imbench

pytestmark = pytest.mark.slow

SOURCE = """
import pandas as pd
from imbench import Source, Table, hookimpl

@hookimpl
def imbench_sources():
    def load(by):
        return Table(pd.read_csv("loans.csv"), target="status", **{by: "month"})

    return [Source("bank", load)]
"""
SUITE = """
name = "bank"
methods = ["cart", "majority"]
splits = {{ folds = 2 }}
tuning = {{ trials = 1, inner_folds = 2 }}
datasets = [{{ source = "bank:{by}" }}]
"""


@pytest.mark.parametrize(
    ("by", "in_paper", "on_site"),
    [
        ("time", "2 test periods later than", "forward in time (the column &#39;month&#39;)"),
        ("group", "grouped 2-fold", "one group (the column &#39;month&#39;)"),
    ],
)
def test_a_column_that_the_source_names_is_reported(bench, by, in_paper, on_site):
    bench.table.assign(month=bench.table.index // 8).to_csv("loans.csv", index=False)
    plugin, suite = bench.write("bank.py", SOURCE), bench.write("bank.toml", SUITE.format(by=by))
    imbench.run(suite, plugin=plugin, out=bench.out, jobs=1)

    imbench.paper(bench.out, to="paper")
    assert in_paper in (bench.folder / "paper/protocol.tex").read_text()
    imbench.publish(bench.out, to="board", compact=True)
    assert any(on_site in page.read_text() for page in (bench.folder / "board").rglob("*.html"))
