"""Where a gain comes from: tuning, a threshold or resampling."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from imbench.ranking.comparison import compare
from imbench.ranking.evidence import pair_p_values
from imbench.ranking.grid import Grid

CALIBRATION = "brier"


def variant_gains(
    grids: Mapping[str, Grid], *, metric: str, greater_is_better: bool
) -> pd.DataFrame:
    """Each method's ``default``, ``tuned`` and ``thresholded`` mean, from a grid per variant.

    ``from_tuning`` and ``from_threshold`` are the steps between them, positive when they help.
    """
    sign = 1 if greater_is_better else -1
    table = pd.DataFrame({variant: grid.means(metric) for variant, grid in grids.items()})
    return table.assign(
        from_tuning=sign * (table["tuned"] - table["default"]),
        from_threshold=sign * (table["thresholded"] - table["tuned"]),
    )


def resampling_grid(scores: pd.DataFrame) -> Grid:
    """A grid in which each ``SAMPLER+METHOD`` is tuned and each plain method is thresholded."""
    resampled = scores["method"].isin([name for name in scores["method"].unique() if "+" in name])
    chosen = scores[scores["variant"] == np.where(resampled, "tuned", "thresholded")]
    return Grid(chosen.assign(variant="either"), "either")


def resampling_gains(
    grid: Grid, *, metric: str, greater_is_better: bool, test_share: float
) -> pd.DataFrame:
    """Each ``SAMPLER+METHOD`` of a `resampling_grid` against ``METHOD`` merely thresholded.

    ``gain`` is positive where resampling does better; ``wins``, ``ties`` and ``losses`` count
    datasets; ``p`` is Holm-corrected over these pairs. The Brier scores show what resampling does
    to the probabilities. A pair whose plain method is not on the board has no row.
    """
    comparison = compare(grid, metric=metric, greater_is_better=greater_is_better)
    position = {name: number for number, name in enumerate(comparison.methods)}
    resampled = sorted(name for name in position if name.partition("+")[2] in position)
    if not resampled:
        return pd.DataFrame()
    plain = [name.partition("+")[2] for name in resampled]
    first, second = (np.array([position[name] for name in names]) for names in (resampled, plain))
    means = grid.means(metric)
    brier = grid.means(CALIBRATION) if CALIBRATION in grid.columns else means * np.nan
    difference = means[resampled].to_numpy() - means[plain].to_numpy()
    columns = {
        "plain": plain,
        "resampled_mean": means[resampled].to_numpy(),
        "thresholded_mean": means[plain].to_numpy(),
        "gain": difference if greater_is_better else -difference,
        "wins": comparison.wins[first, second],
        "ties": comparison.ties[first, second],
        "losses": comparison.wins[second, first],
        "p": pair_p_values(comparison, first, second, test_share=test_share),
        "resampled_brier": brier[resampled].to_numpy(),
        "thresholded_brier": brier[plain].to_numpy(),
    }
    return pd.DataFrame(columns, index=resampled)
