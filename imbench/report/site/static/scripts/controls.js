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
