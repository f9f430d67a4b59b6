// The answers for the whole roster and the items' verdicts: as the game is saved, and as the what-if has it.
/* exported appraisals, appraise, byItemKey */
/* global Asker, askEngine, heldRoster, pause, readAnswer, whatIfQuery */

/** Typing may go on meanwhile. */
const APPRAISAL_PAUSE_MS = 150;

/** @typedef {{onReport: () => void, isWaiting: () => boolean}} Turns What to call as more arrives, and whether the picked boss, which goes first, is still to come. */

/** @returns {Appraisal} */
const noAppraisal = () => ({ bosses: [], items: null, moves: null, route: null, isDone: false, progress: null, failure: "", old: null });

/** Both are at the picked level, so that they can be compared. `changed` counts only if `isChanged`. */
const appraisals = { saved: noAppraisal(), changed: noAppraisal(), isChanged: false };
const appraisers = { saved: new Asker(), changed: new Asker() };

/** Items may share a name, so each has a key that tells it from its namesakes. @template {{name: string}} T @param {T[]} items */
function byItemKey(items) {
  /** @type {Map<string, T>} */
  const keyed = new Map();
  for (const item of items) {
    let key = item.name;
    while (keyed.has(key)) key += "\n";
    keyed.set(key, item);
  }
  return keyed;
}

/** @param {"saved" | "changed"} side @param {Setup} setup @param {URLSearchParams} query @param {Turns} turns @param {AbortSignal} signal */
async function askForAppraisal(side, setup, query, { onReport, isWaiting }, signal) {
  const names = setup.roster.map(({ name }) => name);
  const last = appraisals[side].isDone || !appraisals[side].old ? appraisals[side] : appraisals[side].old;
  const old = side === "changed" && !appraisals.isChanged ? null : { ...last, old: null };
  const fresh = (appraisals[side] = { ...noAppraisal(), names, old });
  try {
    if (query.size > 0) {
      do await pause(APPRAISAL_PAUSE_MS);
      while (isWaiting() && !signal.aborted);
    }
    await askEngine("/effects", query, signal, (/** @type {Job<Found>} */ { found, isDone, progress }) => {
      if (!found) return;
      const bosses = found.roster.map(({ interned, run }) => readAnswer(interned, run));
      Object.assign(fresh, { bosses, moves: found.moves, route: found.route, items: found.items && byItemKey(found.items), isDone, progress });
      onReport();
    });
  } catch (error) {
    if (signal.aborted) return;
    Object.assign(fresh, { isDone: true, failure: /** @type {Error} */ (error).message });
    onReport();
  }
}

/** Brings `appraisals` up to date. @param {Data} data @param {Question} question @param {Turns} turns */
function appraise({ setup, held, game }, { whatIf, unread }, turns) {
  const baseline = whatIfQuery({ ...whatIf, edits: [], lists: [] });
  if (held) {
    const runs = whatIf.moved.length > 0 ? (heldRoster(setup, held, whatIf) ?? []) : held.roster.map(({ own }) => own);
    appraisers.saved.turnTo(`held ${baseline}`, () => {
      appraisals.saved = { ...noAppraisal(), bosses: runs.map((run) => readAnswer(held.interned, run)), items: held.items && byItemKey(held.items), moves: held.moves, route: held.route, isDone: true };
    });
    return;
  }
  const query = whatIfQuery(whatIf);
  const isChanged = query.size > baseline.size && !unread;
  appraisers.saved.turnTo(`${game} ${baseline}`, (signal) => askForAppraisal("saved", setup, baseline, turns, signal));
  appraisers.changed.turnTo(isChanged ? `${game} ${query}` : "", (signal) => isChanged && askForAppraisal("changed", setup, query, turns, signal));
  appraisals.isChanged = isChanged;
}
