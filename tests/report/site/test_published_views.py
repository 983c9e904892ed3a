"""In every view of every published suite, the sentences and tags agree with the figures."""

from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

BOARD = Path(__file__).parents[3] / "leaderboard"
CONTRADICTIONS = """async () => {
    const [suite, found] = [await load(page.outline), []];
    let views = 0;
    for (const metric of suite.metrics) for (const variant of VARIANTS)
    for (const kind of [undefined, ...suite.kinds]) {
        const { ranking, verdict, byVariant } = await loadRanking(suite, { metric, variant, kind });
        if (!verdict) continue;
        views++;
        const where = [metric.name, variant, kind?.label];
        const check = (holds, what) => holds || found.push([...where, what]);
        const { winner, rivals, tied, cheapest, basis } = verdict;
        const text = verdictSentences(ranking, verdict).join(" ");
        const [best] = choiceAnswer(ranking, verdict), [sure] = certaintyAnswer(ranking, verdict);
        check(text.startsWith(winner.name) && winner.place === 1, "the winner");
        check(best === (ranking.ranked.find((m) => !m.isBlend) ?? winner).name, "the first card");
        const isClear = rivals.length > 0 && rivals.every(({ lead }) => lead.adjusted < 0.05);
        check(text.includes("from every other") === isClear, "separated from all");
        check(!sure.includes("clearly") || isClear, "clearly ahead");
        check(ranking.datasets.length >= 6 || !tied.length, "tied on few datasets");
        for (const { lead: { standing, adjusted } } of rivals)
            check(standing === "untested" || (standing === "tied") === adjusted >= 0.05, "a tag");
        const price = metric.sign * (winner.score - cheapest?.score);
        check(!(price > 0.021 * Math.abs(winner.score)), "the quick one");
        if (kind || variant !== "thresholded") continue;
        const score = (name) => ranking.methods.find((method) => method.name === name).score;
        for (const { kind, method, base, gain } of effects(ranking, byVariant, false)) {
            const gap = metric.sign * (score(method) - score(base));
            check(metric.ofLabels || ["tuning", "remedy"].includes(kind), "a threshold's effect");
            if (kind === "remedy" && known(gap) && (metric.ofLabels || suite.variant === variant))
                check(Math.abs(gap - gain.mean) < 1e-6, "a remedy");
        }
    }
    return [views, found.slice(0, 5)];
}"""


@pytest.mark.parametrize("page", sorted(path.name for path in BOARD.glob("suite-*.html")))
def test_no_sentence_contradicts_its_table(visit, page):
    views, contradictions = visit(BOARD, page).evaluate(CONTRADICTIONS)
    assert views > 20 and contradictions == []
