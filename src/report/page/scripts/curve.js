// The chart of chance against cost for the picked boss.
/* exported drawCurve */
/* global byId, chanceInWords, drawToFit, grouped, labelOn, roundTicks, shape */

const CURVE_HEIGHT = 250;
/** A budget further than this many times the dearest point would squash the points, so it is only named. */
const FURTHEST_BUDGET = 1.5;

/** @param {Purchase[]} points Not empty, and by rising cost. @param {Answer} answer @param {string} unit @param {string} confidence */
function drawCurve(points, { win, budget }, unit, confidence) {
  const dearest = Number(points[points.length - 1].cost);
  const isBudgetNear = budget !== null && Number(budget) <= FURTHEST_BUDGET * dearest;
  const most = 1.04 * Math.max(dearest, isBudgetNear ? Number(budget) : 0) || 1;
  drawToFit(byId("curve-chart"), `Chance against ${unit}`, CURVE_HEIGHT, (svg, width) => {
    const [left, top, right, bottom] = [48, 22, width - 28, CURVE_HEIGHT - 42];
    /** @param {string | number} cost */
    const x = (cost) => left + (Math.max(0, Number(cost)) / most) * (right - left);
    /** @param {Figure | number} chance */
    const y = (chance) => bottom - Number(chance) * (bottom - top);

    for (const chance of [0, 0.25, 0.5, 0.75, 1]) {
      svg.append(shape("path", { class: "grid", d: `M${left} ${y(chance)}H${right}` }));
      labelOn(svg, left - 6, y(chance) + 4, "end", `${100 * chance}%`);
    }
    for (const tick of roundTicks(most, Math.floor(width / 80))) labelOn(svg, x(tick), bottom + 18, "middle", grouped(tick));
    labelOn(svg, (left + right) / 2, bottom + 36, "middle", `Cost in ${unit}`);
    svg.append(shape("path", { class: "confidence", d: `M${left} ${y(confidence)}H${right}` }));
    labelOn(svg, left + 6, y(confidence) + (Number(confidence) > 0.95 ? 15 : -5), "start", `${chanceInWords(confidence)} counts as a win`);
    if (isBudgetNear) {
      svg.append(shape("path", { class: "budget", d: `M${x(budget)} ${top - 4}V${bottom}` }));
      labelOn(svg, x(budget), top - 9, "middle", "Budget");
    } else if (budget !== null) {
      labelOn(svg, right, top - 9, "end", `Budget: ${grouped(budget)} →`);
    }
    const stairs = points.map(({ cost, chance }) => `H${x(cost)}V${y(chance)}`).join("");
    svg.append(shape("path", { class: "stairs", d: `M${x(points[0].cost)} ${bottom}${stairs}H${right}` }));
    const firstWin = points.find(({ cost }) => cost === win?.cost);
    for (const point of points) {
      const tip = `${grouped(point.cost)} ${unit}, ${chanceInWords(point.chance ?? "0")}: ${point.name}`;
      const isWin = win !== null && Number(point.cost) >= Number(win.cost);
      const look = point === firstWin ? { r: 6.5, class: "first-win" } : { r: 3.5, class: isWin ? "wins" : "loses" };
      svg.append(shape("circle", { cx: x(point.cost), cy: y(point.chance), ...look }, shape("title", {}, tip)));
    }
  });
}
