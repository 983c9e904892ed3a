"""The suites in a leaderboard's result files."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from posixpath import dirname
from typing import cast

from imbench.errors import InputError
from imbench.storage.board import format_1, split_arrays
from imbench.storage.board.blocks import StoredBlock, reading
from imbench.storage.board.container import (
    BadFile,
    BlockIndex,
    DatasetHeader,
    MethodHeader,
    RequiredSettings,
    Stream,
    SuiteHeader,
    read_stream,
    require_size,
)
from imbench.storage.board.folder import BoardFolder, dataset_path, method_path, suite_path
from imbench.storage.board.merging import OTHER_TERMS, terms_checksum
from imbench.storage.board.suite import Block, BoardSuite, Pair
from imbench.storage.records import RunRecord, Settings

# By path, a sentence on what is wrong with the file.
Faults = dict[str, str]


def read_board(folder: str | Path) -> list[BoardSuite]:
    """Every suite of a leaderboard, which must be whole."""
    board = BoardFolder(folder)
    if interruption := board.interruption():
        raise InputError(interruption)
    suites, faults = read_suites(board.result_files())
    if faults:
        raise InputError(f"Cannot read the leaderboard in {folder}. {next(iter(faults.values()))}")
    return suites


def read_suites(files: Mapping[str, Path]) -> tuple[list[BoardSuite], Faults]:
    """Each suite as far as it can be read, and a fault for each other file.

    Only headers are read. A damaged block raises `BadFile` when its predictions are asked for.
    """
    suites, reader = [], _Reader(files)
    for folder in sorted({path.split("/")[1] for path in files}):
        with reader.noting_faults(path := f"results/{folder}/suite.xz"):
            suites.append(reader.suite(path))
    return suites, reader.faults


class _Reader:
    def __init__(self, files: Mapping[str, Path]) -> None:
        self._files = files
        self.faults: Faults = {}

    @contextmanager
    def noting_faults(self, path: str) -> Iterator[None]:
        try:
            with reading(path):
                yield
        except BadFile as fault:
            self.faults[path] = str(fault)

    def suite(self, path: str) -> BoardSuite:
        if path not in self._files:
            raise BadFile("is missing")
        stream = read_stream(self._files[path])
        require_size(self._files[path], stream.end)
        RequiredSettings.model_validate(stream.header["settings"])
        _check_place(path, suite_path(stream.header["suite"]))
        if not self._beside(path, "methods"):
            raise BadFile("has no method's file beside it")
        if stream.format == 1:
            return self._of_format_1(path, format_1.decode_suite(stream))
        header = SuiteHeader.model_validate(stream.header)
        settings = cast(Settings, header.settings)
        return self._of_format_2(
            path,
            RunRecord(header.suite, header.description, settings, (), (), (), header.declarations),
        )

    def _of_format_1(self, suite_file: str, run: RunRecord) -> BoardSuite:
        for path in self._beside(suite_file, "methods"):
            with self.noting_faults(path):
                stream = self._head(path, format=1)
                require_size(self._files[path], stream.end)
                method, jobs = format_1.decode_method(stream, run)
                _check_place(path, method_path(run.suite, method.name))
                run = replace(run, methods=(*run.methods, method), jobs=(*run.jobs, *jobs))
        return BoardSuite.of(run, format=1)

    def _of_format_2(self, suite_file: str, run: RunRecord) -> BoardSuite:
        indexes: dict[str, tuple[BlockIndex, int]] = {}
        for path in self._beside(suite_file, "datasets"):
            with self.noting_faults(path):
                stream = self._head(path, format=2)
                header = DatasetHeader.model_validate(stream.header)
                _check_place(path, dataset_path(run.suite, header.dataset.name))
                arrays = stream.arrays(split_arrays.LAYOUT)
                splits = split_arrays.decode_splits(header.dataset, header.splits, arrays)
                run = replace(run, datasets=(*run.datasets, replace(header.dataset, splits=splits)))
                indexes[path] = header, stream.end
        for path in self._beside(suite_file, "methods"):
            with self.noting_faults(path):
                stream = self._head(path, format=2)
                own = MethodHeader.model_validate(stream.header)
                _check_place(path, method_path(run.suite, own.method.name))
                run = replace(run, methods=(*run.methods, own.method))
                indexes[path] = own, stream.end
        return self._with_blocks(run, indexes)

    def _with_blocks(
        self, run: RunRecord, indexes: Mapping[str, tuple[BlockIndex, int]]
    ) -> BoardSuite:
        datasets, methods = {d.name: d for d in run.datasets}, {m.name for m in run.methods}
        terms = {d.name: terms_checksum(run.settings, d) for d in run.datasets}
        blocks: dict[Pair, Block] = {}
        outdated = set()
        for path, (index, start) in indexes.items():
            with self.noting_faults(path):
                require_size(self._files[path], start + sum(entry.size for entry in index.blocks))
                for entry in index.blocks:
                    dataset, method = entry.dataset, entry.method
                    if dataset not in datasets or method not in methods:
                        outdated.add(path)
                    elif entry.terms != terms[dataset]:
                        raise BadFile(OTHER_TERMS)
                    elif (dataset, method) in blocks or path not in _homes(run, dataset, method):
                        raise BadFile(f"must not hold the jobs of {method!r} on {dataset!r}")
                    else:
                        stored = StoredBlock(
                            entry, datasets[dataset], path, self._files[path], start
                        )
                        blocks[dataset, method] = stored.block(index.shared)
                    start += entry.size
        return BoardSuite(run, blocks, outdated=frozenset(outdated))

    def _head(self, path: str, format: int) -> Stream:
        stream = read_stream(self._files[path])
        if stream.format != format:
            raise BadFile(f"has format {stream.format}, and its suite's file has format {format}")
        return stream

    def _beside(self, suite_file: str, kind: str) -> list[str]:
        return sorted(p for p in self._files if dirname(p) == f"{dirname(suite_file)}/{kind}")


def _homes(run: RunRecord, dataset: str, method: str) -> tuple[str, str]:
    return dataset_path(run.suite, dataset), method_path(run.suite, method)


def _check_place(path: str, expected: str) -> None:
    if path != expected:
        raise BadFile(f"belongs at {expected}")
