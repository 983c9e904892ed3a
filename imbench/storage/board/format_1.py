"""Reading the files of imbench 0.1: one with all of a suite's splits, and one for each method."""

from collections.abc import Iterator, Sequence
from typing import Any, cast

import numpy as np
from pydantic import Field

from imbench.evaluation.outcome import VARIANTS, Outcome, Prediction, Provenance, ScoreKind, Status
from imbench.storage.board.arrays import dictionary_decode, pieces
from imbench.storage.board.container import BadFile, Entry, Stream, canonical_json, checksum
from imbench.storage.board.merging import OTHER_TERMS, dataset_terms
from imbench.storage.board.split_arrays import split_checksum
from imbench.storage.records import (
    DatasetRecord,
    JobRecord,
    MethodRecord,
    RunRecord,
    SplitRecord,
    cost_matrix_of,
)

SUITE_LAYOUT = {"row_steps": "<i8", "y_true": "u1"}
METHOD_LAYOUT = {"distinct_scores": "<f8", "score_codes": "<u4", "y_pred": "u1"}


class SplitEntry(Entry):
    size: int = Field(gt=0)
    fingerprint: str
    checksum: str


class DatasetEntry(Entry):
    name: str
    spec: dict[str, Any]
    fingerprint: str
    n_rows: int
    n_features: int
    n_positive: int
    origin: str
    citation: str
    costs: tuple[float, float] | None
    splits: list[SplitEntry] = Field(min_length=1)


class SuiteHeader(Entry):
    suite: str
    description: str
    settings: Any
    datasets: list[DatasetEntry] = Field(min_length=1)


class VariantEntry(Entry):
    score_kind: ScoreKind
    # Which of the job's distinct score vectors: variants that chose one trial share theirs.
    scores: int = Field(ge=0, lt=len(VARIANTS))


class JobEntry(Entry):
    dataset: str
    split: int
    key: str
    status: Status
    error: str
    provenance: dict[str, Any]
    variants: dict[str, VariantEntry]
    checksum: str

    @property
    def n_vectors(self) -> int:
        return len({variant.scores for variant in self.variants.values()})


class MethodHeader(Entry):
    method: MethodRecord
    terms: str
    jobs: list[JobEntry]


def decode_suite(stream: Stream) -> RunRecord:
    """The suite as a run without methods or jobs."""
    header, arrays = SuiteHeader.model_validate(stream.header), stream.arrays(SUITE_LAYOUT)
    if len({dataset.name for dataset in header.datasets}) < len(header.datasets):
        raise BadFile("has two datasets of one name")
    sizes = [split.size for dataset in header.datasets for split in dataset.splits]
    rows = iter(pieces(np.cumsum(arrays["row_steps"]), sizes))
    labels = _bit_pieces(arrays["y_true"], sizes)
    datasets = []
    for entry in header.datasets:
        splits = [SplitRecord(next(rows), next(labels), each.fingerprint) for each in entry.splits]
        for number, (stored, split) in enumerate(zip(entry.splits, splits, strict=True)):
            if split_checksum(split) != stored.checksum:
                raise BadFile(f"has a changed label or row in split {number} of {entry.name!r}")
        fields: dict[str, Any] = dict(entry, splits=tuple(splits))
        fields["cost_matrix"] = cost_matrix_of(fields.pop("costs"))
        datasets.append(DatasetRecord(**fields))
    return RunRecord(header.suite, header.description, header.settings, tuple(datasets), (), ())


def decode_method(stream: Stream, suite: RunRecord) -> tuple[MethodRecord, list[JobRecord]]:
    header, arrays = MethodHeader.model_validate(stream.header), stream.arrays(METHOD_LAYOUT)
    terms = {d.name: dataset_terms(d) | {"costs": d.costs} for d in suite.datasets}
    if header.terms != checksum(canonical_json([suite.settings, terms])):
        raise BadFile(OTHER_TERMS)
    sizes = {(d.name, n): len(s.rows) for d in suite.datasets for n, s in enumerate(d.splits)}
    if [(entry.dataset, entry.split) for entry in header.jobs] != sorted(sizes):
        raise BadFile("does not hold exactly one job for each split of its suite")
    if not np.isfinite(arrays["distinct_scores"]).all():
        raise BadFile("holds a score that is not finite")
    scores = dictionary_decode(arrays["distinct_scores"], arrays["score_codes"])
    jobs = [(entry, sizes[entry.dataset, entry.split]) for entry in header.jobs]
    vectors = iter(pieces(scores, [size for job, size in jobs for _ in range(job.n_vectors)]))
    labels = _bit_pieces(arrays["y_pred"], [size for job, size in jobs for _ in job.variants])
    name = header.method.name
    return header.method, [
        JobRecord(entry.dataset, name, entry.split, entry.key, _outcome(entry, vectors, labels))
        for entry in header.jobs
    ]


def _outcome(
    entry: JobEntry, vectors: Iterator[np.ndarray], labels: Iterator[np.ndarray]
) -> Outcome:
    place = f"split {entry.split} of {entry.dataset!r}"
    expected = VARIANTS if entry.status == "ok" else ()
    if set(entry.variants) != set(expected):
        raise BadFile(f"has the wrong variants for the status {entry.status!r} in {place}")
    scores = [next(vectors) for _ in range(entry.n_vectors)]
    predictions = {}
    for name in expected:
        variant = entry.variants[name]
        predictions[name] = Prediction(scores[variant.scores], variant.score_kind, next(labels))
    arrays = [array for p in predictions.values() for array in (p.score, p.y_pred)]
    if checksum(*(array.tobytes() for array in arrays)) != entry.checksum:
        raise BadFile(f"has a changed prediction in {place}")
    return Outcome(entry.status, entry.error, predictions, cast(Provenance, entry.provenance))


def _bit_pieces(packed: np.ndarray, lengths: Sequence[int]) -> Iterator[np.ndarray]:
    total = sum(lengths)
    if len(packed) != (total + 7) // 8:
        raise BadFile(f"holds {len(packed)} bytes of labels where its splits have {total} rows")
    return iter(pieces(np.unpackbits(packed, count=total).view(np.int8), lengths))
