// What the charts that the page draws for itself share: they are as wide as their box, and follow its width.
/* exported drawToFit, roundTicks, labelOn */
/* global addTips, shape */

/** @type {WeakMap<Element, () => void>} */
const redraws = new WeakMap();
const resizes = new ResizeObserver((entries) => entries.forEach(({ target }) => requestAnimationFrame(() => redraws.get(target)?.())));

/** @param {HTMLElement} chart @param {string} title @param {number} height @param {(svg: SVGElement, width: number) => void} draw */
function drawToFit(chart, title, height, draw) {
  let drawnWidth = 0;
  const redraw = () => {
    const width = Math.max(260, chart.clientWidth);
    if (width === drawnWidth) return;
    drawnWidth = width;
    const svg = shape("svg", { viewBox: `0 0 ${width} ${height}`, role: "img" }, shape("title", {}, title));
    draw(svg, width);
    chart.replaceChildren(svg);
    addTips(chart);
  };
  redraws.set(chart, redraw);
  resizes.observe(chart);
  redraw();
}

/** @param {SVGElement} svg @param {number} x @param {number} y @param {string} anchor @param {string} text */
const labelOn = (svg, x, y, anchor, text) => svg.appendChild(shape("text", { x, y, "text-anchor": anchor }, text));

/** At most about `count` round values from 0 to `most`, no closer than `finest`. @param {number} most @param {number} count @param {number} [finest] */
function roundTicks(most, count, finest = 0) {
  const least = Math.max(most / count, finest);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((digit) => digit * power >= least) ?? 10);
  return Array.from({ length: Math.floor(most / step) + 1 }, (_, tick) => Number((tick * step).toPrecision(12)));
}
