// The what-if that the address holds, and the question that it asks about the picked boss.
/* exported pickBoss, pickedPlace, readQuestion, readWhatIf, whatIfQuery, questionQuery, listItem, axisInWords */
/* global address, bossField, fieldOf, hpOfWaves, named, playerField, readField, ruleFields, pickedOn, plainOf */

/**
 * A written page cannot answer for many changes at once, so there a pick starts afresh.
 * @param {Data} data @param {string} name Empty for no boss of the roster. @param {() => void} [also] Part of the same step.
 */
function pickBoss({ edition }, name, also) {
  const fleeting = edition === null ? /^(set\.)?(boss|player)\./ : /^(boss|player)\./;
  address.step(() => {
    address.drop(fleeting);
    address.set("boss", name);
    also?.();
  });
}

/** A place on the roster, or -1. A boss that it lacks gives way to its first. @param {Setup} setup */
function pickedPlace({ roster }) {
  const name = address.view.get("boss");
  if (name === "" || roster.length === 0) return -1;
  return Math.max(0, roster.findIndex((fight) => fight.name === name));
}

/** Locks an item, bans it, or with null frees it. @param {string} name @param {"require" | "ban" | null} list */
function listItem(name, list) {
  address.step(() => {
    for (const key of ["require", "ban"]) {
      address.set(key, ...address.view.getAll(key).filter((other) => other !== name), ...(key === list ? [name] : []));
    }
  });
}

/** @param {Setup} setup @returns {WhatIf} */
function readWhatIf(setup) {
  /** @type {WhatIf} */
  const whatIf = { edits: [], lists: [], moved: [], stale: [] };
  const rules = ruleFields(setup);
  for (const [key, value] of address.view.entries()) {
    if (key === "require" || key === "ban") {
      const item = named(setup.items, value);
      if (!item && !(key === "ban" && setup.moves.includes(value))) whatIf.stale.push([key, value]);
      else if (!(item?.isRequired && key === "require")) whatIf.lists.push([key, value]);
      continue;
    }
    const field = key.startsWith("set.") ? fieldOf(setup, key) : rules.find((rule) => rule.key === key);
    if (field === null) whatIf.stale.push([key, value]);
    else if (field && readField(field) !== field.saved) whatIf.edits.push(field);
  }
  whatIf.moved = setup.playerAxes.filter((axis) => pickedOn(axis) !== axis.usual);
  return whatIf;
}

/** @param {Setup} setup @returns {Question} */
function readQuestion(setup) {
  const [picked, whatIf] = [pickedPlace(setup), readWhatIf(setup)];
  const fight = setup.roster[picked] ?? setup.first;
  const bossFields = fight.waves ? [] : setup.bossStats.map((stat) => bossField(setup, fight, stat));
  const playerFields = setup.playerStats.map((stat) => playerField(setup, fight, stat));
  const unread = [...bossFields, ...playerFields, ...whatIf.edits].find((field) => readField(field) === null);
  const boss = fight.waves ? [hpOfWaves(setup, fight.waves)] : bossFields.map(plainOf);
  return { picked, fight, bossFields, playerFields, boss, player: playerFields.map(plainOf), whatIf, unread };
}

/** As the server takes it. @param {WhatIf} whatIf */
function whatIfQuery({ edits, lists, moved }) {
  const query = new URLSearchParams([...edits.map((field) => [field.key, plainOf(field)]), ...lists]);
  for (const axis of moved) query.append(`at.${axis.stat}`, pickedOn(axis) ?? "");
  return query;
}

/** @param {Question} question */
function questionQuery({ picked, fight, bossFields, playerFields, whatIf }) {
  // The route plays no part in one fight.
  const query = whatIfQuery({ ...whatIf, edits: whatIf.edits.filter(({ key }) => key !== "route") });
  if (picked >= 0) query.append("boss", fight.name);
  const own = picked >= 0 ? [] : [...bossFields, ...playerFields.filter(({ key }) => address.view.has(key))];
  for (const field of own) if (!field.change && plainOf(field) !== "") query.append(field.key, plainOf(field));
  return query;
}

/** Like `level 3` or `player hp 120`. @param {PlayerAxis} axis */
const axisInWords = (axis) => `${axis.isOfLevels ? "" : "player "}${axis.stat} ${pickedOn(axis)}`;
