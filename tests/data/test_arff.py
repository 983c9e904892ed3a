"""ARFF as Weka writes and accepts it."""

import numpy as np
import pandas as pd
import pytest

from imbench.data.readers.files import read_file
from imbench.data.spec import DatasetSpec
from imbench.errors import InputError

HEAD = r"""@relation my table % of loans
@attribute 'owner\'s age' integer [0, 99] % in years
@attribute kind {'a b' "it's", 'x,\'y\'' , 5%}
@attribute class{no,yes}% the label
@DATA % from here
"""


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "t.arff").write_text(text)
        return read_file(tmp_path / "t.arff", DatasetSpec(source="t", **options))

    return read


def one_column(declaration, *cells):
    return "\n".join(["@relation r", f"@attribute x {declaration}", "@data", *cells])


@pytest.mark.parametrize(
    "row",
    [
        "1.5,'a b',yes",
        "1.5 , 'a b' , yes",
        '1.5\t"a b"\tyes',
        "1.5 'a b' yes % it's checked, twice",
        "1.5,'a b',yes%checked twice",
        "1.5,'a b',yes,{0.5}",
        "1.5,'a b',yes {2} % weighted",
        "{0 1.5, 2 yes}",
        "{0 1.5,1 'a b',2\tyes}, {3}",
    ],
)
def test_spellings_of_a_row(read, row):
    raw = read(HEAD + row)
    assert raw.table.frame.to_dict("records") == [
        {"owner's age": 1.5, "kind": "a b", "class": "yes"}
    ]
    assert bool(raw.notes) == (" {" in row or ",{" in row)


def test_escapes_percent_signs_and_gaps(read):
    frame = read(HEAD + "1,'x,\\'y\\'',no\n2, 'it\\'s', no\n3,5%,no\n4, , no\n").table.frame
    assert frame["kind"].dropna().tolist() == ["x,'y'", "it's", "5%"]


def test_sparse_rows_equal_dense_ones(read):
    rng = np.random.default_rng(0)
    columns = (["0", "0", "2.5", "?"], ["'a b'", "5%", "?"], ["no", "yes"])
    rows = [[rng.choice(values) for values in columns] for _ in range(60)]
    pairs = ([f"{i} {v}" for i, v in enumerate(row) if v != columns[i][0]] for row in rows)
    sparse = read(HEAD + "\n".join(f"{{{','.join(row)}}}" for row in pairs))
    dense = read(HEAD + "\n".join(map(",".join, rows)))
    pd.testing.assert_frame_equal(sparse.table.frame, dense.table.frame)


def test_a_huge_sparse_table_is_refused_before_any_row_is_read(read):
    head = "".join(f"@attribute a{place} real\n" for place in range(15_001))
    with pytest.raises(InputError, match="larger than the limit"):
        read(f"@relation r\n{head}@data\n" + "{not even a row}\n" * 40_000)


@pytest.mark.parametrize(
    ("pattern", "cell", "expected"),
    [
        ("yy-MM-dd", "19-01-28", "2019-01-28"),
        ("yy-MM-dd", "1950-01-28", "1950-01-28"),
        ("MM/dd/yyyy", "03/04/2020", "2020-03-04"),
        ("yyyyMMdd", "20200304", "2020-03-04"),
        (
            "\"yyyy-MM-dd'T'HH:mm:ss.SSSZ\"",
            "2020-03-04T05:06:07.250+0100",
            "2020-03-04 04:06:07.25",
        ),
        (r"'yyyy-MM-dd\'T\'HH'", "2020-03-04T05", "2020-03-04 05:00"),
        ("'EEE, d MMM yyyy h:mm a'", "'Wed, 4 Mar 2020 5:06 PM'", "2020-03-04 17:06"),
        ("HH:mm", "06:00", "1970-01-01 06:00"),
    ],
)
def test_the_date_pattern_is_followed(read, pattern, cell, expected):
    dates = read(one_column(f"date {pattern}", cell, "?")).table.frame["x"]
    assert dates.tolist() == [pd.Timestamp(expected, tz="UTC"), pd.NaT]


def test_codes_arrive_intact(read):
    codes = ["12345678901234567891", "12345678901234567892"]
    assert read(one_column("numeric", *codes)).table.frame["x"].tolist() == codes
    assert read(one_column("real", "007"), categorical="x").table.frame["x"].tolist() == ["007"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (one_column("date yyyy-MM-dd", "28.01.2019"), r"'x' holds '28.01.2019'.*'yyyy-MM-dd'"),
        (one_column("date yyyy-ww", "2019-04"), "holds 'ww'"),
        (one_column("real", "many"), r"'x' is declared numeric.*many"),
        (one_column("relational"), "of the type 'relational'"),
        (one_column("real", "1 2"), "line 4"),
        (one_column("real", "{3 1}"), "line 4"),
        (one_column("real", "{0}"), "line 4"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_bad_arff(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_arff_under_another_name(load):
    assert load(HEAD + "{2 yes}\n{}\n{}\n", file="export.txt").y.tolist() == [1, 0, 0]
