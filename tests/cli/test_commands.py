import io
import json
from importlib.metadata import version

import pandas as pd
import pytest
from sklearn.metrics import balanced_accuracy_score, fbeta_score

import imbench

pytestmark = pytest.mark.slow

METRIC = """
from sklearn.metrics import fbeta_score
from imbench import Metric, hookimpl

@hookimpl
def imbench_metrics():
    return [
        Metric("f2", lambda y, labels: print("noise") or fbeta_score(y, labels, beta=2)),
        Metric("faulty", lambda c: 1 if c.tp else 0, needs="counts"),
    ]
"""
COMPARE = ["compare", "loans.csv", "--target", "status", "--trials", 3, "--folds", 3]
METHODS = ["--methods", "majority,logistic,smote+cart,hddt,msd-margin"]


@pytest.fixture(scope="module")
def ran(module_bench):
    module_bench.output = module_bench.cli(*COMPARE, *METHODS, "--out", "out", "--jobs", 2)
    return module_bench


def test_compare_prints_the_board_and_the_winners_lead(ran):
    winner = imbench.open_results(ran.out).leaderboard()["method"][0]
    assert f"The lead of {winner}" in ran.output.stdout
    assert "(specificity)" in ran.output.stdout
    assert "15 jobs to run" in ran.output.stderr


def test_a_second_run_fits_nothing(ran):
    again = ran.cli(*COMPARE, *METHODS, "--out", "out")
    assert "0 jobs to run, 15 already stored" in again.stderr
    assert again.stdout == ran.output.stdout


def test_one_worker_and_two_give_identical_predictions(ran):
    ran.cli(*COMPARE, *METHODS, "--out", "alone", "--jobs", 1)
    one, two = (imbench.open_results(ran.folder / name).predictions() for name in ("alone", "out"))
    pd.testing.assert_frame_equal(one, two, check_exact=True)


def test_exports_agree_with_the_source_and_with_each_other(ran):
    ran.cli(
        "export", "out", "--scores", "s.csv", "--predictions", "p.csv", "--provenance", "j.json"
    )
    scores, predictions = (pd.read_csv(ran.folder / name) for name in ("s.csv", "p.csv"))
    identity = ["dataset", "method", "variant", "split"]
    assert list(scores)[:6] == [*identity, "status", "balanced_accuracy"]
    assert list(predictions) == [*identity, "row", "y_true", "score", "score_kind", "y_pred"]
    assert (
        (ran.table["status"] == "bad")[predictions["row"]].values == predictions["y_true"]
    ).all()
    for name, job in predictions.groupby(identity):
        stored = scores.set_index(identity).loc[name, "balanced_accuracy"]
        assert stored == pytest.approx(balanced_accuracy_score(job["y_true"], job["y_pred"]))
    assert len(json.loads((ran.folder / "j.json").read_text())) == 15


def test_a_new_metric_applies_to_stored_results(ran):
    plugin = ran.write("f2.py", METRIC)
    options = ["--metric", "f2", "--variant", "thresholded", "--format", "csv", "--plugin", plugin]
    board = pd.read_csv(io.StringIO(ran.cli("leaderboard", "out", *options).stdout))
    predictions = imbench.open_results(ran.out).predictions()
    jobs = predictions.query("variant == 'thresholded' and method == @board.method[0]")
    expected = [fbeta_score(j["y_true"], j["y_pred"], beta=2) for _, j in jobs.groupby("split")]
    assert board["f2"][0] == board["f2"].max() == pytest.approx(sum(expected) / 3)
    assert board["faulty"].isna().all()


@pytest.mark.parametrize(
    ("kind", "name"),
    [("methods", "iec"), ("datasets", "offline:yeast4"), ("suites", "quick"), ("metrics", "ks")],
)
def test_list(ran, kind, name):
    items = json.loads(ran.cli("list", kind, "--format", "json").stdout)
    assert name in [item["name"] for item in items]
    assert all(item["description"] and item.get("citation", "-") for item in items)
    assert name in ran.cli("list", kind).stdout


def test_inspect(ran):
    read = json.loads(ran.cli("inspect", "loans.csv", "--target", "-1", "--format", "json").stdout)
    assert (read["rows"], read["positives"], read["positive_label"]) == (160, 32, "bad")
    assert read["columns"] == {"income": "numeric", "age": "numeric", "region": "categorical"}


def test_bad_input_exits_2_with_a_message(ran):
    refused = ran.cli("leaderboard", "out", "--variant", "tunde", code=2)
    assert "Did you mean 'tuned'?" in refused.stderr
    assert refused.stdout == ""


def test_a_single_option_may_not_be_repeated(ran):
    refused = ran.cli("compare", "loans.csv", "--weight", "a", "--weight", "b", code=2)
    assert "--weight is given 2 times" in refused.stderr


def test_the_version(ran):
    assert ran.cli("--version").stdout == f"imbench {version('imbench')}\n"


def test_control_characters_in_names_never_reach_the_terminal(bench):
    method = '[[custom_methods]]\nname = "m\\u001b[2J"\nbase = "logistic"\nspace = {C = [-1]}'
    suite = bench.suite([], extra=f'name = "d\\u0007\\u009b"\n{method}')
    suite.write_text(suite.read_text().replace('"tiny"', '"s\\u001b]0;x"'))
    printed = [bench.cli("run", suite, "--out", "out", "--jobs", 1), bench.cli("failures", "out")]
    assert "1 of 2 trials failed" in printed[0].stderr and "'C' parameter" in printed[1].stdout
    assert not any(set(p.stdout + p.stderr) & set("\x1b\x07\x9b") for p in printed)


def test_a_comparisons_winner_becomes_a_model_file(ran):
    printed = ran.cli("fit", "out", "--to", "models/m", "--method", "logistic").stdout
    model = imbench.load(ran.folder / "models" / "m")
    assert f"at least {model.threshold:.4g}" in printed
    assert model.positive_label_ == "bad"
    refused = ran.cli("fit", "out", "--to", "m", "--review", "2%", code=2)
    assert "--review does not apply to results" in refused.stderr


def test_a_letter_that_the_terminal_lacks_is_escaped(bench, monkeypatch):
    rows = "".join(f"{row % 7},{'oui' if row % 3 else 'noël'}\n" for row in range(60))
    bench.write("t.csv", f"x,y\n{rows}")
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert r"no\xebl: 20 rows" in bench.cli("inspect", "t.csv", "--target", "y").stdout
