// The explorers. They solve nothing: every answer is looked up in what the report embedded.
"use strict";

/**
 * @typedef {[first: number, step: number, count: number][]} Axis
 * @typedef {[end: number, wins: string, win: number, loss: number]} Step  -1 is no loadout.
 * @typedef {{name: string, stats: number[], player: number[], step: Step}} RosterRow
 * @typedef {object} Bosses  Stats and axes are in the order hp, damage, armor.
 * @property {Axis[]} axes
 * @property {number[]} player
 * @property {string} total
 * @property {string} unit
 * @property {Step[][]} lines  By armor, then damage.
 * @property {RosterRow[]} roster
 * @property {[cost: string, parts: number[]][]} loadouts
 * @property {string[]} parts
 * @typedef {[total: string, greedy: string, gain: string, attacks: number[][]]} Plan
 *   An attack is how often it is made, then its places among the counts sorted from the largest.
 * @typedef {{colors: string[], table: string[], minimize: boolean, max: number, plans: Record<string, Plan>}} Potions
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @param {string} id @param {string} text */
function show(id, text) {
  byId(id).textContent = text;
}

/**
 * @template {"button" | "div" | "input" | "label" | "li" | "span"} T
 * @param {T} tag @param {Partial<HTMLElementTagNameMap[T]>} properties @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[T]}
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Groups the digits as text, so that nothing is rounded. @param {string | number} number */
const grouped = (number) => String(number).replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));

/** @param {string} part @param {string} whole */
function percent(part, whole) {
  const share = (100 * Number(part)) / Number(whole);
  if (part === "0" || part === whole) return `${share}%`;
  if (share < 0.1) return "under 0.1%";
  return share >= 99.9 ? "over 99.9%" : `${share.toFixed(1)}%`;
}

/** @param {Axis} axis */
const lengthOf = (axis) => axis.reduce((sum, [, , count]) => sum + count, 0);

/** @param {Axis} axis @param {number} index */
function valueAt(axis, index) {
  for (const [first, step, count] of axis) {
    if (index < count) return first + step * index;
    index -= count;
  }
  return NaN;
}

/** The index of the first value that is at least `value`, or else the last. @param {Axis} axis @param {number} value */
function indexFrom(axis, value) {
  const below = axis.map(([first, step, count]) => Math.min(count, Math.max(0, Math.ceil((value - first) / step))));
  return Math.min(below.reduce((sum, count) => sum + count), lengthOf(axis) - 1);
}

/** @param {Bosses} bosses */
function exploreBosses(bosses) {
  const roster = byId("roster");
  const controls = ["hp", "damage", "armor"].map((id, stat) => ({
    axis: bosses.axes[stat],
    box: byId(id),
    slider: byId(`${id}-slider`),
  }));

  /** @param {number[]} stats */
  const inWords = ([hp, damage, armor]) => `${grouped(hp)} hp, ${grouped(damage)} damage and ${grouped(armor)} armor`;

  /** @param {string} side @param {number} number @param {string} otherwise */
  function showLoadout(side, number, otherwise) {
    const loadout = bosses.loadouts[number];
    show(`${side}-cost`, loadout ? `${grouped(loadout[0])} ${bosses.unit}` : "None");
    show(`${side}-loadout`, loadout ? loadout[1].map((part) => bosses.parts[part]).join(" | ") : otherwise);
  }

  /** @param {RosterRow} row */
  function showAnswer({ name, stats, player, step: [, wins, win, loss] }) {
    controls.forEach(({ slider }, stat) => slider.setAttribute("aria-valuetext", String(stats[stat])));
    show("matchup", `${name} has ${inWords(stats)}. The player starts with ${inWords(player)}.`);
    showLoadout("win", win, "No loadout beats this boss.");
    showLoadout("loss", loss, "Every loadout wins.");
    show("share", percent(wins, bosses.total));
    show("wins", `${grouped(wins)} of ${grouped(bosses.total)}`);
  }

  /** @param {HTMLInputElement} [beingTyped] A box to leave as it is. */
  function followSliders(beingTyped) {
    const [hp, damage, armor] = controls.map(({ slider }) => slider.valueAsNumber);
    const stats = controls.map(({ axis, slider }) => valueAt(axis, slider.valueAsNumber));
    const steps = bosses.lines[armor * lengthOf(bosses.axes[1]) + damage];
    controls.forEach(({ box }, stat) => box !== beingTyped && (box.valueAsNumber = stats[stat]));
    roster.value = "";
    showAnswer({ name: "This boss", stats, player: bosses.player, step: steps[steps.findIndex(([end]) => hp < end)] });
  }

  controls.forEach(({ axis, box, slider }, stat) => {
    const last = lengthOf(axis) - 1;
    Object.assign(slider, { min: 0, max: last, value: Math.floor(last * [0.67, 0.67, 0.5][stat]) });
    Object.assign(box, { min: valueAt(axis, 0), max: valueAt(axis, last), step: axis.length === 1 ? axis[0][1] : 1 });
    slider.addEventListener("input", () => followSliders());
    box.addEventListener("change", () => followSliders());
    box.addEventListener("input", () => {
      if (Number.isNaN(box.valueAsNumber)) return;
      slider.valueAsNumber = indexFrom(axis, box.valueAsNumber);
      followSliders(box);
    });
  });

  byId("roster-row").hidden = bosses.roster.length === 0;
  roster.append(...bosses.roster.map(({ name }, index) => new Option(name, String(index))));
  roster.addEventListener("change", () => {
    if (roster.value === "") return followSliders();
    const row = bosses.roster[Number(roster.value)];
    controls.forEach(({ axis, box, slider }, stat) => {
      box.valueAsNumber = row.stats[stat];
      slider.valueAsNumber = indexFrom(axis, row.stats[stat]);
    });
    showAnswer(row);
  });
  followSliders();
}

/** A colour's name, after a dot of that colour if the browser knows it. @param {string} name */
function potion(name) {
  const label = element("span", { className: "potion" }, name);
  if (/^[a-z]+$/i.test(name) && CSS.supports("color", name)) {
    const swatch = element("span", { className: "swatch" });
    swatch.style.backgroundColor = name;
    label.prepend(swatch);
  }
  return label;
}

/** @param {Potions} potions */
function explorePotions({ colors, table, minimize, max, plans }) {
  const unit = minimize ? "" : "%";
  const counts = colors.map((_, color) => Math.min(max, color < 3 ? 2 : 1));

  function showPlan() {
    const order = colors.map((_, color) => color).sort((a, b) => counts[b] - counts[a]);
    const [total, greedy, gain, attacks] = plans[order.map((color) => counts[color]).join(" ")];
    byId("empty").hidden = attacks.length > 0;
    byId("plan").hidden = attacks.length === 0;
    show("total", grouped(total) + unit);
    show("gain", grouped(gain));
    show("greedy", `Greedy gives ${grouped(greedy)}${unit}`);
    const lines = attacks.map(([times, ...places]) => {
      const used = places.map((place) => order[place]).sort((a, b) => a - b);
      return element(
        "li",
        {},
        element("span", {}, `${times}×`),
        element("span", {}, ...used.flatMap((color) => [potion(colors[color]), " "])),
        element("span", {}, `${table[used.length - 1]}${unit}${times > 1 ? " each" : ""}`),
      );
    });
    byId("attacks").replaceChildren(...lines);
  }

  show("total-label", minimize ? "Total cost" : "Total damage");
  show("gain-label", minimize ? "Saving over greedy" : "Gain over greedy");
  colors.forEach((name, color) => {
    const box = element("input", { id: `count-${color}`, type: "number", min: "0", max: String(max) });
    const fewer = element("button", { type: "button", ariaLabel: `One less ${name}` }, "−");
    const more = element("button", { type: "button", ariaLabel: `One more ${name}` }, "+");
    /** @param {number} count */
    const setCount = (count) => {
      counts[color] = box.valueAsNumber = Math.min(max, Math.max(0, Math.round(count) || 0));
      // Truly disabling a button would drop the keyboard's focus.
      fewer.ariaDisabled = String(counts[color] === 0);
      more.ariaDisabled = String(counts[color] === max);
      showPlan();
    };
    fewer.addEventListener("click", () => setCount(counts[color] - 1));
    more.addEventListener("click", () => setCount(counts[color] + 1));
    box.addEventListener("input", () => box.value !== "" && setCount(box.valueAsNumber));
    box.addEventListener("change", () => setCount(box.valueAsNumber));
    const label = element("label", { htmlFor: box.id }, potion(name));
    byId("steppers").append(element("div", { className: "stepper" }, label, fewer, box, more));
    setCount(counts[color]);
  });
}

/** @type {{bosses: Bosses, potions: Potions}} */
const answers = JSON.parse(byId("answers").textContent ?? "");
exploreBosses(answers.bosses);
explorePotions(answers.potions);
