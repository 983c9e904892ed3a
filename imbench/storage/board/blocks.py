"""The jobs of a file's blocks. Their arrays stay on the disk until they are asked for."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast

from imbench.data.truth import Truth
from imbench.evaluation.outcome import VARIANTS, Outcome, Provenance, ScoreKind
from imbench.storage.board import compact_form, full_form
from imbench.storage.board.arrays import Part, parts_checksum, pieces
from imbench.storage.board.container import (
    BadFile,
    BlockEntry,
    BlockHeader,
    JobEntry,
    decoding,
    read_stream,
)
from imbench.storage.board.suite import Block
from imbench.storage.on_demand import OnDemand
from imbench.storage.records import DatasetRecord, JobRecord
from imbench.storage.summaries import CompactOutcome

Decoded = TypeVar("Decoded")


@dataclass(frozen=True, eq=False)
class StoredBlock:
    """A block whose stream begins at `start` in `file`, which the leaderboard calls `path`."""

    entry: BlockEntry
    dataset: DatasetRecord
    path: str
    file: Path
    start: int

    def block(self, shared: Sequence[Any]) -> Block:
        entry = self.entry
        if len(entry.jobs) != len(self.dataset.splits):
            raise BadFile(f"does not hold exactly one job for each split of {entry.dataset!r}")
        jobs = (
            JobRecord(entry.dataset, entry.method, split, job.key, self._outcome(split, shared))
            for split, job in enumerate(entry.jobs)
        )
        return Block(tuple(jobs), entry.fingerprint, self.path)

    def _outcome(self, split: int, shared: Sequence[Any]) -> Outcome:
        job = self.entry.jobs[split]
        variants = [variant for variant in VARIANTS if variant in job.variants]
        if variants not in ([list(VARIANTS), list(VARIANTS[1:])] if job.status == "ok" else [[]]):
            raise BadFile(f"has the wrong variants for {job.status!r} in {self.describe(split)}")
        common = {name: shared[position] for name, position in job.shared.items()}
        provenance = cast(Provenance, job.provenance | common)
        if self.entry.form == "compact":
            summaries = OnDemand(variants, partial(self._decoded, compact_form.decode, split))
            return CompactOutcome(job.status, job.error, {}, provenance, summaries=summaries)
        predictions = OnDemand(variants, partial(self._decoded, full_form.decode, split))
        return Outcome(job.status, job.error, predictions, provenance)

    def _decoded(
        self, decode: Callable[[Part, ScoreKind, Truth], Decoded], split: int, variant: str
    ) -> Decoded:
        entry = self.entry.jobs[split].variants[variant]
        with reading(self.path):
            parts = _parts(self)
            arrays = parts[entry.scores] | parts[entry.labels]
            return decode(arrays, entry.score_kind, self.dataset.truth(split))

    def describe(self, split: int) -> str:
        return f"{self.entry.method!r} on split {split} of {self.entry.dataset!r}"


@contextmanager
def reading(path: str) -> Iterator[None]:
    """Whatever is wrong with the file becomes a `BadFile` whose message is a whole sentence."""
    try:
        with decoding():
            yield
    except BadFile as fault:
        raise BadFile(f"{path} {fault}.") from fault


# Jobs are read block by block, so this spares nearly every second unpacking.
@lru_cache(maxsize=1)
def _parts(stored: StoredBlock) -> list[Part]:
    stream = read_stream(stored.file, stored.start)
    if stream.end != stored.start + stored.entry.size:
        raise BadFile("has a block of another size than its header says")
    sizes = BlockHeader.model_validate(stream.header).parts
    layout = compact_form.LAYOUT if stored.entry.form == "compact" else full_form.LAYOUT
    columns = {
        name: pieces(array, [part.get(name, 0) for part in sizes])
        for name, array in stream.arrays(layout).items()
    }
    parts = [{name: columns[name][at] for name in part} for at, part in enumerate(sizes)]
    for split, job in enumerate(stored.entry.jobs):
        if parts_checksum([parts[at] for at in _positions(job)]) != job.checksum:
            raise BadFile(f"has a changed prediction of {stored.describe(split)}")
    return parts


def _positions(job: JobEntry) -> list[int]:
    entries = [job.variants[variant] for variant in VARIANTS if variant in job.variants]
    return [at for entry in entries for at in (entry.scores, entry.labels)]
