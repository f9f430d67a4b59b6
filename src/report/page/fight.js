// The answer for the boss in the controls. An old answer never stays beside a new question.
/* exported showFight */
/* global address, askEngine, byId, chanceInWords, commandFor, drawCurve, faultOf, grouped, lookUp, markBoss, noteBeside, percent, readAnswer, readCurve, readQuestion, show */

/** Typing the next digit within this time saves the engine a question. */
const TYPING_PAUSE_MS = 60;
let asking = new AbortController();

/** @param {string} part @param {Purchase | null} purchase @param {string} unit @param {string} otherwise */
function showPurchase(part, purchase, unit, otherwise) {
  show(`${part}-cost`, purchase ? `${grouped(purchase.cost)} ${unit}` : "None");
  show(`${part}-loadout`, purchase ? purchase.name : otherwise);
  show(`${part}-chance`, purchase?.chance ? `Chance of winning: ${chanceInWords(purchase.chance)}` : "");
}

/** @param {Answer} answer @param {Setup} setup */
function showAnswer({ win, loss, wins, total, budget, bestBuy, budgetMaxHp }, { unit }) {
  const noLoadout = !win && !loss ? "No loadout is legal." : "";
  const noWin = loss?.chance ? "No loadout reaches the confidence." : "No loadout beats this boss.";
  showPurchase("win", win, unit, noLoadout || noWin);
  showPurchase("loss", loss, unit, noLoadout || "Every loadout wins.");
  show("share", wins && total ? percent(wins, total) : "Not counted");
  show("wins", wins && total ? `${grouped(wins)} of ${grouped(total)}` : "The pruned search counts no loadouts.");
  byId("budget-answer").hidden = budget === null;
  const isAffordable = win !== null && Number(win.cost) <= Number(budget);
  show("budget-value", `${grouped(budget ?? "")} ${unit}: ${isAffordable ? "enough" : "not enough"}`);
  const chance = chanceInWords(bestBuy?.chance ?? "0");
  show("budget-best", bestBuy && (win ?? loss)?.chance ? `Its best chance is ${chance}, with ${bestBuy.name}` : "");
  show("budget-reach", budgetMaxHp ? `It beats this boss with up to ${grouped(budgetMaxHp)} hp.` : "");
  byId("outcome").hidden = false;
  showStatus("");
}

/** @param {string} text @param {string} [command] */
function showStatus(text, command = "") {
  show("status", text);
  show("command", command);
}

/** @param {Purchase[] | null} curve @param {Answer} answer @param {Setup} setup @param {Question} question */
function showCurve(curve, answer, setup, question) {
  if (!(answer.win ?? answer.loss)?.chance) return;
  byId("curve").hidden = false;
  byId("curve-chart").hidden = !curve?.length;
  if (curve?.length) drawCurve(curve, answer, setup.unit);
  const about = curve?.length
    ? `What more money buys, without its smallest steps.${answer.win ? " The large dot is the cheapest win." : ""} For every step:`
    : "This page holds no curve for this fight. This lists its points:";
  show("curve-note", curve?.length === 0 ? "Every loadout's chance is 0." : about);
  show("curve-command", curve?.length === 0 ? "" : commandFor("frontier", setup, question));
}

/** @param {Setup} setup @param {Question} question @param {AbortSignal} signal */
async function askAndShow(setup, question, signal) {
  showStatus("Working…");
  try {
    await new Promise((resume) => setTimeout(resume, TYPING_PAUSE_MS));
    const { book, stretch } = await askEngine("/answer", setup, question, signal);
    signal.throwIfAborted();
    const answer = readAnswer(book, stretch);
    showAnswer(answer, setup);
    if (!(answer.win ?? answer.loss)?.chance) return;
    const reply = await askEngine("/curve", setup, question, signal).catch(() => null);
    signal.throwIfAborted();
    showCurve(reply && readCurve(reply.book, reply.curve), answer, setup, question);
  } catch (error) {
    if (!signal.aborted) showStatus(`No answer: ${/** @type {Error} */ (error).message}`);
  }
}

/** @param {Setup} setup @param {Question} question */
function matchupInWords(setup, { picked, boss, player }) {
  /** @param {string[]} stats @param {string[]} values */
  const inWords = (stats, values) => stats.map((stat, index) => `${grouped(values[index]) || "no"} ${stat}`).join(", ");
  const fight = setup.roster[picked];
  const isChanged = fight && String([fight.boss, fight.player]) !== String([boss, player]);
  const name = fight ? `${fight.name}${isChanged ? ", as changed," : ""}` : "This boss";
  return `${name} has ${inWords(setup.bossStats, boss)}. The player starts with ${inWords(setup.playerStats, player)}.`;
}

/** @param {Data} data */
function showFight({ setup, held, edition }) {
  asking.abort();
  asking = new AbortController();
  const question = readQuestion(setup);
  byId("outcome").hidden = byId("curve").hidden = true;
  show("matchup", "");
  markBoss(setup, question);

  const wanted = address.view.get("boss");
  if (wanted !== null && question.picked < 0) return showStatus(`The roster has no “${wanted}”. Pick another boss.`);
  const faults = [
    ...setup.bossStats.map((stat, index) => [`boss.${stat}`, faultOf(setup, "boss", stat, question.boss[index])]),
    ...setup.playerStats.map((stat, index) => [`player.${stat}`, faultOf(setup, "player", stat, question.player[index])]),
  ].filter(([, fault]) => fault);
  for (const [key, fault] of faults) noteBeside(key, fault);
  if (faults.length > 0) return showStatus("No answer until every box holds a value.");

  show("matchup", matchupInWords(setup, question));
  if (edition !== null || !held) return void askAndShow(setup, question, asking.signal);
  const { answer, curve, outside } = lookUp(setup, held, question);
  for (const key of outside) noteBeside(key, "Outside what this page holds.");
  if (!answer) {
    const text = "This page does not hold that fight. `lootsweep serve` answers any, and so does this command:";
    return showStatus(text, commandFor("fight", setup, question));
  }
  showAnswer(answer, setup);
  showCurve(curve, answer, setup, question);
}
