import numpy as np
import pytest
from scipy import stats

from imbench.errors import InputError
from imbench.ranking.comparison import compare
from imbench.ranking.grid import Grid
from imbench.ranking.sentences import sentences
from imbench.ranking.verdict import judge


def decide(scores, against=None, greater_is_better=True):
    grid = Grid(scores, "tuned")
    comparison = compare(grid, metric="m", greater_is_better=greater_is_better)
    return grid, comparison, judge(grid, comparison, test_share=0.25, against=against)


def say(scores, **options):
    return " ".join(sentences(*decide(scores, **options), metric="m"))


def test_one_dataset_gets_the_corrected_interval(table):
    best, near = [0.80, 0.85, 0.78, 0.83, 0.84], [0.81, 0.80, 0.79, 0.80, 0.82]
    text = say(table({"best": [best], "near": [near], "far": [[0.5, 0.52, 0.5, 0.51, 0.5]]}))
    lead = np.subtract(best, near)
    error = np.sqrt((1 / 5 + 0.25) * lead.var(ddof=1))
    low, high = stats.t.interval(0.95, 4, lead.mean(), error)
    assert text.startswith("best ranks first, with m 0.820.")
    assert f"over near in m is 0.016 on average (95% interval {low:.3f} to {high:.3f})" in text
    assert "75.0% of the positives (recall) and clears 90.0% of the negatives" in text
    assert "cannot separate best from near (corrected resampled t-test" in text


def test_a_smaller_loss_is_a_positive_lead(table):
    text = say(table({"a": [[0.3, 0.31]], "b": [[0.1, 0.11]]}), greater_is_better=False)
    assert "b ranks first, with m 0.105. The lead of b over a in m is 0.200" in text


def steady(n_datasets):
    steps = np.arange(1, n_datasets + 1) / 100
    return {name: (0.2 + gain * steps).tolist() for gain, name in enumerate("cba")}


@pytest.mark.parametrize(
    ("by_method", "expected"),
    [
        (steady(7), "separates a from every other method"),
        (steady(6), "Too few datasets to tell: a test against 2 rivals needs at least 7"),
        (
            {"a": [0.7, 0.6, 0.5] * 3, "b": [0.6, 0.5, 0.7] * 3, "c": [0.5, 0.7, 0.6] * 3},
            "cannot separate any of the methods (Friedman's test, p = 1.00)",
        ),
        ({"a": [0.6, 0.6, 0.1], "b": [0.5, 0.5, 0.9]}, "ranks count wins, not their size"),
        ({"a": [0.9], "b": [0.5]}, "one split cannot show how uncertain"),
        ({"a": [[0.5, 0.6]], "b": [[0.5, 0.6]]}, "a and b share first place"),
        ({"a": [[0.5, 0.6]]}, "a is the only method with a result"),
        ({"a": [[0.5, 0.6]], "b": [[0.9, "failed"]]}, "1 job of b failed"),
        ({"a": [0.9, 0.9, "failed"], "b": [0.5] * 3}, "on the datasets it finished"),
        ({"a": ["failed"], "b": ["failed"]}, "no winner"),
        ({"a": [np.nan], "b": [np.nan]}, "no winner"),
        ({}, "no winner"),
    ],
)
def test_the_verdict_says_what_the_evidence_allows(table, by_method, expected):
    text = say(table(by_method))
    assert expected in text
    assert "nan" not in text


@pytest.fixture
def field(table):
    rng = np.random.default_rng(0)
    levels = {"best": 0.80, "near": 0.798, "far": 0.7, "last": 0.6}
    scores = table({name: list(rng.normal(level, 0.02, 12)) for name, level in levels.items()})
    seconds = scores["method"].map({"best": 9.0, "near": 0.5, "far": 0.1, "last": 0.1})
    return scores.assign(fit_seconds=seconds)


def test_the_family_is_the_rivals_of_the_winner(field):
    verdict = decide(field)[2]
    by_method = field.pivot(index="dataset", columns="method", values="m")
    leads = {name: by_method["best"] - by_method[name] for name in ("near", "far", "last")}
    raw = [stats.wilcoxon(lead).pvalue for lead in leads.values()]
    assert [lead.p_value for lead in verdict.rivals.values()] == pytest.approx(raw)
    assert verdict.rivals["far"].adjusted_p == pytest.approx(3 * 2 / 2**12)
    expected = stats.ttest_1samp(leads["far"], 0).confidence_interval()
    assert (verdict.rivals["far"].low, verdict.rivals["far"].high) == pytest.approx(expected)
    assert (verdict.tied, verdict.worse, verdict.cheapest) == (["near"], ["far", "last"], "near")
    assert "near is the quickest to fit (500.0 ms, against 9.0 s for best)" in say(field)
    assert f"far by {leads['far'].mean():.3f} ({expected[0]:.3f} to" in say(field)


def test_too_few_datasets_tie_nobody(field):
    verdict = decide(field[field["dataset"].isin(field["dataset"].unique()[:5])])[2]
    assert not verdict.tied and {"far", "last"} <= set(verdict.untested)


def test_a_wide_interval_does_not_make_a_quick_method_close(table):
    scores = table({"best": [0.8] * 8, "quick": [0.85, 0.1, 0.85, 0.2, 0.85, 0.3, 0.7, 0.6]})
    verdict = decide(scores.assign(fit_seconds=scores["method"].map({"best": 9, "quick": 1})))[2]
    assert verdict.tied == ["quick"] and verdict.cheapest is None


def test_a_named_method_has_rivals_on_both_sides(field):
    verdict = decide(field, "far")[2]
    assert (verdict.better, verdict.tied, verdict.worse) == (["best", "near"], [], ["last"])
    text = say(field, against="far")
    assert text.startswith("far has rank 3 of 4")
    assert f"Better than far: best by {-verdict.rivals['best'].mean:.3f} (0." in text


def test_a_method_without_a_result_cannot_be_named(table):
    with pytest.raises(InputError, match="'b' has no score"):
        decide(table({"a": [0.5], "b": ["failed"]}), "b")


def test_a_method_is_compared_where_it_applies(table):
    scores = table({"a": [0.5] * 4, "b": [0.4] * 4, "c": [0.7, 0.7, "failed", "n/a"]})
    lead = decide(scores)[2].rivals["c"]
    assert (lead.wins, lead.ties, lead.losses) == (1, 0, 2)
    assert lead.mean == pytest.approx((-0.2 - 0.2 + 0.1) / 3)
    assert say(scores, against="c").startswith("c has no rank")
