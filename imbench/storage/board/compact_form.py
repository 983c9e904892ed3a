"""A variant's summary as arrays: its curves as runs, its confusion counts and its losses."""

import numpy as np

from imbench.data.truth import Truth
from imbench.evaluation.counts import Counts, Curve
from imbench.evaluation.outcome import ScoreKind
from imbench.storage.board.arrays import Part, joined, pieces
from imbench.storage.board.container import BadFile
from imbench.storage.summaries import LOSSES, SAMPLED_SCORES, CompactSummary, JobSummary

RUNS = ("negatives_above", "positives", "negatives_tied")
LAYOUT = {
    **dict.fromkeys(["curve_lengths", *RUNS, "confusion"], "<u8"),
    **dict.fromkeys(["cell_costs", "losses", "sample"], "<f8"),
}


def encode(summary: JobSummary, truth: Truth) -> tuple[Part, Part]:
    """What depends on the scores alone, and what depends on the thresholds too."""
    runs = [_runs(_whole(curve.tp, truth), _whole(curve.fp, truth)) for curve in summary.curves]
    of_scores = {
        "curve_lengths": np.array([each.shape[1] for each in runs]),
        **dict(zip(RUNS, np.hstack(runs), strict=True)),
        "losses": summary.losses,
        "sample": summary.sample,
    }
    matrices = joined([summary.counts.matrix.ravel(), summary.cost_matrices.ravel()], float)
    of_labels = {"confusion": _whole(matrices, truth)}
    if truth.row_costs is not None:
        of_labels["cell_costs"] = summary.counts.costs.ravel()
    return of_scores, of_labels


def decode(arrays: Part, kind: ScoreKind, truth: Truth) -> CompactSummary:
    n = truth.n_classes
    runs = pieces(np.array([arrays[name] for name in RUNS]).T, arrays["curve_lengths"].tolist())
    if len(runs) != (1 if n == 2 else n):
        raise BadFile(f"has {len(runs)} curves for {n} classes")
    matrices = _amounts(arrays["confusion"], truth)
    matrix = matrices[: n * n].reshape(n, n)
    if truth.row_costs is None:
        counts = Counts.priced(matrix, truth.cost_matrix)
    else:
        counts = Counts(matrix, arrays["cell_costs"].reshape(n, n))
    return CompactSummary(
        score_kind=kind,
        counts=counts,
        curves=[_curve(each, truth) for each in runs],
        cost_matrices=matrices[n * n :].reshape(-1, 2, 2),
        losses=arrays["losses"].reshape(len(LOSSES) if kind == "probability" else 0),
        sample=arrays["sample"].reshape(SAMPLED_SCORES),
    )


def _runs(tp: np.ndarray, fp: np.ndarray) -> np.ndarray:
    """`RUNS` for each score that a positive has, and then for the negatives below the last."""
    tp, fp = np.append(0, tp), np.append(0, fp)
    rises = np.flatnonzero(tp[1:] > tp[:-1]) + 1
    before, at = np.append(rises - 1, len(tp) - 1), np.append(rises, len(tp) - 1)
    return np.stack(
        [fp[before] - np.append(0, fp[rises]), tp[at] - tp[before], fp[at] - fp[before]]
    )


def _curve(runs: np.ndarray, truth: Truth) -> Curve:
    tp_steps, fp_steps = np.zeros((2, 2 * len(runs)), np.uint64)
    fp_steps[::2], tp_steps[1::2], fp_steps[1::2] = runs.T
    moves = (tp_steps | fp_steps) > 0
    moves[-1] |= not moves.any()
    tp, fp = tp_steps[moves].cumsum(), fp_steps[moves].cumsum()
    return Curve(_amounts(tp, truth), _amounts(fp, truth))


def _whole(amounts: np.ndarray, truth: Truth) -> np.ndarray:
    """Counts as they are. Weights as their bit patterns, which keep the order and lose nothing."""
    return amounts.astype(np.int64) if truth.weights is None else amounts.view(np.int64)


def _amounts(whole: np.ndarray, truth: Truth) -> np.ndarray:
    return whole.astype(float) if truth.weights is None else whole.view(float)
