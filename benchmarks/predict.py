"""`imbench predict` on a large CSV file, against Arrow's reader and the bare estimator."""

import pickle
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv

from benchmarks.commands import IMBENCH, time_python
from benchmarks.harness import Measurement, slowdown
from imbench.options import CompareOptions
from imbench.planning.one_table import plan_table
from imbench.registry.discovery import Registry
from imbench.running.workers import Workers
from imbench.searching.refitting import refit_method

ROWS, TRAINING_ROWS, NUMBERS, CATEGORIES = 1_000_000, 20_000, 24, 6
# It checks nothing and writes nothing. Its categories are coded as the model's encoder does.
PEER = """
import pickle, sys
import numpy as np, pyarrow.compute as pc
from pyarrow import csv

def numbers(column):
    is_text = column.type == "string"
    return (pc.index_in(column, column.unique().sort()) if is_text else column).to_numpy()

with open(sys.argv[1], "rb") as file:
    estimator = pickle.load(file)
table = csv.read_csv(sys.argv[2]).drop_columns("id")
estimator.predict_proba(np.column_stack([numbers(column) for column in table.columns]))
"""


def measurements(rows: int = ROWS) -> Iterator[Measurement]:
    with TemporaryDirectory() as temporary:
        model, estimator, table, out = (
            str(Path(temporary) / name) for name in ("model", "estimator", "rows.csv", "out.csv")
        )
        _write_model(model, estimator)
        new_rows = pa.table(_table(rows, seed=1).reset_index(names="id"))
        csv.write_csv(new_rows, table, csv.WriteOptions(quoting_style="none"))
        ours = time_python(*IMBENCH, "predict", model, table, "--to", out, "--id", "id")
        peer = time_python("-c", PEER, estimator, table)
    work = f"`imbench predict`, `lightgbm`, {rows:,} × {NUMBERS + CATEGORIES} from CSV"
    row = slowdown(work, "Arrow's reader and the bare estimator", ours, peer, 1.5)
    yield replace(row, quality="Ours reads ahead in a second thread")


def _table(rows: int, seed: int) -> pd.DataFrame:
    generator, regions = np.random.default_rng(seed), ["north", "south", "east", "west"]
    scores = {f"score{n}": generator.normal(size=rows).round(4) for n in range(NUMBERS // 2)}
    amounts = {f"amount{n}": generator.lognormal(5, 1, rows).round(2) for n in range(NUMBERS // 2)}
    codes = {f"region{n}": generator.integers(len(regions), size=rows) for n in range(CATEGORIES)}
    categories = {name: pd.Categorical.from_codes(own, regions) for name, own in codes.items()}
    return pd.DataFrame(scores | amounts | categories)


def _write_model(path: str, estimator_path: str) -> None:
    X = _table(TRAINING_ROWS, seed=0)
    noise = np.random.default_rng(2).normal(size=len(X))
    y = X["score0"] + X["score1"] * X["score2"] + (X["region0"] == "east") + noise > 3
    plan = plan_table(X, y, Registry(), CompareOptions(methods="lightgbm", trials=1, inner_folds=2))
    model = refit_method(plan, "lightgbm", next(iter(plan.problems)), "thresholded", (), Workers(1))
    model.save(path)
    Path(estimator_path).write_bytes(pickle.dumps(model.estimator_))
