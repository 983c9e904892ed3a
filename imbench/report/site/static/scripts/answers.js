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
