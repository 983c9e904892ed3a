"""``python -m benchmarks.carry_over [LEADERBOARD]``: how far an order of methods carries over.

It orders the methods by mean rank on some datasets, and looks at that order on others: between
random halves of `real`, and from `standard` to `real`.
"""

import sys

import numpy as np
import pandas as pd
from scipy.stats import spearmanr

import imbench

HALVINGS = 1000


def scores_of(leaderboard: str, suite: str, metric: str) -> pd.DataFrame:
    """Datasets by methods, without the constant method, which any order would get right."""
    scores = imbench.paper(leaderboard, suite=suite, metric=metric, variant="thresholded")["scores"]
    return scores.pivot(index="dataset", columns="method", values="mean").drop(columns="majority")


def mean_ranks(scores: pd.DataFrame) -> pd.Series:
    return scores.rank(axis=1, ascending=False, na_option="bottom").mean()


def carried_over(known: pd.DataFrame, new: pd.DataFrame) -> dict[str, float]:
    before, after = mean_ranks(known), mean_ranks(new)
    leader = before.idxmin()
    return {
        "Spearman's correlation": spearmanr(before, after).statistic,
        "the leader's new place": after.rank(method="min")[leader],
        "its gap to the new leader": (new[after.idxmin()] - new[leader]).mean(),
    }


def between_halves(scores: pd.DataFrame) -> pd.DataFrame:
    generator, half = np.random.default_rng(0), len(scores) // 2
    orders = (generator.permutation(len(scores)) for _ in range(HALVINGS))
    found = [carried_over(scores.iloc[order[:half]], scores.iloc[order[half:]]) for order in orders]
    return pd.DataFrame(found).quantile([0.05, 0.5, 0.95])


def main(leaderboard: str = "leaderboard") -> None:
    for metric in ("balanced_accuracy", "average_precision"):
        real, standard = (scores_of(leaderboard, suite, metric) for suite in ("real", "standard"))
        print(f"\n{metric}: quantiles over {HALVINGS} halvings of {len(real)} datasets")
        print(between_halves(real).round(4).to_string())

        methods = real.columns.intersection(standard.columns)
        unseen = real.loc[real.index.difference(standard.index), methods]
        print(f"For the {len(methods)} methods of both suites, on {len(unseen)} other datasets")
        found = {
            "from `standard`": carried_over(standard[methods], unseen),
            "from their other half": between_halves(unseen).loc[0.5].to_dict(),
        }
        print(pd.DataFrame(found).T.round(4).to_string())


if __name__ == "__main__":
    main(*sys.argv[1:])
