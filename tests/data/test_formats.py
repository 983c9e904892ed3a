import numpy as np
import pandas as pd
import pytest

from imbench.errors import InputError

KEEL = """@relation tiny
@attribute Id integer [1, 4]
@attribute Sex {M, F, I}
@attribute Doors{2,4}
@attribute Length real [0.075, 0.815]
@attribute Class  {positive, negative}
ROLES
@data
1, M, 2, 0.455,negative
2, F, 4, <null>, positive
3, I, 4, 5.0E-4,negative
4, I, 2, ?, negative
"""

ARFF = """% A long comment, with 'quotes'
@RELATION tiny
@attribute 'checking status' { '<0', '0<=X<200', 'no checking', unused}
@attribute\tsick\t{f,t}
@attribute TBG real
@attribute count integer
@attribute seen date "yyyy-MM-dd"
@attribute class {1,0}
@data
'<0',f,?,1.5,1970-01-02,0
% between rows
'no checking', t, ?, 2, 1970-01-03, 1
?,f,?,3,?,0
"""


@pytest.mark.parametrize(
    ("roles", "features"),
    [
        ("@inputs Sex, Doors, Length\n@outputs Class", ["Sex", "Doors", "Length"]),
        ("@input Sex,Doors,Length\n@output Class", ["Sex", "Doors", "Length"]),
        ("@outputs Class", ["Id", "Sex", "Doors", "Length"]),
        ("", ["Id", "Sex", "Doors", "Length"]),
    ],
)
def test_keel(load, roles, features):
    dataset = load(KEEL.replace("ROLES", roles), file="tiny.dat")
    assert list(dataset.X) == features
    assert dataset.X["Doors"].tolist() == ["2", "4", "4", "2"]
    np.testing.assert_array_equal(dataset.X["Length"], [0.455, np.nan, 0.0005, np.nan])
    assert (dataset.y.tolist(), dataset.labels) == ([0, 1, 0, 0], ("negative", "positive"))


def test_arff(load):
    dataset = load(ARFF, file="tiny.arff")
    assert list(dataset.X["checking status"].cat.categories) == ["<0", "no checking"]
    assert dataset.X["sick"].tolist() == ["f", "t", "f"]
    np.testing.assert_array_equal(
        dataset.X[["TBG", "count", "seen"]].T, [[np.nan] * 3, [1.5, 2, 3], [1, 2, np.nan]]
    )
    assert (dataset.y.tolist(), dataset.labels) == ([0, 1, 0], (0, 1))


def test_sparse_arff(load):
    text = "@relation s\n@attribute a real\n@attribute c {n,p}\n@data\n{0 2}\n{1 p}\n{}\n"
    dataset = load(text, file="s.arff")
    assert (dataset.X["a"].tolist(), dataset.y.tolist()) == ([2, 0, 0], [0, 1, 0])


def test_bad_arff_names_the_attribute(load):
    with pytest.raises(InputError, match="'checking status' does not declare '5%'"):
        load(ARFF + "'5%',f,?,3,?,0\n", file="tiny.arff")


@pytest.mark.parametrize("separator", [" ", "    ", ",", ", ", " \t"])
def test_headerless_uci(load, separator):
    rows = ["AAT_ECOLI 0.49 A11 cp", "ACEA 0.07 A12 imU", "ACEK 0.56 A11 im", "ACKA 0.59 A14 cp"]
    text = "\n".join(row.replace(" ", separator) for row in rows) + "\n\n"
    dataset = load(text, file="e.data", target="-1", positive="imU", drop=["0"])
    assert dataset.X.to_dict("list") == {
        "1": [0.49, 0.07, 0.56, 0.59],
        "2": ["A11", "A12", "A11", "A14"],
    }
    assert (dataset.y.tolist(), dataset.labels) == ([0, 1, 0, 0], ("not imU", "imU"))


def test_headerless_words(load):
    dataset = load("e,x,s\np,b,y\ne,x,y\n", file="mushroom.data", target=0)
    assert dataset.y.tolist() == [0, 1, 0]


@pytest.mark.parametrize("suffix", ["xlsx", "parquet"])
def test_binary_formats_equal_the_frame(load, applicants, tmp_path, suffix):
    path = tmp_path / f"loans.{suffix}"
    (applicants.to_excel if suffix == "xlsx" else applicants.to_parquet)(path, index=False)
    dataset, clean = load(path, target="status"), load(applicants, target="status")
    pd.testing.assert_frame_equal(dataset.X, clean.X)
    assert (dataset.name, dataset.fingerprint) == ("loans", clean.fingerprint)


def test_a_named_parquet_index_is_a_column(load, applicants, tmp_path):
    applicants.set_index("region").to_parquet(tmp_path / "t.parquet")
    assert "region" in load("t.parquet", target="status").X


def test_text_named_xls(load):
    assert load("a\ty\n1\t0\n2\t1\n", file="export.xls", target="y").X["a"].tolist() == [1, 2]


@pytest.fixture
def workbook(tmp_path):
    data = [
        [None, None, 1, 2, None, 3],
        ["AC", None, "LB", "AC", None, "NSP"],
        *([row, None, 120 + row, row / 10, None, 1 + row % 3] for row in range(9)),
        [None] * 6,
        [36, None, None, "max", None, None],
    ]
    with pd.ExcelWriter(tmp_path / "book.xlsx") as writer:
        for name, rows in {"About": [["NSP", "the class"]], "Data": data, "Empty": []}.items():
            pd.DataFrame(rows).to_excel(writer, sheet_name=name, header=False, index=False)
    return "book.xlsx"


@pytest.mark.parametrize("sheet", [None, "Data", "data", 1, "1"])
def test_a_workbook_as_found(load, workbook, sheet):
    dataset = load(workbook, target="NSP", positive="3", sheet=sheet)
    assert list(dataset.X.dtypes.items()) == [("AC", float), ("LB", float), ("AC.1", float)]
    assert dataset.y.tolist() == [0, 0, 1] * 3


@pytest.mark.parametrize(
    "choice", [{"keep": "C:D"}, {"keep": "LB:AC.1"}, {"keep": "2:-1"}, {"drop": ["A:B"]}]
)
def test_column_ranges(load, workbook, choice):
    assert list(load(workbook, target="NSP", positive=3, **choice).X) == ["LB", "AC.1"]


def test_an_unknown_sheet(load, workbook):
    with pytest.raises(InputError, match="Did you mean 'Data'"):
        load(workbook, target="NSP", sheet="Date")
