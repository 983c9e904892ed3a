"""`fit`: from a table, or from results, to a model."""

import math
import time
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from imbench.errors import InputError
from imbench.options import FitOptions, takes
from imbench.running.workers import Workers

if TYPE_CHECKING:
    from imbench.deployment.model import Model


@takes(FitOptions)
def fit(table: Any, y: Any = None, **options: Any) -> "Model":
    """The best model for a table that the time allows, calibrated and with its threshold.

    One of the `folds` is held out. Methods are tried and tuned on the other rows, and the best
    trials are blended. ``model.recipe.performance`` has the scores on the held-out rows, with
    intervals. The budget is overrun only until some method has given a model. Ctrl-C ends the
    search early, and keeps the best model so far.

    Parameters
    ----------
    table, y
        As for `compare`.

    Examples
    --------
    >>> import imbench
    >>> model = imbench.fit("offline:ecoli3", methods="logistic", trials=2, cost_fn=5)
    >>> 0 < model.threshold < 0.5
    True
    """
    started, given = time.monotonic(), FitOptions.of(options)
    if not isinstance(given.seconds, int | float) or not 0 < given.seconds < math.inf:
        raise InputError(f"seconds must be a number above 0, not {given.seconds!r}.")
    if isinstance(table, str | PathLike) and Path(table).expanduser().is_dir():
        raise InputError(f"{table} is a folder. For results, use open_results(...).refit().")
    (workers := Workers(given.jobs, given.scheduler)).warm_up()
    # Imported here, so that loading it counts toward the budget, and runs beside the workers' own.
    from imbench.searching.fitting import fit_table

    return fit_table(table, y, given, workers, started)
