// Starts the page, and starts it again when its address or its game changes.
/* global addTips, address, all, buildControls, explorePotions, fillControls, followFiles, pickBoss, readData, rosterLabels, showFight, showLists */

let data = readData(document);

function update() {
  fillControls(data, update);
  showFight(data);
}

function showView() {
  buildControls(data, update);
  showLists(data, update);
  if (data.setup.potions) explorePotions(data.setup.potions);
  update();
}

function start() {
  for (const chart of all("#charts .chart")) {
    addTips(chart);
    chart.onclick = ({ target }) => {
      const place = /** @type {Element} */ (target).getAttribute("data-boss");
      if (place === null) return;
      pickBoss(rosterLabels(data.setup)[Number(place)]);
      update();
    };
  }
  showView();
}

addEventListener("hashchange", () => {
  address.read();
  showView();
});
start();
if (data.edition !== null) {
  followFiles(data.edition, (fresh) => {
    data = fresh;
    start();
  });
}
