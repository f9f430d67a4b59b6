// Starts the page, and draws it again when its address, its game or an answer changes.
/* global addTips, address, all, appraise, dropTakenEdits, explorePotions, followEarlierRenames, followFiles, followRenames, gameCommand, isFightPending, lookUp, markBoss, noticeLostPick, pickBoss, questionQuery, readData, readQuestion, refusal, showChanges, showCommand, showControls, showEffects, showFight, showGlance, showLists, showSections, showSheets, showWarnings, showWholeGame, swapParts */

let data = readData(document);
let lastAsked = "";

function draw() {
  const { setup, held } = data;
  const question = readQuestion(setup);
  const asked = `${data.game} ${questionQuery(question)} ${address.view.get("route")}`;
  if (asked !== lastAsked) refusal.key = "";
  lastAsked = asked;
  const lookedUp = held && lookUp(data, held, question);
  appraise(data, question, { onReport: draw, isWaiting: isFightPending });
  showControls(data, question, question.unread ? [] : (lookedUp?.outside ?? []));
  showSheets(data, question.whatIf);
  showFight(data, question, lookedUp);
  showGlance(setup, question);
  showChanges(data, question);
  showEffects(data);
  showLists(data, question);
  showWholeGame(data, question.whatIf);
  markBoss(setup, question);
  explorePotions(setup.potions);
  showSections();
}

/** @param {HTMLElement} spot */
function pickFromChart({ dataset: { boss, pick, at } }) {
  const [stat, value] = at?.split("=") ?? [];
  const axis = data.setup.playerAxes.find((axis) => axis.stat === stat);
  const fight = data.setup.roster[Number(boss ?? pick)];
  if (fight) pickBoss(data, fight.name, () => axis && address.keep(`at.${stat}`, value, axis.usual ?? ""));
}

function start() {
  noticeLostPick(data.setup);
  showWarnings(data.setup.warnings);
  for (const chart of all("figure .chart:not([role])")) addTips(chart, chart.querySelector("[data-boss], [data-pick]") ? pickFromChart : undefined);
  for (const code of all("code[data-command]")) {
    const { words, flags } = JSON.parse(code.dataset.command ?? "");
    showCommand(code.id, gameCommand(words, data.setup, flags));
  }
  draw();
}

address.onChange = draw;
addEventListener("hashchange", () => {
  address.read();
  followEarlierRenames();
  start();
});
history.replaceState(history.state ?? { writtenAt: Date.now() }, "");
start();
if (data.edition !== null) {
  followFiles(data, (fresh, page) => {
    // The boss that the page opened on must stay picked, whatever is put above it.
    const [first] = data.setup.roster;
    if (first && !address.view.has("boss") && JSON.stringify(first) !== JSON.stringify(fresh.setup.roster[0])) address.set("boss", first.name);
    followRenames(data.setup, fresh.setup);
    dropTakenEdits(fresh.setup);
    data = fresh;
    swapParts(page);
    start();
  });
}
