from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest

import imbench


def claims(rows, seed):
    rng = np.random.default_rng(seed)
    words, bad = [f"word{n}" for n in range(300)], rng.random(rows) < 0.2
    hints = np.where(rng.random(rows) < np.where(bad, 0.8, 0.05), "No Witness", "")
    notes = [f"{' '.join(rng.choice(words, 8))} {hint}" for hint in hints]
    table = pd.DataFrame({"story": notes, "age": rng.normal(40, 9, rows).round(1)})
    table.loc[::50, "story"] = None
    return table.assign(status=np.where(bad, "fraud", "fine"))


@pytest.mark.parametrize("method", ["logistic", "lightgbm"])
def test_free_text_is_learned_from_and_never_stored(make_model, tmp_path, method):
    path = make_model(claims(500, 0), method).save(tmp_path / "model")
    found = imbench.evaluate(path, claims(500, 1))
    assert found.metrics["roc_auc"] > 0.8 and not found.warnings
    assert found.importance.index[0] == "story"
    with ZipFile(path) as archive:
        assert not any(b"word1" in archive.read(name) for name in archive.namelist())


@pytest.mark.filterwarnings("ignore:The binning")
def test_bins_keep_no_text_and_noise_gives_few_features(make_model, tmp_path):
    table = claims(500, 0)
    with ZipFile(make_model(table, "scorecard").save(tmp_path / "model")) as archive:
        assert b"word1" not in archive.read("model.json")
    shuffled = table.assign(status=table["status"].sample(frac=1, random_state=0).array)
    assert len(make_model(shuffled).encoder_.get_feature_names_out()) <= 4
