"""Bradley–Terry (1952) ratings on the Elo scale."""

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from imbench.ranking.comparison import Comparison
from imbench.ranking.significance import ALPHA

MEAN_RATING = 1000
POINTS_PER_LOGIT = 400 / np.log(10)
RESAMPLES = 200
MOST_STEPS = 100


def ratings(comparison: Comparison, *, seed: int = 0) -> pd.DataFrame:
    """Each method's ``rating`` and its 95% interval, ``low`` to ``high``.

    Every pair plays one game per dataset, and a tie is half a win. A lead of 400 points means
    odds of ten to one. The interval comes from resampling datasets; with one dataset it is NaN.
    """
    n_datasets, n_methods = comparison.scores.shape
    table = pd.DataFrame(np.nan, comparison.methods, ["rating", "low", "high"])
    if n_methods < 2:
        return table
    # Unlike Generator's, the stream of RandomState is the same in every NumPy release.
    drawn = np.random.RandomState(seed).randint(n_datasets, size=(RESAMPLES, n_datasets))
    won = n_methods - comparison.ranks
    totals = np.vstack([won.sum(axis=0), won[drawn].sum(axis=1)])
    points = MEAN_RATING + POINTS_PER_LOGIT * strengths(totals, games=n_datasets)
    table["rating"] = points[0]
    if n_datasets > 1:
        table["low"], table["high"] = np.quantile(points[1:], [ALPHA / 2, 1 - ALPHA / 2], axis=0)
    return table


def strengths(wins: np.ndarray, *, games: int) -> np.ndarray:
    """Log-strengths that sum to zero, for many round robins at once, by Newton's method.

    `wins` is tournaments × players, with `games` games between every two players; the totals are
    all that the likelihood depends on. Each player also draws one imaginary game, shared among
    its opponents, which keeps an unbeaten player's strength finite.
    """
    n_players = wins.shape[1]
    share = (wins + 0.5) / (games + 1 / (n_players - 1))
    strength = logit(share / (n_players - 1)) * (n_players - 1) / n_players
    moving = np.arange(len(wins))
    for _ in range(MOST_STEPS):
        step = _newton_step(strength[moving], share[moving])
        size = np.abs(step).max(axis=1, keepdims=True)
        strength[moving] += step / np.maximum(size, 1)
        # Convergence is quadratic, so a step this small leaves only rounding error.
        moving = moving[size[:, 0] > 1e-7]
        if not len(moving):
            break
    return strength - strength.mean(axis=1, keepdims=True)


def _newton_step(strength: np.ndarray, share: np.ndarray) -> np.ndarray:
    chance = expit(strength[:, :, None] - strength[:, None, :])
    # The diagonal, a player against itself, adds one half to each expected total.
    gradient = share + 0.5 - chance.sum(axis=2)
    weight = chance * (1 - chance)
    # Adding a constant pins the sum of the strengths, which the likelihood leaves free.
    information = 1 - weight
    players = np.arange(strength.shape[1])
    information[:, players, players] += weight.sum(axis=2)
    return np.linalg.solve(information, gradient[:, :, None])[:, :, 0]
