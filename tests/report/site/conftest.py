import os
import shutil
from importlib.util import find_spec

import numpy as np
import pytest

from imbench.evaluation.metrics import imbench_metrics
from imbench.evaluation.outcome import COST_RATIOS, VARIANTS, Outcome, Prediction
from imbench.report.site.render import render_site
from imbench.storage.records import DatasetRecord, JobRecord, MethodRecord, RunRecord, SplitRecord

SETTINGS = {
    "protocol": 2,
    "metric": "balanced_accuracy",
    "threshold_metric": "balanced_accuracy",
    "seed": 0,
    "splits": {"kind": "kfold", "folds": 2, "repeats": 1, "test_size": 0.3},
    "tuning": {"trials": 4, "inner_folds": 2},
    "limits": {"seconds": 60.0, "memory_gb": 4.0},
}
DEPTH = {"max_depth": {"default": 1, "range": "2 to 12", "meaning": "The most questions asked."}}
OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def synthetic_run(methods, datasets, *, suite="demo", n_splits=2, faults=None, protocol=2):
    """Noisy predictions, better for earlier methods.

    `faults` gives the outcome of the first split of some (method, dataset) pairs. A method named
    "msd..." gives decision scores, and a dataset named "grades..." has three classes.
    """
    rng = np.random.default_rng(0)
    records = [_dataset(name, number, n_splits, rng) for number, name in enumerate(datasets)]
    jobs = []
    for dataset in records:
        for position, method in enumerate(methods):
            skill = 2.4 - 1.6 * position / len(methods) + rng.normal(0, 0.15)
            for number in range(n_splits):
                fault = number == 0 and (faults or {}).get((method, dataset.name))
                outcome = fault or _outcome(method, skill, dataset.truth(number), rng, protocol)
                jobs.append(JobRecord(dataset.name, method, number, "key", outcome))
    families = "tree", "linear"
    described = [
        MethodRecord(name, f"About {name}.", f"Cite {name}.", "1", "onehot", "", families[n % 2])
        for n, name in enumerate(methods)
    ]
    settings = SETTINGS | {"protocol": protocol}
    return RunRecord(suite, f"On {suite}.", settings, tuple(records), tuple(described), tuple(jobs))


def _dataset(name, number, n_splits, rng):
    size, positives, whole = 60, int(rng.choice([4, 6, 12])), max(n_splits, 2)
    y, labels = (np.arange(size) < positives).astype(np.int8), ("stays", "leaves")
    if name.startswith("grades"):
        y[-20:], labels = 2, ("A", "B", "C")
    splits = tuple(SplitRecord(np.arange(size) + size * k, y, "") for k in range(n_splits))
    return DatasetRecord(
        *(name, {"source": f"{name}.csv", "target": None, "drop": []}, ""),
        *(size * whole, 8, positives * whole, f"From {name}", f"Cite {name}", None, splits),
        labels=labels,
        class_counts=tuple((whole * np.bincount(y)).tolist()),
        description=f"Who leaves {name}",
        domain="games" if number == 0 else ("credit", "health")[number % 2],
    )


def _outcome(method, skill, truth, rng, protocol):
    predictions, variants = {}, {}
    for variant, gain, threshold in zip(VARIANTS, (0.85, 1, 1), (0.5, 0.5, 0.3), strict=True):
        signal = gain * skill * np.eye(truth.n_classes)[truth.y]
        odds = np.exp(signal + rng.normal(0, 0.7, signal.shape))
        odds[:, 0] *= 1.3 if "+" in method else 2.2
        score = odds / odds.sum(axis=1, keepdims=True)
        labels = score.argmax(axis=1)
        if truth.n_classes == 2:
            score, labels = score[:, 1], score[:, 1] > threshold
        kind = "decision" if method.startswith("msd") else "probability"
        predictions[variant] = Prediction(score, kind, labels.astype(np.int8))
        variants[variant] = {
            "trial": 1,
            "params": {"max_depth": int(rng.integers(2, 12))} if rng.random() < 0.6 else {},
            "fit_seconds": 0.002 * 1.5 ** (sum(method.encode()) % 19),
            "predict_seconds": 0.001,
        }
    if truth.n_classes == 2:
        variants["thresholded"]["threshold"] = threshold
    if truth.n_classes == 2 and protocol == 2:
        variants["thresholded"]["cost_thresholds"] = [1 / (1 + r) for r in COST_RATIOS]
    provenance = {"variants": variants} | ({"parameters": DEPTH} if protocol == 2 else {})
    if method == "typo":
        provenance["trials"] = [
            {"params": {}, "value": None, "error": e, "threshold_value": None}
            for e in ("", "No parameter 'c'")
        ]
    if method == "mlp":
        provenance["trials"] = [
            {"params": params, "value": value, "threshold_value": value, "error": ""}
            for params, value in [({}, 0.7), ({"max_depth": 3}, 0.75), ({"max_depth": 9}, 0.6)]
        ]
    if method.startswith("msd") and truth.n_classes > 2:
        provenance["one_against_rest"] = True
    return Outcome("ok", predictions=predictions, provenance=provenance)


@pytest.fixture(scope="session")
def make_run():
    return synthetic_run


@pytest.fixture(scope="session")
def metrics():
    """Few, since each one adds three views."""
    wanted = "balanced_accuracy", "brier", "f1"
    return {metric.name: metric for metric in imbench_metrics() if metric.name in wanted}


@pytest.fixture(scope="session")
def awkward_names():
    return ["<script>alert(1)</script>", "=SUM(A1)", "../up", "__proto__", 'it\'s "x" $(id) </td>']


@pytest.fixture(scope="session")
def awkward_run(awkward_names):
    names = awkward_names
    faults = {(names[1], names[2]): Outcome("error", names[0])}
    return synthetic_run(names, names[:3], suite=names[0], faults=faults, protocol=1)


@pytest.fixture(scope="session")
def write_site(metrics, tmp_path_factory):
    def write(*runs):
        folder = tmp_path_factory.mktemp("site")
        for path, content in render_site(runs, metrics).items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)
        return folder

    return write


@pytest.fixture(scope="module")
def tab():
    chromium = shutil.which("chromium")
    if not chromium or not find_spec("playwright"):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("The browser tests need Playwright, and chromium on PATH.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=OFFLINE).new_page()
        page.set_default_timeout(90_000)
        yield page


@pytest.fixture
def visit(tab):
    """Opens a page from disk, and fails on any console message, dialog or outside request."""
    faults = []
    listeners = dict.fromkeys(
        ("console", "pageerror", "dialog"), lambda fault: faults.append(fault)
    )
    listeners["request"] = lambda sent: sent.url.startswith("file:") or faults.append(sent.url)
    for event, listener in listeners.items():
        tab.on(event, listener)

    def open_page(folder, address="index.html", width=1280):
        tab.set_viewport_size({"width": width, "height": 800})
        tab.goto(f"{folder.as_uri()}/{address}")
        tab.wait_for_selector("body[aria-busy=false]")
        return tab

    yield open_page
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert faults == []
