"""`publish`: from results to a leaderboard on disk."""

from pathlib import Path

from imbench.api.results import Results
from imbench.registry.discovery import PluginPaths, Registry
from imbench.report.publishing import publish_folder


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
