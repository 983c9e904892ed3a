from itertools import combinations

import numpy as np
import pandas as pd
import pytest
import scikit_posthocs
from scipy import stats
from sklearn.linear_model import LogisticRegression

from imbench.ranking.comparison import compare
from imbench.ranking.differences import datasets_needed
from imbench.ranking.evidence import Evidence, weigh
from imbench.ranking.grid import Grid
from imbench.ranking.ratings import ratings
from imbench.ranking.significance import friedman, wilcoxon
from imbench.ranking.wording import fixed


@pytest.fixture
def compared(table):
    def build(by_method):
        return compare(Grid(table(by_method), "tuned"), metric="m", greater_is_better=True)

    return build


def needs_exact_ties():
    pytest.importorskip("scipy", "1.15", reason="earlier versions approximate a test with ties")


def awkward(seed, n_datasets):
    """Scores with ties, failures and an unbeaten method; and the same with NaN for a failure."""
    values = np.random.default_rng(seed).integers(0, 8, (5, n_datasets)) + np.arange(5.0)[:, None]
    values[4] += 20
    values[2, :2] = values[3, 1] = np.nan
    frame = pd.DataFrame(values.T, columns=list("abcde"))
    return frame.astype(object).where(frame.notna(), "failed").to_dict("list"), frame


@pytest.mark.parametrize(
    ("n", "tied"), [(2, 0), (9, 0), (22, 0), (50, 0), (51, 0), (2, 1), (5, 1), (9, 1), (80, 1)]
)
def test_wilcoxon_agrees_with_scipy(n, tied):
    differences = np.random.default_rng(n).normal(1, 3, (3, n))
    if tied:
        needs_exact_ties()
        differences = differences.round()
    expected = [stats.wilcoxon(row).pvalue for row in differences]
    assert wilcoxon(differences) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(3))
def test_wilcoxon_with_ties_agrees_with_trying_every_sign(seed):
    differences = np.random.default_rng(seed).normal(1, 3, 18).round()
    nonzero = differences[differences != 0]
    ranks = stats.rankdata(np.abs(nonzero))
    signs = 2 * (np.arange(2 ** len(ranks))[:, None] >> np.arange(len(ranks)) & 1) - 1
    expected = np.mean(np.abs(signs @ ranks) >= abs(np.sign(nonzero) @ ranks))
    assert wilcoxon(differences[None]) == pytest.approx(expected)


def test_wilcoxon_stays_exact_with_ties_up_to_50_datasets():
    assert wilcoxon(np.arange(22.0)[None]) == 2 / 2**21
    # Differences of one size make it the sign test.
    equal_sizes = np.repeat([1.0, -1.0, 0.0], [35, 15, 4])
    assert wilcoxon(equal_sizes[None]) == pytest.approx(stats.binomtest(35, 50).pvalue)


def test_wilcoxon_ignores_rounding_error_and_accepts_identical_methods():
    steps = np.array([[1, 1, -1, 2, 2, -2, 3, 1]])
    base = np.linspace(0.1, 0.8, 8)
    assert wilcoxon((base + steps / 10) - base) == wilcoxon(steps.astype(float))
    assert wilcoxon(np.zeros((1, 5))) == wilcoxon(np.zeros((1, 20))) == 1


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_friedman_and_holm_agree_with_scipy_and_scikit_posthocs(compared, seed):
    by_method, frame = awkward(seed, 8)
    comparison = compared(by_method)
    evidence = weigh(comparison, test_share=0.25)
    expected = stats.friedmanchisquare(*frame.fillna(-1).to_numpy().T)
    assert friedman(comparison.ranks) == pytest.approx((expected.statistic, expected.pvalue))
    assert evidence.friedman_p == pytest.approx(expected.pvalue)

    needs_exact_ties()
    worst_for_failures = frame.T.fillna(frame.min(axis=1)).T.melt()
    adjusted = scikit_posthocs.posthoc_wilcoxon(
        worst_for_failures, "value", "variable", p_adjust="holm"
    )
    order = comparison.methods
    assert evidence.p_values == pytest.approx(adjusted.loc[order, order].to_numpy())


def test_corrected_t_test_is_a_paired_t_test_with_a_wider_error(compared):
    first, second = np.random.default_rng(0).normal([[0.8], [0.75]], 0.03, (2, 10))
    evidence = weigh(compared({"a": [list(first)], "b": [list(second)]}), test_share=0.25)
    t = stats.ttest_rel(first, second).statistic / np.sqrt(1 + 10 * 0.25)
    assert evidence.p_values[0, 1] == pytest.approx(2 * stats.t.sf(abs(t), 9))
    assert evidence.friedman_p is None


def test_identical_methods_are_not_separated(compared):
    for values in ([0.5, 0.6, 0.7], [[0.5, 0.6, 0.7]], [0.5], ["failed"] * 2):
        evidence = weigh(compared(dict.fromkeys("abc", values)), test_share=1)
        assert (evidence.p_values == 1).all()
        assert evidence.groups == [(0, 2)]


def test_a_failure_loses_even_to_the_worst_score(compared):
    comparison = compared(
        {"a": [0.9, 0.1, 0.5, "failed", 0.9], "b": [0.1, "failed", 0.5, "failed", 1.0]}
    )
    assert comparison.methods == ["a", "b"]
    assert comparison.wins.tolist() == [[0, 2], [1, 0]]
    assert comparison.ties[0, 1] == 2


@pytest.mark.parametrize("seed", range(20))
def test_groups_are_the_longest_runs_without_a_separated_pair(seed):
    apart = np.triu(np.random.default_rng(seed).random((8, 8)) < 0.25, 1)
    apart |= apart.T
    runs = [(a, b) for a, b in combinations(range(8), 2) if not apart[a : b + 1, a : b + 1].any()]
    longest = [r for r in runs if not any(s != r and s[0] <= r[0] and r[1] <= s[1] for s in runs)]
    assert Evidence(0.001, np.where(apart, 0.01, 0.5)).groups == longest
    assert Evidence(0.2, np.where(apart, 0.01, 0.5)).groups == [(0, 7)]


@pytest.mark.parametrize("n_methods", [2, 3, 10])
def test_datasets_needed_is_where_a_clean_sweep_becomes_significant(compared, n_methods):
    def separated(n):
        sweep = {f"m{gain}": list(gain * np.arange(1.0, n + 1)) for gain in range(n_methods)}
        return weigh(compared(sweep), test_share=1).separated.any()

    needed = datasets_needed(n_methods * (n_methods - 1) // 2)
    assert separated(needed)
    assert not separated(needed - 1)


def logistic_ratings(frame):
    """Bradley–Terry as a logistic regression with one row per game."""
    players, games = np.eye(frame.shape[1]), []
    values = frame.fillna(-1).to_numpy()
    for i, j in combinations(range(len(players)), 2):
        results = [(1.0, (np.sign(row[i] - row[j]) + 1) / 2) for row in values]
        for weight, won in [*results, (1 / (len(players) - 1), 0.5)]:
            x = players[i] - players[j]
            games += [(x, 1, weight * won), (x, 0, weight * (1 - won))]
    x, y, weights = map(np.array, zip(*games, strict=True))
    model = LogisticRegression(C=1e12, fit_intercept=False, tol=1e-12, max_iter=10_000)
    strength = model.fit(x, y, weights).coef_[0]
    return pd.Series(1000 + 400 * (strength - strength.mean()) / np.log(10), frame.columns)


@pytest.mark.parametrize("seed", range(4))
def test_ratings_agree_with_logistic_regression(compared, seed):
    by_method, frame = awkward(seed, 12)
    rated = ratings(compared(by_method))
    assert rated["rating"].to_dict() == pytest.approx(logistic_ratings(frame).to_dict(), abs=0.05)
    assert rated.index[0] == "e"
    assert np.isfinite(rated.to_numpy()).all()
    assert ((rated["low"] <= rated["rating"]) & (rated["rating"] <= rated["high"])).all()


def test_ratings_of_a_strict_order_converge(compared):
    frame = pd.DataFrame(np.tile(np.arange(12.0), (40, 1))).add_prefix("m")
    rated = ratings(compared(frame.to_dict("list")))
    assert rated["rating"].to_dict() == pytest.approx(logistic_ratings(frame).to_dict(), abs=1)


def test_rating_intervals_resample_datasets(compared):
    comparison = compared({"a": [1.0] * 70 + [0.0] * 30, "b": [0.5] * 100})
    rated = ratings(comparison)
    wins = stats.binom.ppf([0.025, 0.975], 100, 0.7)
    expected = 1000 + 200 * np.log10((wins + 0.5) / (100.5 - wins))
    assert rated.loc["a", ["low", "high"]].tolist() == pytest.approx(expected, abs=10)
    assert rated.equals(ratings(comparison))
    assert ratings(compared({"a": [[0.9, 0.8]], "b": [[0.5, 0.6]]}))["low"].isna().all()


def test_the_last_bit_does_not_change_a_printed_number():
    assert {fixed(np.nextafter(0.8125, side), 3) for side in (0, 1)} == {"0.812"}
    assert fixed(-1e-17, 3) == "0.000"
