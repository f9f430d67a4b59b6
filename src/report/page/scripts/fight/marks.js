// Marking the picked boss on the charts and in its table.
/* exported markBoss */
/* global all, lengthOf, listInWords, meanOf, placeOf, scrollWithin, shape */

/** As `placeOf`, among a stat's values. @param {string[]} values @param {string} value */
function placeAmong(values, value) {
  if (values.includes(value)) return values.indexOf(value);
  const above = values.findIndex((other) => meanOf(other) > meanOf(value));
  if (above < 1) return NaN;
  return above - (meanOf(values[above]) - meanOf(value)) / (meanOf(values[above]) - meanOf(values[above - 1]));
}

/** Returns what to say under the chart. @param {HTMLElement} svg @param {Setup} setup @param {Question} question */
function markAmongRanges(svg, setup, { boss, player }) {
  /** @type {{area: number[], up: string | null, fixed: [string, string][]}} */
  const { area: [left, top, right, bottom], up, fixed } = JSON.parse(svg.dataset.bosses ?? "");
  /** @param {string} stat */
  const valueOf = (stat) => boss[setup.bossStats.indexOf(stat)];
  const [, values] = setup.axes.find(([stat]) => stat === up) ?? ["", []];
  const x = left + ((placeOf(setup.hp, Number(boss[0])) + 0.5) / lengthOf(setup.hp)) * (right - left);
  const y = up === null ? top : bottom - ((placeAmong(values, valueOf(up)) + 0.5) / values.length) * (bottom - top);
  if (Number.isNaN(x + y)) return "The picked boss is outside this chart.";

  const differing = fixed.filter(([stat, value]) => valueOf(stat) !== value).map(([stat]) => stat);
  const others = differing.length > 0 ? [`a boss whose ${listInWords(differing)} ${differing.length > 1 ? "differ" : "differs"} from this one’s`] : [];
  if (player.some((value, index) => value !== setup.first.player[index])) others.push("a player with other stats");
  const outline = up === null ? `M${x} ${top}V${bottom}` : `M${x - 7} ${y}a7 7 0 1 0 14 0a7 7 0 1 0 -14 0`;
  const mark = shape("g", { class: "mark" }, shape("path", { d: outline }), shape("path", { d: outline }));
  mark.classList.toggle("elsewhere", others.length > 0);
  svg.append(mark);
  const said = `The ${up === null ? "upright line" : "ring"} marks the picked boss`;
  return others.length > 0 ? `${said}. Its cheapest win may differ: this chart is for ${others.join(", and ")}.` : `${said}.`;
}

let lastMarked = -1;

/** @param {Setup} setup @param {Question} question */
function markBoss(setup, question) {
  for (const old of all(".mark")) old.remove();
  for (const svg of all("svg[data-bosses]")) {
    const caption = svg.closest("figure")?.querySelector(".marked");
    if (caption) caption.textContent = markAmongRanges(svg, setup, question);
  }
  for (const old of all(".picked")) old.classList.remove("picked");
  for (const row of all(`[data-boss="${question.picked}"]`)) {
    row.classList.add("picked");
    // Only the box scrolls, and only for a new pick: the page must stay where the user is typing.
    const box = row.closest(".chart, .scroll");
    if (box && question.picked !== lastMarked) scrollWithin(box, row, parseFloat(getComputedStyle(box).scrollPaddingTop) || 0);
  }
  lastMarked = question.picked;
}
