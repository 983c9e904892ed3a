// A suite's main page.

let drawnBoard = "";

const TIME_LIMITS = [0.01, 0.1, 1, 10, 100];

function matches({ name, family, seconds }) {
  const wanted = byId("family").value;
  return (
    (!wanted || family === wanted) &&
    (!byId("seconds").value || seconds <= Number(byId("seconds").value)) &&
    name.toLowerCase().includes(asked("name").trim().toLowerCase())
  );
}

function offerFilter(suite) {
  const families = [...new Set(suite.methods.map(({ family }) => family))].filter(Boolean).sort();
  if (byId("filter").hidden) {
    put(
      byId("family"),
      option("", "All"),
      families.map((name) => option(name, capitalised(name))),
    );
    put(
      byId("seconds"),
      option("", "Any time"),
      TIME_LIMITS.map((limit) => option(limit, `${limit} s`)),
    );
  }
  byId("seconds").value = TIME_LIMITS.includes(Number(asked("seconds"))) ? asked("seconds") : "";
  byId("family").value = families.includes(asked("family")) ? asked("family") : "";
  byId("family").disabled = !families.length;
  if (byId("name").value !== asked("name")) byId("name").value = asked("name");
  byId("filter").hidden = false;
}

async function loadRanking(suite, { metric, variant, kind }) {
  const [byVariant, times] = await Promise.all([loadScores(metric), loadTimes(suite, variant)]);
  const ranking = rank(suite, metric, byVariant[variant], variant, kind?.datasets);
  addTimes(ranking, times);
  return { byVariant, ranking, verdict: judge(ranking) };
}

// Like every page, it loads what the view needs and then returns the function that draws it.
async function boardPage(suite, view) {
  const { byVariant, ranking, verdict } = await loadRanking(suite, view);
  const recalls = await loadRecalls(suite);
  return () => {
    showPair(view, ranking);
    // Another pair changes nothing else.
    const wanted = JSON.stringify([viewQuery, ...["family", "name", "seconds"].map(asked), windowWidth]);
    if (wanted === drawnBoard) return;
    drawnBoard = wanted;
    offerFilter(suite);
    const shown = ranking.methods.filter(matches);
    byId("shown").value =
      shown.length < ranking.methods.length
        ? `${shown.length} of ${ranking.methods.length} methods, with their ranks among all`
        : "";
    put(byId("answers"), answerCards(ranking, verdict, byVariant));
    byId("answered").textContent = `These answers are by ${viewText(view, ranking)}.`;
    put(byId("summary"), verdictBox(view, ranking, verdict, byVariant[view.variant].notes));
    put(byId("standings"), standingsTable(ranking, verdict, shown));
    whenOpen("differences", () => differenceDiagram(ranking, verdict));
    whenOpen("heat", () => heatMap(ranking));
    put(byId("frontier"), scoreAgainstTime(view, ranking, shown));
    showGains(view, ranking, byVariant);
    if (byId("swept")) {
      const by = `By ${viewText(view, ranking)}. Each row covers the datasets on which the method has a score at every value. Test rows are never changed.`;
      put(byId("swept"), caption(by), sweepSections(view, ranking, byVariant[view.variant].lines));
    }
    if (byId("missed")) whenOpen("missed", () => recallMatrix(ranking, recalls));
  };
}

function scoreAgainstTime(view, ranking, shown) {
  const points = ranking.methods.filter(({ unbeaten }) => unbeaten !== undefined);
  const lacking = shown.filter(({ unbeaten }) => unbeaten === undefined).map(({ name }) => name);
  if (!points.length) return note("No method has a mean over these datasets.");
  const frontier = points.filter(({ unbeaten }) => unbeaten).sort((a, b) => b.seconds - a.seconds);
  const title = capitalised(metricText(view.metric));
  const up = linearAxis(
    points.map(({ score }) => score),
    title,
  );
  const frame = {
    width: chartWidth(660),
    height: 400,
    across: logAxis(
      points.map(({ seconds }) => Math.max(seconds, 1e-4)),
      "Seconds to fit, on a log scale",
    ),
    up: view.metric.sign > 0 ? up : flipped(up),
    description: "Each method’s score against its time to fit",
  };
  const isFew = shown.length <= 12;
  const named = [
    ...frontier,
    ...points.filter(({ unbeaten, place }) => !unbeaten && (isFew || place === 1)),
  ].filter(matches);
  const look = (method) =>
    `${method.unbeaten ? "unbeaten" : "tied"}${matches(method) ? "" : " faint"}`;
  const drawing = chart(frame, (x, y, box) => [
    svg("path", {
      class: "steps",
      d: frontier
        .map((m, at) => (at ? `V${y(m.score)}H${x(m.seconds)}` : `M${x(m.seconds)} ${y(m.score)}`))
        .join(""),
    }),
    ...[...points]
      .reverse()
      .map((m) =>
        dot(
          x(m.seconds),
          y(m.score),
          look(m),
          `${m.name}: ${scoreText(m.score)} in ${duration(m.seconds)}`,
        ),
      ),
    ...pointLabels(
      named.map(({ name, seconds, score }) => ({ name, x: x(seconds), y: y(score) })),
      box,
      points.map(({ seconds, score }) => ({ x: x(seconds), y: y(score) })),
    ),
  ]);
  const columns = [
    { title: "Unbeaten on both", class: "name", cell: linkTo },
    { title, cell: ({ score }) => scoreText(score) },
    { title: "Seconds to fit", cell: ({ seconds }) => secondsText(seconds) },
  ];
  return [
    caption(
      `By ${viewText(view, ranking)}. Up and to the left is better. No method is both quicker and better than one on the line. `,
      shown.length < ranking.methods.length && "The methods that the ranking’s filter leaves out are faint. ",
      lacking.length > 0 && `Left out, as they have no mean: ${listed(lacking)}.`,
    ),
    el("div", { class: "columns uneven" }, drawing, table(columns, frontier, { id: "unbeaten" })),
  ];
}
