"""Stores of format 1, which hold jobs of protocol 1. They are read, and never added to."""

import json
import sqlite3
from collections import defaultdict
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np

from imbench.evaluation.outcome import Outcome, Prediction
from imbench.storage.on_demand import OnDemand
from imbench.storage.records import (
    DatasetRecord,
    JobRecord,
    MethodRecord,
    RunRecord,
    SplitRecord,
    cost_matrix_of,
)
from imbench.storage.store.database import Database, connect, explained
from imbench.storage.store.entries import Origin


def read(database: Database) -> tuple[RunRecord, Origin]:
    if database.is_cut_short:
        raise sqlite3.DatabaseError("it is cut short, and has no checksums to tell what is lost")
    content = database.execute("SELECT content FROM run").fetchone()
    if content is None:
        raise sqlite3.DatabaseError("no run has started in it")
    run, splits = json.loads(content[0]), _splits(database)
    for dataset in run["datasets"]:
        dataset["cost_matrix"] = cost_matrix_of(dataset.pop("costs"))
        dataset["splits"] = tuple(splits[dataset["name"]])
    record = RunRecord(
        run["suite"],
        run["description"],
        run["settings"],
        tuple(DatasetRecord(**dataset) for dataset in run["datasets"]),
        tuple(MethodRecord(**method) for method in run["methods"]),
        _jobs(database),
    )
    return record, Origin(**run["origin"])


def move(path: Path, subfolder: Path) -> None:
    """Into a new folder beside it, from which the way to its data is one step longer."""
    subfolder.mkdir()
    moved = path.rename(subfolder / path.name)
    with closing(connect(moved)) as database, database:
        if database.is_cut_short:
            return
        for (content,) in database.execute("SELECT content FROM run").fetchall():
            run = json.loads(content)
            run["origin"]["folder"] = str(".." / Path(run["origin"]["folder"]))
            database.execute("UPDATE run SET content = ?", [json.dumps(run)])


def _splits(database: Database) -> dict[str, list[SplitRecord]]:
    splits = defaultdict(list)
    for dataset, _, fingerprint, rows, y in database.execute("SELECT * FROM splits ORDER BY 2"):
        split = SplitRecord(np.frombuffer(rows, "<i8"), np.frombuffer(y, "i1"), fingerprint)
        splits[dataset].append(split)
    return splits


def _jobs(database: Database) -> tuple[JobRecord, ...]:
    variants = defaultdict(list)
    for key, variant in database.execute("SELECT key, variant FROM predictions ORDER BY rowid"):
        variants[key].append(variant)
    jobs = []
    query = "SELECT * FROM jobs JOIN outcomes USING (key) ORDER BY jobs.rowid"
    for dataset, method, split, key, status, error, provenance in database.execute(query):
        predictions = OnDemand(variants[key], partial(_prediction, database, key))
        outcome = Outcome(status, error, predictions, json.loads(provenance))
        jobs.append(JobRecord(dataset, method, split, key, outcome))
    return tuple(jobs)


def _prediction(database: Database, key: str, variant: str) -> Prediction:
    query = "SELECT score, score_kind, y_pred FROM predictions WHERE key = ? AND variant = ?"
    with explained(database.path):
        score, kind, y_pred = database.execute(query, [key, variant]).fetchone()
    return Prediction(np.frombuffer(score, "<f8"), kind, np.frombuffer(y_pred, "i1"))
