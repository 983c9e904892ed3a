from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit

import imbench
from imbench import InputError
from imbench.deployment.explaining import contributions
from imbench.registry.contender import why_unavailable
from imbench.registry.discovery import Registry

METHODS = Registry().methods
COLUMNS = ["rate", "owner", "amount", "region"]


@pytest.fixture(scope="module")
def table(loan_book):
    return loan_book()[[*COLUMNS, "status"]]


def shapley_values(model, row):
    """By their definition: the mean gain of each column over all orders of the columns."""
    others, features = model.recipe.training.invented_rows(), model.recipe.schema.apply(row)

    def worth(kept):
        mixed = others.assign(
            **{name: features[name].iloc[[0] * len(others)].array for name in kept}
        )
        return logit(model.score_features(mixed).score).mean()

    gains = pd.Series(0.0, COLUMNS)
    for order in permutations(COLUMNS):
        for place, name in enumerate(order):
            gains[name] += (worth(order[: place + 1]) - worth(order[:place])) / 24
    return gains


@pytest.mark.parametrize(("method", "variant"), [("logistic", "tuned"), ("hddt", "thresholded")])
def test_contributions_are_the_shapley_values(make_model, table, method, variant, monkeypatch):
    model, row = make_model(table, method, variant), table.iloc[[3]]
    expected = shapley_values(model, row)
    np.testing.assert_allclose(model.contributions(row)[COLUMNS].iloc[0], expected, atol=1e-8)
    monkeypatch.setattr(contributions, "MOST_ENUMERATED", 0)
    sampled = model.contributions(row)[COLUMNS].iloc[0]
    np.testing.assert_allclose(sampled, expected, atol=0.15 * expected.abs().max())


@pytest.mark.slow
@pytest.mark.parametrize("graded", [False, True])
@pytest.mark.parametrize(
    "members", [["lightgbm"], ["xgboost"], ["catboost"], ["msd-margin", "lightgbm", "hdrf", "mlp"]]
)
def test_they_add_up_and_ignore_the_other_rows(make_model, loan_book, tmp_path, members, graded):
    if reason := why_unavailable(METHODS[name] for name in members):
        pytest.skip(reason)
    rows, is_blend = loan_book(12, seed=1), len(members) > 1
    name = "ensemble" if is_blend else members[0]
    model = make_model(loan_book(graded=graded), name, members=members * is_blend)
    model = imbench.load(model.save(tmp_path / "model"))
    parts, predicted = model.contributions(rows), imbench.predict(model, rows)
    columns = "probability_" + predicted["prediction"] if graded else ["probability"] * len(rows)
    chances = [predicted.loc[row, column] for row, column in zip(rows.index, columns, strict=True)]
    np.testing.assert_allclose(expit(parts.sum(axis="columns")), chances, atol=1e-5)
    np.testing.assert_allclose(model.contributions(rows[::-3]), parts[::-3], atol=1e-9)


def test_reasons_name_the_columns_that_pull_toward_the_label(make_model, table, command):
    make_model(table).save("model")
    rows = pd.DataFrame({"rate": [25, 5], "owner": [True, False], "amount": 10, "region": "east"})
    rows.to_csv("rows.csv", index=False)
    command("predict", "model", "rows.csv", "--to", "out.csv", "--reasons", "4")
    found = pd.read_csv("out.csv")
    assert found[["prediction", "reason_1", "reason_4"]].to_numpy().tolist() == [
        ["bad", "rate", "owner"],
        ["good", "rate", "owner"],
    ]
    with pytest.raises(InputError, match="model's 4 columns"):
        imbench.predict("model", rows, reasons=5)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("method", [name for name, own in METHODS.items() if own.monotone])
def test_no_row_breaks_a_constraint_that_the_data_contradict(make_model, loan_book, method):
    if reason := why_unavailable([METHODS[method]]):
        pytest.skip(reason)
    model = make_model(loan_book(), method, monotone={"amount": "up", "Rate": "down"})
    rows, rng = loan_book(400, seed=1), np.random.default_rng(0)
    rows.loc[::7, "region"] = None
    before = imbench.predict(model, rows)["probability"]
    for name, sign in ("amount", 1), ("rate", -1):
        moved = rows.assign(**{name: rows[name] + sign * rng.exponential(3, len(rows))})
        assert (imbench.predict(model, moved)["probability"] >= before - 1e-9).all()
    assert before.std() > 0


def test_methods_that_cannot_keep_a_constraint_are_named(no_workers, table, caplog, tmp_path):
    options = {"target": "status", "trials": 1, "verbose": False}
    model = imbench.fit(table, methods="logistic,lightgbm", monotone=["amount=up"], **options)
    assert "left out: logistic" in caplog.text
    found = imbench.evaluate(model.save(tmp_path / "model"), table).to_record()["findings"]
    assert any("'amount' = up holds" in text for text in found)
    model.recipe.monotone["amount"] = "down"
    assert any("is broken" in each.text for each in imbench.evaluate(model, table).findings)
    for monotone, words in [("region=up", "no order"), ("rate", "COL=up"), ("rte=up", "not there")]:
        with pytest.raises(InputError, match=words):
            imbench.fit(table, methods="lightgbm", monotone=monotone, **options)
