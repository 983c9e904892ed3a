import shutil
import subprocess
import tarfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

import imbench
from imbench.cli.app import app
from imbench.data.dataset import Version
from imbench.planning.sweeps import swept_name
from imbench.ranking.study import Study
from imbench.report.paper.bibliography import Bibliography
from imbench.report.paper.document import paper_files, write_files
from imbench.report.paper.frames import Findings
from imbench.report.paper.layout import Cell, Sheet, floats
from imbench.storage.records import DatasetRecord, MethodRecord, RunRecord, SplitRecord

SETTINGS = {
    "protocol": 2,
    "metric": "m_1",
    "threshold_metric": "m_1",
    "seed": 0,
    "splits": {"kind": "kfold", "folds": 3, "repeats": 1},
    "tuning": {"trials": 4, "inner_folds": 2},
}
pytestmark = pytest.mark.slow

AWKWARD = ["a_b 5% & $x$ #1", "{~^\\input{x}", "Crédit ąß δ=1 中文", '[*] <"|> --', "_" * 70]


def findings(methods, datasets):
    """Later methods are worse, and so is label noise. The last fails once."""
    splits = tuple(SplitRecord(np.arange(3), np.arange(3), "") for _ in range(3))
    versions = dict.fromkeys(datasets) | {
        swept_name(name, "label_noise", 0.2): Version(name, "label_noise", 0.2) for name in datasets
    }
    records = [
        DatasetRecord(
            name, {}, "", 700 * (n + 1), 5, 60, "", name, None, splits, domain=name[:4], version=of
        )
        for n, (name, of) in enumerate(versions.items())
    ]
    identity = {
        "dataset": versions,
        "method": methods,
        "variant": ["default", "tuned", "thresholded"],
        "split": range(3),
    }
    scores = pd.MultiIndex.from_product(
        list(map(list, identity.values())), names=list(identity)
    ).to_frame(index=False)
    rng, place = np.random.default_rng(0), scores["method"].map(methods.index) / len(methods)
    noisy = scores["dataset"].str.contains("@")
    scores["status"] = np.where(scores.index == 9 * len(methods) - 5, "error", "ok")
    scores["m_1"] = rng.normal(0.9 - 0.2 * place - 0.1 * noisy, 0.03)
    scores["fit_seconds"] = 10 ** (np.sin(99 * place) - 2 * place)
    scores["predict_seconds"] = scores["fit_seconds"] / 10
    described = [MethodRecord(m, "", f"{m} (2001), {m}", "1", "", "") for m in methods]
    run = RunRecord(methods[0], "", SETTINGS, tuple(records), tuple(described), ())
    return Findings(Study(run, scores), imbench.Metric("m_1", len), "tuned", {})


@pytest.fixture(scope="module")
def awkward():
    return findings([*AWKWARD[:-1], f"smote+{AWKWARD[0]}", AWKWARD[-1]], AWKWARD)


@pytest.fixture(scope="module")
def files(awkward):
    return paper_files(awkward)


def test_scores_are_means_and_deviations_over_splits(awkward, files):
    scores = awkward.study.scores.query("variant == 'tuned'")
    by_table = scores.assign(dataset=scores["dataset"].str.partition("@")[0])
    by_split = by_table.groupby(["dataset", "method", "split"])["m_1"].mean()
    expected = by_split.groupby(["dataset", "method"]).agg(["mean", "std"])
    table = awkward.tables["scores"].set_index(["dataset", "method"])
    table = table.rename(index={f"{name} (mean of 2 versions)": name for name in AWKWARD}, level=0)
    assert table.index[table["status"] == "failed"].tolist() == [(AWKWARD[0], AWKWARD[-1])]
    finished = table[table["status"] == "ok"]
    assert finished[["mean", "deviation"]].to_numpy() == pytest.approx(
        expected.loc[finished.index].to_numpy()
    )
    best = expected["mean"].groupby("dataset").idxmax()
    assert set(table.index[table["best"]]) == set(best)
    mean, deviation = expected.loc[best.iloc[0]]
    latex = files["tables/scores.tex"].decode()
    assert rf"\textbf{{{mean:.3f}\ensuremath{{\pm}}{deviation:.3f}}}" in latex
    assert latex.count(r"\textbf") == len(AWKWARD)


def test_a_sweep_starts_from_the_unchanged_table(awkward):
    sweep = awkward.tables["sweeps"].set_index(["method", "value"])
    assert sweep.loc[AWKWARD[0], "score"].to_dict() == pytest.approx({"0": 0.9, "0.2": 0.8}, 0.03)
    assert sweep.loc[(AWKWARD[0], "0.2"), "low"] < -0.1 < sweep.loc[(AWKWARD[0], "0.2"), "high"]
    assert sweep.loc[AWKWARD[-1], "datasets"].tolist() == [4, 4]
    assert len(awkward.tables["datasets"]) == len(AWKWARD)


def test_the_protocol_states_the_suites_settings(files):
    text = files["protocol.tex"].decode()
    for fact in ("6 methods on 5 datasets", "stratified 3-fold", r"m\_1 on 2 inner", "4 trials"):
        assert fact in text


@pytest.mark.skipif(not (shutil.which("pdflatex") and shutil.which("bibtex")), reason="needs TeX")
def test_it_compiles_whatever_the_names(files, tmp_path):
    write_files(files, tmp_path)
    latex = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper"]
    for command in (latex, ["bibtex", "paper"], latex, latex):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
        assert done.returncode == 0, done.stdout[-2000:]
    assert "undefined" not in done.stdout
    assert "Float too large" not in done.stdout
    for figure in ("critical-difference", "rivals", "effects", "sweep-1", "time"):
        assert f"figures/{figure}.pdf" in done.stdout.replace("\n", "")
        assert files[f"figures/{figure}.png"].startswith(b"\x89PNG")


def test_a_large_table_is_divided_without_losing_a_cell():
    columns = [(f"c{c}", [Cell(f"({r}:{c})") for r in range(70)]) for c in range(30)]
    parts = floats(Sheet("Large.", columns), "t").split(r"\begin{table}")[1:]
    assert all(part.count(r"\\") <= 57 and "(0:0)" in part for part in parts[::2])
    assert all("".join(parts).count(c.text) == 1 for _, cells in columns[1:] for c in cells)


def test_citations_become_entries_once():
    sources = Bibliography()
    assert (
        sources.cite("Chen, Liaw and Breiman (2004), Forests; Glen 2003")
        == r"\cite{chen2004,glen2003}"
    )
    assert sources.cite("A variant of Chen, Liaw and Breiman (2004), Forests") == r"\cite{chen2004}"
    assert sources.cite("Chen et al. (2004), Other") == r"\cite{chen2004-2}"
    assert sources.cite("") == ""
    assert sources.text().count("author = {{Chen} and {Liaw} and {Breiman}}") == 1
    assert "author = {{Chen} and others}" in sources.text()


def test_the_authors_own_files_are_never_replaced(tmp_path):
    write_files({"paper.tex": b"1", "tables/old.tex": b"1"}, tmp_path)
    (tmp_path / "tables" / "mine.tex").write_text("mine")
    write_files({"paper.tex": b"2"}, tmp_path)
    assert [path.name for path in (tmp_path / "tables").iterdir()] == ["mine.tex"]
    (tmp_path / "paper.tex").write_text("edited")
    with pytest.raises(imbench.InputError, match=r"edited paper\.tex"):
        write_files({"protocol.tex": b"3", "paper.tex": b"3"}, tmp_path)
    assert (tmp_path / "paper.tex").read_text() == "edited"
    assert not (tmp_path / "protocol.tex").exists()


def test_the_command_writes_a_runs_tables(tmp_path):
    store = shutil.copytree(
        Path(__file__).parents[1] / "storage" / "store_format_1", tmp_path / "r"
    )
    done = CliRunner().invoke(app, ["paper", str(store), "--to", str(tmp_path / "out")])
    assert done.exit_code == 0, done.exception
    results = imbench.open_results(store)
    ranking = pd.read_csv(tmp_path / "out" / "tables" / "ranking.csv")
    assert ranking["method"].tolist() == results.leaderboard()["method"].tolist()
    assert ranking["score"].tolist() == pytest.approx(
        imbench.paper(results)["ranking"]["score"], nan_ok=True
    )


@pytest.mark.parametrize("choice", ["suite", "metric", "variant", "against"])
def test_a_leaderboard_is_read_and_a_wrong_choice_refused(tmp_path, choice):
    with tarfile.open(Path(__file__).parent / "board" / "format-1.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    board = next(tmp_path.rglob("manifest.json")).parents[1]
    with pytest.raises(imbench.InputError, match=r"Unknown \w+ 'nonesuch'"):
        imbench.paper(board, to=tmp_path / "out", **{choice: "nonesuch"})
    assert not (tmp_path / "out").exists()
