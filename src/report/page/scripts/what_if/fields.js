// Every value that can be typed over: its key in the address, its saved value, and how to read what is typed.
/* exported SHEETS, sheetField, memberField, named, itemField, bossField, playerField, ruleFields, fieldOf, typedIn, readField, plainOf, pickedOn, hpOfWaves */
/* global BOSS, address, plainNumber, plainStat */

/** @type {WeakMap<object, Map<string, any>>} */
const nameIndexes = new WeakMap();

/** The first of that name. @template {{name: string}} T @param {T[]} things @param {string} name @returns {T | undefined} */
function named(things, name) {
  if (!nameIndexes.has(things)) nameIndexes.set(things, new Map([...things].reverse().map((thing) => [thing.name, thing])));
  return nameIndexes.get(things)?.get(name);
}

/** @param {RegExp} pattern @returns {(typed: string) => string | null} */
const numberLike = (pattern) => (typed) => plainNumber(typed).match(pattern)?.[0] ?? null;

/** Each gives the value as the program writes it, or else null, which the hint explains. @satisfies {Record<string, Reader>} */
const READERS = {
  bossHp: { read: numberLike(/^[1-9]\d*$/), hint: "Type a whole number, 1 or more." },
  hp: { read: numberLike(/^-?\d+$/), hint: "Type a whole number." },
  cost: { read: numberLike(/^-?\d+(\.\d{1,6})?$/), hint: "Type a price like 120 or 2.5." },
  stat: { read: (typed) => plainStat(typed), hint: "Type one value, like 12, 0.5, 12% or 2d6+1." },
  confidence: {
    read(typed) {
      const value = /[a-z]/i.test(typed) ? null : plainStat(typed);
      const chance = Number(value) > 1 && !typed.includes("%") ? plainStat(`${value}%`) : value;
      return Number(chance) > 0 && Number(chance) <= 1 ? chance : null;
    },
    hint: "Type a chance above 0 and up to 100%, like 90% or 0.9.",
  },
  budget: { read: (typed) => plainNumber(typed), hint: "Type a number or a formula. To lift the budget, type a large number." },
};

/** @param {string} name @param {string} stat Or `cost`. @param {string} saved @returns {Field} */
function itemField(name, stat, saved) {
  const [title, reader] = stat === "cost" ? ["price", READERS.cost] : [stat, stat === "hp" ? READERS.hp : READERS.stat];
  const blank = stat === "cost" ? undefined : "0";
  return { key: `set.item.${stat}.${name}`, title: `${name}’s ${title}`, saved, reader, blank, change: { kind: "item", name, field: stat } };
}

/** @param {Setup} setup @param {Fight} fight @param {string} stat @returns {Field} */
function bossField(setup, fight, stat) {
  const [saved, reader] = [fight.boss[setup.bossStats.indexOf(stat)], stat === "hp" ? READERS.bossHp : READERS.stat];
  // A boss with no stage meets the whole shop, as one at the last stage does.
  const blank = stat !== setup.stage ? undefined : saved && setup.lastStage;
  if (fight === setup.first) return { key: `boss.${stat}`, title: `The ${BOSS.one}’s ${stat}`, saved, reader, blank };
  const name = fight.foe ?? fight.name;
  return { key: `set.boss.${stat}.${name}`, title: `${name}’s ${stat}`, saved, reader, blank, change: { kind: "boss", name, field: stat } };
}

/**
 * It holds at every level, so a stat that the level table gives has no one saved value.
 * @param {Setup} setup @param {Member} member @param {string} stat Or `level`. @returns {Field}
 */
function memberField({ memberStats }, { name, stats }, stat) {
  const saved = stats[memberStats.indexOf(stat)];
  const reader = ["hp", "level"].includes(stat) ? READERS.hp : READERS.stat;
  return { key: `set.member.${stat}.${name}`, title: `${name}’s ${stat}`, saved, reader, blank: saved === "" ? "" : undefined, change: { kind: "member", name, field: stat } };
}

/** The sheets that can be edited whole, with their columns. A row without the `needed` one is still being typed. */
const SHEETS = {
  tactics: { columns: ["member", "move", "target", "when", "prefer"], needed: 1 },
  route: { columns: ["area", "wild", "fights", "gold", "boss"], needed: 0 },
};

/** Its value is its rows, as JSON, or empty if there is no such sheet. @param {Setup} setup @param {keyof typeof SHEETS} key @returns {Field} */
function sheetField(setup, key) {
  /** @param {string} typed */
  const read = (typed) => {
    try {
      return JSON.stringify(JSON.parse(typed).filter((/** @type {string[]} */ row) => row[SHEETS[key].needed].trim()));
    } catch {
      return null;
    }
  };
  return { key, title: `The ${key}`, saved: setup[key] ? JSON.stringify(setup[key]) : "", reader: { read, hint: "Reset it." } };
}

/** The value picked on an axis; null where each boss keeps its own. @param {PlayerAxis} axis */
function pickedOn({ stat, values, usual }) {
  const picked = address.view.get(`at.${stat}`);
  return picked !== null && values.includes(picked) ? picked : usual;
}

/**
 * The player's stat in one fight. It is changed where it comes from: for this boss alone, or for all that share the game's.
 * @param {Setup} setup @param {Fight} fight @param {string} stat @returns {Field}
 */
function playerField(setup, fight, stat) {
  const reader = stat === "hp" ? READERS.hp : READERS.stat;
  const playerAxes = fight.own.includes(stat) ? [] : setup.playerAxes.filter(({ gives }) => gives.includes(stat));
  let saved = fight.player[setup.playerStats.indexOf(stat)];
  for (const axis of playerAxes) saved = axis.stats[axis.values.indexOf(pickedOn(axis) ?? "")]?.[axis.gives.indexOf(stat)] ?? saved;
  const [{ name }, field] = [fight, `player_${stat}`];
  const key = `set.boss.${field}.${name}`;
  if (fight === setup.first && playerAxes.length > 0) return { key: `player.${stat}`, title: `The player’s ${stat}`, saved, reader };
  if (fight.own.includes(stat) || playerAxes.length > 0 || address.view.has(key)) {
    return { key, title: `The player’s ${stat} against ${name}`, saved, reader, change: { kind: "boss", name, field } };
  }
  return { key: `set.player.${stat}`, title: `The player’s ${stat}`, saved, reader, change: { kind: "player", name: "player", field: stat } };
}

/** @param {Setup} setup @returns {Field[]} */
const ruleFields = (setup, { confidence, budget } = setup) => [
  { key: "confidence", title: "The chance that counts as a win", saved: confidence, reader: READERS.confidence },
  { key: "budget", title: "The budget rule", saved: budget ?? "", reader: READERS.budget, blank: budget === null ? "" : undefined },
  sheetField(setup, "tactics"),
  sheetField(setup, "route"),
];

/** The field that a `set.` key of the address names; null if the game no longer has it. @param {Setup} setup @param {string} key */
function fieldOf(setup, key) {
  const [, kind, stat, ...rest] = key.split(".");
  const name = rest.join(".");
  if (kind === "item") {
    const item = named(setup.items, name);
    const saved = stat === "cost" ? item?.cost : item?.stats[setup.itemStats.indexOf(stat)];
    return item && saved !== undefined ? itemField(item.name, stat, saved) : null;
  }
  if (kind === "member") {
    const member = named(setup.party, name);
    return member && setup.memberStats.includes(stat) ? memberField(setup, member, stat) : null;
  }
  if (kind === "boss" && setup.bossStats.includes(stat)) {
    const boss = named(setup.foes.length > 0 ? setup.foes : setup.roster, name);
    return boss ? bossField(setup, boss, stat) : null;
  }
  if (kind === "boss" && stat === "player_level") {
    const fight = named(setup.roster, name);
    return fight ? { key, title: `The level against ${name}`, saved: fight.level ?? "", reader: READERS.hp, change: { kind, name, field: stat } } : null;
  }
  const fight = kind === "player" ? setup.first : named(setup.roster, name);
  const playerStat = kind === "boss" ? stat.replace(/^player_/, "") : stat;
  const field = fight && setup.playerStats.includes(playerStat) ? playerField(setup, fight, playerStat) : null;
  return field?.key === key ? field : null;
}

/** @param {Field} field */
const typedIn = ({ key, saved }) => address.view.get(key) ?? saved;

/** Null if what is typed is no value. @param {Field} field */
function readField({ key, saved, reader, blank }) {
  const typed = address.view.get(key);
  if (typed === null) return saved;
  return typed.trim() === "" ? (blank ?? null) : reader.read(typed);
}

/** @param {Field} field */
const plainOf = (field) => readField(field) ?? typedIn(field);

/** An encounter's hp in all, with its foes as they are typed. @param {Setup} setup @param {string[][]} waves */
function hpOfWaves(setup, waves) {
  const foes = waves.flat().flatMap((name) => named(setup.foes, name) ?? []);
  return String(foes.reduce((sum, foe) => sum + BigInt(readField(bossField(setup, foe, "hp")) ?? foe.boss[0]), 0n));
}
