"""Level 1: the result files are whole, and are the ones that were published."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from imbench.data.truth import Truth
from imbench.evaluation.counts import Curve
from imbench.evaluation.decision import Decision
from imbench.evaluation.outcome import VARIANTS, VariantRecord
from imbench.report.admission import mixed_code
from imbench.report.verification.findings import Findings
from imbench.storage.board.container import BadFile
from imbench.storage.board.folder import MANIFEST, BoardFolder, Manifest, decode_manifest
from imbench.storage.board.reading import Faults, read_suites
from imbench.storage.board.suite import BoardSuite
from imbench.storage.records import DatasetRecord, JobRecord, RunRecord
from imbench.storage.summaries import CompactSummary, FullSummary, summary_of

# Of a sum of weights, which depends a little on the order of its terms.
ROUNDING = 1e-9


def contradictions(dataset: DatasetRecord, job: JobRecord) -> Iterator[str]:
    for variant in (variant for variant in VARIANTS if job.outcome.status_of(variant) == "ok"):
        record = job.outcome.provenance["variants"][variant]
        summary = summary_of(dataset, job, variant)
        if variant == "thresholded" and Decision.from_record(record) == Decision():
            yield "the threshold is not recorded"
        elif isinstance(summary, FullSummary):
            yield from _of_rows(summary, record, variant)
        else:
            yield from _of_sums(summary, dataset.truth(job.split), record, variant)


def passes_through(curve: Curve, tp: np.ndarray, fp: np.ndarray) -> bool:
    """Whether some threshold flags that many positives and negatives, for each pair of them."""
    positives, rows = np.append(0, curve.tp), np.append(0, curve.tp + curve.fp)
    slack = ROUNDING * rows[-1]
    # Only runs of negatives are merged, so the positives must be those of a stored point.
    stored = positives[np.searchsorted(positives, tp - slack).clip(max=len(positives) - 1)]
    misses = np.abs([stored - tp, np.interp(tp + fp, rows, positives) - tp])
    return bool((misses <= slack).all())


def _of_rows(summary: FullSummary, record: VariantRecord, variant: str) -> Iterator[str]:
    prediction = summary.prediction
    score = prediction.score
    if prediction.score_kind == "probability" and not 0 <= score.min() <= score.max() <= 1:
        yield f"a {variant} probability lies outside [0, 1]"
    decided = Decision.from_record(record).apply(prediction, summary.truth.row_costs)
    if not np.array_equal(decided.y_pred, prediction.y_pred):
        yield f"a {variant} prediction contradicts its threshold"


def _of_sums(
    summary: CompactSummary, truth: Truth, record: VariantRecord, variant: str
) -> Iterator[str]:
    sizes = np.bincount(truth.y, truth.weights, truth.n_classes)
    own = sizes[1:] if truth.n_classes == 2 else sizes
    matrices = np.array([summary.counts.matrix, *summary.cost_matrices])
    totals = [
        ([curve.tp[-1] for curve in summary.curves], own),
        ([curve.fp[-1] for curve in summary.curves], sizes.sum() - own),
        (matrices.sum(axis=2), sizes),
    ]
    if not all(np.abs(np.subtract(*pair)).max() <= ROUNDING * sizes.sum() for pair in totals):
        yield f"the {variant} curve or counts do not add up to the split's labels"
    at_thresholds = matrices if "threshold" in record else matrices[1:]
    if not passes_through(summary.curves[0], at_thresholds[:, 1, 1], at_thresholds[:, 0, 1]):
        yield f"the {variant} counts at a threshold do not lie on their curve"
    if len(summary.cost_matrices) != len(record.get("cost_thresholds", ())):
        yield f"the {variant} counts are not those of its thresholds for other costs"
    if not ((summary.losses >= 0).all() and (summary.counts.costs >= 0).all()):
        yield f"a {variant} loss or cost is negative"


def read_manifest(board: BoardFolder, findings: Findings) -> Manifest | None:
    content = dict(read_files(board, [MANIFEST], findings)).get(MANIFEST)
    try:
        return None if content is None else decode_manifest(content)
    except BadFile as fault:
        findings.faults.append(f"{MANIFEST} {fault}.")
        return None


def check_result_files(
    board: BoardFolder, manifest: Manifest, findings: Findings
) -> list[RunRecord]:
    """The runs, as far as they can be read."""
    listed = [path for path in manifest.files if path.startswith("results/")]
    paths = sorted({*listed, *board.result_paths()})
    intact = {p: manifest.matches(p, content) for p, content in read_files(board, paths, findings)}
    suites, faults = read_suites({path: board.root / path for path in intact})
    runs = [_readable_part(suite, faults, findings) for suite in suites]
    for path in (path for path in intact if not intact[path]):
        change = "has changed" if path in manifest.files else "was added"
        faults.setdefault(path, f"{path} {change} since the leaderboard was published.")
    findings.faults += faults.values()
    findings.notes += [note for suite in suites for note in mixed_code(suite)]
    if not intact:
        findings.faults.append("The leaderboard has no result files.")
    if not findings.faults:
        jobs = sum(len(run.jobs) for run in runs)
        findings.confirmed.append(f"{len(intact)} result files, of {jobs} jobs, are as published.")
    return runs


def _readable_part(suite: BoardSuite, faults: Faults, findings: Findings) -> RunRecord:
    """Unpacks one method's jobs on one dataset at a time."""
    datasets = {dataset.name: dataset for dataset in suite.outline.datasets}
    readable: list[JobRecord] = []
    for (dataset, _), block in sorted(suite.blocks.items()):
        try:
            for job in block.jobs:
                found = contradictions(datasets[dataset], job)
                findings.faults += [f"{describe(job)}: {contradiction}." for contradiction in found]
            readable += block.jobs
        except BadFile as fault:
            faults.setdefault(block.path, str(fault))
        except (LookupError, TypeError, ValueError, AttributeError, AssertionError) as error:
            faults.setdefault(block.path, f"{block.path} has malformed provenance: {error!r}.")
    return replace(suite.outline, jobs=tuple(readable))


def read_files(
    board: BoardFolder, paths: Iterable[str], findings: Findings
) -> Iterator[tuple[str, bytes]]:
    """The files that can be read, one at a time; each of the others is a fault."""
    for path in paths:
        try:
            if (content := board.read(path)) is None:
                raise BadFile(f"{path} is missing.")
            yield path, content
        except BadFile as fault:
            findings.faults.append(str(fault))


def describe(job: JobRecord) -> str:
    return f"{job.method!r} on split {job.split} of {job.dataset!r}"
