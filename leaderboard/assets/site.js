// Sorting, and the choice of metric and variant. Every number is computed beforehand.
"use strict";

function sortKey(cell, byName) {
  const text = cell.textContent.trim();
  return byName ? text : parseFloat(text.replace(/[<,]/g, ""));
}

function sortedRows(rows, heading, sign) {
  const byName = heading.matches(".name, .words");
  const keyed = rows.map((row) => [sortKey(row.cells[heading.cellIndex], byName), row]);
  // A missing number comes last in either direction.
  keyed.sort(([a], [b]) =>
    byName ? sign * a.localeCompare(b) : isNaN(a) - isNaN(b) || sign * (a - b) || 0,
  );
  return keyed.map(([, row]) => row);
}

// Names go from A and numbers from the largest, unless the rows are in that order already.
function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const rows = [...body.rows];
  let sign = heading.matches(".name, .words") ? 1 : -1;
  if (sortedRows(rows, heading, sign).every((row, at) => row === rows[at])) sign = -sign;
  body.append(...sortedRows(rows, heading, sign));
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
}

// A table wider than its box says so, and a keyboard can scroll it.
const widths = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    const wide = target.scrollWidth > target.clientWidth;
    requestAnimationFrame(() => target.classList.toggle("wide", wide));
    target.tabIndex = wide ? 0 : -1;
  }
});

function enhance(within) {
  for (const heading of within.querySelectorAll(".sortable thead th")) {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    heading.addEventListener("click", () => sortBy(heading));
  }
  for (const box of within.querySelectorAll(".scroll")) widths.observe(box);
}

function show(form) {
  const views = window.imbenchViews[form.metric.value];
  const parts = { ...views.any, ...views[form.variant.value] };
  for (const slot of document.querySelectorAll("[data-part]")) {
    slot.innerHTML = parts[slot.dataset.part];
    enhance(slot);
  }
}

function offerChoice(form) {
  const asked = new URLSearchParams(location.search);
  for (const select of form.elements) {
    const option = [...select.options].find(({ value }) => value === asked.get(select.name));
    if (option) option.selected = true;
  }
  if (asked.size) show(form);
  form.addEventListener("change", () => {
    show(form);
    history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`);
  });
  form.hidden = false;
}

enhance(document);
if (window.imbenchViews) offerChoice(document.getElementById("choice"));
