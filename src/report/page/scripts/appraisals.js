// The answers for the whole roster and the items' verdicts: as the game is saved, and as the what-if has it.
/* exported appraisals, appraise, byItemKey */
/* global Asker, followJob, heldRoster, pause, readAnswer, whatIfQuery */

/** Typing may go on meanwhile. */
const APPRAISAL_PAUSE_MS = 150;

/** @typedef {{onReport: () => void, isWaiting: () => boolean}} Turns What to call as more arrives, and whether the picked boss, which goes first, is still to come. */

/** @returns {Appraisal} */
const noAppraisal = () => ({ bosses: [], items: null, isDone: false, progress: null, failure: "", old: null });

/** `changed` counts only if `isChanged`. */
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
    if (side === "changed") {
      do await pause(APPRAISAL_PAUSE_MS);
      while (isWaiting() && !signal.aborted);
    }
    await followJob("/effects", query, signal, (/** @type {Job<Found>} */ { found, isDone, progress }) => {
      const bosses = found.roster.map((run) => readAnswer(found.interned, run));
      Object.assign(fresh, { bosses, items: found.items && byItemKey(found.items), isDone, progress });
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
  if (held) {
    /** @param {HpRun[]} runs @param {HeldItem[] | null} items @returns {Appraisal} */
    const whole = (runs, items) => ({ ...noAppraisal(), bosses: runs.map((one) => readAnswer(held.interned, one)), items: items && byItemKey(items), isDone: true });
    appraisers.saved.turnTo("held", () => (appraisals.saved = whole(held.roster.map(({ own }) => own), held.items)));
    const value = heldRoster(setup, held, whatIf);
    Object.assign(appraisals, { isChanged: Boolean(value), changed: whole(value ?? [], null) });
    return;
  }
  const query = whatIfQuery(whatIf);
  const isChanged = query.size > 0 && !unread;
  appraisers.saved.turnTo(game, (signal) => askForAppraisal("saved", setup, new URLSearchParams(), turns, signal));
  appraisers.changed.turnTo(isChanged ? `${game} ${query}` : "", (signal) => isChanged && askForAppraisal("changed", setup, query, turns, signal));
  appraisals.isChanged = isChanged;
}
