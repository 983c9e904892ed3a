"""Peers that need an environment of their own, and earlier releases.

The environments are kept in ``.venv-peers``. Each runs ``fit_and_score.py`` on the same rows.
"""

import json
import os
import subprocess
import sys
import venv
from operator import gt
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from sklearn.metrics import average_precision_score, roc_auc_score

from benchmarks.harness import Measurement, Timing
from imbench.data.dataset import Dataset
from imbench.data.splits import Split

CLONE = Path(__file__).parents[1]
PEERS, SCRIPT = CLONE / ".venv-peers", CLONE / "benchmarks/fit_and_score.py"
LAST_RELEASE = "580d0b8"


def python_with(name: str, *requirements: str) -> Path:
    python = PEERS / name / "bin/python"
    if not (done := PEERS / name / ".installed").exists():
        venv.create(PEERS / name, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "-q", "pyarrow", *requirements], check=True)
        done.touch()
    return python


def last_release() -> Path:
    """A folder to put first on the path. It needs a clone with its history."""
    if not (target := PEERS / LAST_RELEASE).exists():
        pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", str(target)]
        # Its other libraries are ours too.
        subprocess.run([*pip, f"git+{CLONE.as_uri()}@{LAST_RELEASE}", "liac-arff"], check=True)
        # Compiling the tree kernels is a part of installing.
        subprocess.run([sys.executable, "-c", "import imbench_trees.hdrf"], cwd=target, check=True)
    return target


def scored(
    python: str | Path,
    data: Dataset,
    split: Split,
    *arguments: object,
    first_on_path: Path | None = None,
) -> Timing:
    """The result has the ROC AUC and the average precision on the split's test rows."""
    environment = os.environ | ({"PYTHONPATH": str(first_on_path)} if first_on_path else {})
    X = data.X.set_axis([f"x{place}" for place in range(data.X.shape[1])], axis="columns")
    with TemporaryDirectory() as folder:
        X.iloc[split.train].assign(y=data.y[split.train]).to_parquet(Path(folder, "train.parquet"))
        X.iloc[split.test].to_parquet(Path(folder, "test.parquet"))
        command = [python, "-P", SCRIPT, *map(str, arguments)]
        output = subprocess.check_output(command, cwd=folder, env=environment)
    seconds, peak_mb, score = json.loads(output.splitlines()[-1])
    metrics = {"roc_auc": roc_auc_score, "average_precision": average_precision_score}
    return Timing(seconds, peak_mb, {n: m(data.y[split.test], score) for n, m in metrics.items()})


def quality_ratio(
    work: str, peer: str, ours: list[Timing], theirs: list[Timing], metric: str, lead: float = 0
) -> Measurement:
    """Over several tables: our mean of the metric should be theirs, and `lead` more."""
    sides = ours, theirs
    scores = [[run.result[metric] for run in runs] for runs in sides]
    (own, other), wins = map(mean, scores), sum(map(gt, *scores))
    timings = [
        Timing(mean(run.seconds for run in runs), max(run.peak_mb for run in runs))
        for runs in sides
    ]
    quality = f"{metric} {own:.3f} against {other:.3f}, ahead on {wins} of {len(ours)}"
    return Measurement(
        work, peer, timings[0], timings[1], own / other, round(1 + lead / other, 3), ">=", quality
    )
