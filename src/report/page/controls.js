// The controls of "Try a boss". They write to the address, and are set only from it.
/* exported buildControls, fillControls, noteBeside */
/* global address, all, byId, element, lengthOf, pickBoss, pickedFight, placeOf, plainNumber, rosterLabels, show, typedValue, valueAt */

/** A stat may have any name, even `budget`, so its id keeps its side. @param {string} key */
const boxId = (key) => key.match(/^boss\.(hp|damage|armor)$/)?.[1] ?? `box-${key}`;

/** @param {string} key @param {string} note */
function noteBeside(key, note) {
  show(`${boxId(key)}-note`, note);
  byId(boxId(key)).ariaInvalid = String(note !== "");
}

/** Each box's key, its label, and its value before any typing. @param {Setup} setup */
function boxesOf(setup) {
  const { fight } = pickedFight(setup);
  return {
    boss: setup.bossStats.map((stat, index) => [`boss.${stat}`, stat, fight.boss[index]]),
    player: setup.playerStats.map((stat, index) => [`player.${stat}`, stat, fight.player[index]]),
    rules: [["confidence", "confidence", setup.confidence], ["budget", "budget", setup.budget ?? ""]],
  };
}

/**
 * The values that a boss's slider runs over, which are those that have answers; null if it has none.
 * @param {Data} data @param {string} key
 * @returns {{count: number, at: (index: number) => string, place: (value: string) => number} | null}
 */
function sliderValues({ setup, held, edition }, key) {
  const { picked, fight } = pickedFight(setup);
  const isBound = picked >= 0 && edition === null;
  if (key === "boss.hp") {
    /** @type {Strides | undefined} */
    let hp = setup.hp;
    if (picked >= 0) hp = isBound ? held?.roster[picked].nearby?.hp : [[1, 1, 2 * Number(fight.boss[0])]];
    const strides = hp;
    if (!strides) return null;
    const place = (/** @type {string} */ value) => placeOf(strides, Number(value));
    return { count: lengthOf(strides), at: (index) => String(valueAt(strides, index)), place };
  }
  const values = setup.axes.find(([stat]) => `boss.${stat}` === key)?.[1];
  if (!values || isBound) return null;
  const place = (/** @type {string} */ value) => values.findIndex((other) => other === value || Number(other) >= Number(value));
  return { count: values.length, at: (index) => values[index], place };
}

/** @param {Data} data @param {string} side @param {string[]} box @param {() => void} onChange */
function controlRow(data, side, [key, label], onChange) {
  const id = boxId(key);
  const box = element("input", { id, type: "text", autocomplete: "off", spellcheck: false });
  const slider = element("input", { id: `${id}-slider`, type: "range", ariaLabel: `Boss ${label}`, autocomplete: "off" });
  /** @param {string} value */
  const keep = (value) => {
    const usual = Object.values(boxesOf(data.setup)).flat().find(([other]) => other === key)?.[2];
    address.keep(key, value, usual ?? "");
    onChange();
  };
  box.oninput = () => keep(box.value);
  slider.oninput = () => keep(sliderValues(data, key)?.at(slider.valueAsNumber) ?? box.value);
  box.setAttribute("aria-describedby", `${id}-note`);
  const note = element("span", { id: `${id}-note`, className: "note" });
  const inputs = side === "boss" ? [slider, box] : [box];
  return element("p", { className: "control" }, element("label", { htmlFor: id }, label), ...inputs, note);
}

/** @param {Data} data @param {() => void} onChange */
function buildControls(data, onChange) {
  const { setup } = data;
  const focused = document.activeElement instanceof HTMLInputElement ? document.activeElement : null;
  const caret = focused?.selectionStart ?? null;
  for (const [side, boxes] of Object.entries(boxesOf(setup))) {
    byId(`${side}-boxes`).replaceChildren(...boxes.map((box) => controlRow(data, side, box, onChange)));
  }
  const labels = rosterLabels(setup);
  byId("roster-row").hidden = labels.length === 0;
  byId("roster").replaceChildren(new Option("None: set the stats below", "-1"));
  labels.forEach((label, index) => byId("roster").append(new Option(label, String(index))));
  byId("roster").onchange = () => {
    pickBoss(labels[Number(byId("roster").value)] ?? null);
    onChange();
  };
  byId("item-choice").replaceChildren(...setup.items.map((name) => new Option(name, name)));
  for (const key of ["require", "ban"]) {
    byId(key).onclick = () => {
      const name = byId("item-choice").value;
      for (const list of ["require", "ban"]) {
        address.set(list, ...address.view.getAll(list).filter((other) => other !== name), ...(list === key ? [name] : []));
      }
      onChange();
    };
  }
  // A saved sheet rebuilds the boxes, which must not interrupt the typing.
  const again = focused && !focused.isConnected ? byId(focused.id) : null;
  if (focused && again) {
    again.value = focused.value;
    again.focus({ preventScroll: true });
    if (caret !== null) again.setSelectionRange(caret, caret);
  }
}

/** @param {Data} data @param {() => void} onChange */
function fillControls(data, onChange) {
  byId("roster").value = String(pickedFight(data.setup).picked);
  for (const [key, , usual] of Object.values(boxesOf(data.setup)).flat()) {
    const [box, slider, typed] = [byId(boxId(key)), byId(`${boxId(key)}-slider`), typedValue(key, usual)];
    if (box.value !== typed) box.value = typed;
    noteBeside(key, "");
    if (!slider) continue;
    const values = sliderValues(data, key);
    slider.disabled = !values || values.count < 2;
    if (!values) continue;
    slider.max = String(values.count - 1);
    const place = values.place(plainNumber(typed));
    slider.valueAsNumber = place >= 0 ? Math.round(place) : Number(typed) > Number(values.at(0)) ? values.count - 1 : 0;
    slider.ariaValueText = typed;
  }
  // A written page shows these only for an address from a live one, whose changes must not go unseen.
  const isChanged = ["confidence", "budget", "require", "ban"].some((key) => address.view.has(key));
  for (const part of all(".what-if")) part.hidden = data.edition === null && !isChanged;
  const chips = [["require", "Locked"], ["ban", "Banned"]].flatMap(([key, word]) =>
    address.view.getAll(key).map((name) => {
      const onclick = () => {
        address.set(key, ...address.view.getAll(key).filter((other) => other !== name));
        onChange();
      };
      return element("button", { type: "button", title: "Undo", onclick }, `${word}: ${name} ×`);
    }),
  );
  byId("chips").replaceChildren(...chips);
}
