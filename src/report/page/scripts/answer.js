// An answer in words: for the picked boss in full, and for any boss in brief.
/* exported showAnswer, bossVerdict, costInWords, fromTo */
/* global byId, chanceInWords, fromMillionths, grouped, oddsInWords, percent, show, toMillionths */

/** As findings.rs has it: a win is next to nothing when the budget is this many times its cost. */
const TRIFLE = 10n;

/** @param {Answer} answer @param {Setup} setup */
function bossVerdict({ win, loss, budget, obstacle, gap, floor }, { hasLosses }) {
  if (gap) return gap;
  if (!win) return obstacle ? "no legal loadout" : "no win";
  if (budget !== null) {
    const [cost, purse] = [win.cost, budget].map(toMillionths);
    if (cost > purse) return floor && toMillionths(floor) <= purse ? "no affordable win found" : "cannot be afforded";
    if (purse > 0n && cost * TRIFLE <= purse) return "next to nothing";
  }
  return loss || !hasLosses ? "can be beaten" : "anything wins";
}

/** What the cheapest win costs, with no unit. @param {Answer} answer */
const costInWords = ({ win, gap }) => (win ? grouped(win.cost) : (gap ?? "no win"));

/** Like `555 to 574`, or `574` if nothing came before or nothing changed. @param {string | undefined} before @param {string} after */
const fromTo = (before, after) => (before === undefined || before === after ? after : `${before} to ${after}`);

/** @param {string} part @param {Purchase | null} purchase @param {string} unit @param {string} otherwise */
function showPurchase(part, purchase, unit, otherwise) {
  show(`${part}-cost`, purchase ? `${grouped(purchase.cost)} ${unit}` : "None");
  show(`${part}-loadout`, purchase ? purchase.name : otherwise);
  show(`${part}-chance`, purchase?.chance ? `Chance of winning: ${oddsInWords(purchase.chance)}` : "");
}

/** @param {Answer} answer @param {string} unit */
function showBudget({ win, budget, bestBuy, budgetMaxHp, obstacle, floor }, unit) {
  byId("budget-answer").hidden = budget === null || obstacle !== undefined;
  if (budget === null) return;
  const spare = win && toMillionths(budget) - toMillionths(win.cost);
  const isEnough = spare !== null && spare >= 0n;
  const amount = spare === null ? "" : `${grouped(fromMillionths(isEnough ? spare : -spare))} ${unit}`;
  show("budget-value", `${grouped(budget)} ${unit}`);
  show("budget-spare", spare === null ? (floor ? "" : "No price buys a win.") : isEnough ? `Enough, with ${amount} to spare.` : `${amount} short of the cheapest win${floor ? " that was found" : ""}.`);
  const isRisky = Number(bestBuy?.chance) > 0 && (win ? win.chance !== null : true);
  show("budget-best", bestBuy?.chance && isRisky ? `The best chance within the budget is ${oddsInWords(bestBuy.chance)}, with ${bestBuy.name}.` : "");
  const hp = grouped(budgetMaxHp ?? "");
  const reach = isEnough ? `This budget would still be enough if this boss had ${hp} hp.` : `This budget would be enough if this boss had at most ${hp} hp.`;
  show("budget-reach", budgetMaxHp === "0" ? "This budget would not be enough even if this boss had 1 hp." : hp && reach);
}

/** @param {Answer} answer @param {Setup} setup @param {string} confidence */
function showAnswer(answer, { unit, hasChance, hasLosses }, confidence) {
  const { win, loss, wins, total, obstacle, floor } = answer;
  const isChancy = hasChance || Boolean(loss?.chance);
  const noWin = isChancy ? `No loadout wins ${chanceInWords(confidence)} of its fights or more.` : "No loadout beats this boss.";
  showPurchase("win", win, unit, obstacle ?? (floor ? "The search stopped at its limit of work without finding a win." : noWin));
  show("win-floor", floor ? `The search was bounded, so ${win ? "a cheaper" : "a"} win may exist. It proved that nothing under ${grouped(floor)} ${unit} wins.` : "");
  showPurchase("loss", loss, unit, "Every loadout wins.");
  byId("loss-answer").hidden = !hasLosses || obstacle !== undefined;
  byId("share-answer").hidden = !hasLosses || obstacle !== undefined;
  show("share", wins && total ? percent(wins, total) : "Not counted");
  show("wins", wins && total ? `${grouped(wins)} of ${grouped(total)}` : "The search skipped the loadouts that cannot matter, so it has no count.");
  showBudget(answer, unit);
}
