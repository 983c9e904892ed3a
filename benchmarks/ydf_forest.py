"""The random forest of Yggdrasil Decision Forests, in an environment of its own."""

import json
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.harness import Timing
from benchmarks.peers import python_with
from benchmarks.tables import Holdout

# Grown in full and without out-of-bag scores, like the other forests.
YDF = """
import json, logging, resource, sys, time
import numpy as np, ydf

logging.disable()
saved = np.load("table.npz")
def columns(X):
    kinds = zip(X.T, saved["categorical"])
    return {f"x{n}": c.astype(str) if is_code else c for n, (c, is_code) in enumerate(kinds)}

learner = ydf.RandomForestLearner(
    label="y", num_trees=int(sys.argv[1]), num_threads=1, max_depth=-1, min_examples=1,
    compute_oob_performances=False, winner_take_all=False,
)
rows = columns(saved["X"]) | {"y": saved["y"].astype(int)}
start = time.process_time()
model = learner.train(rows, verbose=0)
seconds = time.process_time() - start
peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
print(json.dumps([seconds, peak_mb, model.predict(columns(saved["X_test"])).tolist()]))
"""


def fit(table: Holdout, trees: int) -> Timing:
    """Its result is the average precision. The table must have two classes."""
    with TemporaryDirectory() as folder:
        (X, y), path = table.train, Path(folder, "table.npz")
        np.savez(path, X=X, y=y, X_test=table.test.X, categorical=table.categorical)
        command = [str(python_with("ydf", "ydf")), "-c", YDF, str(trees)]
        output = subprocess.check_output(command, cwd=folder)
    seconds, peak_mb, scores = json.loads(output.splitlines()[-1])
    probabilities = np.column_stack([np.subtract(1, scores), scores])
    return Timing(seconds, peak_mb, table.average_precision(probabilities))
