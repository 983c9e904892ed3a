"""One comparison with an ensemble, a baseline, a faulty space and three classes."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import recall_score

import imbench
from imbench import InputError, Method
from imbench.registry.discovery import Registry
from imbench.running.restoring import rerun
from imbench.storage.store import read_run, writing

pytestmark = pytest.mark.slow

TYPO = Method("typo", LogisticRegression, space=lambda t, _: {"c": t.suggest_float("c", 1, 2)})
SMALL = {"trials": 2, "folds": 2, "inner_folds": 2, "jobs": 1}


@pytest.fixture(scope="module")
def compare(module_bench):
    table = module_bench.table.assign(bureau=lambda t: 600 + 50 * t["income"])
    table.to_csv(path := module_bench.folder / "scored.csv", index=False)

    def run(methods=("logistic", "majority", "ensemble", TYPO)):
        options = {"target": "status", "baseline": "bureau", "out": module_bench.out}
        return imbench.compare(path, methods=methods, **SMALL, **options)

    run.table, run.results = table, run()
    return run


def test_the_notes_tell_of_failed_trials_and_of_the_ensembles_budget(compare):
    notes = " ".join(compare.results.leaderboard().attrs["notes"])
    assert "2 of the 4 trials of typo failed, so it was not tuned" in notes
    assert "unexpected keyword argument 'c'" in notes
    assert "ensemble chose among 3 methods" in notes
    assert "<table" in compare.results._repr_html_()


def test_the_ensemble_records_its_members_and_their_time(compare):
    first = {r["method"]: r for r in compare.results.provenance() if r["split"] == 0}
    members = first["ensemble"]["members"]
    assert members.keys() == {"logistic", "majority", "typo"}
    assert members["majority"] == 0 and sum(members.values()) == pytest.approx(1)
    spent = sum(first[name]["seconds"] for name in members)
    assert first["ensemble"]["members_seconds"] == pytest.approx(spent, abs=0.01)


def test_the_best_method_and_the_ensemble_refit_but_a_baseline_does_not(compare):
    results, table = compare.results, compare.table
    ranked = results.leaderboard()["method"].tolist()
    assert ranked.index("baseline:bureau") < ranked.index("majority")
    assert results.best == next(name for name in ranked if name != "baseline:bureau")
    assert results.refit().recipe.name == results.best
    predicted = results.refit("ensemble").predict(table.drop(columns="bureau"))
    assert recall_score(table["status"], predicted, pos_label="bad") > 0.6
    with pytest.raises(InputError, match="not a model"):
        results.refit("baseline:bureau")


def test_an_ensemble_is_made_anew_when_its_members_change_and_only_then(compare, capsys):
    compare()
    assert "0 jobs to run" in capsys.readouterr().err
    run = read_run(compare(["logistic", "majority", "ensemble"]).folder)
    assert "2 jobs to run, 6 already stored" in capsys.readouterr().err
    member, ensemble = (
        next(j for j in run.jobs if j.method == m) for m in ("logistic", "ensemble")
    )
    (again,) = rerun(run, [ensemble], Registry())
    assert (again.predictions["tuned"].score == ensemble.outcome.predictions["tuned"].score).all()
    member.outcome.provenance["seconds"] += 1
    with writing(compare.results.folder) as store:
        store.save(member.key, member.outcome)
    compare(["logistic", "majority", "ensemble"])
    assert "1 jobs to run" in capsys.readouterr().err


def test_several_classes_are_exported_with_their_labels(bench):
    y = np.array(["low", "low", "low", "mid", "high"] * 30)
    X = np.random.default_rng(0).normal(size=(150, 2)) + 3 * np.c_[y == "mid", y == "high"]
    results = imbench.compare(X, y, methods="logistic,logistic-cost,ensemble", **SMALL)
    rows = results.predictions().query("variant == 'thresholded' and method == 'ensemble'")
    assert (rows["y_true"] == y[rows["row"]]).all()
    assert rows[["score_high", "score_low", "score_mid"]].sum(axis=1).values == pytest.approx(1)
    first = rows[rows["split"] == 0]
    scores = results.scores().set_index(["method", "variant", "split"])
    expected = recall_score(first["y_true"], first["y_pred"], average=None)
    recalls = scores.loc[
        ("ensemble", "thresholded", 0), ["recall_high", "recall_low", "recall_mid"]
    ]
    assert recalls.tolist() == pytest.approx(expected)
    assert (
        pd.isna(scores["ks"]).all() and "two classes" in scores.attrs["undefined"]["ks"]["logistic"]
    )
    assert "only two classes: logistic-cost." in results.leaderboard().attrs["notes"][-1]
    assert (results.refit().predict(X) == y).mean() > 0.85
