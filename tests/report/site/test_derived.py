"""What the browser derives from the means is what `Study` concludes from the same datasets."""

import re
from dataclasses import astuple, replace

import numpy as np
import pytest
from scipy.special import gammaincc

from imbench.evaluation.outcome import Outcome
from imbench.ranking.study import Study
from imbench.report.site.scored_suite import ScoredSuite

pytestmark = pytest.mark.slow

METHODS = ["forest", "smote+cart", "cart", "smote+msd", "msd", "flaky", "picky", "weak"]
FAULTS = {
    ("flaky", "d03"): Outcome("error", "Out of luck"),
    ("picky", "d02"): Outcome("not_applicable", "Too many rows"),
}
# The sentences that the site leaves to its tables.
DETAILS = r"catches|^(Better|Worse) than|^The test uses ranks|failed;"
DERIVE = """async ([name, variant, kindName]) => {
    const suite = await load(page.outline);
    const metric = suite.metrics.find((each) => each.name === name);
    const kind = suite.kinds.find((each) => kindText(each) === kindName);
    const { ranking, verdict, byVariant } = await loadRanking(suite, { metric, variant, kind });
    const row = (d) =>
        [d.wins, d.ties, d.losses, d.mean, d.low, d.high, d.p, d.adjusted, d.standing];
    const found = [true, false].flatMap((pooled) => effects(ranking, byVariant, pooled));
    const last = ranking.finished.at(-1);
    return {
        ranks: ranking.ranked.map((method) => [method.name, method.meanRank, method.score]),
        rivals: verdict.rivals.map((rival) => [rival.name, ...row(rival.lead)]),
        said: verdictSentences({ ...ranking, metric: { label: metric.name } }, verdict),
        cheapest: verdict.cheapest?.name ?? null,
        pairs: ranking.finished.slice(0, -1).map((other) => row(pair(ranking, last, other))),
        groups: groups(ranking),
        unbeaten: ranking.methods.filter((method) => method.unbeaten).map((m) => m.name).sort(),
        effects: Object.fromEntries(found.map((e) => [`${e.change} ${e.method}`, row(e.gain)])),
    };
}"""


def concluded(study, metric, variant):
    comparison, verdict = study.comparison(metric, variant), study.verdict(metric, variant)
    means = study.grids[variant].means(metric.name)[comparison.methods]
    *others, last = verdict.method, *verdict.rivals
    return {
        "ranks": list(zip(comparison.methods, comparison.mean_ranks, means, strict=True)),
        "rivals": [[name, *astuple(lead)] for name, lead in verdict.rivals.items()],
        "cheapest": verdict.cheapest,
        "said": [s for s in study.sentences(metric, variant) if not re.search(DETAILS, s)],
        "pairs": [astuple(study.pair(metric, variant, last, other)) for other in others],
        "groups": study.evidence(metric, variant).groups,
        "unbeaten": sorted(study.frontier(metric, variant).query("unbeaten").index),
        "effects": {f"{e.change} {e.method}": astuple(e.gain) for e in study.effects(metric)},
    }


def flat(value):
    if isinstance(value, dict):
        return flat(sorted(value.items()))
    return [x for item in value for x in flat(item)] if isinstance(value, list | tuple) else [value]


def assert_same(derived, expected):
    for key, value in expected.items():
        assert flat(derived[key]) == pytest.approx(flat(value), abs=1e-6, nan_ok=True), key


@pytest.fixture(scope="module")
def runs(make_run):
    # More datasets than the exact test takes, and subsets with fewer.
    datasets = [*(f"d{number:02}" for number in range(57)), "grades"]
    many = make_run(METHODS, datasets, suite="standard", n_splits=1, faults=FAULTS)
    return many, make_run(METHODS[:3], ["only"], suite="single", n_splits=3)


@pytest.fixture(scope="module")
def folder(runs, write_site):
    return write_site(*runs)


def test_views_of_many_datasets(runs, folder, visit, metrics):
    suite, page = ScoredSuite(runs[0], metrics), visit(folder)
    by_name = {metric.name: metric for metric in suite.measures}
    views = [
        ("balanced_accuracy", "tuned", ""),
        ("balanced_accuracy", "thresholded", "credit"),
        ("brier", "default", ""),
        ("f1", "tuned", "health"),
        ("recall", "tuned", ""),
        ("expected_cost_at_20", "thresholded", ""),
        ("expected_cost_at_5", "thresholded", "health"),
    ]
    for name, variant, domain in views:
        kept = [dataset.name for dataset in runs[0].datasets if domain in ("", dataset.domain)]
        scores = suite.study.scores
        study = Study(runs[0], scores[scores["dataset"].isin(kept)])
        derived = page.evaluate(DERIVE, [name, variant, f"domain: {domain}"])
        assert_same(derived, concluded(study, by_name[name], variant))


def test_a_single_dataset_keeps_the_tests_of_its_splits_and_rows(runs, folder, visit, metrics):
    suite, page = ScoredSuite(runs[1], metrics), visit(folder, "suite-single.html")
    assert "corrected t-test over test rows and splits" in page.inner_text("#sides")
    for metric in metrics["f1"], suite.costs[10]:
        derived = page.evaluate(DERIVE, [metric.name, "thresholded", ""])
        assert_same(derived, concluded(suite.study_of(metric), metric, "thresholded"))


def test_scores_that_differ_in_the_twelfth_digit_keep_their_order(make_run, write_site, visit):
    run = make_run("ab", "xy", n_splits=1, protocol=1)
    jobs = list(run.jobs)
    for at in (0, 2):
        own = jobs[at].outcome
        nudged = {v: replace(p, score=p.score * (1 - 1e-9)) for v, p in own.predictions.items()}
        jobs[at + 1] = replace(jobs[at + 1], outcome=replace(own, predictions=nudged))
    page = visit(write_site(replace(run, jobs=tuple(jobs))))
    assert page.evaluate(DERIVE, ["brier", "tuned", ""])["pairs"][0][1] == 0
    assert page.evaluate(DERIVE, ["f1", "tuned", ""])["pairs"][0][1] == 2


def test_tails_and_rounding_are_python_s(folder, visit):
    page = visit(folder)
    points = [[a, a * x] for a in (0.5, 1, 3.5, 49.5, 200) for x in (0.01, 0.9, 1.1, 3.1, 9)]
    tails = page.evaluate("(points) => points.map(([a, x]) => upperGamma(a, x))", points)
    assert tails == pytest.approx(gammaincc(*np.transpose(points)), rel=1e-8)
    values = [0.8125, 0.9375, -0.0625, -0.0001, 0.1235, 2.5]
    texts = page.evaluate("(values) => values.map((value) => fixed(value, 3))", values)
    assert texts == [f"{value:z.3f}" for value in values]
