"""The trees and the forest beside scikit-learn and R's ranger, and at ten times the rows."""

import resource
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.harness import Measurement, Timing, isolated, peak_mb, speedup, synthetic, timed

COLUMNS = 20
TREE_ROWS, FOREST_ROWS, LARGE_ROWS, TEST_ROWS = 100_000, 20_000, 1_000_000, 50_000
TREES = {"hddt": "imbench_trees:HDDTClassifier", "ccpdt": "imbench_trees:CCPDTClassifier"}
HDRF = "imbench_trees:HDRFClassifier"
AUC_TOLERANCE = 0.01

# Out-of-bag error is switched off, since neither of the other forests computes it.
RANGER = """
columns <- as.integer(commandArgs(TRUE)[1])
numbers <- function(file) readBin(file, "double", file.size(file) / 8)
rows <- function(file) {
  matrix(numbers(file), ncol = columns, byrow = TRUE, dimnames = list(NULL, paste0("x", 1:columns)))
}
x <- rows("X_train")
y <- factor(numbers("y_train"))
seconds <- Inf
for (attempt in 1:2) {
  seconds <- min(seconds, system.time(forest <- ranger::ranger(
    x = x, y = y, num.trees = 100, splitrule = "hellinger", probability = TRUE, min.node.size = 1,
    oob.error = FALSE, num.threads = 1, seed = 1, verbose = FALSE
  ))[["elapsed"]])
}
writeBin(predict(forest, rows("X_test"), num.threads = 1)$predictions[, "1"], "scores")
cat(seconds)
"""


def measurements() -> Iterator[Measurement]:
    with tempfile.TemporaryDirectory() as scratch:
        tables = {rows: Path(scratch, str(rows)) for rows in (TREE_ROWS, FOREST_ROWS, LARGE_ROWS)}
        isolated(_write_tables, tables)
        # Compiling would count towards the peak memory of the first process that needs a kernel.
        isolated(resolve_name, HDRF)
        yield from _trees(tables[TREE_ROWS], tables[LARGE_ROWS])
        yield from _forests(tables[FOREST_ROWS])


def _trees(table: Path, large_table: Path) -> Iterator[Measurement]:
    cart, _ = isolated(_fit_and_predict, "sklearn.tree:DecisionTreeClassifier", table, 2, {})
    input_mb = (large_table / "X_train").stat().st_size / 2**20
    for name, estimator in TREES.items():
        fit, _ = isolated(_fit_and_predict, estimator, table, 4, {})
        work = f"{name} fit, {TREE_ROWS:,} × {COLUMNS}"
        yield speedup(work, "scikit-learn DecisionTreeClassifier", fit, cart, 8, _aucs(fit, cart))
        large, _ = isolated(_fit_and_predict, estimator, large_table, 4, {})
        work, growth = f"{name} fit, {LARGE_ROWS:,} × {COLUMNS}", large.seconds / fit.seconds
        yield Measurement(
            work, "a tenth of the rows", large, fit, growth, 15, "<=", _aucs(large, fit)
        )
        yield Measurement(
            f"{work}, peak memory of the process",
            "the size of the input",
            large,
            Timing(large.seconds, input_mb),
            large.peak_mb / input_mb,
            5,
            "<=",
        )


def _forests(table: Path) -> Iterator[Measurement]:
    size = f"100 trees, {FOREST_ROWS:,} × {COLUMNS}"
    # Many repeats, because a virtual machine's two cores are at times one physical core.
    fit, predict = isolated(_fit_and_predict, HDRF, table, 30, {"n_jobs": 1})
    threaded, _ = isolated(_fit_and_predict, HDRF, table, 30, {"n_jobs": 2})
    peer_fit, peer_predict = isolated(
        _fit_and_predict, "sklearn.ensemble:RandomForestClassifier", table, 2, {"n_jobs": 1}
    )
    peer = "scikit-learn RandomForestClassifier"
    yield speedup(f"hdrf fit, {size}", peer, fit, peer_fit, 4, _aucs(fit, peer_fit))
    yield speedup(f"hdrf predict, {TEST_ROWS:,} rows", peer, predict, peer_predict, 1)
    yield speedup(f"hdrf fit, {size}, two threads", "one thread", threaded, fit, 1.7)
    if not _has_ranger():
        print("Skipping ranger: R or its package is not installed.", file=sys.stderr)
        return
    ranger, peer = isolated(_fit_ranger, table), "R ranger, Hellinger splits"
    is_close = abs(fit.result - ranger.result) <= AUC_TOLERANCE
    verdict = f"within {AUC_TOLERANCE}" if is_close else f"**not within {AUC_TOLERANCE}**"
    yield speedup(f"hdrf fit, {size}", peer, fit, ranger, 2, f"{_aucs(fit, ranger)}, {verdict}")


def _write_tables(tables: dict[int, Path]) -> None:
    """Raw doubles, which R reads too. Making them apart keeps that out of the peaks measured."""
    # Every size is cut from the same problem, so that growth compares like with like.
    X, y = synthetic(LARGE_ROWS + TEST_ROWS, COLUMNS)
    for rows, folder in tables.items():
        folder.mkdir()
        for part, chosen in {"train": slice(rows), "test": slice(LARGE_ROWS, None)}.items():
            X[chosen].tofile(folder / f"X_{part}")
            y[chosen].astype(float).tofile(folder / f"y_{part}")


def _read(table: Path, part: str) -> tuple[np.ndarray, np.ndarray]:
    return np.fromfile(table / f"X_{part}").reshape(-1, COLUMNS), np.fromfile(table / f"y_{part}")


def _fit_and_predict(
    estimator: str, table: Path, repeats: int, params: dict[str, Any]
) -> tuple[Timing, Timing]:
    """Both timings; the first has the held-out ROC AUC as its result."""
    model = resolve_name(estimator)(random_state=0, **params)
    (X, y), (X_test, y_test) = _read(table, "train"), _read(table, "test")
    fit = timed(lambda: model.fit(X, y), repeats)
    predict = timed(lambda: model.predict_proba(X_test)[:, 1], 3)
    return replace(fit, result=roc_auc_score(y_test, predict.result)), replace(predict, result=None)


def _has_ranger() -> bool:
    if shutil.which("Rscript") is None:
        return False
    return subprocess.run(["Rscript", "-e", "library(ranger)"], capture_output=True).returncode == 0


def _fit_ranger(table: Path) -> Timing:
    (table / "fit.R").write_text(RANGER)
    command = ["Rscript", "fit.R", str(COLUMNS)]
    seconds = float(subprocess.check_output(command, cwd=table))
    auc = roc_auc_score(_read(table, "test")[1], np.fromfile(table / "scores"))
    return Timing(seconds, peak_mb(resource.getrusage(resource.RUSAGE_CHILDREN)), auc)


def _aucs(ours: Timing, theirs: Timing) -> str:
    return f"held-out ROC AUC {ours.result:.3f} against {theirs.result:.3f}"
