"""A model of every method, a store and a board, from the second release. Never regenerate them."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import imbench
from imbench.registry.discovery import Registry
from imbench.storage.runs import read_runs
from imbench.storage.score_table import score_table

pytestmark = pytest.mark.filterwarnings("ignore:.*The model was saved with")


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    shutil.unpack_archive(Path(__file__).with_name("second_release.tar.xz"), folder, filter="data")
    return folder


@pytest.mark.slow
def test_every_methods_model_opens_without_trust_and_predicts_the_same(released, tmp_path):
    pytest.importorskip("pandas", "3", reason="earlier versions cannot open what pandas 3 pickled")
    rows, expected = pd.read_csv(released / "rows.csv"), (released / "expected.json").read_text()
    for method, found in json.loads(expected).items():
        model = imbench.load(released / f"{method}.model")
        for each in (model, imbench.load(model.save(tmp_path / "again.model"))):
            assert each.predict(rows).tolist() == found["predict"], method
            assert each.predict_proba(rows)[:, 0] == pytest.approx(found["predict_proba"], abs=1e-6)


def test_the_store_and_the_board_give_the_same_scores_and_predictions(released):
    results, scores = imbench.open_results(released / "store"), pd.read_csv(released / "scores.csv")
    columns = ["method", "variant", "split", "roc_auc", "balanced_accuracy", "brier"]
    (run,) = read_runs(released / "board")
    for found in (results.scores(), score_table(run, Registry().metrics)):
        ordered = (
            table[columns].sort_values(columns[:3], ignore_index=True) for table in (found, scores)
        )
        pd.testing.assert_frame_equal(*ordered, check_dtype=False)
    predictions = pd.read_csv(released / "predictions.csv")
    assert results.predictions()["score"].tolist() == pytest.approx(predictions["score"].tolist())


@pytest.mark.slow
def test_a_stored_run_refits_on_its_table_as_it_was_read_then(released):
    assert "id" in imbench.open_results(released / "store").refit("logistic").recipe.schema.kinds
