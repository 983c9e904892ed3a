import csv
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import imbench
from imbench import InputError, InputWarning
from imbench.data.readers import raw

pytestmark = pytest.mark.filterwarnings("error::imbench.InputWarning")


@pytest.fixture(scope="module")
def model(make_model, loan_book):
    return make_model(loan_book())


@pytest.fixture
def rows(loan_book):
    return loan_book(60, seed=1).drop(columns="status")


@pytest.fixture
def predict(command, model):
    """The command's output for a frame, or for the text of a file."""

    def run(table, *options, model=model):
        text = table if isinstance(table, str) else table.to_csv(index=False)
        Path("new.csv").write_bytes(text.encode())
        command("predict", model.save("model"), "new.csv", "--to", "out.csv", *options)
        return pd.read_csv("out.csv")

    return run


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(raw, "BATCH_CELLS", 100)


def written():
    with Path("out.csv").open(newline="", encoding="utf-8") as file:
        return list(csv.reader(file))


def assert_predicted(found, model, rows):
    assert found["prediction"].tolist() == model.predict(rows).tolist()
    np.testing.assert_allclose(found["probability"], model.predict_proba(rows)[:, 0], rtol=1e-12)


def test_each_row_gets_its_label_and_the_positive_probability(predict, model, rows, small_batches):
    found = predict(rows.assign(loan=range(60)).iloc[:, ::-1], "--id", "loan", "--id", "region")
    assert Path("out.csv").read_text().startswith("loan,region,prediction,probability\n0,")
    assert found["loan"].tolist() == list(range(60))
    assert_predicted(found, model, rows)


def test_python_gets_a_frame_with_the_rows_own_index(model, rows, small_batches, tmp_path):
    rows.index = np.arange(60) % 7
    found = imbench.predict(model, rows, id="amount")
    assert found["amount"].equals(rows["amount"])
    assert_predicted(found, model, rows)
    counts = imbench.predict(model, rows, to=tmp_path / "out.csv")
    assert counts == found["prediction"].value_counts().to_dict()


def test_ids_stay_as_written_and_formulas_become_text(predict, rows):
    kept = ["007", "12345678901234567890123", "-5", "-1.5e3", "+", " a ", "NA", "", 'a,"b"\nc', "é"]
    formulas = ["=1+1", "@SUM(A1)", "-2+3", " =A1", "＝A1"]
    predict(rows[:15].assign(**{"=id": kept + formulas}), "--id", "=id")
    assert [row[0] for row in written()] == ["'=id", *kept, *(f"'{text}" for text in formulas)]


def test_long_whole_ids_beside_gaps_keep_their_digits(command, model, rows):
    ids = pd.array([2**60 + 1, None, -3], dtype="Int64")
    rows[:3].assign(id=ids).to_parquet("new.parquet")
    command("predict", model.save("model"), "new.parquet", "--to", "out.csv", "--id", "id")
    assert [row[0] for row in written()] == ["id", str(2**60 + 1), "", "-3"]


def test_several_classes_get_a_probability_each(predict, make_model, loan_book, rows):
    model = make_model(loan_book(graded=True))
    found = predict(rows, model=model)
    assert list(found) == ["prediction", "probability_bad", "probability_good", "probability_late"]
    assert found["prediction"].tolist() == model.predict(rows).tolist()
    np.testing.assert_allclose(found.iloc[:, 1:], model.predict_proba(rows), rtol=1e-12)


def test_a_model_without_probabilities_writes_its_score(predict, make_model, loan_book, rows):
    found = predict(rows, model=make_model(loan_book(100), "msd-margin", "default"))
    assert list(found) == ["prediction", "score"]
    assert ((found["score"] > 0) == (found["prediction"] == "bad")).all()


def test_costs_by_row_decide_each_row(predict, make_model, loan_book, rows):
    model = make_model(loan_book(), cost_fn="amount", cost_fp=2)
    found = predict(rows, model=model)
    is_cheaper = found["probability"] * rows["amount"] > (1 - found["probability"]) * 2
    assert ((found["prediction"] == "bad") == is_cheaper).all()
    with pytest.raises(InputError, match="'amount'"):
        predict(rows.drop(columns="amount"), model=model)


def test_the_options_say_how_the_file_is_written(predict, model, rows):
    text = "a;b;c;d\n" + rows.to_csv(index=False, sep=";", decimal=",")
    found = predict(text, "--header", 2, "--delimiter", ";", "--decimal", ",", "--encoding", "utf8")
    assert_predicted(found, model, rows)
    with pytest.raises(InputError, match="`decimal` cannot be 'x'"):
        predict(rows, "--decimal", "x")
    with pytest.raises(InputError, match="Did you mean 'delimiter'"):
        imbench.predict(model, "new.csv", delimeter=";")


def test_a_file_without_rows_gives_a_header(predict, rows):
    predict(rows[:0], "--id", "region")
    assert written() == [["region", "prediction", "probability"]]


def test_empty_rows_that_would_shift_the_output_are_named(predict, rows, caplog):
    lines = rows[:4].to_csv(index=False).splitlines()
    assert len(predict("\n".join([*lines, ",,,", ",,,"]))) == 4
    assert not caplog.text
    assert len(predict("\n".join([*lines[:2], ",,,", *lines[2:], ",,,"]))) == 4
    assert "Empty rows between the others (1) are skipped" in caplog.text


def test_thousands_points_among_whole_numbers_are_questioned(predict, make_model, loan_book, rows):
    model = make_model(loan_book().assign(amount=np.arange(300) * 30 + 1))
    rows["amount"], rows["rate"] = np.arange(60) * 150 + 1, rows["rate"].round().astype(int)
    grouped = rows.assign(amount=[f"{amount:,}".replace(",", ".") for amount in rows["amount"]])
    with pytest.warns(InputWarning, match="'amount'") as caught:
        predict(grouped, model=model)
    assert "`decimal`" in str(caught[0].message)
    assert_predicted(predict(grouped, "--decimal", ",", model=model), model, rows)


def test_booleans_may_be_written_as_digits(predict, model, rows):
    assert_predicted(predict(rows.astype({"owner": int})), model, rows)


def test_percent_signs_give_the_same_result_and_a_warning(predict, model, rows):
    with pytest.warns(InputWarning, match="'rate' has percent signs"):
        found = predict(rows.assign(rate=rows["rate"].astype(str) + "%"))
    assert_predicted(found, model, rows)


@pytest.mark.parametrize(
    ("change", "words"),
    [({"rate": ""}, "'rate' is empty in every row"), ({"region": "x"}, "'region'.*60 of 60 rows")],
)
def test_a_broken_column_warns_once_for_the_whole_file(predict, rows, small_batches, change, words):
    with pytest.warns(InputWarning, match=words) as caught:
        assert len(predict(rows.assign(**change))) == 60
    assert len(caught) == 1


def test_a_late_error_or_a_fatal_warning_leaves_the_earlier_file(predict, rows, small_batches):
    Path("out.csv").write_text("prediction,probability")
    with pytest.raises(InputError, match="'rate' is numeric, but holds 'high'"):
        predict(rows.assign(rate=[*rows["rate"][:-1], "high"]))
    with warnings.catch_warnings(action="error"), pytest.raises(InputWarning):
        predict(rows.assign(region="x"))
    assert Path("out.csv").read_text() == "prediction,probability"
    assert {path.name for path in Path().iterdir()} == {"model", "new.csv", "out.csv"}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--to", "./new.csv"], "overwrite the table"),
        (["--to", "link.csv"], "overwrite the table"),
        (["--to", "model"], "overwrite the model"),
        (["--to", "."], "is a folder"),
        (["--to", "out.xlsx"], "plain CSV"),
        (["--to", "out.csv", "--id", "Prediction"], "has the name of a column of the predictions"),
        (["--to", "out.csv", "--id", "regoin"], "Did you mean 'region'"),
    ],
)
def test_what_is_refused_changes_no_file(command, model, rows, options, words):
    rows.assign(Prediction=1).to_csv("new.csv", index=False)
    Path("link.csv").symlink_to("new.csv")
    model.save("model")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    with pytest.raises(InputError, match=words):
        command("predict", "model", "new.csv", *options)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
