// The question that the address asks, and the command that asks the same.
/* exported rosterLabels, pickBoss, pickedFight, typedValue, readQuestion, faultOf, commandFor */
/* global address, commandLine, plainNumber */

/** Names as `--boss` takes them: `Imp #2` is the second Imp. @param {Setup} setup */
function rosterLabels({ roster }) {
  const seen = new Map();
  return roster.map(({ name }) => {
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return seen.get(name) > 1 ? `${name} #${seen.get(name)}` : name;
  });
}

/** Starts afresh from a boss of the roster, or with null from the ranges. @param {string | null} label */
function pickBoss(label) {
  for (const key of [...address.view.keys()]) if (/^(boss|player)\./.test(key)) address.set(key);
  address.set("boss", ...(label === null ? [] : [label]));
}

/** The fight before anything is typed over it. @param {Setup} setup */
function pickedFight(setup) {
  const label = address.view.get("boss");
  const picked = label === null ? -1 : rosterLabels(setup).indexOf(label);
  return { picked, fight: setup.roster[picked] ?? setup.first };
}

/** @param {string} key @param {string} usual */
const typedValue = (key, usual) => address.view.get(key) ?? usual;

/** @param {Setup} setup @returns {Question} */
function readQuestion(setup) {
  const { picked, fight } = pickedFight(setup);
  return {
    picked,
    boss: setup.bossStats.map((stat, index) => plainNumber(typedValue(`boss.${stat}`, fight.boss[index]))),
    player: setup.playerStats.map((stat, index) => plainNumber(typedValue(`player.${stat}`, fight.player[index]))),
    changes: [...address.view].filter(([key]) => ["confidence", "budget", "require", "ban"].includes(key)),
  };
}

/** Why a value is plainly no stat; empty if it may be one. @param {Setup} setup @param {string} side @param {string} stat @param {string} value */
function faultOf(setup, side, stat, value) {
  if (stat === "hp" && side === "boss") return /^[1-9]\d*$/.test(value) ? "" : "Type a whole number, 1 or more.";
  if (stat === "hp") return /^-?\d+$/.test(value) ? "" : "Type a whole number.";
  if (value === "" && side === "boss" && stat === setup.stage) return "";
  return /^(yes|no|true|false|[\d\s.d%+-]*\d%?)$/i.test(value) ? "" : "Type a value like 12, 0.5, 12% or 2d6+1.";
}

/** @param {string} command @param {Setup} setup @param {Question} question */
function commandFor(command, setup, { boss, player, changes }) {
  /** @param {string} prefix @param {string} other @param {string} stat @param {string} value @returns {[string, string]} */
  const flagFor = (prefix, other, stat, value) =>
    ["hp", "damage", "armor"].includes(stat) ? [prefix + stat, value] : [other, `${stat}=${value}`];
  const own = [...changes];
  setup.bossStats.forEach((stat, index) => boss[index] !== "" && own.push(flagFor("", "boss-stat", stat, boss[index])));
  setup.playerStats.forEach((stat, index) => {
    // The report's own --player-hp may be a range, which one fight does not take.
    const isRestated = stat === "hp" && setup.flags.some(([name]) => name === "player-hp");
    if (isRestated || player[index] !== setup.first.player[index]) {
      own.push(flagFor("player-", "player-stat", stat, player[index]));
    }
  });
  const repeatable = ["player-stat", "require", "ban"];
  let kept = setup.flags.filter(([name]) => repeatable.includes(name) || own.every(([other]) => other !== name));
  // A flag about columns is refused unless its sheet is read, so the roster is, for a boss whose levels change nothing.
  const alike = setup.roster.findIndex((fight) => [player, setup.first.player].some((levels) => String(fight.player) === String(levels)));
  if (alike >= 0 && kept.some(([name]) => ["column", "where"].includes(name))) own.unshift(["boss", rosterLabels(setup)[alike]]);
  else kept = kept.filter(([name]) => name !== "bosses");
  return commandLine([command], [...kept, ...own]);
}
