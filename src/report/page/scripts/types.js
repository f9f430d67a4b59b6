// The shapes that setup.rs, held.rs and interner.rs write. Only the type checker reads this file.
// A number that is shown is a string, so that nothing is rounded.

/** @typedef {[first: number, step: number, count: number][]} Strides */
/** @typedef {[name: string, value: string | null]} Flag */
/** @typedef {{colors: string[], table: string[], minimize: boolean}} Potions */
/** @typedef {{name: string, slot: string, cost: string, stats: string[], isRequired: boolean, wearers?: string[]}} Item */
/** @typedef {{name: string, stats: string[], byLevel: Record<string, string[]>, gear: string[]}} Member A stat that the level gives is empty in `stats`. */
/** @typedef {"exact" | "bounded" | "simulated" | "none"} Basis */

/**
 * @typedef {object} Fight
 * @property {string} name No other boss has it.
 * @property {string[]} boss In the order of the set-up's stats, as `player` is.
 * @property {string[]} player
 * @property {string[]} own The player's stats that the boss's own row gives.
 * @property {string} [level] Missing where it is the lowest that wins, which the answer then gives.
 * @property {string[]} [party] The members who fight.
 * @property {string} [leftOut] What an import could not model.
 * @property {string[][]} [waves] Only an encounter has them: the names of its foes.
 * @property {string} [foe] Among encounters, the foe that is met alone.
 */

/**
 * @typedef {object} PlayerAxis The player's levels, or a range of one stat, at each value of which the roster is met.
 * @property {string} stat
 * @property {boolean} isOfLevels
 * @property {string[]} values
 * @property {string | null} usual Null where each boss has its own.
 * @property {string[]} gives The player's stats that it sets.
 * @property {string[][]} stats Their values, for each of `values`.
 */

/**
 * @typedef {object} Setup
 * @property {string} identity Tells this game from another that is served later on the same port.
 * @property {string} unit
 * @property {{one: string, many: string}} noun
 * @property {{game: Flag[], roster: Flag[], choice: Flag[]}} flags Those that make the game, read its roster, and choose among bosses.
 * @property {string[]} warnings
 * @property {string[]} bossStats Hp first, as in `playerStats`.
 * @property {string[]} playerStats Empty with a party.
 * @property {string[]} memberStats
 * @property {Member[]} party
 * @property {string | null} startingGear As a loadout.
 * @property {boolean} hasNeeds Whether the page opens on the levels that each boss needs.
 * @property {string[][] | null} tactics
 * @property {string[][] | null} route
 * @property {string[]} itemStats
 * @property {string | null} stage The one stat that may be empty.
 * @property {string} lastStage
 * @property {boolean} hasChance
 * @property {boolean} hasMoves False where only an encounter is a battle.
 * @property {boolean} hasLosses Whether the dearest loss, the counts and chance against cost are looked for.
 * @property {string} confidence
 * @property {string} margin The most that a simulated chance has.
 * @property {string | null} budget
 * @property {string | null} budgetStat The boss's stat that is the budget, if one is.
 * @property {string[]} budgetOnly The boss's stats that only the budget reads.
 * @property {{name: string, max: number, repeats: boolean, isShared: boolean}[]} slots
 * @property {Item[]} items
 * @property {string[]} moves The player's, which can be banned.
 * @property {number} shopSize
 * @property {Fight} first A boss from the ranges, against the game's own player.
 * @property {Fight[]} roster
 * @property {number} rosterSize
 * @property {Fight[]} foes The single bosses that encounters are made of.
 * @property {PlayerAxis[]} playerAxes
 * @property {Strides} hp
 * @property {[stat: string, values: string[]][]} axes In the order of the held lines, the last changing fastest.
 * @property {Potions | null} potions
 */

/** @typedef {{loadouts: [cost: string, parts: number[], party?: {name: string, shares: Shares}][], parts: string[]}} Interned */
/** @typedef {[member: string | null, parts: string[]][]} Shares */
/** @typedef {string | null} Figure */
/**
 * @typedef {object} Remarks
 * @property {string} [obstacle] Why no loadout is legal.
 * @property {"unanswered" | "no win found"} [gap] Why there is no win, although one may exist.
 * @property {Basis} [basis] Exact if it is missing.
 * @property {string} [margin] Of each chance, if they were simulated.
 * @property {[loadout: number, chance: string]} [best] At any price, if nothing wins.
 * @property {string} [level] The lowest that wins, or the last, for a boss that has none of its own.
 * @property {string} [plainChance] These four are about the cheapest win.
 * @property {string} [turns]
 * @property {string} [hpLost]
 * @property {[counter: string, mean: string][]} [spent]
 * @property {string} [floor] A cost under which nothing wins, if the search was not complete.
 */
/**
 * @typedef {[end: number, win?: number | null, loss?: number | null, wins?: Figure, total?: Figure, winChance?: Figure,
 *   lossChance?: Figure, budget?: Figure, bestBuy?: number | null, budgetChance?: Figure, budgetMaxHp?: Figure, remarks?: Remarks]} HpRun
 */
/** @typedef {[loadout: number, chance: string][]} Curve */

/**
 * @typedef {object} PolicyMap Its cells go row by row, from the lowest hp of both.
 * @property {string} foe
 * @property {[player: number, boss: number]} most
 * @property {[player: number, boss: number]} size How much hp a cell spans.
 * @property {[name: string, bands: string[]][]} counters
 * @property {number[][]} moveSets
 * @property {[bands: number[], runs: number[]][]} layers A run is a count of cells, and then their set of moves.
 * @property {([low: number, high: number] | null)[]} percents Bounds on the chance in each cell.
 */
/** @typedef {{moves: string[], maps: PolicyMap[]}} Policy */
/** @typedef {{text: string, policy: Policy | null, tactics: string[][] | null}} Story */
/** @typedef {{own: HpRun, nearby: {hp: Strides, line: HpRun[]} | null, curve: Curve | null, story: Story | null, lowestStory: Story | null}} HeldBoss */
/** @typedef {{name: string, verdict: string, bestFor: string, neededFor: Figure, breakEven: Figure, dominatedBy: Figure, doubt: Figure, basis: Figure}} HeldItem */
/** @typedef {{member: string | null, name: string, verdict: string, worth: Figure, margin: string, against: Figure, uses: string, share: Figure, basis: Basis}} MoveWorth */
/** @typedef {[chance: string, margin: string] | null} Odds */
/** @typedef {{area: string, level: Figure, gold: string, survival: Odds, boss: Figure, chance: Odds, grind: Figure, loadout: Figure, basis: Basis}} Leg */
/** @typedef {{legs: Leg[], chart?: string}} Playthrough */

/**
 * @typedef {object} Held
 * @property {HpRun[][]} lines
 * @property {HeldBoss[]} roster
 * @property {(HpRun[] | null)[][]} playerAxes The roster at each value.
 * @property {Curve | null} firstCurve
 * @property {Story | null} firstStory
 * @property {HeldItem[] | null} items
 * @property {MoveWorth[] | null} moves
 * @property {Playthrough | null} route
 * @property {Interned} interned
 */

/**
 * @typedef {object} Data
 * @property {string | null} edition Names this text of a live page; null on a written one.
 * @property {string} game Names one loading of the game's files.
 * @property {Setup} setup
 * @property {Figure[]} lowestLevels For each boss as it is saved, the lowest level tried at which the budget buys a win.
 * @property {Figure[]} gearLevels The same in the starting gear, or `none`.
 * @property {Held | null} held Null on a live page, which asks.
 */

/** @template T @typedef {{found: T | null, isDone: boolean, progress: [done: number, total: number] | null, failure: {error: string, key: string | null} | null}} Job */
/** @typedef {{roster: {run: HpRun, interned: Interned}[], items: HeldItem[] | null, moves: MoveWorth[] | null, route: Playthrough | null}} Found */
/** @typedef {{changes: [key: string, value: string][], warnings: string[]}} Tuned */

// The rest are the page's own.

/** @typedef {{cost: string, name: string, chance: Figure, shares?: Shares}} Purchase */
/**
 * @typedef {{win: Purchase | null, loss: Purchase | null, wins: Figure, total: Figure, budget: Figure,
 *   bestBuy: Purchase | null, budgetMaxHp: Figure, best: Purchase | null, basis: Basis} & Omit<Remarks, "best">} Answer
 */
/** @typedef {{answer: Answer | null, curve: Purchase[] | null, story: Story | null, outside: string[]}} LookedUp */

/**
 * @typedef {object} Appraisal
 * @property {Answer[]} bosses As many as have come.
 * @property {string[]} [names] Of the roster that they are for.
 * @property {Map<string, HeldItem> | null} items
 * @property {MoveWorth[] | null} moves
 * @property {Playthrough | null} route
 * @property {boolean} isDone
 * @property {[done: number, total: number] | null} progress
 * @property {string} failure
 * @property {Appraisal | null} old The one before it, to show meanwhile.
 */
/** @template T @typedef {{before: T | undefined, after: T | undefined, isOld: boolean}} Judged */

/** @typedef {{read: (typed: string) => string | null, hint: string}} Reader */
/**
 * @typedef {object} Field
 * @property {string} key
 * @property {string} title
 * @property {string} saved
 * @property {Reader} reader
 * @property {string} [blank] What an empty box means, if anything.
 * @property {{kind: string, name: string, field: string}} [change] Its row in a patch.
 */

/**
 * @typedef {object} WhatIf
 * @property {Field[]} edits
 * @property {[list: "require" | "ban", item: string][]} lists
 * @property {PlayerAxis[]} moved Those that are not at their usual one.
 * @property {[key: string, value: string][]} stale Changes to what the game no longer has.
 */

/**
 * @typedef {object} Question What the controls say, with values in their plain spelling.
 * @property {number} picked A place on the roster, or -1.
 * @property {Fight} fight
 * @property {Field[]} bossFields
 * @property {Field[]} playerFields
 * @property {string[]} boss
 * @property {string[]} player
 * @property {WhatIf} whatIf
 * @property {Field | undefined} unread The first whose text is no value.
 */
