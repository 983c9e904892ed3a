"""How far a new run of some of a suite's datasets repeats the published results.

Run ``python -m benchmarks.repeat RESULTS [LEADERBOARD]`` after ``imbench run SUITE --datasets ...
--out RESULTS``. A job is reproduced if ``imbench verify --refit`` would accept it.
"""

import sys
from dataclasses import replace
from pathlib import Path

import pandas as pd
from scipy.stats import spearmanr

from imbench.evaluation.metrics import imbench_metrics
from imbench.ranking.significance import average_ranks
from imbench.report.verification.refits import differences
from imbench.storage.records import RunRecord
from imbench.storage.runs import read_runs
from imbench.storage.score_table import score_table

JOB = ["dataset", "method", "split"]


def job_scores(run: RunRecord) -> pd.Series:
    (metric,) = (m for m in imbench_metrics() if m.name == run.settings["metric"])
    table = score_table(run, {metric.name: metric})
    return table[table["variant"] == run.variant].set_index(JOB)[metric.name]


def side_by_side(published: RunRecord, new: RunRecord) -> pd.DataFrame:
    """For each job of both runs: its two scores, and whether it is reproduced."""
    outcomes = {(job.dataset, job.method, job.split): job.outcome for job in new.jobs}
    datasets = {dataset.name: dataset for dataset in published.datasets}
    shared = {key: j for j in published.jobs if (key := (j.dataset, j.method, j.split)) in outcomes}
    old_scores = job_scores(replace(published, jobs=tuple(shared.values())))
    jobs = pd.DataFrame({"published": old_scores}).assign(new=job_scores(new))
    jobs["reproduced"] = [
        not any(differences(datasets[shared[key].dataset], shared[key], outcomes[key]))
        for key in jobs.index
    ]
    return jobs


def by_method(jobs: pd.DataFrame) -> pd.DataFrame:
    table = jobs.groupby("method").mean()
    table["change"] = table["new"] - table["published"]
    for run in ("published", "new"):
        scores = jobs[run].groupby(["dataset", "method"]).mean().unstack()
        table[f"{run} mean rank"] = average_ranks(-scores.to_numpy()).mean(axis=0)
    return table.sort_values("published mean rank")


def main(results: str, leaderboard: str = "leaderboard") -> None:
    (new,) = read_runs(Path(results))
    (published,) = (run for run in read_runs(Path(leaderboard)) if run.suite == new.suite)
    jobs = side_by_side(published, new)
    methods, change = by_method(jobs), jobs["new"] - jobs["published"]
    print(methods.round(4).to_string())
    print(f"\nReproduced: {jobs['reproduced'].sum()} of {len(jobs)} jobs")
    print(f"Methods with every job reproduced: {(methods['reproduced'] == 1).sum()}")
    print(f"Change of a job's score: mean {change.mean():+.5f}, largest {change.abs().max():.4f}")
    print(f"Largest change of a method's mean: {methods['change'].abs().max():.4f}")
    orders = methods["published mean rank"], methods["new mean rank"]
    print(f"Spearman's correlation of the two orders: {spearmanr(*orders).statistic:.4f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
