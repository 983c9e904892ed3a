// Each method's score along a sweep, in the chosen view, as in imbench/ranking/sweeps.py.

// A row for each method: its means at each value, over the tables that have them all.
function sweepRows({ values, tables, variants }, ranking, lines, kind) {
  const { suite } = ranking;
  const wanted = kind?.datasets.map((at) => suite.datasets[at].table);
  const chosen = tables.filter(([at]) => !wanted || wanted.includes(suite.datasets[at].table));
  const series = variants
    ? [{ name: variants.name, at: (step) => variants.methods[step] }]
    : ranking.methods.map(({ name, at }) => ({ name, at: () => at }));
  return series.flatMap(({ name, at }) => {
    const complete = chosen
      .map((own) => values.map((_, step) => lines[own[step]].values[at(step)]))
      .filter((scores) => scores.every(known));
    if (!complete.length) return [];
    const changes = complete.map((scores) => scores.at(-1) - scores[0]);
    const [change] = differences(suite, [{ values: changes }], changes.map(() => 0));
    const means = values.map((_, step) => mean(complete.map((scores) => scores[step])));
    return [{ name, means, change, datasets: complete.length }];
  });
}

function sweepSections(view, ranking, lines) {
  return ranking.suite.sweeps.flatMap((sweep) => {
    const [{ name, values }, rows] = [sweep, sweepRows(sweep, ranking, lines, view.kind)];
    if (!rows.length) return [el("h3", {}, name), note("No method has a score at every value.")];
    const columns = [
      { title: "Method", class: "name", cell: (row) => row.name },
      ...values.map((title, step) => ({ title, cell: ({ means }) => scoreText(means[step]) })),
      { title: `From ${values[0]} to ${values.at(-1)}`, cell: (row) => signedText(row.change.mean) },
      { title: "95% interval", cell: ({ change }) => intervalText(change) },
      { title: "Datasets", cell: ({ datasets }) => String(datasets) },
    ];
    const frame = {
      width: chartWidth(660),
      height: 340,
      across: namedAxis(values, name),
      up: linearAxis(
        rows.flatMap(({ means }) => means),
        capitalised(metricText(view.metric)),
      ),
      description: `Each method’s score along ${name}`,
    };
    const path = ({ means }, x, y) => `M${means.map((own, step) => `${x(step)} ${y(own)}`).join(" ")}`;
    const drawing = chart(frame, (x, y) =>
      rows.map((row, at) => seriesLine(at < LINE_STYLES ? at : "other", path(row, x, y))).reverse(),
    );
    const keys = rows.slice(0, LINE_STYLES).map((row, at) => [at, row.name]);
    return [
      el("h3", {}, name),
      withLegend(drawing, rows.length > LINE_STYLES ? [...keys, ["other", "the others"]] : keys),
      table(columns, rows, { look: "sweep" }),
    ];
  });
}
