import numpy as np
import pytest
from scipy import stats

from imbench.ranking.verdict import verdict


def say(scores, **options):
    defaults = {"metric": "m", "variant": "tuned", "greater_is_better": True, "test_share": 0.25}
    return verdict(scores, **defaults | options)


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
        (steady(6), "3 pairs of methods; it needs at least 7 datasets"),
        (steady(2), "cannot separate any of the methods (Friedman's test, p = 0.14)"),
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
