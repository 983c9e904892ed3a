"""Adding a run to a leaderboard, and rendering the leaderboard's site."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from imbench.errors import InputError
from imbench.escaping import one_line
from imbench.registry.records import Metric
from imbench.report import admission
from imbench.report.site.render import render_site
from imbench.storage.board.changing import Change, changing
from imbench.storage.board.compacting import compacted
from imbench.storage.board.container import BadFile
from imbench.storage.board.folder import (
    MANIFEST,
    BoardFolder,
    Manifest,
    decode_manifest,
    encode_manifest,
    file_hash,
    suite_folder,
)
from imbench.storage.board.merging import differences, merged, partial_replacements
from imbench.storage.board.reading import read_board, read_suites
from imbench.storage.board.suite import BoardSuite
from imbench.storage.board.writing import changed_files
from imbench.storage.runs import is_board
from imbench.storage.store import read_run

logger = logging.getLogger(__name__)
# By its path in the leaderboard, where a file can be read.
Files = dict[str, Path]
MOST_REASONS = 10
OTHER_TERMS_ADVICE = (
    "Run the published suite as it is, or publish under another suite name. With --replace, these "
    "results take the place of all the suite's published ones."
)


def publish_folder(
    folder: Path,
    to: Path,
    metrics: Mapping[str, Metric],
    *,
    compact: bool = False,
    replace: bool = False,
) -> Path:
    """Add a folder's results to the leaderboard in `to`; everything is written, or nothing."""
    board = BoardFolder(to)
    is_refresh = folder.resolve() == board.root and is_board(folder)
    offered = [] if is_refresh else _offered(folder)
    with changing(board) as change:
        manifest = _manifest(board)
        files = board.result_files()
        dropped = _replaced(files, offered) if replace else []
        files = {path: file for path, file in files.items() if path not in dropped}
        if is_refresh and not files:
            raise InputError(f"No results in {str(folder)!r}: give the --out folder of a run.")
        published = _published(files, offered, None if is_refresh else manifest)
        if compact:
            offered = [compacted(suite) for suite in (published if is_refresh else offered)]
        suites = _stage_results(published, offered, files, change)
        # The site is rendered from the very bytes that `verify` will read.
        runs = [suite.run for suite in _whole(files)]
        _refuse_if(admission.unrankable(runs, metrics))
        site = render_site(runs, metrics)
        _refuse_if(admission.files_in_the_way(board, site, manifest))
        files |= {path: change.write(path, content) for path, content in site.items()}
        hashes = {path: file_hash(file.read_bytes()) for path, file in files.items()}
        change.write(MANIFEST, encode_manifest(hashes, metrics))
        unused = [*dropped, *_unedited(board, manifest.files.keys() - files.keys(), manifest)]
        change.commit(deleting=[path for path in unused if path not in files])
    for warning in admission.warnings(suites, offered, metrics, manifest):
        logger.warning("%s", one_line(warning))
    return to


def _offered(folder: Path) -> list[BoardSuite]:
    if is_board(folder):
        return read_board(folder)
    run = read_run(folder)
    _refuse_if(admission.unfinished(run))
    return [BoardSuite.of(run)]


def _manifest(board: BoardFolder) -> Manifest:
    if (content := board.read(MANIFEST)) is None:
        return Manifest(imbench="", metrics=[], files={})
    try:
        return decode_manifest(content)
    except BadFile as fault:
        raise InputError(f"Nothing was published. The leaderboard's {MANIFEST} {fault}.") from fault


def _replaced(files: Files, offered: Iterable[BoardSuite]) -> list[str]:
    folders = tuple(suite_folder(suite.name) for suite in offered)
    return [path for path in files if path.startswith(folders)]


def _published(
    files: Files, offered: Sequence[BoardSuite], manifest: Manifest | None
) -> list[BoardSuite]:
    """The suites on the leaderboard. Without a manifest, any valid file is accepted."""
    suites, faults = read_suites(files)
    renewed = admission.renewed_files(suites, offered) & set(manifest.files if manifest else ())
    _refuse_if(fault for path, fault in faults.items() if path not in renewed)
    _refuse_if(
        f"{path} is not as it was published. To accept it, publish the leaderboard to itself."
        for path, file in files.items()
        if manifest and path not in renewed and not manifest.matches(path, file.read_bytes())
    )
    return suites


def _stage_results(
    published: Sequence[BoardSuite], offered: Sequence[BoardSuite], files: Files, change: Change
) -> list[BoardSuite]:
    """The suites as they will be. `files` takes in each result file that changes."""
    before = {suite.name: suite for suite in published}
    after = dict(before)
    for new in offered:
        if old := before.get(new.name):
            _refuse_if(differences(old.outline, new.outline), OTHER_TERMS_ADVICE)
            _refuse_if(partial_replacements(old, new))
        after[new.name] = merged(old, new) if old else BoardSuite(new.outline, new.blocks)
    for name, suite in after.items():
        for path, content in changed_files(suite, before.get(name)):
            files[path] = change.write(path, content)
    return list(after.values())


def _whole(files: Files) -> list[BoardSuite]:
    suites, faults = read_suites(files)
    _refuse_if(faults.values())
    return suites


def _unedited(board: BoardFolder, paths: Iterable[str], manifest: Manifest) -> list[str]:
    return [p for p in paths if (old := board.read(p)) is not None and manifest.matches(p, old)]


def _refuse_if(reasons: Iterable[str], *advice: str) -> None:
    if found := [one_line(reason) for reason in reasons]:
        if len(found) > MOST_REASONS:
            found[MOST_REASONS:] = [f"There are {len(found) - MOST_REASONS} more reasons."]
        raise InputError("\n  ".join(["Nothing was published.", *found, *advice]))
