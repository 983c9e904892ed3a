// Loading and unpacking the data files, which score_files.py and data_files.py write.
"use strict";

const VARIANTS = ["default", "tuned", "thresholded"];
// In place of a mean: no value, a value on some splits only, failed on all, and not applicable.
const [UNDEFINED, INCOMPLETE, FAILED, ABSENT] = [0, 1, 2, 3].map((step) => step - 2 ** 31);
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
  return load(suite.times[variant], ({ lines }) => unpackLines(lines, 1)[0]);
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

// A family of paired differences, one a dataset. `signs` says who won where a method failed.
function differences(suite, samples, units) {
  const tests = samples.map(({ values }) => wilcoxon(values, units, suite.mostExact));
  const adjusted = holm(tests.map(({ p }) => p));
  return samples.map(({ values, signs = values.map(Math.sign) }, at) => {
    const given = values.filter(known);
    const centre = mean(given);
    const variance = sum(given.map((value) => (value - centre) ** 2)) / (given.length - 1);
    const half = suite.quantiles[given.length - 2] * Math.sqrt(variance / given.length);
    const [wins, ties, losses] = [1, 0, -1].map(
      (sign) => signs.filter((own) => own === sign).length,
    );
    const standing = adjusted[at] >= suite.alpha ? "tied" : tests[at].lead > 0 ? "better" : "worse";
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
  const standing = { better: "worse", tied: "tied", worse: "better" }[lead.standing];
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

// Methods ranked on some datasets, as in imbench/ranking/comparison.py and frontier.py.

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

// Gives each method its mean `seconds`, and marks those that nothing beats on both as `unbeaten`.
function addTimes(ranking, times) {
  const lines = ranking.asked.map((at) => times[at]).filter((line) => line.counts);
  for (const method of ranking.methods) {
    method.seconds = method.failed ? NaN : mean(lines.map((line) => line.values[method.at]));
  }
  const timed = ranking.methods.filter((method) => known(method.score) && known(method.seconds));
  const noise = mean(ranking.units);
  const noWorse = (a, b) =>
    ranking.metric.sign * (a.score - b.score) >= -noise && a.seconds <= b.seconds;
  for (const method of timed) {
    method.unbeaten = !timed.some((other) => noWorse(other, method) && !noWorse(method, other));
  }
}

// What the tests say of a ranking, as in imbench/ranking/verdict.py, pairs.py and evidence.py.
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
  const isLevel = overall >= ranking.suite.alpha;
  rivals.forEach(
    (rival, at) => (rival.lead = isLevel ? { ...leads[at], standing: "tied" } : leads[at]),
  );
  const basis = tests?.basis ?? (ranking.datasets.length > 1 ? "datasets" : "none");
  const tied = rivals.filter((rival) => rival.lead.standing === "tied");
  const close = tied.filter((rival) => !(rival.lead.low > 0));
  const timed =
    close.length && basis !== "none"
      ? [winner, ...close].filter((method) => known(method.seconds))
      : [];
  const [cheapest] = timed.sort((a, b) => a.seconds - b.seconds);
  return { winner, rivals, tied, cheapest, basis, overall, isLevel };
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
function changesOf({ methods }) {
  const position = new Map(methods.map(({ name }, at) => [name, at]));
  const own = methods.flatMap(({ name }, at) => [
    {
      kind: "tuning",
      change: "tuning",
      method: name,
      base: name,
      sides: [
        [at, "tuned"],
        [at, "default"],
      ],
    },
    {
      kind: "threshold",
      change: "threshold",
      method: name,
      base: name,
      sides: [
        [at, "thresholded"],
        [at, "tuned"],
      ],
    },
  ]);
  const remedied = methods
    .filter(({ remedy }) => position.has(remedy?.[0]))
    .map(({ name, remedy: [base, change] }) => {
      const sides = [
        [position.get(name), "tuned"],
        [position.get(base), "thresholded"],
      ];
      return { kind: "remedy", change, method: name, base, sides };
    });
  return [...own, ...remedied.sort((a, b) => ascending(a.change, b.change))];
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
  const changes = changesOf(suite)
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

function listed(names, most = 6) {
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

function viewMeaning({ metric, variant }) {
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
  return `${measure}; ${direction} is better. The ${variant} variant ${VARIANT_MEANINGS[variant]}.${thresholds}`;
}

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
    const text = row.cells[heading.cellIndex].textContent.trim();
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

function timeAxis(seconds, title) {
  const power = (value) => Math.log10(Math.max(value, 1e-4));
  const first = Math.floor(power(Math.min(...seconds)));
  const last = Math.max(Math.ceil(power(Math.max(...seconds))), first + 1);
  const ticks = range(last - first + 1)
    .map((at) => Number(`1e${first + at}`))
    .map((value) => [value, String(value)]);
  return { title, ticks, share: (value) => (power(value) - first) / (last - first) };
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

// Names beside their points, the earlier first. One that finds no room is left to its tooltip.
function pointLabels(points, frame) {
  const taken = [];
  const overlap = (a, b) => a.left < b.right && b.left < a.right && Math.abs(a.y - b.y) < 16;
  return points.flatMap(({ name, x, y }) => {
    const [text, width] = [shortName(name), shortName(name).length * LETTER_WIDTH];
    const places = [
      [-8 - width, -6],
      [8, -6],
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
  const text = String(new URLSearchParams(entries.filter(([, value]) => value)));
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

// The verdict, the ranking and the heat map of a suite's page.

const TEST_NAMES = {
  datasets: "Wilcoxon signed-rank test over the datasets",
  rows: "corrected t-test over test rows and splits",
  splits: "corrected resampled t-test over the splits",
};
const AGAINST_FIRST = { better: "worse", tied: "tied", worse: "better" };
const SHADES = 6;
// A longer ranking shows only its first rows, until the reader asks for all.
const [MOST_UNFOLDED, FOLDED_ROWS] = [64, 25];
let isUnfolded = false;

const whyNoTest = ({ given }) =>
  given.tests ? "A single split allows no test." : "One dataset allows no test across datasets.";

function verdictSentences(ranking, verdict) {
  if (!verdict) return ["No method has a complete result in this view, so there is no winner."];
  const { winner, rivals, tied, cheapest, basis } = verdict;
  const level = ranking.ranked.filter(({ place }) => place === 1).map(({ name }) => name);
  const standing =
    ranking.datasets.length > 1
      ? `mean rank ${fixed(winner.meanRank, 2)}`
      : `a score of ${scoreText(winner.values[0])}`;
  const headline =
    level.length > 1
      ? `${listed(level)} share first place, with ${standing}.`
      : `${winner.name} ranks first, with ${standing}.`;
  if (!rivals.length) return [headline, "It is the only method with a result."];
  if (basis === "none") return [headline, whyNoTest(ranking)];
  const worse = rivals.filter(({ lead }) => lead.standing === "better");
  const needed = Math.floor(Math.log2((2 * rivals.length) / ranking.suite.alpha)) + 1;
  const said = [headline];
  if (verdict.isLevel)
    said.push(
      `The evidence cannot separate any of the methods (Friedman’s test, ${pRelation(verdict.overall)}).`,
    );
  else if (!tied.length)
    said.push("The evidence separates it from every other method with a result.");
  else if (tied.length === rivals.length)
    said.push("The evidence cannot separate it from any other method.");
  else
    said.push(
      `The evidence cannot separate it from ${listed(tied.map(({ name }) => name))}. It beats ${counted(worse.length, "other method")}.`,
    );
  if (basis === "datasets" && ranking.datasets.length < needed)
    said.push(`Separating one method from this many takes at least ${needed} datasets.`);
  if (cheapest)
    said.push(
      `Of the closely tied methods, ${cheapest.name} is the quickest to fit (${duration(cheapest.seconds)}).`,
    );
  return said;
}

function verdictBox(view, ranking, verdict, notes) {
  const [headline, ...rest] = verdictSentences(ranking, verdict);
  return [
    el(
      "p",
      { class: "verdict" },
      el("small", {}, `By ${viewText(view, ranking)}`),
      el("b", {}, headline),
      " ",
      rest.join(" "),
    ),
    caption(viewMeaning(view), " ", aimWarning(ranking.suite, view.metric)),
    ...notes
      .map((text) => text.replaceAll(` ${view.metric.name} `, () => ` ${metricText(view.metric)} `))
      .map((text) => note(view.kind ? `Over all datasets: ${text}` : text)),
  ];
}

function standingsTable(ranking, verdict, shown) {
  const { metric, given } = ranking;
  const isTested = verdict && verdict.basis !== "none";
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
    { title: "Mean rank", cell: ({ meanRank }) => fixed(meanRank, 2) },
    {
      title: capitalised(metricText(metric)),
      class: "strong",
      cell: ({ score }) => scoreText(score),
    },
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
    isTested && { title: "p", cell: ({ lead }) => pText(lead?.adjusted) },
    given.ratings && { title: "Elo rating", class: "rating", cell: rating },
    { title: "Seconds to fit", cell: ({ seconds }) => secondsText(seconds) },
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
        `Tied means that the difference could be chance: p, from a ${TEST_NAMES[verdict.basis]} with Holm’s correction, is 0.05 or more. `,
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
  return [
    caption(
      "Methods that one bar crosses cannot be told apart at the 5% level. Holm’s correction covers every pair here, so this is stricter than the table. ",
      known(verdict.overall) &&
        `Friedman’s test of any difference at all gives ${pRelation(verdict.overall)}.`,
    ),
    criticalDifference(ranking.ranked, groups(ranking)),
  ];
}

function heatMap({ suite, datasets, ranked }, shown) {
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
      shown.filter(({ isRanked }) => isRanked),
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
  const headline =
    basis === "none"
      ? whyNoTest(ranking)
      : lead.standing === "tied"
        ? `The evidence cannot separate ${first.name} from ${second.name}.`
        : `${first.name} is ${lead.standing} than ${second.name}.`;
  const facts = {
    Wins: lead.wins,
    Ties: lead.ties,
    Losses: lead.losses,
    "Mean lead": signedText(lead.mean),
    "95% interval": intervalText(lead),
    "p-value": basis === "none" ? MISSING : pText(lead.p),
  };
  return [
    el(
      "p",
      { class: "verdict" },
      el("small", {}, `By ${viewText(view, ranking)}`),
      el("b", {}, headline),
    ),
    factList(facts),
    caption(
      `Wins, ties and losses count ${ranking.given.tests ? "splits" : "datasets"} for ${first.name}, and a positive lead is in its favour. `,
      basis !== "none" &&
        `The p-value is from a ${TEST_NAMES[basis]}. It is for this pair alone, so it can be smaller than the ranking’s, which allows for the many comparisons. `,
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
const CONCLUSIONS = { better: "helps", tied: "not clear", worse: "hurts" };

function effectsTable(found, firstColumns, id) {
  const conclusion = ({ gain }) =>
    el("span", { class: `tag ${gain.standing}` }, CONCLUSIONS[gain.standing]);
  const columns = [
    ...firstColumns,
    { title: "Evidence", class: "left", cell: conclusion },
    intervalColumn(found, ({ gain }) => gain, "Gain, with its 95% interval"),
    { title: "Won–tied–lost", class: "whole", cell: ({ gain }) => recordText(gain) },
    { title: "p", cell: ({ gain }) => pText(gain.adjusted) },
  ];
  return table(columns, found, { id, look: "narrow" });
}

function showGains(view, ranking, byVariant) {
  const { metric, kind } = view;
  const changeName = ({ kind, change }) => CHANGE_NAMES[kind] ?? `Adding ${change}`;
  const against = {
    tuning: "against the defaults",
    threshold: "against tuning alone",
    remedy: "against a tuned threshold",
  };
  const warning = aimWarning(ranking.suite, metric);
  const consequence = metric.cost
    ? "Only the thresholded side of each comparison had its threshold chosen for them."
    : metric.ofLabels
      ? `A remedy can seem to help here only because its threshold happens to suit ${metric.label}. A run that aims at ${metric.label} would settle it.`
      : "No threshold changes this metric, so the variants differ only in their parameters.";
  const pooled = effects(ranking, byVariant, true);
  const described = (effect) => [changeName(effect), el("small", {}, against[effect.kind])];
  const columns = [{ title: "Change", class: "name", cell: described }];
  put(
    byId("effects"),
    caption(
      `By ${metricText(metric)}, on ${kind ? kindText(kind) : "all datasets"}; a positive gain is an improvement. Each row is a mean over the methods that have the change. `,
      "A remedy, such as a sampler, is judged against the same model without it but with a tuned threshold. The p-values have Holm’s correction.",
    ),
    warning && note(`${warning} ${consequence}`),
    pooled.length
      ? effectsTable(pooled, columns, "pooled")
      : note("No method has a result in this view."),
  );
  whenOpen("by-method", () => {
    const found = effects(ranking, byVariant, false).filter(({ method }) =>
      matches(ranking.suite.methods.find(({ name }) => name === method)),
    );
    const remediesFirst = found.sort((a, b) => (b.kind === "remedy") - (a.kind === "remedy"));
    const change = (effect) =>
      effect.kind === "remedy"
        ? `${changeName(effect)}, against ${effect.base}`
        : changeName(effect);
    return effectsTable(remediesFirst, [
      { title: "Method", class: "name", cell: ({ method }) => method },
      { title: "Change", class: "left", cell: change },
    ]);
  });
}

// A suite's main page.

let drawnBoard = "";

function matches({ name, family }) {
  const wanted = byId("family").value;
  return (
    (!wanted || family === wanted) &&
    name.toLowerCase().includes(asked("name").trim().toLowerCase())
  );
}

function offerFilter(suite) {
  const families = [...new Set(suite.methods.map(({ family }) => family))].filter(Boolean).sort();
  if (byId("filter").hidden)
    put(
      byId("family"),
      option("", "All"),
      families.map((name) => option(name, capitalised(name))),
    );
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
  return () => {
    showPair(view, ranking);
    // Another pair changes nothing else.
    const wanted = JSON.stringify([viewQuery, asked("family"), asked("name"), windowWidth]);
    if (wanted === drawnBoard) return;
    drawnBoard = wanted;
    offerFilter(suite);
    const shown = ranking.methods.filter(matches);
    byId("shown").value =
      shown.length < ranking.methods.length
        ? `${shown.length} of ${ranking.methods.length} methods, with their ranks among all`
        : "";
    put(byId("summary"), verdictBox(view, ranking, verdict, byVariant[view.variant].notes));
    put(byId("standings"), standingsTable(ranking, verdict, shown));
    whenOpen("differences", () => differenceDiagram(ranking, verdict));
    whenOpen("heat", () => heatMap(ranking, shown));
    put(byId("frontier"), scoreAgainstTime(view, ranking, shown));
    showGains(view, ranking, byVariant);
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
    across: timeAxis(
      points.map(({ seconds }) => seconds),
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
      lacking.length > 0 && `Left out, as they have no mean: ${listed(lacking)}.`,
    ),
    el("div", { class: "columns uneven" }, drawing, table(columns, frontier, { id: "unbeaten" })),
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
    put(byId("choices"), choicesTable(suite, view, byVariant, method, details.lines));
  };
}

function methodStanding(view, ranking, verdict, method) {
  const { lead, name } = method;
  const headline = method.isRanked
    ? `Rank ${method.place} of ${ranking.ranked.length}`
    : "Not ranked in this view";
  const said = [];
  if (lead && verdict.basis !== "none") {
    const first = `${verdict.winner.name}, which ranks first`;
    said.push(
      lead.standing === "tied"
        ? `The evidence cannot separate it from ${first}. `
        : `It is ${AGAINST_FIRST[lead.standing]} than ${first}. `,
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
    "Failed jobs": method.failed,
  };
  return [
    el(
      "p",
      { class: "verdict" },
      el("small", {}, `By ${viewText(view, ranking)}`),
      el("b", {}, headline),
      said,
    ),
    factList(facts),
    caption(viewMeaning(view)),
    ...(method.isRanked ? [] : (ranking.given.notes ?? []).map(note)),
  ];
}

function choicesTable(suite, { metric, variant, kind }, byVariant, method, lines) {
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
  const scores = VARIANTS.map((name) => ({
    title: capitalised(name),
    class: name === variant ? "strong" : undefined,
    cell: ({ at }) => scoreText(byVariant[name].lines[at].values[method.at]),
  }));
  const columns = [
    { title: "Dataset", class: "name", cell: linkTo },
    { title: "Rank", cell: (row) => rankText(row.rank) },
    ...scores,
    !metric.cost && { title: "Threshold", cell: ({ threshold }) => threshold ?? MISSING },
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
      !metric.cost && "The threshold is the median of the thresholded variant’s.",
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
const [FIRST_CURVES, LINE_STYLES] = [4, 6];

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

function showDataset(view, ranking, columns, classes) {
  const winners = ranking.finished.filter(({ place }) => place === 1);
  const drawn = new Set(ranking.methods.filter(({ curve }) => curve).slice(0, FIRST_CURVES));
  const chance =
    classes.length > 2 ? 1 / classes.length : classes[1][1] / (classes[0][1] + classes[1][1]);
  const draw = () => put(byId("drawing"), curveChart([...drawn], winners, chance));
  const tick = (method) => {
    const change = ({ target }) => {
      drawn[target.checked ? "add" : "delete"](method);
      keepingPlace(draw);
    };
    return (
      method.curve &&
      el("input", {
        type: "checkbox",
        checked: drawn.has(method),
        "aria-label": `Draw ${method.name}`,
        change,
      })
    );
  };
  const headline = winners.length
    ? `${listed(winners.map(({ name }) => name))} ${winners.length > 1 ? "win" : "wins"} here, with ${scoreText(winners[0].score)}.`
    : "No method has this metric on this dataset.";
  const caveat =
    winners.length > 0 && " This is a mean over the splits, and a small lead may be chance.";
  const by = `By ${metricText(view.metric)}, ${view.variant} variant`;
  put(
    byId("summary"),
    el("p", { class: "verdict" }, el("small", {}, by), el("b", {}, headline), caveat),
    caption(viewMeaning(view)),
  );
  const leading = [
    { title: "#", class: "place", cell: ({ meanRank }) => rankText(meanRank) },
    { title: "Method", class: "name", cell: linkTo },
    { title: "Draw", cell: tick },
    {
      title: capitalised(metricText(view.metric)),
      class: "strong",
      cell: ({ score }) => scoreText(score),
    },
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

function curveChart(methods, winners, chance) {
  if (!methods.length) return note("No curve is chosen.");
  const frame = {
    width: chartWidth(660),
    height: 380,
    across: linearAxis([0, 1], "Recall"),
    up: linearAxis([chance, ...methods.flatMap(({ curve }) => curve)], "Precision"),
    description: "Precision against recall",
  };
  const line = (at, d) => svg("path", { class: `series series-${at % LINE_STYLES}`, d });
  const drawing = chart(frame, (x, y) => [
    svg("path", { class: "chance", d: `M${x(0)} ${y(chance)}H${x(1)}` }),
    ...methods
      .map(({ curve }, at) =>
        line(
          at,
          `M${curve.map((value, step) => `${x(step / (curve.length - 1))} ${y(value)}`).join(" ")}`,
        ),
      )
      .reverse(),
  ]);
  const entry = (sample, text) =>
    el("li", {}, svg("svg", { width: 36, height: 8 }, sample), " ", text);
  const legend = methods.map((method, at) =>
    entry(line(at, "M0 4H36"), winners.includes(method) ? `${method.name} (winner)` : method.name),
  );
  const guess = entry(svg("path", { class: "chance", d: "M0 4H36" }), "a random guess");
  return el(
    "div",
    { class: "columns uneven" },
    drawing,
    el("ul", { class: "legend" }, legend, guess),
  );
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
