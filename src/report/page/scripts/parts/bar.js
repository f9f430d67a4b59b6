// The bar that stays in view: the picked boss's answer, what a change does to the rest, and anything amiss.
/* exported goTo, showTrouble, showNotice, showWarnings, showSections */
/* global address, all, button, byId, counted, element, placeKeyed, show, withoutBackticks */

/** @param {string} trouble */
function showTrouble(trouble) {
  show("trouble", trouble);
}

/** It stays until it is closed. @param {string} notice */
function showNotice(notice) {
  show("notice-text", notice);
  byId("notice").hidden = notice === "";
}

/** What the terminal said as the game was read. @param {string[]} lines */
function showWarnings(lines) {
  const [warnings, notes] = [true, false].map((wanted) => [...new Set(lines)].filter((line) => line.startsWith("warning: ") === wanted));
  for (const [id, own] of Object.entries({ warnings, notes })) {
    placeKeyed(byId(id), own, (index) => element("li", {}, withoutBackticks(own[index].replace(/^(warning|note): /, ""))));
  }
  byId("reading").hidden = warnings.length === 0;
  byId("about-notes").hidden = notes.length === 0;
  show("to-warnings", warnings.length > 0 ? counted(warnings.length, "warning") : "");
}

byId("notice-close").onclick = () => showNotice("");

/** @param {HTMLElement} section */
function goTo(section) {
  section.tabIndex = -1;
  section.focus({ preventScroll: true });
  section.scrollIntoView();
}

for (const [link, section] of [["glance", "verdict"], ["to-effects", "what-if"], ["to-warnings", "reading"]]) byId(link).onclick = () => goTo(byId(section));

/** A link to each section that the page has, a link past each table, and the folds as the address has them. */
function showSections() {
  const sections = all("main section[aria-labelledby]").filter((section) => !section.closest("[hidden]") && section.id !== "summary");
  const titleOf = (/** @type {HTMLElement} */ section) => byId(section.getAttribute("aria-labelledby") ?? "").textContent ?? "";
  /** Anchors would change the address, which holds the view. @param {string} className */
  const link = (className) => button("", () => {}, { className, role: "link" });
  placeKeyed(byId("sections"), sections.map(titleOf), () => link("link")).forEach((link, index) => {
    show(link, titleOf(sections[index]));
    link.onclick = () => goTo(sections[index]);
  });
  sections.slice(0, -1).forEach((section, index) => {
    const skip = all(".skip", section)[0] ?? link("link skip");
    if (!skip.parentElement) section.querySelector("h2")?.after(skip);
    show(skip, `Skip to ${titleOf(sections[index + 1])}`);
    skip.onclick = () => goTo(sections[index + 1]);
  });
  for (const fold of /** @type {HTMLDetailsElement[]} */ (all("details[id]"))) {
    const [key, usual] = [`open.${fold.id}`, fold.dataset.open ?? "false"];
    fold.open = (address.view.get(key) ?? usual) === "true";
    all("summary", fold)[0].onclick = () => address.keep(key, String(!fold.open), usual);
  }
}

// Whatever is scrolled to, or is being typed in, stays clear of the bar as it grows.
new ResizeObserver(() => {
  const [bar, focused] = [byId("bar").getBoundingClientRect(), document.activeElement];
  document.documentElement.style.scrollPaddingTop = `${bar.height + 8}px`;
  if (!(focused instanceof HTMLInputElement || focused instanceof HTMLSelectElement)) return;
  const { top, bottom } = focused.getBoundingClientRect();
  if (bottom > 0 && top < bar.bottom) scrollBy(0, top - bar.bottom - 8);
}).observe(byId("bar"));
