import numpy as np
import pandas as pd
import pytest
from scipy import stats

from imbench.ranking.gains import resampling_gains, resampling_grid, variant_gains
from imbench.ranking.grid import Grid

STEPS = np.arange(1, 7) / 100


@pytest.fixture
def scores(table):
    """SMOTE beats the plain tree until the tree is allowed a threshold."""
    by_variant = {
        "default": {"cart": 0.5 + STEPS, "smote+cart": 0.6 + STEPS},
        "tuned": {"cart": 0.6 + STEPS, "smote+cart": 0.7 + STEPS},
        "thresholded": {"cart": 0.7 + 2 * STEPS, "smote+cart": 0.9 + STEPS},
    }
    frames = [
        table(by_method | {"smote+svm": [0.9] * 5 + ["failed"]}, variant)
        for variant, by_method in by_variant.items()
    ]
    joined = pd.concat(frames, ignore_index=True)
    return joined.assign(brier=np.where(joined["method"] == "cart", 0.05, 0.12))


@pytest.mark.parametrize("sign", [1, -1])
def test_variants_side_by_side(scores, sign):
    grids = {variant: Grid(scores, variant) for variant in scores["variant"].unique()}
    gains = variant_gains(grids, metric="m", greater_is_better=sign > 0)
    expected = [0.535, 0.635, 0.77, sign * 0.1, sign * 0.135]
    assert gains.loc["cart"].tolist() == pytest.approx(expected)
    assert gains.loc["smote+svm"].isna().all()


def test_resampling_is_set_against_the_thresholded_method(scores):
    gains = resampling_gains(
        resampling_grid(scores), metric="m", greater_is_better=True, test_share=1
    )
    assert list(gains.index) == ["smote+cart"]
    assert gains.loc["smote+cart"].drop("plain").to_dict() == pytest.approx(
        {
            "resampled_mean": 0.735,
            "thresholded_mean": 0.77,
            "gain": -0.035,
            "wins": 0,
            "ties": 0,
            "losses": 6,
            "p": stats.wilcoxon(STEPS).pvalue,
            "resampled_brier": 0.12,
            "thresholded_brier": 0.05,
        }
    )
