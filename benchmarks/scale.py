"""Growth at ten times the size: the store, ranking and site, and `compare` on a large file."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

import imbench
from benchmarks.commands import IMBENCH, time_python
from benchmarks.harness import Measurement, Timing, isolated, slowdown, synthetic, timed
from imbench.evaluation.outcome import VARIANTS, Outcome, Prediction, Provenance, VariantRecord
from imbench.evaluation.protocol import PROTOCOL
from imbench.registry.discovery import Registry
from imbench.report.site.render import render_site
from imbench.storage.records import DatasetRecord, MethodRecord, RunRecord, Settings, SplitRecord
from imbench.storage.store import Origin, read_run, writing

METHODS, SPLITS, TEST_ROWS = 50, 20, 100
LABELS = (np.arange(TEST_ROWS) % 10 == 0).astype(np.int8)
SETTINGS: Settings = {
    "protocol": PROTOCOL,
    "metric": "balanced_accuracy",
    "threshold_metric": "balanced_accuracy",
    "seed": 0,
    "splits": {"kind": "kfold", "folds": SPLITS, "repeats": 1},
    "tuning": {"trials": 1, "inner_folds": 2},
    "limits": {"seconds": 60, "memory_gb": 1},
}
# Ten times the work should take about ten times as long.
MOST_GROWTH = 15


def fill_store(folder: Path, n_datasets: int) -> Timing:
    splits = tuple(
        SplitRecord(n * TEST_ROWS + np.arange(TEST_ROWS), LABELS, str(n)) for n in range(SPLITS)
    )
    sizes = SPLITS * TEST_ROWS, 10, SPLITS * int(LABELS.sum())
    datasets = tuple(
        DatasetRecord(f"d{n}", {"source": f"d{n}"}, str(n), *sizes, "", "", None, splits)
        for n in range(n_datasets)
    )
    methods = tuple(MethodRecord(f"m{n}", "", "", "1", "raw", str(n)) for n in range(METHODS))
    jobs = [
        (d.name, m.name, n, f"{d.name}/{m.name}/{n}")
        for d in datasets
        for m in methods
        for n in range(SPLITS)
    ]
    random = np.random.default_rng(0)

    def fill() -> None:
        with writing(folder) as store:
            store.begin(RunRecord("big", "", SETTINGS, datasets, methods, ()), jobs, Origin({}, ""))
            for _, method, _, key in jobs:
                store.save(key, _outcome(random, skill=int(method[1:]) / METHODS))

    return timed(fill)


def _outcome(random: np.random.Generator, skill: float) -> Outcome:
    scores = (random.random((len(VARIANTS), TEST_ROWS)) + skill * LABELS) / 2
    predictions = [Prediction(score, "probability", score > 0.4) for score in scores]
    record = VariantRecord(
        trial=0, params={}, fit_seconds=0.01 + skill, predict_seconds=0.01, threshold=0.4
    )
    provenance = Provenance(variants=dict.fromkeys(VARIANTS, record), hardware={}, libraries={})
    return Outcome("ok", "", dict(zip(VARIANTS, predictions, strict=True)), provenance)


def rank(folder: Path, n_datasets: int) -> Timing:
    return timed(lambda: len(imbench.open_results(folder).leaderboard()))


def render(folder: Path, n_datasets: int) -> Timing:
    run, metrics = read_run(folder), Registry().metrics
    return timed(lambda: len(render_site([run], metrics)))


def write_table(path: Path, rows: int) -> None:
    X, y = synthetic(rows, 27)
    random = np.random.default_rng(0)
    table = pd.DataFrame(X.round(4)).add_prefix("x").assign(y=y)
    for levels in (5, 30, 10_000):
        table[f"of_{levels}"] = "level " + pd.Series(random.integers(levels, size=rows)).astype(str)
    table.to_csv(path, index=False)


def compare(folder: Path, rows: int) -> Timing:
    table, out = folder / f"{rows}.csv", str(folder / f"compared-{rows}")
    isolated(write_table, table, rows)
    options = ["--methods", "logistic,hddt", "--trials", "2", "--folds", "2", "--out", out]
    timing = time_python(*IMBENCH, "compare", str(table), "--target", "y", *options)
    assert imbench.open_results(out).failures().empty
    return timing


def measurements() -> Iterator[Measurement]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        steps = {"Storing": fill_store, "Reading, scoring and ranking": rank, "The site of": render}
        for title, step in steps.items():
            small, large = (isolated(step, folder / str(n), n) for n in (2, 20))
            yield slowdown(f"{title} 20,000 jobs", "2,000 jobs", large, small, MOST_GROWTH)
        small, large = compare(folder, 100_000), compare(folder, 1_000_000)
        work = "`compare`, `logistic` and `hddt`, 1,000,000 × 30"
        yield slowdown(work, "100,000 × 30", large, small, MOST_GROWTH)
