// The shapes that embed.rs and book.rs write. Only the type checker reads this file.
// A number that is shown is a string, so that nothing is rounded.

/** @typedef {[first: number, step: number, count: number][]} Strides */
/** @typedef {{name: string, boss: string[], player: string[]}} Fight Values in the order of the set-up's stats. */
/** @typedef {{colors: string[], table: string[], minimize: boolean}} Potions */

/**
 * @typedef {object} Setup
 * @property {string} unit
 * @property {[name: string, value: string | null][]} flags Those that make the game, and name its roster.
 * @property {string[]} bossStats Hp first, as in `playerStats`.
 * @property {string[]} playerStats
 * @property {string | null} stage The one stat that may be empty.
 * @property {boolean} hasChance
 * @property {string} confidence
 * @property {string | null} budget
 * @property {string[]} items
 * @property {Fight} first A boss from the ranges, against the game's own player.
 * @property {Fight[]} roster
 * @property {number} rosterSize
 * @property {Strides} hp
 * @property {[stat: string, values: string[]][]} axes In the order of the held lines, the last changing fastest.
 * @property {Potions | null} potions
 */

/** @typedef {{loadouts: [cost: string, parts: number[]][], parts: string[]}} Book */
/** @typedef {string | null} Figure */
/**
 * @typedef {[end: number, win?: number | null, loss?: number | null, wins?: Figure, total?: Figure, winChance?: Figure,
 *   lossChance?: Figure, budget?: Figure, bestBuy?: number | null, budgetChance?: Figure, budgetMaxHp?: Figure]} Stretch
 */
/** @typedef {[loadout: number, chance: string][]} Curve */
/** @typedef {{own: Stretch, nearby: {hp: Strides, line: Stretch[]} | null, curve: Curve | null}} HeldBoss */
/**
 * @typedef {{name: string, slot: string, cost: string, gives: string, verdict: string, bestFor: string,
 *   neededFor: string, breakEven: Figure, dominatedBy: string, doubt: string}} HeldItem
 */

/**
 * @typedef {object} Held
 * @property {Stretch[][]} lines
 * @property {HeldBoss[]} roster
 * @property {Curve | null} firstCurve
 * @property {HeldItem[]} items
 * @property {number} shopSize
 * @property {Book} book
 */

/**
 * @typedef {object} Data
 * @property {string | null} edition Null on a written page.
 * @property {Setup} setup
 * @property {Held | null} held Null while a live page waits for its findings.
 */

/** @typedef {{cost: string, name: string, chance: Figure}} Purchase */
/**
 * @typedef {{win: Purchase | null, loss: Purchase | null, wins: Figure, total: Figure, budget: Figure,
 *   bestBuy: Purchase | null, budgetMaxHp: Figure}} Answer
 */

/**
 * @typedef {object} Question What the controls say, with numbers in their plain spelling.
 * @property {number} picked A place on the roster, or -1.
 * @property {string[]} boss
 * @property {string[]} player
 * @property {[key: string, value: string][]} changes To the rules and the shop.
 */
