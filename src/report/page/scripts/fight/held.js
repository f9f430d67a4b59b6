// Looking answers up in what the page holds. Only an exact match counts: nothing is rounded to a neighbour.
/* exported lengthOf, valueAt, placeOf, readAnswer, readCurve, lookUp, heldRoster */
/* global readField, pickedOn */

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

/** @param {Interned} interned @param {number | null | undefined} number @param {Figure | undefined} chance @returns {Purchase | null} */
function readPurchase(interned, number, chance) {
  if (typeof number !== "number") return null;
  const [cost, parts, party] = interned.loadouts[number];
  return { cost, name: parts.map((part) => interned.parts[part]).join(" | ") || "(nothing)", ...party, chance: chance ?? null };
}

/** @param {Interned} interned @param {HpRun} run @returns {Answer} */
function readAnswer(interned, [, win, loss, wins, total, winChance, lossChance, budget, bestBuy, budgetChance, budgetMaxHp, remarks]) {
  return {
    win: readPurchase(interned, win, winChance),
    loss: readPurchase(interned, loss, lossChance),
    wins: wins ?? null,
    total: total ?? null,
    budget: budget ?? null,
    bestBuy: readPurchase(interned, bestBuy, budgetChance),
    budgetMaxHp: budgetMaxHp ?? null,
    basis: "exact",
    ...remarks,
    best: readPurchase(interned, remarks?.best?.[0], remarks?.best?.[1]),
  };
}

/** @param {Interned} interned @param {Curve | null} curve */
const readCurve = (interned, curve) => curve && curve.flatMap(([number, chance]) => readPurchase(interned, number, chance) ?? []);

/** @param {string[]} first @param {string[]} second @param {number} [from] */
const areSame = (first, second, from = 0) => first.every((value, index) => index < from || value === second[index]);

/** @param {HpRun[]} line @param {number} index */
const runAt = (line, index) => line[line.findIndex(([end]) => index < end)];

/** The roster's answers at the picked value; null if they are not held, or if the values are the usual ones. @param {Setup} setup @param {Held} held @param {WhatIf} whatIf */
function heldRoster(setup, held, { moved }) {
  if (moved.length !== 1) return null;
  return held.playerAxes[setup.playerAxes.indexOf(moved[0])][moved[0].values.indexOf(pickedOn(moved[0]) ?? "")];
}

/**
 * The answer, or null with the keys of the fields whose values are not held.
 * @param {Data} data @param {Held} held @param {Question} question @returns {LookedUp}
 */
function lookUp({ setup, lowestLevels }, held, { picked, fight, bossFields, playerFields, boss, player, whatIf }) {
  /** @param {HpRun} run @param {Curve | null} [curve] @param {Story | null} [story] */
  const found = (run, curve = null, story = null) => ({ answer: readAnswer(held.interned, run), curve: readCurve(held.interned, curve), story, outside: [] });
  /** @param {Field[]} fields */
  const missing = (fields) => ({ answer: null, curve: null, story: null, outside: fields.map(({ key }) => key) });
  const fields = [...bossFields, ...playerFields];
  const changed = fields.filter((field) => readField(field) !== field.saved);
  const isElsewhere = (/** @type {Field} */ { key, change }) => (change?.kind !== "boss" || fight.waves) && fields.every((field) => field.key !== key);
  if (whatIf.lists.length > 0 || whatIf.edits.some(isElsewhere)) return missing([]);
  if (whatIf.moved.length > 0) {
    const run = changed.length === 0 && heldRoster(setup, held, whatIf)?.[picked];
    if (!run) return missing(changed);
    const [level, { own, story, lowestStory }] = [whatIf.moved[0].isOfLevels && pickedOn(whatIf.moved[0]), held.roster[picked]];
    return found(run, null, level === (fight.level ?? readAnswer(held.interned, own).level) ? story : level === lowestLevels[picked]?.replace("≤ ", "") ? lowestStory : null);
  }
  if (picked >= 0 && changed.length === 0) return found(held.roster[picked].own, held.roster[picked].curve, held.roster[picked].story);

  const alike = held.roster.flatMap((row, index) => {
    const other = setup.roster[index];
    const isAlike = !other.waves && other.level === fight.level && areSame(other.boss, boss, 1) && areSame(other.player, player);
    return isAlike && !fight.waves ? [{ ...row, hp: other.boss[0] }] : [];
  });
  const exact = alike.find(({ hp }) => hp === boss[0]);
  if (exact) return found(exact.own, exact.curve, exact.story);
  for (const { nearby } of alike) {
    const index = nearby ? indexOfHp(nearby.hp, boss[0]) : -1;
    if (nearby && index >= 0) return found(runAt(nearby.line, index));
  }

  const hp = indexOfHp(setup.hp, boss[0]);
  const places = setup.axes.map(([stat, values]) => values.indexOf(boss[setup.bossStats.indexOf(stat)]));
  if (hp >= 0 && !places.includes(-1) && !fight.waves && fight.level === setup.first.level && areSame(setup.first.player, player)) {
    const run = runAt(held.lines[places.reduce((line, place, axis) => line * setup.axes[axis][1].length + place, 0)], hp);
    return areSame(setup.first.boss, boss) ? found(run, held.firstCurve, held.firstStory) : found(run);
  }

  const nearby = held.roster[picked]?.nearby;
  /** @param {Field} field @param {number} index */
  const isOutside = (field, index) => {
    if (picked < 0) return (index === 0 ? hp : places[setup.axes.findIndex(([name]) => name === setup.bossStats[index])]) < 0;
    return changed.includes(field) && !(index === 0 && nearby && indexOfHp(nearby.hp, boss[0]) >= 0);
  };
  return missing([...bossFields.filter(isOutside), ...playerFields.filter((field) => changed.includes(field))]);
}
