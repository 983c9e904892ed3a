// Draws the page for the view in its address, and again whenever that changes.

const PAGES = { board: boardPage, method: methodPage, dataset: datasetPage };
let latest = 0;
let drawnQuery = null;

// The body is `aria-busy` until the view is drawn.
async function refresh() {
  const turn = ++latest;
  drawnQuery = location.search;
  readAddress();
  document.body.setAttribute("aria-busy", "true");
  try {
    const suite = await load(page.outline);
    const view = currentView(suite);
    const draw = await PAGES[page.page](suite, view);
    if (turn !== latest) return;
    if (byId("choice").hidden) offerViews(suite);
    showView(view);
    keepingPlace(draw);
    byId("trouble").hidden = true;
  } catch (error) {
    Object.assign(byId("trouble"), {
      hidden: false,
      textContent: `This view cannot be shown. ${error.message}`,
    });
    throw error;
  } finally {
    if (turn === latest) document.body.setAttribute("aria-busy", "false");
  }
}

function measureBar() {
  document.documentElement.style.setProperty("--bar", `${byId("choice").offsetHeight}px`);
}

async function start() {
  document.documentElement.classList.add("has-script");
  document.querySelectorAll(".scroll").forEach(enhanced);
  for (const form of document.forms) {
    const listen = (type, selector) =>
      form.addEventListener(type, ({ target }) => {
        if (!target.matches(selector)) return;
        remember(target);
        refresh();
      });
    listen("change", "select");
    listen("input", "input");
    form.addEventListener("submit", (event) => event.preventDefault());
  }
  addEventListener("popstate", () => location.search !== drawnQuery && refresh());
  addEventListener("focusin", uncover);
  addEventListener("scroll", holdHeadings, { passive: true });
  new ResizeObserver(measureBar).observe(byId("choice"));
  addEventListener("resize", () => {
    if (windowWidth === innerWidth) return;
    windowWidth = innerWidth;
    refresh();
  });
  await refresh();
  measureBar();
  // The section that the address names has only now been drawn.
  if (performance.getEntriesByType("navigation")[0]?.type === "navigate")
    byId(location.hash.slice(1))?.scrollIntoView();
}

start();
