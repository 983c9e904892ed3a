import sqlite3

import duckdb
import numpy as np
import pandas as pd
import pytest

import imbench
from imbench import InputError

DEBT, HOME = 'debt "net"', "owner's home"


def applicants(rows, seed):
    rng = np.random.default_rng(seed)
    debt = rng.integers(0, 40, rows) / 10
    home = rng.choice(["rent", "own", "mother's", '=1+"1"', "Élevé"], rows)
    opened = rng.integers(0, 900, rows)
    risk = debt - 3 + (home == "rent") - (home == "mother's") + opened / 500 - 1
    table = pd.DataFrame(
        {
            DEBT: np.where(rng.random(rows) < 0.1, np.nan, debt),
            HOME: np.where(rng.random(rows) < 0.1, None, home),
            "opened": (np.datetime64("2020-01-01") + opened).astype(str),
            "loan": rng.integers(1, 9, rows) * 1.5,
        }
    )
    return table.assign(status=np.where(risk + rng.logistic(size=rows) > 0, "can't pay", "pays"))


@pytest.fixture(scope="module")
def new_rows():
    """Whole tenths lie on the bins' edges."""
    rows = applicants(500, 1).drop(columns="status")
    rows.loc[:3, HOME] = ["boat", " RENT", "'; DROP TABLE applicants; --", ""]
    rows.loc[4:5, DEBT], rows.loc[6, "opened"] = [-5, 99], None
    return rows


def in_sqlite(query, applicants):
    with sqlite3.connect(":memory:") as database:
        applicants.to_sql("applicants", database, index=False)
        return pd.read_sql(query, database)


def in_duckdb(query, applicants):
    with duckdb.connect() as database:
        database.register("applicants", applicants.astype({HOME: object, "opened": object}))
        return database.execute(query).df()


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("method", "aim"),
    [("scorecard", {}), ("msd-balanced", {}), ("mca", {}), ("scorecard", {"cost_fn": "loan"})],
)
def test_the_sql_gives_what_predict_gives(make_model, new_rows, tmp_path, method, aim):
    model = make_model(applicants(1200, 0), method, split="random", **aim)
    card = imbench.scorecard(model.save(tmp_path / "m.model"), to=tmp_path / "card.sql")
    expected = imbench.predict(model, new_rows)
    assert expected["prediction"].nunique() == 2
    for engine in (in_sqlite, in_duckdb):
        found = engine((tmp_path / "card.sql").read_text(), new_rows)
        np.testing.assert_allclose(found["probability"], expected["probability"], rtol=1e-9)
        assert found["prediction"].tolist() == expected["prediction"].tolist()
        if not aim:
            assert (found["points"] <= card.cut_off).equals(found["prediction"] == "can't pay")


@pytest.mark.filterwarnings("ignore")
def test_the_points_are_scaled_log_odds(make_model, tmp_path):
    model = make_model(applicants(1200, 0), "msd-margin", keep=[DEBT, HOME])
    imbench.scorecard(model, to=tmp_path / "card.csv", base=500, odds=10, pdo=40)
    card = pd.read_csv(tmp_path / "card.csv", keep_default_na=False)
    assert list(card) == ["column", "bin", "points"]
    assert not card["bin"].str.startswith("=").any()
    points = card.set_index(["column", "bin"])["points"]
    row = pd.DataFrame({DEBT: [np.nan], HOME: ["boat"]})
    chance = imbench.predict(model, row)["probability"][0]
    total = points[DEBT, "missing"] + points[HOME, "any other"]
    assert total == pytest.approx(500 + 40 * np.log2((1 - chance) / chance / 10))


def test_other_models_are_refused_with_the_reason(make_model, loan_book, tmp_path):
    with pytest.raises(InputError, match="does not work on bins"):
        imbench.scorecard(make_model(loan_book(), "logistic"))
    with pytest.raises(InputError, match="several classes"):
        imbench.scorecard(make_model(loan_book(graded=True), "scorecard"))
    with pytest.raises(InputError, match=r"\.csv or \.sql"):
        imbench.scorecard(make_model(loan_book(), "scorecard"), to=tmp_path / "card.xlsx")


@pytest.mark.parametrize("method", ["hddt", "ccpdt", "iec"])
def test_rules_pick_the_rows_that_they_claim_in_the_tables_units(make_model, method, tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"pay": rng.integers(1000, 9000, 600), "age": rng.integers(20, 70, 600)})
    is_bad = (table["pay"] < 3000) & (table["age"] < 45) | (rng.random(600) < 0.03)
    table = table.assign(same=1, status=np.where(is_bad, "bad", "good"))
    model = make_model(table, method)
    assert model.chosen_columns() == ["pay", "age"]
    rules = model.rules()
    assert rules["share"][0] > 0.95
    for rule in rules.itertuples():
        picked = table.query(rule.rule)["status"]
        assert (len(picked), (picked == "bad").mean()) == pytest.approx((rule.rows, rule.share))
    imbench.evaluate(model, table, to=tmp_path / "report.html")
    assert (
        rules["rule"][0].replace("<", "&lt;").replace(">", "&gt;")
        in (tmp_path / "report.html").read_text()
    )
