// What tuning, a threshold and each remedy for imbalance gain, in the chosen view.

const CHANGE_NAMES = { tuning: "Tuning the parameters", threshold: "Tuning the threshold too" };
const CONCLUSIONS = { better: "helps", tied: "not clear", worse: "hurts", untested: "too few datasets" };

function effectsTable(found, firstColumns, id) {
  const conclusion = ({ gain }) =>
    el("span", { class: `tag ${gain.standing}` }, CONCLUSIONS[gain.standing]);
  const columns = [
    ...firstColumns,
    { title: "Evidence", class: "left", cell: conclusion },
    intervalColumn(found, ({ gain }) => gain, "Gain, with its 95% interval"),
    { title: "Won–tied–lost", class: "whole", cell: ({ gain }) => recordText(gain) },
    { title: "p", cell: ({ gain }) => testedP(gain) },
  ];
  return table(columns, found, { id, look: "narrow" });
}

function showGains(view, ranking, byVariant) {
  const { metric, kind } = view;
  const changeName = ({ kind, change }) =>
    CHANGE_NAMES[kind]?.replace("threshold", view.ruleName) ??
    (kind === "remedy" ? `Adding ${change}` : `${change} instead`);
  const against = ({ kind }) => comparedWith(kind, metric);
  const warning = aimWarning(ranking.suite, metric);
  const consequence = metric.cost
    ? "Only a side with a threshold adapts to them."
    : metric.ofLabels
      ? `A remedy can seem to help here only because its threshold happens to suit ${metric.label}. A run that aims at ${metric.label} would settle it.`
      : "No threshold changes this metric, so the variants differ only in their parameters.";
  const pooled = effects(ranking, byVariant, true);
  const instead = pooled.filter(({ kind }) => kind === "substitute");
  const described = (effect) => [changeName(effect), el("small", {}, against(effect))];
  const columns = [{ title: "Change", class: "name", cell: described }];
  put(
    byId("effects"),
    caption(
      `By ${metricText(metric)}, on ${kind ? kindText(kind) : "all datasets"}; a positive gain is an improvement. Each row is a mean over the methods that have the change. `,
      "The p-values have Holm’s correction.",
    ),
    warning && note(`${warning} ${consequence}`),
    pooled.length
      ? effectsTable(pooled.filter(({ kind }) => kind !== "substitute"), columns, "pooled")
      : note("No method has a result in this view."),
    instead.length && [
      el("h3", {}, `A remedy in place of a ${view.ruleName}`.replace("a class", "class")),
      caption("This is what is gained or lost by using a remedy and leaving the decision rule as it comes."),
      effectsTable(instead, columns, "instead"),
    ],
  );
  whenOpen("by-method", () => {
    const found = effects(ranking, byVariant, false);
    const remediesFirst = found.sort((a, b) => (b.kind === "remedy") - (a.kind === "remedy"));
    const change = (effect) =>
      effect.method === effect.base
        ? changeName(effect)
        : `${changeName(effect)}, ${against(effect).replace("the plain method", () => effect.base)}`;
    return effectsTable(remediesFirst, [
      { title: "Method", class: "name", cell: ({ method }) => method },
      { title: "Change", class: "left", cell: change },
    ]);
  });
}
