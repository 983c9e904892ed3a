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
