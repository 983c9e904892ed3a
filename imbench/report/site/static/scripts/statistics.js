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
