"""Formats besides delimited text and ARFF, and what is no table at all."""

import bz2
import gzip
import io
import json
import lzma
import pickle
import zipfile

import numpy as np
import pandas as pd
import pyarrow as pa
import pyreadstat
import pytest
from pyarrow import feather, parquet

from imbench.errors import InputError


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


WRITERS = {
    "feather": lambda table, path: table.to_feather(path),
    "parquet": lambda table, path: table.to_parquet(path),
    "xlsx": lambda table, path: table.to_excel(path, index=False),
    "jsonl": lambda t, path: t.to_json(path, orient="records", lines=True, date_format="iso"),
    "json": lambda t, path: t.to_json(path, orient="records", lines=True, date_format="iso"),
    "dta": lambda table, path: table.to_stata(path, write_index=False),
    "118.dta": lambda table, path: table.to_stata(path, write_index=False, version=118),
    "sav": pyreadstat.write_sav,
    "xpt": pyreadstat.write_xport,
}


@pytest.mark.parametrize("suffix", WRITERS)
def test_each_format_equals_the_frame_also_when_packed(load, applicants, tmp_path, suffix):
    table, path = applicants.drop(columns="owner"), tmp_path / f"loans.{suffix}"
    WRITERS[suffix](table, path)
    clean, content = load(table, target="status"), path.read_bytes()
    for dataset in (
        load(path, target="status"),
        load(zipped({path.name: content}), file="download.zip", target="status"),
        load(gzip.compress(content), file=f"{path.name}.gz", target="status"),
    ):
        pd.testing.assert_frame_equal(dataset.X, clean.X)
        assert dataset.labels == ("no", "yes")


@pytest.mark.parametrize("suffix", ["feather", "dta", "sav", "xpt"])
def test_a_file_cut_short_is_refused(load, applicants, tmp_path, suffix):
    path = tmp_path / f"loans.{suffix}"
    WRITERS[suffix](applicants.drop(columns="owner"), path)
    with pytest.raises(InputError, match="cannot be read"):
        load(path.read_bytes()[:300], file=path.name, target="status")


def test_a_zip_may_hold_more_than_its_table(load):
    members = {"d/": "", "d/t.data": "e,x\np,b\ne,y\n", "d/t.names": "", "__MACOSX/d/._t.data": ""}
    dataset = load(zipped(members | {"README.txt": "Hello"}), file="t.data.zip", target=0)
    assert (dataset.name, dataset.y.tolist()) == ("t", [0, 1, 0])


@pytest.mark.parametrize(
    ("members", "message"), [({}, "no table"), ({"a.csv": "", "b.csv": ""}, "'a.csv', 'b.csv'")]
)
def test_a_zip_without_exactly_one_table(load, members, message):
    with pytest.raises(InputError, match=message):
        load(zipped(members), file="t.zip", target=0)


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("t.bin", np.random.default_rng(0).bytes(4000)),
        ("t.joblib", pickle.dumps(np.arange(99.0))),
        ("t.db", b"SQLite format 3\0" + bytes(4000)),
        ("t.npy", b"\x93NUMPY\1\0" + bytes(5_000_000)),
        ("t.rds", gzip.compress(b"X\n" + bytes(99), mtime=1_798_300_000)),
        ("t.rda", bz2.compress(b"RDX3\n" + bytes(99))),
        ("t.RData", lzma.compress(b"RDX3\n" + bytes(99))),
        ("t.png", b"\x89PNG\r\n\x1a\n" + bytes(99)),
        ("t.pages", zipped({"Index/Document.iwa": "a"})),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_binary_files_are_an_unknown_format(load, file, content):
    with pytest.raises(InputError, match="unknown format") as refusal:
        load(content, file=file, target=0)
    assert "`encoding`" not in str(refusal.value)


def test_whole_numbers_in_spss_stay_whole(load, tmp_path):
    pyreadstat.write_sav(pd.DataFrame({"x": [0.5, 1e30, 2], "y": [0, 1, 0]}), tmp_path / "t.sav")
    dataset = load("t.sav", target="y")
    assert (repr(dataset.labels), dataset.X["x"].tolist()) == ("(0, 1)", [0.5, 1e30, 2])


def test_value_labels_name_the_categories(load, tmp_path):
    table = pd.DataFrame({"area": [1, 2, 3, 4], "age": [30, 41, 52, 99], "y": [0, 1, 0, 0]})
    labels = {"area": {1: "N", 2: "S", 3: "S"}, "age": {99: "refused"}, "y": {0: "paid", 1: "lost"}}
    pyreadstat.write_sav(table, tmp_path / "t.sav", variable_value_labels=labels)
    dataset = load("t.sav", target="y")
    assert dataset.X.to_dict("list") == {"area": ["N", "S", "S (3)", "4"], "age": [30, 41, 52, 99]}
    assert dataset.labels == ("paid", "lost")
    assert "'refused' for 99" in dataset.notes[0]


@pytest.mark.parametrize("suffix", ["parquet", "feather", "jsonl"])
def test_long_codes_with_gaps_keep_every_digit(load, tmp_path, suffix):
    codes = [2**60 + 1, None, 2**60 + 2]
    table = pa.table({"card": codes, "zip": ["007", "07", "7"], "y": [0, 1, 0]})
    path = tmp_path / f"t.{suffix}"
    if suffix == "jsonl":
        path.write_text("\n".join(map(json.dumps, table.to_pylist())))
    else:
        (parquet.write_table if suffix == "parquet" else feather.write_feather)(table, path)
    X = load(path, target="y", categorical=["card", "zip"]).X
    assert X["card"].dropna().tolist() == [str(codes[0]), str(codes[2])]
    assert X["zip"].tolist() == ["007", "07", "7"]


def test_json_lines_may_leave_out_keys_and_mix_types(load):
    text = '{"y": true, "a": 1}\n\n{"b": "x", "y": false, "a": "2.5"}\n{"y": false, "a": null}\n'
    dataset = load(text, file="t.ndjson", target="y")
    np.testing.assert_array_equal(dataset.X["a"], [1, 2.5, np.nan])
    assert (dataset.X["b"].isna().tolist(), dataset.labels) == ([True, False, True], (False, True))
    with pytest.raises(InputError, match="Line 5 is not a whole JSON object"):
        load(text + '{"y": tr', file="t.ndjson", target="y")


@pytest.mark.parametrize("options", [{}, {"target": 0, "header": "none"}, {"delimiter": " "}])
def test_libsvm(load, options):
    dataset = load("# made up\n-1 1:10 2:30\n+1 3:.5e1 # one\n-1\n", file="t.txt", **options)
    assert dataset.X.to_dict("list") == {"f1": [10, 0, 0], "f2": [30, 0, 0], "f3": [0, 5, 0]}
    assert dataset.labels == (-1, 1)


def test_libsvm_pairs_that_could_be_clock_times(load):
    assert load("0 1:10 2:30\n1 1:15 2:45\n", file="t").X["f2"].tolist() == [30, 45]
    text = "0 9:10\n1 12:45\n0 18:45\n"
    with pytest.raises(InputError, match="LIBSVM pairs or clock times"):
        load(text, file="t.txt", target=0)
    assert load(text, file="t.libsvm").X["f9"].tolist() == [10, 0, 0]
    assert load(text, file="t.txt", target=0, delimiter=" ").X["1"].tolist()[1:] == [
        17 / 32,
        25 / 32,
    ]
    assert load("y at\n" + text, file="t.txt", target="y").X["at"].tolist()[1:] == [
        17 / 32,
        25 / 32,
    ]


@pytest.mark.parametrize(
    ("rows", "message"), [("1 2:1 1:1\n", "as LIBSVM rows"), ("1 999999999:1\n", "the limit")]
)
def test_bad_libsvm(load, rows, message):
    with pytest.raises(InputError, match=message):
        load("0 1:1\n" + rows, file="t.txt")


@pytest.mark.parametrize("rows", ["no 1:10 2:30\nyes 1:11 2:40\n", "0,1:10,2:30\n1,1:11,2:40\n"])
def test_libsvm_with_other_labels_or_gaps_is_refused(load, rows):
    with pytest.raises(InputError, match="as LIBSVM rows"):
        load(rows, target=0)


DECLARING = "@relation r\n@attribute area {NA,EU,null}\n@attribute y {0,1}\n@data\n"


@pytest.mark.parametrize("suffix", ["arff", "dat", "parquet", "feather", "dta"])
def test_a_declared_category_keeps_its_name(load, tmp_path, suffix):
    table = pd.DataFrame({"area": pd.Categorical(["NA", "EU", "null", None]), "y": [0, 1, 0, 0]})
    path = tmp_path / f"t.{suffix}"
    if suffix in WRITERS:
        WRITERS[suffix](table, path)
    else:
        path.write_text(DECLARING + table.to_csv(index=False, header=False, na_rep="?"))
    area = load(path, target="y").X["area"]
    assert area.dropna().to_dict() == {0: "NA", 1: "EU", 2: "null"}


def test_nested_columns_are_named_and_can_be_dropped(load, tmp_path):
    table = pa.table({"tags": [[1], [2, 3], None], "x": [1, 2, 3], "y": [0, 1, 0]})
    parquet.write_table(table, tmp_path / "t.parquet")
    (tmp_path / "t.jsonl").write_text("\n".join(map(json.dumps, table.to_pylist())))
    for file in ("t.parquet", "t.jsonl"):
        with pytest.raises(InputError, match="'tags'"):
            load(file, target="y")
        assert list(load(file, target="y", drop="tags").X) == ["x"]
