"""IEC's network against scikit-learn's, at the same width and to the same training loss."""

import warnings
from collections.abc import Iterator

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import scale

from benchmarks.harness import Measurement, Timing, isolated, speedup, synthetic, timed

SIZES = [(500, 8), (20_000, 20)]
POSITIVES = 0.15
MOST_STEPS = 5_000


def table(rows: int, columns: int) -> tuple[np.ndarray, np.ndarray]:
    X, y = synthetic(rows, columns, POSITIVES)
    # Our optimiser standardises its inputs, so the peer gets the same help.
    return scale(X), y


def time_peer(rows: int, columns: int, width: int, solver: str) -> Timing:
    """The result is the training loss."""
    warnings.simplefilter("ignore", ConvergenceWarning)
    X, y = table(rows, columns)
    model = MLPClassifier((width,), "logistic", solver=solver, alpha=0, random_state=0)
    timing = timed(lambda: model.fit(X, y), repeats=3 if rows < 10_000 else 1)
    return Timing(timing.seconds, timing.peak_mb, log_loss(y, model.predict_proba(X)))


def time_ours(rows: int, columns: int, width: int, goal: float) -> Timing:
    """The time of the first step budget, in a growing series, that reaches the loss `goal`."""
    from imbench_iec.network import train

    X, y = table(rows, columns)

    def fit(steps: int) -> float:
        random = np.random.RandomState(0)
        options = {"width": width, "alpha": 0, "max_iter": steps}
        network = train(X, y, np.ones(rows), device="cpu", random=random, **options)
        return float(np.logaddexp(0, (1 - 2 * y) * network.log_odds(X)).mean())

    steps = 4
    while fit(steps) > goal and steps < MOST_STEPS:
        steps += steps // 2
    return timed(lambda: fit(steps), repeats=3)


def measurements() -> Iterator[Measurement]:
    from imbench_iec.classifier import formula_width

    for rows, columns in SIZES:
        width = formula_width(rows, columns, 1)
        for solver in ("lbfgs", "adam"):
            theirs = isolated(time_peer, rows, columns, width, solver)
            ours = isolated(time_ours, rows, columns, width, theirs.result)
            work = f"IEC's network, {rows:,} × {columns}, {width} units"
            peer = f"MLPClassifier ({solver})"
            quality = f"training loss {ours.result:.4f} against {theirs.result:.4f}"
            if ours.result <= theirs.result:
                yield speedup(work, peer, ours, theirs, 1, quality)
            else:
                yield Measurement(work, peer, ours, theirs, 0, 1, quality=f"missed: {quality}")
