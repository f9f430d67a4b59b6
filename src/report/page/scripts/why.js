// Why a loadout wins or loses: the cheapest win, or one picked by hand.
/* exported showWhy */
/* global Asker, TYPING_PAUSE_MS, address, all, askEngine, byId, commandFor, drawTactics, element, offer, pause, placeKeyed, questionQuery, setValue, show, showCommand */

const whyAsker = new Asker();
/** The counters that the plan's picture is narrowed to. @type {Map<string, string>} */
const narrowedTo = new Map();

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

/** A list for each counter, on a page that can ask for another picture. @param {Tactics["counters"]} counters */
function showCounterLists(counters) {
  const labels = placeKeyed(byId("tactics-counters"), counters.map(([name]) => name), (index) => element("label", {}, `${index === 0 ? "Show only: " : ""}${counters[index][0]} `, element("select", {})));
  counters.forEach(([name, values], index) => {
    const list = /** @type {HTMLInputElement} */ (labels[index].lastElementChild);
    offer(list, [["", "any"], ...values.map((value) => [value, value])]);
    list.value = values.find((value) => value === narrowedTo.get(name)) ?? "";
    list.onchange = () => {
      narrowedTo.set(name, list.value);
      address.onChange();
    };
  });
}

/** @param {Story | null} story @param {string} fault @param {boolean} isLive */
function showStory(story, fault, isLive) {
  byId("fight-story").ariaBusy = "false";
  show("story", story?.text ?? "");
  show("loadout-note", fault);
  byId("loadout").ariaInvalid = String(fault !== "");
  byId("tactics").hidden = !story?.tactics;
  if (!story?.tactics) return;
  drawTactics(story.tactics);
  showCounterLists(isLive ? story.tactics.counters : []);
}

/** @param {Setup} setup @param {string} loadout @param {Answer} answer */
function showLoadoutControls(setup, loadout, { win, loss }) {
  /** @param {string} text @param {string | null} [typingIn] */
  const judge = (text, typingIn) => address.step(() => address.set("loadout", text), typingIn);
  setValue(byId("loadout"), loadout);
  byId("loadout").oninput = () => judge(byId("loadout").value, "loadout");
  offer(byId("loadout-add"), [["", "Add an item…"], ...setup.items.map(({ name, slot }, index) => [String(index), `${slot}: ${name}`])]);
  byId("loadout-add").value = "";
  // These controls are not drawn again while an answer is awaited, so `loadout` may be out of date.
  byId("loadout-add").onchange = () => judge(withItem(setup, address.view.get("loadout") ?? loadout, setup.items[Number(byId("loadout-add").value)]));
  for (const [id, purchase] of Object.entries({ "why-win": win, "why-loss": loss })) {
    byId(id).hidden = !purchase;
    byId(id).ariaPressed = String(purchase?.name === loadout);
    byId(id).onclick = () => (purchase === win ? address.step(() => address.set("loadout")) : judge(purchase?.name ?? ""));
  }
}

/** It may take many fights, so it is looked for only on request. @param {Question} question @param {boolean} isWithinBudget @param {AbortSignal} signal */
async function judgeLikeliest(question, isWithinBudget, signal) {
  const query = questionQuery(question);
  if (isWithinBudget) query.append("within", "budget");
  byId("fight-story").ariaBusy = "true";
  try {
    const { loadout } = await askEngine("/likeliest", query, signal);
    if (loadout === null) return showStory({ text: `No loadout${isWithinBudget ? " that the budget buys" : ""} has any chance.`, tactics: null }, "", true);
    whyAsker.turnTo("");
    address.step(() => address.set("loadout", loadout));
  } catch (error) {
    if (!signal.aborted) showStory(null, /** @type {Error} */ (error).message, true);
  }
}

/** @param {Data} data @param {Question} question @param {Answer | null} answer Null while there is none. @param {Story | null} held */
function showWhy({ setup, edition, game }, question, answer, held) {
  if (!answer) return void whyAsker.turnTo("");
  const isLive = edition !== null;
  const picked = isLive ? address.view.get("loadout") : null;
  const loadout = picked ?? (answer.win ?? (Number(answer.bestBuy?.chance) > 0 ? answer.bestBuy : answer.loss))?.name ?? null;
  byId("why").hidden = isLive ? answer.obstacle !== undefined : !held;
  for (const part of all("#why .live")) part.hidden = !isLive;
  const hasPlan = setup.hasMoves || question.fight.waves !== undefined;
  const command = loadout === null ? "" : commandFor(hasPlan ? "tactics" : "fight", setup, question, [["loadout", loadout || "(nothing)"]]);
  showCommand("why-command", picked !== null || hasPlan ? command : "");
  if (!isLive) return void whyAsker.turnTo(`${questionQuery(question)} ${held?.text}`, () => showStory(held, "", false));

  showLoadoutControls(setup, loadout ?? "", answer);
  byId("why-likeliest").hidden = !setup.hasChance;
  byId("why-budget").hidden = !setup.hasChance || answer.budget === null;
  for (const id of ["why-likeliest", "why-budget"]) byId(id).onclick = () => judgeLikeliest(question, id === "why-budget", whyAsker.stopper.signal);
  const query = questionQuery(question);
  query.append("loadout", loadout ?? "");
  for (const [name, value] of narrowedTo) if (value) query.append(`with.${name}`, value);
  whyAsker.turnTo(`${game} ${query}`, async (signal) => {
    if (loadout === null) return showStory({ text: "Add some items, to see how they fare.", tactics: null }, "", true);
    byId("fight-story").ariaBusy = "true";
    try {
      await pause(picked === null ? 0 : TYPING_PAUSE_MS);
      showStory(await askEngine("/why", query, signal), "", true);
    } catch (error) {
      if (!signal.aborted) showStory(null, /** @type {Error} */ (error).message, true);
    }
  });
}
