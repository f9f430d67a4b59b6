// The tactics and the route as sheets, whose rows can be typed over, added, moved and removed on the live page.
/* exported showSheets */
/* global SHEETS, address, all, appraisals, button, byId, download, element, placeKeyed, readField, refusal, setValue, sheetField, show, typedIn, whatIfQuery */

/** What a cell may name, as the id of a list to pick from. @type {Record<string, string>} */
const SUGGESTIONS = { member: "member-names", move: "move-names", target: "fighter-names", boss: "boss-names", wild: "boss-names" };

/** @param {string} column @param {string} label */
function cellBox(column, label) {
  const box = element("input", { type: "text", ariaLabel: label, autocomplete: "off", spellcheck: false, className: column });
  if (column in SUGGESTIONS) box.setAttribute("list", SUGGESTIONS[column]);
  return element("td", {}, box);
}

/** @param {Setup} setup @param {keyof typeof SHEETS} key @param {WhatIf} whatIf */
function showSheet(setup, key, whatIf) {
  const [field, { columns }, holder] = [sheetField(setup, key), SHEETS[key], byId(`sheet-${key}`)];
  /** @type {string[][]} */
  const rows = readField(field) === null ? [] : JSON.parse(typedIn(field) || "[]");
  /** @param {() => void} change @param {string | null} [typingIn] */
  const edit = (change, typingIn) => address.step(() => (change(), address.keep(key, JSON.stringify(rows), field.saved)), typingIn);
  const shown = columns.filter((column) => column !== "member" || setup.party.length > 0);
  placeKeyed(all("thead tr", holder)[0], shown, (index) => element("th", { scope: "col" }, shown[index]));
  all("table", holder)[0].hidden = rows.length === 0;
  const lines = placeKeyed(all("tbody", holder)[0], rows.map((_, place) => String(place)), () => element("tr", {}));
  lines.forEach((line, place) => {
    const tools = () => element("td", {}, ...["Up", "Remove"].map((word) => button(word, () => {}, { className: "toggle", ariaLabel: `${word}: row ${place + 1} of the ${key}` })));
    const cells = placeKeyed(line, [...shown, "tools"], (index) => (shown[index] ? cellBox(shown[index], `${shown[index]} in row ${place + 1} of the ${key}`) : tools()));
    shown.forEach((column, index) => {
      const box = /** @type {HTMLInputElement} */ (cells[index].firstElementChild);
      setValue(box, rows[place][columns.indexOf(column)] ?? "");
      box.oninput = () => edit(() => (rows[place][columns.indexOf(column)] = box.value), `${key} ${place} ${column}`);
    });
    const [up, remove] = all("button", line);
    Object.assign(up, { disabled: place === 0, onclick: () => edit(() => rows.splice(place - 1, 0, ...rows.splice(place, 1))) });
    remove.onclick = () => edit(() => rows.splice(place, 1));
  });
  const isChanged = address.view.has(key);
  byId(`${key}-add`).onclick = () => {
    edit(() => rows.push(columns.map(() => "")));
    all("tbody tr:last-child input", holder)[0].focus();
  };
  Object.assign(byId(`${key}-reset`), { hidden: !isChanged, onclick: () => address.step(() => address.set(key)) });
  Object.assign(byId(`${key}-download`), { hidden: !isChanged, onclick: () => download(`what-if-${key}.csv`, whatIfQuery(whatIf)) });
  // A name that fits nothing is found only once the rows meet the roster, when the server cannot tell whose it is.
  const { changed, isChanged: hasWhatIf } = appraisals;
  const failure = isChanged && hasWhatIf && refusal.key === "" ? changed.failure : "";
  show(`${key}-note`, refusal.key === key ? refusal.message : failure);
}

/** @param {Data} data @param {WhatIf} whatIf */
function showSheets({ setup, edition }, whatIf) {
  const { party, roster, foes, moves } = setup;
  byId("sheet-tactics").hidden = edition === null || !setup.hasMoves;
  byId("sheet-route").hidden = edition === null || !setup.route;
  /** @param {string} id @param {{name: string}[]} things */
  const suggest = (id, things) => {
    const names = [...new Set(things.map(({ name }) => name))];
    placeKeyed(byId(id), names, (index) => new Option(names[index]));
  };
  if (!byId("sheet-tactics").hidden) {
    suggest("member-names", party);
    suggest("move-names", moves.map((name) => ({ name })));
    suggest("fighter-names", [...party, ...(foes.length > 0 ? foes : roster)]);
    byId("tactics-found").hidden = readField(sheetField(setup, "tactics")) !== "";
    showSheet(setup, "tactics", whatIf);
  }
  if (!byId("sheet-route").hidden) {
    suggest("boss-names", [...roster, ...foes]);
    showSheet(setup, "route", whatIf);
  }
}
