import io
import posixpath
import re
import shlex
import tomllib
from dataclasses import replace
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import precision_recall_curve

from imbench.data.dataset import Version
from imbench.evaluation.counts import Curve
from imbench.evaluation.metrics import imbench_metrics
from imbench.evaluation.outcome import Outcome
from imbench.planning.suite import validate_suite
from imbench.ranking.leaderboard import leaderboard
from imbench.registry.records import Metric
from imbench.report.site.curves import STEPS, precision_by_recall
from imbench.report.site.render import render_site
from imbench.storage.score_table import score_table

pytestmark = pytest.mark.slow

METHODS = ["forest", "smote+cart", "msd", "cart", "typo", "flaky"]
DATASETS = ["ecoli", "glass", "pima", "yeast"]


class Page(HTMLParser):
    """A page's links, tags, text and table rows."""

    def __init__(self, content):
        super().__init__()
        self.links, self.tags, self.texts, self.rows, self.in_cell = [], [], [], [], False
        self.feed(content.decode())
        self.text = "".join(self.texts)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.links += [value for name, value in attrs if name in ("href", "src")]
        if tag == "tr":
            self.rows.append([])
        if tag in ("td", "th"):
            self.rows[-1].append("")
            self.in_cell = True

    def handle_endtag(self, tag):
        self.in_cell &= tag not in ("td", "th")

    def handle_data(self, data):
        self.texts.append(data)
        if self.in_cell:
            self.rows[-1][-1] += data


@pytest.fixture(scope="module")
def run(make_run):
    faults = {("flaky", "pima"): Outcome("error", "Out of luck\nTraceback: private path")}
    return make_run(METHODS, DATASETS, suite="standard", faults=faults)


@pytest.fixture(scope="module")
def site(run, awkward_run, metrics):
    return render_site([awkward_run, run], metrics)


@pytest.fixture(scope="module")
def scores(run, metrics):
    return score_table(run, metrics)


def test_the_index_is_the_standard_board_and_lists_every_suite(site, scores, awkward_run):
    index = Page(site["index.html"])
    board = leaderboard(scores, metric="balanced_accuracy", variant="tuned", greater_is_better=True)
    expected = [
        [str(row.rank), row.method, f"{row.mean_rank:.2f}", f"{row.balanced_accuracy:.3f}"]
        for row in board.itertuples()
    ]
    shown = [[cell.replace("–", "nan") for cell in row[:4]] for row in index.rows[1:7]]
    assert shown == expected
    assert {row[1]: row[4] for row in index.rows[1:7]}["flaky"] == "1"
    assert awkward_run.suite in index.text
    assert f"{board['method'][0]} ranks first" in index.text
    for command in "pip install", "imbench run standard.toml", "imbench publish mine":
        assert command in index.text


def test_a_sweeps_version_shows_its_change_in_place_of_the_tables_counts(make_run, metrics):
    changes = {
        "a@imbalance_ratio=16": Version("a", "imbalance_ratio", 16),
        "a@imbalance_ratio=4": Version("a", "imbalance_ratio", 4),
        "a@label_noise=0.1": Version("a", "label_noise", 0.1),
        "a@missing_values=0.25": Version("a", "missing_values", 0.25),
    }
    run = make_run(["forest", "cart"], ["a", "a-2", *changes])
    run = replace(run, datasets=[replace(d, version=changes.get(d.name)) for d in run.datasets])
    site = render_site([run], metrics)
    first, *versions, last = Page(site["index.html"]).rows[-6:]
    assert (first[:2], last[:2]) == (["a", "120"], ["a-2", "120"])
    assert [text for _, text in versions] == [
        "Training rows thinned to an imbalance ratio of 4",
        "Training rows thinned to an imbalance ratio of 16",
        "10% of each smaller class's training labels swapped with the largest class's",
        "About 25% of the training rows' cells emptied",
    ]
    pages = [Page(content).text for path, content in site.items() if path.endswith(".html")]
    assert sum("those of the unchanged table, a." in text for text in pages) == len(changes)


def test_every_link_stays_inside_the_site_and_every_file_is_linked(site):
    reached = set()
    for path in [path for path in site if path.endswith(".html")]:
        links = [link for link in Page(site[path]).links if not link.startswith(("#", "data:"))]
        reached |= {posixpath.normpath(posixpath.join(posixpath.dirname(path), x)) for x in links}
    assert reached == {path for path in site if "/data/" not in path}
    assert all(re.fullmatch(r"(?!results/)(\w[\w+~.-]*/)*\w[\w+~.-]*", path) for path in site)
    assert not any(
        re.search(rb"https?://(?!www.w3.org)|url\(|@import", content) for content in site.values()
    )


def test_the_downloads_hold_the_scores(site, scores):
    means = pd.read_csv(io.BytesIO(site["suite-standard/dataset-means.csv"]))
    keys = ["dataset", "method", "variant"]
    expected = scores.groupby(keys)["brier"].agg(lambda splits: splits.mean(skipna=False))
    shown = means.set_index(keys)["brier"].sort_index()
    assert shown.to_dict() == pytest.approx(expected.to_dict(), abs=5e-5, nan_ok=True)

    boards = pd.read_csv(io.BytesIO(site["suite-standard/leaderboard.csv"]))
    assert set(boards["suite"]) == set(means["suite"]) == {"standard"}
    shown = boards.query("metric == 'brier' and variant == 'default'")
    expected = leaderboard(scores, metric="brier", variant="default", greater_is_better=False)
    assert shown["method"].tolist() == expected["method"].tolist()
    assert shown["mean_rank"].tolist() == pytest.approx(expected["mean_rank"].tolist(), nan_ok=True)


def test_the_suite_file_is_a_valid_suite_with_the_run_s_settings(make_run):
    run = make_run(METHODS, DATASETS, suite="standard", protocol=1)
    costly = replace(
        run, datasets=tuple(replace(d, cost_matrix=((0.0, 1.0), (5.0, 0.0))) for d in run.datasets)
    )
    text = render_site([costly], {})["suite-standard/standard.toml"].decode()
    suite = validate_suite(tomllib.loads(text), "download")
    assert (suite.methods, suite.tuning.trials, suite.splits.folds) == (sorted(METHODS), 4, 2)
    assert [dataset.source for dataset in suite.datasets] == [f"{d}.csv" for d in DATASETS]
    assert suite.datasets[0].costs.false_negative == 5


def test_the_suite_file_keeps_a_review_budget_and_the_suite_s_own_methods(make_run):
    run = make_run(["cart", "stump"], "xy", protocol=1)
    customs = [{"name": name, "base": "cart", "space": {}} for name in ("stump", "not-run")]
    settings = run.settings | {"review": 0.1}
    run = replace(run, settings=settings, declarations={"custom_methods": customs})
    content = tomllib.loads(render_site([run], {})["suite-demo/demo.toml"].decode())
    assert content["custom_methods"] == customs[:1]
    assert validate_suite(content, "download").review == 0.1
    assert "metric" not in content


def test_failed_jobs_and_failed_trials_show_with_their_reason(site):
    text = Page(site["suite-standard/methods/flaky.html"]).text
    assert "Cite flaky." in text
    assert "error on pima, split 0Out of luck" in text
    assert "Traceback" not in text
    for path in "index.html", "suite-standard/methods/typo.html":
        assert re.search(
            "8 of the 16 trials of typo failed.*No parameter 'c'", Page(site[path]).text
        )


def test_an_addition_changes_no_page_of_another_method_or_dataset(make_run):
    run = make_run(METHODS, DATASETS, suite="standard", protocol=1)
    whole = render_site([run], {})
    without_method = replace(run, methods=run.methods[1:])
    without_dataset = replace(run, datasets=run.datasets[1:])
    for part, gone in (without_method, METHODS[0]), (without_dataset, DATASETS[0]):
        jobs = tuple(job for job in run.jobs if gone not in (job.method, job.dataset))
        before = render_site([replace(part, jobs=jobs)], {})
        changed = {path for path in before if before[path] != whole[path]}
        # Only the count of failed trials is on a page.
        assert {path for path in changed if "s/" in path} <= {"suite-standard/methods/typo.html"}


def test_awkward_names_stay_text(site, awkward_names):
    pages = {path: Page(site[path]) for path in site if re.match(r"suite-script.*html", path)}
    assert all(page.tags.count("script") == 1 for page in pages.values())
    assert not any(b"<script>" in site[path] for path in site if not path.endswith(("csv", "toml")))
    commands = [
        shlex.split(text)
        for page in pages.values()
        for text in page.texts
        if text.startswith("imbench run") and "--methods" in text
    ]
    assert sorted(command[-1] for command in commands) == sorted(awkward_names)
    assert all(any(path.endswith(f"/{words[2]}") for path in site) for words in commands)
    for path in [path for path in site if re.match(r"suite-script.*csv", path)]:
        assert "'=SUM(A1)" in set(pd.read_csv(io.BytesIO(site[path]))["method"])


def test_order_and_rounding_error_do_not_change_a_byte(make_run):
    """Shares of a few rows often fall on the very edge between two roundings."""
    run = make_run(METHODS, DATASETS, protocol=1)
    names = "accuracy", "balanced_accuracy", "specificity"
    exact = {metric.name: metric for metric in imbench_metrics() if metric.name in names}
    rng = np.random.default_rng(0)

    def noisy(metric):
        def function(counts):
            values = metric.function(counts)
            return values * (1 + 4e-16 * rng.integers(-2, 3, len(values)))

        return replace(metric, function=function)

    backwards = replace(
        run,
        settings=dict(reversed(run.settings.items())),
        datasets=run.datasets[::-1],
        methods=run.methods[::-1],
        jobs=run.jobs[::-1],
    )
    shaken = {name: noisy(exact[name]) for name in reversed(exact)}
    assert render_site([backwards], shaken) == render_site([run], exact)


EVERY_JOB = {(method, dataset): Outcome("error", "No") for method in "ab" for dataset in "xy"}


@pytest.mark.parametrize(
    ("methods", "datasets", "options", "kept_jobs", "expected"),
    [
        ("abc", "x", {}, None, "corrected t-test"),
        ("ab", "x", {"n_splits": 1}, None, "With one split"),
        ("a", "xy", {}, None, "the only method"),
        (["msd"], "x", {}, None, "the only method"),
        ("ab", "xy", {"n_splits": 1, "faults": EVERY_JOB}, None, "no winner"),
        ("ab", "x", {"faults": EVERY_JOB}, None, "no winner"),
        ("abc", "xy", {}, 3, "jobs of b are missing"),
        ("ab", "xy", {}, 0, "no winner"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_small_and_unfinished_runs_render(
    make_run, methods, datasets, options, kept_jobs, expected
):
    run = make_run(methods, datasets, protocol=1, **options)
    site = render_site([replace(run, jobs=run.jobs[:kept_jobs])], {})
    assert expected in Page(site["index.html"]).text
    pages = [content for path, content in site.items() if not path.startswith("assets")]
    assert not any(re.search(rb"[ >,\[](nan|inf|NaN)[ <,\]]", content) for content in pages)


def test_a_metric_that_is_unavailable_or_infinite_does_not_stop_the_site(make_run):
    run = make_run("ab", "xy")
    odd = {"odds": Metric("odds", lambda counts: counts.tp + np.inf, needs="counts")}
    site = render_site([replace(run, settings=run.settings | {"metric": "profit"})], odd)
    text = Page(site["index.html"]).text
    assert "tuned for profit, which this site cannot compute" in text
    assert "by balanced accuracy" in text


def test_a_site_without_suites_says_so(metrics):
    assert "No suite" in Page(render_site([], metrics)["index.html"]).text


@pytest.mark.parametrize("seed", range(5))
def test_curves_pass_through_scikit_learn_s_points(seed):
    rng = np.random.default_rng(seed)
    y_true = (rng.random(200) < 0.2).astype(np.int8)
    score = (y_true + rng.normal(size=200)).round(1)
    precision, recall, _ = precision_recall_curve(y_true, score)
    levels = np.linspace(0, 1, STEPS + 1).clip(1e-6) - 1e-9
    expected = [precision[recall >= level][-1] for level in levels]
    assert precision_by_recall(Curve.of(y_true, score)) == pytest.approx(expected)


def test_a_draw_that_is_no_parameter_shows_no_default(make_run, metrics):
    run = make_run(["forest"], ["pima"], n_splits=4)
    unset = {"default": None, "range": "1 to 9", "meaning": ""}
    for job in run.jobs:
        job.outcome.provenance["parameters"] = {"max_depth": unset, "power": unset}
    rows = Page(render_site([run], metrics)["suite-demo/methods/forest.html"]).rows
    assert ["max_depth", "None", "1 to 9", "–"] in rows
    assert ["power", "–", "1 to 9", "–"] in rows
