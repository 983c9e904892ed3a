"""A method of one's own beside a published board, and what its tuning did."""

import html
import re
import shlex
import shutil

import pandas as pd
import pytest

import imbench
from imbench import InputError
from imbench.authoring.scaffold import new_plugin

pytestmark = pytest.mark.slow

PLUGIN = """
from imbench import Method, hookimpl

@hookimpl
def imbench_methods():
    return [Method("my-method", "sklearn.naive_bayes:GaussianNB")]
"""
SECOND = '[[datasets]]\nsource = "loans.csv"\nname = "other"\ntarget = "status"\ndrop = ["age"]\n'


@pytest.fixture(scope="module")
def published(module_bench):
    suite = module_bench.suite(["msd-range", "iec", "cart", "ensemble"], trials=4, extra=SECOND)
    results = imbench.run(suite, out=module_bench.out, jobs=1)
    module_bench.write("my_method.py", PLUGIN)
    return results, imbench.publish(results, to=module_bench.folder / "board", compact=True)


def files_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_method_is_ranked_beside_a_board_that_stays_as_it_is(module_bench, published, tmp_path):
    (results, board), folder = published, module_bench.folder
    before = files_of(board)
    options = {"methods": "my-method", "plugin": folder / "my_method.py", "datasets": "other"}
    mine = imbench.run(folder / "tiny.toml", beside=board, out=tmp_path / "mine", **options)
    assert files_of(board) == before
    ranked = mine.leaderboard().set_index("method")["roc_auc"]
    theirs = imbench.open_results(results.folder, datasets="other").leaderboard()
    assert ranked.drop("my-method").to_dict() == pytest.approx(
        dict(theirs[["method", "roc_auc"]].to_numpy())
    )
    assert len(imbench.paper(mine)["ranking"]) == 5
    with pytest.raises(InputError, match="budget differs"):
        imbench.run(folder / "tiny.toml", beside=board, out=tmp_path / "no", trials=2, **options)
    assert not (tmp_path / "no").exists()

    imbench.publish(mine, to=shutil.copytree(board, tmp_path / "copy"), compact=True)
    whole = imbench.open_results(tmp_path / "copy").leaderboard()
    pd.testing.assert_frame_equal(whole[:4], imbench.open_results(board).leaderboard())
    assert "my-method has results on only 1 dataset" in " ".join(whole.attrs["notes"])
    imbench.paper(tmp_path / "copy", to=tmp_path / "paper", datasets="other", methods="m*")
    assert "2 methods on 1 dataset " in (tmp_path / "paper/protocol.tex").read_text()
    assert len(list((tmp_path / "paper/figures").glob("tuning-*.pdf"))) == 1


def test_trials_show_the_values_that_were_used_on_a_compact_board_too(module_bench, published):
    results, board = published
    module_bench.cli("export", board, "--trials", "trials.csv", "--methods", "msd-range,iec")
    exported, trials = pd.read_csv(module_bench.folder / "trials.csv"), results.trials()
    assert list(exported)[:7] == [
        "dataset",
        "method",
        "split",
        "trial",
        "state",
        "value",
        "seconds",
    ]
    assert exported["value"].sum() == pytest.approx(
        trials.query("method != 'cart'")["value"].sum(), 1e-3
    )
    msd, iec = (exported[exported["method"] == name] for name in ("msd-range", "iec"))
    assert msd["param_delta"].between(0, 1).all() and msd["param_delta"].nunique() > 4
    assert set(msd.query("trial == 0")["param_epsilon"]) == {0.001}
    assert (iec["param_hidden_width"] >= 1).all() and (iec["param_hidden_width"] % 1 == 0).all()
    study = results.study("msd-range", "other", 1)
    job = next(j for j in results.provenance() if (*j.values(),)[:3] == ("other", "msd-range", 1))
    assert study.best_trial.number == job["variants"]["tuned"]["trial"]
    assert set(study.best_params) == {"delta", "epsilon"}


def test_every_command_that_the_site_prints_runs(module_bench, published):
    board = shutil.copytree(published[1], module_bench.folder / "FOLDER")
    shutil.copy(board / "suite-tiny/tiny.toml", module_bench.folder)
    pages = "".join(page.read_text() for page in sorted(board.rglob("*.html")))
    blocks = "\n".join(re.findall(r"(?s)<code>(.*?)</code>", pages))
    printed = re.findall(r"(?m)^imbench \w+ .+", blocks)
    printed += re.findall(r'"(imbench \w+ .+?)"', (board / "assets/site.js").read_text())
    stand_ins = {"FILE": "loans.csv", "COLUMN": "status", ".": "FOLDER"}
    quicker = {"compare": ["--methods", "cart", "--trials", 1], "fit": ["--seconds", 2]}
    for line in dict.fromkeys(map(html.unescape, printed)):
        _, *words = (stand_ins.get(word, word) for word in shlex.split(line))
        is_rerun = words[0] == "run" and "--out" not in words
        module_bench.cli(*words, *quicker.get(words[0], []), *["--out", "out"] * is_rerun)
    assert len(set(printed)) >= 10
    page = (board / "suite-tiny/methods/my-method.html").read_text()
    assert "--plugin my_method.py --methods my-method" in page


@pytest.mark.parametrize("kind", ["sampler", "network"])
def test_a_scaffolded_sampler_or_network_conforms(bench, monkeypatch, kind):
    source = new_plugin("mine", kind=kind) / "src"
    monkeypatch.syspath_prepend(source.resolve())
    report = imbench.check("mine", plugin=source / "imbench_mine/plugin.py")
    assert report.ok and not report.uncited, str(report)


def test_check_asks_for_a_citation(module_bench, published):
    assert "no `citation`" in str(
        imbench.check("my-method", plugin=module_bench.folder / "my_method.py")
    )
