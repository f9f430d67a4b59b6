// The bar that stays in view: the picked boss's answer, what a change does to the rest, and anything amiss.
/* exported showTrouble, showNotice, showWarnings */
/* global byId, counted, element, placeKeyed, show, withoutBackticks */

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
byId("trouble").onclick = () => byId("trouble").classList.toggle("whole");
for (const [link, section] of [["glance", "verdict"], ["to-effects", "what-if"], ["to-warnings", "reading"]]) {
  byId(link).onclick = () => {
    byId(section).focus({ preventScroll: true });
    byId(section).scrollIntoView();
  };
}

// Whatever is scrolled to, or is being typed in, stays clear of the bar as it grows.
new ResizeObserver(() => {
  const [bar, focused] = [byId("bar").getBoundingClientRect(), document.activeElement];
  document.documentElement.style.scrollPaddingTop = `${bar.height + 8}px`;
  if (!(focused instanceof HTMLInputElement || focused instanceof HTMLSelectElement)) return;
  const { top, bottom } = focused.getBoundingClientRect();
  if (bottom > 0 && top < bar.bottom) scrollBy(0, top - bar.bottom - 8);
}).observe(byId("bar"));
