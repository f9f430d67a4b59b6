// An answer in words: for the picked boss in full, and for any boss in brief.
/* exported showAnswer, showLoadout, mayBeNoise, bossVerdict, costInWords, fromTo */
/* global BOSS, basisInWords, byId, chanceInWords, element, fromMillionths, grouped, oddsInWords, percent, show, toMillionths */

/** As findings.rs has it: a win is next to nothing when the budget is this many times its cost. */
const TRIFLE = 10n;

/** @param {Answer} answer @param {Setup} setup @param {string} [leftOut] What an import could not model, on which a verdict would rest. */
function bossVerdict({ win, loss, budget, obstacle, gap, floor, basis }, { hasLosses }, leftOut = "") {
  if (leftOut) return "unknown";
  if (gap) return gap;
  if (!win) return obstacle ? "no legal loadout" : "no win";
  if (budget !== null) {
    const [cost, purse] = [win.cost, budget].map(toMillionths);
    if (cost > purse) return (floor ? toMillionths(floor) <= purse : basis === "simulated") ? "no affordable win found" : "cannot be afforded";
    if (purse > 0n && cost * TRIFLE <= purse) return "next to nothing";
  }
  return loss || !hasLosses ? "can be beaten" : "anything wins";
}

/** What the cheapest win costs, with no unit. @param {Answer} answer */
const costInWords = ({ win, gap }) => (win ? grouped(win.cost) : (gap ?? "no win"));

/** Two searches that are not exact can differ by luck alone. @param {Answer} before @param {Answer} after */
const mayBeNoise = (before, after) => before.basis !== "exact" || after.basis !== "exact";

/** Like `555 to 574`, or `574` if nothing came before or nothing changed. @param {string | undefined} before @param {string} after */
const fromTo = (before, after) => (before === undefined || before === after ? after : `${before} to ${after}`);

/** A party's is written member by member. @param {Element} where @param {Purchase} purchase */
function showLoadout(where, { name, shares }) {
  if (!shares?.length) return show(where, name);
  if (where.firstElementChild?.getAttribute("data-name") === name) return;
  const lines = shares.map(([member, parts]) => element("li", {}, element("b", {}, `${member ?? "Shared"}: `), parts.join(", ") || "nothing"));
  where.replaceChildren(element("ul", { className: "shares" }, ...lines));
  where.firstElementChild?.setAttribute("data-name", name);
}

/** @param {string} part @param {Purchase | null} purchase @param {string} unit @param {string} otherwise @param {Figure} [margin] */
function showPurchase(part, purchase, unit, otherwise, margin) {
  show(`${part}-cost`, purchase ? `${grouped(purchase.cost)} ${unit}` : "None");
  if (purchase) showLoadout(byId(`${part}-loadout`), purchase);
  else show(`${part}-loadout`, otherwise);
  show(`${part}-chance`, purchase?.chance ? `Chance of winning: ${oddsInWords(purchase.chance, margin)}` : "");
}

/** @param {Answer} answer @param {string} unit */
function showBudget({ win, budget, bestBuy, budgetMaxHp, obstacle, gap, basis, margin }, unit) {
  byId("budget-answer").hidden = budget === null || obstacle !== undefined;
  if (budget === null) return;
  const spare = win && toMillionths(budget) - toMillionths(win.cost);
  const isEnough = spare !== null && spare >= 0n;
  const amount = spare === null ? "" : `${grouped(fromMillionths(isEnough ? spare : -spare))} ${unit}`;
  show("budget-value", `${grouped(budget)} ${unit}`);
  show("budget-spare", spare === null ? (gap ? "" : "No price buys a win.") : isEnough ? `Enough, with ${amount} to spare.` : `${amount} short of the cheapest win${basis === "exact" ? "" : " that was found"}.`);
  const isRisky = Number(bestBuy?.chance) > 0 && (win ? win.chance !== null : true);
  show("budget-best", bestBuy?.chance && isRisky ? `The best chance within the budget is ${oddsInWords(bestBuy.chance, margin)}, with ${bestBuy.name}.` : "");
  const hp = grouped(budgetMaxHp ?? "");
  const reach = isEnough ? `This budget would still be enough if this ${BOSS.one} had ${hp} hp.` : `This budget would be enough if this ${BOSS.one} had at most ${hp} hp.`;
  show("budget-reach", budgetMaxHp === "0" ? `This budget would not be enough even if this ${BOSS.one} had 1 hp.` : hp && reach);
}

/** @param {Answer} answer @param {Setup} setup @param {string} confidence */
function showAnswer(answer, { unit, hasChance, hasLosses }, confidence) {
  const { win, loss, wins, total, obstacle, floor, gap, best, basis, margin } = answer;
  const isChancy = hasChance || Boolean(loss?.chance);
  const noWin = isChancy ? `No loadout wins ${chanceInWords(confidence)} of its fights or more.` : `No loadout beats this ${BOSS.one}.`;
  showPurchase("win", win, unit, obstacle ?? (gap ? "The search did its share of work without finding a win." : noWin), margin);
  show("win-title", basis === "exact" ? "Cheapest win" : "Cheapest win found");
  show("basis", basisInWords(basis));
  byId("best-answer").hidden = !best;
  showPurchase("best", best, unit, "", margin);
  show("win-floor", floor ? `${win ? "A cheaper" : "A"} win may exist, but none under ${grouped(floor)} ${unit}.` : "");
  showPurchase("loss", loss, unit, basis === "exact" ? "Every loadout wins." : "No loss was found.", margin);
  byId("loss-answer").hidden = !hasLosses || obstacle !== undefined;
  byId("share-answer").hidden = !hasLosses || obstacle !== undefined;
  show("share", wins && total ? percent(wins, total) : "Not counted");
  show("wins", wins && total ? `${grouped(wins)} of ${grouped(total)}` : "The search skipped the loadouts that cannot matter, so it has no count.");
  showBudget(answer, unit);
}
