import json
import lzma
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import imbench
from imbench.evaluation.outcome import VARIANTS, Outcome, Prediction
from imbench.registry.discovery import Registry
from imbench.storage.board import container
from imbench.storage.board.container import BadFile
from imbench.storage.board.folder import BoardFolder
from imbench.storage.board.reading import read_suites
from imbench.storage.board.suite import BoardSuite
from imbench.storage.board.writing import changed_files
from imbench.storage.records import Version
from imbench.storage.score_table import score_table
from imbench.storage.summaries import summary_of

CART = "results/tiny/methods/cart.xz"
EDGE_SCORES = [0.0, -0.0, 5e-324, 1.7e308, 0.1, np.nextafter(0.1, 1)]


def with_scores(run, draw):
    sizes = {(d.name, n): len(s.rows) for d in run.datasets for n, s in enumerate(d.splits)}
    jobs = []
    for job in run.jobs:
        vectors = draw(sizes[job.dataset, job.split])
        predictions = {
            variant: Prediction(score, "decision", (score > 0).astype(np.int8))
            for variant, score in zip(VARIANTS, vectors, strict=True)
        }
        jobs.append(replace(job, outcome=replace(job.outcome, predictions=predictions)))
    return replace(run, jobs=tuple(jobs))


def contents(run):
    jobs = {
        (job.dataset, job.method, job.split): (
            (job.key, job.outcome.status, job.outcome.error, job.outcome.provenance),
            {
                variant: (p.score.tobytes(), p.score_kind, p.y_pred.tobytes())
                for variant, p in job.outcome.predictions.items()
            },
        )
        for job in run.jobs
    }
    datasets = {d.name: vars(d) | {"splits": [*map(arrays, d.splits)]} for d in run.datasets}
    return run.suite, run.description, run.settings, run.declarations, run.methods, datasets, jobs


def arrays(split):
    return {name: np.asarray(value).tolist() for name, value in vars(split).items()}


def faults_of(folder):
    suites, faults = read_suites(BoardFolder(folder).result_files())
    try:
        for run in (suite.run for suite in suites):
            for job in run.jobs:
                (dataset,) = (d for d in run.datasets if d.name == job.dataset)
                summary_of(dataset, job, "tuned")
    except BadFile as fault:
        return [str(fault)]
    except KeyError:
        return ["malformed provenance"]
    return list(faults.values())


@pytest.fixture
def format_1(tmp_path):
    """The archive is a board as imbench 0.1.0 published it. Never regenerate it."""
    folder = tmp_path / "old"
    shutil.unpack_archive(Path(__file__).with_name("format-1.tar.xz"), folder, filter="data")
    return folder


@pytest.mark.parametrize("seed", range(5))
def test_a_run_survives_bit_for_bit(run, tools, seed):
    rng = np.random.default_rng(seed)

    def draw(size):
        vectors = [rng.normal(size=size), rng.choice(EDGE_SCORES, size), np.zeros(size)]
        return [vectors[choice] for choice in rng.integers(3, size=3)]

    failure = Outcome("timeout", "<script> 信", provenance={"seconds": 1.5})
    jobs = [
        replace(j, outcome=failure) if rng.random() < seed / 4 else j
        for j in with_scores(run, draw).jobs
    ]
    run = replace(run, jobs=tuple(jobs))
    (decoded,) = tools.read(tools.offer(run))
    assert contents(decoded) == contents(run)


def test_every_field_survives_but_the_out_of_fold_scores(invented, tools):
    first, second, third, *rest = invented.jobs
    tuned = {variant: first.outcome.predictions[variant] for variant in VARIANTS[1:]}
    members = third.outcome.provenance | {"members": {"tied": 1.0}, "members_seconds": 2.5}
    jobs = (
        replace(first, outcome=replace(first.outcome, predictions=tuned, error="No defaults")),
        replace(second, outcome=Outcome("not_applicable", "Too few rows")),
        replace(third, outcome=replace(third.outcome, provenance=members)),
        *rest,
    )
    run = tools.with_dataset(replace(invented, jobs=jobs), "plain", version=Version("t", "ir", 5))
    (decoded,) = tools.read(tools.offer(run))
    assert contents(decoded) == contents(run)
    assert not any(job.outcome.out_of_fold for job in decoded.jobs)
    (compact,) = tools.read(tools.offer(run, compact=True))
    assert contents(compact)[:-1] == contents(run)[:-1]
    statuses = [[job.outcome.status_of(v) for v in VARIANTS] for job in compact.jobs[:2]]
    assert statuses == [["error", "ok", "ok"], ["not_applicable"] * 3]
    assert compact.jobs[2].outcome.provenance["members"] == {"tied": 1.0}


def test_the_order_of_jobs_does_not_change_a_byte(run, tools):
    folders = tools.offer(replace(run, jobs=run.jobs[::-1])), tools.offer(run)
    assert tools.snapshot(folders[0]) == tools.snapshot(folders[1])


def test_identical_variants_and_repeated_scores_are_stored_once(run, tools):
    run = with_scores(tools.on(run, "loans"), lambda size: [np.arange(size) % 4 / 4] * 3)
    _, block, _ = lzma.decompress((tools.offer(run) / CART).read_bytes()).split(b"\n", 2)
    assert json.loads(block)["lengths"] == {"distinct_scores": 4, "score_codes": 40, "y_pred": 40}


def test_a_file_that_unpacks_without_end_is_refused(run, tools, monkeypatch):
    folder = tools.offer(run)
    (folder / CART).write_bytes(lzma.compress(bytes(2**22), preset=0))
    monkeypatch.setattr(container, "MOST_UNPACKED_BYTES", 2**20)
    assert faults_of(folder) == [f"{CART} unpacks to more than 1 MiB."]


@pytest.mark.parametrize("compact", [False, True])
def test_no_damage_escapes_as_an_exception(invented, tools, compact):
    folder = tools.offer(tools.on(tools.only(invented, "tied"), "priced"), compact)
    rng = np.random.default_rng(0)

    def damage(content):
        position, patch = rng.integers(len(content)), rng.choice([b"9", b"-", b"[]", b"\xff"])
        return content[:position] + patch + content[position + rng.integers(3) :]

    places = [("suite", 0), ("datasets/priced", 0), ("methods/tied", 0), ("methods/tied", 1)]
    refused = 0
    for name, stream in places * 25:
        file = folder / f"results/made/{name}.xz"
        whole = file.read_bytes()
        tools.edit_unpacked(file, damage, stream)
        refused += bool(faults_of(folder))
        file.write_bytes(whole)
    # The rest changed only free text, which the manifest's hashes cover.
    assert refused > 70


@pytest.mark.slow
def test_a_board_of_format_1_opens_and_keeps_its_files(format_1, tools):
    (run,) = tools.read(format_1)
    assert [method.name for method in run.methods] == ["cart", "logistic"]
    first = run.jobs[0].outcome.predictions["default"]
    assert (len(first.y_pred), first.y_pred.sum()) == (107, 30)
    before = tools.snapshot(format_1 / "results" / run.suite)
    imbench.publish(format_1, to=format_1)
    assert tools.snapshot(format_1 / "results" / run.suite) == before
    verification = imbench.verify(format_1)
    assert (verification.faults, verification.notes) == ((), ())
    assert "ran under protocol 1" in imbench.verify(format_1, refit=1).notes[0]


def test_a_suite_of_format_1_takes_more_of_its_protocol(format_1, tools, quick_site):
    (run,) = tools.read(format_1)
    imbench.publish(tools.offer(tools.only(run, "cart", "mine")), to=format_1)
    (grown,) = tools.read(format_1)
    old_jobs = tuple(job for job in grown.jobs if job.method != "mine")
    assert contents(replace(grown, methods=grown.methods[:2], jobs=old_jobs)) == contents(run)
    assert imbench.verify(format_1).ok


def test_a_board_of_format_1_can_be_made_compact(format_1, tools, quick_site):
    def scores():
        table = score_table(tools.read(format_1)[0], Registry().metrics)
        return table.select_dtypes("number").to_numpy()

    full = scores()
    imbench.publish(format_1, to=format_1, compact=True)
    assert not tools.read(format_1)[0].jobs[0].outcome.predictions
    np.testing.assert_allclose(scores(), full, rtol=1e-13)


def test_protocols_share_a_folder_but_never_a_suite(format_1, invented, tools, quick_site):
    (old,) = tools.read(format_1)
    imbench.publish(tools.offer(invented), to=format_1)
    before, namesake = tools.snapshot(format_1), tools.offer(replace(invented, suite=old.suite))
    with pytest.raises(imbench.InputError, match=r"(?s)under protocol 1.*--replace"):
        imbench.publish(namesake, to=format_1)
    assert tools.snapshot(format_1) == before
    imbench.publish(namesake, to=format_1, replace=True)
    assert [run.methods for run in tools.read(format_1)] == [invented.methods] * 2
    assert imbench.verify(format_1).ok


def test_no_folder_or_traceback_is_published(run, tmp_path):
    told = (
        "OSError: no '/home/a user/w.bin' or C:\\Users\\me\\w.bin or ~/w.bin\nTraceback: /home/x/y"
    )
    trial = {"params": {"file": "/home/me/splits.json", "ratio": "1/2"}, "error": told}
    failure = Outcome("error", told, provenance={"trials": [trial], "warnings": [told]})
    datasets = [replace(d, spec={"source": "/home/a user/t.csv"}) for d in run.datasets]
    run = replace(run, datasets=datasets, jobs=[replace(j, outcome=failure) for j in run.jobs])
    for path, content in changed_files(BoardSuite.of(run)):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(content)
    (suite,), _ = read_suites(BoardFolder(tmp_path).result_files())
    outcome, reason = suite.run.jobs[0].outcome, "OSError: no 'w.bin' or w.bin or w.bin"
    assert (outcome.error, outcome.provenance["warnings"]) == (reason, [reason])
    assert outcome.provenance["trials"][0]["params"] == {"file": "splits.json", "ratio": "1/2"}
    assert {dataset.spec["source"] for dataset in suite.run.datasets} == {"t.csv"}
