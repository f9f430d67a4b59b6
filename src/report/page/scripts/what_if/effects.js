// What the what-if does to the roster and to the items' verdicts, as before and after.
/* exported showEffects */
/* global BOSS, appraisals, bossVerdict, byId, costInWords, counted, element, fromTo, grouped, mayBeNoise, placeKeyed, show, showProgress */

/** The tables show every change, and this list the first. */
const MOST_EFFECTS = 12;

/** @param {Setup} setup */
function bossEffects(setup) {
  return appraisals.changed.bosses.flatMap((after, index) => {
    const [before, fight] = [appraisals.saved.bosses[index], setup.roster[index]];
    if (!before || !fight) return [];
    const [costs, verdicts] = [[before, after].map(costInWords), [before, after].map((answer) => bossVerdict(answer, setup, fight.leftOut))];
    if (costs[0] === costs[1] && verdicts[0] === verdicts[1]) return [];
    const verdict = verdicts[0] !== verdicts[1] && after.win ? `, and now “${verdicts[1]}”` : "";
    return [`${fight.name}: ${fromTo(costs[0], costs[1])}${after.win ? ` ${setup.unit}` : ""}${verdict}${mayBeNoise(before, after) ? ` (${after.basis === "exact" ? before.basis : after.basis}, so the search alone may explain it)` : ""}`];
  });
}

function itemEffects() {
  return [...(appraisals.changed.items ?? [])].flatMap(([key, { name, verdict }]) => {
    const before = appraisals.saved.items?.get(key)?.verdict;
    return before === undefined || before === verdict ? [] : [`${name}: ${before} to ${verdict}`];
  });
}

/** @param {string} id @param {string[]} lines @param {string} otherwise */
function showEffectList(id, lines, otherwise) {
  const more = lines.length > MOST_EFFECTS ? [`and ${grouped(lines.length - MOST_EFFECTS)} more, marked in the table`] : [];
  const shown = lines.length > 0 ? [...new Set(lines.slice(0, MOST_EFFECTS)), ...more] : [otherwise];
  placeKeyed(byId(id), shown, (index) => element("li", {}, shown[index]));
}

/** @param {Data} data */
function showEffects({ setup, edition }) {
  const { saved, changed, isChanged } = appraisals;
  const working = (isChanged ? [changed, saved] : [saved]).find(({ isDone }) => !isDone);
  const [bosses, items] = isChanged ? [bossEffects(setup), itemEffects()] : [[], []];
  const failure = (isChanged && changed.failure) || saved.failure;
  const areItemsJudged = Boolean(changed.items && saved.items);

  const stage = working && working.bosses.length < setup.roster.length ? `${grouped(working.bosses.length)} of ${counted(setup.roster.length, BOSS.one, BOSS.many)}` : "the rest of the game";
  byId("progress").hidden = !working;
  byId("progress").ariaLabel = `Working: ${stage}`;
  showProgress("progress", working?.progress ?? null);

  const counts = [...(setup.roster.length > 0 ? [counted(bosses.length, BOSS.one, BOSS.many)] : []), ...(areItemsJudged ? [counted(items.length, "item")] : [])];
  const summary = isChanged && edition !== null && !failure && counts.length > 0 ? `${counts.join(" and ")} changed` : "";
  show("to-effects", working ? `Working: ${stage}` : summary);
  show("effects-status", failure ? `The rest has no answer: ${failure}` : "");
  byId("effects").hidden = !isChanged || edition === null;
  byId("effects").ariaBusy = String(Boolean(working));
  byId("boss-effects-part").hidden = setup.roster.length === 0;
  const pending = working ? "Working…" : failure ? "Not known." : "";
  showEffectList("boss-effects", bosses, (changed.bosses.length < setup.roster.length && pending) || "No cost or verdict changes.");
  showEffectList("item-effects", items, areItemsJudged ? "No verdict changes." : pending || "The items are not judged.");
}
