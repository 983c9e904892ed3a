// A dataset's page.

const RATES = {
  recall: "Positives caught, %",
  specificity: "Negatives cleared, %",
  accuracy: "All rows right, %",
};
const CURVE_UNITS = 10000;
const FIRST_CURVES = 4;

async function datasetPage(suite, view) {
  const { metric, variant } = view;
  const at = suite.datasets.findLastIndex(({ name }) => name === page.name);
  if (at < 0) return () => put(byId("summary"), note("No method has a result on this dataset."));
  const classes = JSON.parse(page.classes);
  // Rates are stored at the suite's own threshold, so they do not describe another cost ratio.
  const rates =
    classes.length === 2 && !metric.cost ? Object.keys(RATES) : metric.cost ? [] : ["accuracy"];
  const beside = [...rates, "average_precision"]
    .map((wanted) => suite.metrics.find(({ name }) => name === wanted))
    .filter(Boolean);
  const [details, scores, ...others] = await Promise.all([
    load(page.details),
    ...[metric, ...beside].map(loadScores),
  ]);
  const ranking = rank(suite, metric, scores[variant], variant, [at]);
  const own = new Map(
    details.lines
      .filter(([name]) => name === page.name)
      .map(([, method, ...rest]) => [method, rest]),
  );
  for (const method of ranking.methods) {
    const [packed, recalls] = own.get(method.name) ?? [];
    method.curve =
      packed && Array.from(new Uint16Array(bytesOf(packed)), (units) => units / CURVE_UNITS);
    method.recalls = recalls?.[VARIANTS.indexOf(variant)];
  }
  const columns = beside.flatMap(({ name, label }, which) => {
    const value = (method) => others[which][variant].lines[at].values[method.at];
    if (name in RATES) return { title: RATES[name], cell: (method) => percent(value(method)) };
    return name === metric.name
      ? []
      : { title: capitalised(label), cell: (method) => scoreText(value(method)) };
  });
  const recalls =
    classes.length > 2
      ? classes.map(([name], which) => ({
          title: `Recall of “${name}”, %`,
          cell: (m) => percent(m.recalls?.[which]),
        }))
      : [];
  return () => showDataset(view, ranking, [...recalls, ...columns], classes);
}

// The names of the drawn methods, each at the place of its line's style. They last from view to
// view, and a gap is left where one was taken away, so that the others keep their colours.
let firstCurves = null;

function curveSlots(drawable) {
  firstCurves ??= drawable.slice(0, FIRST_CURVES).map(({ name }) => name);
  return address.has("curve") ? address.getAll("curve") : [...firstCurves];
}

function rememberCurves(slots) {
  address.delete("curve");
  for (const name of slots) address.append("curve", name);
  history.replaceState(null, "", `${location.pathname}?${address}`);
  drawnQuery = location.search;
}

function showDataset(view, ranking, columns, classes) {
  const winners = ranking.finished.filter(({ place }) => place === 1);
  const drawable = ranking.methods.filter(({ curve }) => curve);
  const slots = curveSlots(drawable);
  const chance =
    classes.length > 2 ? 1 / classes.length : classes[1][1] / (classes[0][1] + classes[1][1]);
  const draw = () => {
    const lines = slots.map((name) => drawable.find((method) => method.name === name));
    put(byId("drawing"), curveChart(lines, winners, chance));
  };
  const tick = (method) => {
    const change = ({ target }) => {
      const at = slots.indexOf(target.checked ? "" : method.name);
      slots[at < 0 ? slots.length : at] = target.checked ? method.name : "";
      rememberCurves(slots);
      keepingPlace(draw);
    };
    return (
      method.curve &&
      el("input", {
        type: "checkbox",
        checked: slots.includes(method.name),
        "aria-label": `Draw ${method.name}`,
        change,
      })
    );
  };
  const conclusion = winners.length
    ? `${listed(winners.map(({ name }) => name))} ${winners.length > 1 ? "win" : "wins"} here, with ${scoreText(winners[0].score)}.`
    : "No method has this metric on this dataset.";
  const caveat =
    winners.length > 0 && " This is a mean over the splits, and a small lead may be chance.";
  const by = `By ${metricText(view.metric)}, ${view.variant} variant`;
  put(
    byId("summary"),
    el("p", { class: "verdict" }, el("small", {}, by), el("b", {}, conclusion), caveat),
    caption(viewMeaning(view)),
  );
  const leading = [
    { title: "#", class: "place", cell: ({ meanRank }) => rankText(meanRank) },
    { title: "Method", class: "name", cell: linkTo },
    {
      title: capitalised(metricText(view.metric)),
      class: "strong",
      cell: ({ score }) => scoreText(score),
    },
    { title: "Draw", cell: tick },
  ];
  const failed = ranking.methods.some((m) => m.failed) && {
    title: "Failed jobs",
    cell: (m) => (m.failed ? el("mark", {}, m.failed) : "0"),
  };
  put(
    byId("methods"),
    caption(`Means over the splits, for the ${view.variant} variant.`),
    table([...leading, ...columns, failed], ranking.methods, { id: "board" }),
  );
  draw();
}

function curveChart(slots, winners, chance) {
  const methods = slots.filter(Boolean);
  if (!methods.length) return note("No curve is chosen.");
  const frame = {
    width: chartWidth(660),
    height: 380,
    across: linearAxis([0, 1], "Recall"),
    up: linearAxis([chance, ...methods.flatMap(({ curve }) => curve)], "Precision"),
    description: "Precision against recall",
  };
  const style = (method) => slots.indexOf(method) % LINE_STYLES;
  const drawing = chart(frame, (x, y) => {
    const path = ({ curve }) =>
      `M${curve.map((value, step) => `${x(step / (curve.length - 1))} ${y(value)}`).join(" ")}`;
    const lines = methods.map((method) => seriesLine(style(method), path(method)));
    return [svg("path", { class: "chance", d: `M${x(0)} ${y(chance)}H${x(1)}` }), lines.reverse()];
  });
  const title = (method) => (winners.includes(method) ? `${method.name} (winner)` : method.name);
  const keys = methods.map((method) => [style(method), title(method)]);
  return withLegend(drawing, [...keys, ["chance", "a random guess"]]);
}
