"""Models that the first release pickled: one of every method, some after samplers."""

import json
import pickle
import tarfile
from pathlib import Path

import pandas as pd
import pytest

import imbench

with tarfile.open(Path(__file__).parent / "released_pickles.tar.xz") as archive:
    EXPECTED = json.load(archive.extractfile("expected.json"))
    ROWS = pd.read_csv(archive.extractfile("rows.csv"))
    PICKLES = {name: archive.extractfile(f"{name}.pickle").read() for name in EXPECTED}


def assert_predicts_as_released(model, name):
    for function, expected in EXPECTED[name].items():
        found = getattr(model, function)(ROWS)
        if function == "predict":
            assert found.tolist() == expected
        else:
            assert found.ravel() == pytest.approx(pd.DataFrame(expected).values.ravel(), abs=1e-6)


@pytest.mark.parametrize("name", EXPECTED)
def test_it_opens_and_predicts_the_same(name):
    pytest.importorskip("pandas", "3", reason="earlier versions cannot open what pandas 3 pickled")
    assert_predicts_as_released(pickle.loads(PICKLES[name]), name)


@pytest.mark.parametrize("name", ["smote+cart", "custom", "msd-margin"])
def test_it_fits_again_and_moves_to_a_model_file(name, tmp_path):
    model = pickle.loads(PICKLES[name])
    assert model.positive_label_ == "bad"
    assert_predicts_as_released(imbench.load(model.save(tmp_path / "model")), name)
    assert_predicts_as_released(model.fit(ROWS, ROWS["status"]), name)
    assert_predicts_as_released(pickle.loads(pickle.dumps(model)), name)
