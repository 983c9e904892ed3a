"""Every file of a paper, and writing them beside the author's own without losing any of those."""

from collections import Counter
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from imbench.errors import InputError
from imbench.ranking.wording import counted, listed
from imbench.report.paper.bibliography import Bibliography
from imbench.report.paper.canvas import figure_files, styled
from imbench.report.paper.characters import tex
from imbench.report.paper.figures import figures
from imbench.report.paper.frames import Findings
from imbench.report.paper.layout import floats
from imbench.report.paper.sheets import Sheets
from imbench.report.tables import to_csv
from imbench.storage.records import DatasetRecord, RunRecord

VARIANTS = {
    "default": "We report each method with its default parameters.",
    "tuned": "We report each method with its best trial, refitted on the training part.",
    "thresholded": "We report each method with the trial and the decision threshold that gave the "
    "best out-of-fold {threshold_metric}, refitted on the training part.",
}
TESTS = {
    "datasets": r"Methods were ranked on each dataset by their mean over splits, and the ranks "
    r"were averaged \cite{demsar2006statistical}. Friedman's test \cite{friedman1937ranks} "
    r"compares three or more methods at once, and Wilcoxon's signed-rank test "
    r"\cite{wilcoxon1945individual}, exact up to 50 datasets, compares two.",
    "splits": r"Methods were compared by the corrected resampled $t$-test "
    r"\cite{nadeau2003inference}.",
    "rows": r"Methods were compared by the corrected resampled $t$-test "
    r"\cite{nadeau2003inference}, with the variance that is due to the test rows estimated by a "
    r"paired jackknife.",
}
CORRECTION = (
    r"Tests are two-sided at the 5\% level, with Holm's correction \cite{holm1979sequential}; "
    r"intervals are 95\% $t$ intervals for one pair, without correction."
)


def protocol(findings: Findings) -> str:
    """As LaTeX, one sentence a line."""
    run, basis = findings.study.run, findings.verdict.basis if findings.verdict else "none"
    settings, tables = run.settings, findings.used_datasets
    methods = len(findings.comparison.methods)
    tuning = settings["tuning"]
    trials = counted(int(str(tuning["trials"])), "trial")
    sentences = [
        f"We compared {counted(methods, 'method')} on {counted(len(tables), 'dataset')} "
        f"with imbench (protocol {settings['protocol']}, seed {settings['seed']}).",
        tex(f"All methods were tested on the same splits: {_splits(run, tables)}."),
        tex(
            f"Within each training part, each method was tuned for {settings['metric']} on "
            f"{tuning['inner_folds']} inner folds, with a budget of {trials}: its defaults "
            "first, then proposals by the TPE sampler of Optuna"
        )
        + r" \cite{akiba2019optuna}.",
        "Imputation, encoding and resampling were learned in every fit from its training rows "
        "alone, and no choice was made on test rows.",
        tex(VARIANTS[findings.variant].format(threshold_metric=settings["threshold_metric"])),
        tex(f"The tables give {findings.metric.name} on the test rows."),
    ]
    if any(dataset.version for dataset in run.datasets):
        sentences.append(
            "Sweeps changed training rows only, and the versions of one table were averaged so "
            "that it counts as one dataset."
        )
    if findings.grid.failed.any():
        sentences.append("A method ranks last on a dataset where any of its jobs failed.")
    if basis in TESTS:
        sentences += [TESTS[basis], CORRECTION]
    return "\n".join([*sentences, *map(tex, findings.comparison.notes), ""])


def _splits(run: RunRecord, tables: list[DatasetRecord]) -> str:
    kinds = Counter(_kind(run, table) for table in tables)
    if len(kinds) == 1:
        return next(iter(kinds))
    return "; ".join(f"{kind} on {counted(n, 'dataset')}" for kind, n in kinds.most_common())


def _kind(run: RunRecord, table: DatasetRecord) -> str:
    splits, n_splits, by = run.settings["splits"], len(table.splits), run.split_by(table)
    if by == "time":
        return f"{counted(n_splits, 'test period')} later than the training rows"
    manner = "grouped" if by == "group" else "stratified"
    if splits.get("kind") == "holdout":
        return f"{counted(n_splits, f'{manner} holdout')} of {splits['test_size']:.0%} of the rows"
    draws = run.repeats(table)
    repeats = f", repeated {draws} times" if draws > 1 else ""
    return f"{manner} {splits['folds']}-fold cross-validation{repeats}"


PREAMBLE = r"""\documentclass[a4paper]{article}
\usepackage[margin=2cm]{geometry}
\usepackage{booktabs,graphicx}
\extrafloats{500}
\sloppy
\begin{document}"""
FIGURE = r"""\begin{figure}[!htbp]
\centering\includegraphics{figures/%s.pdf}
\caption{%s}\label{fig:%s}
\end{figure}"""
ENDING = r"""\clearpage
\bibliographystyle{plain}
\bibliography{references}
\end{document}
"""


def paper_files(findings: Findings) -> dict[str, bytes]:
    """By path within the paper's folder."""
    tables, bibliography = findings.tables, Bibliography()
    texts = {f"tables/{name}.csv": to_csv(table) for name, table in tables.items() if len(table)}
    verdict = findings.study.sentences(findings.metric, findings.variant, findings.against)
    body = [
        rf"\section*{{{tex(findings.study.run.suite)}}}",
        r"\paragraph{Protocol.} \input{protocol}",
        r"\paragraph{Results.} " + tex(" ".join(verdict)) + "\n",
    ]
    for name, sheet in Sheets(findings, bibliography):
        texts[f"tables/{name}.tex"] = floats(sheet, f"tab:{name}")
        body.append(rf"\input{{tables/{name}}}")
    body.append(r"\clearpage")
    pictures: dict[str, bytes] = {}
    with styled():
        for name, figure, caption in figures(findings):
            pictures |= figure_files(figure, f"figures/{name}")
            body.append(FIGURE % (name, tex(caption), name))
    texts["protocol.tex"] = protocol(findings)
    texts["references.bib"] = bibliography.text()
    texts["paper.tex"] = "\n".join([PREAMBLE, *body, ENDING])
    return {path: text.encode() for path, text in texts.items()} | pictures


# The hashes of the files last written: a file with any other content is the author's.
WRITTEN = ".imbench-paper"
PATTERNS = ("tables/*", "figures/*")


def write_files(files: Mapping[str, bytes], folder: Path) -> None:
    """Replace an earlier call's files, and remove those of them that are no longer made."""
    record = folder / WRITTEN
    ours = set(record.read_text(encoding="utf-8").splitlines()) if record.is_file() else set()
    new = {_entry(path, content) for path, content in files.items()}
    paths = {folder / path for path in files} | {p for glob in PATTERNS for p in folder.glob(glob)}
    present = {path.relative_to(folder).as_posix() for path in paths if path.is_file()}
    known = {path for path in present if _entry(path, (folder / path).read_bytes()) in ours | new}
    if in_the_way := sorted(present & files.keys() - known):
        raise InputError(
            f"Nothing was written: {folder} holds your own or edited {listed(in_the_way)}. "
            "Move or delete what is in the way, or choose another folder."
        )
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_bytes(content)
    for path in known - files.keys():
        (folder / path).unlink()
    record.write_text("".join(f"{entry}\n" for entry in sorted(new)), encoding="utf-8")


def _entry(path: str, content: bytes) -> str:
    return f"{sha256(content).hexdigest()}  {path}"
