"""``python -m benchmarks.carry_over [LEADERBOARD]``: how far an order of methods carries over.

It orders the methods by mean rank on some datasets, and looks at that order on others: between
random halves of `real`, from `standard` to `real`, and from `real` to `rare`.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import spearmanr

from imbench.evaluation.metrics import imbench_metrics
from imbench.ranking.significance import average_ranks
from imbench.ranking.study import Study
from imbench.registry.records import Metric
from imbench.storage.runs import read_runs
from imbench.storage.score_table import score_table

DRAWS = 1000
# Weak methods are weak everywhere, which says little of the choice among good ones.
BEST = 20
METRICS = {
    m.name: m for m in imbench_metrics() if m.name in ("balanced_accuracy", "average_precision")
}
# Its search space was chosen on tables of `standard`.
DEVELOPED_ON_STANDARD = "iec-crossfit"


def scores_of(study: Study, metric: Metric, variant: str = "thresholded") -> pd.DataFrame:
    """Datasets by methods, without the two whose places follow from what they are."""
    ranked = study.comparison(metric, variant)
    scores = pd.DataFrame(ranked.scores, ranked.datasets, ranked.methods)
    return scores.drop(columns=["majority", "ensemble"], errors="ignore")


def mean_ranks(scores: pd.DataFrame) -> pd.Series:
    return pd.Series(average_ranks(-scores.to_numpy()).mean(axis=0), scores.columns)


def places(scores: pd.DataFrame) -> pd.Series:
    return mean_ranks(scores).rank(method="min").astype(int)


def carried_over(known: pd.DataFrame, new: pd.DataFrame) -> dict[str, float]:
    # In name order, because a leaderboard's own order would settle ties by the new datasets.
    before, after = (mean_ranks(scores).sort_index() for scores in (known, new))
    leader, best = before.idxmin(), before.nsmallest(BEST).index
    return {
        "Spearman's correlation": spearmanr(before, after).statistic,
        f"among the best {BEST}": spearmanr(before[best], after[best]).statistic,
        "the leader's new place": after.rank(method="min")[leader],
        "its gap to the new leader": (new[after.idxmin()] - new[leader]).mean(),
    }


def between_halves(scores: pd.DataFrame, halvings: int = DRAWS) -> pd.DataFrame:
    generator, half = np.random.default_rng(0), len(scores) // 2
    orders = (generator.permutation(len(scores)) for _ in range(halvings))
    found = [carried_over(scores.iloc[order[:half]], scores.iloc[order[half:]]) for order in orders]
    return pd.DataFrame(found).quantile([0.05, 0.5, 0.95])


def over_redrawn_datasets(
    known: pd.DataFrame, new: pd.DataFrame, draws: int = DRAWS
) -> pd.DataFrame:
    """The bootstrap's range of `carried_over`, with the datasets of both sides drawn again."""
    generator = np.random.default_rng(0)

    def redrawn(scores: pd.DataFrame) -> pd.DataFrame:
        return scores.sample(frac=1, replace=True, random_state=generator)

    found = [carried_over(redrawn(known), redrawn(new)) for _ in range(draws)]
    return pd.DataFrame(found).quantile([0.05, 0.95])


def known_and_new(known: pd.DataFrame, other: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Both for the methods that they share, and `other` without the datasets of `known`."""
    methods = known.columns.intersection(other.columns)
    return known[methods], other.loc[other.index.difference(known.index), methods]


def report(standard: Study, real: Study, metric: Metric) -> None:
    scores = scores_of(real, metric)
    print(f"\n{metric.name}: quantiles over {DRAWS} halvings of {len(scores)} datasets")
    print(between_halves(scores).round(4).to_string())
    for variant in ("thresholded", "tuned"):
        known, new = known_and_new(*(scores_of(s, metric, variant) for s in (standard, real)))
        before, after = places(known), places(new)
        print(
            f"\n{variant}: the {len(before)} methods of both suites, on {len(new)} other datasets"
        )
        print(pd.Series(carried_over(known, new)).round(4).to_string())
        for method in dict.fromkeys([before.idxmin(), DEVELOPED_ON_STANDARD]):
            print(f"{method} goes from place {before[method]} to {after[method]}")


def report_rare(real: Study, rare: Study, metric: Metric) -> None:
    known, new = known_and_new(scores_of(real, metric), scores_of(rare, metric))
    print(f"\nFrom real to the {len(new)} other datasets of rare, for {new.shape[1]} methods")
    ranges = over_redrawn_datasets(known, new).T
    print(ranges.assign(found=pd.Series(carried_over(known, new))).round(4).to_string())
    print(pd.DataFrame({"real": places(known), "rare": places(new)}).sort_values("real").T.to_csv())
    print("Between halves of those datasets, which shows how much of that is noise")
    print(between_halves(new).round(4).to_string())


def main(leaderboard: str = "leaderboard") -> None:
    runs = {run.suite: run for run in read_runs(Path(leaderboard))}
    standard, real, rare = (
        Study(runs[suite], score_table(runs[suite], METRICS))
        for suite in ("standard", "real", "rare")
    )
    for metric in METRICS.values():
        report(standard, real, metric)
        report_rare(real, rare, metric)


if __name__ == "__main__":
    main(*sys.argv[1:])
