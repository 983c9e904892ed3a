"""`paper` and `publish`: from results to a paper's tables and figures, or to a leaderboard."""

from pathlib import Path
from typing import Any

import pandas as pd

from imbench.api.results import Results, open_results
from imbench.errors import InputError
from imbench.options import SelectionOptions, takes
from imbench.registry.discovery import PluginPaths, Registry
from imbench.report.publishing import publish_folder


@takes(SelectionOptions)
def paper(
    results: str | Path | Results,
    *,
    to: str | Path | None = None,
    metric: str | None = None,
    variant: str | None = None,
    against: str | None = None,
    **selection: Any,
) -> dict[str, pd.DataFrame]:
    """The tables of a paper by name; given `to`, also its files.

    Parameters
    ----------
    results
        A run's folder or `Results`, or a published leaderboard.
    to
        A folder for the tables (LaTeX and CSV), the figures (PDF and PNG), the protocol, the
        references, and ``paper.tex``, which shows them all.
    metric, variant
        Instead of the suite's.
    against
        The method to compare the others with, instead of the winner.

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
    opened = (
        results._reopened(selection)
        if isinstance(results, Results)
        else open_results(results, **selection)
    )
    findings = opened._findings(metric, variant, against)
    if findings.verdict is None:
        notes = findings.comparison.notes
        raise InputError(" ".join([f"No method has a result for {findings.metric.name}.", *notes]))
    if to is not None:
        from imbench.report.paper.document import paper_files, write_files

        write_files(paper_files(findings), Path(to).expanduser())
    return findings.tables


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
