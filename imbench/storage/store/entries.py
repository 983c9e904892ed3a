"""A row of the store: a JSON header and some arrays, under one checksum."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, fields
from hashlib import sha256
from math import prod
from typing import Any, Literal

import numpy as np

from imbench.data.dataset import Version
from imbench.evaluation.outcome import Outcome, Prediction
from imbench.storage.on_demand import OnDemand
from imbench.storage.records import DatasetRecord, MethodRecord, RunRecord, SplitRecord
from imbench.storage.store.database import Database, explained, is_damage

Table = Literal["run", "outcomes"]
# After this many unreadable rows in a row, the rest of the table is taken to be lost.
LONGEST_GAP = 100_000


@dataclass(frozen=True, eq=False)
class Entry:
    """An intact row. Its arrays stay on the disk until they are asked for."""

    database: Database
    table: Table
    id: int
    key: str
    checksum: str
    content: dict[str, Any]
    # By name: where an array starts, its type and its shape.
    layout: dict[str, tuple[int, str, list[int]]]

    def array(self, name: str) -> np.ndarray:
        start, dtype, shape = self.layout[name]
        database = self.database
        with (
            explained(database.path),
            database.blobopen(self.table, "arrays", self.id, readonly=True) as blob,
        ):
            blob.seek(start)
            data = blob.read(prod(shape) * np.dtype(dtype).itemsize)
        return np.frombuffer(data, dtype).reshape(shape)


def insert(
    database: Database,
    table: Table,
    key: str,
    content: dict[str, Any],
    arrays: Mapping[str, np.ndarray],
) -> Entry:
    layout, starts, size = {}, dict[bytes, int](), 0
    for name, values in arrays.items():
        dtype = values.dtype.newbyteorder("<")
        # Variants that chose the same trial have the same scores.
        data = values.astype(dtype, copy=False).tobytes()
        if data not in starts:
            starts[data], size = size, size + len(data)
        layout[name] = (starts[data], dtype.str, list(values.shape))
    header, blob = json.dumps([content, layout]), b"".join(starts)
    checksum = _checksum(key, header, blob)
    row = database.execute(
        f"INSERT INTO {table} VALUES (NULL, ?, ?, ?, ?)", (key, checksum, header, blob)
    )
    assert row.lastrowid is not None
    return Entry(database, table, row.lastrowid, key, checksum, content, layout)


def fetch(database: Database, table: Table, number: int) -> Entry | None:
    """None if the row is damaged or lost."""
    try:
        row = database.execute(f"SELECT * FROM {table} WHERE id = ?", [number]).fetchone()
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return None
        raise
    match row:
        case (_, str(key), str(checksum), str(header), bytes(blob)):
            if checksum == _checksum(key, header, blob):
                return Entry(database, table, number, key, checksum, *json.loads(header))
    return None


def outcome_keys(database: Database) -> Iterator[tuple[int, str]]:
    """Each readable outcome's id and key, oldest first, stepping over what is damaged."""
    last, gap = 0, 0
    while gap < LONGEST_GAP:
        try:
            query = "SELECT id, key FROM outcomes WHERE id > ? ORDER BY id LIMIT 1"
            row = database.execute(query, [last]).fetchall()
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
            last, gap = last + 1, gap + 1
            continue
        if not row:
            return
        # A damaged page can hand back any id.
        last, gap = (row[0][0], 0) if row[0][0] > last else (last + 1, gap + 1)
        yield row[0]


def _checksum(key: str, header: str, blob: bytes) -> str:
    checksum = sha256(f"{key}\n{header}\n".encode())
    checksum.update(blob)
    return checksum.hexdigest()


# A job's dataset, method, split and key.
JobName = tuple[str, str, int, str]
Packed = tuple[dict[str, Any], dict[str, np.ndarray]]
SPLIT_ARRAYS = [field.name for field in fields(SplitRecord) if field.name != "fingerprint"]


@dataclass(frozen=True)
class Origin:
    """For refitting: the suite, and the way from the store to the folder its paths start from."""

    suite: dict[str, Any]
    folder: str


def pack_outcome(outcome: Outcome) -> Packed:
    content = {
        "status": outcome.status,
        "error": outcome.error.encode(errors="backslashreplace").decode(),
        "provenance": outcome.provenance,
        "score_kinds": {variant: p.score_kind for variant, p in outcome.predictions.items()},
        "out_of_fold": list(outcome.out_of_fold),
    }
    arrays = {f"{variant}.score": p.score for variant, p in outcome.predictions.items()}
    arrays |= {f"{variant}.y_pred": p.y_pred for variant, p in outcome.predictions.items()}
    return content, arrays | {f"{v}.out_of_fold": s for v, s in outcome.out_of_fold.items()}


def unpack_outcome(entry: Entry) -> Outcome:
    content, array = entry.content, entry.array
    kinds = content["score_kinds"]
    return Outcome(
        content["status"],
        content["error"],
        OnDemand(kinds, lambda v: Prediction(array(f"{v}.score"), kinds[v], array(f"{v}.y_pred"))),
        content["provenance"],
        OnDemand(content["out_of_fold"], lambda variant: array(f"{variant}.out_of_fold")),
    )


def pack_run(run: RunRecord, jobs: list[JobName], origin: Origin) -> Packed:
    content = vars(run) | {
        "datasets": [
            vars(dataset)
            | {"splits": [split.fingerprint for split in dataset.splits]}
            | {"version": dataset.version and asdict(dataset.version)}
            for dataset in run.datasets
        ],
        "methods": [vars(method) for method in run.methods],
        "jobs": jobs,
        "origin": vars(origin),
    }
    arrays = {
        f"{d}.{s}.{name}": values
        for d, dataset in enumerate(run.datasets)
        for s, split in enumerate(dataset.splits)
        for name in SPLIT_ARRAYS
        if (values := getattr(split, name)) is not None
    }
    return content, arrays


def unpack_run(entry: Entry) -> tuple[RunRecord, list[JobName], Origin]:
    """The run has no jobs yet."""
    content = dict(entry.content)
    jobs, origin = content.pop("jobs"), Origin(**content.pop("origin"))
    content["datasets"] = tuple(_dataset(entry, *pair) for pair in enumerate(content["datasets"]))
    content["methods"] = tuple(
        MethodRecord(**method | {"plugin_files": tuple(method.get("plugin_files", ()))})
        for method in content["methods"]
    )
    return RunRecord(**content, jobs=()), jobs, origin


def _dataset(entry: Entry, number: int, plain: dict[str, Any]) -> DatasetRecord:
    def split(s: int, fingerprint: str) -> SplitRecord:
        stored = {name: f"{number}.{s}.{name}" for name in SPLIT_ARRAYS}
        arrays = {name: entry.array(at) for name, at in stored.items() if at in entry.layout}
        return SplitRecord(fingerprint=fingerprint, **arrays)

    typed: dict[str, Any] = {
        "splits": tuple(split(*pair) for pair in enumerate(plain["splits"])),
        "cost_matrix": plain["cost_matrix"] and tuple(map(tuple, plain["cost_matrix"])),
        "labels": tuple(plain["labels"]),
        "class_counts": tuple(plain["class_counts"]),
        "version": plain["version"] and Version(**plain["version"]),
    }
    return DatasetRecord(**plain | typed)
