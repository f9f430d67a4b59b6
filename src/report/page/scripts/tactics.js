// A battle's plan as a picture: the best move over the player's hp and the boss's, with its chance.
/* exported drawTactics */
/* global byId, chanceInWords, drawToFit, element, grouped, labelOn, offer, roundTicks, shape */

const TACTICS_HEIGHT = 320;
/** The Okabe-Ito palette first, which stays distinct under colour blindness. */
const MOVE_COLORS = ["#0072b2", "#009e73", "#d55e00", "#cc79a7", "#e69f00", "#56b4e9", "#7b4fd0", "#8c6d31", "#b8a900", "#777777"];
/** How strong a cell's colour is at no chance. */
const FAINTEST = 0.25;

/** @param {string[]} moves @param {Picture} picture */
function drawPicture(moves, { states, cells, most: [mostPlayer, mostBoss], size: [playerSize, bossSize] }) {
  const colorOf = (/** @type {number} */ move) => MOVE_COLORS[move % MOVE_COLORS.length];
  const keys = moves.flatMap((name, move) => {
    const swatch = element("span", { className: "swatch" });
    swatch.style.backgroundColor = colorOf(move);
    return cells.some((cell) => cell[2] === move) ? [element("span", { className: "key" }, swatch, name)] : [];
  });
  byId("tactics-keys").replaceChildren(...keys);
  const [rows, columns] = [Math.ceil(mostPlayer / playerSize), Math.ceil(mostBoss / bossSize)];
  drawToFit(byId("tactics-chart"), "The move to make, by the player's hp and the boss's", TACTICS_HEIGHT, (svg, width) => {
    const [left, top, right, bottom] = [34 + 8 * grouped(mostPlayer).length, 8, width - 16, TACTICS_HEIGHT - 42];
    const [wide, tall] = [(right - left) / columns, (bottom - top) / rows];
    for (const hp of roundTicks(mostBoss, Math.floor(width / 70), 1).slice(1)) {
      labelOn(svg, left + ((hp - 0.5) / bossSize) * wide, bottom + 18, "middle", grouped(hp));
    }
    for (const hp of roundTicks(mostPlayer, 7, 1).slice(1)) labelOn(svg, left - 6, bottom - ((hp - 0.5) / playerSize) * tall + 4, "end", grouped(hp));
    labelOn(svg, (left + right) / 2, bottom + 36, "middle", "Boss hp");
    labelOn(svg, -(top + bottom) / 2, 14, "middle", "Player hp").setAttribute("transform", "rotate(-90)");
    svg.append(shape("path", { class: "grid", d: `M${left} ${top}V${bottom}H${right}V${top}Z` }));
    for (const [playerHp, bossHp, move, chance, state] of cells) {
      const corner = { x: left + Math.floor((bossHp - 1) / bossSize) * wide, y: bottom - Math.ceil(playerHp / playerSize) * tall };
      const paint = { fill: colorOf(move), "fill-opacity": (FAINTEST + (1 - FAINTEST) * Number(chance)).toFixed(2) };
      const where = [`Player ${grouped(playerHp)} hp`, `boss ${grouped(bossHp)} hp`, states[state]].filter(Boolean).join(", ");
      const tip = `${where}: ${moves[move]}, and a ${chanceInWords(chance)} chance of winning`;
      svg.append(shape("rect", { ...corner, width: wide, height: tall, ...paint }, shape("title", {}, tip)));
    }
  });
}

/** An encounter has a picture for each foe. @param {Tactics} tactics */
function drawTactics({ moves, pictures }) {
  const list = byId("facing");
  offer(list, pictures.map(({ foe }) => [foe, foe]));
  byId("facing-row").hidden = pictures.length < 2;
  list.onchange = () => drawPicture(moves, pictures.find(({ foe }) => foe === list.value) ?? pictures[0]);
  list.dispatchEvent(new Event("change"));
}
