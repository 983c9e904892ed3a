import json
import warnings

import numpy as np
import pandas as pd
import polars as pl
import pytest

from imbench.data.arrays import with_column
from imbench.data.loading import load_dataset
from imbench.data.schema import RowCheck, TableSchema
from imbench.data.spec import DatasetSpec
from imbench.errors import InputError, InputWarning

pytestmark = pytest.mark.filterwarnings("error::imbench.errors.InputWarning")
rng = np.random.default_rng(0)
RATES = pd.Series(rng.uniform(5, 25, 90).round(2))
SHARES = (RATES / 100).round(4)
SMALL = pd.Series(rng.uniform(0, 3, 90).round(3))
FLAGS = pd.Series(rng.random(90) < 0.4)
DAYS = pd.Series(pd.date_range("2020-01-01", periods=90, freq="3D"))
ZIPS = pd.Series(rng.choice(["01234", "00007", "99999"], 90))
ACCOUNTS = pd.Series(2**60 + np.arange(90) % 3)
WORDS = pd.Series(rng.choice(["rent", "own", "other"], 90))


def trained_on(column, **options):
    frame = pd.DataFrame({"x": column, "y": np.arange(len(column)) % 2})
    return load_dataset(DatasetSpec(source="t", target="y", **options), {}, frame=frame)


def scored(dataset, column):
    """The features and the warnings, which must be the same from a record and in batches."""
    raw = pd.DataFrame({"x": column})
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        whole = dataset.schema.apply(raw)["x"]
    record = json.dumps(dataset.schema.to_record(), allow_nan=False, sort_keys=True)
    schema = TableSchema.from_record(json.loads(record))
    check = RowCheck(schema)
    parts = [schema.apply(part, check)["x"].astype(object) for part in (raw[:1], raw[1:4], raw[4:])]
    pd.testing.assert_series_equal(pd.concat(parts), whole.astype(object))
    assert check.warnings() == [str(warning.message) for warning in caught]
    assert all(message.startswith("Column 'x' ") for message in check.warnings())
    return whole, " ".join(check.warnings())


def yes_no(flags):
    return flags.map({True: "Yes", False: "No"})


@pytest.mark.parametrize(
    ("train", "new", "doubt"),
    [
        (RATES, RATES.map("{}%".format), "5% is read as 5."),
        (SHARES, RATES.map("{} %".format), "5% is read as 0.05."),
        (RATES.map("{}%".format), RATES, "lacks the percent signs"),
        (RATES.map("{}%".format), SHARES, "lacks the percent signs"),
        (RATES.map("{}%".format), RATES.map("{}%".format), ""),
        (FLAGS, FLAGS.astype(int), ""),
        (FLAGS, yes_no(FLAGS), ""),
        (FLAGS.astype(int), FLAGS, ""),
        (FLAGS.astype(int), yes_no(FLAGS), ""),
        (yes_no(FLAGS), FLAGS.astype(float), ""),
        (yes_no(FLAGS).astype("category"), FLAGS, ""),
        (RATES, RATES.astype(str).str.replace(".", ","), ""),
        (RATES.astype(str).str.replace(".", ","), RATES.astype(str), ""),
        (SMALL, SMALL.map("{:.3f}".format).str.replace(".", ","), "decimal mark"),
        (DAYS, DAYS.dt.strftime("%d/%m/%Y"), ""),
        (DAYS.dt.strftime("%m/%d/%Y"), DAYS.dt.strftime("%Y-%m-%d"), ""),
        (DAYS - DAYS[0], (DAYS - DAYS[0]).astype(str), ""),
        (ZIPS, ZIPS.astype(int), ""),
        (ZIPS, ZIPS.astype(float).astype(str), ""),
        (ACCOUNTS.astype(str), ACCOUNTS, ""),
        (WORDS, WORDS.str.upper() + " ", ""),
    ],
)
def test_another_spelling_gives_the_training_values(train, new, doubt):
    dataset = trained_on(train)
    values, doubts = scored(dataset, new)
    pd.testing.assert_series_equal(values, dataset.X["x"], check_exact=True)
    assert doubt in doubts and bool(doubt) == bool(doubts)


@pytest.mark.parametrize(
    ("train", "new", "doubt"),
    [
        (RATES, RATES * np.nan, "is empty in every row"),
        (WORDS, WORDS.where(WORDS == "own"), "is empty in"),
        (DAYS, [None] * 9, "is empty in every row"),
        (WORDS, WORDS.str[:2], "categories that the training table had not, in 90 of 90"),
        (WORDS, WORDS.replace("own", "owner"), "categories that the training table had not"),
        (RATES, RATES * 1000, "another scale"),
        (RATES, SHARES, "another scale"),
        (RATES, -RATES, "another scale"),
        (RATES, [*RATES, 9999], "far outside the training table's range in 1 of 91"),
        (RATES, RATES * 0, "is zero in 90"),
        (ACCOUNTS, ACCOUNTS.astype(float), "Give the column as text"),
        (DAYS, ["03/04/2020", "05/04/2020"] * 3, "did not show their order"),
    ],
)
def test_a_doubtful_column_is_named(train, new, doubt):
    assert doubt in scored(trained_on(train), new)[1]


def test_rows_like_the_training_rows_raise_no_warning():
    def draw(rows):
        return pd.DataFrame(
            {
                "normal": rng.normal(size=rows),
                "skewed": rng.lognormal(sigma=1.5, size=rows) * (rng.random(rows) < 0.5),
                "gaps": np.where(rng.random(rows) < 0.3, np.nan, rng.poisson(2, rows)),
                "town": [f"t{number}" for number in rng.zipf(1.5, rows)],
                "y": np.arange(rows) % 2,
            }
        )

    schema = load_dataset(DatasetSpec(source="t", target="y"), {}, frame=draw(1000)).schema
    for rows in (0, 1, 1, 1, 3, 10, 100, 2000):
        assert len(schema.apply(draw(rows))) == rows


def test_the_user_can_state_other_conventions():
    dataset, new = trained_on(DAYS), pd.DataFrame({"x": DAYS.dt.strftime("%m/%d/%Y")})
    with pytest.raises(InputError, match="'x' is read with the day first, but holds '01/13/2020'"):
        dataset.schema.apply(new)
    assert dataset.schema.written_with(day_first=False).apply(new).equals(dataset.X)
    schema = trained_on(RATES * 100).schema.written_with(decimal=",")
    assert schema.apply({"x": ["1.234"]})["x"].tolist() == [1234]


def test_columns_are_found_whatever_their_case_blanks_or_order(load, applicants):
    table = applicants.rename(columns={"age": "Age in years"})
    dataset = load(table, target="status")
    new = table.rename(columns=lambda name: f" {name.upper().replace(' ', '_')}").iloc[:, ::-1]
    for rows in (new, pl.from_pandas(new)):
        pd.testing.assert_frame_equal(dataset.schema.apply(rows), dataset.X)
    for rows, message in [
        (new.assign(Rate=1), "several columns named 'rate'"),
        (pd.concat([table, table["rate"]], axis=1), "several columns named 'rate'"),
        (table.rename(columns={"income": "incme"}), "If 'incme' is 'income', rename it"),
        (pd.DataFrame(table.to_numpy()), "no column names"),
        (table.to_numpy(), "7 columns without names"),
    ]:
        with pytest.raises(InputError, match=message):
            dataset.schema.apply(rows)


def test_columns_without_names_are_counted(load):
    table = np.column_stack([FLAGS, RATES, SMALL, SHARES])
    dataset = load(pd.DataFrame(table), target=0, drop=3)
    for rows in (table, table[:, 1:], table[:, 1:3]):
        pd.testing.assert_frame_equal(dataset.schema.apply(rows), dataset.X)
    frame, target = with_column(table[:, 1:], FLAGS, "y")
    with pytest.raises(InputError, match="4 columns without names, but the model expects 3"):
        load(frame, target=target).schema.apply(table)


def test_new_labels_weights_and_costs_are_read_like_the_old(load):
    table = pd.DataFrame({"x": RATES, "y": WORDS.mask(FLAGS, "void"), "w": SMALL, "c": RATES})
    options = {"positive": ["rent", "other"], "drop_classes": "void", "weight": "w"}
    dataset = load(table, target="y", costs={"false_negative": "c"}, **options)
    schema = TableSchema.from_record(json.loads(json.dumps(dataset.schema.to_record())))
    new = table.assign(y=table["y"].str.upper(), c=RATES.map("${}".format))
    rows, truth = schema.truth(new.rename(columns=str.upper))
    assert rows.tolist() == dataset.rows.tolist()
    for name in ("y", "weights", "row_costs"):
        np.testing.assert_array_equal(getattr(truth, name), getattr(dataset, name))
    np.testing.assert_array_equal(schema.row_costs(new[["c"]])[rows], dataset.row_costs)
    with pytest.raises(InputError, match=r"no label 'own\.'"):
        schema.truth(table.assign(y="own."))


def test_a_record_of_another_version_or_a_damaged_one_is_refused():
    record = trained_on(RATES).schema.to_record()
    with pytest.raises(InputError, match="version 2"):
        TableSchema.from_record(record | {"version": 2})
    with pytest.raises(InputError, match="damaged"):
        TableSchema.from_record(record | {"features": [{"name": "x"}]})


def test_the_warning_has_its_own_class():
    with pytest.warns(InputWarning, match="'x' is empty"):
        trained_on(RATES).schema.apply({"x": [None]})
