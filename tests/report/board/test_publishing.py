import json
from dataclasses import replace
from hashlib import sha256

import pytest

from imbench import InputError, publish, verify
from imbench.evaluation.outcome import Outcome
from imbench.report import publishing

MANIFEST = "results/manifest.json"


@pytest.mark.slow
def test_methods_published_one_by_one_give_the_same_board(run, published, tmp_path, tools):
    publish(tools.offer(tools.only(run, "logistic")), to=tmp_path)
    assert [m.name for m in tools.read(tmp_path)[0].methods] == ["logistic"]
    publish(tools.offer(tools.only(run, "cart")), to=tmp_path)
    assert tools.snapshot(tmp_path) == tools.snapshot(published)


def test_a_submission_adds_one_result_file(run, board, tools, quick_site):
    before = tools.snapshot(board / "results")
    elsewhere = tools.with_dataset(run, "loans", spec={"source": "my/loans.csv"})
    publish(tools.offer(tools.only(elsewhere, "cart", "mine")), to=board)
    changed = dict(tools.snapshot(board / "results").items() - before.items())
    assert set(changed) == {"manifest.json", "tiny/methods/mine.xz"}


def test_a_method_is_replaced_even_if_its_file_was_damaged(run, board, tools, quick_site):
    (board / "results/tiny/methods/cart.xz").write_bytes(b"damaged")
    cart = tools.only(run, "cart")
    publish(tools.offer(replace(cart, methods=(replace(cart.methods[0], version="2"),))), to=board)
    assert {m.name: m.version for m in tools.read(board)[0].methods} == {
        "cart": "2",
        "logistic": "1",
    }


def test_awkward_names_and_failures_stay_inside_the_board(run, tmp_path, tools):
    names = ["../<script>", "=SUM(A1)", "a|_&%", "Cart", "cart"]
    copies = [tools.only(run, "cart", name) for name in names]
    jobs = [job for copy in copies for job in copy.jobs]
    jobs[0] = replace(jobs[0], outcome=Outcome("error", "<script>alert(1)</script>"))
    odd = replace(run, suite="../..", methods=tuple(c.methods[0] for c in copies), jobs=tuple(jobs))
    board = publish(tools.offer(odd), to=tmp_path / "board")
    assert list(tmp_path.iterdir()) == [board]
    assert {method.name for method in tools.read(board)[0].methods} == set(names)
    assert verify(board).faults == ()


def test_suites_stand_side_by_side(run, board, tools, quick_site):
    other = replace(run, suite="other", settings=run.settings | {"seed": 5})
    publish(tools.offer(other), to=board)
    assert [each.suite for each in tools.read(board)] == ["other", "tiny"]


def other_budget(run, tools):
    return replace(run, settings=run.settings | {"tuning": {"trials": 50, "inner_folds": 2}})


def other_splits(run, tools):
    splits = tuple(replace(split, fingerprint="x") for split in run.datasets[0].splits)
    return tools.with_dataset(run, "loans", splits=splits)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (
            other_budget,
            "budget differs: tuning.trials is 2 on the leaderboard and 50 in the results",
        ),
        (other_splits, "The splits of 'loans' differ"),
        (lambda r, t: t.with_dataset(r, "loans", fingerprint="x"), "The data of 'loans' differ"),
        (
            lambda r, t: t.with_dataset(r, "loans", cost_matrix=((0, 1), (5, 0))),
            "The costs of 'loans' differ",
        ),
        (
            lambda r, t: replace(r, settings=r.settings | {"seed": 1}),
            "seed is 0 on the leaderboard",
        ),
    ],
)
def test_unequal_terms_are_refused(run, board, tools, change, reason):
    before = tools.snapshot(board)
    with pytest.raises(InputError, match=reason):
        publish(tools.offer(change(tools.only(run, "cart", "mine"), tools)), to=board)
    assert tools.snapshot(board) == before


def test_an_unfinished_method_is_refused(run, tmp_path, monkeypatch):
    monkeypatch.setattr(publishing, "read_run", lambda _: replace(run, jobs=run.jobs[1:]))
    with pytest.raises(InputError, match="'cart' is unfinished: it has 3 of 4 jobs"):
        publish(tmp_path, to=tmp_path / "board")
    assert not (tmp_path / "board").exists()


@pytest.mark.parametrize("path", ["index.html", MANIFEST, "results/tiny/suite.xz", "pages"])
def test_anothers_file_is_never_overwritten(results, tmp_path, tools, quick_site, path):
    (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / path).write_text("mine")
    before = tools.snapshot(tmp_path)
    with pytest.raises(InputError, match=path):
        publish(results, to=tmp_path)
    assert tools.snapshot(tmp_path) == before


def test_a_refresh_removes_only_its_own_old_pages(results, tmp_path, quick_site):
    publish(results, to=tmp_path)
    (tmp_path / "pages/notes.html").write_text("mine")
    (tmp_path / "results/tiny/methods/cart.xz").unlink()
    publish(tmp_path, to=tmp_path)
    assert {page.name for page in (tmp_path / "pages").iterdir()} == {"logistic.html", "notes.html"}


def test_a_manifest_cannot_claim_a_file_outside_the_board(results, board):
    (outside := board.parent / "precious.txt").write_bytes(b"keep")
    manifest = json.loads((board / MANIFEST).read_text())
    manifest["files"]["../precious.txt"] = sha256(b"keep").hexdigest()
    (board / MANIFEST).write_text(json.dumps(manifest))
    with pytest.raises(InputError, match="malformed"):
        publish(results, to=board)
    assert outside.exists()


def test_nothing_is_written_through_a_link(results, tmp_path, quick_site):
    (board := tmp_path / "board").mkdir()
    (outside := tmp_path / "outside").mkdir()
    (board / "pages").symlink_to(outside)
    with pytest.raises(InputError, match="symbolic link"):
        publish(results, to=board)
    assert not list(outside.iterdir())


def test_a_submission_does_not_launder_a_changed_file(run, board, tools):
    tools.edit_unpacked(board / "results/tiny/methods/cart.xz", lambda content: content)
    with pytest.raises(InputError, match=r"cart\.xz is not as it was published"):
        publish(tools.offer(tools.only(run, "logistic")), to=board)


def test_a_missing_ranking_metric_is_named(run, tmp_path, tools):
    with pytest.raises(InputError, match="ranked by 'profit'"):
        publish(
            tools.offer(replace(run, settings=run.settings | {"metric": "profit"})), to=tmp_path
        )
