// A method's page.

async function methodPage(suite, view) {
  const [{ byVariant, ranking, verdict }, details] = await Promise.all([
    loadRanking(suite, view),
    load(page.details),
  ]);
  const method = ranking.methods.find(({ name }) => name === page.name);
  return () => {
    put(byId("summary"), methodStanding(view, ranking, verdict, method));
    const searches = details.tuning.find(([name]) => name === page.name);
    if (byId("tuning")) put(byId("tuning"), tuningCharts(suite, searches));
    put(byId("choices"), choicesTable(suite, view, byVariant, method, details.lines));
  };
}

function methodStanding(view, ranking, verdict, method) {
  const { lead, name } = method;
  const place = method.isRanked
    ? `Rank ${method.place} of ${ranking.ranked.length}`
    : "Not ranked in this view";
  const said = [];
  if (lead && verdict.basis !== "none") {
    const first = `${verdict.winner.name}, which ranks first`;
    said.push(
      {
        untested: `Too few datasets to tell whether it differs from ${first}. `,
        tied: `The evidence cannot separate it from ${first}. `,
      }[lead.standing] ?? `It is ${AGAINST_FIRST[lead.standing]} than ${first}. `,
    );
  }
  if (lead) {
    const query = queryOf([
      ...new URLSearchParams(viewQuery),
      ["first", name],
      ["second", verdict.winner.name],
    ]);
    said.push(
      el(
        "a",
        { href: `${page.root}${ranking.suite.page}${query}#pair` },
        `Compare it with ${verdict.winner.name}`,
      ),
    );
  }
  const facts = {
    "Mean rank": fixed(method.meanRank, 2),
    [capitalised(metricText(view.metric))]: scoreText(method.score),
    "Seconds to fit": secondsText(method.seconds),
    "Seconds to predict": secondsText(method.predictSeconds),
    "Failed jobs": method.failed,
  };
  return [
    el(
      "p",
      { class: "verdict" },
      el("small", {}, `By ${viewText(view, ranking)}`),
      el("b", {}, place),
      said,
    ),
    factList(facts),
    caption(viewMeaning(view)),
    ...(method.isRanked ? [] : (ranking.given.notes ?? []).map(note)),
  ];
}

function choicesTable(suite, { metric, variant, kind, ruleName }, byVariant, method, lines) {
  const own = lines.filter(([name]) => name === method.name);
  const choices = new Map(
    own.map(([, dataset, threshold, tuned, thresholded]) => [
      dataset,
      { threshold, tuned, thresholded },
    ]),
  );
  const rows = (kind?.datasets ?? range(suite.datasets.length)).map((at) => {
    const there = rank(suite, metric, byVariant[variant], variant, [at]).methods.find(
      ({ name }) => name === method.name,
    );
    return {
      ...suite.datasets[at],
      at,
      rank: there.meanRank,
      ...choices.get(suite.datasets[at].name),
    };
  });
  const scores = [variant, ...VARIANTS.filter((name) => name !== variant)].map((name) => ({
    title: capitalised(name),
    class: name === variant ? "strong" : undefined,
    cell: ({ at }) => scoreText(byVariant[name].lines[at].values[method.at]),
  }));
  const hasThreshold = !metric.cost && ruleName === "threshold";
  const columns = [
    { title: "Dataset", class: "name", cell: linkTo },
    ...scores,
    { title: "Rank", cell: (row) => rankText(row.rank) },
    hasThreshold && { title: "Threshold", cell: ({ threshold }) => threshold ?? MISSING },
    {
      title: "Parameters",
      class: "prose lines",
      cell: (row) => (variant === "default" ? "the defaults" : (row[variant] ?? MISSING)),
    },
  ];
  return [
    caption(
      `Each variant’s mean ${metricText(metric)}. The rank and the parameters are those of the ${variant} variant. `,
      "A number is the median over all splits, with its range; a split on which the defaults won counts with its default. Any other value is the commonest. ",
      hasThreshold && "The threshold is the median of the thresholded variant’s.",
    ),
    table(columns, rows, { id: "chosen" }),
  ];
}
