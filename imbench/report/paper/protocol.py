"""The paragraph that says how the results came about."""

from collections import Counter

from imbench.ranking.wording import counted
from imbench.report.paper.characters import tex
from imbench.report.paper.frames import Findings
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
    settings, tables = run.settings, [d for d in run.datasets if d.version is None]
    tuning = settings["tuning"]
    trials = counted(int(str(tuning["trials"])), "trial")
    sentences = [
        f"We compared {counted(len(run.methods), 'method')} on {counted(len(tables), 'dataset')} "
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
    if len(tables) < len(run.datasets):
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
    repeats = f", repeated {splits['repeats']} times" if splits.get("repeats", 1) != 1 else ""
    return f"{manner} {splits['folds']}-fold cross-validation{repeats}"
