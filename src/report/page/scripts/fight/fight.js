// The answer for the boss in the controls. An old answer never stands for a new question: it is dimmed, or it goes.
/* exported isFightPending, showFight, showGlance */
/* global Asker, BOSS, TYPING_PAUSE_MS, address, appraisals, askEngine, axisInWords, byId, commandFor, costInWords, drawCurve, fromTo, grouped, listInWords, pause, plainOf, questionQuery, readAnswer, readCurve, rosterCommand, ruleFields, show, showAnswer, showCommand, showProgress, showWhy, wavesInWords */

const WORKING = "working…";
const SHARPENING = "sharpening…";
const TOO_LARGE = "This fight is too large to solve exactly, so it is not known whether it can be won. The command below says what to do.";
const fightAsker = new Asker();

/** What is known about the question that is asked now. @type {{answer: Answer | null, status: string}} */
const fightShown = { answer: null, status: "" };

const isFightPending = () => [WORKING, SHARPENING].includes(fightShown.status);

/** @param {Setup} setup */
const confidenceOf = (setup) => plainOf(ruleFields(setup)[0]);

/** Like `Orc at level 3`. @param {Question} question */
function fightName({ fight, whatIf }) {
  const own = fight.level ?? fightShown.answer?.level;
  const level = own && !whatIf.moved.some(({ isOfLevels }) => isOfLevels) ? [`level ${own}`] : [];
  const places = [...level, ...whatIf.moved.map(axisInWords)];
  return `${fight.name || `This ${BOSS.one}`}${places.length > 0 ? ` at ${places.join(", ")}` : ""}`;
}

/** The answer in the bar. @param {Setup} setup @param {Question} question */
function showGlance({ unit }, question) {
  const { answer, status } = fightShown;
  const before = appraisals.isChanged ? appraisals.saved.bosses[question.picked] : undefined;
  const cost = answer && `${fromTo(before && costInWords(before), costInWords(answer))}${answer.win ? ` ${unit}` : ""}${answer.basis === "exact" ? "" : `, ${status || answer.basis}`}`;
  show("glance", `${fightName(question)}: ${cost ?? status}`);
  const isMoved = answer && before && costInWords(before) !== costInWords(answer);
  show("win-was", isMoved ? `As saved: ${before.win ? `${costInWords(before)} ${unit}, ${before.win.name}` : costInWords(before)}` : "");
}

/** @param {string} brief For the bar. @param {string} text @param {boolean} [isWorking] Whether the old answer may stay, dimmed. */
function showStatus(brief, text, isWorking = false) {
  Object.assign(fightShown, { answer: null, status: brief });
  show("status", text);
  byId("results").ariaBusy = String(isWorking);
  byId("fight-progress").hidden = !isFightPending();
  if (brief === WORKING) byId("fight-story").ariaBusy = "true";
  if (!isWorking) byId("outcome").hidden = byId("curve").hidden = byId("why").hidden = true;
}

/** @param {Answer} answer @param {Setup} setup @param {string} [status] If a better answer is on its way. */
function takeAnswer(answer, setup, status = "") {
  if (answer.gap === "unanswered") return showStatus("unanswered", TOO_LARGE);
  showStatus(status, status && "This is a first answer. It is being sharpened.", true);
  fightShown.answer = answer;
  showAnswer(answer, setup, confidenceOf(setup));
  byId("results").ariaBusy = "false";
  byId("outcome").hidden = false;
}

/** @param {Purchase[] | null} curve @param {Answer} answer @param {Setup} setup @param {Question} question */
function showCurve(curve, answer, setup, question) {
  byId("curve").hidden = !setup.hasLosses || !(answer.win ?? answer.loss)?.chance;
  byId("curve").ariaBusy = "false";
  byId("curve-chart").hidden = !curve?.length;
  if (curve?.length) drawCurve(curve, answer, setup.unit, confidenceOf(setup));
  const about = curve?.length
    ? `What more money buys, without its smallest steps.${answer.win ? " The large dot is the cheapest win." : ""}${Number(answer.bestBuy?.chance) > 0 ? " The ring is the best buy within the budget." : ""} For every step:`
    : "The page has no curve for this fight. This lists its points:";
  show("curve-note", curve?.length === 0 ? "Every loadout's chance is 0." : about);
  showCommand("curve-command", curve?.length === 0 ? "" : commandFor("frontier", setup, question));
}

/** @param {Setup} setup @param {Question} question @param {AbortSignal} signal */
async function askAndShow(setup, question, signal) {
  showStatus(WORKING, "Working…", true);
  byId("curve").ariaBusy = "true";
  showProgress("fight-progress", null);
  try {
    await pause(TYPING_PAUSE_MS);
    const query = questionQuery(question);
    /** @param {Job<{interned: Interned, run: HpRun}>} job */
    const onReport = ({ found, isDone, progress }) => {
      showProgress("fight-progress", progress);
      if (!found || isDone || fightShown.status === SHARPENING) return;
      takeAnswer(readAnswer(found.interned, found.run), setup, SHARPENING);
      address.onChange();
    };
    const { interned, run } = await askEngine("/answer", query, signal, onReport);
    const answer = readAnswer(interned, run);
    takeAnswer(answer, setup);
    address.onChange();
    if (answer.gap === "unanswered") return;
    const hasCurve = setup.hasLosses && (answer.win ?? answer.loss)?.chance;
    const reply = hasCurve ? await askEngine("/curve", query, signal).catch(() => null) : null;
    signal.throwIfAborted();
    showCurve(reply && readCurve(reply.interned, reply.curve), answer, setup, question);
  } catch (error) {
    if (signal.aborted) return;
    showStatus("no answer", `No answer: ${/** @type {Error} */ (error).message}`);
    address.onChange();
  }
}

/** @param {Setup} setup @param {Question} question */
function matchupInWords(setup, question) {
  const { picked, fight, boss, player } = question;
  /** @param {string[]} stats @param {string[]} values */
  const inWords = (stats, values) => stats.flatMap((stat, index) => (values[index] === "" ? [] : `${stat} ${grouped(values[index])}`)).join(", ");
  const name = `${fightName(question)}${picked < 0 || boss.every((value, index) => value === fight.boss[index]) ? "" : ", as changed"}`;
  const leftOut = fight.leftOut ? ` Not modelled, so this answer may be wrong: ${fight.leftOut}.` : "";
  const party = fight.party ? `, against ${listInWords(fight.party)}` : "";
  if (setup.hasMoves) return `${name}${fight.waves ? `: ${wavesInWords(fight.waves)}` : ""}${party}.${leftOut}`;
  return `${name}: ${fight.waves ? wavesInWords(fight.waves) : inWords(setup.bossStats, boss)}. The player, before items: ${inWords(setup.playerStats, player)}.${leftOut}`;
}

/** @param {Data} data @param {Question} question @param {LookedUp | null} lookedUp Null on a live page. */
function showFight(data, question, lookedUp) {
  const { setup, game } = data;
  const { unread } = question;
  showCommand("command", unread ? "" : commandFor("fight", setup, question));
  showCommand("serve-command", unread || !lookedUp || lookedUp.answer ? "" : rosterCommand(["serve"], setup, { edits: [], lists: [], moved: [], stale: [] }));
  if (unread) {
    fightAsker.turnTo("");
    showStatus("a box needs a value", `No answer until this is a value: ${unread.title}. ${unread.reader.hint}`);
  } else if (!lookedUp) {
    fightAsker.turnTo(`${game} ${questionQuery(question)}`, (signal) => askAndShow(setup, question, signal));
  } else if (lookedUp.answer) {
    takeAnswer(lookedUp.answer, setup);
    if (lookedUp.answer.gap !== "unanswered") showCurve(lookedUp.curve, lookedUp.answer, setup, question);
  } else {
    showStatus("not on this page", "This page does not hold that fight. The first command below answers it, and the second opens a page that answers any.");
  }
  show("matchup", unread ? "" : matchupInWords(setup, question));
  showWhy(data, question, isFightPending() ? null : fightShown.answer, lookedUp?.story ?? null);
}
