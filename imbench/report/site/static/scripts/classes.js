// Which classes each method misses, over all the datasets that have several.

async function loadRecalls(suite) {
  const several = suite.datasets.filter(({ classes }) => classes);
  const files = await Promise.all([...new Set(several.map(({ curves }) => curves))].map((path) => load(path)));
  const lines = files.flatMap((file) => file.lines);
  return new Map(lines.map(([dataset, method, , recalls]) => [JSON.stringify([dataset, method]), recalls]));
}

function recallMatrix(ranking, recalls) {
  const variant = VARIANTS.indexOf(ranking.variant);
  const rows = ranking.asked.flatMap((at) => {
    const dataset = ranking.suite.datasets[at];
    return (dataset.classes ?? []).map(([label, size], code) => ({ dataset, label, size, code }));
  });
  if (!rows.length) return note("No dataset in this view has more than two classes.");
  const columns = ranking.methods.map((method) => {
    const recall = ({ dataset, code }) =>
      recalls.get(JSON.stringify([dataset.table, method.name]))?.[variant]?.[code] ?? NaN;
    return {
      title: linkTo(method),
      cell: (row) => fixed(100 * recall(row), 0),
      classOf: (row) =>
        known(recall(row)) ? `shade-${Math.min(SHADES - 1, Math.floor(SHADES * recall(row)))}` : "lost",
    };
  });
  const name = ({ dataset, label, size }) => [
    linkTo(dataset),
    el("small", {}, `${label} (${counted(size, "row")})`),
  ];
  return table([{ title: "Class", class: "name", cell: name }, ...columns], rows, { look: "matrix" });
}
