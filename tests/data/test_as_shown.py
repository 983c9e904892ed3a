"""Files are read as their own programs show them, and new rows as the training table was."""

import numpy as np
import openpyxl
import pandas as pd
import pyreadstat
import pytest

from imbench.deployment.scoring.new_rows import NewRows

DAYS = [0.25, 1.5, 70.75, 0.5]
FLAGS = [0, 1, 0, 1]


def typed(dataset, table):
    rows = NewRows(dataset.schema, table)
    return pd.concat(map(rows.features, rows.batches())), rows.doubts()


@pytest.mark.parametrize(
    ("write", "display", "numbers", "days"),
    [
        ("write_sav", "DTIME11", np.multiply(DAYS, 86400), DAYS),
        ("write_sav", "TIME8", np.multiply(DAYS, 86400), DAYS),
        ("write_sav", "ADATE10", (141_428 + np.arange(4)) * 86400, range(4)),
        ("write_dta", "%tdDD/NN/CCYY", 3653 + np.arange(4), range(4)),
        ("write_dta", "%tcHH:MM", (3653 + np.array(DAYS)) * 86400_000, DAYS),
        ("write_dta", "%tm", [120, 121, 122, 132], [0, 31, 59, 365]),
        ("write_dta", "%tw", [520, 521, 572, 573], [0, 7, 365, 372]),
        ("write_xport", "DDMMYY10.", 3653 + np.arange(4), range(4)),
    ],
)
def test_dates_and_times_by_their_display_format(load, tmp_path, write, display, numbers, days):
    table = pd.DataFrame({"x": np.array(numbers, float), "y": FLAGS})
    getattr(pyreadstat, write)(table, tmp_path / "t", variable_format={"x": display})
    assert load("t", target="y").X["x"].tolist() == pytest.approx(list(days))


def test_excels_times_over_a_day_and_hidden_sheets(load, tmp_path):
    book = openpyxl.Workbook()
    hidden = book.create_sheet("old")
    hidden.sheet_state = "hidden"
    for row in [("x", "y"), *zip(DAYS, FLAGS, strict=True)]:
        book.active.append(row)
        book.active.cell(book.active.max_row, 1).number_format = "h:mm"
        hidden.append(row), hidden.append(row)
    book.save(tmp_path / "t.xlsx")
    assert load("t.xlsx", target="y").X["x"].tolist() == pytest.approx(DAYS)


@pytest.mark.parametrize("trained_on", [[1.0, 3, 5, 2], [1.0, 2, 4, 6]])
def test_value_labels_count_as_they_did_at_training(load, tmp_path, trained_on):
    def saved(name, **columns):
        labels = {"q": {1: "low", 3: "middle", 5: "high"}}
        pyreadstat.write_sav(pd.DataFrame(columns), tmp_path / name, variable_value_labels=labels)
        return tmp_path / name

    dataset = load(saved("t.sav", q=trained_on, y=FLAGS), target="y")
    for others in ([], [2, 4, 6]):
        assert typed(dataset, saved("new.sav", q=[1.0, *others]))[0]["q"][0] == dataset.X["q"][0]


@pytest.mark.parametrize("encoding", ["cp1250", "utf-8", "utf-16"])
def test_the_training_files_code_page_is_remembered(load, tmp_path, encoding):
    dataset = load("town,y\nŁódź,1\nOpole,0\n".encode("cp1250"), target="y", encoding="cp1250")
    (tmp_path / "new.csv").write_bytes("town,n\nŁódź,1\n".encode(encoding))
    assert typed(dataset, tmp_path / "new.csv")[0]["town"].tolist() == ["Łódź"]


def test_other_widths_of_letters_and_the_next_year_raise_no_doubt(load):
    table = {"kind": ["A1", "it's"] * 50, "year": [1994, 1995] * 50, "day": ["2024-01-02"] * 100}
    dataset = load(pd.DataFrame(table).assign(y=np.arange(100) % 3 == 0), target="y")
    new = {"ｋｉｎｄ": ["Ａ１", "it’s"] * 50, "year": 1996, "day": "２０２４－０１－０２"}
    X, doubts = typed(dataset, pd.DataFrame(new))
    assert (X[["kind", "day"]].equals(dataset.X[["kind", "day"]]), doubts) == (True, [])
