import json
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest

import imbench
from imbench import InputError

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
        new.writestr("estimators.pickle", pickled or old.read("estimators.pickle"))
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
        "import imbench\nfor n in (0, 1): imbench.predict(f'{n}.model', 'rows.csv', to=f'{n}.csv')"
    )
    subprocess.run([sys.executable, "-c", script], cwd="elsewhere", check=True)
    for number, probability in enumerate(expected):
        np.testing.assert_allclose(
            pd.read_csv(f"elsewhere/{number}.csv")["probability"], probability
        )


def test_only_the_estimators_are_pickled(saved):
    with ZipFile(saved) as archive:
        assert archive.namelist() == ["model.json", "estimators.pickle"]
        assert b"imbench" not in archive.read("estimators.pickle")


def test_other_versions_are_named_on_loading_and_in_an_evaluation(saved, loan_book, tmp_path):
    path = edited(saved, tmp_path / "old", versions={"python": "2.7", "scikit-learn": "0.1"})
    with pytest.warns(UserWarning, match=r"python 2.7 \(here: 3.*scikit-learn 0.1 \(here: "):
        assert "scikit-learn 0.1" in imbench.evaluate(path, loan_book(100)).warnings[-1]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"format": 3}, "format version 3, newer"),
        ({"members": None}, "is damaged"),
        ({"members": []}, "is damaged"),
        ({"versions": 3}, "is damaged"),
        ({"pickled": b"cno_such_module\nTree\n."}, "cannot be loaded.*no_such_module"),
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
