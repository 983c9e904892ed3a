import json
import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pandas as pd
import pytest

import imbench
from imbench import InputError
from imbench.registry.contender import why_unavailable
from imbench.registry.discovery import Registry

FORMAT_1 = Path(__file__).parent / "model_format_1"
COSTS_BY_ROW = {"positive": "bad", "cost_fn": "amount", "cost_fp": 3}
PLUGIN = """
import imbench
from sklearn.base import BaseEstimator, ClassifierMixin
from own_helper import direction

class Nearest(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        self.means_ = [X[y == code].mean(axis=0) for code in (0, 1)]
        return self

    def decision_function(self, X):
        return X @ direction(*self.means_)

    def predict(self, X):
        return (self.decision_function(X) > 0).astype(int)

@imbench.hookimpl
def imbench_methods():
    return [imbench.Method("nearest", Nearest)]
"""
NOTEBOOK = """
from sklearn.linear_model import LogisticRegression

POWER = 2

class Sharpened(LogisticRegression):
    def predict_proba(self, X):
        sharp = super().predict_proba(X) ** POWER
        return sharp / sharp.sum(axis=1, keepdims=True)
"""


@pytest.fixture(scope="module")
def saved(make_model, loan_book, tmp_path_factory):
    return make_model(loan_book()).save(tmp_path_factory.mktemp("saved") / "model")


def edited(saved, path, pickled=None, **changes):
    with ZipFile(saved) as old, ZipFile(path, "w") as new:
        new.writestr("model.json", json.dumps(json.loads(old.read("model.json")) | changes))
        for name in ["estimators.pickle"] if pickled else old.namelist()[1:]:
            new.writestr(name, pickled or old.read(name))
    return path


@pytest.mark.parametrize(
    ("graded", "options"),
    [
        (True, {"method": "lightgbm"}),
        (True, {"method": "msd-margin"}),
        (True, {"method": "ensemble", "members": ["logistic", "cart"]}),
        (True, {"method": "ensemble", "members": ["logistic", "msd-margin"], **COSTS_BY_ROW}),
        (False, {"review": "10%", "weight": "amount"}),
    ],
)
def test_a_saved_model_predicts_the_same(make_model, loan_book, tmp_path, graded, options):
    model, rows = make_model(loan_book(graded=graded), **options), loan_book(80, seed=1)
    loaded = imbench.load(imbench.load(model.save(tmp_path / "a")).save(tmp_path / "b"))
    np.testing.assert_array_equal(loaded.predict(rows), model.predict(rows))
    np.testing.assert_array_equal(loaded.predict_proba(rows), model.predict_proba(rows))
    assert loaded.recipe.training == model.recipe.training
    assert loaded.recipe.aim == model.recipe.aim
    assert len(loaded.recipe.members) == len(options.get("members", ["alone"]))
    if options.get("method") == "msd-margin":
        encodings = [e.to_record()["encoding"] for e in loaded.fits_[0][0].distinct_encoders]
        assert encodings == ["woe"] * 3


@pytest.mark.slow
def test_classes_of_a_notebook_and_a_plugin_load_in_another_process(
    bench, make_model, loan_book, monkeypatch
):
    notebook = {"__name__": "__main__"}
    exec(NOTEBOOK, notebook)
    monkeypatch.setattr(sys.modules["__main__"], "Sharpened", notebook["Sharpened"], raising=False)
    (bench.folder / "code").mkdir()
    bench.write("code/own_helper.py", "def direction(a, b):\n    return b - a\n")
    plugin, rows = bench.write("code/own_plugin.py", PLUGIN), loan_book()
    parts = [
        make_model(rows, "nearest", plugin=plugin),
        make_model(rows, imbench.Method("sharpened", notebook["Sharpened"])),
    ]
    expected = [part.predict_proba(rows)[:, 0] for part in parts]
    for number, part in enumerate(parts):
        part.save(f"elsewhere/{number}.model")
    shutil.rmtree("code")
    rows.to_csv("elsewhere/rows.csv", index=False)
    script = (
        "import imbench\n"
        "for n in (0, 1): imbench.predict(f'{n}.model', 'rows.csv', to=f'{n}.csv', trust=True)"
    )
    subprocess.run([sys.executable, "-c", script], cwd="elsewhere", check=True)
    for number, probability in enumerate(expected):
        np.testing.assert_allclose(
            pd.read_csv(f"elsewhere/{number}.csv")["probability"], probability
        )


@pytest.mark.slow
@pytest.mark.parametrize("graded", [False, True])
@pytest.mark.parametrize("method", sorted(Registry().methods.keys() - {"ensemble"}))
def test_every_bundled_method_is_stored_as_data(make_model, loan_book, tmp_path, method, graded):
    if method == "tabicl":
        pytest.skip("Its own tests make the weights that it needs.")
    if reason := why_unavailable([Registry().methods[method]]):
        pytest.skip(reason)
    table = loan_book(70, graded=graded)
    model = make_model(table, method)
    assert "estimators.pickle" not in ZipFile(model.save(tmp_path / "m")).namelist()
    np.testing.assert_array_equal(
        imbench.load(tmp_path / "m").predict_proba(table), model.predict_proba(table)
    )


@pytest.mark.slow
@pytest.mark.parametrize("method", ["hdrf", "iec", "gradient-boosting"])
def test_trees_predict_in_a_process_that_has_fitted_none(make_model, loan_book, tmp_path, method):
    table = loan_book(70)
    model, rows, out = make_model(table, method), tmp_path / "rows.csv", tmp_path / "out.csv"
    table.to_csv(rows, index=False)
    command = ["predict", model.save(tmp_path / "m"), rows, "--to", out]
    subprocess.run([sys.executable, "-m", "imbench", *command], check=True)
    np.testing.assert_allclose(pd.read_csv(out)["probability"], model.predict_proba(table)[:, 0])


def test_a_file_that_would_run_code_is_refused_and_runs_none(saved, tmp_path):
    class Intruder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    with pytest.raises(InputError, match=r"mkdir.*--trust"):
        imbench.load(edited(saved, tmp_path / "pickled", pickle.dumps([(Intruder(),)])))
    call = {
        "object": [{"name": "os:mkdir"}, {"tuple": [str(tmp_path / "made")]}, None, {"dict": []}]
    }
    with ZipFile(saved) as old, ZipFile(tmp_path / "data", "w") as new:
        for name in old.namelist():
            new.writestr(name, json.dumps(call) if name == "estimators.json" else old.read(name))
    with pytest.raises(InputError, match="os:mkdir"):
        imbench.load(tmp_path / "data", trust=True)
    assert not (tmp_path / "made").exists()


def test_an_oversized_archive_is_refused(tmp_path):
    with ZipFile(tmp_path / "bomb", "w", ZIP_DEFLATED) as archive:
        archive.writestr("model.json", bytes(2**26 + 1))
    with pytest.raises(InputError, match="too large"):
        imbench.load(tmp_path / "bomb")


@pytest.mark.filterwarnings("error")
def test_other_versions_are_an_error_only_where_they_change_the_scores(saved, tmp_path):
    versions = {"python": "2.7", "scikit-learn": "0.1"}
    imbench.load(edited(saved, tmp_path / "same", versions=versions))
    check = json.loads(ZipFile(saved).read("model.json"))["check"]
    check["scores"][3] += 0.01
    with pytest.raises(InputError, match=r"predicts otherwise.*scikit-learn 0.1 \(here: "):
        imbench.load(edited(saved, tmp_path / "other", versions=versions, check=check))
    with pytest.warns(UserWarning, match="python 2.7"):
        imbench.load(edited(saved, tmp_path / "unchecked", versions=versions, check=None))


def test_a_model_replaces_only_a_model_keeps_its_mode_and_is_never_lost(
    saved, tmp_path, monkeypatch
):
    model = imbench.load(saved)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    model.save("~/m").chmod(0o600)
    assert model.save(tmp_path / "m").stat().st_mode & 0o777 == 0o600
    (tmp_path / "t.csv").write_text("a,b\n")
    for place in ("t.csv", "t.csv/m"):
        with pytest.raises(InputError, match="It is kept in") as refusal:
            model.save(tmp_path / place)
        assert imbench.load(str(refusal.value).split()[-1][:-1]).threshold == model.threshold
    assert (tmp_path / "t.csv").read_text() == "a,b\n"


@pytest.mark.slow
def test_loading_imports_nothing_that_plans_runs_or_stores(saved):
    script = f"import sys, imbench; imbench.load({str(saved)!r}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    layers = {name.split(".")[1] for name in loaded if name.startswith("imbench.")}
    assert "deployment" in layers and not layers & {"planning", "running", "storage", "searching"}


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"format": 3}, "format version 3, newer"),
        ({"members": None}, "is damaged"),
        ({"members": []}, "is damaged"),
        ({"versions": 3}, "is damaged"),
        ({"pickled": b"cno_such_module\nTree\n."}, "no_such_module:Tree.*--trust"),
    ],
)
def test_a_file_that_cannot_be_followed_is_refused(saved, tmp_path, changes, words):
    with pytest.raises(InputError, match=words):
        imbench.load(edited(saved, tmp_path / "edited", **changes))


def test_other_files_and_damaged_ones_are_refused(saved, tmp_path):
    whole, path = saved.read_bytes(), tmp_path / "model"
    with pytest.raises(InputError, match="No model file"):
        imbench.load(path)
    for content in (b"", b"a,b\n1,2\n", whole[:-200], whole[:100] + bytes(50) + whole[150:]):
        path.write_bytes(content)
        with pytest.raises(InputError, match="not a model file of imbench, or is damaged"):
            imbench.load(path)


@pytest.mark.filterwarnings("ignore:.*(was saved with|Trying to unpickle)")
@pytest.mark.parametrize("name", ["costs", "classes"])
def test_format_1_keeps_opening(name):
    found = imbench.predict(FORMAT_1 / f"{name}.model", FORMAT_1 / "rows.csv")
    pd.testing.assert_frame_equal(found, pd.read_csv(FORMAT_1 / f"{name}.csv"), check_dtype=False)
    assert set(imbench.evaluate(FORMAT_1 / f"{name}.model", FORMAT_1 / "rows.csv").psi) > {"rate"}
