"""A suite as the files under ``results/``."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PureWindowsPath
from typing import Any

import numpy as np

from imbench.data.truth import Truth
from imbench.evaluation.outcome import VARIANTS, Outcome, ScoreKind
from imbench.storage.board import compact_form, full_form, split_arrays
from imbench.storage.board.arrays import Part, joined, parts_checksum
from imbench.storage.board.container import (
    BlockEntry,
    BlockHeader,
    DatasetHeader,
    JobEntry,
    Layout,
    MethodHeader,
    SuiteHeader,
    VariantEntry,
    canonical_json,
    pack,
)
from imbench.storage.board.merging import terms_checksum
from imbench.storage.board.suite import Block, BoardSuite
from imbench.storage.records import DatasetRecord, JobRecord, MethodRecord
from imbench.storage.summaries import CompactOutcome

_ROOT = r"(?:~|[A-Za-z]:)?[/\\]"
_QUOTED_FOLDERS = re.compile(rf"""(?<=['"]){_ROOT}[^'"\n]*[/\\]""")
_FOLDERS = re.compile(rf"""(?<![\w.:/\\*)-])(?:~[/\\]|{_ROOT}[^\s'"/\\]+[/\\])(?:[^\s'"]*[/\\])?""")


def scrubbed(value: Any) -> Any:
    """Plain data in which a text has only its first line, and a file only its name."""
    if isinstance(value, dict):
        return {key: scrubbed(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(scrubbed, value))
    if not isinstance(value, str):
        return value
    return _FOLDERS.sub("", _QUOTED_FOLDERS.sub("", value.partition("\n")[0]))


def scrubbed_source(source: str) -> str:
    """A path from a root or a home becomes the file's name, which `verify --data` can find."""
    path = PureWindowsPath(source)
    return path.name if path.root or source.startswith("~") else scrubbed(source)


# Provenance that many jobs have in common, which a file holds once.
SHARED = ("hardware", "libraries", "limits", "parameters", "trials", "warnings")


def changed_files(
    suite: BoardSuite, before: BoardSuite | None = None
) -> Iterator[tuple[str, bytes]]:
    """Each file that may differ from what it was, one at a time."""
    is_comparable = before and before.format == suite.format
    known = before.contents if before and is_comparable else {}
    encoder = _Encoder(suite)
    for path, content in suite.contents.items():
        if content != known.get(path) or (before and path in before.outdated):
            blocks = [block for block in content if isinstance(block, Block)]
            yield path, encoder.file(content[0], blocks)


class _Distinct(list[Any]):
    """Values in order of appearance, each once."""

    def __init__(self) -> None:
        self._positions: dict[object, int] = {}

    def position(self, value: Any, identity: object) -> int:
        if identity not in self._positions:
            self._positions[identity] = len(self)
            self.append(value)
        return self._positions[identity]


class _Encoder:
    def __init__(self, suite: BoardSuite) -> None:
        self._run = run = suite.outline
        self._datasets = {dataset.name: dataset for dataset in run.datasets}
        self._terms = {d.name: terms_checksum(run.settings, d) for d in run.datasets}

    def file(self, record: object, blocks: Sequence[Block]) -> bytes:
        shared = _Distinct()
        encoded = [self._block(block, shared) for block in blocks]
        index: dict[str, Any] = {"blocks": [entry for entry, _ in encoded], "shared": shared}
        if isinstance(record, MethodRecord):
            head = pack(MethodHeader(method=record, **index), {}, {})
        elif isinstance(record, DatasetRecord):
            splits, arrays = split_arrays.encode_splits(record.splits)
            spec = record.spec | {"source": scrubbed_source(str(record.spec["source"]))}
            header = DatasetHeader(
                dataset=replace(record, spec=spec, splits=()), splits=splits, **index
            )
            head = pack(header, arrays, split_arrays.LAYOUT)
        else:
            fields = {name: getattr(self._run, name) for name in SuiteHeader.model_fields}
            fields["declarations"] = scrubbed(fields["declarations"])
            head = pack(SuiteHeader(**fields), {}, {})
        return b"".join([head, *(stream for _, stream in encoded)])

    def _block(self, block: Block, shared: _Distinct) -> tuple[BlockEntry, bytes]:
        first, parts = block.jobs[0], _Distinct()
        is_compact = isinstance(first.outcome, CompactOutcome)
        layout = compact_form.LAYOUT if is_compact else full_form.LAYOUT
        dataset = self._datasets[first.dataset]
        jobs = [_job(job, dataset.truth(job.split), layout, parts, shared) for job in block.jobs]
        header = BlockHeader(parts=[{name: len(part[name]) for name in part} for part in parts])
        arrays = {n: joined([p[n] for p in parts if n in p], dtype) for n, dtype in layout.items()}
        stream = pack(header, arrays, layout)
        entry = BlockEntry(
            dataset=first.dataset,
            method=first.method,
            fingerprint=block.fingerprint,
            terms=self._terms[first.dataset],
            form="compact" if is_compact else "full",
            size=len(stream),
            jobs=jobs,
        )
        return entry, stream


def _job(
    job: JobRecord, truth: Truth, layout: Layout, parts: _Distinct, shared: _Distinct
) -> JobEntry:
    outcome, variants, own = job.outcome, {}, []
    for variant in (variant for variant in VARIANTS if outcome.status_of(variant) == "ok"):
        kind, both = _variant(outcome, variant, truth)
        typed = [{n: np.asarray(part[n], layout[n]) for n in sorted(part)} for part in both]
        scores, labels = (parts.position(part, _identity(part)) for part in typed)
        variants[variant] = VariantEntry(score_kind=kind, scores=scores, labels=labels)
        own += typed
    # The names of what a job loaded can tell of the folders on its machine.
    provenance: Mapping[str, Any] = scrubbed(
        {k: v for k, v in outcome.provenance.items() if k != "loaded"}
    )
    common = {name: provenance[name] for name in SHARED if name in provenance}
    return JobEntry(
        key=job.key,
        status=outcome.status,
        error=scrubbed(outcome.error),
        provenance={name: value for name, value in provenance.items() if name not in common},
        shared={name: shared.position(v, canonical_json(v)) for name, v in common.items()},
        variants=variants,
        checksum=parts_checksum(own),
    )


def _variant(outcome: Outcome, variant: str, truth: Truth) -> tuple[ScoreKind, tuple[Part, Part]]:
    if isinstance(outcome, CompactOutcome):
        summary = outcome.summaries[variant]
        return summary.score_kind, compact_form.encode(summary, truth)
    prediction = outcome.predictions[variant]
    return prediction.score_kind, full_form.encode(prediction)


def _identity(part: Part) -> object:
    return tuple((name, array.tobytes()) for name, array in part.items())
