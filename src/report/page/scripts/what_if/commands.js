// The commands that give the page's answers, written for the reader's shell.
/* exported commandLine, commandFor, gameCommand, rosterCommand, showCommand */
/* global all, button, byId, readField, pickedOn, show, plainOf */

/** A longer what-if is named as its downloaded patch, since a command line has its limits. */
const MOST_SET_FLAGS = 60;

/** The rule of `shell_word` in words.rs, which a written page must apply to whatever is typed. @param {string} text */
function shellWord(text) {
  const isWindows = navigator.userAgent.includes("Windows");
  const word = isWindows ? text.replaceAll('"', "{quote}") : text;
  const isPlain = /^[\p{Alphabetic}\p{N}_+=./:-]+$/u.test(isWindows ? word.replaceAll("\\", "/") : word);
  if (isPlain && !/^-(?!-).*[.:]/.test(word)) return word;
  const fitsDouble = !/["“”„$`]/.test(word) && !(isWindows ? /\\$/ : /[\\!]/).test(word);
  if (fitsDouble && (isWindows || /['‘’‚‛]/.test(word))) return `"${word}"`;
  return `'${isWindows ? word.replace(/['‘’‚‛]/g, "$&$&") : word.replaceAll("'", "'\\''")}'`;
}

/** @param {string[]} words @param {Flag[]} flags */
function commandLine(words, flags) {
  const written = flags.flatMap(([name, value]) => (value === null ? [`--${name}`] : [`--${name}`, value]));
  return ["lootsweep", ...words, ...written].map(shellWord).join(" ");
}

/** @param {string} side @param {string} stat @param {string} value @returns {Flag} */
function statFlag(side, stat, value) {
  if (["hp", "damage", "armor"].includes(stat)) return [side === "boss" ? stat : `player-${stat}`, value];
  return [`${side}-stat`, `${stat}=${value}`];
}

/** What a flag sets: one that sets the same replaces it. @param {Flag} flag */
function settingOf([name, value]) {
  if (["player-stat", "boss-stat"].includes(name)) return `${name} ${value?.split("=")[0]}`;
  return ["set", "patch", "require", "ban"].includes(name) ? `${name} ${value}` : name;
}

/** @param {Flag[]} flags @param {Flag[]} over */
function overlaid(flags, over) {
  const settings = new Set(over.map(settingOf));
  return [...flags.filter((flag) => !settings.has(settingOf(flag))), ...over];
}

/** A name that could mean two things says which. @param {Setup} setup @param {{kind: string, name: string}} change */
function setName({ items, roster, foes, party }, { kind, name }) {
  const bosses = new Set([...roster, ...foes].map((boss) => boss.name));
  const names = ["player", ...[...items, ...party].map((thing) => thing.name), ...bosses].map((other) => other.toLowerCase());
  return names.filter((other) => other === name.toLowerCase()).length > 1 ? `${kind}:${name}` : name;
}

/** The page's own flags, with a what-if's. An axis's range gives way to its one value. @param {Setup} setup @param {Flag[]} flags @param {Pick<WhatIf, "edits" | "lists">} whatIf */
function withWhatIf(setup, flags, { edits, lists }) {
  /** @type {Flag[]} */
  const own = [...lists];
  const isLong = edits.length > MOST_SET_FLAGS;
  if (isLong) own.push(["patch", "what-if.csv"]);
  for (const field of edits.filter(({ change }) => !(isLong && change))) {
    const { key, change } = field;
    if (change) own.push(["set", `${setName(setup, change)}.${change.field}=${plainOf(field)}`]);
    else if (key === "tactics") own.push([key, "what-if-tactics.csv"]);
    else if (key !== "route") own.push([key, plainOf(field)]);
  }
  for (const axis of setup.playerAxes) {
    const value = pickedOn(axis);
    if (value !== null) own.push(axis.isOfLevels ? ["level", value] : statFlag("player", axis.stat, value));
  }
  return overlaid(flags, own);
}

/** For a table of the game as it is saved. Only one about bosses takes the player's ranges. @param {string[]} words @param {Setup} setup @param {Flag[]} bosses */
function gameCommand(words, setup, bosses) {
  const { game } = setup.flags;
  return commandLine(words, words[0] === "loadouts" ? withWhatIf(setup, game, { edits: [], lists: [] }) : [...game, ...bosses]);
}

/** For a command about all the page's bosses. @param {string[]} words @param {Setup} setup @param {WhatIf} whatIf @param {Flag[]} [more] */
function rosterCommand(words, setup, whatIf, more = []) {
  const { game, roster, choice } = setup.flags;
  return commandLine(words, overlaid(withWhatIf(setup, [...game, ...roster, ...choice], whatIf), more));
}

/** For a command about the picked boss. @param {string} command @param {Setup} setup @param {Question} question @param {Flag[]} [more] */
function commandFor(command, setup, { picked, fight, boss, playerFields, whatIf }, more = []) {
  const names = [fight.name, fight.foe, ...(fight.waves ?? []).flat()];
  const isRelevant = (/** @type {Field} */ { change }) => change?.kind !== "boss" || names.includes(change.name);
  const { game, roster } = setup.flags;
  const flags = withWhatIf(setup, picked >= 0 ? [...game, ...roster] : game, { ...whatIf, edits: whatIf.edits.filter(isRelevant) });
  if (picked >= 0) return commandLine([command], [...flags, ["boss", fight.name], ...more]);
  const own = setup.bossStats.map((stat, index) => statFlag("boss", stat, boss[index] || setup.lastStage));
  if (fight.level && !whatIf.moved.some(({ isOfLevels }) => isOfLevels)) own.push(["level", fight.level]);
  playerFields.forEach((field, index) => {
    if (!field.change && readField(field) !== field.saved) own.push(statFlag("player", setup.playerStats[index], plainOf(field)));
  });
  return commandLine([command], [...overlaid(flags, own), ...more]);
}

/** Shows a command, with a button that copies it. @param {string} id @param {string} command */
function showCommand(id, command) {
  const code = byId(id);
  if (!code.nextElementSibling) {
    const copy = () => {
      getSelection()?.selectAllChildren(code);
      navigator.clipboard?.writeText(code.textContent ?? "").then(() => show(copier, "Copied"), () => {});
    };
    const copier = button("Copy", copy, { className: "copy" });
    code.after(copier);
  }
  if (code.textContent !== command) show(all(".copy", code.parentElement ?? code)[0], "Copy");
  show(code, command);
}
