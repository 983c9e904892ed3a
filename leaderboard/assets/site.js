// Loading and unpacking the data files, which data_files.py writes.
"use strict";

const VARIANTS = ["default", "tuned", "thresholded"];
// In place of a mean: no value, a value on some splits only, failed on all, and not applicable.
const [UNDEFINED, INCOMPLETE, FAILED, ABSENT] = [0, 1, 2, 3].map((step) => step - 2 ** 31);
// Filled in from imbench/ranking/phrases.py when the site is rendered.
const PHRASES = {
  "no winner": "No method has a complete result for {metric}, so there is no winner.",
  "score": "{metric} {value}",
  "mean rank": "mean rank {value} by {metric} over {datasets}",
  "unranked": "{name} has no rank, and is compared on those of the {datasets} where it applies.",
  "alone": "{name} is the only method with a result: {standing}.",
  "place": "{name} has rank {place} of {methods}, with {standing}.",
  "level": "{names} share first place, with {standing}.",
  "first": "{name} ranks first, with {standing}.",
  "lead": "The lead of {name} over {rival} in {metric} is {mean} on average (95% interval {low} to {high}){why}.",
  "behind": ": ranks count wins, not their size",
  "lone lead": "The lead of {name} over {rival} in {metric} is {mean}, and one {unit} cannot show how uncertain that is.",
  "one split": "The evidence cannot separate the methods: that takes several splits.",
  "too few": "Too few datasets to tell: a test against {rivals} needs at least {needed}.",
  "no difference": "The evidence cannot separate any of the methods (Friedman's test, p = {p}).",
  "separated": "The evidence separates {name} from every other method with a result ({test}).",
  "tied": "The evidence cannot separate {name} from {others} ({test}).",
  "any other": "any other method",
  "untested": "Too few datasets to tell for {names}.",
  "test": "{test} at 5%",
  "corrected test": "{test} at 5%, with Holm's correction for {rivals}",
  "datasets": "Wilcoxon signed-rank test",
  "rows": "corrected t-test over test rows and splits",
  "rows alone": "corrected t-test over test rows",
  "splits": "corrected resampled t-test",
  "quickest": "Of the closely tied methods, {name} is the quickest to fit ({times}){price}.",
  "times": "{own}, against {other} for {name}",
  "price": ", and trails by {mean} on average",
  "tuning": "against the defaults",
  "threshold": "against tuning alone",
  "remedy": "against the plain method, each with its own threshold",
  "remedy of scores": "against the plain method",
  "substitute": "in place of a threshold, against the plain method with one"
};

const page = document.body.dataset;
const requests = new Map();
const arrivals = new Map();

// Every data file is one call of this function.
function receive(path, content) {
  arrivals.get(path)(content);
}

function load(path, unpack = (content) => content) {
  if (!requests.has(path)) {
    const arrival = new Promise((resolve, reject) => {
      const script = document.createElement("script");
      arrivals.set(path, resolve);
      script.src = page.root + path;
      script.onerror = () => {
        requests.delete(path);
        reject(new Error(`The file ${path} could not be loaded.`));
      };
      document.head.append(script);
    });
    requests.set(path, arrival.then(unpack));
  }
  return requests.get(path);
}

function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes.buffer;
}

// For each variant of the file, a line for each dataset; `values` is NaN where `codes` says why.
function unpackLines(lines, nVariants) {
  const tables = Array.from({ length: nVariants }, () => []);
  for (const [exponent, base64, counts] of lines) {
    const all = new Int32Array(bytesOf(base64));
    const [unit, width] = [Number(`1e${exponent}`), all.length / nVariants];
    tables.forEach((table, at) => {
      const codes = all.subarray(at * width, (at + 1) * width);
      const values = new Float64Array(width);
      for (let method = 0; method < width; method++)
        values[method] = codes[method] > ABSENT ? codes[method] * unit : NaN;
      table.push({ unit, codes, values, counts: counts[at] });
    });
  }
  return tables;
}

// By variant: the lines, with what Python worked out for the view of all datasets.
function loadScores(metric) {
  return load(metric.file, ({ lines, views }) => {
    const tables = unpackLines(lines, VARIANTS.length);
    return Object.fromEntries(
      VARIANTS.map((name, at) => [name, { ...views[at], lines: tables[at] }]),
    );
  });
}

function loadTimes(suite, variant) {
  return load(suite.times[variant], (file) => ({
    seconds: unpackLines(file.fit_seconds, 1)[0],
    predictSeconds: unpackLines(file.predict_seconds, 1)[0],
  }));
}

// The tests of imbench/ranking/significance.py and differences.py, for views that a reader makes.

const mean = (values) => sum(values) / values.length;
const known = (value) => !Number.isNaN(value);
const ascending = (a, b) => (a < b ? -1 : a > b ? 1 : 0);

// Plain loops, since a change of view calls these thousands of times.
function sum(values) {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at];
  return total;
}

function range(length) {
  const numbers = [];
  for (let at = 0; at < length; at++) numbers.push(at);
  return numbers;
}

// The positions of known values, from the smallest. A typed array sorts without calling back.
function sortedPositions(values) {
  const sorted = new Float64Array(values).sort();
  const order = new Array(values.length);
  for (let at = 0; at < values.length; at++) {
    let low = 0;
    for (let high = values.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (sorted[middle] < values[at]) low = middle + 1;
      else high = middle;
    }
    while (order[low] !== undefined) low++;
    order[low] = at;
  }
  return order;
}

// 1 for the smallest; values that are `same`, given their positions, share their mean rank.
function averageRanks(values, same = (a, b) => values[a] === values[b]) {
  const order = sortedPositions(values);
  const ranks = new Array(values.length);
  for (let first = 0, last = 0; first < order.length; first = ++last) {
    while (last + 1 < order.length && same(order[last], order[last + 1])) last++;
    for (let at = first; at <= last; at++) ranks[order[at]] = (first + last) / 2 + 1;
  }
  return ranks;
}

// The regularised upper incomplete gamma function: its series, or else its continued fraction.
function upperGamma(a, x) {
  if (x <= 0) return 1;
  let logGamma = a % 1 ? Math.log(Math.PI) / 2 : 0;
  for (let factor = a - 1; factor > 0; factor--) logGamma += Math.log(factor);
  const front = Math.exp(a * Math.log(x) - x - logGamma);
  const terms = 100 + 2 * Math.ceil(a);
  let tail = 0;
  if (x < a + 1) {
    for (let n = terms; n > 0; n--) tail = (x / (a + n)) * (1 + tail);
    return 1 - (front * (1 + tail)) / a;
  }
  for (let n = terms; n > 0; n--) tail = (n * (n - a)) / (x + 2 * n + 1 - a - tail);
  return front / (x + 1 - a - tail);
}

// Friedman's test, corrected for ties; `ranks` is datasets × methods.
function friedman(ranks) {
  const nMethods = ranks[0].length;
  const totals = new Float64Array(nMethods);
  let spread = 0;
  for (const row of ranks) {
    for (let at = 0; at < nMethods; at++) {
      const centred = row[at] - (nMethods + 1) / 2;
      totals[at] += centred;
      spread += centred ** 2;
    }
  }
  const between = sum(totals.map((total) => total ** 2));
  return spread ? upperGamma((nMethods - 1) / 2, ((nMethods - 1) * between) / spread / 2) : 1;
}

// The chance that a sum that holds each whole number with probability 1/2 is at most `most`.
function rankSumTail(numbers, most) {
  const ways = new Float64Array(most + 1);
  ways[0] = 1;
  for (const number of numbers) {
    for (let total = most; total >= number; total--) ways[total] += ways[total - number];
  }
  return sum(ways) / 2 ** numbers.length;
}

// Wilcoxon's signed-rank test. A difference is known to within its dataset's unit.
function wilcoxon(differences, units, mostExact) {
  const kept = range(differences.length).filter((at) => differences[at]);
  const sizes = kept.map((at) => Math.abs(differences[at]));
  const ranks = averageRanks(
    sizes,
    (a, b) => sizes[b] - sizes[a] <= 1.01 * (units[kept[a]] + units[kept[b]]),
  );
  const lead = sum(ranks.map((rank, at) => rank * Math.sign(differences[kept[at]])));
  const p =
    ranks.length <= mostExact
      ? 2 *
        rankSumTail(
          ranks.map((rank) => 2 * rank),
          sum(ranks) - Math.abs(lead),
        )
      : upperGamma(0.5, lead ** 2 / sum(ranks.map((rank) => rank ** 2)) / 2);
  return { p: Math.min(p, 1), lead };
}

function holm(pValues) {
  const adjusted = [];
  let highest = 0;
  range(pValues.length)
    .sort((a, b) => pValues[a] - pValues[b])
    .forEach((at, step) => {
      highest = Math.max(highest, pValues[at] * (pValues.length - step));
      adjusted[at] = Math.min(highest, 1);
    });
  return adjusted;
}

// The fewest datasets on which winning them all passes the exact Holm-corrected test.
const datasetsNeeded = (comparisons, { alpha }) => Math.floor(Math.log2((2 * comparisons) / alpha)) + 1;

// A family of paired differences, one a dataset. `signs` says who won where a method failed.
function differences(suite, samples, units) {
  const tests = samples.map(({ values }) => wilcoxon(values, units, suite.mostExact));
  const adjusted = holm(tests.map(({ p }) => p));
  const most = Math.max(...samples.map(({ values }) => values.filter(known).length));
  return samples.map(({ values, signs = values.map(Math.sign) }, at) => {
    const given = values.filter(known);
    const centre = mean(given);
    const variance = sum(given.map((value) => (value - centre) ** 2)) / (given.length - 1);
    const half = suite.quantiles[given.length - 2] * Math.sqrt(variance / given.length);
    const [wins, ties, losses] = [1, 0, -1].map(
      (sign) => signs.filter((own) => own === sign).length,
    );
    const isFew = given.length < datasetsNeeded(1, suite) || most < datasetsNeeded(samples.length, suite);
    const sure = tests[at].lead > 0 ? "better" : "worse";
    const standing = isFew ? "untested" : adjusted[at] >= suite.alpha ? "tied" : sure;
    const interval = { mean: centre, low: centre - half, high: centre + half };
    return { wins, ties, losses, ...interval, p: tests[at].p, adjusted: adjusted[at], standing };
  });
}

// A difference that Python worked out.
function givenDifference([wins, ties, losses, ...rest]) {
  const [mean, low, high, p, adjusted, standing] = rest.map((value) => value ?? NaN);
  return { wins, ties, losses, mean, low, high, p, adjusted, standing };
}

function reversed(lead) {
  const standing = { better: "worse", worse: "better" }[lead.standing] ?? lead.standing;
  return {
    ...lead,
    wins: lead.losses,
    losses: lead.wins,
    mean: -lead.mean,
    low: -lead.high,
    high: -lead.low,
    standing,
  };
}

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

// Numbers and lists in words.

const MISSING = "–";
const VARIANT_MEANINGS = {
  default: "is each method as it comes",
  tuned: "has the parameters that did best within the training rows",
  thresholded: "has the parameters and the threshold that did best within the training rows",
};

// Rounds as Python does, with an exact half going to the even digit.
function fixed(value, decimals) {
  if (!Number.isFinite(value)) return MISSING;
  const settled = Number(value.toFixed(8));
  const halves = settled * 2 ** (decimals + 1);
  const isHalf = Number.isInteger(halves) && halves % 2 !== 0;
  const rounded = isHalf
    ? (2 * Math.round((settled * 10 ** decimals) / 2)) / 10 ** decimals
    : settled;
  return rounded.toFixed(decimals).replace(/^-(?=[0.]+$)/, "");
}

const scoreText = (value) => fixed(value, Math.abs(value) < 100 ? 3 : 1);
const percent = (value) => fixed(100 * value, 1);
const rankText = (value) => fixed(value, 1).replace(/\.0$/, "");
const pText = (value) => (value < 0.001 ? "<0.001" : fixed(value, 3));
const pRelation = (value) => (value < 0.001 ? "p < 0.001" : `p = ${pText(value)}`);
const testedP = (lead) => (!lead || lead.standing === "untested" ? MISSING : pText(lead.adjusted));
const recordText = ({ wins, ties, losses }) => `${wins}–${ties}–${losses}`;
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const duration = (seconds) =>
  seconds >= 1 ? `${fixed(seconds, 1)} s` : `${fixed(1000 * seconds, 1)} ms`;
const intervalText = ({ low, high }) =>
  known(low) ? `${scoreText(low)} to ${scoreText(high)}` : MISSING;

function signedText(value) {
  const text = scoreText(value);
  return Number(text) > 0 ? `+${text}` : text;
}

function secondsText(seconds) {
  return fixed(
    seconds,
    seconds > 0 ? Math.min(5, Math.max(0, 1 - Math.floor(Math.log10(seconds)))) : 0,
  );
}

function listed(names, most = 8) {
  const items =
    names.length > most + 1 ? [...names.slice(0, most), `${names.length - most} more`] : names;
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items.join("");
}

const metricText = ({ cost, label }) => (cost ? `expected cost at ${cost} to 1` : label);
const kindText = ({ aspect, label }) => `${aspect}: ${label}`;

// Names the view, so that no figure stands without it.
function viewText({ metric, variant, kind }, ranking) {
  const datasets = counted(ranking.datasets.length, "dataset");
  return `${metricText(metric)}, ${variant} variant, ${kind ? `${datasets} (${kindText(kind)})` : datasets}`;
}

function viewMeaning({ metric, variant, ruleName }) {
  const measure = metric.cost
    ? `The cost per row, where a missed positive costs ${metric.cost} and a false alarm 1`
    : [
        capitalised(metric.label),
        metric.description
          .replace(/\.$/, "")
          .replace(/^\w(?=[a-z]+ )/, (first) => first.toLowerCase()),
      ]
        .filter(Boolean)
        .join(": ");
  const thresholds = !metric.cost
    ? ""
    : variant === "thresholded"
      ? " Each threshold was chosen for this cost ratio, on out-of-fold scores and never on test rows."
      : " Only the thresholded variant adapts to the costs.";
  const direction = metric.sign > 0 ? "higher" : "lower";
  const meaning = VARIANT_MEANINGS[variant].replace("threshold", ruleName);
  return `${measure}; ${direction} is better. The ${variant} variant ${meaning}.${thresholds}`;
}

const comparedWith = (kind, { ofLabels }) =>
  say(kind === "remedy" && !ofLabels ? "remedy of scores" : kind);

// A warning for a view by another metric than the one that the methods were tuned for.
function aimWarning(suite, metric) {
  const [tuning, threshold] = suite.aims.map(
    (aim) => suite.metrics.find(({ name }) => name === aim)?.label ?? aim,
  );
  if (metric.cost) return `Tuning aimed at ${tuning}, not at these costs.`;
  if (suite.aims[0] === metric.name) return "";
  const aims =
    tuning === threshold
      ? `Tuning and thresholds aimed at ${tuning}`
      : `Tuning aimed at ${tuning} and thresholds at ${threshold}`;
  return suite.aims[1] === metric.name ? `${aims}.` : `${aims}, not at ${metric.label}.`;
}

// Making elements. Names and messages only ever become text nodes or attribute values.

const byId = (id) => document.getElementById(id);

// A child that is false, empty or zero is left out, so that it can be a condition.
function filled(node, attributes, children) {
  for (const name in attributes) {
    const value = attributes[name];
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false && value !== undefined)
      node.setAttribute(name, value === true ? "" : value);
  }
  for (const child of children) {
    if (Array.isArray(child)) filled(node, {}, child);
    else if (child) node.append(child);
  }
  return node;
}

const el = (tag, attributes, ...children) =>
  filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const caption = (...children) => el("p", { class: "caption" }, ...children);
const note = (text) => text && el("p", { class: "note" }, text);
const put = (target, ...children) => target.replaceChildren(...children.flat().filter(Boolean));

// A link to the page of a method or a dataset, which opens in the same view.
function linkTo({ name, page: path }) {
  const breakable = name
    .split(/(?<=\+)/)
    .flatMap((part, at) => (at ? [el("wbr", {}), part] : part));
  return el("a", { href: page.root + path + viewQuery }, breakable);
}

// Fills a <details> with what `draw` gives, but only while it is open.
function whenOpen(id, draw) {
  const details = byId(id);
  let isDrawn = false;
  const update = () => {
    if (!details.open || isDrawn) return;
    put(details.lastElementChild, draw());
    isDrawn = true;
  };
  details.ontoggle = update;
  update();
}

// Tables that sort, and whose headings stay in view.

// Each column has a `title` and a `cell(row)`, and may have a `class`. A "name" column heads its row.
// Rows after the first `most` are made only when `unfold` is called, as sorting does.
function table(columns, rows, { id, rowClass = () => false, look = "", most = Infinity } = {}) {
  const shown = columns.filter(Boolean);
  const cell = (column, row) =>
    el(
      column.class === "name" ? "th" : "td",
      { class: column.classOf?.(row) ?? column.class },
      column.cell(row),
    );
  const head = el(
    "tr",
    {},
    shown.map((column) => el("th", { class: column.class, scope: "col" }, column.title)),
  );
  const line = (row) =>
    el(
      "tr",
      { class: rowClass(row) },
      shown.map((column) => cell(column, row)),
    );
  const body = el("tbody", {}, rows.slice(0, most).map(line));
  body.unfold = () => body.append(...rows.slice(body.rows.length).map(line));
  return enhanced(
    el("div", { class: "scroll" }, el("table", { id, class: look }, el("thead", {}, head), body)),
  );
}

function enhanced(box) {
  for (const heading of box.querySelectorAll("table:not(.matrix) thead th")) {
    heading.append(el("button", { type: "button" }, ...heading.childNodes));
    heading.addEventListener("click", () => sortBy(heading));
  }
  widths.observe(box);
  widths.observe(box.firstElementChild);
  return box;
}

const isWords = (heading) => heading.matches(".name, .left, .prose");

function sortedRows(rows, heading, sign) {
  const keyed = rows.map((row) => {
    const text = row.cells[heading.cellIndex]?.textContent.trim() ?? "";
    return [isWords(heading) ? text : parseFloat(text.replace(/[<,]/g, "")), row];
  });
  // A missing number comes last in either direction.
  keyed.sort(([a], [b]) =>
    isWords(heading) ? sign * a.localeCompare(b) : isNaN(a) - isNaN(b) || sign * (a - b) || 0,
  );
  return keyed.map(([, row]) => row);
}

// Names go from A and numbers from the largest, unless the rows are in that order already.
function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  body.unfold?.();
  const rows = [...body.rows];
  let sign = isWords(heading) ? 1 : -1;
  if (sortedRows(rows, heading, sign).every((row, at) => row === rows[at])) sign = -sign;
  body.append(...sortedRows(rows, heading, sign));
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
}

// A table wider than its box scrolls sideways, says so, and takes the keyboard's focus.
const widths = new ResizeObserver((entries) =>
  requestAnimationFrame(() => {
    for (const { target } of entries) {
      const box = target.closest(".scroll");
      if (!box.isConnected) widths.unobserve(target);
      const isWide = box.firstElementChild.offsetWidth > box.offsetWidth;
      box.classList.toggle("wide", isWide);
      box.tabIndex = isWide ? 0 : -1;
    }
    holdHeadings();
  }),
);

// CSS cannot hold a heading to the page from inside a box that scrolls sideways.
function holdHeadings() {
  const top = byId("choice").offsetHeight - 1;
  for (const { tHead: head, parentElement: box } of document.querySelectorAll(".scroll > table")) {
    const frame = head.parentElement.getBoundingClientRect();
    const shift = box.matches(".wide")
      ? Math.min(top - frame.top, frame.height - head.offsetHeight)
      : 0;
    head.style.transform = shift > 0 ? `translateY(${shift}px)` : "";
  }
}

// The browser scrolls to a focused element only if it is off the screen, not if it is covered.
function uncover({ target }) {
  if (!target.closest("section")) return;
  const head = target.closest("tbody")?.parentElement.tHead.offsetHeight ?? 0;
  const hidden = byId("choice").offsetHeight + head + 8 - target.getBoundingClientRect().top;
  if (hidden > 0 && target.matches(":focus-visible")) scrollBy(0, -hidden);
}

// A column that draws each row's difference and its interval, on one scale that holds zero.
function intervalColumn(rows, differenceOf, title) {
  const ends = rows
    .map(differenceOf)
    .filter(Boolean)
    .flatMap(({ mean, low, high }) => [mean, low, high])
    .filter(Number.isFinite);
  const [least, most] = [Math.min(0, ...ends), Math.max(0, ...ends)];
  const at = (value) => fixed(5 + (90 * (value - least)) / (most - least || 1), 1);
  const cell = (row) => {
    const size = differenceOf(row);
    if (!size || !Number.isFinite(size.mean)) return MISSING;
    const [low, high] = known(size.low) ? [size.low, size.high] : [size.mean, size.mean];
    const style = `--zero:${at(0)}%;--low:${at(low)}%;--centre:${at(size.mean)}%;--high:${at(high)}%`;
    const text = known(size.low) && el("small", {}, ` ${intervalText(size)}`);
    return [el("i", { style, class: size.standing }), el("b", {}, signedText(size.mean)), text];
  };
  return { title, cell, class: "interval" };
}

// Axes and the critical-difference diagram. Charts are drawn at their size on the screen.

const LETTER_WIDTH = 7.4;
const LONGEST_LABEL = 26;
const [PAGE_MARGINS, LEAST_WIDTH] = [40, 240];
let windowWidth = innerWidth;

// Shortened in the middle if need be, since the names of related methods differ at either end.
const shortName = (name) =>
  name.length <= LONGEST_LABEL ? name : `${name.slice(0, 13)}…${name.slice(-12)}`;
// From the window, since measuring an element would lay out a half-drawn page.
const chartWidth = (most) => Math.min(most, Math.max(windowWidth - PAGE_MARGINS, LEAST_WIDTH));
const label = (x, y, text, look = "") => svg("text", { x, y, class: look }, text);

// An axis between round numbers that hold the values.
function linearAxis(values, title) {
  let [low, high] = [Math.min(...values), Math.max(...values)];
  if (high - low < 1e-6) [low, high] = [low - 0.01, high + 0.01];
  const power = 10 ** Math.floor(Math.log10((high - low) / 5));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= (high - low) / 5 - 1e-12);
  const [first, last] = [Math.floor(low / step + 1e-6), Math.ceil(high / step - 1e-6)];
  const decimals = Math.max(0, -Math.floor(Math.log10(step) + 1e-9));
  const ticks = range(last - first + 1).map((at) => [
    (first + at) * step,
    fixed((first + at) * step, decimals),
  ]);
  return { title, ticks, share: (value) => (value / step - first) / (last - first) };
}

function logAxis(values, title) {
  const first = Math.floor(Math.log10(Math.min(...values)));
  const power = (value) => Math.max(Math.log10(value), first);
  const last = Math.max(Math.ceil(power(Math.max(...values))), first + 1);
  const ticks = range(last - first + 1)
    .map((at) => Number(`1e${first + at}`))
    .map((value) => [value, String(value)]);
  return { title, ticks, share: (value) => (power(value) - first) / (last - first) };
}

// For values that are evenly spaced, by their positions.
function namedAxis(names, title) {
  const ticks = names.map((name, at) => [at, shortName(name)]);
  return { title, ticks, share: (at) => (at + 0.5) / names.length };
}

const flipped = (axis) => ({ ...axis, share: (value) => 1 - axis.share(value) });

// `draw(x, y)` gets the functions that place a value, and returns the marks.
function chart({ width, height, across, up, description }, draw) {
  const [left, right, top, bottom] = [50, width - 18, 34, height - 44];
  const x = (value) => Math.round(10 * (left + across.share(value) * (right - left))) / 10;
  const y = (value) => Math.round(10 * (bottom - up.share(value) * (bottom - top))) / 10;
  const lines = [
    ...across.ticks.map(([v]) => `M${x(v)} ${top}V${bottom}`),
    ...up.ticks.map(([v]) => `M${left} ${y(v)}H${right}`),
  ];
  return svg(
    "svg",
    { class: "chart", width, height, role: "img", "aria-label": description },
    svg("path", { class: "grid", d: lines.join("") }),
    label(2, 14, up.title, "muted"),
    label((left + right) / 2, height - 6, across.title, "muted middle"),
    across.ticks.map(([value, text]) => label(x(value), bottom + 19, text, "muted middle")),
    up.ticks.map(([value, text]) => label(left - 8, y(value) + 4, text, "muted end tick")),
    draw(x, y, { left, right, top, bottom }),
  );
}

const dot = (cx, cy, look, text) =>
  svg("circle", { cx, cy, r: 4.5, class: look }, svg("title", {}, text));

const LINE_STYLES = 6;
const seriesLine = (style, d) => svg("path", { class: `series series-${style}`, d });

// `keys` are pairs of a line's style and its name.
function withLegend(drawing, keys) {
  const entry = ([style, text]) =>
    el("li", {}, svg("svg", { width: 36, height: 8 }, seriesLine(style, "M0 4H36")), " ", text);
  return el("div", { class: "columns uneven" }, drawing, el("ul", { class: "legend" }, keys.map(entry)));
}

// Names beside their points, the earlier first, and clear of all `dots`. One that finds no room
// is left to its tooltip.
function pointLabels(points, frame, dots) {
  const taken = [];
  const overlap = (a, b) => a.left < b.right && b.left < a.right && Math.abs(a.y - b.y) < 16;
  const covers = (box, { x, y }) =>
    x > box.left - 9 && x < box.right + 9 && Math.abs(y - box.y + 4) < 12;
  return points.flatMap(({ name, x, y }) => {
    const [text, width] = [shortName(name), shortName(name).length * LETTER_WIDTH];
    const places = [
      [-8 - width, -6],
      [8, -6],
      [9, 4],
      [-9 - width, 4],
      [-width / 2, -11],
      [8, 16],
      [-8 - width, 16],
    ];
    const box = places
      .map(([dx, dy]) => ({
        left: x + dx,
        right: x + dx + width,
        y: y + dy,
        isBefore: dx < -width,
      }))
      .find(
        (own) =>
          own.left >= frame.left &&
          own.right <= frame.right + 16 &&
          own.y <= frame.bottom &&
          !dots.some((other) => (other.x !== x || other.y !== y) && covers(own, other)) &&
          !taken.some((other) => overlap(own, other)),
      );
    if (!box) return [];
    taken.push(box);
    return box.isBefore
      ? label(box.right, box.y, text, "point end")
      : label(box.left, box.y, text, "point");
  });
}

// Demšar's (2006) diagram on its side, so that names never overlap and a phone is wide enough.
function criticalDifference(ranked, bars) {
  const [top, lineHeight, axis, elbow] = [34, 20, 30, 80];
  const y = (rank) => top + (rank - 1) * lineHeight;
  const laneEnds = [];
  const lanes = bars.map(([first, last]) => {
    const free = laneEnds.findIndex((end) => end < first);
    const lane = free < 0 ? laneEnds.length : free;
    laneEnds[lane] = last;
    return elbow + 8 * (lane + 1);
  });
  const names = elbow + 8 * laneEnds.length + 56;
  const width =
    names + LETTER_WIDTH * (2 + Math.max(...ranked.map(({ name }) => shortName(name).length)));
  const step = Math.ceil(ranked.length / 50) * (ranked.length > 12 ? 5 : 1);
  const ticks = range(ranked.length)
    .map((at) => at + 1)
    .filter((rank) => rank === 1 || rank % step === 0);
  return svg(
    "svg",
    {
      class: "chart",
      width,
      viewBox: `0 0 ${width} ${y(ranked.length) + 14}`,
      role: "img",
      "aria-label": "Critical-difference diagram",
    },
    label(2, 14, "Mean rank", "muted"),
    svg("path", { class: "axis", d: `M${axis} ${top}V${y(ranked.length)}` }),
    svg("path", {
      class: "leader",
      d: ranked
        .map((m, at) => `M${axis} ${y(m.meanRank)} ${elbow} ${y(at + 1)}H${names - 44}`)
        .join(""),
    }),
    bars.map(([first, last], at) =>
      svg("path", { class: "bar", d: `M${lanes[at]} ${y(first + 1) - 3}V${y(last + 1) + 3}` }),
    ),
    ticks.map((rank) => label(axis - 9, y(rank) + 4, rank, "muted end")),
    ranked.flatMap(({ name, meanRank }, at) => [
      dot(axis, y(meanRank), "better", name),
      label(names - 8, y(at + 1) + 4, fixed(meanRank, 1), "muted end"),
      label(names, y(at + 1) + 4, shortName(name)),
    ]),
  );
}

// The view lives in the address, so that Back, a bookmark and a link all restore it.

const VIEW_KEYS = ["kind", "metric", "cost", "variant"];
// Read once for each drawing, which makes hundreds of links.
let address = new Map();
let viewQuery = "";
const asked = (key) => address.get(key) ?? "";

function readAddress() {
  address = new URLSearchParams(location.search);
  viewQuery = queryOf(VIEW_KEYS.map((key) => [key, asked(key)]));
}

function queryOf(entries) {
  const text = String(new URLSearchParams(entries.filter(([key, value]) => value || key === "curve")));
  return text && `?${text}`;
}

// What the address asks for, as far as this suite has it. A cost ratio needs its own thresholds.
function currentView(suite) {
  const named = (name) => suite.metrics.find((metric) => metric.name === name && !metric.cost);
  const costly = suite.metrics.find(({ cost }) => cost && String(cost) === asked("cost"));
  return {
    metric: costly ?? named(asked("metric")) ?? named(suite.metric),
    variant: VARIANTS.includes(asked("variant"))
      ? asked("variant")
      : costly
        ? "thresholded"
        : suite.variant,
    kind: suite.kinds.find((kind) => kindText(kind) === asked("kind")),
    ruleName: suite.datasets.every(({ classes }) => classes) ? "class weights" : "threshold",
  };
}

const option = (value, text = value, attributes = {}) =>
  el("option", { value, ...attributes }, text);

function offerViews(suite) {
  const costs = suite.metrics.filter(({ cost }) => cost);
  const kinds = grouped(suite.kinds, ({ aspect }) => aspect).map((group) => {
    const options = group.map((kind) =>
      option(kindText(kind), `${capitalised(kindText(kind))} (${kind.datasets.length})`),
    );
    return el("optgroup", { label: capitalised(group[0].aspect) }, options);
  });
  put(
    byId("kind"),
    option("", `All datasets (${suite.datasets.filter(({ ranked }) => ranked).length})`),
    kinds,
  );
  const metrics = suite.metrics
    .filter(({ cost }) => !cost)
    .map(({ name, label }) => option(name, capitalised(label)));
  put(byId("metric"), metrics, option("", "By the costs", { hidden: true, disabled: true }));
  const ratios = costs.map(({ cost }) => option(cost, counted(cost, "false alarm")));
  put(byId("cost"), option("", costs.length ? "Not set" : "Not available"), ratios);
  put(
    byId("variant"),
    VARIANTS.map((name) => option(name, capitalised(name))),
  );
  byId("cost").disabled = !costs.length;
  byId("kind").disabled = !kinds.length;
  byId("choice").hidden = false;
}

function showView({ metric, variant, kind }) {
  byId("kind").value = kind ? kindText(kind) : "";
  byId("metric").value = metric.cost ? "" : metric.name;
  byId("cost").value = metric.cost ?? "";
  byId("variant").value = variant;
  for (const link of document.querySelectorAll("a[data-view]")) link.search = viewQuery;
}

// Writes a control's value into the address. Typing does not add to the history.
function remember(control) {
  const query = new URLSearchParams(location.search);
  query.set(control.id, control.value);
  if (control.id === "metric") query.delete("cost");
  if (control.id === "cost" && control.value) query.delete("variant");
  history[control.matches("input") ? "replaceState" : "pushState"](
    null,
    "",
    location.pathname + queryOf([...query]),
  );
}

// Runs `change`, and then scrolls so that what the reader was looking at is where it was.
function keepingPlace(change) {
  const bar = byId("choice").getBoundingClientRect();
  const isBelowBar = (node) => node.getBoundingClientRect().bottom > bar.bottom + 40;
  const focused = document.activeElement.closest("section form");
  const landmarks = [...document.querySelectorAll("section > *")];
  const anchor =
    bar.top > 0 ? null : focused && isBelowBar(focused) ? focused : landmarks.find(isBelowBar);
  const before = anchor?.getBoundingClientRect().top;
  change();
  if (anchor) scrollBy(0, anchor.getBoundingClientRect().top - before);
}

// A verdict in words, as in imbench/ranking/sentences.py. Both fill in the same PHRASES.

const say = (phrase, fields = {}) => PHRASES[phrase].replace(/\{(\w+)\}/g, (_, key) => fields[key]);
const namesOf = (methods) => listed(methods.map(({ name }) => name));

const whyNoTest = ({ given }) =>
  given.tests ? say("one split") : "One dataset allows no test across datasets.";

function figuresOf({ mean, low, high }) {
  const size = Number(Math.max(Math.abs(mean), high - mean).toFixed(9));
  return [mean, low, high].map((value) => fixed(value, size > 0 && size < 0.005 ? 4 : 3));
}

function headline({ ranked, datasets, metric }, { winner, rivals }) {
  const fields = { metric: metricText(metric), datasets: counted(datasets.length, "dataset") };
  const standing =
    datasets.length > 1
      ? say("mean rank", { ...fields, value: fixed(winner.meanRank, 2) })
      : say("score", { ...fields, value: fixed(winner.values[0], 3) });
  const level = ranked.filter(({ place }) => place === 1);
  const phrase = !rivals.length ? "alone" : level.length > 1 ? "level" : "first";
  return say(phrase, { name: winner.name, names: namesOf(level), standing });
}

function leadSentence({ metric, given }, { winner, rivals: [second], basis }) {
  if (!second || !known(second.lead.mean)) return "";
  const names = { name: winner.name, rival: second.name, metric: metricText(metric) };
  if (!known(second.lead.low)) {
    const unit = basis === "datasets" || !given.tests ? "dataset" : "split";
    return say("lone lead", { ...names, mean: fixed(second.lead.mean, 3), unit });
  }
  const [mean, low, high] = figuresOf(second.lead);
  return say("lead", { ...names, mean, low, high, why: Number(mean) < 0 ? say("behind") : "" });
}

function separation(ranking, { winner: { name }, rivals, tied, untested, basis, overall }) {
  if (!rivals.length) return [];
  if (basis === "none") return [whyNoTest(ranking)];
  const count = counted(rivals.length, "rival");
  if (untested.length === rivals.length)
    return [say("too few", { rivals: count, needed: datasetsNeeded(rivals.length, ranking.suite) })];
  if (overall >= ranking.suite.alpha) return [say("no difference", { p: fixed(overall, 2) })];
  const fields = { test: say(ranking.given.tests?.oneSplit ? "rows alone" : basis), rivals: count };
  const test = say(rivals.length > 1 ? "corrected test" : "test", fields);
  const others = tied.length === rivals.length && tied.length > 2 ? say("any other") : namesOf(tied);
  return [
    !tied.length && !untested.length && say("separated", { name, test }),
    tied.length && say("tied", { name, others, test }),
    untested.length && say("untested", { names: namesOf(untested) }),
  ].filter(Boolean);
}

function quickestSentence({ winner, cheapest }) {
  if (!cheapest) return "";
  const [own, other] = [cheapest, winner].map(({ seconds }) => duration(seconds));
  const isOther = cheapest !== winner && known(winner.seconds);
  return say("quickest", {
    name: cheapest.name,
    times: isOther ? say("times", { own, other, name: winner.name }) : own,
    price: cheapest.lead?.mean > 0 ? say("price", { mean: figuresOf(cheapest.lead)[0] }) : "",
  });
}

function verdictSentences(ranking, verdict) {
  if (!verdict) return [say("no winner", { metric: metricText(ranking.metric) })];
  return [
    headline(ranking, verdict),
    leadSentence(ranking, verdict),
    ...separation(ranking, verdict),
    quickestSentence(verdict),
  ].filter(Boolean);
}

// The verdict, the ranking and the heat map of a suite's page.

const AGAINST_FIRST = { better: "worse", tied: "tied", worse: "better", untested: "too few" };
const SHADES = 6;
// A longer ranking shows only its first rows, until the reader asks for all.
const [MOST_UNFOLDED, FOLDED_ROWS] = [64, 25];
let isUnfolded = false;

// What the chosen datasets are, and what a model has to beat on them.
function viewContext({ kind, metric }, { suite, datasets }) {
  const own = datasets.map((at) => suite.datasets[at]);
  if (!own.length) return "";
  const ratios = own.map(({ ratio }) => ratio);
  const span = [...new Set([Math.min(...ratios), Math.max(...ratios)])].join(" to ");
  const share = mean(own.map((dataset) => dataset.share));
  const { rarer } = suite;
  return caption(
    kind ? `These datasets are ${namesOf(own)}. ` : "",
    `Their imbalance ratios are ${span}. `,
    metric.cost &&
      `Flagging no one costs ${scoreText(metric.cost * share)} a row, and flagging everyone ${scoreText(1 - share)}. `,
    rarer && [
      el("a", { href: page.root + rarer.page }, `The suite ${rarer.name}`),
      ` has ${counted(rarer.datasets, "dataset")} with ratios of ${rarer.ratios.join(" to ")}.`,
    ],
  );
}

function verdictBox(view, ranking, verdict, notes) {
  const [first, ...rest] = verdictSentences(ranking, verdict);
  return [
    el(
      "p",
      { class: "verdict" },
      el("small", {}, `By ${viewText(view, ranking)}`),
      el("b", {}, first),
      " ",
      rest.join(" "),
    ),
    caption(viewMeaning(view), " ", aimWarning(ranking.suite, view.metric)),
    viewContext(view, ranking),
    ...notes
      .map((text) => text.replaceAll(` ${view.metric.name} `, () => ` ${metricText(view.metric)} `))
      .map((text) => note(view.kind ? `Over all datasets: ${text}` : text)),
  ];
}

function standingsTable(ranking, verdict, shown) {
  const { metric, given } = ranking;
  const isTested = verdict && verdict.basis !== "none" && verdict.untested.length < verdict.rivals.length;
  const behind = ({ lead }) => lead && reversed(lead);
  const rating = ({ at }) => {
    const [centre, low, high] = given.ratings[at] ?? [];
    return low === undefined ? MISSING : [String(centre), el("small", {}, ` ${low} to ${high}`)];
  };
  const standing = (method) =>
    method === verdict.winner ? "first" : (AGAINST_FIRST[method.lead?.standing] ?? MISSING);
  const columns = [
    { title: "#", class: "place", cell: ({ place }) => fixed(place, 0) },
    { title: "Method", class: "name", cell: linkTo },
    {
      title: capitalised(metricText(metric)),
      class: "strong",
      cell: ({ score }) => scoreText(score),
    },
    { title: "Mean rank", cell: ({ meanRank }) => fixed(meanRank, 2) },
    isTested && {
      title: "Against the first",
      class: "left",
      cell: (m) => el("span", { class: `tag ${standing(m)}` }, standing(m)),
    },
    intervalColumn(shown, behind, "Gap to the first, with its 95% interval"),
    {
      title: "Won–tied–lost",
      class: "whole",
      cell: (method) => (method.lead ? recordText(behind(method)) : MISSING),
    },
    isTested && { title: "p", cell: ({ lead }) => testedP(lead) },
    given.ratings && { title: "Elo rating", class: "rating", cell: rating },
    { title: "Seconds to fit", cell: ({ seconds }) => secondsText(seconds) },
    { title: "Seconds to predict", cell: ({ predictSeconds }) => secondsText(predictSeconds) },
    shown.some(({ failed }) => failed) && {
      title: "Failed jobs",
      cell: ({ failed }) => (failed ? el("mark", {}, failed) : "0"),
    },
  ];
  if (!shown.length) return note("No method matches the filter.");
  const isFolded = !isUnfolded && shown.length > MOST_UNFOLDED;
  return [
    table(columns, shown, { id: "board", ...(isFolded && { look: "folded", most: FOLDED_ROWS }) }),
    isFolded && el("button", { id: "unfold", click: unfold }, `Show all ${shown.length} methods`),
    caption(
      "Methods are ranked on each dataset by their mean over its splits. A method with a failed job ranks last there, and has no means. ",
      `A negative gap is worse than the first method. Won–tied–lost counts ${given.tests ? "splits" : "datasets"} against it. `,
      isTested &&
        `Tied means that the difference could be chance: p, from a ${say(verdict.basis)} with Holm’s correction, is 0.05 or more. `,
      isTested && known(verdict.overall) && "No p is below that of Friedman’s test of any difference at all. ",
      given.ratings &&
        "In Elo ratings, 400 points are odds of ten to one; each has its 95% interval.",
    ),
  ];
}

function unfold() {
  const [body] = byId("board").tBodies;
  body.unfold();
  isUnfolded = true;
  byId("board").classList.remove("folded");
  byId("unfold").remove();
  body.rows[FOLDED_ROWS].querySelector("a").focus();
}

function differenceDiagram(ranking, verdict) {
  if (ranking.ranked.length < 2) return note("This needs two ranked methods.");
  if (!verdict || verdict.basis === "none")
    return note(verdict ? whyNoTest(ranking) : "No method has a result.");
  const [count, pairs] = [ranking.datasets.length, (ranking.ranked.length * (ranking.ranked.length - 1)) / 2];
  const needed = datasetsNeeded(pairs, ranking.suite);
  if (count > 1 && count < needed) return note(say("too few", { rivals: "all pairs", needed }));
  return [
    caption(
      "Methods that one bar crosses cannot be told apart at the 5% level. Holm’s correction covers every pair here, so this is stricter than the table. ",
      known(verdict.overall) &&
        `Friedman’s test of any difference at all gives ${pRelation(verdict.overall)}.`,
    ),
    criticalDifference(ranking.ranked, groups(ranking)),
  ];
}

function heatMap({ suite, datasets, ranked }) {
  const shade = (rank) =>
    Math.min(SHADES - 1, Math.floor((SHADES * (rank - 1)) / Math.max(ranked.length - 1, 1)));
  const columns = datasets.map((dataset, at) => ({
    title: linkTo(suite.datasets[dataset]),
    cell: ({ values }) =>
      known(values[at]) ? scoreText(values[at]).replace(/^(-?)0\./, "$1.") : "×",
    classOf: ({ values, ranks }) => (known(values[at]) ? `shade-${shade(ranks[at])}` : "lost"),
  }));
  const key = range(SHADES).map((at) => el("i", { class: `shade-${at}` }));
  return [
    caption(
      "Mean scores, shaded by rank within the dataset: ",
      el("span", { class: "key" }, "best ", key, " worst."),
      " × marks a failed job or a missing score.",
    ),
    table(
      [{ title: "Method", class: "name", cell: linkTo }, ...columns],
      ranked,
      { look: "matrix" },
    ),
  ];
}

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

// The cards that open a suite's page, for the chosen view: what to use, how sure, and what helps.

function answerCards(ranking, verdict, byVariant) {
  const card = (question, [short, ...said], section, link) =>
    el(
      "article",
      {},
      el("h2", {}, question),
      el("p", { class: "short" }, short),
      said.filter(Boolean).map((part) => (part instanceof Node ? part : el("p", {}, part))),
      el("a", { href: `#${section}` }, `${link} ↓`),
    );
  const use = "What should I use?";
  if (!verdict) return card(use, ["No result", ...verdictSentences(ranking)], "ranking", "See why");
  return [
    card(use, choiceAnswer(ranking, verdict), "ranking", "Rank for your own case"),
    card("How sure is that?", certaintyAnswer(ranking, verdict), "pair", "Compare any two methods"),
    card("Does resampling help?", samplerAnswer(ranking, byVariant), "gains", "See what helps"),
  ];
}

function choiceAnswer(ranking, verdict) {
  const { winner } = verdict;
  const single = ranking.finished.find(({ isRanked, isBlend }) => isRanked && !isBlend) ?? winner;
  const own = single.isOwn && ` ${single.name} is our own variant, not a published method.`;
  const opening = `${headline(ranking, verdict)}${own || ""}`;
  if (single === winner) return [single.name, opening, quickestSentence(verdict)];
  const times = [winner, single].map(({ seconds }) => duration(seconds));
  return [
    single.name,
    `It is the best single method, at rank ${single.place}. ${opening}`,
    `${winner.name} blends the others, and needs all their tuning: its fit takes ${times[0]} against ${times[1]}. To get such a blend for your own table:`,
    el("pre", {}, el("code", {}, "imbench fit FILE --target COLUMN --to MODEL")),
  ];
}

function certaintyAnswer(ranking, verdict) {
  const { winner, rivals, tied, untested, basis } = verdict;
  if (!rivals.length) return ["It has no rival", "No other method has a result."];
  const standings = rivals.map(({ lead }) => lead.standing);
  const short =
    basis === "none" || untested.length === rivals.length
      ? `Too few ${ranking.given.tests ? "splits" : "datasets"} to tell`
      : tied.length
        ? `${winner.name} is tied with ${counted(tied.length, "other")}`
        : `${winner.name} is ${standings.every((own) => own === "better") ? "clearly ahead" : "first"}`;
  return [short, separation(ranking, verdict).join(" "), leadSentence(ranking, verdict)];
}

function samplerAnswer(ranking, byVariant) {
  const samplers = ranking.suite.methods.filter(({ name }) => name.includes("+"));
  const found = effects(ranking, byVariant, true).filter(
    ({ kind, change }) => kind === "remedy" && samplers.some(({ remedy }) => remedy[1] === change),
  );
  if (!found.length) return ["Not tested here", "No method was run with and without a sampler."];
  const named = (standing) => found.filter(({ gain }) => gain.standing === standing);
  const { change, gain } = found.reduce((a, b) => (b.gain.mean > a.gain.mean ? b : a));
  const interval = known(gain.low) ? ` (95% interval ${intervalText(gain)})` : "";
  const size = `With ${change}${found.length > 1 ? ", the best," : ""} the gain is ${signedText(gain.mean)}${interval}.`;
  const rule = `Each sampler is set ${comparedWith("remedy", ranking.metric)}.`;
  if (named("untested").length === found.length) return ["Too few datasets to tell", rule, size];
  const outcomes = Object.entries({ better: "better", worse: "worse", tied: "not clearly different" })
    .filter(([standing]) => named(standing).length)
    .map(([standing, verb]) => `${verb} with ${listed(named(standing).map((e) => e.change))}`);
  const [better, tied] = [named("better").length, named("tied").length];
  const short = better ? (better === found.length ? "Yes" : "Some samplers do") : tied ? "Not clearly" : "No";
  return [short, `${rule} The score is ${outcomes.join(", and ")}.`, size];
}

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

// What a method's search gained over its defaults, by the number of trials and by each parameter.

function tuningCharts({ searched }, [, best, parameters] = []) {
  if (!best) return note("These results do not keep the scores of their trials, so the search cannot be drawn.");
  const frame = (across, gains) => ({
    width: chartWidth(370),
    height: 260,
    across,
    up: linearAxis([0, ...gains], "Gain"),
    description: `The gain against ${across.title}`,
  });
  const progress = chart(frame(linearAxis([0, Math.max(best.length, 5)], "Trials"), best), (x, y) =>
    seriesLine(0, `M${best.map((gain, at) => `${x(at + 1)} ${y(gain)}`).join(" ")}`),
  );
  const scatters = parameters.map(([name, isLogarithmic, values, gains]) => {
    const levels = typeof values[0] === "string" && [...new Set(values)].sort();
    const across = levels ? namedAxis(levels, name) : (isLogarithmic ? logAxis : linearAxis)(values, name);
    return chart(frame(across, gains), (x, y, { left, right }) => [
      svg("path", { class: "axis", d: `M${left} ${y(0)}H${right}` }),
      values.map((value, at) =>
        dot(x(levels ? levels.indexOf(value) : value), y(gains[at]), "better trial", `${value}: ${signedText(gains[at])}`),
      ),
    ]);
  });
  return [
    caption(
      `A gain is a trial’s ${searched} less that of the defaults, on the same inner folds, whatever the view. `,
      "The line is the best gain so far, as a mean over all jobs. It overstates what test rows show. ",
      "Each dot is a finished trial, at the value that was really used; those given up early have no score.",
    ),
    el("div", { class: "charts" }, progress, scatters),
  ];
}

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

// Draws the page for the view in its address, and again whenever that changes.

const PAGES = { board: boardPage, method: methodPage, dataset: datasetPage };
let latest = 0;
let drawnQuery = null;

// The body is `aria-busy` until the view is drawn.
async function refresh() {
  const turn = ++latest;
  drawnQuery = location.search;
  readAddress();
  document.body.setAttribute("aria-busy", "true");
  try {
    const suite = await load(page.outline);
    const view = currentView(suite);
    const draw = await PAGES[page.page](suite, view);
    if (turn !== latest) return;
    if (byId("choice").hidden) offerViews(suite);
    showView(view);
    keepingPlace(draw);
    byId("trouble").hidden = true;
  } catch (error) {
    Object.assign(byId("trouble"), {
      hidden: false,
      textContent: `This view cannot be shown. ${error.message}`,
    });
    throw error;
  } finally {
    if (turn === latest) document.body.setAttribute("aria-busy", "false");
  }
}

function measureBar() {
  document.documentElement.style.setProperty("--bar", `${byId("choice").offsetHeight}px`);
}

async function start() {
  document.documentElement.classList.add("has-script");
  document.querySelectorAll(".scroll").forEach(enhanced);
  for (const form of document.forms) {
    const listen = (type, selector) =>
      form.addEventListener(type, ({ target }) => {
        if (!target.matches(selector)) return;
        remember(target);
        refresh();
      });
    listen("change", "select");
    listen("input", "input");
    form.addEventListener("submit", (event) => event.preventDefault());
  }
  addEventListener("popstate", () => location.search !== drawnQuery && refresh());
  addEventListener("focusin", uncover);
  addEventListener("scroll", holdHeadings, { passive: true });
  new ResizeObserver(measureBar).observe(byId("choice"));
  addEventListener("resize", () => {
    if (windowWidth === innerWidth) return;
    windowWidth = innerWidth;
    refresh();
  });
  await refresh();
  measureBar();
  // The section that the address names has only now been drawn.
  if (performance.getEntriesByType("navigation")[0]?.type === "navigate")
    byId(location.hash.slice(1))?.scrollIntoView();
}

start();
