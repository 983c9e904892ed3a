"""The static site of a leaderboard."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence

from imbench.ranking.leaderboard import standings
from imbench.registry.records import Metric
from imbench.report.notes import method_notes, one_against_rest
from imbench.report.site import details, downloads
from imbench.report.site.answers import answers
from imbench.report.site.background import BACKGROUND, Background
from imbench.report.site.curves import curve_lines
from imbench.report.site.data_files import data_files, script
from imbench.report.site.parameters import choice_lines, search_space
from imbench.report.site.scored_suite import ScoredSuite
from imbench.report.site.templating import assets, page
from imbench.storage.records import RunRecord
from imbench.storage.runs import main_run


def render_site(
    runs: Sequence[RunRecord], metrics: Mapping[str, Metric], background: Background | None = None
) -> dict[str, bytes]:
    """Every file of the site, by its relative path.

    The same arguments give the same bytes on any machine, which is what lets ``imbench verify``
    check every displayed figure. ``index.html`` shows the `main_run`.
    """
    background = background or Background()
    suites = [ScoredSuite(run, metrics, background) for run in runs]
    site = assets()
    for suite in suites:
        site |= _suite_files(suite, suites)
    if runs:
        main = next(suite for suite in suites if suite.name == main_run(runs).suite)
        site["index.html"] = site[main.at.board]
    else:
        site |= page("empty.html", "index.html")
    if background.suites:
        site[BACKGROUND] = json.dumps(background.model_dump(), indent=1) + "\n"
    return {path: site[path].encode(errors="backslashreplace") for path in sorted(site)}


def _suite_files(suite: ScoredSuite, suites: list[ScoredSuite]) -> dict[str, str]:
    notes = method_notes(suite.run)
    return {
        **_main_page(suite, suites, notes),
        **_dataset_files(suite, suites),
        **_method_files(suite, suites, notes),
        **data_files(suite),
        suite.at.csv("leaderboard"): downloads.leaderboard_csv(suite),
        suite.at.csv("dataset-means"): downloads.dataset_means_csv(suite),
        suite.at.suite_file: downloads.suite_toml(suite),
    }


def _main_page(
    suite: ScoredSuite, suites: list[ScoredSuite], notes: dict[str, list[str]]
) -> dict[str, str]:
    study, metric, variant = suite.study, suite.metric, suite.run.variant
    grid = study.grids[variant]
    ranking = standings(grid, study.comparison(metric, variant)).astype({"rank": float})
    return page(
        "board.html",
        suite.at.board,
        suite=suite,
        suites=suites,
        answers=answers(suite),
        datasets=details.with_versions(suite.run.datasets),
        verdict=study.sentences(metric, variant),
        left_out=study.comparison(metric, variant).notes,
        ranking=ranking.join(grid.means(metric.name).rename("mean"), on="method").to_dict(
            "records"
        ),
        notes=dict(sorted(notes.items())),
        sweeps=list(study.sweeps(metric, variant).groupby("sweep", sort=False)),
        against_rest=sorted(one_against_rest(suite.run)),
        command=downloads.run_command(suite),
    )


def _dataset_files(suite: ScoredSuite, suites: list[ScoredSuite]) -> dict[str, str]:
    """A page says nothing of the methods, so that it stays as it is when one is added."""
    files: dict[str, str] = {}
    shards: dict[str, list[object]] = defaultdict(list)
    for dataset in suite.run.datasets:
        files |= page(
            "dataset.html",
            suite.at.dataset(dataset.name),
            suite=suite,
            suites=suites,
            dataset=dataset,
            classes=details.classes(dataset),
            splitting=details.splitting(suite, dataset),
        )
        shards[suite.at.curves(dataset.name)] += curve_lines(suite, dataset)
    for path, lines in shards.items():
        files |= script(path, {"lines": lines})
    return files


def _method_files(
    suite: ScoredSuite, suites: list[ScoredSuite], notes: dict[str, list[str]]
) -> dict[str, str]:
    files: dict[str, str] = {}
    shards: dict[str, list[object]] = defaultdict(list)
    against_rest = one_against_rest(suite.run)
    for method in suite.run.methods:
        files |= page(
            "method.html",
            suite.at.method(method.name),
            suite=suite,
            suites=suites,
            method=method,
            notes=notes.get(method.name, []),
            is_against_rest=method.name in against_rest,
            space=search_space(suite, method.name),
            failures=details.failures(suite, method.name),
            command=downloads.run_command(suite, method.name),
        )
        shards[suite.at.choices(method.name)] += choice_lines(suite, method.name)
    for path, lines in shards.items():
        files |= script(path, {"lines": lines})
    return files
