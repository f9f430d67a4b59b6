// One loadout against each boss at each level, which the live page works out on request.
/* exported showLoadoutMap */
/* global Asker, address, askEngine, byId, show, showChart, showProgress, whatIfQuery */

const mapAsker = new Asker();

/** @param {Setup} setup @param {string} game @param {string | null} loadout @param {WhatIf} whatIf */
function showLoadoutMap({ playerAxes, roster }, game, loadout, whatIf) {
  const isWanted = address.view.has("map") && loadout !== null;
  const onclick = () => address.step(() => address.keep("map", isWanted ? "" : "shown", ""));
  const hidden = loadout === null || roster.length === 0 || !playerAxes.some(({ isOfLevels }) => isOfLevels);
  Object.assign(byId("to-map"), { onclick, hidden, ariaPressed: String(isWanted) });
  byId("loadout-map").hidden = hidden || !isWanted;
  const query = whatIfQuery({ ...whatIf, moved: whatIf.moved.filter(({ isOfLevels }) => !isOfLevels) });
  query.append("loadout", loadout ?? "");
  mapAsker.turnTo(byId("loadout-map").hidden ? "" : `${game} ${query}`, async (signal) => {
    if (byId("loadout-map").hidden) return;
    byId("map-chart").ariaBusy = "true";
    byId("map-progress").hidden = false;
    show("map-note", "");
    try {
      showChart("map-chart", await askEngine("/levels", query, signal, ({ progress }) => showProgress("map-progress", progress)));
    } catch (error) {
      if (signal.aborted) return;
      showChart("map-chart", "");
      show("map-note", /** @type {Error} */ (error).message);
    }
    byId("map-chart").ariaBusy = "false";
    byId("map-progress").hidden = true;
  });
}
