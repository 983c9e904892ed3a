// The verdict, the ranking and the heat map of a suite's page.

const TEST_NAMES = {
  datasets: "Wilcoxon signed-rank test over the datasets",
  rows: "corrected t-test over test rows and splits",
  splits: "corrected resampled t-test over the splits",
};
const AGAINST_FIRST = { better: "worse", tied: "tied", worse: "better" };
const SHADES = 6;
// A longer ranking shows only its first rows, until the reader asks for all.
const [MOST_UNFOLDED, FOLDED_ROWS] = [64, 25];
let isUnfolded = false;

const whyNoTest = ({ given }) =>
  given.tests ? "A single split allows no test." : "One dataset allows no test across datasets.";

function verdictSentences(ranking, verdict) {
  if (!verdict) return ["No method has a complete result in this view, so there is no winner."];
  const { winner, rivals, tied, cheapest, basis } = verdict;
  const level = ranking.ranked.filter(({ place }) => place === 1).map(({ name }) => name);
  const standing =
    ranking.datasets.length > 1
      ? `mean rank ${fixed(winner.meanRank, 2)}`
      : `a score of ${scoreText(winner.values[0])}`;
  const headline =
    level.length > 1
      ? `${listed(level)} share first place, with ${standing}.`
      : `${winner.name} ranks first, with ${standing}.`;
  if (!rivals.length) return [headline, "It is the only method with a result."];
  if (basis === "none") return [headline, whyNoTest(ranking)];
  const worse = rivals.filter(({ lead }) => lead.standing === "better");
  const needed = Math.floor(Math.log2((2 * rivals.length) / ranking.suite.alpha)) + 1;
  const said = [headline];
  if (verdict.isLevel)
    said.push(
      `The evidence cannot separate any of the methods (Friedman’s test, ${pRelation(verdict.overall)}).`,
    );
  else if (!tied.length)
    said.push("The evidence separates it from every other method with a result.");
  else if (tied.length === rivals.length)
    said.push("The evidence cannot separate it from any other method.");
  else
    said.push(
      `The evidence cannot separate it from ${listed(tied.map(({ name }) => name))}. It beats ${counted(worse.length, "other method")}.`,
    );
  if (basis === "datasets" && ranking.datasets.length < needed)
    said.push(`Separating one method from this many takes at least ${needed} datasets.`);
  if (cheapest)
    said.push(
      `Of the closely tied methods, ${cheapest.name} is the quickest to fit (${duration(cheapest.seconds)}).`,
    );
  return said;
}

function verdictBox(view, ranking, verdict, notes) {
  const [headline, ...rest] = verdictSentences(ranking, verdict);
  return [
    el(
      "p",
      { class: "verdict" },
      el("small", {}, `By ${viewText(view, ranking)}`),
      el("b", {}, headline),
      " ",
      rest.join(" "),
    ),
    caption(viewMeaning(view), " ", aimWarning(ranking.suite, view.metric)),
    ...notes
      .map((text) => text.replaceAll(` ${view.metric.name} `, () => ` ${metricText(view.metric)} `))
      .map((text) => note(view.kind ? `Over all datasets: ${text}` : text)),
  ];
}

function standingsTable(ranking, verdict, shown) {
  const { metric, given } = ranking;
  const isTested = verdict && verdict.basis !== "none";
  const behind = ({ lead }) => lead && reversed(lead);
  const rating = ({ at }) => {
    const [centre, low, high] = given.ratings[at] ?? [];
    return low === undefined ? MISSING : [String(centre), el("small", {}, ` ${low} to ${high}`)];
  };
  const standing = (method) =>
    method === verdict.winner ? "first" : (AGAINST_FIRST[method.lead?.standing] ?? MISSING);
  const columns = [
    { title: "#", class: "place", cell: ({ place }) => fixed(place, 0) },
    { title: "Method", class: "name", cell: linkTo },
    { title: "Mean rank", cell: ({ meanRank }) => fixed(meanRank, 2) },
    {
      title: capitalised(metricText(metric)),
      class: "strong",
      cell: ({ score }) => scoreText(score),
    },
    isTested && {
      title: "Against the first",
      class: "left",
      cell: (m) => el("span", { class: `tag ${standing(m)}` }, standing(m)),
    },
    intervalColumn(shown, behind, "Gap to the first, with its 95% interval"),
    {
      title: "Won–tied–lost",
      class: "whole",
      cell: (method) => (method.lead ? recordText(behind(method)) : MISSING),
    },
    isTested && { title: "p", cell: ({ lead }) => pText(lead?.adjusted) },
    given.ratings && { title: "Elo rating", class: "rating", cell: rating },
    { title: "Seconds to fit", cell: ({ seconds }) => secondsText(seconds) },
    shown.some(({ failed }) => failed) && {
      title: "Failed jobs",
      cell: ({ failed }) => (failed ? el("mark", {}, failed) : "0"),
    },
  ];
  if (!shown.length) return note("No method matches the filter.");
  const isFolded = !isUnfolded && shown.length > MOST_UNFOLDED;
  return [
    table(columns, shown, { id: "board", ...(isFolded && { look: "folded", most: FOLDED_ROWS }) }),
    isFolded && el("button", { id: "unfold", click: unfold }, `Show all ${shown.length} methods`),
    caption(
      "Methods are ranked on each dataset by their mean over its splits. A method with a failed job ranks last there, and has no means. ",
      `A negative gap is worse than the first method. Won–tied–lost counts ${given.tests ? "splits" : "datasets"} against it. `,
      isTested &&
        `Tied means that the difference could be chance: p, from a ${TEST_NAMES[verdict.basis]} with Holm’s correction, is 0.05 or more. `,
      given.ratings &&
        "In Elo ratings, 400 points are odds of ten to one; each has its 95% interval.",
    ),
  ];
}

function unfold() {
  const [body] = byId("board").tBodies;
  body.unfold();
  isUnfolded = true;
  byId("board").classList.remove("folded");
  byId("unfold").remove();
  body.rows[FOLDED_ROWS].querySelector("a").focus();
}

function differenceDiagram(ranking, verdict) {
  if (ranking.ranked.length < 2) return note("This needs two ranked methods.");
  if (!verdict || verdict.basis === "none")
    return note(verdict ? whyNoTest(ranking) : "No method has a result.");
  return [
    caption(
      "Methods that one bar crosses cannot be told apart at the 5% level. Holm’s correction covers every pair here, so this is stricter than the table. ",
      known(verdict.overall) &&
        `Friedman’s test of any difference at all gives ${pRelation(verdict.overall)}.`,
    ),
    criticalDifference(ranking.ranked, groups(ranking)),
  ];
}

function heatMap({ suite, datasets, ranked }, shown) {
  const shade = (rank) =>
    Math.min(SHADES - 1, Math.floor((SHADES * (rank - 1)) / Math.max(ranked.length - 1, 1)));
  const columns = datasets.map((dataset, at) => ({
    title: linkTo(suite.datasets[dataset]),
    cell: ({ values }) =>
      known(values[at]) ? scoreText(values[at]).replace(/^(-?)0\./, "$1.") : "×",
    classOf: ({ values, ranks }) => (known(values[at]) ? `shade-${shade(ranks[at])}` : "lost"),
  }));
  const key = range(SHADES).map((at) => el("i", { class: `shade-${at}` }));
  return [
    caption(
      "Mean scores, shaded by rank within the dataset: ",
      el("span", { class: "key" }, "best ", key, " worst."),
      " × marks a failed job or a missing score.",
    ),
    table(
      [{ title: "Method", class: "name", cell: linkTo }, ...columns],
      shown.filter(({ isRanked }) => isRanked),
      { look: "matrix" },
    ),
  ];
}
