import shutil
import sqlite3
import tracemalloc
from contextlib import closing, suppress
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import imbench
from imbench import InputError
from imbench.evaluation.outcome import VARIANTS, Outcome, Prediction
from imbench.storage.export import prediction_table
from imbench.storage.records import DatasetRecord, MethodRecord, RunRecord, SplitRecord
from imbench.storage.store import Origin, read_store, writing

pytestmark = pytest.mark.slow

FORMAT_1 = Path(__file__).parent / "store_format_1"


@pytest.fixture
def store(tmp_path):
    return shutil.copytree(FORMAT_1, tmp_path / "store")


def test_a_store_of_format_1_opens_whole(store):
    results = imbench.open_results(store)
    for name, table in [("scores", results.scores()), ("predictions", results.predictions())]:
        expected = pd.read_csv(store / f"{name}.csv")
        pd.testing.assert_frame_equal(table[expected.columns], expected, check_dtype=False)
    assert results.failures()["method"].tolist() == ["broken"]
    assert results.provenance()[0].keys() >= {
        *("libraries", "hardware", "seed", "data_hash", "split_hash"),
        *("variants", "trials", "peak_memory_mb"),
    }


def test_a_newer_store_is_refused_and_left_alone(store):
    with closing(sqlite3.connect(store / "results.sqlite")) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = (store / "results.sqlite").read_bytes()
    with pytest.raises(InputError, match=r"version 99.*Upgrade"):
        imbench.open_results(store)
    with pytest.raises(InputError, match=r"version 99.*Upgrade"):
        imbench.run("quick", out=store, methods="majority")
    assert (store / "results.sqlite").read_bytes() == before


def test_what_is_no_store_is_named(tmp_path):
    with pytest.raises(InputError, match="No results in"):
        imbench.open_results(tmp_path)
    (tmp_path / "results.sqlite").write_text("not a database, whatever its name says")
    with pytest.raises(InputError, match="Cannot read the results store"):
        imbench.open_results(tmp_path)


def test_a_store_of_format_1_that_is_cut_short_is_refused(store):
    path = store / "results.sqlite"
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(InputError, match="cut short"):
        imbench.open_results(store)


def test_a_new_run_sets_results_of_protocol_1_aside(store, caplog):
    before = read_store(store)
    predictions = prediction_table(before.run)
    fill(store)
    assert "protocol 1" in caplog.text
    assert {job.method for job in read_store(store).run.jobs} == {"m"}
    kept = read_store(store / "protocol-1")
    assert kept.origin == before.origin
    pd.testing.assert_frame_equal(prediction_table(kept.run), predictions, check_exact=True)


def fill(folder, jobs=12, rows=900):
    """Saves the jobs that the store lacks, and returns their numbers."""
    y = (np.arange(rows) % 4 == 0).astype(np.int8)
    splits = (SplitRecord(np.arange(rows), y, "f", weights=np.linspace(1, 2, rows)),) * jobs
    dataset = DatasetRecord("d", {"source": "d"}, "f", rows, 1, 1, "", "", None, splits)
    method = MethodRecord("m", "", "", "1", "raw", "f")
    run = RunRecord("s", "", {"metric": "roc_auc", "protocol": 2}, (dataset,), (method,), ())
    names = [("d", "m", n, f"key {n}") for n in range(jobs)]
    times = {variant: {"fit_seconds": 0, "predict_seconds": 0} for variant in VARIANTS}
    with writing(folder) as writer:
        found = writer.find({key for *_, key in names})
        writer.begin(run, names, Origin({}, "."), found)
        missing = [n for *_, n, key in names if key not in found]
        for n in missing:
            scores = np.random.default_rng(n).random((3, rows))
            made = {v: Prediction(s, "decision", y) for v, s in zip(VARIANTS, scores, strict=True)}
            writer.save(
                f"key {n}", Outcome("ok", "", made, {"variants": times}, {"tuned": scores[0]})
            )
    return missing


def scores_by_split(folder):
    jobs = read_store(folder).run.jobs
    return {job.split: [p.score.tolist() for p in job.outcome.predictions.values()] for job in jobs}


@pytest.mark.parametrize("lost", [1, 100, 4096, 30_000])
def test_a_store_cut_short_loses_only_its_last_jobs_and_names_them(tmp_path, caplog, lost):
    fill(tmp_path)
    whole, path = scores_by_split(tmp_path), tmp_path / "results.sqlite"
    path.write_bytes(path.read_bytes()[:-lost])
    left = scores_by_split(tmp_path)
    damaged = sorted(whole.keys() - left.keys())
    assert left == {split: whole[split] for split in left} and len(damaged) <= 3
    assert all(f"m on d, split {split}" in caplog.text for split in damaged)
    assert fill(tmp_path) == damaged
    assert scores_by_split(tmp_path) == whole
    assert fill(tmp_path) == []


def test_no_changed_byte_changes_a_prediction_in_silence(tmp_path):
    fill(tmp_path / "whole", jobs=4, rows=200)
    whole, rng = scores_by_split(tmp_path / "whole"), np.random.default_rng(0)
    content, noticed = (tmp_path / "whole" / "results.sqlite").read_bytes(), 0
    for n, place in enumerate(rng.integers(4096, len(content), 40)):
        (folder := tmp_path / str(n)).mkdir()
        damaged = content[:place] + rng.bytes(64) + content[place + 64 :]
        (folder / "results.sqlite").write_bytes(damaged)
        with suppress(InputError):
            left = scores_by_split(folder)
            assert left == {split: whole[split] for split in left}
        noticed += bool(fill(folder, jobs=4, rows=200))
        assert scores_by_split(folder) == whole
    assert noticed > 10


def test_a_leaderboards_memory_does_not_grow_with_the_predictions(tmp_path):
    fill(tmp_path, jobs=40, rows=10_000)
    results = imbench.open_results(tmp_path)
    tracemalloc.start()
    results.scores()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 0.3 * 40 * 3 * 10_000 * 8


def test_results_stay_as_they_were_opened(tmp_path):
    fill(tmp_path)
    opened, whole = read_store(tmp_path).run, scores_by_split(tmp_path)
    with writing(tmp_path) as writer:
        writer.begin(opened, [("d", "m", 0, "key 0")], Origin({}, "."))
        writer.save("key 0", Outcome("error", "later"))
    assert opened.jobs[0].outcome.predictions["default"].score.tolist() == whole[0][0]
    assert [job.outcome.error for job in read_store(tmp_path).run.jobs] == ["later"]
