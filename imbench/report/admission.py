"""What stops results from being published, and what their publisher should know."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from imbench.ranking.wording import listed
from imbench.registry.records import Metric
from imbench.storage.board.folder import BoardFolder, Manifest, method_path
from imbench.storage.board.suite import BoardSuite
from imbench.storage.records import RunRecord
from imbench.storage.score_table import run_metrics
from imbench.storage.summaries import CompactOutcome, needs_rows


def unfinished(run: RunRecord) -> Iterator[str]:
    wanted = sum(len(dataset.splits) for dataset in run.datasets)
    done = Counter(job.method for job in run.jobs)
    for name in (method.name for method in run.methods if done[method.name] < wanted):
        yield (
            f"{name!r} is unfinished: it has {done[name]} of {wanted} jobs. Repeat the run's "
            "command to finish it."
        )


def renewed_files(published: Iterable[BoardSuite], offered: Iterable[BoardSuite]) -> set[str]:
    """The methods' files of which nothing will be kept, so that they may be damaged."""
    datasets = {suite.name: suite.outline.datasets for suite in published}
    return {
        method_path(suite.name, method.name)
        for suite in offered
        for method in suite.outline.methods
        if all((d.name, method.name) in suite.blocks for d in datasets.get(suite.name, ()))
    }


def unrankable(runs: Iterable[RunRecord], metrics: Mapping[str, Metric]) -> Iterator[str]:
    for run in runs:
        name = run.settings["metric"]
        subject = f"The suite {run.suite!r} is ranked by {name!r}"
        if (metric := run_metrics(run, metrics).get(name)) is None:
            yield (
                f"{subject}, which no plugin provides. Install that plugin or name its file with "
                "--plugin."
            )
        elif needs_rows(metric) and any(isinstance(j.outcome, CompactOutcome) for j in run.jobs):
            yield f"{subject}, which needs each row's prediction. Publish it without --compact."


def files_in_the_way(
    board: BoardFolder, site: Mapping[str, bytes], manifest: Manifest
) -> Iterator[str]:
    for path, content in site.items():
        if path not in manifest.files and board.read(path) not in (None, content):
            yield (
                f"{board.root / path} is not the leaderboard's own file. Move it, or publish to "
                "another folder."
            )


def warnings(
    suites: Iterable[BoardSuite],
    offered: Sequence[BoardSuite],
    metrics: Mapping[str, Metric],
    previous: Manifest,
) -> Iterator[str]:
    for name in previous.metrics:
        if name not in metrics:
            yield f"The site no longer shows {name!r}: no plugin provides it."
    additions = {suite.name: suite for suite in offered}
    for suite in (suite for suite in suites if suite.name in additions):
        yield from _gaps(suite)
        yield from mixed_code(suite)
        yield from _closed_ensembles(suite, additions[suite.name])


def mixed_code(suite: BoardSuite) -> Iterator[str]:
    fingerprints = defaultdict(set)
    for (_, method), block in suite.blocks.items():
        fingerprints[method].add(block.fingerprint)
    if mixed := sorted(repr(method) for method, own in fingerprints.items() if len(own) > 1):
        yield (
            f"In {suite.name!r}, the code or libraries of {listed(mixed)} were not the same on "
            "every dataset."
        )


def _gaps(suite: BoardSuite) -> Iterator[str]:
    run = suite.outline
    gaps = {(d.name, m.name) for d in run.datasets for m in run.methods} - suite.blocks.keys()
    if gaps:
        datasets, methods = (
            listed(map(repr, sorted(set(side)))) for side in zip(*gaps, strict=True)
        )
        yield (
            f"In {suite.name!r}, results of {methods} are missing on {datasets}. A method that "
            "lacks some datasets has no rank, and is compared on its own."
        )


def _closed_ensembles(suite: BoardSuite, added: BoardSuite) -> Iterator[str]:
    """An ensemble and a method published apart: the ensemble never saw those results."""
    apart = defaultdict(set)
    for (dataset, ensemble), block in suite.blocks.items():
        members = {m for job in block.jobs for m in job.outcome.provenance.get("members", ())}
        for method in (m.name for m in suite.outline.methods if members):
            is_new = (dataset, method) in added.blocks
            if (dataset, ensemble) not in added.blocks:
                is_unseen = is_new
            else:
                is_unseen = not is_new and method not in members
            if is_unseen and (dataset, method) in suite.blocks:
                apart[ensemble].add(repr(method))
    for ensemble, methods in apart.items():
        yield (
            f"{ensemble!r} keeps its recorded members and predictions: these results of "
            f"{listed(sorted(methods))} play no part in it. To renew it, run it with all methods."
        )
