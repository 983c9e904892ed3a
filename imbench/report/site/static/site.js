// Sorting, and the choice of metric and variant. Every number is computed beforehand.
"use strict";

function sortKey(cell, byName) {
  const text = cell.textContent.trim();
  return byName ? text : parseFloat(text.replace(/[<,]/g, ""));
}

function sortRows(heading) {
  const body = heading.closest("table").tBodies[0];
  const byName = heading.matches(".name, .words");
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  const keyed = [...body.rows].map((row) => [sortKey(row.cells[heading.cellIndex], byName), row]);
  // A missing number comes last in either direction.
  keyed.sort(([a], [b]) =>
    byName ? sign * a.localeCompare(b) : isNaN(a) - isNaN(b) || sign * (a - b) || 0,
  );
  body.append(...keyed.map(([, row]) => row));
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
}

function enhance(within) {
  for (const heading of within.querySelectorAll(".sortable thead th")) {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    heading.addEventListener("click", () => sortRows(heading));
  }
  // Lets a keyboard scroll a wide table.
  for (const box of within.querySelectorAll(".scroll")) box.tabIndex = 0;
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
