// What tuning, a threshold and each remedy add to a score, as in imbench/ranking/effects.py.

// Each change with its two sides, as a method's position and a variant.
function changesOf({ methods, variant }, { ofLabels }) {
  const position = new Map(methods.map(({ name }, at) => [name, at]));
  const between = (kind, change, [method, after], [base, before]) => {
    const sides = [
      [position.get(method), after],
      [position.get(base), before],
    ];
    return { kind, change, method, base, sides };
  };
  const own = methods.flatMap(({ name }) => [
    between("tuning", "tuning", [name, "tuned"], [name, "default"]),
    ofLabels && between("threshold", "threshold", [name, "thresholded"], [name, "tuned"]),
  ]);
  const remedied = methods
    .filter(({ remedy }) => position.has(remedy?.[0]))
    .sort((a, b) => ascending(a.remedy[1], b.remedy[1]));
  const remedies = (kind, after, before) =>
    remedied.map(({ name, remedy: [base, change] }) => between(kind, change, [name, after], [base, before]));
  const both = ofLabels || variant === "thresholded" ? "thresholded" : "tuned";
  return [
    ...own.filter(Boolean),
    ...remedies("remedy", both, both),
    ...(ofLabels ? remedies("substitute", "tuned", "thresholded") : []),
  ];
}

// With `pooled`, each change's mean over its methods; otherwise its effect on each of them.
function effects(ranking, byVariant, pooled) {
  const { suite, metric, asked, given } = ranking;
  if (given.tests) {
    return given.tests.effects
      .map(([kind, change, method, base, row]) => ({
        kind,
        change,
        method,
        base,
        gain: givenDifference(row),
      }))
      .filter(({ method }) => pooled === !method);
  }
  const units = asked.map((dataset) => byVariant.tuned.lines[dataset].unit);
  const gains = ([[own, ownVariant], [base, baseVariant]]) => {
    const [after, before] = [byVariant[ownVariant].lines, byVariant[baseVariant].lines];
    return asked.map((at) => metric.sign * (after[at].values[own] - before[at].values[base]));
  };
  const changes = changesOf(suite, metric)
    .map(({ sides, ...change }) => ({ ...change, values: gains(sides) }))
    .filter(({ values }) => values.some(known));
  const families = pooled
    ? [
        grouped(changes, ({ kind, change }) => `${kind} ${change}`).map((group) =>
          meanChange(group, units),
        ),
      ]
    : grouped(changes, ({ kind }) => kind);
  return families.flatMap((family) =>
    differences(suite, family, units).map((gain, at) => ({ ...family[at], gain })),
  );
}

function meanChange(changes, units) {
  const values = units.map((unit, at) => {
    const gain = mean(changes.map(({ values }) => values[at]).filter(known));
    // Gains that cancel leave a rounding error, which must not count as a win.
    return changes.length > 1 && Math.abs(gain) <= unit ? 0 : gain;
  });
  return { ...changes[0], method: "", base: "", values };
}

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups.values()];
}
