// The verdict, the ranking and the heat map of a suite's page.

const AGAINST_FIRST = { better: "worse", tied: "tied", worse: "better", untested: "too few" };
const SHADES = 6;
// A longer ranking shows only its first rows, until the reader asks for all.
const [MOST_UNFOLDED, FOLDED_ROWS] = [64, 25];
let isUnfolded = false;

// What the chosen datasets are, and what a model has to beat on them.
function viewContext({ kind, metric }, { suite, datasets }) {
  const own = datasets.map((at) => suite.datasets[at]);
  if (!own.length) return "";
  const ratios = own.map(({ ratio }) => ratio);
  const span = [...new Set([Math.min(...ratios), Math.max(...ratios)])].join(" to ");
  const share = mean(own.map((dataset) => dataset.share));
  const { rarer } = suite;
  return caption(
    kind ? `These datasets are ${namesOf(own)}. ` : "",
    `Their imbalance ratios are ${span}. `,
    metric.cost &&
      `Flagging no one costs ${scoreText(metric.cost * share)} a row, and flagging everyone ${scoreText(1 - share)}. `,
    rarer && [
      el("a", { href: page.root + rarer.page }, `The suite ${rarer.name}`),
      ` has ${counted(rarer.datasets, "dataset")} with ratios of ${rarer.ratios.join(" to ")}.`,
    ],
  );
}

function verdictBox(view, ranking, verdict, notes) {
  const [first, ...rest] = verdictSentences(ranking, verdict);
  return [
    el(
      "p",
      { class: "verdict" },
      el("small", {}, `By ${viewText(view, ranking)}`),
      el("b", {}, first),
      " ",
      rest.join(" "),
    ),
    caption(viewMeaning(view), " ", aimWarning(ranking.suite, view.metric)),
    viewContext(view, ranking),
    ...notes
      .map((text) => text.replaceAll(` ${view.metric.name} `, () => ` ${metricText(view.metric)} `))
      .map((text) => note(view.kind ? `Over all datasets: ${text}` : text)),
  ];
}

function standingsTable(ranking, verdict, shown) {
  const { metric, given } = ranking;
  const isTested = verdict && verdict.basis !== "none" && verdict.untested.length < verdict.rivals.length;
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
    {
      title: capitalised(metricText(metric)),
      class: "strong",
      cell: ({ score }) => scoreText(score),
    },
    { title: "Mean rank", cell: ({ meanRank }) => fixed(meanRank, 2) },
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
    isTested && { title: "p", cell: ({ lead }) => testedP(lead) },
    given.ratings && { title: "Elo rating", class: "rating", cell: rating },
    { title: "Seconds to fit", cell: ({ seconds }) => secondsText(seconds) },
    { title: "Seconds to predict", cell: ({ predictSeconds }) => secondsText(predictSeconds) },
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
        `Tied means that the difference could be chance: p, from a ${say(verdict.basis)} with Holm’s correction, is 0.05 or more. `,
      isTested && known(verdict.overall) && "No p is below that of Friedman’s test of any difference at all. ",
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
  const [count, pairs] = [ranking.datasets.length, (ranking.ranked.length * (ranking.ranked.length - 1)) / 2];
  const needed = datasetsNeeded(pairs, ranking.suite);
  if (count > 1 && count < needed) return note(say("too few", { rivals: "all pairs", needed }));
  return [
    caption(
      "Methods that one bar crosses cannot be told apart at the 5% level. Holm’s correction covers every pair here, so this is stricter than the table. ",
      known(verdict.overall) &&
        `Friedman’s test of any difference at all gives ${pRelation(verdict.overall)}.`,
    ),
    criticalDifference(ranking.ranked, groups(ranking)),
  ];
}

function heatMap({ suite, datasets, ranked }) {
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
      ranked,
      { look: "matrix" },
    ),
  ];
}
