"""``python -m benchmarks.site [METHODS DATASETS]``: the site of a large compact leaderboard.

100 methods on 100 datasets in 3 folds, with every built-in metric and cost ratio. Test sets are
small, since the site's size does not depend on them. It needs Playwright, and chromium on PATH.
"""

import shutil
import sys
import time
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import sync_playwright
from scipy.special import expit

from imbench.data.truth import Truth
from imbench.evaluation.metrics import imbench_metrics
from imbench.evaluation.outcome import COST_RATIOS, VARIANTS, Prediction, Provenance
from imbench.report.site.render import render_site
from imbench.storage.records import (
    DatasetRecord,
    JobRecord,
    MethodRecord,
    RunRecord,
    Settings,
    SplitRecord,
)
from imbench.storage.summaries import CompactOutcome, CompactSummary, FullSummary

FOLDS, TEST_ROWS, PARAMETERS = 3, 200, 4
THRESHOLDS = [1 / (1 + ratio) for ratio in COST_RATIOS]
SETTINGS: Settings = {
    "protocol": 2,
    "metric": "balanced_accuracy",
    "threshold_metric": "balanced_accuracy",
    "seed": 0,
    "splits": {"kind": "kfold", "folds": FOLDS},
    "tuning": {"trials": 20, "inner_folds": 3},
    "limits": {"seconds": 3600, "memory_gb": 8},
}
CHANGES = [
    *(("metric", name) for name in ("f1", "roc_auc", "mcc", "brier")),
    ("variant", "default"),
    *(("cost", str(ratio)) for ratio in (5, 50)),
    ("second", "method-1"),
    ("kind", "domain: domain-0"),
]
# From the reader's choice until the new view is laid out, with the loading of its file.
CHANGE_VIEW = """([id, value]) => new Promise((done) => {
    const control = document.getElementById(id), start = performance.now();
    control.value = value;
    control.dispatchEvent(new Event("change", { bubbles: true }));
    new MutationObserver((_, observer) => {
        observer.disconnect();
        document.body.getBoundingClientRect();
        done(performance.now() - start);
    }).observe(document.body, { attributeFilter: ["aria-busy"] });
})"""


def large_run(n_methods: int, n_datasets: int) -> RunRecord:
    """Every fifth method is the one before it with a sampler."""
    rng = np.random.default_rng(0)
    names = [f"method-{n}" if n % 5 < 4 else f"smote+method-{n - 1}" for n in range(n_methods)]
    methods = [
        MethodRecord(name, "A method", "Author (2020)", "1", "raw", "", f"family-{n % 6}")
        for n, name in enumerate(names)
    ]
    datasets = [_dataset(rng, number) for number in range(n_datasets)]
    jobs = [
        JobRecord(dataset.name, name, n, "", _outcome(rng, 1 + at / n_methods, dataset.truth(n)))
        for dataset in datasets
        for at, name in enumerate(names)
        for n in range(FOLDS)
    ]
    return RunRecord("large", "", SETTINGS, tuple(datasets), tuple(methods), tuple(jobs))


def _dataset(rng: np.random.Generator, number: int) -> DatasetRecord:
    positives, name = int(rng.integers(6, 60)), f"dataset-{number}"
    y, rows = (np.arange(TEST_ROWS) < positives).astype(np.int8), np.arange(TEST_ROWS)
    splits = tuple(SplitRecord(n * TEST_ROWS + rows, y, "") for n in range(FOLDS))
    sizes = FOLDS * TEST_ROWS, 20, FOLDS * positives
    record = DatasetRecord(name, {"source": name}, "", *sizes, "", "", None, splits)
    description = "Whether a customer of a bank repays a loan within the agreed time"
    return replace(record, description=description, domain=f"domain-{number % 10}")


def _outcome(rng: np.random.Generator, skill: float, truth: Truth) -> CompactOutcome:
    summaries, provenance, y = {}, Provenance(variants={}), truth.y
    for trial, variant in enumerate(VARIANTS):
        score = expit(skill * y + rng.normal(-1.5, 1, len(y)))
        prediction = Prediction(score, "probability", (score > 0.4).astype(np.int8))
        full = FullSummary(truth, prediction, THRESHOLDS if variant == "thresholded" else ())
        kept = full.counts, full.curves, full.cost_matrices, full.losses, full.sample
        summaries[variant] = CompactSummary("probability", *kept)
        provenance["variants"][variant] = {
            "trial": trial,
            "params": {f"parameter_{n}": rng.random() for n in range(PARAMETERS if trial else 0)},
            "fit_seconds": skill**8 * rng.random(),
            "predict_seconds": 0.01,
        }
    provenance["variants"]["thresholded"]["threshold"] = 0.4
    return CompactOutcome("ok", "", {}, provenance, summaries=summaries)


def browse(folder: Path) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        loaded: list[str] = []
        page.on("request", lambda request: loaded.append(request.url))
        page.goto((folder / "index.html").as_uri())
        page.wait_for_selector("body[aria-busy=false]")
        sizes = [file.stat().st_size for file in folder.rglob("*") if file.as_uri() in loaded]
        print(f"The first view loads {sum(sizes) / 1e3:.0f} kB in {len(sizes)} files")

        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})

        def busy() -> float:
            metrics = session.send("Performance.getMetrics")["metrics"]
            return next(1000 * each["value"] for each in metrics if each["name"] == "TaskDuration")

        waits, work = [], []
        for change in CHANGES:
            before = busy()
            waits.append(page.evaluate(CHANGE_VIEW, change))
            work.append(busy() - before)
        for title, times in {"takes": waits, "keeps the page's thread busy for": work}.items():
            print(f"A change of view {title} {median(times):.0f} ms, and at most {max(times):.0f}")


def main(n_methods: int = 100, n_datasets: int = 100) -> None:
    run, start = large_run(n_methods, n_datasets), time.process_time()
    site = render_site([run], {metric.name: metric for metric in imbench_metrics()})
    print(f"Scoring and rendering take {time.process_time() - start:.1f} CPU-seconds")
    print(f"The site has {sum(map(len, site.values())) / 1e6:.1f} MB in {len(site)} files")
    with TemporaryDirectory() as name:
        for path, content in site.items():
            (file := Path(name, path)).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        browse(Path(name))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
