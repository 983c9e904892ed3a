"""``python -m benchmarks.compact [DATASETS]``: the size of a large compact leaderboard's results.

100 methods on 100 datasets of 10,000 rows in 3 folds, with 8% positives. It is a hard case: no two
scores tie, and every variant is another model. Fewer datasets give an estimate sooner.
"""

import sys
from hashlib import sha256

import numpy as np
from scipy.special import expit

from imbench.evaluation.decision import Decision
from imbench.evaluation.outcome import (
    COST_RATIOS,
    VARIANTS,
    Outcome,
    Prediction,
    Provenance,
    TrialRecord,
)
from imbench.storage.board.compacting import compacted
from imbench.storage.board.merging import merged
from imbench.storage.board.suite import BoardSuite
from imbench.storage.board.writing import changed_files
from imbench.storage.records import (
    DatasetRecord,
    JobRecord,
    MethodRecord,
    RunRecord,
    Settings,
    SplitRecord,
)

METHODS, DATASETS, ROWS, FOLDS, POSITIVES = 100, 100, 10_000, 3, 0.08
TRIALS, PARAMETERS = 20, 5
SETTINGS: Settings = {
    "protocol": 2,
    "metric": "balanced_accuracy",
    "threshold_metric": "balanced_accuracy",
    "seed": 0,
    "splits": {"kind": "kfold", "folds": FOLDS},
    "tuning": {"trials": TRIALS, "inner_folds": 3},
    "limits": {"seconds": 3600, "memory_gb": 8},
}


def run_on(number: int) -> RunRecord:
    """Every method on one dataset, with ROC AUCs from about 0.7 to 0.95."""
    rng, name = np.random.default_rng(number), f"dataset-{number}"
    y = (rng.random(ROWS) < POSITIVES).astype(np.int8)
    folds = map(np.sort, np.array_split(rng.permutation(ROWS), FOLDS))
    splits = tuple(SplitRecord(rows, y[rows], _hash(name, rows)) for rows in folds)
    sizes = ROWS, 20, int(y.sum())
    dataset = DatasetRecord(name, {"source": name}, _hash(name), *sizes, "", "", None, splits)
    methods = [MethodRecord(f"method-{n}", "", "", "1", "raw", _hash(n)) for n in range(METHODS)]
    jobs = [
        JobRecord(name, m.name, n, _hash(name, m.name, n), _outcome(rng, m.name, split))
        for m in methods
        for n, split in enumerate(splits)
    ]
    return RunRecord("large", "", SETTINGS, (dataset,), tuple(methods), tuple(jobs))


def _outcome(rng: np.random.Generator, method: str, split: SplitRecord) -> Outcome:
    names = [_hash(method, n)[:10] for n in range(PARAMETERS)]
    trials: list[TrialRecord] = [
        {
            "params": {name: rng.random() for name in names},
            "value": rng.random(),
            "threshold_value": rng.random(),
            "error": "",
        }
        for _ in range(TRIALS)
    ]
    provenance: Provenance = {
        "seed": int(split.fingerprint[:7], 16),
        "split_hash": split.fingerprint,
        "seconds": round(9 * rng.random(), 3),
        "peak_memory_mb": int(rng.integers(200, 900)),
        "trials": trials,
        "parameters": {n: {"default": 1, "range": "0 to 1", "meaning": n * 4} for n in names},
        "variants": {},
    }
    predictions, skill = {}, rng.uniform(0.75, 2.3)
    for trial, variant in enumerate(VARIANTS):
        score = expit(skill * split.y_true + rng.normal(-3, 1, len(split.y_true)))
        predictions[variant] = Prediction(score, "probability", (score > 0.5).astype(np.int8))
        provenance["variants"][variant] = {
            "trial": trial,
            "params": trials[trial]["params"] if trial else {},
            "fit_seconds": round(rng.random(), 6),
            "predict_seconds": round(rng.random() / 50, 6),
        }
    record = provenance["variants"]["thresholded"]
    record["threshold"] = rng.uniform(0.05, 0.15)
    record["cost_thresholds"] = [1 / (rng.uniform(1, 2) + ratio) for ratio in COST_RATIOS]
    predictions["thresholded"] = Decision.from_record(record).apply(predictions["thresholded"])
    return Outcome("ok", "", predictions, provenance)


def _hash(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()


def main(n_datasets: int) -> None:
    first = compacted(BoardSuite.of(run_on(0)))
    later = [
        _size(merged(first, compacted(BoardSuite.of(run_on(n)))), first)
        for n in range(1, max(n_datasets, 2))
    ]
    total = _size(first) + (DATASETS - 1) * np.mean(later)
    print(f"{total / 1e6:.1f} MB in all, {total / (DATASETS * METHODS * FOLDS):,.0f} bytes a job")


def _size(suite: BoardSuite, before: BoardSuite | None = None) -> int:
    return sum(len(content) for _, content in changed_files(suite, before))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else DATASETS)
