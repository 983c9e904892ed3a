"""The model report in a browser: on A4 paper and on a phone, nothing may be cut off."""

import numpy as np
import pandas as pd
import pytest

import imbench

pytestmark = pytest.mark.slow

LONG = "months_since_the_most_recent_delinquency_on_any_revolving_account_of_the_applicant"
# A4 less its margins, in CSS pixels.
MEDIA = {"print": 680, "screen": 375}
CUT_OFF = """() => [...document.querySelectorAll("body *:not(svg *)")].filter((node) => {
    const box = node.getBoundingClientRect();
    const isClipped = getComputedStyle(node).overflowX !== "visible"
        && node.scrollWidth > node.clientWidth + 1;
    return box.width > 1 && (box.left < 0 || box.right > innerWidth + 1 || isClipped);
}).map((node) => node.outerHTML.slice(0, 80))"""


@pytest.fixture(scope="module", params=[2, 9])
def report(request, tmp_path_factory):
    rng, classes = np.random.default_rng(0), request.param
    codes = rng.integers(classes, size=1800)
    labels = np.array([f"referred_to_the_regional_underwriting_desk_{n}" for n in range(classes)])
    table = pd.DataFrame({LONG: codes + rng.normal(size=1800), "age": rng.integers(18, 80, 1800)})
    table["status"] = labels[codes]
    options = {"methods": "logistic", "trials": 1, "jobs": 1, "verbose": False}
    model = imbench.fit(table[:900], target="status", **options)
    later = table[900:].assign(**{LONG: table[LONG] + 2})
    path = tmp_path_factory.mktemp("report") / "report.html"
    imbench.evaluate(model, later, by=["age", LONG], against=model, to=path)
    return path, labels


@pytest.mark.parametrize("medium", MEDIA)
def test_nothing_is_cut_off(report, medium, tab):
    path, labels = report
    tab.emulate_media(media=medium)
    tab.set_viewport_size({"width": MEDIA[medium], "height": 900})
    tab.goto(path.as_uri())
    assert tab.evaluate(CUT_OFF) == []
    shown = tab.inner_text("body")
    assert all(name in shown for name in [LONG, *labels])
    assert "have drifted" in shown[:1000]
    if medium == "print":
        assert tab.pdf(path=path.with_suffix(".pdf"), format="A4").count(b"/Type /Page\n") > 1
