"""`paper` and `publish`: from results to a paper's tables and figures, or to a leaderboard."""

import logging
from pathlib import Path

import pandas as pd

from imbench.api.results import Results
from imbench.errors import InputError, unknown
from imbench.evaluation.outcome import VARIANTS
from imbench.ranking.study import Study
from imbench.registry.discovery import PluginPaths, Registry
from imbench.report.paper.frames import Findings
from imbench.report.publishing import publish_folder
from imbench.storage.records import RunRecord
from imbench.storage.runs import main_run, read_runs
from imbench.storage.score_table import run_metrics, score_table

logger = logging.getLogger(__name__)
# The verdict quotes these beside the metric.
ERROR_RATES = ("recall", "specificity")


def paper(
    results: str | Path | Results,
    *,
    to: str | Path | None = None,
    suite: str | None = None,
    metric: str | None = None,
    variant: str | None = None,
    against: str | None = None,
    plugin: PluginPaths = (),
) -> dict[str, pd.DataFrame]:
    """The tables of a paper by name; given `to`, also its files.

    Parameters
    ----------
    results
        A run's folder or `Results`, or a published leaderboard.
    to
        A folder for the tables (LaTeX and CSV), the figures (PDF and PNG), the protocol, the
        references, and ``paper.tex``, which shows them all.
    suite
        Which one, if the leaderboard has several; by default that of its front page.
    metric, variant
        Instead of the suite's.
    against
        The method to compare the others with, instead of the winner.
    plugin
        Plugin files that add metrics.

    Raises
    ------
    InputError
        If no method has a result, or if a file that imbench did not write is in the way.

    Examples
    --------
    >>> import imbench
    >>> results = imbench.compare("offline:ecoli3", methods="logistic,majority", trials=1)
    >>> tables = imbench.paper(results)
    >>> list(tables["scores"])
    ['dataset', 'method', 'mean', 'deviation', 'best', 'status']
    """
    installed = dict(Registry(plugin).metrics)
    if isinstance(results, Results):
        installed, results = installed | dict(results.metrics), results.folder
    run = _chosen_run(Path(results).expanduser(), suite)
    metrics, name = run_metrics(run, installed), metric or run.settings["metric"]
    if name not in metrics:
        raise unknown("metric", name, metrics)
    if (variant := variant or run.variant) not in VARIANTS:
        raise unknown("variant", variant, VARIANTS)
    scores = score_table(run, {each: metrics[each] for each in (name, *ERROR_RATES)})
    findings = Findings(Study(run, scores), metrics[name], variant, against)
    if findings.verdict is None:
        notes = findings.comparison.notes
        raise InputError(" ".join([f"No method has a result for {name}.", *notes]))
    if to is not None:
        from imbench.report.paper.document import paper_files, write_files

        write_files(paper_files(findings), Path(to).expanduser())
    return findings.tables


def _chosen_run(folder: Path, suite: str | None) -> RunRecord:
    runs = {run.suite: run for run in read_runs(folder)}
    if suite is not None and suite not in runs:
        raise unknown("suite", suite, runs)
    chosen = runs[suite] if suite else main_run(list(runs.values()))
    if suite is None and len(runs) > 1:
        logger.warning(
            "Using the suite %r; --suite chooses from %s.", chosen.suite, ", ".join(runs)
        )
    return chosen


def publish(
    results: str | Path | Results,
    *,
    to: str | Path,
    plugin: PluginPaths = (),
    compact: bool = False,
    replace: bool = False,
) -> Path:
    """Add results to the leaderboard in a folder, creating it if need be, and render its site.

    New methods and datasets join their suite, and a method's earlier results on the same datasets
    are replaced. Either everything is written or nothing is.

    Parameters
    ----------
    results
        A run's folder or `Results`. Or a leaderboard, whose results are then added; publishing
        one to itself renders its site anew.
    plugin
        Plugin files whose metrics the site should show, beside those that a `Results` has loaded.
    compact
        Keep each job's curves and confusion counts instead of its predictions.
    replace
        First remove everything that was published under the same suite name.

    Returns
    -------
    Path
        The leaderboard's folder.

    Raises
    ------
    InputError
        If a method is unfinished; if data, splits or budget differ from the published ones; or if
        a file that is not the leaderboard's own is in the way.

    Examples
    --------
    >>> import imbench
    >>> results = imbench.compare("offline:ecoli3", methods="logistic,majority", trials=1)
    >>> folder = imbench.publish(results, to="report")
    >>> (folder / "index.html").exists()
    True
    """
    metrics = dict(Registry(plugin).metrics)
    if isinstance(results, Results):
        metrics |= results.metrics
        results = results.folder
    folder, to = Path(results).expanduser(), Path(to).expanduser()
    return publish_folder(folder, to, metrics, compact=compact, replace=replace)
