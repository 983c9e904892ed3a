"""The levels of verification, in order."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from pathlib import Path

from imbench.errors import InputError
from imbench.registry.discovery import PluginPaths, Registry
from imbench.registry.records import Metric
from imbench.report.site.render import render_site
from imbench.report.verification.datasets import DataAccess, check_datasets
from imbench.report.verification.files import check_result_files, read_files, read_manifest
from imbench.report.verification.findings import Findings, Verification
from imbench.report.verification.refits import check_refits
from imbench.storage.board.folder import MANIFEST, BoardFolder, Manifest
from imbench.storage.records import RunRecord

CONTEXT_BYTES = 30


def check_site(
    board: BoardFolder,
    manifest: Manifest,
    runs: Sequence[RunRecord],
    metrics: Mapping[str, Metric],
    findings: Findings,
) -> None:
    if missing := [name for name in manifest.metrics if name not in metrics]:
        findings.faults.append(
            f"The site cannot be recomputed: no plugin provides {', '.join(map(repr, missing))}. "
            "Install the plugin behind each such metric, or name its file with --plugin."
        )
        return
    try:
        expected = render_site(runs, {name: metrics[name] for name in manifest.metrics})
    except Exception as error:
        # Settings and provenance are free-form, so a malformed one first shows here.
        findings.faults.append(f"The site cannot be recomputed from the result files: {error!r}.")
        return
    faults_before = len(findings.faults)
    _compare(board, manifest, expected, findings)
    if len(findings.faults) == faults_before:
        findings.confirmed.append(f"{len(expected)} site files are what the results give.")
    known = {MANIFEST, *manifest.files, *expected, *board.result_paths()}
    findings.notes += [
        f"{p} is not part of the leaderboard." for p in board.all_paths() if p not in known
    ]


def _compare(
    board: BoardFolder, manifest: Manifest, expected: Mapping[str, bytes], findings: Findings
) -> None:
    listed = [path for path in manifest.files if not path.startswith("results/")]
    unexplained = [f"{path} is not listed" for path in expected if path not in manifest.files]
    for path, content in read_files(board, listed, findings):
        if path not in expected:
            unexplained.append(f"{path} is no page of this site")
        elif content == expected[path]:
            if not manifest.matches(path, content):
                findings.faults.append(f"{MANIFEST} has the wrong hash for {path}.")
        elif manifest.matches(path, content):
            unexplained.append(_difference(path, content, expected[path]))
        else:
            findings.faults.append(f"Edited: {_difference(path, content, expected[path])}.")
    # A fault, not a note: anyone who edits a page can also update its hash in the manifest.
    if unexplained:
        findings.faults.append(
            f"{len(unexplained)} site files agree with the manifest but not with what this imbench "
            f"renders; first, {unexplained[0]}. Either another version rendered the site (it names "
            f"imbench {manifest.imbench}) or the manifest was edited too. To render it anew, "
            "publish the leaderboard to its own folder: imbench publish FOLDER --to FOLDER."
        )


def _difference(path: str, found: bytes, expected: bytes) -> str:
    pairs = enumerate(zip_longest(found, expected))
    position = next(index for index, (one, other) in pairs if one != other)
    near = slice(max(0, position - CONTEXT_BYTES), position + CONTEXT_BYTES)
    line = found.count(b"\n", 0, position) + 1
    shown, due = (text[near].decode(errors="replace") for text in (found, expected))
    return f"{path}, line {line}, has {shown!r} where the results give {due!r}"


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
