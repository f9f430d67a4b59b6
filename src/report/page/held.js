// Looking answers up in what the page holds. Only an exact match counts: nothing is rounded to a neighbour.
/* exported lengthOf, valueAt, placeOf, readAnswer, readCurve, lookUp */

/** @param {Strides} strides */
const lengthOf = (strides) => strides.reduce((sum, [, , count]) => sum + count, 0);

/** @param {Strides} strides @param {number} index */
function valueAt(strides, index) {
  for (const [first, step, count] of strides) {
    if (index < count) return first + step * index;
    index -= count;
  }
  return NaN;
}

/** The index of a value: a fraction between two that are held, and NaN outside them all. @param {Strides} strides @param {number} value */
function placeOf(strides, value) {
  let before = 0;
  for (const [first, step, count] of strides) {
    if (value < first) return before > 0 ? before - 0.5 : NaN;
    if (value <= first + step * (count - 1)) return before + (value - first) / step;
    before += count;
  }
  return NaN;
}

/** @param {Strides} strides @param {string} typed @returns {number} -1 if it is not held. */
function indexOfHp(strides, typed) {
  const index = Math.round(placeOf(strides, Number(typed)));
  return String(valueAt(strides, index)) === typed ? index : -1;
}

/** @param {Book} book @param {number | null | undefined} number @param {Figure | undefined} chance @returns {Purchase | null} */
function readPurchase(book, number, chance) {
  if (typeof number !== "number") return null;
  const [cost, parts] = book.loadouts[number];
  return { cost, name: parts.map((part) => book.parts[part]).join(" | ") || "(nothing)", chance: chance ?? null };
}

/** @param {Book} book @param {Stretch} stretch @returns {Answer} */
function readAnswer(book, [, win, loss, wins, total, winChance, lossChance, budget, bestBuy, budgetChance, budgetMaxHp]) {
  return {
    win: readPurchase(book, win, winChance),
    loss: readPurchase(book, loss, lossChance),
    wins: wins ?? null,
    total: total ?? null,
    budget: budget ?? null,
    bestBuy: readPurchase(book, bestBuy, budgetChance),
    budgetMaxHp: budgetMaxHp ?? null,
  };
}

/** @param {Book} book @param {Curve | null} curve */
const readCurve = (book, curve) => curve && curve.flatMap(([number, chance]) => readPurchase(book, number, chance) ?? []);

/** @param {string[]} first @param {string[]} second @param {number} [from] */
const areSame = (first, second, from = 0) => first.every((value, index) => index < from || value === second[index]);

/** @param {Stretch[]} line @param {number} index */
const stretchAt = (line, index) => line[line.findIndex(([end]) => index < end)];

/**
 * The answer, or null with the keys of the boxes whose values are not held.
 * @param {Setup} setup @param {Held} held @param {Question} question
 * @returns {{answer: Answer | null, curve: Purchase[] | null, outside: string[]}}
 */
function lookUp(setup, held, { picked, boss, player, changes }) {
  /** @param {Stretch} stretch @param {Curve | null} curve */
  const found = (stretch, curve) => ({ answer: readAnswer(held.book, stretch), curve: readCurve(held.book, curve), outside: [] });
  if (changes.length > 0) return { answer: null, curve: null, outside: [] };

  const alike = held.roster.flatMap((row, index) => {
    const fight = setup.roster[index];
    return areSame(fight.boss, boss, 1) && areSame(fight.player, player) ? [{ ...row, hp: fight.boss[0] }] : [];
  });
  const exact = alike.find(({ hp }) => hp === boss[0]);
  if (exact) return found(exact.own, exact.curve);
  for (const { nearby } of alike) {
    const index = nearby ? indexOfHp(nearby.hp, boss[0]) : -1;
    if (nearby && index >= 0) return found(stretchAt(nearby.line, index), null);
  }

  const hp = indexOfHp(setup.hp, boss[0]);
  const places = setup.axes.map(([stat, values]) => values.indexOf(boss[setup.bossStats.indexOf(stat)]));
  if (hp >= 0 && !places.includes(-1) && areSame(setup.first.player, player)) {
    const line = places.reduce((line, place, axis) => line * setup.axes[axis][1].length + place, 0);
    return found(stretchAt(held.lines[line], hp), areSame(setup.first.boss, boss) ? held.firstCurve : null);
  }

  const fight = setup.roster[picked] ?? setup.first;
  const nearby = held.roster[picked]?.nearby;
  /** @param {string} stat @param {number} index */
  const isOutside = (stat, index) => {
    if (picked < 0) return (index === 0 ? hp : places[setup.axes.findIndex(([name]) => name === stat)]) < 0;
    return boss[index] !== fight.boss[index] && !(index === 0 && nearby && indexOfHp(nearby.hp, boss[0]) >= 0);
  };
  const outside = [
    ...setup.bossStats.filter(isOutside).map((stat) => `boss.${stat}`),
    ...setup.playerStats.filter((_, index) => player[index] !== fight.player[index]).map((stat) => `player.${stat}`),
  ];
  return { answer: null, curve: null, outside };
}
