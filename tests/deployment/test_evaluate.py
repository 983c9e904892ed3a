import json
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.inspection import permutation_importance

import imbench
from imbench import InputError, InputWarning
from imbench.data.readers import raw
from imbench.deployment.drift import distribution_of, psi
from imbench.deployment.explaining.coefficients import linear_members
from imbench.deployment.scoring import importance
from imbench.report.model_report import curves
from imbench.report.model_report.figures import class_views

pytestmark = pytest.mark.filterwarnings("error::imbench.InputWarning")


@pytest.fixture(scope="module")
def model(make_model, loan_book):
    return make_model(loan_book(), cost_fn=5)


@pytest.fixture(scope="module")
def graded_model(make_model, loan_book):
    return make_model(loan_book(graded=True))


@pytest.fixture
def rows(loan_book):
    return loan_book(200, seed=1)


def test_the_figures_are_scikit_learns(command, model, rows, monkeypatch):
    monkeypatch.setattr(raw, "BATCH_CELLS", 400)
    rows.loc[[3, 190], "region"] = ["one new", "another"]
    rows.to_csv("new.csv", index=False)
    found = json.loads(command("evaluate", model.save("model"), "new.csv", "--format", "json"))
    y, flagged = rows["status"] == "bad", model.predict(rows) == "bad"
    (tn, fp), (fn, tp) = metrics.confusion_matrix(y, flagged).tolist()
    assert (found["rows"], found["flagged"]) == (200, flagged.mean())
    assert found["confusion"] == {"good": {"good": tn, "bad": fp}, "bad": {"good": fn, "bad": tp}}
    assert next(iter(found["metrics"].items())) == ("expected_cost", (5 * fn + fp) / 200)
    for name in ("roc_auc", "average_precision"):
        expected = getattr(metrics, f"{name}_score")(y, model.predict_proba(rows)[:, 0])
        assert found["metrics"][name] == pytest.approx(expected)
        assert found["intervals"][name][0] < expected < found["intervals"][name][1]
    assert "On 200 labelled rows" in command("evaluate", "model", "new.csv")


def test_weights_and_a_review_budget_come_from_the_model(make_model, loan_book, rows):
    model = make_model(loan_book(), review="10%", weight="amount")
    found, y = imbench.evaluate(model, rows), rows["status"] == "bad"
    score = model.predict_proba(rows)[:, 0]
    expected = metrics.roc_auc_score(y, score, sample_weight=rows["amount"])
    assert found.metrics["roc_auc"] == pytest.approx(expected)
    weights, is_bad = (part.to_numpy()[np.argsort(-score)] for part in (rows["amount"], y))
    reviewed = np.clip(0.1 * weights.sum() - (weights.cumsum() - weights), 0, weights)
    assert next(iter(found.metrics)) == "recall_in_top"
    assert found.metrics["recall_in_top"] == pytest.approx(reviewed @ is_bad / (weights @ is_bad))


def test_a_plugins_metric_is_measured_or_missed_aloud(bench, make_model, loan_book, rows):
    plugin = bench.write(
        "own_metric.py",
        """
        import imbench

        @imbench.hookimpl
        def imbench_metrics():
            return [imbench.Metric("hits", lambda y, labels: (y == labels).mean(), needs="labels")]
        """,
    )
    model = make_model(loan_book(100), plugin=plugin, metric="hits")
    found = imbench.evaluate(model, rows, plugin=plugin).metrics
    assert found["hits"] == pytest.approx(found["accuracy"])
    with pytest.warns(InputWarning, match="'hits', is not measured.*--plugin"):
        assert "hits" not in imbench.evaluate(model, rows).metrics


def test_several_classes(graded_model, loan_book):
    rows = loan_book(200, seed=1, graded=True)
    found, y = imbench.evaluate(graded_model, rows), rows["status"]
    expected = metrics.roc_auc_score(y, graded_model.predict_proba(rows), multi_class="ovr")
    assert found.metrics["roc_auc"] == pytest.approx(expected)
    assert "two classes" in found.undefined["recall"]
    table = metrics.confusion_matrix(y, graded_model.predict(rows), labels=found.confusion.index)
    assert found.confusion.to_numpy().tolist() == table.tolist()


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda rows: rows.assign(status="good"), "All the labelled rows are of the class 'good'"),
        (lambda rows: rows.assign(status=""), "No row has a label"),
        (lambda rows: rows[:0], "No row has a label"),
        (lambda rows: rows.replace({"status": {"bad": "lost"}}), "'status' has no label 'lost'"),
        (lambda rows: rows.drop(columns="status"), "'status'.*takes the target column"),
    ],
)
def test_rows_that_cannot_judge_a_model_are_refused(model, rows, spoil, words):
    with pytest.raises(InputError, match=words):
        imbench.evaluate(model, spoil(rows))


def test_importance_agrees_with_scikit_learn_also_on_a_sample(model, loan_book, monkeypatch):
    rows = loan_book(1500, seed=2)
    X, y = rows.drop(columns="status"), rows["status"] == "bad"

    def auc(model, X, y):
        return metrics.roc_auc_score(y, model.predict_proba(X)[:, 0])

    expected = permutation_importance(model, X, y, scoring=auc, n_repeats=3, random_state=0)
    monkeypatch.setattr(importance, "MOST_ROWS", 800)
    evaluation = imbench.evaluate(model, rows)
    found = evaluation.importance
    assert (found.index[0], found.attrs["rows"]) == ("rate", 800)
    assert found.loc["rate", "expected_cost"] > 0.2
    np.testing.assert_allclose(
        found.loc[X.columns, "roc_auc"], expected.importances_mean, atol=0.04
    )
    assert found.equals(replace(evaluation).importance)


def test_psi_follows_its_formula():
    def by_hand(old, new):
        return sum((b - a) * np.log(b / a) for a, b in zip(old, new, strict=True))

    even = distribution_of(pd.Series(np.arange(100.0)))
    assert psi(even, pd.Series(np.arange(100.0))) == 0
    more_low = pd.Series([*range(100), *[-1.0] * 100])
    assert psi(even, more_low) == pytest.approx(by_hand([0.1] * 10, [0.55] + [0.05] * 9))
    mostly_ones = distribution_of(pd.Series([0.0] * 5 + [1.0] * 95))
    assert psi(mostly_ones, pd.Series([0.0, 1.0])) == pytest.approx(
        by_hand([0.05, 0.95], [0.5] * 2)
    )
    kinds = distribution_of(pd.Series(["a"] * 8 + [None] * 2, dtype="category"))
    new = pd.Series(["a", "a", "new", None], dtype="category")
    assert psi(kinds, new) == pytest.approx(by_hand([0.8, 0.05, 0.2], [0.5, 0.25, 0.25]))


def test_the_curves_give_back_the_figures(model, rows):
    found = imbench.evaluate(model, rows)
    (view,), truth = class_views(found), found.labelled.truth
    assert metrics.auc(*curves.roc(view.curve)) == pytest.approx(found.metrics["roc_auc"])
    recall, precision = curves.precision_recall(view.curve)
    assert np.diff(recall) @ precision[1:] == pytest.approx(found.metrics["average_precision"])
    top = truth.y[np.argsort(-view.score)[:20]]
    assert curves.lift(view.curve)[1][9] == pytest.approx(top.mean() / truth.y.mean())
    predicted, observed = curves.calibration(view.is_class, view.score, None)
    assert (predicted.mean(), observed.mean()) == pytest.approx((view.score.mean(), truth.y.mean()))
    thresholds, costs = curves.cost_by_threshold(truth, view.score)
    errors = np.where(view.score >= thresholds[:, None], 1 - truth.y, 5 * truth.y)
    np.testing.assert_allclose(costs, errors.mean(axis=1))


def test_linear_members_show_their_coefficients(make_model, loan_book, model, rows):
    features = model.recipe.schema.apply(rows)
    (own,) = linear_members(model, features)
    assert own.table["bad"].tolist() == [*model.estimator_.intercept_, *model.estimator_.coef_[0]]
    assert "region=north" in own.table.index
    assert not list(linear_members(make_model(loan_book(), "cart"), features))
    (wrapped,) = linear_members(make_model(loan_book(), "logistic-cost"), features)
    assert wrapped.table.loc["rate", "bad"] > 0


def test_the_page_stands_alone_and_keeps_users_text_as_text(command, make_model, loan_book):
    def hostile(table):
        table = table.replace({"status": {"bad": "<i>bad"}})
        return table.rename(columns={"rate": "<script>x</script>"})

    model = make_model(hostile(loan_book()), "ensemble", members=["logistic", "cart"], cost_fn=5)
    new = hostile(loan_book(200, seed=1)).assign(region="new")
    new.loc[0, "status"] = None
    new.to_csv("new.csv", index=False)
    with pytest.warns(InputWarning):
        command("evaluate", model.save("model"), "new.csv", "--to", "report.html")
    page = Path("report.html").read_text(encoding="utf-8")
    assert not re.search(r'<script|<i>bad|<link|https?:|src=|href="[^#]', page)
    assert page.count("<svg") == 5
    for words in (
        "&lt;script&gt;x",
        "a missed positive costs 5",
        f"at least {model.threshold:.4g}",
        "scikit-learn",
        "holds categories that the training table had not",
        "dropped class (1), are left out",
        "Coefficients",
        "large</td>",
    ):
        assert words in page
    with pytest.raises(InputError, match="overwrite the table"):
        command("evaluate", "model", "new.csv", "--to", "new.csv")


def test_the_page_of_several_classes_names_an_absent_one(graded_model, rows, tmp_path):
    with pytest.warns(InputWarning, match="No row is of the class 'late'"):
        imbench.evaluate(graded_model, rows, to=tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "Cost against class weight" in page and "No row is of the class" in page


def test_the_page_of_decision_scores_without_training_distributions(make_model, rows, tmp_path):
    model = make_model(rows, "msd-margin", "default")
    model.recipe = replace(model.recipe, training=None)
    assert imbench.evaluate(model, rows, to=tmp_path / "report.html").psi == {}
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "no calibration curve" in page and "drift is not measured" in page
    assert "weight of evidence" in page
