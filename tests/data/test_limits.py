import gzip

import numpy as np
import openpyxl
import pandas as pd
import pytest

from imbench.data import limits
from imbench.errors import InputError

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet", "frame"])
@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [
        ("ROWS", 50, "more rows than the limit of 50"),
        ("COLUMNS", 6, "7 columns; the limit is 6"),
        ("LEVELS", 2, "Column 'region' has 3 different values"),
        ("UNPACKED_BYTES", 1000, "larger than the limit"),
    ],
)
def test_each_limit(load, applicants, tmp_path, monkeypatch, suffix, limit, value, message):
    path = tmp_path / f"t.{suffix}"
    if suffix != "frame":
        getattr(applicants, f"to_{suffix.replace('xlsx', 'excel')}")(path, index=False)
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(InputError, match=message):
        load(applicants if suffix == "frame" else path, target="status")


@pytest.mark.parametrize(("block", "message"), [(b"0\n", "more rows"), (b"00", "line is longer")])
def test_unpacking_stops_at_the_limit(load, block, message):
    gigabyte = gzip.compress(block * 5_000_000) * 100
    with pytest.raises(InputError, match=message):
        load(gigabyte, file="t.csv.gz", target=0)


def test_only_filled_cells_count_towards_a_sheets_size(load, tmp_path):
    book = openpyxl.Workbook()
    for row in (["a", "y"], [1, 0], [2, 1]):
        book.active.append(row)
    book.active["XFD100000"].number_format = "0.0"
    book.save(tmp_path / "t.xlsx")
    assert len(load("t.xlsx", target="y").y) == 2
    book.active["XFD100000"] = 1
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(InputError, match="larger than the limit"):
        load("t.xlsx", target="y")


def test_ten_thousand_levels_stay_one_small_column(load):
    rows = np.arange(30_000)
    X = load(
        pd.DataFrame({"shop": [f"s{n % 10_000}" for n in rows], "y": rows % 7 == 0}), target="y"
    ).X
    assert X["shop"].nunique() == 10_000
    assert X.memory_usage(deep=True).sum() < 2_000_000
