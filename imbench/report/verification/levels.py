"""The levels of verification, in order."""

from pathlib import Path

from imbench.errors import InputError
from imbench.registry.discovery import PluginPaths, Registry
from imbench.report.verification.datasets import DataAccess, check_datasets
from imbench.report.verification.figures import check_site
from imbench.report.verification.files import check_result_files, read_manifest
from imbench.report.verification.findings import Findings, Verification
from imbench.report.verification.refits import check_refits
from imbench.storage.board.folder import BoardFolder
from imbench.storage.board.manifest import MANIFEST


def verify(
    folder: str | Path,
    *,
    refit: int = 0,
    plugin: PluginPaths = (),
    data: str | Path | None = None,
) -> Verification:
    """Recompute a leaderboard's site from its results, and check its labels and splits.

    Nothing in its folder is unpickled, imported or changed.

    Parameters
    ----------
    refit
        How many jobs, drawn at random, to run again with the installed plugins.
    plugin
        Plugin files for its metrics, sources and methods.
    data
        The folder that the suite's relative paths start from. Giving it permits every source that
        the leaderboard names, on the network or anywhere on the disk. Without it, only bundled
        datasets and files inside its folder are loaded.

    Returns
    -------
    Verification
        With ``ok``, ``confirmed``, ``faults`` and ``notes``; print it for a summary.

    Examples
    --------
    >>> import imbench
    >>> results = imbench.compare("offline:ecoli3", methods="logistic,majority", trials=1)
    >>> imbench.verify(imbench.publish(results, to="report")).ok
    True
    """
    board = BoardFolder(Path(folder).expanduser())
    if interruption := board.interruption():
        return Verification(confirmed=(), faults=(interruption,), notes=())
    if not (board.root / MANIFEST).exists() and not board.result_paths():
        raise InputError(f"No leaderboard in {str(folder)!r}: give the --to folder of a publish.")
    if refit < 0:
        raise InputError(f"The number of jobs to refit cannot be {refit}.")
    data = data and Path(data).expanduser()
    if data is not None and not Path(data).is_dir():
        raise InputError(f"The data folder {str(data)!r} does not exist.")
    registry, findings = Registry(plugin), Findings()
    if (manifest := read_manifest(board, findings)) is None:
        return findings.conclude()
    runs = check_result_files(board, manifest, findings)
    if findings.faults:
        findings.notes.append("The site was not compared with result files that are at fault.")
    else:
        check_site(board, manifest, runs, registry.metrics, findings)
    access = DataAccess(Path(data).resolve() if data else board.root, trusted=data is not None)
    runs = [check_datasets(run, access, registry, findings) for run in runs]
    if refit:
        check_refits(runs, refit, registry, access.folder, findings)
    return findings.conclude()
