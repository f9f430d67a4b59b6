// The chart of chance against cost for the picked boss.
/* exported drawCurve */
/* global byId, chanceInWords, drawToFit, grouped, labelOn, oddsInWords, roundTicks, shape */

const CURVE_HEIGHT = 270;
/** A budget further than this many times the dearest point would squash the points, so it is only named. */
const FURTHEST_BUDGET = 1.5;

/** @param {Purchase[]} outline Not empty, and by rising cost. @param {Answer} answer @param {string} unit @param {string} confidence */
function drawCurve(outline, { win, budget, bestBuy }, unit, confidence) {
  // The best buy may be one of the small steps that the outline leaves out.
  const buy = Number(bestBuy?.chance) > 0 ? bestBuy : null;
  const points = [...outline.filter(({ cost }) => cost !== buy?.cost), ...(buy ? [buy] : [])].sort((a, b) => Number(a.cost) - Number(b.cost));
  const dearest = Number(points[points.length - 1].cost);
  const isBudgetNear = budget !== null && Number(budget) <= FURTHEST_BUDGET * dearest;
  const most = 1.04 * Math.max(dearest, isBudgetNear ? Number(budget) : 0) || 1;
  drawToFit(byId("curve-chart"), `Chance against ${unit}`, CURVE_HEIGHT, (svg, width) => {
    const [left, top, right, bottom] = [48, 42, width - 28, CURVE_HEIGHT - 42];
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
    svg.append(shape("path", { class: "confidence", d: `M${left} 9h20` }));
    labelOn(svg, left + 26, 13, "start", `${chanceInWords(confidence)} counts as a win`);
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
      const tip = `${grouped(point.cost)} ${unit}, ${oddsInWords(point.chance ?? "0")}: ${point.name}`;
      const isWin = win !== null && Number(point.cost) >= Number(win.cost);
      const look = point === firstWin ? { r: 6.5, class: "first-win" } : { r: 3.5, class: isWin ? "wins" : "loses" };
      const centre = { cx: x(point.cost), cy: y(point.chance) };
      svg.append(shape("circle", { ...centre, ...look }, shape("title", {}, tip)));
      if (point === buy) svg.append(shape("ellipse", { ...centre, rx: 9, ry: 9, class: "best-buy" }));
    }
  });
}
