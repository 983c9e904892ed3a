"""Reading in batches gives the cells of reading the whole file."""

import gzip
import random

import numpy as np
import pandas as pd
import pytest

from imbench.data import limits
from imbench.data.readers import fields, raw
from imbench.data.readers.files import read_batches, read_file
from imbench.data.spec import DatasetSpec
from imbench.errors import InputError

SPEC = DatasetSpec(source="t")
ODD_LINES = [
    *("", "   ", ",,", "id,x,note", "900,1", "901,1,n,", '902,1,"two\nlines"', '903,1, "a,b"'),
    *("904,1,it's", '907,1,""', "Total,1,", "908,,é"),
]


def in_small_batches(monkeypatch, path, spec=SPEC, notes=None):
    with monkeypatch.context() as patch:
        patch.setattr(raw, "BATCH_CELLS", 60)
        patch.setattr(fields, "PART_CELLS", 20)
        frames = list(read_batches(path, spec, notes))
    assert all(frame.size <= 80 for frame in frames)
    return frames


@pytest.mark.parametrize("seed", range(16))
@pytest.mark.slow
def test_odd_lines_in_any_batch(tmp_path, monkeypatch, seed):
    rng = random.Random(seed)
    lines = [f"{n:03},{n / 4},n" for n in range(70)]
    for line in rng.sample(ODD_LINES, 3):
        lines.insert(rng.randrange(len(lines)), line)
    ending = rng.choice([[], ["Sum,9,", *[",,"] * 60]])
    text = "\n".join(["Loans", "id,x,note", *lines, *ending]).replace(",", rng.choice(",\t"))
    path = tmp_path / "t.csv.gz"
    path.write_bytes(gzip.compress(text.encode(rng.choice(["utf-8", "utf-16"]))))
    whole, notes = read_file(path, SPEC), []
    frames = in_small_batches(monkeypatch, path, notes=notes)
    pd.testing.assert_frame_equal(pd.concat(frames), whole.table.frame)
    assert tuple(notes) == whole.notes
    ids = whole.table.frame["id"]
    assert ids[ids < "1"].tolist() == [f"{n:03}" for n in range(70)]


@pytest.mark.parametrize(("late", "columns"), [("", ["a", "b"]), ("9", ["a", "b", ""])])
def test_an_unnamed_column_counts_if_any_batch_fills_it(tmp_path, monkeypatch, late, columns):
    (tmp_path / "t.csv").write_text("a,b,\n" + "1,2,\n" * 300 + f"1,2,{late}\n")
    assert all(
        list(frame) == columns for frame in in_small_batches(monkeypatch, tmp_path / "t.csv")
    )


@pytest.mark.parametrize("suffix", ["parquet", "feather"])
def test_columnar_files(tmp_path, monkeypatch, suffix):
    gaps = pd.array([2**60 + 1] * 49 + [None], "Int64")
    table = pd.DataFrame({"code": gaps, "x": np.arange(50) / 4, "kind": pd.Categorical(["a"] * 50)})
    table.index = pd.RangeIndex(100, 200, 2, name="id")
    path = tmp_path / f"t.{suffix}"
    options = {"row_group_size": 17} if suffix == "parquet" else {"chunksize": 17}
    getattr(table, f"to_{suffix}")(path, **options)
    for frame in (
        pd.concat(in_small_batches(monkeypatch, path)),
        read_file(path, SPEC).table.frame,
    ):
        pd.testing.assert_frame_equal(frame, table.reset_index())


@pytest.mark.parametrize("suffix", ["csv", "parquet", "xlsx"])
def test_categorical_columns_come_as_text(tmp_path, suffix):
    table = pd.DataFrame({"id": ["007", "010"], "shop": [12, 13], "x": [0.5, 1.5]})
    path = tmp_path / f"t.{suffix}"
    getattr(table, f"to_{suffix.replace('xlsx', 'excel')}")(path, index=False)
    (frame,) = read_batches(path, DatasetSpec(source="t", categorical=["id", "shop", "absent"]))
    assert frame[["id", "shop"]].to_numpy().tolist() == [["007", "12"], ["010", "13"]]


def test_a_table_without_rows_gives_its_columns(tmp_path):
    (tmp_path / "t.csv").write_text("a,b\n")
    assert [(list(f), len(f)) for f in read_batches(tmp_path / "t.csv", SPEC)] == [(["a", "b"], 0)]


def test_batches_come_before_the_file_is_read_and_beyond_the_row_limit(tmp_path, monkeypatch):
    (tmp_path / "t.csv").write_text("a,b\n" + "1,2\n" * 900 + "1,2,3\n")
    monkeypatch.setattr(limits, "ROWS", 5)
    monkeypatch.setattr(raw, "BATCH_CELLS", 60)
    monkeypatch.setattr(fields, "PART_CELLS", 200)
    frames = read_batches(tmp_path / "t.csv", SPEC)
    assert len(next(frames)) == 30
    with pytest.raises(InputError, match="Line 902 has 3 fields"):
        list(frames)
