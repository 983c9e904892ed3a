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
