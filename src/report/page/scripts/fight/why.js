// Why a loadout wins or loses: the cheapest win, or one picked by hand.
/* exported showWhy */
/* global Asker, TYPING_PAUSE_MS, address, all, askEngine, byId, commandFor, drawPolicy, goTo, named, offer, pause, questionQuery, setValue, show, showCommand, showLoadoutMap, showProgress */

const STARTING_GEAR = "(starting gear)";
const whyAsker = new Asker();
/** The story on the page, whose map follows the address. @type {Story | null} */
let storyShown = null;

/** The loadout with one more item. A full slot gives up its oldest. @param {Setup} setup @param {string} loadout @param {Item} item */
function withItem(setup, loadout, item) {
  const slot = setup.slots.find(({ name }) => name === item.slot);
  const isSold = (/** @type {string} */ part) => setup.items.some(({ name }) => name === part);
  let held = loadout.split(" | ").flatMap((part) => {
    const [, count, name] = part.trim().match(/^(\d+)x (.*)$/) ?? [];
    return name && isSold(name) && !isSold(part) ? new Array(Number(count)).fill(name) : [part.trim()];
  });
  held = held.filter((part) => !["", "(nothing)"].includes(part) && (slot?.repeats || part !== item.name));
  const rivals = held.filter((part) => setup.items.some(({ name, slot }) => name === part && slot === item.slot));
  if (slot && rivals.length > 0 && rivals.length >= slot.max) held.splice(held.indexOf(rivals[0]), 1);
  held.push(item.name);
  const countOf = (/** @type {string} */ part) => held.filter((other) => other === part).length;
  return [...new Set(held)].map((part) => (countOf(part) > 1 ? `${countOf(part)}x ${part}` : part)).join(" | ");
}

/** The same for a party's loadout, in which each member's part has its name before it. @param {Setup} setup @param {string} loadout @param {Item} item @param {string} member */
function withMembersItem(setup, loadout, item, member) {
  const isShared = named(setup.slots, item.slot)?.isShared;
  const shares = new Map(loadout.split(";").filter((share) => share.trim()).map((share) => {
    const owner = setup.party.find(({ name }) => share.trim().startsWith(`${name}:`))?.name;
    return [owner ?? (setup.party.length === 1 && !isShared ? member : ""), share.trim().slice(owner ? owner.length + 1 : 0).trim()];
  }));
  const owner = isShared ? "" : member;
  shares.set(owner, withItem(setup, shares.get(owner) ?? "", item));
  const owners = [...setup.party.map(({ name }) => name), ""].filter((name) => !["", "(nothing)"].includes(shares.get(name) ?? ""));
  return owners.map((name) => `${name && `${name}: `}${shares.get(name)}`).join("; ");
}

/** @param {Story | string | null} story Or a sentence in its place. @param {string} [fault] */
function showStory(story, fault = "") {
  storyShown = typeof story === "string" ? { text: story, policy: null, tactics: null } : story;
  byId("fight-story").ariaBusy = "false";
  byId("why-progress").hidden = true;
  show("story", storyShown?.text ?? "");
  show("loadout-note", fault);
  byId("loadout").ariaInvalid = String(fault !== "");
  const rows = storyShown?.tactics;
  byId("edit-plan").hidden = !rows || byId("sheet-tactics").hidden;
  byId("edit-plan").onclick = () => {
    address.step(() => address.set("tactics", JSON.stringify(rows)));
    goTo(byId("sheet-tactics"));
  };
  byId("tactics").hidden = !storyShown?.policy;
  if (storyShown?.policy) drawPolicy(storyShown.policy);
}

/** Dims the story while the engine works. @template Found @param {string} path @param {URLSearchParams} query @param {AbortSignal} signal @param {(found: Found) => void} onFound */
async function askAboutLoadout(path, query, signal, onFound) {
  byId("fight-story").ariaBusy = "true";
  try {
    await pause(TYPING_PAUSE_MS);
    onFound(await askEngine(path, query, signal, ({ isDone, progress }) => {
      byId("why-progress").hidden = isDone;
      showProgress("why-progress", progress);
    }));
  } catch (error) {
    if (!signal.aborted) showStory(null, /** @type {Error} */ (error).message);
  }
}

/** @param {Setup} setup @param {string} loadout @param {Answer} answer @param {WhatIf} whatIf */
function showLoadoutControls(setup, loadout, { win, loss }, { lists }) {
  /** @param {string} text @param {string | null} [typingIn] */
  const judge = (text, typingIn) => address.step(() => address.set("loadout", text), typingIn);
  setValue(byId("loadout"), loadout);
  byId("loadout").oninput = () => judge(byId("loadout").value, "loadout");
  const banned = new Set(lists.flatMap(([list, name]) => (list === "ban" ? [name] : [])));
  offer(byId("loadout-item"), setup.items.flatMap(({ name, slot }, index) => (banned.has(name) ? [] : [[String(index), `${slot}: ${name}`]])));
  // These controls are not drawn again while an answer is awaited, so `loadout` may be out of date.
  byId("loadout-add").onclick = () => {
    const [held, item] = [address.view.get("loadout") ?? loadout, setup.items[Number(byId("loadout-item").value)]];
    const spelt = held === STARTING_GEAR ? (setup.startingGear ?? "") : held;
    judge(setup.party.length > 0 ? withMembersItem(setup, spelt, item, byId("loadout-member").value) : withItem(setup, spelt, item));
  };
  offer(byId("loadout-member"), setup.party.map(({ name }) => [name, `for ${name}`]));
  byId("loadout-member").hidden = setup.party.length < 2;
  Object.assign(byId("why-gear"), { hidden: setup.startingGear === null, ariaPressed: String(loadout === STARTING_GEAR), onclick: () => judge(STARTING_GEAR) });
  for (const [id, purchase] of Object.entries({ "why-win": win, "why-loss": loss })) {
    byId(id).hidden = !purchase;
    byId(id).ariaPressed = String(purchase?.name === loadout);
    byId(id).onclick = () => (purchase === win ? address.step(() => address.set("loadout")) : judge(purchase?.name ?? ""));
  }
}

/** It may take many fights, so it is looked for only on request. @param {Question} question @param {boolean} isWithinBudget @param {AbortSignal} signal */
function judgeLikeliest(question, isWithinBudget, signal) {
  const query = questionQuery(question);
  if (isWithinBudget) query.append("within", "budget");
  askAboutLoadout("/likeliest", query, signal, (/** @type {{loadout: string | null}} */ { loadout }) => {
    if (loadout === null) return showStory(`No loadout${isWithinBudget ? " that the budget buys" : ""} has any chance.`);
    whyAsker.turnTo("");
    address.step(() => address.set("loadout", loadout));
  });
}

/** @param {Data} data @param {Question} question @param {Answer | null} answer Null while there is none. @param {Story | null} held */
function showWhy({ setup, edition, game }, question, answer, held) {
  if (!answer) return void whyAsker.turnTo("");
  const isLive = edition !== null;
  const picked = isLive ? address.view.get("loadout") : null;
  const loadout = picked ?? (answer.win ?? answer.best ?? (Number(answer.bestBuy?.chance) > 0 ? answer.bestBuy : answer.loss))?.name ?? null;
  byId("why").hidden = isLive ? answer.obstacle !== undefined : loadout === null;
  for (const part of all("#why .live")) part.hidden = !isLive;
  const hasPlan = setup.hasMoves || question.fight.waves !== undefined;
  const isUntold = !isLive && !held;
  const command = loadout === null ? "" : commandFor(hasPlan && !isUntold ? "tactics" : "fight", setup, question, [["loadout", loadout || "(nothing)"]]);
  showCommand("why-command", picked !== null || hasPlan || isUntold ? command : "");
  if (!isLive) return showStory(held ?? "This page does not tell this fight. This command does:");

  if (storyShown?.policy) drawPolicy(storyShown.policy);
  showLoadoutControls(setup, loadout ?? "", answer, question.whatIf);
  byId("why-likeliest").hidden = !setup.hasChance;
  byId("why-budget").hidden = !setup.hasChance || answer.budget === null;
  for (const id of ["why-likeliest", "why-budget"]) byId(id).onclick = () => judgeLikeliest(question, id === "why-budget", whyAsker.stopper.signal);
  const query = questionQuery(question);
  query.append("loadout", loadout ?? "");
  if (answer.basis === "simulated" && loadout === (answer.win ?? answer.best)?.name) query.append("play", "found");
  showLoadoutMap(setup, game, loadout, question.whatIf);
  whyAsker.turnTo(`${game} ${query}`, (signal) => {
    if (loadout === null) showStory("Add some items, to see how they fare.");
    else askAboutLoadout("/why", query, signal, showStory);
  });
}
