from dataclasses import replace

import pytest
from scipy.stats import ttest_rel

from imbench.data.dataset import Version
from imbench.evaluation.outcome import Outcome
from imbench.ranking.wording import fixed
from imbench.report.site.addresses import Addresses
from imbench.report.site.scored_suite import ScoredSuite
from imbench.storage.score_table import score_table

pytestmark = pytest.mark.slow

LONG_NAME = "a-method-whose-author-gave-it-a-very-long-name-indeed"
METHODS = ["smote+mlp", "mlp", LONG_NAME, "msd", "typo", *(f"method-{n}" for n in range(20))]
DATASETS = [*(f"dataset-{number}" for number in range(11)), "grades"]
WIDTHS = pytest.mark.parametrize("width", [1280, 375])
TOP_OF = "(selector) => document.querySelector(selector).getBoundingClientRect().top"
IS_UNCOVERED = """(selector) => [...document.querySelectorAll(selector)].every((node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
})"""
OVERLAPPING_OR_CUT_LABELS = """() => [...document.querySelectorAll("svg.chart")].flatMap((svg) => {
    const labels = [...svg.querySelectorAll("text")];
    const boxes = labels.map((label) => label.getBoundingClientRect());
    const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right
        && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
    return labels.filter((_, at) => boxes[at].left < 0 || boxes[at].right > innerWidth
        || boxes.some((other) => overlap(boxes[at], other))).map((label) => label.textContent);
})"""


@pytest.fixture(scope="module")
def suite(make_run, metrics):
    faults = {("method-3", "dataset-1"): Outcome("error", "Out of luck")}
    run = make_run(METHODS, DATASETS, suite="standard", faults=faults)
    return ScoredSuite(run, metrics)


@pytest.fixture(scope="module")
def site(suite, make_run, awkward_run, write_site):
    return write_site(
        suite.run, make_run(["cart", "mlp"], "xy", suite="old", protocol=1), awkward_run
    )


def drawn(page):
    page.wait_for_selector("body[aria-busy=false]")
    return page


def choose(page, **choices):
    for control, value in choices.items():
        page.select_option(f"#{control}", value)
        drawn(page)


def follow(page, selector):
    with page.expect_navigation():
        page.locator(selector).first.click()
    drawn(page)


def wait_for_opened_parts(page):
    # A part is drawn when the browser announces its opening, which it does in a later task.
    page.wait_for_function("!document.querySelector('details[open] > div:empty')")


def names(page, table="#board"):
    return page.locator(f"{table} tbody th").all_text_contents()


def cells(page, table, name):
    row = page.locator(f"{table} tbody tr").nth(names(page, table).index(name))
    return row.locator("td").all_text_contents()


@WIDTHS
def test_the_view_follows_the_choices_and_back_restores_it(site, visit, suite, metrics, width):
    page, study = visit(site, width=width), suite.study
    first = page.inner_text("main")
    assert names(page) == study.comparison(suite.metric, "tuned").methods
    choose(page, metric="f1")
    assert names(page) == study.comparison(metrics["f1"], "tuned").methods
    assert "Tuning and thresholds aimed at balanced accuracy, not at F1" in page.inner_text(
        "#gains"
    )
    gain = next(effect.gain for effect in study.effects(metrics["f1"]) if effect.change == "smote")
    assert f"{fixed(gain.low, 3)} to {fixed(gain.high, 3)}" in page.inner_text("#pooled")

    choose(page, kind="domain: credit", cost="20")
    credit = next(s for s in study.subsets(suite.costs[20], "thresholded") if s.label == "credit")
    assert names(page) == credit.comparison.methods
    for part in "#summary", "#frontier", "#sides":
        named = "expected cost at 20 to 1, thresholded variant, 5 datasets (domain: credit)"
        assert named in page.inner_text(part)
    for _ in range(3):
        page.go_back()
    page.wait_for_function("drawnQuery === ''")
    assert drawn(page).inner_text("main") == first
    assert page.input_value("#metric") == "balanced_accuracy"


def test_filters_sorting_and_a_subset_of_one(site, visit):
    page = visit(site, "index.html?kind=domain:+games&metric=nonsense")
    assert "One dataset allows no test" in page.inner_text("#summary")
    choose(page, family="linear")
    assert sorted(names(page)) == sorted(METHODS[1::2])
    page.fill("#name", "M")
    page.fill("#name", "ML")
    assert names(drawn(page)) == ["mlp"]
    assert page.locator("#frontier circle:not(.faint)").count() == 1
    page.fill("#name", "s")
    drawn(page).locator("#board th button", has_text="Method").press("Enter")
    assert names(page) in (sorted(names(page)), sorted(names(page), reverse=True))
    assert page.locator("#board th[aria-sort]").inner_text() == "Method"


@WIDTHS
def test_a_method_opens_in_the_same_view_and_leads_to_a_pair(site, visit, suite, width):
    page = visit(site, "index.html?variant=thresholded", width)
    place = cells(page, "#board", "msd")[0]
    follow(page, "#board a[href*='/msd.html']")
    summary = page.inner_text("#summary")
    assert f"Rank {place} of 25" in summary
    assert "balanced accuracy, thresholded variant" in summary
    assert "each class against the rest" in page.inner_text(".about")

    follow(page, "#summary a")
    winner = suite.study.verdict(suite.metric, "thresholded").method
    assert (page.input_value("#first"), page.input_value("#second")) == ("msd", winner)
    assert 0 < page.evaluate(TOP_OF, "#pair h2") < 250
    choose(page, second="method-19")
    lead = suite.study.pair(suite.metric, "thresholded", "msd", "method-19")
    *record, mean, interval, p = page.locator("#sides dd").all_text_contents()
    assert list(map(int, record)) == [lead.wins, lead.ties, lead.losses]
    assert interval == f"{fixed(lead.low, 3)} to {fixed(lead.high, 3)}"
    assert [float(mean), float(p.lstrip("<"))] == pytest.approx([lead.mean, lead.p_value], abs=1e-3)
    assert page.locator("#sides circle").count() == len(DATASETS)


def test_a_method_s_parameters_and_its_other_suites(site, visit, suite):
    page = visit(site, "suite-standard/methods/mlp.html?metric=f1")
    assert "max_depth\t1\t2 to 12\tThe most questions asked." in page.inner_text("#parameters")
    shown = dict(
        zip(names(page, "#chosen"), page.locator(".lines").all_text_contents()[1:], strict=True)
    )
    for dataset in DATASETS:
        chosen = [job.outcome.provenance["variants"]["tuned"] for job in suite.jobs[dataset, "mlp"]]
        low, high = sorted(record["params"].get("max_depth", 1) for record in chosen)
        assert low == high or f"max_depth = {low} ({low} to {high})" in shown[dataset]
    assert any("= 1 (1 to" in text for text in shown.values())
    follow(page, "#elsewhere a")
    assert "By F1, tuned variant, 2 datasets" in page.inner_text("#summary")
    follow(page, "header a[data-view]")
    assert page.is_disabled("#cost")
    assert "protocol 1" in page.inner_text("#no-costs")


@WIDTHS
def test_a_dataset_s_task_splits_winner_and_curves(site, visit, suite, width):
    page = visit(site, "suite-standard/datasets/dataset-2.html", width)
    scores = suite.study.scores.query("dataset == 'dataset-2' and variant == 'tuned'")
    means = scores.groupby("method")[["balanced_accuracy", "recall", "specificity"]].mean()
    winner, text = means["balanced_accuracy"].idxmax(), page.inner_text("main")
    for phrase in "Who leaves dataset-2", "labelled “leaves”", "2-fold cross-validation":
        assert phrase in text
    assert "Bads" not in text
    assert winner in page.inner_text("#summary b")
    assert f"{winner} (winner)" in page.inner_text(".legend")
    assert cells(page, "#board", "mlp")[3:5] == [fixed(100 * v, 1) for v in means.loc["mlp"][1:]]
    page.get_by_label(f"Draw {names(page)[-1]}", exact=True).check()
    assert page.locator(".chart .series").count() == 5
    # The precision axis starts near the data, not at zero.
    assert page.evaluate("linearAxis([0.021, 0.058], '').ticks.map(([, text]) => text)") == [
        f"0.0{digit}" for digit in range(2, 7)
    ]


def test_several_classes(site, visit, suite):
    page = visit(site, "suite-standard/datasets/grades.html")
    truth = suite.run.datasets[-1].truth(0).y
    labels = [job.outcome.predictions["tuned"].y_pred for job in suite.jobs["grades", "mlp"]]
    recalls = [sum((own[truth == c] == c).mean() for own in labels) / 2 for c in range(3)]
    assert list(map(float, cells(page, "#board", "mlp")[3:6])) == pytest.approx(
        [100 * recall for recall in recalls], abs=0.06
    )
    assert "Recall of “B”" in page.inner_text("#board thead")
    choose(page, metric="recall")
    assert "No method has this metric" in page.inner_text("#summary")


@WIDTHS
def test_the_page_stays_put_and_headings_stay_in_reach(site, visit, width):
    page = visit(site, width=width)
    page.evaluate("document.querySelector('#board tbody tr:nth-child(12)').scrollIntoView()")
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    assert page.evaluate(IS_UNCOVERED, "#choice a, #choice select, #board thead .name")
    for part, key in ("#standings", "ArrowDown"), ("#sides", "ArrowUp"):
        page.evaluate(f"document.querySelector('{part}').scrollIntoView()")
        top, metric = page.evaluate(TOP_OF, part), page.input_value("#metric")
        page.locator("#metric").press(key)
        assert drawn(page).input_value("#metric") != metric
        assert page.evaluate(TOP_OF, part) == pytest.approx(top, abs=1)
        assert page.evaluate("document.activeElement.id") == "metric"
    page.click("#choice a[href='#gains']")
    assert page.evaluate(IS_UNCOVERED, "#gains h2")

    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    wait_for_opened_parts(page)
    assert page.is_visible("#by-method table")
    assert page.locator("#heat td").count() == len(METHODS) * len(DATASETS)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.evaluate(OVERLAPPING_OR_CUT_LABELS) == []


def test_awkward_names_stay_text_on_every_kind_of_page(site, visit, awkward_run, awkward_names):
    page = visit(site, Addresses(awkward_run.suite).board)
    assert sorted(names(page)) == sorted(awkward_names)
    follow(page, "#board a:has-text('alert')")
    assert page.inner_text("h1") == awkward_names[0]
    follow(page, "#chosen a:has-text('alert')")
    assert sorted(names(page)) == sorted(awkward_names)
    assert page.locator("main script").count() == 0


def test_a_very_long_ranking_unfolds(make_run, write_site, visit):
    run = make_run([f"m{number}" for number in range(65)], "xy", n_splits=1, protocol=1)
    page = visit(write_site(run))
    assert page.locator("#board tbody tr:visible").count() == 25
    page.locator("#unfold").press("Enter")
    assert page.evaluate("document.activeElement.textContent") == names(page)[25]
    choose(page, metric="f1")
    assert page.locator("#board tbody tr:visible").count() == 65


def test_a_folded_ranking_sorts_all_of_its_rows(make_run, write_site, visit):
    methods = [f"m{number:02}" for number in range(65)]
    page = visit(write_site(make_run(methods, "xy", n_splits=1, protocol=1)))
    page.locator("#board thead .name button").click()
    assert page.locator("#board tbody tr:visible").count() == 25
    assert names(page) in (methods, methods[::-1])


@pytest.mark.parametrize(
    ("methods", "datasets", "answer"),
    [
        (["smote+cart", "cart"], 12, "Yes"),
        (["cart", "smote+cart"], 12, "No"),
        (["cart", "smote+cart"], 5, "Too few datasets to tell"),
        (["cart", "forest"], 12, "Not tested here"),
    ],
)
def test_the_page_says_whether_resampling_helps(
    make_run, write_site, visit, methods, datasets, answer
):
    run = make_run(methods, [f"d{n}" for n in range(datasets)], protocol=1)
    page = visit(write_site(run), "index.html?metric=average_precision")
    assert page.locator("#answers .short").last.inner_text() == answer
    assert "threshold" not in page.inner_text("#pooled")


def test_a_swept_suite_shows_the_stored_scores_in_the_chosen_view(
    make_run, metrics, write_site, visit
):
    versions = {
        f"{table}@imbalance_ratio={value}": Version(table, "imbalance_ratio", value)
        for table in "abc"
        for value in (4, 16)
    }
    run = make_run(["<b>forest", "cart"], [*"abc", *versions])
    run = replace(run, datasets=[replace(d, version=versions.get(d.name)) for d in run.datasets])
    scores = score_table(run, metrics).query("variant == 'default'")
    stored, folder = scores.pivot_table("f1", "method", "dataset"), write_site(run)
    page = visit(folder, "index.html?metric=f1&variant=default")
    assert page.locator("#swept .chart .series").count() == 2
    for method, own in stored.iterrows():
        low, high = (own[[f"{t}@imbalance_ratio={v}" for t in "abc"]].to_numpy() for v in (4, 16))
        expected = [low.mean(), high.mean(), (high - low).mean()]
        shown = " to ".join(cells(page, ".sweep", method)).split(" to ")
        interval = ttest_rel(high, low).confidence_interval()
        assert list(map(float, shown)) == pytest.approx([*expected, *interval, 3], abs=6e-4)
    for heading in page.locator("#swept th button, #datasets th button").all():
        heading.click()
    for dataset in "a", "a@imbalance_ratio=4":
        visit(folder, f"{Addresses('demo').dataset(dataset)}?metric=f1&variant=default")
        assert cells(page, "#board", "cart")[1] == fixed(stored.loc["cart", dataset], 3)
    visit(folder, "suite-demo/methods/cart.html?metric=f1&variant=default")
    assert cells(page, "#chosen", "a")[0] == fixed(stored.loc["cart", "a"], 3)
    assert "a (mean of 3 versions)" in names(page, "#chosen")
    means = (folder / "suite-demo/dataset-means.csv").read_text()
    row = next(line for line in means.splitlines() if line.startswith("a,cart,default"))
    assert f",{round(stored.loc['cart', 'a'], 4)}," in row


def test_tuning_and_missed_classes_are_drawn(site, visit):
    page = visit(site, "suite-standard/methods/mlp.html")
    assert page.locator("#tuning svg").count() == 2
    assert set(page.locator("#tuning title").all_text_contents()) == {
        "1: 0.000",
        "3: +0.050",
        "9: -0.100",
    }
    recalls = cells(visit(site, "suite-standard/datasets/grades.html"), "#board", "mlp")[3:6]
    visit(site).click("#missed summary")
    wait_for_opened_parts(page)
    column = page.locator("#missed thead th").all_text_contents().index("mlp") + 1
    shown = page.locator(f"#missed tbody td:nth-child({column})").all_text_contents()
    assert list(map(float, shown)) == pytest.approx(list(map(float, recalls)), abs=0.51)


def test_curves_keep_their_methods_and_colours(site, visit):
    page = visit(site, "suite-standard/datasets/dataset-2.html")

    def legend():
        keys = page.locator(".legend li").all()
        return {
            key.inner_text().split()[0]: key.locator("path").get_attribute("class") for key in keys
        }

    before, first = legend(), names(page)[0]
    page.get_by_label(f"Draw {first}", exact=True).uncheck()
    choose(page, metric="brier")
    assert legend() == {name: style for name, style in before.items() if name != first}


def test_the_focus_and_a_failure_stay_in_sight(site, visit):
    page = visit(site)
    page.locator("#board tbody a").last.focus()
    for _ in METHODS[1:]:
        page.keyboard.press("Shift+Tab")
        # The sticky header follows a scroll one frame later.
        page.wait_for_function(IS_UNCOVERED, arg=":focus", timeout=5000)
    page.evaluate("scrollTo(0, 99999); byId('trouble').hidden = false")
    page.wait_for_function(IS_UNCOVERED, arg="#trouble", timeout=5000)


def test_the_front_page_leads_to_the_suite_for_a_share_of_positives(make_run, write_site, visit):
    runs = [make_run(["cart", "mlp"], "xy", suite=name) for name in ("real", "rare", "other")]
    shares = sorted(100 * own.n_positive / own.n_rows for own in runs[1].datasets)
    page = visit(write_site(*runs))
    assert f"For {shares[0]:.1f}% to {shares[1]:.1f}%, read rare." in page.inner_text(
        "#by-positives"
    )
    follow(page, "#by-positives a:text('rare')")
    assert page.title().startswith("rare leaderboard")
