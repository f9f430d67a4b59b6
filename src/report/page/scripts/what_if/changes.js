// The what-if as a whole: locking and banning, the list of changes, fitting the bosses, and taking it all away.
/* exported showChanges */
/* global Asker, BOSS, SHEETS, address, all, askEngine, axisInWords, button, byId, counted, download, element, fieldOf, grouped, listItem, offer, pickedOn, place, placeKeyed, plainOf, plainStat, readField, readWhatIf, rosterCommand, ruleFields, show, showCommand, typedIn, whatIfQuery, withoutBackticks */

const LIST_WORDS = { require: "Locked", ban: "Banned" };
const MOST_CHIPS = 200;
const tuner = new Asker();
/** The what-if that the notes of Tune are about. With any other they would be untrue. */
let tuneNotesAbout = "";

/** @param {Setup} setup @param {WhatIf} whatIf @returns {{key: string, text: string, undo?: () => void, isStale?: boolean}[]} */
function chipsOf(setup, { edits, lists, moved, stale }) {
  /** @param {string} key @param {string} value */
  const dropping = (key, value) => () => address.step(() => address.set(key, ...address.view.getAll(key).filter((other) => other !== value)));
  const required = new Set(setup.items.filter(({ isRequired }) => isRequired).map(({ name }) => name));
  return [
    ...[...required].map((name) => ({ key: `fixed ${name}`, text: `Locked from the start: ${name}` })),
    ...moved.map((axis) => ({ key: `at.${axis.stat}`, text: `Every fight at ${axisInWords(axis)}`, undo: dropping(`at.${axis.stat}`, pickedOn(axis) ?? "") })),
    ...lists.map(([key, name]) => ({ key: `${key} ${name}`, text: `${LIST_WORDS[key]}: ${name}`, undo: dropping(key, name) })),
    ...edits.map((field) => ({
      key: field.key,
      text: field.key in SHEETS ? `${field.title}, as edited` : `${field.title}: ${field.saved || (field.change?.kind === "member" ? "by level" : "none")} to ${readField(field) === null ? "?" : plainOf(field) || "none"}`,
      undo: dropping(field.key, typedIn(field)),
    })),
    ...stale.map(([key, value]) => {
      const [, , stat, ...name] = key.split(".");
      const what = key === "require" || key === "ban" ? `${LIST_WORDS[key]}: ${value}` : `${name.join(".") || "The player"}’s ${stat}: ${value}`;
      return { key: `${key} ${value}`, text: `${what} (ignored: the game no longer has it)`, undo: dropping(key, value), isStale: true };
    }),
  ];
}

/** @param {Setup} setup @param {WhatIf} whatIf */
function showChips(setup, whatIf) {
  const every = [...new Map(chipsOf(setup, whatIf).map((chip) => [chip.key, chip])).values()];
  const chips = every.slice(0, MOST_CHIPS);
  if (every.length > MOST_CHIPS) chips.push({ key: "more", text: `and ${grouped(every.length - MOST_CHIPS)} more, marked in the tables` });
  const focused = all("#chips > *").findIndex((chip) => chip === document.activeElement);
  const made = placeKeyed(byId("chips"), chips.map(({ key }) => key), (index) => (chips[index].undo ? button("", () => {}, { title: "Undo" }) : element("span", {})));
  chips.forEach(({ text, undo, isStale }, index) => {
    show(made[index], undo ? `${text} ×` : text);
    made[index].onclick = undo ?? null;
    made[index].className = isStale ? "chip stale" : "chip";
  });
  // A chip that goes hands the focus to its neighbour.
  if (focused >= 0 && !byId("chips").contains(document.activeElement)) {
    const buttons = all("#chips > button");
    (made.slice(focused).find((chip) => buttons.includes(chip)) ?? buttons.at(-1) ?? byId("item-choice")).focus();
  }
  return chips.length;
}

/** @param {Setup} setup */
function showItemPicker({ items, moves }) {
  const names = [...new Set([...items.map(({ name }) => name), ...moves])];
  const what = moves.length > 0 ? "item or move" : "item";
  placeKeyed(byId("item-names"), names, (index) => new Option(names[index]));
  byId("item-choice").placeholder = `Find an ${what}`;
  byId("item-choice").oninput = () => show("item-choice-note", "");
  /** Why it cannot go on the list, or nothing. @param {string} name @param {string} list */
  const obstacle = (name, list) => {
    const item = items.find((item) => item.name === name);
    if (item?.isRequired) return `${name} was locked when the server started.`;
    return item || list === "ban" ? "" : "A move can be banned, but not locked.";
  };
  for (const list of /** @type {const} */ (["require", "ban"])) {
    byId(list).onclick = () => {
      const typed = byId("item-choice").value.trim().toLowerCase();
      const fitting = names.filter((name) => name.toLowerCase().includes(typed));
      const name = fitting.find((name) => name.toLowerCase() === typed) ?? (fitting.length === 1 ? fitting[0] : null);
      const unknown = fitting.length === 0 ? `The game has no such ${what}.` : `Choose one ${what}: type part of its name.`;
      show("item-choice-note", name === null ? unknown : obstacle(name, list));
      if (name !== null && !obstacle(name, list)) listItem(name, list);
    };
  }
}

/** Asks for the values that put each boss at a share of its budget, and makes them one step. @param {Setup} setup @param {AbortSignal} signal */
async function applyTune(setup, signal) {
  const [query, share] = [whatIfQuery(readWhatIf(setup)), plainStat(`${byId("tune-share").value.replace("%", "")}%`)];
  /** @param {string[]} lines */
  const say = (...lines) => {
    tuneNotesAbout = String(whatIfQuery(readWhatIf(setup)));
    place(byId("tune-notes"), lines.map((line) => element("li", {}, withoutBackticks(line))));
  };
  if (!(Number(share) > 0)) return say("Type a share of the budget above 0, like 80.");
  query.append("stat", byId("tune-stat").value);
  query.append("share", share ?? "");
  say("Working…");
  try {
    /** @type {Tuned} */
    const tuned = await askEngine("/tune", query, signal, ({ progress }) => progress && say(`Working: ${Math.floor((100 * progress[0]) / progress[1])}%`));
    const changes = tuned.changes.flatMap(([key, value]) => {
      const field = fieldOf(setup, key);
      return field && plainOf(field) !== value ? [{ field, value }] : [];
    });
    if (changes.length === 0) return say(`Nothing was changed${tuned.warnings.length > 0 ? "" : `: every ${BOSS.one} fits already`}.`, ...tuned.warnings);
    address.step(() => changes.forEach(({ field, value }) => address.keep(field.key, value, field.saved)));
    say(`Fitted ${setup.foes.length > 0 ? counted(changes.length, "foe") : counted(new Set(changes.map(({ field }) => field.change?.name)).size, BOSS.one, BOSS.many)}. Back undoes it.`, ...tuned.warnings);
  } catch (error) {
    if (!signal.aborted) say(`Nothing was changed: ${/** @type {Error} */ (error).message}`);
  }
}

/** @param {Setup} setup @param {Question} question */
function showTuner(setup, { whatIf, unread }) {
  const stats = setup.bossStats.filter((stat) => stat !== setup.stage && !setup.budgetOnly.includes(stat));
  byId("tuner").hidden = plainOf(ruleFields(setup)[1]) === "" || setup.roster.length === 0;
  show("tune-whose", setup.foes.length > 0 ? "the foes’" : `every ${BOSS.one}’s`);
  offer(byId("tune-stat"), stats.map((stat) => [stat, stat]));
  address.bind(byId("tune-stat"), "tune-stat", "hp");
  address.bind(byId("tune-share"), "tune-share", "100");
  byId("tune").disabled = unread !== undefined;
  // Values fitted to an older what-if would not suit this one.
  if (String(whatIfQuery(whatIf)) !== tuneNotesAbout) {
    tuner.turnTo("");
    show("tune-notes", "");
  }
  byId("tune").onclick = () => tuner.turnTo(String(performance.now()), (signal) => applyTune(setup, signal));
}

/** @param {Data} data @param {Question} question */
function showChanges({ setup, edition }, question) {
  const { whatIf, unread } = question;
  const isLive = edition !== null;
  // The boxes of a written page show the picked fight's own changes.
  const isUnseen = (/** @type {Field} */ { key }) => ![...question.bossFields, ...question.playerFields].some((field) => field.key === key);
  const chips = showChips(setup, isLive ? whatIf : { ...whatIf, edits: whatIf.edits.filter(isUnseen) });
  byId("what-if").hidden = !isLive && chips === 0;
  for (const part of all("#what-if .live")) part.hidden = !isLive;
  if (!isLive) return;
  showItemPicker(setup);
  showTuner(setup, question);

  const isEmpty = whatIf.edits.length + whatIf.lists.length + whatIf.moved.length + whatIf.stale.length === 0;
  byId("taking").hidden = isEmpty;
  byId("reset-all").onclick = () => {
    byId("item-choice").focus();
    address.step(() => address.drop(/^(set\.|at\.|(confidence|budget|require|ban|tactics|route)$)/));
  };
  const patched = whatIf.edits.filter(({ change }) => change);
  byId("download").hidden = patched.length + whatIf.moved.length === 0 || unread !== undefined;
  byId("download").onclick = () => download("what-if.csv", whatIfQuery(whatIf));
  byId("not-in-patch").hidden = byId("download").hidden || (patched.length === whatIf.edits.length && whatIf.lists.length === 0);
  showCommand("what-if-command", isEmpty || unread ? "" : rosterCommand(["sweep", "bosses"], setup, whatIf));
}
