"""The leaderboard: mean ranks, failures, each metric's mean, and score against time."""

import pandas as pd

from imbench.ranking.comparison import Comparison, compare
from imbench.ranking.grid import Grid
from imbench.ranking.significance import denoised


def leaderboard(
    scores: pd.DataFrame, *, metric: str, variant: str, greater_is_better: bool
) -> pd.DataFrame:
    """One row per method, best first.

    The columns are ``rank``, ``method``, ``mean_rank``, ``failed`` (a count of jobs), each
    metric's mean, ``fit_seconds`` and ``predict_seconds``. Methods of equal mean rank share their
    ``rank``; one that cannot be ranked comes last, with neither. ``attrs["notes"]`` says
    what was left out and why.
    """
    grid = Grid(scores, variant)
    comparison = compare(grid, metric=metric, greater_is_better=greater_is_better)
    means = {name: grid.means(name) for name in grid.columns}
    board = standings(grid, comparison).join(pd.DataFrame(means), on="method")
    board.attrs["notes"] = comparison.notes
    return board


def standings(grid: Grid, comparison: Comparison) -> pd.DataFrame:
    """The leaderboard's first four columns."""
    methods = [*comparison.methods, *grid.failures.index.difference(comparison.methods)]
    mean_rank = pd.Series(comparison.mean_ranks, comparison.methods, dtype=float).reindex(methods)
    columns = {
        "rank": mean_rank.rank(method="min").astype("Int64"),
        "method": mean_rank.index.to_series(),
        "mean_rank": mean_rank,
        "failed": grid.failures.reindex(methods),
    }
    return pd.DataFrame(columns).reset_index(drop=True)


def frontier(grid: Grid, *, metric: str, greater_is_better: bool) -> pd.DataFrame:
    """Each method's mean ``score`` and ``fit_seconds``, indexed by method, quickest first.

    ``unbeaten`` marks those for which no other is as good and as quick, and better in one of the
    two. A method without a mean over all datasets has no row.
    """
    means = {"score": grid.means(metric), "fit_seconds": grid.means("fit_seconds")}
    table = pd.DataFrame(means).dropna().sort_values("fit_seconds", kind="stable")
    score = denoised(table["score"].to_numpy() * (1 if greater_is_better else -1))
    seconds = table["fit_seconds"].to_numpy()
    no_worse = (score[:, None] >= score) & (seconds[:, None] <= seconds)
    return table.assign(unbeaten=~(no_worse & ~no_worse.T).any(axis=0)).rename_axis("method")
