// What the tests say of a ranking, as in imbench/ranking/verdict.py and evidence.py.
// A suite with one dataset is tested on its splits and rows, so its tests come from Python.

function sideBySide(ranking, method, rivals) {
  const samples = rivals.map((rival) => {
    const values = method.tested.map((value, at) => value - rival.tested[at]);
    return {
      values,
      signs: values.map((value, at) =>
        known(value) ? ascending(method.signed[at], rival.signed[at]) : NaN,
      ),
    };
  });
  return differences(ranking.suite, samples, ranking.units);
}

function friedmanP({ datasets, ranked }) {
  const applies = datasets.length > 1 && ranked.length > 2;
  return applies
    ? friedman(datasets.map((_, at) => ranked.map((method) => method.ranks[at])))
    : NaN;
}

// The winner against each rival, whose `lead` it sets; null if no method has a result.
function judge(ranking) {
  const [winner, ...rivals] = ranking.finished;
  if (!winner?.isRanked) return null;
  const { tests } = ranking.given;
  const given = new Map(tests?.rivals);
  const leads = tests
    ? rivals.map(({ name }) => givenDifference(given.get(name)))
    : sideBySide(ranking, winner, rivals);
  // A winner is picked after the fact, so the field must first be shown to differ at all.
  const overall = friedmanP(ranking);
  const { alpha, close: limits } = ranking.suite;
  rivals.forEach((rival, at) => {
    const lead = leads[at];
    const standing = overall >= alpha && lead.standing !== "untested" ? "tied" : lead.standing;
    rival.lead = { ...lead, standing, adjusted: Math.max(lead.adjusted, overall || 0) };
  });
  const basis = tests?.basis ?? (ranking.datasets.length > 1 ? "datasets" : "none");
  const [tied, untested] = ["tied", "untested"].map((standing) =>
    rivals.filter(({ lead }) => lead.standing === standing),
  );
  const size = Math.abs(mean(winner.values.filter(known)));
  const close = [...tied, ...untested].filter(
    ({ lead }) => lead.mean <= limits[0] * size && lead.high <= limits[1] * size && lead.low <= 0,
  );
  const timed =
    close.length && basis !== "none"
      ? [winner, ...close].filter((method) => known(method.seconds))
      : [];
  const [cheapest] = timed.sort((a, b) => a.seconds - b.seconds);
  return { winner, rivals, tied, untested, cheapest, basis, overall };
}

// The first less the second, with no correction for other pairs.
function pair(ranking, first, second) {
  const { tests } = ranking.given;
  if (!tests) return sideBySide(ranking, first, [second])[0];
  const names = [first.name, second.name];
  const [own, , row] = tests.pairs.find(([a, b]) => names.includes(a) && names.includes(b));
  const lead = givenDifference(row);
  const standing = lead.p >= ranking.suite.alpha ? "tied" : lead.mean > 0 ? "better" : "worse";
  const alone = { ...lead, adjusted: lead.p, standing };
  return own === first.name ? alone : reversed(alone);
}

// The bars of a critical-difference diagram: the longest runs in which no pair is separated.
function groups(ranking) {
  const { ranked, suite, units, given } = ranking;
  if (given.tests) return given.tests.groups;
  const pairs = ranked.flatMap((_, last) => range(last).map((first) => [first, last]));
  const between = ([a, b]) => ranked[a].tested.map((value, at) => value - ranked[b].tested[at]);
  const isLevel = friedmanP(ranking) >= suite.alpha;
  const adjusted = holm(
    pairs.map((both) => (isLevel ? 1 : wilcoxon(between(both), units, suite.mostExact).p)),
  );
  const nearestApart = ranked.map(() => -1);
  pairs.forEach(([first, last], at) => adjusted[at] < suite.alpha && (nearestApart[last] = first));
  const found = [];
  for (let first = 0, last = 0; first < ranked.length; first++) {
    const reach = (last = Math.max(last, first));
    while (last + 1 < ranked.length && nearestApart[last + 1] < first) last++;
    if (last > reach) found.push([first, last]);
  }
  return found;
}
