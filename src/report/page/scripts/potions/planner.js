// The best plan for a small inventory, with the same attacks in the same order as `lootsweep plan`.
//
// It fills the whole table over (size, attacks so far, potions in them), which docs/algorithms-potions.md
// explains. Amounts are whole millionths in BigInt, so nothing is rounded.
/* exported planPotions, toMillionths, fromMillionths */

/**
 * @typedef {object} PlannedAttack
 * @property {number} times How often the attack is made.
 * @property {number[]} colors Indices into the counts, rising.
 */

/**
 * @typedef {object} PotionPlan
 * @property {string} total
 * @property {string} greedy The total from going round by round.
 * @property {string} gain How much better the plan is than that; never negative.
 * @property {PlannedAttack[]} attacks Largest first.
 */

const PLAN_PLACES = 6;
/** A larger plan is given up. More would keep the page waiting. */
const MOST_PLAN_STATES = 4_000_000;
const MOST_PLAN_POTIONS = 20_000;

/** @param {string} decimal */
function toMillionths(decimal) {
  const [whole, fraction = ""] = decimal.split(".");
  return BigInt(whole + fraction.padEnd(PLAN_PLACES, "0"));
}

/** @param {bigint} millionths Not negative. */
function fromMillionths(millionths) {
  const digits = String(millionths).padStart(PLAN_PLACES + 1, "0");
  const fraction = digits.slice(-PLAN_PLACES).replace(/0+$/, "");
  return digits.slice(0, -PLAN_PLACES) + (fraction && `.${fraction}`);
}

/** @param {number[]} counts */
function countPotions(counts) {
  return counts.reduce((sum, count) => sum + count, 0);
}

/**
 * The number of attacks of each size, by size, or null if the table would be too large.
 * @param {bigint[]} gains By size from 0, up to the largest attack that the colours allow.
 * @param {number[]} shape The counts, from the largest.
 */
function bestAttackSizes(gains, shape) {
  const largest = gains.length - 1;
  const potions = countPotions(shape);
  const outside = gains.map((_, place) => countPotions(shape.slice(place)));
  // A size has a state for each number of attacks, and for each number of potions that they may hold.
  let states = potions * largest;
  for (let size = 2; size <= largest; size++) {
    const mostAttacks = Math.min(potions / size, outside[size - 1]);
    states += (mostAttacks * Math.min(potions, mostAttacks * (largest - size) + 2)) / 2;
  }
  if (potions > MOST_PLAN_POTIONS || states > MOST_PLAN_STATES) return null;

  // By size, then by potions spent: the best gain of the rest, for the number of attacks in hand.
  const rest = gains.map(() => new Array(potions + 1).fill(0n));
  rest[1] = rest[1].map((_, spent) => BigInt(potions - spent) * gains[1]);
  /** By size, attacks and potions beyond those that they must hold: 1 to add an attack. @type {Uint8Array[][]} */
  const addsAttack = gains.map(() => []);
  for (let attacks = Math.floor(potions / 2); attacks >= 0; attacks--) {
    let last = Math.min(potions, attacks * largest);
    for (let size = 2; size <= largest && attacks * size <= last; size++) {
      const first = attacks * size;
      // Attacks are only ever added, so an inequality that is broken stays broken.
      last = Math.min(last, outside[size - 1] + (size - 1) * attacks);
      const choices = new Uint8Array(Math.max(0, last - first + 1));
      const withOneMore = addsAttack[size][attacks + 1]?.length ?? 0;
      for (let spent = first; spent <= last; spent++) {
        const movingOn = rest[size - 1][spent];
        // Going up in place, the entry further on still holds the value for one more attack.
        const adding = spent - first < withOneMore ? rest[size][spent + size] + gains[size] : null;
        const adds = adding !== null && adding >= movingOn;
        rest[size][spent] = adds ? adding : movingOn;
        choices[spent - first] = Number(adds);
      }
      addsAttack[size][attacks] = choices;
    }
  }

  const sizes = gains.map(() => 0);
  let attacks = 0;
  let spent = 0;
  for (let size = largest; size >= 2; size--) {
    while (addsAttack[size][attacks][spent - attacks * size]) {
      sizes[size]++;
      attacks++;
      spent += size;
    }
  }
  sizes[1] = potions - spent;
  return sizes;
}

/**
 * Takes the potions for `attacks` attacks of `size` off the top of the piles, and returns how many from each.
 * @param {number[]} piles
 * @param {number} attacks
 * @param {number} size
 */
function takeFromPiles(piles, attacks, size) {
  const taken = piles.map(() => 0);
  let wanted = attacks * size;
  for (let level = Math.max(...piles); wanted > 0; level--) {
    for (let place = 0; place < piles.length && wanted > 0; place++) {
      if (piles[place] === level && taken[place] < attacks) {
        piles[place]--;
        taken[place]++;
        wanted--;
      }
    }
  }
  return taken;
}

/**
 * Deals the potions taken into rows of `attacks`. Each column is an attack, and equal neighbours are merged.
 * @param {number[]} taken By place in `order`.
 * @param {number} attacks
 * @param {number[]} order The colours, from the most plentiful.
 */
function dealAttacks(taken, attacks, order) {
  const dealt = taken.flatMap((count, place) => new Array(count).fill(order[place]));
  /** @type {PlannedAttack[]} */
  const runs = [];
  for (let column = 0; column < attacks; column++) {
    const colors = [];
    for (let index = column; index < dealt.length; index += attacks) colors.push(dealt[index]);
    colors.sort((a, b) => a - b);
    const last = runs.at(-1);
    if (last && colors.every((color, index) => color === last.colors[index])) last.times++;
    else runs.push({ times: 1, colors });
  }
  return runs;
}

/**
 * The gain of taking one potion of every colour left, round by round, and splitting each round in the best way.
 * @param {bigint[]} gains
 * @param {number[]} shape
 */
function greedyGain(gains, shape) {
  const bestSplit = [0n];
  let gain = 0n;
  for (let colors = 1; colors <= shape.length; colors++) {
    const splits = gains.slice(1, colors + 1).map((first, index) => first + bestSplit[colors - index - 1]);
    bestSplit.push(splits.reduce((best, split) => (split > best ? split : best)));
    gain += bestSplit[colors] * BigInt(shape[colors - 1] - (shape[colors] ?? 0));
  }
  return gain;
}

/**
 * The best plan, or null if the inventory is too large to plan at once.
 * @param {string[]} table What an attack of 1, 2, ... colours is worth, as plain decimals.
 * @param {number[]} counts Whole numbers from 0, in colour order.
 * @param {boolean} minimize Whether the table holds prices.
 * @returns {PotionPlan | null}
 */
function planPotions(table, counts, minimize) {
  const sign = minimize ? -1n : 1n;
  const order = [...counts.keys()].filter((color) => counts[color] > 0).sort((a, b) => counts[b] - counts[a]);
  const shape = order.map((color) => counts[color]);
  const gains = [0n, ...table.slice(0, Math.max(1, shape.length)).map((value) => sign * toMillionths(value))];
  const sizes = bestAttackSizes(gains, shape);
  if (!sizes) return null;

  const piles = [...shape];
  /** @type {PlannedAttack[]} */
  const attacks = [];
  let gain = 0n;
  for (let size = sizes.length - 1; size >= 1; size--) {
    attacks.push(...dealAttacks(takeFromPiles(piles, sizes[size], size), sizes[size], order));
    gain += BigInt(sizes[size]) * gains[size];
  }
  const greedy = greedyGain(gains, shape);
  return {
    total: fromMillionths(sign * gain),
    greedy: fromMillionths(sign * greedy),
    gain: fromMillionths(gain - greedy),
    attacks,
  };
}
