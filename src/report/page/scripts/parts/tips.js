// A chart's values and full names, shown to a pointer, to a tap, and on focus with the arrow keys.
/* exported addTips, showChart */
/* global all, byId, element, scrollWithin, shape, show */

/** @type {Record<string, number>} */
const TIP_MOVES = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, PageUp: -10, PageDown: 10, Home: -Infinity, End: Infinity };
const TIP_GAP = 6;

/** Where the mouse last was, and whether the tip follows it. A chart that scrolls under a resting mouse must not take the tip. */
const mouse = { at: "", hasTip: false };

/** Under its spot, or over it where there is no room. */
function placeTip() {
  const [tip, spot] = [byId("tip"), all(".pointed")[0]];
  tip.hidden = !spot;
  if (!spot) return;
  const { left, right, top, bottom } = spot.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  const fitsUnder = bottom + TIP_GAP + tip.offsetHeight <= clientHeight;
  tip.style.left = `${Math.max(4, Math.min(clientWidth - tip.offsetWidth - 4, (left + right - tip.offsetWidth) / 2))}px`;
  tip.style.top = `${fitsUnder ? bottom + TIP_GAP : Math.max(top - TIP_GAP - tip.offsetHeight, Math.min(0, bottom))}px`;
}
addEventListener("scroll", placeTip, { capture: true });

/** @param {Element | undefined} spot */
function showTip(spot) {
  for (const old of all(".pointed")) old.classList.remove("pointed");
  spot?.classList.add("pointed");
  show("tip", spot?.getAttribute("data-tip") ?? "");
  placeTip();
}

/** Keeps a copy of a tall chart's axis in view once the real one has scrolled away. @param {HTMLElement} chart */
function pinAxis(chart) {
  const axis = all(".axis", chart)[0];
  if (!axis) return;
  const [width, top, height] = (axis.dataset.band ?? "").split(" ").map(Number);
  const copy = shape("svg", { viewBox: `0 ${top} ${width} ${height}`, "aria-hidden": "true" }, axis.cloneNode(true));
  const pinned = element("div", { className: "pinned", hidden: true }, copy);
  chart.prepend(pinned);
  chart.onscroll = () => (pinned.hidden = chart.scrollTop < (top * chart.clientWidth) / width);
}

/** In a grid, the nearest spot that way, or else the same one. -1 if the spots are only a row or a column. @param {Element[]} spots @param {number} current @param {string} key */
function neighbourInGrid(spots, current, key) {
  const boxes = spots.map((spot) => ["x", "y", "width", "height"].map((name) => Number(spot.getAttribute(name))));
  if (!key.startsWith("Arrow") || [0, 1].some((axis) => boxes.every((box) => box[axis] === boxes[0][axis]))) return -1;
  const [along, sign] = [Number(/Up|Down/.test(key)), /Up|Left/.test(key) ? -1 : 1];
  const [own, across] = [boxes[current], 1 - along];
  const middle = own[across] + own[across + 2] / 2;
  const inLine = boxes.map((box, index) => ({ index, ahead: sign * (box[along] - own[along]), box })).filter(({ ahead, box }) => ahead > 0 && box[across] <= middle && middle <= box[across] + box[across + 2]);
  return inLine.sort((a, b) => a.ahead - b.ahead)[0]?.index ?? current;
}

/** Takes over the titles in a chart, which a browser shows only late and only to a mouse. @param {HTMLElement} chart @param {(spot: HTMLElement) => void} [onPick] */
function addTips(chart, onPick) {
  chart.ariaLabel = `${chart.querySelector("svg > title")?.textContent}. The arrow keys read its values${onPick ? ", and Enter picks a boss" : ""}.`;
  chart.role = "group";
  for (const title of all("title", chart)) {
    if (title.parentElement?.tagName !== "svg") title.parentElement?.setAttribute("data-tip", title.textContent ?? "");
    title.remove();
  }
  pinAxis(chart);
  const spots = all("[data-tip]", chart);
  let current = 0;
  /** @param {number} index */
  const moveTo = (index) => {
    current = Math.max(0, Math.min(spots.length - 1, index));
    mouse.hasTip = false;
    if (!spots[current]) return;
    scrollWithin(chart, spots[current], parseFloat(getComputedStyle(chart).scrollPaddingTop) || 0);
    (chart.offsetHeight < 0.8 * innerHeight ? chart : spots[current]).scrollIntoView({ block: "nearest" });
    showTip(spots[current]);
  };
  /** @param {PointerEvent} event */
  const pointAt = ({ target, type, pointerType, screenX, screenY }) => {
    if (type === "pointermove" && mouse.at === String([screenX, screenY])) return;
    Object.assign(mouse, { at: String([screenX, screenY]), hasTip: pointerType !== "touch" });
    const index = spots.findIndex((spot) => spot === target);
    if (index >= 0) current = index;
    showTip(spots[index]);
  };
  const hideOwnTip = () => chart.querySelector(".pointed") && showTip(undefined);
  chart.onpointermove = chart.onpointerdown = pointAt;
  chart.onpointerleave = () => mouse.hasTip && hideOwnTip();
  chart.onblur = hideOwnTip;
  chart.onfocus = () => chart.matches(":focus-visible") && moveTo(spots.findIndex((spot) => spot.matches(".picked")));
  chart.onclick = ({ target }) => spots[current] === target && onPick?.(spots[current]);
  chart.onkeydown = (event) => {
    if (event.key === "Escape") showTip(undefined);
    if (event.key === "Enter" && spots[current]) onPick?.(spots[current]);
    if (!(event.key in TIP_MOVES)) return;
    event.preventDefault();
    const neighbour = neighbourInGrid(spots, current, event.key);
    moveTo(neighbour >= 0 ? neighbour : current + TIP_MOVES[event.key]);
  };
}

/** The markup that each holder of a chart was last given. @type {Map<string, string>} */
const chartMarkup = new Map();

/** @param {string} id @param {string} markup As the program drew it, with every name escaped. */
function showChart(id, markup) {
  if (chartMarkup.get(id) === markup) return;
  chartMarkup.set(id, markup);
  byId(id).innerHTML = markup;
  for (const chart of all(".chart", byId(id))) addTips(chart);
}
