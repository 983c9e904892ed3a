// Methods ranked on some datasets, as in imbench/ranking/comparison.py and leaderboard.py.

// `scores` is one variant of a metric's file. Without `chosen`, all ranked datasets count.
function rank(suite, metric, scores, variant, chosen) {
  const asked = chosen ?? range(suite.datasets.length).filter((at) => suite.datasets[at].ranked);
  const datasets = asked.filter((at) => scores.lines[at].counts);
  const lines = datasets.map((at) => scores.lines[at]);
  const failed = chosen ? suite.methods.map(() => 0) : scores.failed;
  for (const [dataset, method, count] of chosen ? suite.failures[variant] : []) {
    if (chosen.includes(dataset)) failed[method] += count;
  }

  const methods = suite.methods.map((method, at) => {
    const codes = asked.map((dataset) => scores.lines[dataset].codes[at]);
    const isScored =
      codes.some((code) => code > ABSENT || code === INCOMPLETE) ||
      codes.every((code) => code === FAILED);
    const values = lines.map((line) => line.values[at]);
    // Greater is better. A failure ranks last; NaN means that the method is not applicable.
    const signed = lines.map((line) =>
      line.codes[at] > ABSENT
        ? metric.sign * line.values[at]
        : line.codes[at] === ABSENT
          ? NaN
          : -Infinity,
    );
    const isCompared = isScored && signed.some(known);
    const isRanked = isCompared && signed.every(known);
    const score = failed[at] ? NaN : mean(values);
    return {
      ...method,
      at,
      values,
      signed,
      isCompared,
      isRanked,
      failed: failed[at],
      score,
      meanRank: NaN,
      place: NaN,
    };
  });

  const units = lines.map((line) => line.unit);
  const ranked = placed(
    methods.filter((method) => method.isRanked),
    units,
  );
  const worst = lines.map((_, at) =>
    Math.min(...ranked.map((method) => method.signed[at]).filter(Number.isFinite)),
  );
  for (const method of methods) {
    // For the tests, a method that failed takes the score of the worst that did not.
    method.tested = method.signed.map((value, at) =>
      value !== -Infinity ? value : worst[at] < Infinity ? worst[at] : 0,
    );
  }
  const inOrder = [...ranked, ...methods.filter((method) => !method.isRanked)];
  const finished = inOrder.filter(
    (method) => method.isCompared && method.signed.some(Number.isFinite),
  );
  const given = chosen ? {} : scores;
  return {
    suite,
    metric,
    variant,
    asked,
    datasets,
    units,
    methods: inOrder,
    ranked,
    finished,
    given,
  };
}

// Best first: by mean rank, then by the sum of the scores, then by name.
function placed(methods, units) {
  const ranks = units.map((_, at) => averageRanks(methods.map((method) => -method.signed[at])));
  methods.forEach((method, at) => {
    method.ranks = ranks.map((row) => row[at]);
    method.meanRank = mean(method.ranks);
    method.total = sum(method.signed);
  });
  const noise = sum(units);
  const byTotal = (a, b) =>
    Math.abs(a.total - b.total) <= noise ? 0 : ascending(b.total, a.total);
  methods.sort((a, b) => a.meanRank - b.meanRank || byTotal(a, b) || a.at - b.at);
  for (const method of methods)
    method.place = 1 + methods.findIndex((other) => other.meanRank === method.meanRank);
  return methods;
}

// Gives each method its mean times, and marks those that nothing beats on both as `unbeaten`.
function addTimes(ranking, times) {
  for (const [key, all] of Object.entries(times)) {
    const lines = ranking.asked.map((at) => all[at]).filter((line) => line.counts);
    for (const method of ranking.methods)
      method[key] = method.failed ? NaN : mean(lines.map((line) => line.values[method.at]));
  }
  const timed = ranking.methods.filter((method) => known(method.score) && known(method.seconds));
  const noise = mean(ranking.units);
  const noWorse = (a, b) =>
    ranking.metric.sign * (a.score - b.score) >= -noise && a.seconds <= b.seconds;
  for (const method of timed) {
    method.unbeaten = !timed.some((other) => noWorse(other, method) && !noWorse(method, other));
  }
}
