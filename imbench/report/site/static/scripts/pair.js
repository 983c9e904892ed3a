// Any two methods side by side, in the chosen view.

function showPair(view, ranking) {
  const { finished } = ranking;
  const named = (key) => finished.find(({ name }) => name === asked(key));
  const first = named("first") ?? finished.find((method) => method !== named("second"));
  const second = named("second") ?? finished.find((method) => method !== first);
  const lacking = ["first", "second"].filter((key) => asked(key) && !named(key)).map(asked);
  const names = finished.map(({ name }) => name).sort();
  for (const [key, method] of Object.entries({ first, second })) {
    const select = byId(key);
    const isCurrent =
      select.length === names.length && names.every((name, at) => select[at].value === name);
    if (!isCurrent)
      put(
        select,
        names.map((name) => option(name)),
      );
    select.value = method?.name;
  }
  const isPair = first && second && first !== second;
  byId("by-dataset").hidden = !isPair;
  if (!isPair) return put(byId("sides"), note("Choose two different methods that have a result."));

  const lead = pair(ranking, first, second);
  const rows = ranking.datasets.map((dataset, at) => ({
    ...ranking.suite.datasets[dataset],
    scores: [first.values[at], second.values[at]],
    gap: first.signed[at] - second.signed[at],
  }));
  put(
    byId("sides"),
    lacking.length && note(`In this view there is no result for ${listed(lacking)}.`),
    el(
      "div",
      { class: "columns" },
      el("div", {}, pairVerdict(view, ranking, first, second, lead)),
      el("div", {}, pairChart(view, rows, first, second)),
    ),
  );
  whenOpen("by-dataset", () => {
    const sorted = [...rows].sort((a, b) => known(b.gap) - known(a.gap) || ascending(b.gap, a.gap));
    const scores = [first, second].map(({ name }, at) => ({
      title: name,
      cell: (row) => scoreText(row.scores[at]),
    }));
    const gaps = intervalColumn(
      rows,
      ({ gap }) => ({ mean: gap, low: NaN, standing: outcome(gap) }),
      `Lead of ${first.name}`,
    );
    return table([{ title: "Dataset", class: "name", cell: linkTo }, ...scores, gaps], sorted, {
      look: "narrow",
    });
  });
}

const outcome = (gap) => (gap > 0 ? "better" : gap < 0 ? "worse" : "tied");

function pairVerdict(view, ranking, first, second, lead) {
  const basis = ranking.given.tests?.basis ?? (ranking.datasets.length > 1 ? "datasets" : "none");
  const conclusion =
    basis === "none"
      ? whyNoTest(ranking)
      : ({
          untested: say("too few", { rivals: "1 rival", needed: datasetsNeeded(1, ranking.suite) }),
          tied: `The evidence cannot separate ${first.name} from ${second.name}.`,
        }[lead.standing] ?? `${first.name} is ${lead.standing} than ${second.name}.`);
  const facts = {
    Wins: lead.wins,
    Ties: lead.ties,
    Losses: lead.losses,
    "Mean lead": signedText(lead.mean),
    "95% interval": intervalText(lead),
    "p-value": basis === "none" ? MISSING : testedP(lead),
  };
  return [
    el(
      "p",
      { class: "verdict" },
      el("small", {}, `By ${viewText(view, ranking)}`),
      el("b", {}, conclusion),
    ),
    factList(facts),
    caption(
      `Wins, ties and losses count ${ranking.given.tests ? "splits" : "datasets"} for ${first.name}, and a positive lead is in its favour. `,
      basis !== "none" &&
        `The p-value is from a ${say(basis)}. It is for this pair alone, so it can be smaller than the ranking’s, which allows for the many comparisons. `,
      (first.failed || second.failed) > 0 &&
        "A method loses a dataset on which it failed, and takes the worst score there.",
    ),
  ];
}

function factList(facts) {
  return el(
    "dl",
    { class: "facts" },
    Object.entries(facts).map(([name, value]) =>
      el("div", {}, el("dt", {}, name), el("dd", {}, String(value))),
    ),
  );
}

function pairChart({ metric }, rows, first, second) {
  const points = rows.filter(({ scores }) => scores.every(known));
  if (!points.length) return [];
  const axis = ({ name }) =>
    linearAxis(
      points.flatMap(({ scores }) => scores),
      shortName(name),
    );
  const width = chartWidth(420);
  const frame = {
    width,
    height: width,
    across: axis(second),
    up: axis(first),
    description: "The two methods’ scores on each dataset",
  };
  const widest = [...points]
    .sort((a, b) => Math.abs(b.gap) - Math.abs(a.gap))
    .slice(0, 4)
    .filter(({ gap }) => gap);
  const drawing = chart(frame, (x, y, box) => [
    svg("path", { class: "axis", d: `M${box.left} ${box.bottom}L${box.right} ${box.top}` }),
    ...points.map(({ name, scores, gap }) =>
      dot(
        x(scores[1]),
        y(scores[0]),
        outcome(gap),
        `${name}: ${scores.map(scoreText).join(" against ")}`,
      ),
    ),
    ...pointLabels(
      widest.map(({ name, scores }) => ({ name, x: x(scores[1]), y: y(scores[0]) })),
      box,
      points.map(({ scores }) => ({ x: x(scores[1]), y: y(scores[0]) })),
    ),
  ]);
  return [
    drawing,
    caption(
      `Each dot is a dataset. ${metric.sign > 0 ? "Above" : "Below"} the line, ${first.name} does better.`,
    ),
  ];
}
