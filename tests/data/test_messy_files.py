"""A table gives the same dataset however it was saved."""

import gzip

import pandas as pd
import pytest

from imbench.errors import InputError


def csv(table, **options):
    return table.to_csv(index=False, **options)


def with_line(table, place, line):
    lines = csv(table).splitlines()
    return "\n".join([*lines[:place], line, *lines[place:]])


def shouting(table):
    table.loc[::3, "status"] = table["status"].str.upper()
    table.loc[::5, "status"] = table["status"].str.title()
    return csv(table)


def grouped(table):
    swap = str.maketrans(",.", ".,")
    table["income"] = table["income"].map(lambda v: f"{v:,.2f} €".translate(swap), "ignore")
    return csv(table, sep=";", decimal=",")


SAVINGS = {
    "plain": csv,
    "tabs": lambda t: csv(t, sep="\t"),
    "bars": lambda t: csv(t, sep="|"),
    "semicolons": lambda t: csv(t, sep=";"),
    "decimal commas": lambda t: csv(t, sep=";", decimal=","),
    "quoted decimal commas": lambda t: csv(t, decimal=","),
    "grouped currency": grouped,
    "bom before quotes": lambda t: csv(t, quoting=1).encode("utf-8-sig"),
    "windows": lambda t: csv(t, lineterminator="\r\n").encode("cp1252"),
    "utf-16": lambda t: csv(t, sep="\t", lineterminator="\r\n").encode("utf-16"),
    "bare cr": lambda t: csv(t, lineterminator="\r"),
    "titles": lambda t: "Loan book\n\nExported by risk, 2024-01-05\n\n" + csv(t),
    "titles and crlf": lambda t: ("Loan book\n\n\n" + csv(t)).replace("\n", "\r\n"),
    "padded titles": lambda t: "Loan book,,,,,,\n,,,,,,\n" + csv(t),
    "separator hint": lambda t: "sep=;\n" + csv(t, sep=";"),
    "comment": lambda t: "# made by a, b, c, d and e\n" + csv(t),
    "numbering above": lambda t: "1,2,3,4,5,6,7\n" + csv(t),
    "empty rows": lambda t: with_line(t, 5, "\n,,,,,,\n   \n") + "\n\n,,,,,,\n",
    "repeated header": lambda t: with_line(t, 30, ",".join(t.columns)),
    "totals": lambda t: csv(t) + "Total,2900,100,3,,,15\n",
    "footnote": lambda t: csv(t) + "\nSource: our books\n",
    "spaces": lambda t: csv(t).replace(",", " , "),
    "spaces before quotes": lambda t: csv(t, quoting=1).replace(",", ", "),
    "trailing delimiter": lambda t: csv(t).replace("\n", ",\n"),
    "blank first column": lambda t: "," + csv(t).replace("\n", "\n,"),
    "line break in a name": lambda t: csv(t).replace("region", '"region\n"'),
    "target spellings": shouting,
    "question marks": lambda t: csv(t, na_rep="?"),
    "NA": lambda t: csv(t, na_rep="NA"),
    "dashes": lambda t: csv(t, na_rep="-"),
    "day first": lambda t: csv(t, date_format="%d/%m/%Y"),
    "month first": lambda t: csv(t, date_format="%m/%d/%y"),
    "month names": lambda t: csv(t, date_format="%b %d, %Y"),
}


@pytest.mark.parametrize("save", SAVINGS.values(), ids=SAVINGS)
def test_same_as_the_clean_table(load, applicants, save):
    clean = load(applicants, target="status")
    messy = load(save(applicants.copy()), target="status")
    pd.testing.assert_frame_equal(messy.X, clean.X)
    assert messy.rows.tolist() == list(range(60))
    assert (messy.fingerprint, messy.labels) == (clean.fingerprint, ("no", "yes"))


@pytest.mark.parametrize("saving", ["titles", "numbering above", "comment", "decimal commas"])
def test_the_header_is_found_without_the_targets_name(load, applicants, saving):
    messy = load(SAVINGS[saving](applicants), target="-1")
    assert messy.fingerprint == load(applicants, target="status").fingerprint


def test_gzip(load, applicants):
    packed = load(gzip.compress(csv(applicants, sep="\t").encode()), file="a.tsv.gz", target=-1)
    assert (packed.name, packed.fingerprint) == ("a", load(applicants, target=-1).fingerprint)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_far_down_a_file(load, encoding):
    text = "town,y\n" + "Bern,0\n" * 30_000 + "Genève,1\n"
    assert load(text.encode(encoding), target="y").X["town"].iloc[-1] == "Genève"


def test_other_code_pages_can_be_named(load):
    dataset = load("город,y\nОмск,0\nТверь,1\n".encode("cp1251"), target="y", encoding="cp1251")
    assert dataset.X["город"].tolist() == ["Омск", "Тверь"]


def test_the_header_can_be_stated(load):
    text = "5,9,1\n1,2,0\n3,4,1\n5,6,0\n"
    assert len(load(text, target=-1).y) == 4
    assert list(load(text, target=-1, header=1).X) == ["5", "9"]
    assert len(load("a,x\nb,y\nc,z\n", target=-1, positive="x", header="none").y) == 3


def test_what_was_skipped_is_noted(load):
    dataset = load("Report\n\ny,a,b\n0,1,2\n1,3\n,5,6\n0,7,8\n", target="y")
    assert dataset.rows.tolist() == [0, 1, 3]
    notes = " ".join(dataset.notes)
    assert all(words in notes for words in ("above the table", "line 5", "no value in 'y'"))


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (b"", {}, "empty"),
        ("a,y\n", {}, "no data rows"),
        ("y\n0\n1\n", {}, "No column is left"),
        ("a,b,y\n1,2,0\n1,2,5,1\n1,2,0\n", {}, "Line 3 has 4 fields"),
        ("a,b,y\n1,2,5,0\n1,2,5,1\n1,2,0\n", {}, "Line 2 has 4 fields"),
        ('y,a,b\n0,1,x\n1,2,"oak\n0,3,z\n1,4,z\n', {}, "quote in line 3 is not closed"),
        ('y,a,b\n0,1,"x"\n1,2,"oak\n0,3,z\n1,4,z"\n', {}, "quote before 'oak' is not closed"),
        ("a,b\n1,y\n2,n\n3,n\n", {}, "'y', which is not there"),
        ("a,y\n1,0\n", {"sheet": "Data"}, "no workbook"),
        ("a,y\n1,0\n", {"encoding": "klingon"}, "Unknown `encoding`"),
        (b"a,y\n\xe9,0\n", {"encoding": "utf-8"}, "cannot be decoded"),
        (bytes(range(256)) * 9, {}, "unknown format"),
        (gzip.compress(b"a,y\n1,0\n" * 99)[:-9], {"file": "t.csv.gz"}, "cannot be read"),
        (b"a,y\n", {"file": "t.xlsx"}, "workbook"),
        (b"a,y\n", {"file": "t.parquet"}, "Parquet"),
        (b"[]\n", {"file": "t.json"}, "unknown format"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_a_bad_file_is_refused_with_the_cause(load, content, options, message):
    with pytest.raises(InputError, match=f"Dataset .*{message}"):
        load(content, target="y", **options)


def test_a_missing_file_suggests_its_neighbour(load, tmp_path):
    (tmp_path / "loans.csv").touch()
    with pytest.raises(InputError, match=r"does not exist. Did you mean 'loans.csv'"):
        load("laons.csv", target="y")
