"""One real run, published; and ways to doctor it."""

import lzma
import re
import shutil
from dataclasses import replace

import numpy as np
import pytest

import imbench
from imbench.escaping import file_name
from imbench.evaluation.decision import Decision
from imbench.evaluation.metrics import imbench_metrics
from imbench.evaluation.outcome import COST_RATIOS, Outcome, Prediction
from imbench.report import publishing
from imbench.report.site.render import render_site
from imbench.report.verification import levels
from imbench.storage.board.compacting import compacted
from imbench.storage.board.suite import BoardSuite
from imbench.storage.board.writing import changed_files
from imbench.storage.records import DatasetRecord, JobRecord, MethodRecord, RunRecord, SplitRecord
from imbench.storage.runs import read_runs
from imbench.storage.store import read_run

OFFLINE_DATASET = '[[datasets]]\nsource = "offline:glass1"'
SETTINGS = {
    "protocol": 2,
    "metric": "balanced_accuracy",
    "threshold_metric": "balanced_accuracy",
    "seed": 0,
    "splits": {"kind": "kfold", "folds": 2},
    "tuning": {"trials": 3, "inner_folds": 2},
    "limits": {"seconds": 60.0, "memory_gb": 1.0},
}
# What each invented dataset has beyond two classes.
KINDS = {
    "plain": {},
    "weighted": {"weights": True},
    "priced": {"row_costs": True, "weights": True},
    "grades": {"n_classes": 4},
    "weighted-grades": {"n_classes": 3, "weights": True},
}


@pytest.fixture(scope="session")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    rows = [
        f"{n % 11},{n % 7 + 3 * (n % 5 == 0)},{'bad' if n % 5 == 0 else 'good'}" for n in range(80)
    ]
    (folder / "loans.csv").write_text("\n".join(["age,debt,status", *rows]))
    (folder / "tiny.toml").write_text(
        'name = "tiny"\nmethods = ["cart", "logistic"]\n'
        "splits = { folds = 2 }\ntuning = { trials = 2, inner_folds = 2 }\n"
        f'[[datasets]]\nsource = "loans.csv"\ntarget = "status"\n{OFFLINE_DATASET}'
    )
    return imbench.run(folder / "tiny.toml", out=folder / "out", jobs=1)


@pytest.fixture
def run(results):
    return read_run(results.folder)


@pytest.fixture(scope="session")
def published(results, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        render_with(patch, small_site)
        return imbench.publish(results, to=tmp_path_factory.mktemp("published"))


def small_site(runs, metrics):
    """The real site, with two of the built-in metrics: each takes a while to render."""
    left_out = {metric.name for metric in imbench_metrics()} - {"balanced_accuracy", "roc_auc"}
    kept = {name: metrics[name] for name in metrics if name not in left_out}
    return render_site(runs, kept)


def render_with(patch, render):
    patch.setattr(publishing, "render_site", render)
    patch.setattr(levels, "render_site", render)


@pytest.fixture(autouse=True)
def few_metrics(monkeypatch):
    render_with(monkeypatch, small_site)


@pytest.fixture
def board(published, tmp_path):
    return shutil.copytree(published, tmp_path / "board")


@pytest.fixture
def quick_site(monkeypatch):
    """A page per method, for the tests that are about files and not figures."""

    def render(runs, metrics):
        names = [file_name(method.name) for run in runs for method in run.methods]
        return {"index.html": str(names).encode()} | {f"pages/{n}.html": b"page" for n in names}

    render_with(monkeypatch, render)


class Tools:
    def __init__(self, folders):
        self._folders = folders

    def offer(self, run, compact=False):
        """A folder that `publish` accepts, holding this run."""
        return self.write(run, self._folders.mktemp("offer"), compact)

    @staticmethod
    def write(run, folder, compact=False):
        """The run's result files, with right checksums but no manifest or site to match."""
        suite = BoardSuite.of(run)
        for path, content in changed_files(compacted(suite) if compact else suite):
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)
        return folder

    read = staticmethod(read_runs)

    @staticmethod
    def snapshot(folder):
        return {
            path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
            for path in folder.rglob("*")
        }

    @staticmethod
    def only(run, method, name=None):
        name = name or method
        methods = tuple(replace(m, name=name) for m in run.methods if m.name == method)
        jobs = tuple(replace(job, method=name) for job in run.jobs if job.method == method)
        return replace(run, methods=methods, jobs=jobs)

    @staticmethod
    def on(run, *names):
        datasets = tuple(dataset for dataset in run.datasets if dataset.name in names)
        return replace(
            run, datasets=datasets, jobs=tuple(j for j in run.jobs if j.dataset in names)
        )

    @staticmethod
    def with_predictions(job, variant, change):
        predictions = dict(job.outcome.predictions)
        predictions[variant] = change(predictions[variant])
        return replace(job, outcome=replace(job.outcome, predictions=predictions))

    @staticmethod
    def with_dataset(run, name, **changes):
        datasets = tuple(replace(d, **changes) if d.name == name else d for d in run.datasets)
        return replace(run, datasets=datasets)

    @staticmethod
    def edit_unpacked(file, edit, stream=0):
        """Changes the content of one of the file's streams, and keeps the header's sizes right."""
        data, contents = file.read_bytes(), []
        while data:
            decompressor = lzma.LZMADecompressor()
            contents.append(decompressor.decompress(data))
            data = decompressor.unused_data
        contents[stream] = edit(contents[stream])
        blocks = [lzma.compress(content, preset=0) for content in contents[1:]]
        new_sizes = iter(b'"size":%d' % len(block) for block in blocks)
        head = re.sub(rb'"size":\d+(?=,"terms")', lambda _: next(new_sizes), contents[0])
        file.write_bytes(lzma.compress(head, preset=0) + b"".join(blocks))


@pytest.fixture
def tools(tmp_path_factory):
    return Tools(tmp_path_factory)


@pytest.fixture(scope="session")
def invented():
    """A run with every kind of dataset, and with smooth, tied and unbounded scores."""
    rng = np.random.default_rng(0)
    datasets = [_dataset(name, rng, **KINDS[name]) for name in sorted(KINDS)]
    methods = [
        MethodRecord(n, "", "", "1", "raw", n, "tree", "own") for n in ("linear", "smooth", "tied")
    ]
    jobs = [
        JobRecord(d.name, m.name, split, "key", _outcome(m.name, d.truth(split), rng))
        for d in datasets
        for m in methods
        for split in range(2)
    ]
    declarations = {"custom_methods": [{"name": "tied", "estimator": "a:B"}]}
    return RunRecord(
        "made", "", SETTINGS, tuple(datasets), tuple(methods), tuple(jobs), declarations
    )


def _dataset(name, rng, n_classes=2, weights=False, row_costs=False, rows=150):
    splits = []
    for number in range(2):
        y = np.where(np.arange(rows) % 3, 0, np.arange(rows) // 3 % (n_classes - 1) + 1)
        amounts = {
            "weights": rng.lognormal(size=rows) * (rng.random(rows) > 0.05) if weights else None,
            "row_costs": rng.uniform(1, 9, (rows, 2)) if row_costs else None,
            "groups": rng.integers(20, size=rows) if weights else None,
        }
        splits.append(SplitRecord(np.arange(rows) * 2 + number, y.astype(np.int8), "", **amounts))
    counts = tuple(np.bincount(y).tolist())
    return DatasetRecord(
        *(name, {"source": f"{name}.csv"}, name, 2 * rows, 5, min(counts), "", ""),
        cost_matrix=((0.0, 1.0, 2.0), (5.0, 0.0, 1.0), (9.0, 3.0, 0.0)) if n_classes == 3 else None,
        splits=tuple(splits),
        labels=tuple("abcd"[:n_classes]),
        class_counts=counts,
        description="Invented",
    )


def _outcome(method, truth, rng):
    def predict():
        margins = np.eye(truth.n_classes)[truth.y] + rng.normal(
            size=(len(truth.y), truth.n_classes)
        )
        score = np.exp(margins.round() if method == "tied" else margins)
        score = margins if method == "linear" else (score / score.sum(axis=1)[:, None]).round(12)
        kind, labels = "decision" if method == "linear" else "probability", score.argmax(axis=1)
        return Prediction(score if truth.n_classes > 2 else score[:, 1], kind, labels.astype("i1"))

    record = {"trial": 0, "params": {"depth": 3}, "fit_seconds": 0.5, "predict_seconds": 0.1}
    rule = {"threshold": 0.4, "cost_thresholds": [1 / (1.1 + ratio) for ratio in COST_RATIOS]}
    if truth.n_classes > 2:
        rule = {"class_weights": [1.0] + [2.0] * (truth.n_classes - 1)}
    default, tuned = predict(), predict()
    trial = {"params": {"depth": 3}, "value": 0.7, "threshold_value": 0.8, "error": ""}
    failed = trial | {"value": None, "threshold_value": None, "error": "No depth"}
    provenance = {
        "variants": {"default": record, "tuned": record, "thresholded": record | rule},
        "trials": [trial, failed, failed | {"error": "", "stopped_after": 1}],
        "parameters": {"depth": {"default": 1, "range": "1 to 9", "meaning": "How deep"}},
        "libraries": {"numpy": "2"},
    }
    thresholded = Decision.from_record(rule).apply(tuned)
    predictions = {"default": default, "tuned": tuned, "thresholded": thresholded}
    return Outcome("ok", "", predictions, provenance, {"tuned": tuned.score})
