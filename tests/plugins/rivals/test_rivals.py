import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import imbench
from imbench_boosting.with_features import LightGBMWithFeatures
from imbench_boosting.with_lightgbm import LightGBM

pytestmark = pytest.mark.slow


def test_arithmetic_features_find_a_ratio_that_splits_only_approach():
    rng = np.random.default_rng(0)
    X = rng.lognormal(sigma=2, size=(1500, 4))
    y = np.abs(np.log(X[:, 0] / X[:, 1])) < 0.3
    plain, wide = (
        roc_auc_score(
            y[500:], kind(random_state=0).fit(X[:500], y[:500]).predict_proba(X[500:])[:, 1]
        )
        for kind in (LightGBM, LightGBMWithFeatures)
    )
    assert wide > 0.99 > 0.95 > plain


def test_target_statistics_never_show_a_row_its_own_label():
    """Statistics that did would make the trees as sure of new rows as of these."""
    rng = np.random.default_rng(0)
    X, y = rng.integers(0, 40, (1200, 2)).astype(float), rng.random(1200) < 0.3
    model = LightGBMWithFeatures(categorical=[True, True], n_rounds=30, random_state=0)
    chance = model.fit(X[:600], y[:600]).predict_proba(X[600:])[:, 1]
    assert len(model.keys_) == 3 and 0.05 < chance.min() < chance.max() < 0.75


@pytest.fixture(scope="module")
def checkpoint(tmp_path_factory):
    """A folder with a tiny network of TabICL's own kind, whose weights are random."""
    pytest.importorskip("tabicl")
    import torch
    from tabicl._model import TabICL

    from imbench_rivals.with_tabicl import CHECKPOINT

    config = {"embed_dim": 16, "col_num_inds": 4, "row_num_cls": 1, "zero_init": False}
    config |= {f"{part}_num_blocks": 1 for part in ("col", "row", "icl")}
    config |= {f"{part}_nhead": 2 for part in ("col", "row", "icl")}
    torch.manual_seed(0)
    folder = tmp_path_factory.mktemp("weights")
    torch.save({"config": config, "state_dict": TabICL(**config).state_dict()}, folder / CHECKPOINT)
    return folder


def test_tabicl_gives_the_librarys_probabilities_and_undoes_its_thinning(checkpoint):
    from tabicl import TabICLClassifier

    from imbench_rivals import TabICL

    X, y = np.random.default_rng(0).normal(size=(100, 3)), np.arange(100) % 5 == 0
    model = TabICL(weights=str(checkpoint), most_rows=60, random_state=0).fit(X, y)
    assert np.bincount(model.codes_).tolist() == [40, 20]
    library = TabICLClassifier(2, model_path=next(checkpoint.iterdir()), random_state=model.seed_)
    odds = library.fit(model.rows_, model.codes_).predict_proba(X) * [2, 1]
    np.testing.assert_allclose(model.predict_proba(X)[:, 1], odds[:, 1] / odds.sum(axis=1), 1e-5)


def test_tabicl_runs_and_is_saved_with_weights_from_a_folder(checkpoint, bench, monkeypatch):
    options = {"target": "status", "methods": "tabicl,majority", "folds": 2, "inner_folds": 2}
    without = imbench.compare(bench.table, out="without", jobs=1, **options)
    assert set(without.scores().query("method == 'tabicl'")["status"]) == {"not_applicable"}
    monkeypatch.setenv("IMBENCH_TABICL_WEIGHTS", str(checkpoint))
    # Random weights know nothing of the labels.
    failed = {failure.check for failure in imbench.check("tabicl").failures}
    assert failed <= {"scores point to the positive class", "several classes"}
    model = imbench.compare(bench.table, out="with", jobs=1, **options).refit("tabicl")
    reopened = imbench.load(model.save("tabicl.model"))
    pd.testing.assert_frame_equal(*(imbench.predict(m, bench.table) for m in (model, reopened)))
