// An exact plan as a map: the moves to make, over the player's hp and the boss's.
/* exported drawPolicy */
/* global address, byId, drawToFit, element, grouped, labelOn, offer, orList, placeKeyed, roundTicks, shape */

const POLICY_HEIGHT = 320;
/** No two share a hue. The first five are Okabe and Ito's, which stay distinct under colour blindness. */
const MOVE_COLORS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#f0e442", "#7b4fd0", "#7cb518", "#e6194b"];

/** @param {number} place @param {number} count */
const moveColor = (place, count) => (count <= MOVE_COLORS.length ? MOVE_COLORS[place] : `hsl(${(360 * place) / count} 65% ${place % 2 ? 60 : 42}%)`);

/** For each cell, each of its moves with the layers that take it there. @param {PolicyMap} map @param {PolicyMap["layers"]} layers */
function joinLayers({ moveSets, percents }, layers) {
  const cells = percents.map(() => /** @type {Map<number, number[][]>} */ (new Map()));
  for (const [bands, runs] of layers) {
    for (let run = 0, cell = 0; run < runs.length; cell += runs[run], run += 2) {
      for (const move of moveSets[runs[run + 1]]) {
        for (const moves of cells.slice(cell, cell + runs[run])) (moves.get(move) ?? moves.set(move, []).get(move))?.push(bands);
      }
    }
  }
  return cells;
}

/** Like `Attack (player poison 0) or Salve (player poison 1, 2 or 3)`. @param {string[]} names @param {PolicyMap} map @param {Map<number, number[][]>} moves */
function movesInWords(names, { counters }, moves) {
  /** @param {number[][]} layers @param {number} counter */
  const bandsOf = (layers, counter) => [...new Set(layers.map((bands) => bands[counter]))].sort((a, b) => a - b);
  const layers = [...moves.values()].flat();
  const inWords = [...moves].sort(([a], [b]) => a - b).map(([move, own]) => {
    const conditions = counters.flatMap(([name, bands], counter) => {
      const taken = bandsOf(own, counter);
      return taken.length < bandsOf(layers, counter).length ? [`${name} ${orList(taken.map((band) => bands[band]))}`] : [];
    });
    return conditions.length > 0 ? `${names[move]} (${conditions.join("; ")})` : names[move];
  });
  return inWords.join(" or ");
}

/** A list for each counter. Returns the layers that they leave. @param {PolicyMap} map */
function chooseLayers({ counters, layers }) {
  const labels = placeKeyed(byId("tactics-counters"), counters.map(([name]) => name), (index) => element("label", {}, `${counters[index][0]} `, element("select", {})));
  byId("tactics-only").hidden = counters.length === 0;
  const chosen = counters.map(([name, bands], index) => {
    const list = /** @type {HTMLInputElement} */ (labels[index].lastElementChild);
    offer(list, [["", "any"], ...bands.map((band) => [band, band])]);
    address.bind(list, `only.${name}`, "");
    return bands.indexOf(list.value);
  });
  return layers.filter(([bands]) => chosen.every((band, counter) => band < 0 || band === bands[counter]));
}

/** @param {string[]} names @param {PolicyMap} map @param {PolicyMap["layers"]} layers */
function drawMap(names, map, layers) {
  const { most: [mostPlayer, mostBoss], size: [playerSize, bossSize] } = map;
  const [cells, used] = [joinLayers(map, layers), [...new Set(map.moveSets.flat())].sort((a, b) => a - b)];
  const colorOf = (/** @type {number} */ move) => moveColor(used.indexOf(move), used.length);
  const keys = used.filter((move) => cells.some((moves) => moves.has(move))).map((move) => {
    const swatch = element("span", { className: "swatch" });
    swatch.style.backgroundColor = colorOf(move);
    return element("span", { className: "key" }, swatch, names[move]);
  });
  byId("tactics-keys").replaceChildren(...(keys.length > 0 ? keys : ["The plan never meets these counters together."]));
  byId("tactics-mixed").hidden = cells.every((moves) => moves.size < 2);
  const [rows, columns] = [Math.ceil(mostPlayer / playerSize), Math.ceil(mostBoss / bossSize)];
  /** @param {number} place @param {number} size @param {number} most */
  const span = (place, size, most) => [...new Set([place * size + 1, Math.min(most, (place + 1) * size)])].map(grouped).join(" to ");
  drawToFit(byId("tactics-chart"), "The move to make, by the player's hp and the boss's", POLICY_HEIGHT, (svg, width) => {
    const [left, top, right, bottom] = [34 + 8 * grouped(mostPlayer).length, 8, width - 16, POLICY_HEIGHT - 42];
    const [wide, tall] = [(right - left) / columns, (bottom - top) / rows];
    for (const hp of roundTicks(mostBoss, Math.floor(width / 70), 1).slice(1)) {
      labelOn(svg, left + ((hp - 0.5) / bossSize) * wide, bottom + 18, "middle", grouped(hp));
    }
    for (const hp of roundTicks(mostPlayer, 7, 1).slice(1)) labelOn(svg, left - 6, bottom - ((hp - 0.5) / playerSize) * tall + 4, "end", grouped(hp));
    labelOn(svg, (left + right) / 2, bottom + 36, "middle", "Boss hp");
    labelOn(svg, -(top + bottom) / 2, 14, "middle", "Player hp").setAttribute("transform", "rotate(-90)");
    svg.append(shape("path", { class: "grid", d: `M${left} ${top}V${bottom}H${right}V${top}Z` }));
    cells.forEach((moves, cell) => {
      if (moves.size === 0) return;
      const [row, column] = [Math.floor(cell / columns), cell % columns];
      const [x, y, [low, high]] = [left + column * wide, bottom - (row + 1) * tall, map.percents[cell] ?? [0, 100]];
      [...moves.keys()].sort((a, b) => a - b).forEach((move, stripe) => {
        svg.append(shape("rect", { x: x + (stripe * wide) / moves.size, y, width: wide / moves.size, height: tall, fill: colorOf(move) }));
      });
      const chance = low === 100 ? "over 99%" : high <= 1 ? "under 1%" : low === high ? `${low}%` : `between ${low}% and ${high}%`;
      const tip = `Player ${span(row, playerSize, mostPlayer)} hp, boss ${span(column, bossSize, mostBoss)} hp: ${movesInWords(names, map, moves)}. The chance from here is ${chance}.`;
      svg.append(shape("rect", { x, y, width: wide, height: tall, class: moves.size > 1 ? "cell mixed" : "cell" }, shape("title", {}, tip)));
    });
  });
}

/** What the map shows now. @type {{policy: Policy | null, choices: string}} */
const policyShown = { policy: null, choices: "" };

/** An encounter has a map for each foe. @param {Policy} policy */
function drawPolicy(policy) {
  const { moves, maps } = policy;
  offer(byId("facing"), maps.map(({ foe }) => [foe, foe]));
  address.bind(byId("facing"), "facing", maps[0].foe);
  byId("facing-row").hidden = maps.length < 2;
  const map = maps.find(({ foe }) => foe === byId("facing").value) ?? maps[0];
  const layers = chooseLayers(map);
  const choices = String([map.foe, layers.map(([bands]) => bands)]);
  if (policy !== policyShown.policy || choices !== policyShown.choices) drawMap(moves, map, layers);
  Object.assign(policyShown, { policy, choices });
}
