import re
import shutil
import sys
from dataclasses import replace

import numpy as np
import pytest

from imbench import InputError, publish, verify
from imbench.report import publishing
from imbench.report.verification import refits

pytestmark = pytest.mark.slow

CART = "results/tiny/methods/cart.xz"
SUITE = "results/tiny/suite.xz"
GLASS = "results/tiny/datasets/glass1.xz"


def only_fault(board, **options):
    verification = verify(board, **options)
    assert not verification.ok
    (fault,) = verification.faults
    assert fault in str(verification)
    return fault


def with_predictions(run, tools, variant, change):
    return replace(run, jobs=(tools.with_predictions(run.jobs[0], variant, change), *run.jobs[1:]))


def flip_last_bit(content):
    return content[:-1] + bytes([content[-1] ^ 1])


def nudged(prediction):
    """By the least possible amount, which moves no figure."""
    score = prediction.score.copy()
    score[0] = np.nextafter(score[0], 0.123)
    return replace(prediction, score=score)


def with_flipped_label(run, tools):
    first, second = run.datasets[1].splits
    y_true = second.y_true.copy()
    y_true[3] ^= 1
    return tools.with_dataset(run, "glass1", splits=(first, replace(second, y_true=y_true)))


def test_an_honest_board_passes_and_is_left_alone(published, tools):
    before = tools.snapshot(published)
    verification = verify(published)
    assert verification.ok
    assert "Labels and splits match 1 of the 2 datasets" in str(verification)
    (note,) = verification.notes
    assert "'loans' of 'tiny' was not checked" in note
    assert tools.snapshot(published) == before


def test_one_changed_score_is_named(board, tools):
    def flip_lowest_bit(content):
        first = content.index(b"\n") + 1
        return content[:first] + bytes([content[first] ^ 1]) + content[first + 1 :]

    tools.edit_unpacked(board / CART, flip_lowest_bit, stream=1)
    assert only_fault(board) == f"{CART} has a changed prediction of 'cart' on split 0 of 'glass1'."


def test_one_changed_predicted_label_is_named(board, tools):
    tools.edit_unpacked(board / CART, flip_last_bit, stream=2)
    assert only_fault(board) == f"{CART} has a changed prediction of 'cart' on split 1 of 'loans'."


def test_a_changed_score_with_repaired_checksums_is_found(run, board, tools):
    tools.write(with_predictions(run, tools, "default", nudged), board)
    assert only_fault(board) == f"{CART} has changed since the leaderboard was published."


def test_one_changed_label_is_named(board, tools):
    tools.edit_unpacked(board / GLASS, flip_last_bit)
    assert only_fault(board) == f"{GLASS} has a changed label or row in split 1 of 'glass1'."


def test_a_board_forged_around_a_wrong_label_is_caught_by_the_dataset(
    run, tmp_path, tools, quick_site
):
    publish(tools.offer(with_flipped_label(run, tools)), to=tmp_path)
    row = run.datasets[1].splits[1].rows[3]
    assert f"'glass1' of 'tiny' has a wrong label for row {row} in split 1" in only_fault(tmp_path)


def test_splits_that_the_seed_does_not_give_are_caught(run, tmp_path, tools, quick_site):
    publish(tools.offer(replace(run, settings=run.settings | {"seed": 1})), to=tmp_path)
    assert "'glass1' of 'tiny' has other rows in split 0" in verify(tmp_path).faults[0]


def test_a_label_that_contradicts_its_threshold_is_caught(run, tmp_path, tools, quick_site):
    run = with_predictions(run, tools, "thresholded", lambda p: replace(p, y_pred=1 - p.y_pred))
    publish(tools.offer(run), to=tmp_path)
    assert "'cart' on split 0 of 'loans': a thresholded prediction" in only_fault(tmp_path)


def test_one_changed_displayed_score_is_quoted(board, results):
    shown = f"{results.leaderboard()['balanced_accuracy'].iloc[0]:.3f}"
    page = (board / "index.html").read_text(encoding="utf-8")
    (board / "index.html").write_text(page.replace(shown, "0.999", 1), encoding="utf-8")
    fault = only_fault(board)
    assert re.match(rf"Edited: index\.html, line \d+, has .*0\.999.* give .*{shown}", fault)


def test_an_older_site_is_told_from_an_edited_one_and_can_be_refreshed(
    board, published, tools, monkeypatch
):
    with monkeypatch.context() as patch:
        old_site = {"index.html": b"old look", "old.css": b""}
        patch.setattr(publishing, "render_site", lambda *_: old_site)
        publish(board, to=board)
    assert "another version rendered the site" in only_fault(board)
    publish(board, to=board)
    assert tools.snapshot(board) == tools.snapshot(published)


def test_a_third_party_metric_must_be_present_to_verify(board, published, bench):
    plugin = bench.write(
        "flagged_metric.py",
        """
        from imbench import Metric, hookimpl

        @hookimpl
        def imbench_metrics():
            return [Metric("flagged", lambda y_true, y_pred: y_pred.mean())]
        """,
    )
    assert verify(published, plugin=plugin).ok
    publish(board, to=board, plugin=plugin)
    assert verify(board, plugin=plugin).ok
    assert "no plugin provides 'flagged'" in only_fault(board)


@pytest.mark.parametrize("path", [CART, SUITE, GLASS, "results/manifest.json", "index.html"])
@pytest.mark.parametrize("damage", [lambda b: b[: len(b) // 2], lambda b: b"[]", lambda b: None])
def test_a_damaged_file_is_a_fault(board, path, damage):
    content = damage((board / path).read_bytes())
    (board / path).unlink()
    if content:
        (board / path).write_bytes(content)
    assert path in only_fault(board)


def test_a_newer_format_asks_for_an_upgrade(board, tools):
    tools.edit_unpacked(board / CART, lambda content: content.replace(b'"format":2', b'"format":3'))
    assert "has format 3, and this imbench reads up to 2: upgrade" in only_fault(board)


def test_a_method_copied_from_a_board_with_more_trials_is_a_fault(run, board, tools):
    richer = replace(run, settings=run.settings | {"tuning": {"trials": 99}})
    shutil.copy(tools.offer(richer) / CART, board / CART)
    assert "other data, labels, splits or budget" in only_fault(board)


def test_a_folder_that_is_no_board_is_bad_input(tmp_path):
    with pytest.raises(InputError, match="No leaderboard in"):
        verify(tmp_path)


@pytest.mark.parametrize("source", ["../loans.csv", "{folder}/loans.csv", "link.csv", "spy:x"])
def test_sources_outside_the_board_are_not_touched(run, bench, tools, source):
    plugin = bench.write(
        "spy_source.py",
        """
        from imbench import Source, hookimpl

        @hookimpl
        def imbench_sources():
            return [Source("spy", exit)]
        """,
    )
    spec = {"source": source.format(folder=bench.folder), "target": "status"}
    board = tools.write(tools.with_dataset(run, "loans", spec=spec), bench.folder / "board")
    (board / "results/manifest.json").write_text(
        '{"format":1,"imbench":"","metrics":[],"files":{}}'
    )
    (board / "link.csv").symlink_to(bench.folder / "loans.csv")
    assert "neither bundled nor in the leaderboard" in verify(board, plugin=plugin).notes[-1]


def test_a_table_is_checked_in_the_board_or_in_a_given_folder(results, tmp_path, quick_site):
    board = publish(results, to=tmp_path)
    assert verify(board, data=results.folder.parent).notes == ()
    table = (results.folder.parent / "loans.csv").read_text()
    (board / "loans.csv").write_text(table.replace("good", "bad", 1))
    assert "'loans' of 'tiny' differs from the table" in only_fault(board)


@pytest.mark.parametrize(
    ("compact", "change"), [(False, r"\d+ of its 107 tuned"), (True, "its tuned confusion counts")]
)
def test_only_a_refit_exposes_invented_predictions(
    run, tmp_path, tools, quick_site, monkeypatch, compact, change
):
    if compact:
        # Starting workers is slow, and one form is enough to show that refits run.
        honest = {job.key: job.outcome for job in run.jobs}
        monkeypatch.setattr(refits, "rerun", lambda _, jobs, *rest: [honest[jobs[0].key]])

    def invented(job):
        (dataset,) = (d for d in run.datasets if d.name == job.dataset)
        y_true = dataset.splits[job.split].y_true
        return tools.with_predictions(job, "tuned", lambda p: replace(p, y_pred=y_true))

    jobs = tuple(invented(job) if job.method == "cart" else job for job in run.jobs)
    publish(tools.offer(replace(run, jobs=jobs)), to=tmp_path, compact=compact)
    verification = verify(tmp_path, refit=2)
    (fault,) = verification.faults
    assert re.match(rf"Refitting 'cart' on split \d of 'glass1' changes {change}", fault)
    assert verification.confirmed[-1].endswith("published results, for 'logistic'.")


def test_a_refit_imports_nothing_that_the_board_names(
    run, tmp_path, tools, quick_site, monkeypatch
):
    publish(tools.offer(tools.only(run, "cart", "submitted:Model")), to=tmp_path)
    (tmp_path / "submitted.py").write_text("class Model: ...")
    monkeypatch.syspath_prepend(tmp_path)
    verification = verify(tmp_path, refit=1)
    assert verification.ok
    assert "'submitted:Model' in 'tiny' cannot be refitted" in str(verification)
    assert "submitted" not in sys.modules
