// A chart's values and full names, shown on hover, and on focus with the arrow keys.
/* exported addTips */
/* global all, byId, show */

/** @type {Record<string, number>} */
const TIP_MOVES = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, PageUp: -10, PageDown: 10, Home: -Infinity, End: Infinity };

/** @param {Element | undefined} spot */
function showTip(spot) {
  const tip = byId("tip");
  for (const old of all(".pointed")) old.classList.remove("pointed");
  tip.hidden = !spot;
  if (!spot) return;
  spot.classList.add("pointed");
  show("tip", spot.getAttribute("data-tip") ?? "");
  const { left, right, bottom } = spot.getBoundingClientRect();
  const furthest = document.documentElement.clientWidth - tip.offsetWidth - 4;
  tip.style.left = `${Math.max(4, Math.min(furthest, (left + right - tip.offsetWidth) / 2))}px`;
  tip.style.top = `${bottom + scrollY + 6}px`;
}

/** Takes over the titles in a chart, which a browser shows only late and only to a mouse. @param {HTMLElement} chart */
function addTips(chart) {
  chart.ariaLabel = `${chart.querySelector("svg > title")?.textContent}. The arrow keys read its values.`;
  chart.role = "group";
  for (const title of all("title", chart)) {
    if (title.parentElement?.tagName !== "svg") title.parentElement?.setAttribute("data-tip", title.textContent ?? "");
    title.remove();
  }
  const spots = all("[data-tip]", chart);
  let current = 0;
  /** @param {number} index */
  const moveTo = (index) => {
    current = Math.max(0, Math.min(spots.length - 1, index));
    spots[current]?.scrollIntoView({ block: "nearest" });
    showTip(spots[current]);
  };
  chart.onpointerover = ({ target }) => showTip(spots.find((spot) => spot === target));
  chart.onpointerleave = ({ pointerType }) => pointerType === "touch" || showTip(undefined);
  chart.onblur = () => showTip(undefined);
  chart.onfocus = () => chart.matches(":focus-visible") && moveTo(spots.findIndex((spot) => spot.matches(".picked")));
  chart.onkeydown = (event) => {
    if (event.key === "Escape") showTip(undefined);
    if (!(event.key in TIP_MOVES)) return;
    event.preventDefault();
    moveTo(current + TIP_MOVES[event.key]);
  };
}
