"""What a validator asks of `evaluate`: findings, groups, a rival and cut-offs."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn.metrics import precision_score, recall_score, roc_auc_score

import imbench
from imbench import InputError
from imbench.ranking.intervals import share_interval

QUICK = {"target": "status", "methods": "logistic", "trials": 1, "verbose": False}


def loans(rows, seed, strength=2.0):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.normal(size=(rows, 3)).round(3), columns=["debt", "pay", "age"])
    risk = strength * (table["debt"] - table["pay"] / 2) - 3 + rng.logistic(size=rows)
    return table.assign(status=np.where(risk > 0, "bad", "good"))


@pytest.fixture
def model(no_workers):
    return imbench.fit(loans(2000, 0), **QUICK)


def alarms(model, rows, **options):
    return " ".join(f.text for f in imbench.evaluate(model, rows, **options).findings if f.is_alarm)


def test_the_findings_raise_the_alarms_that_are_due_and_no_others(model):
    assert alarms(model, loans(1500, 1)) == alarms(model, loans(60, 2)) == ""
    assert "trained on these rows" in alarms(model, loans(2000, 0))
    broken = alarms(model, loans(3000, 1, strength=0))
    for words in "better than chance", "worse than at training", "not calibrated where it flags":
        assert words in broken
    moved = loans(1500, 1).eval("age = age + 1")
    assert alarms(model, moved).startswith(
        "These columns have drifted from the training table: 'age'"
    )


def test_groups_bands_and_months_have_the_figures_of_their_rows(model, command):
    rows = loans(900, 1).assign(
        branch=np.resize(["north", "<south>", None], 900),
        opened=np.repeat(["15/01/2024", "20/02/2024", "28/02/2024"], 300),
    )
    rows.to_csv("rows.csv", index=False)
    by = ["--by", "Branch", "--by", "opened", "--by", "age"]
    printed = command("evaluate", model.save("model"), "rows.csv", *by, "--format", "json")
    found, predicted = json.loads(printed)["by"], imbench.predict(model, rows)
    assert {name: own["rows"] for name, own in found["opened"].items()} == {
        "2024-01": 300,
        "2024-02": 600,
    }
    assert [own["rows"] for own in found["age"].values()] == pytest.approx([180] * 5, abs=2)
    assert list(found["branch"]) == ["<south>", "north", "(missing)"]
    north, y, own = found["branch"]["north"], rows["status"][::3] == "bad", predicted[::3]
    flags = own["prediction"] == "bad"
    assert north["flagged"] == pytest.approx(flags.mean())
    assert north["false_negative_rate"] == pytest.approx(1 - recall_score(y, flags))
    assert north["calibration"] == pytest.approx(own["probability"].mean() - y.mean())
    assert north["roc_auc"] == pytest.approx(roc_auc_score(y, own["probability"]))
    wilson = binomtest(int(flags.sum()), 300).proportion_ci(method="wilson")
    assert north["intervals"]["flagged"] == pytest.approx(tuple(wilson), abs=5e-4)


def test_copies_within_a_group_make_no_interval_narrower(no_workers):
    counted = np.arange(50) % 4 == 0
    alone = share_interval(counted, None, None)
    assert share_interval(counted.repeat(6), None, np.arange(50).repeat(6)) == pytest.approx(alone)

    def repeated(table):
        return table.assign(customer=table.index).loc[table.index.repeat(6)]

    model, rows = imbench.fit(repeated(loans(400, 0)), group="customer", **QUICK), loans(400, 1)
    once = imbench.evaluate(model, rows.assign(customer=rows.index)).intervals["roc_auc"]
    assert imbench.evaluate(model, repeated(rows)).intervals["roc_auc"] == pytest.approx(
        once, abs=0.003
    )
    with pytest.warns(imbench.InputWarning, match="lack the model's group column 'customer'"):
        imbench.evaluate(model, rows)


@pytest.mark.slow
def test_the_paired_difference_agrees_with_a_bootstrap(model):
    rival, rows = imbench.fit(loans(2000, 0), drop="pay", **QUICK), loans(3000, 1)
    found, y = imbench.evaluate(model, rows, against=rival), (rows["status"] == "bad").to_numpy()
    own, other = (imbench.predict(each, rows)["probability"].to_numpy() for each in (model, rival))
    draws = np.random.default_rng(0).integers(len(y), size=(200, len(y)))
    gaps = [roc_auc_score(y[at], own[at]) - roc_auc_score(y[at], other[at]) for at in draws]
    expected = roc_auc_score(y, own) - roc_auc_score(y, other), *np.quantile(gaps, [0.025, 0.975])
    assert found.against["roc_auc"] == pytest.approx(expected, abs=0.004)
    assert "is better than the other" in found.findings[-1].text
    assert "is worse than the other" in alarms(rival, rows, against=model)
    assert "cannot be told" in imbench.evaluate(model, rows, against=model).findings[-1].text
    with pytest.raises(InputError, match="do not predict the same thing"):
        imbench.evaluate(model, rows, against=imbench.fit(rows, positive="good", **QUICK))


def test_a_cut_off_gives_its_figures_when_it_is_used(model):
    rows, before = loans(1000, 1), model.threshold
    for cut in imbench.evaluate(model, rows).cut_offs.itertuples():
        flags = imbench.predict(model, rows, threshold=cut.threshold)["prediction"] == "bad"
        y = rows["status"] == "bad"
        expected = flags.mean(), precision_score(y, flags), recall_score(y, flags)
        assert (cut.flagged, cut.precision, cut.recall) == pytest.approx(expected)
    assert model.threshold == before


def test_a_precision_is_kept_on_new_rows_or_refused(no_workers):
    model = imbench.fit(loans(6000, 0), precision="70%", **QUICK)
    found = imbench.evaluate(model, loans(8000, 1))
    assert found.metrics["precision"] == pytest.approx(0.7, abs=0.04)
    assert next(iter(found.metrics)) == "recall_at_precision"
    with pytest.raises(InputError, match="90% cannot be met"):
        imbench.fit(loans(600, 0, strength=0.1), precision=0.9, **QUICK)


def test_a_missed_budget_is_told_with_the_way_to_keep_it(no_workers, caplog):
    model, rows = imbench.fit(loans(2000, 0), review="5%", **QUICK), loans(1000, 1)
    imbench.predict(model, rows)
    assert "budget" not in caplog.text
    rows["debt"] += 0.8
    scores = imbench.predict(model, rows)["probability"]
    assert "--top 50" in caplog.text and "misses the review budget" in alarms(model, rows)
    flagged = imbench.predict(model, rows, top=50).query("prediction == 'bad'")
    assert set(flagged.index) == set(scores.nlargest(50).index)
