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
