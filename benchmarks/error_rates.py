"""``python -m benchmarks.error_rates [RUNS]``: do the tests and intervals keep their promises?

Each run draws new data, fits real models and judges them as a report would. Seeded throughout.
"""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from imbench.data.truth import Truth
from imbench.evaluation.metrics import imbench_metrics
from imbench.evaluation.outcome import Outcome, Prediction
from imbench.evaluation.scoring import measure
from imbench.ranking.comparison import Comparison, side_by_side
from imbench.ranking.differences import Difference, Sample, differences
from imbench.ranking.evidence import TableRows, friedman_p
from imbench.ranking.intervals import metric_interval
from imbench.ranking.significance import ALPHA, average_ranks
from imbench.storage.records import DatasetRecord, JobRecord, RunRecord, SplitRecord

METRICS = {metric.name: metric for metric in imbench_metrics()}
COLUMNS = 12
GROUP_SIZE = 3


@dataclass(frozen=True)
class Learner:
    """Least squares on some columns, and on a random share of the training rows."""

    columns: slice
    share: float = 1.0

    def fit(self, X: np.ndarray, y: np.ndarray, rng: np.random.Generator) -> Callable:
        drawn = rng.random(len(y)) < self.share
        X, y = X[drawn, self.columns], y[drawn]
        centre = X.mean(axis=0)
        slopes = np.linalg.lstsq(X - centre, y - y.mean())[0]
        threshold = np.quantile((X - centre) @ slopes, 0.7)

        def predict(new: np.ndarray) -> Prediction:
            score = (new[:, self.columns] - centre) @ slopes
            return Prediction(score, "decision", (score > threshold).astype(np.int8))

        return predict


# The first two pairs are equal by symmetry.
PAIRS = {
    "two seeds of an erratic method": (Learner(slice(None), 0.2), Learner(slice(None), 0.2)),
    "two equally good methods": (Learner(slice(0, 6)), Learner(slice(6, 12))),
    "a better and a worse method": (Learner(slice(None)), Learner(slice(0, 6))),
}
DESIGNS = (
    ("5 folds", "balanced_accuracy"),
    ("5 folds by group", "balanced_accuracy"),
    ("one holdout", "roc_auc"),
)


def draw(n_rows: int, rng: np.random.Generator, size: int = 1) -> tuple[np.ndarray, np.ndarray]:
    """8% positives. The `size` rows of a group share their class and most of their noise."""
    y = np.repeat(rng.random(n_rows // size) < 0.08, size).astype(np.int8)
    shared = np.repeat(rng.normal(size=(n_rows // size, COLUMNS)), size, axis=0)
    return 0.35 * y[:, None] + 0.9 * shared + 0.44 * rng.normal(size=shared.shape), y


def one_table(pair: str, design: str, metric: str, seed: int) -> tuple[Difference, Difference]:
    """The difference as judged from rows and splits, and from splits alone."""
    rng, size = np.random.default_rng(seed), GROUP_SIZE if "group" in design else 1
    X, y = draw(2000 * size, rng, size)
    groups = np.arange(len(y)) // size
    fold = np.repeat(np.argsort(np.argsort(y[::size], kind="stable")) % 5, size)
    tests = [fold < 2] if design == "one holdout" else [fold == k for k in range(5)]
    splits, jobs, scores = [], [], []
    for number, test in enumerate(tests):
        splits.append(SplitRecord(np.flatnonzero(test), y[test], "", groups=groups[test]))
        for name, learner in zip("ab", PAIRS[pair], strict=True):
            prediction = learner.fit(X[~test], y[~test], rng)(X[test])
            jobs.append(JobRecord("t", name, number, "", Outcome("ok", "", {"": prediction})))
            scores.append(measure(METRICS[metric], Truth(y[test]), prediction))
    table = DatasetRecord("t", {}, "", len(y), COLUMNS, y.sum(), "", "", None, tuple(splits))
    run = RunRecord("", "", {}, (table,), (), tuple(jobs))  # type: ignore[typeddict-item]
    contrast = [(("a", ""), ("b", ""))]
    rows = TableRows(run, "t", range(len(tests))).variance(METRICS[metric], [contrast])
    values = np.subtract(scores[::2], scores[1::2])[None]
    samples = (Sample(values, run.test_share(table), known) for known in (rows, None))
    with_rows, without = (differences(sample)[0] for sample in samples)
    return with_rows, without


def one_table_rates(pair: str, design: str, metric: str, runs: int) -> list[float]:
    """How often the interval covers, and how often the pair is separated.

    That is when it is alone; as one of 11 rivals; and the same, judged by splits alone.
    """
    found, by_splits = zip(*(one_table(pair, design, metric, s) for s in range(runs)), strict=True)
    true = float(np.mean([d.mean for d in found])) if "better" in pair else 0.0
    events = [
        [d.low <= true <= d.high, d.p_value < ALPHA, d.p_value < ALPHA / 11, s.p_value < ALPHA / 11]
        for d, s in zip(found, by_splits, strict=True)
    ]
    return np.mean(events, axis=0).tolist()


def many_datasets_rates(n_equal: int, n_worse: int, runs: int) -> np.ndarray:
    """On 22 datasets with heavy-tailed, rounded scores, how often each of these happens.

    A named method is separated from any equal one; a given equal method is called worse than the
    winner; any equal method is; the interval of a given pair covers.
    """
    events = []
    for rng in map(np.random.default_rng, range(runs)):
        noise = rng.standard_t(3, (22, n_equal + n_worse)) * rng.uniform(0.01, 0.04, (22, 1))
        scores = (noise - 0.1 * (np.arange(n_equal + n_worse) >= n_equal)).round(3)
        order = np.argsort(average_ranks(-scores).sum(axis=0), kind="stable")
        names, equal = [str(n) for n in order], {str(n) for n in range(n_equal)}
        field = Comparison(names, ["d"] * 22, scores[:, order], scores, [], {}, [], "m")
        named, winner = (
            side_by_side(field, one, [n for n in names if n != one], test_share=0)
            for one in ("0", names[0])
        )
        differs = (friedman_p(field) or 0) < ALPHA
        worse = {name for name, lead in winner.items() if differs and lead.standing != "tied"}
        apart = {name for name, lead in named.items() if lead.standing != "tied"}
        covered = named["1"].low <= 0 <= named["1"].high
        events.append([bool(apart & equal), "0" in worse, bool(worse & equal), covered])
    return np.mean(events, axis=0)


def one_model_coverage(metric: str, n_rows: int, size: int, runs: int) -> float:
    rng = np.random.default_rng(0)
    predict = Learner(slice(None)).fit(*draw(2000, rng), rng)
    X, y = draw(200_000, rng)
    true, covered = measure(METRICS[metric], Truth(y), predict(X)), 0
    for _ in range(runs):
        X, y = draw(n_rows, rng, size)
        found = metric_interval(METRICS[metric], Truth(y), predict(X), np.arange(n_rows) // size)
        covered += found.low <= true <= found.high
    return covered / runs


def report(runs: int) -> Iterator[list[object]]:
    yield ["One table", "Splits", "Metric", "Covered", "Separated", "Of 11", "By splits alone"]
    for case in ((pair, *design) for pair, design in product(PAIRS, DESIGNS)):
        yield [*case, *one_table_rates(*case, runs)]
    yield ["Equal, worse", "Named, any equal", "Winner, a given equal", "Winner, any", "Covered"]
    for field in ((2, 0), (10, 0), (10, 2)):
        yield [field, *many_datasets_rates(*field, 5 * runs)]
    metrics = "recall", "precision", "balanced_accuracy", "roc_auc"
    yield ["One model: rows, group size", *metrics]
    for rows in ((250, 1), (2100, GROUP_SIZE)):
        yield [rows, *(one_model_coverage(metric, *rows, 2 * runs) for metric in metrics)]


if __name__ == "__main__":
    for row in report(int(sys.argv[1]) if sys.argv[1:] else 100):
        print(*(f"{c:.1%}" if isinstance(c, float) else c for c in row), sep=" | ", flush=True)
