"""A suite as a leaderboard holds it: a run whose jobs come in blocks, each with a file."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from imbench.storage.board.container import FORMAT
from imbench.storage.board.folder import dataset_path, method_path, suite_path
from imbench.storage.records import JobRecord, RunRecord

# A dataset's name and a method's.
Pair = tuple[str, str]


@dataclass(frozen=True, eq=False)
class Block:
    """One method's jobs on one dataset, the fingerprint of their code, and their file."""

    jobs: tuple[JobRecord, ...]
    fingerprint: str
    path: str


@dataclass(frozen=True, eq=False)
class BoardSuite:
    """A block lies in its method's file, unless its dataset was published after its method.

    Adding either a method or a dataset thus adds one file, and changes none.

    Attributes
    ----------
    outline
        The run without its jobs.
    outdated
        The files that also hold blocks of a method or dataset whose own file is gone.
    """

    outline: RunRecord
    blocks: Mapping[Pair, Block]
    format: int = FORMAT
    outdated: frozenset[str] = frozenset()

    @classmethod
    def of(cls, run: RunRecord, format: int = FORMAT) -> Self:
        jobs = defaultdict(list)
        for job in sorted(run.jobs, key=lambda job: job.split):
            jobs[job.dataset, job.method].append(job)
        fingerprints = {method.name: method.fingerprint for method in run.methods}
        blocks = {
            (dataset, method): Block(
                tuple(own), fingerprints[method], method_path(run.suite, method)
            )
            for (dataset, method), own in jobs.items()
        }
        return cls(replace(run, jobs=()), blocks, format)

    @property
    def name(self) -> str:
        return self.outline.suite

    @cached_property
    def run(self) -> RunRecord:
        """In name order. Jobs come dataset by dataset, in which order they are quickest to read."""
        jobs = (job for pair in sorted(self.blocks) for job in self.blocks[pair].jobs)
        datasets = sorted(self.outline.datasets, key=lambda dataset: dataset.name)
        methods = sorted(self.outline.methods, key=lambda method: method.name)
        return replace(
            self.outline, datasets=tuple(datasets), methods=tuple(methods), jobs=tuple(jobs)
        )

    @cached_property
    def contents(self) -> dict[str, list[object]]:
        """By path, the record that heads each file and then its blocks."""
        run = self.outline
        contents: dict[str, list[object]] = {
            suite_path(self.name): [(run.description, run.settings, run.declarations)],
            **{dataset_path(self.name, dataset.name): [dataset] for dataset in run.datasets},
            **{method_path(self.name, method.name): [method] for method in run.methods},
        }
        for pair in sorted(self.blocks):
            contents[self.blocks[pair].path].append(self.blocks[pair])
        return contents
