"""The static site of a leaderboard."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from imbench.evaluation.outcome import VARIANTS
from imbench.ranking.leaderboard import standings
from imbench.ranking.phrases import PHRASES
from imbench.ranking.subsets import imbalance_ratio
from imbench.ranking.wording import counted
from imbench.registry.records import Metric
from imbench.report.notes import method_notes, one_against_rest
from imbench.report.site import details, downloads, formats
from imbench.report.site.data_files import data_files, script, sweep_layouts
from imbench.report.site.details import training_change
from imbench.report.site.parameters import choice_lines, search_space, tuning_lines
from imbench.report.site.scored_suite import ScoredSuite
from imbench.storage.records import RunRecord
from imbench.storage.runs import main_run

FILTERS = (
    *(formats.number, formats.score, formats.thousands, formats.metric_label, formats.shortened),
    *(formats.signed, counted, imbalance_ratio, training_change),
)
# Joined in this order, because a page opened from disk cannot load modules.
SCRIPTS = (
    *("data", "statistics", "ranking", "evidence", "effects", "text", "elements", "tables"),
    *("charts", "controls", "sentences", "standings", "pair", "gains", "answers", "sweeps"),
    *("classes", "board", "tuning", "method", "dataset", "start"),
)
STYLES = ("page", "tables", "charts")
INDENTATION = re.compile(r"^ +", re.MULTILINE)


class _UnindentingLoader(PackageLoader):
    """Templates are indented for their readers; hundreds of pages need not be."""

    def get_source(self, environment: Environment, template: str) -> Any:
        source, *rest = super().get_source(environment, template)
        return INDENTATION.sub("", source.replace("\r\n", "\n")), *rest


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=_UnindentingLoader("imbench.report.site"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    environment.filters |= {function.__name__: function for function in FILTERS}
    environment.globals |= {"VARIANTS": VARIANTS}
    return environment


def page(template: str, path: str, **context: Any) -> dict[str, str]:
    """The page at this path; its template links to other files through ``root``."""
    root = "../" * path.count("/")
    return {path: _environment().get_template(template).render(root=root, **context) + "\n"}


def assets() -> dict[str, str]:
    return {
        "assets/site.css": _joined([f"styles/{name}.css" for name in STYLES]),
        "assets/site.js": _joined([f"scripts/{name}.js" for name in SCRIPTS]).replace(
            "const PHRASES = {};", f"const PHRASES = {json.dumps(PHRASES, indent=2)};"
        ),
    }


def _joined(paths: list[str]) -> str:
    static = files("imbench.report.site") / "static"
    return "\n".join(static.joinpath(path).read_text(encoding="utf-8") for path in paths)


def render_site(runs: Sequence[RunRecord], metrics: Mapping[str, Metric]) -> dict[str, bytes]:
    """Every file of the site, by its relative path.

    The same arguments give the same bytes on any machine, which is what lets ``imbench verify``
    check every displayed figure. ``index.html`` shows the `main_run`.
    """
    suites = [ScoredSuite(run, metrics) for run in runs]
    site = assets()
    for suite in suites:
        site |= _suite_files(suite, suites)
    if runs:
        main = next(suite for suite in suites if suite.name == main_run(runs).suite)
        site["index.html"] = site[main.at.board]
    else:
        site |= page("empty.html", "index.html")
    return {path: site[path].encode(errors="backslashreplace") for path in sorted(site)}


def _suite_files(suite: ScoredSuite, suites: list[ScoredSuite]) -> dict[str, str]:
    notes = method_notes(suite.run)
    return {
        **_main_page(suite, suites, notes),
        **_dataset_files(suite, suites),
        **_method_files(suite, suites, notes),
        **data_files(suite, suites),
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
        by_positives=details.suites_by_positives(suites),
        datasets=details.with_versions(suite.run.datasets),
        verdict=study.sentences(metric, variant),
        left_out=study.comparison(metric, variant).notes,
        ranking=ranking.join(grid.means(metric.name).rename("mean"), on="method").to_dict(
            "records"
        ),
        notes=dict(sorted(notes.items())),
        has_sweeps=bool(sweep_layouts(suite)),
        against_rest=sorted(one_against_rest(suite.run)),
        command=downloads.run_command(suite),
        submission=downloads.submission_commands(suite),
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
        by_method = (suite.jobs[dataset.name, method] for method in suite.method_names)
        shards[suite.at.curves(dataset.name)] += filter(None, map(suite.curves.line, by_method))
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
    tuning = tuning_lines(suite)
    for path, lines in shards.items():
        own = [line for line in tuning if suite.at.choices(line[0]) == path]
        files |= script(path, {"lines": lines, "tuning": own})
    return files
