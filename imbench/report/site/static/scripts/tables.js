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
