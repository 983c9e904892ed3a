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
