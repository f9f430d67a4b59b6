// The chart of chance against cost for the picked boss.
/* exported drawCurve */
/* global addTips, byId, chanceInWords, grouped, shape */

const CURVE_HEIGHT = 250;

/** The next of 1, 2, 5, 10 and so on that is at least `least`. @param {number} least */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((digit) => digit * power >= least) ?? 10);
}

/** @param {Purchase[]} points Not empty, and by rising cost. @param {Answer} answer @param {string} unit */
function drawCurve(points, { win, budget }, unit) {
  const chart = byId("curve-chart");
  const width = Math.max(260, chart.clientWidth);
  const [left, top, right, bottom] = [44, 20, width - 28, CURVE_HEIGHT - 42];
  const most = 1.04 * Math.max(Number(points[points.length - 1].cost), Number(budget)) || 1;
  /** @param {string | number} cost */
  const x = (cost) => left + (Math.max(0, Number(cost)) / most) * (right - left);
  /** @param {Figure | number} chance */
  const y = (chance) => bottom - Number(chance) * (bottom - top);
  const svg = shape("svg", { viewBox: `0 0 ${width} ${CURVE_HEIGHT}`, role: "img" }, shape("title", {}, `Chance against ${unit}`));
  /** @param {number} x @param {number} y @param {string} anchor @param {string} text */
  const label = (x, y, anchor, text) => svg.append(shape("text", { x, y, "text-anchor": anchor }, text));

  for (const chance of [0, 0.25, 0.5, 0.75, 1]) {
    svg.append(shape("path", { class: "grid", d: `M${left} ${y(chance)}H${right}` }));
    label(left - 6, y(chance) + 4, "end", `${100 * chance}%`);
  }
  const step = roundStep(most / Math.floor(width / 80));
  for (let tick = 0; tick * step <= most; tick++) {
    label(x(tick * step), bottom + 18, "middle", grouped(Number((tick * step).toPrecision(12))));
  }
  label((left + right) / 2, bottom + 36, "middle", `Cost in ${unit}`);
  if (budget !== null) {
    svg.append(shape("path", { class: "budget", d: `M${x(budget)} ${top - 4}V${bottom}` }));
    label(x(budget), top - 8, "middle", "Budget");
  }
  const stairs = points.map(({ cost, chance }) => `H${x(cost)}V${y(chance)}`).join("");
  svg.append(shape("path", { class: "stairs", d: `M${x(points[0].cost)} ${bottom}${stairs}H${right}` }));
  const firstWin = points.find(({ cost }) => cost === win?.cost);
  for (const point of points) {
    const tip = `${grouped(point.cost)} ${unit}, ${chanceInWords(point.chance ?? "0")}: ${point.name}`;
    const look = point === firstWin ? { r: 6, class: "first-win" } : { r: 3.5, class: "point" };
    svg.append(shape("circle", { cx: x(point.cost), cy: y(point.chance), ...look }, shape("title", {}, tip)));
  }
  chart.replaceChildren(svg);
  addTips(chart);
}
