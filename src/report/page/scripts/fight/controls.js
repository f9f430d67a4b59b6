// The controls of "Try a boss". They write to the address, and are set only from it.
/* exported showControls */
/* global BOSS, address, all, byId, element, fillBox, grouped, lengthOf, meanOf, offer, pickBoss, pickedOn, placeKeyed, placeOf, plainOf, readField, ruleFields, show, typedIn, valueAt, valueBox, wavesInWords */

/** @type {Record<string, number>} */
const SLIDER_KEYS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };
const MOST_SLIDERS = 8;

/** A stat may have any name, even `budget`, so its id keeps its side. @param {string} name */
const boxId = (name) => name.match(/^boss\.(hp|damage|armor)$/)?.[1] ?? `box-${name}`;

/**
 * The values that a boss's slider runs over, which are those that have answers; null if it has none.
 * A value between two of them has a place between theirs.
 * @param {Data} data @param {Question} question @param {string} stat
 * @returns {{count: number, at: (index: number) => string, place: (value: string) => number} | null}
 */
function sliderValues({ setup, held, edition }, { picked, fight }, stat) {
  const isBound = picked >= 0 && edition === null;
  if (stat === "hp") {
    /** @type {Strides | undefined} */
    let hp = setup.hp;
    if (picked >= 0) hp = isBound ? held?.roster[picked].nearby?.hp : [[1, 1, 2 * Number(fight.boss[0])]];
    const strides = hp;
    if (!strides) return null;
    const count = lengthOf(strides);
    /** @param {string} value */
    const place = (value) => {
      const among = placeOf(strides, Number(value));
      return Number.isNaN(among) ? (Number(value) > valueAt(strides, 0) ? count - 0.5 : -0.5) : among;
    };
    return { count, at: (index) => String(valueAt(strides, index)), place };
  }
  const values = setup.axes.find(([name]) => name === stat)?.[1];
  if (!values || isBound) return null;
  /** @param {string} value */
  const place = (value) => (values.includes(value) ? values.indexOf(value) : values.filter((other) => meanOf(other) < meanOf(value)).length - 0.5);
  return { count: values.length, at: (index) => values[index], place };
}

/** @param {HTMLInputElement} slider @param {Field} field @param {ReturnType<typeof sliderValues>} values */
function fillSlider(slider, field, values) {
  slider.disabled = !values || values.count < 2;
  if (!values) return;
  const place = values.place(plainOf(field));
  /** @param {number} index */
  const slideTo = (index) => address.step(() => address.keep(field.key, values.at(index), field.saved), field.key);
  slider.max = String(values.count - 1);
  slider.valueAsNumber = Math.round(place);
  slider.ariaValueText = typedIn(field);
  slider.oninput = () => slideTo(slider.valueAsNumber);
  // The thumb rests on a step even when the value is between two, and the browser would move on from there.
  slider.onkeydown = (event) => {
    if (!(event.key in SLIDER_KEYS)) return;
    event.preventDefault();
    const next = SLIDER_KEYS[event.key] > 0 ? Math.floor(place) + 1 : Math.ceil(place) - 1;
    if (next >= 0 && next < values.count) slideTo(next);
  };
}

/**
 * A labelled box for each of `boxes`, and with `hasSliders` a slider before it.
 * @param {string} side @param {{name: string, label: string, field: Field, remark?: string}[]} boxes @param {boolean} [hasSliders]
 */
function showBoxes(side, boxes, hasSliders = false) {
  const rows = placeKeyed(byId(`${side}-boxes`), boxes.map(({ name }) => name), (index) => {
    const [id, { label }] = [boxId(boxes[index].name), boxes[index]];
    const slider = element("input", { id: `${id}-slider`, type: "range", ariaLabel: `Boss ${label}`, autocomplete: "off" });
    return element("p", { className: "control" }, element("label", { htmlFor: id }), ...(hasSliders ? [slider] : []), valueBox(id));
  });
  boxes.forEach(({ label, field, remark }, index) => {
    show(rows[index].children[0], label);
    fillBox(all(".value", rows[index])[0], field, remark);
  });
}

/** @param {Data} data */
function showPlayerAxes({ setup: { playerAxes }, held }) {
  const rows = placeKeyed(byId("player-axes"), playerAxes.map(({ stat }) => stat), (index) => {
    const [{ stat }, id] = [playerAxes[index], `at-${playerAxes[index].stat}`];
    const label = element("label", { htmlFor: id }, playerAxes[index].isOfLevels ? "Level" : `Player ${stat}`);
    return element("p", { className: "control" }, label, element("select", { id, autocomplete: "off" }));
  });
  playerAxes.forEach((axis, index) => {
    const list = /** @type {HTMLInputElement} */ (rows[index].lastElementChild);
    const choices = axis.values.map((value, place) => [value, !held || held.playerAxes[index][place] || value === axis.usual ? value : `${value} (not held)`]);
    offer(list, [...(axis.usual === null ? [["", `Each ${BOSS.one}’s own`]] : []), ...choices]);
    address.bind(list, `at.${axis.stat}`, axis.usual ?? "");
  });
}

/** @param {Data} data @param {Question} question */
function showLowestLevel({ setup, edition, lowestLevels }, { picked, fight }) {
  const [lowest, axis] = [lowestLevels[picked]?.replace("≤ ", ""), setup.playerAxes.find(({ isOfLevels }) => isOfLevels)];
  byId("lowest").hidden = !lowest;
  if (!lowest || !axis) return;
  const within = setup.budget === null ? "" : " within the budget";
  show("lowest-text", `The lowest level with a win${within} is ${lowestLevels[picked]}${edition === null ? "" : ", before any change"}.`);
  byId("to-lowest").hidden = lowest === (pickedOn(axis) ?? fight.level ?? lowest);
  byId("to-lowest").onclick = () => {
    byId("at-level").focus();
    address.step(() => address.keep("at.level", lowest, axis.usual ?? ""));
  };
}

/** @param {Data} data @param {Question} question @param {string[]} outside The keys of the fields whose values a written page does not hold. */
function showControls(data, question, outside) {
  const [{ setup, edition }, { picked, fight, bossFields, playerFields }] = [data, question];
  byId("roster-row").hidden = setup.roster.length === 0;
  offer(byId("roster"), [...setup.roster.map(({ name }, index) => [String(index), name]), ["-1", "None: set the stats below"]]);
  byId("roster").value = String(picked);
  byId("roster").onchange = () => pickBoss(data, setup.roster[Number(byId("roster").value)]?.name ?? "");
  showPlayerAxes(data);
  showLowestLevel(data, question);
  show("encounter", fight.waves ? `An encounter: ${wavesInWords(fight.waves)}, with ${grouped(question.boss[0])} hp in all.` : "");
  byId("to-foes").hidden = !fight.waves;
  byId("to-foes").onclick = () => byId("foes-search").focus();

  const [confidence, budget] = ruleFields(setup);
  /** @param {Field} field */
  const unheld = ({ key }) => (outside.includes(key) ? "Outside what this page holds." : "");
  const bossBoxes = bossFields.map((field, index) => {
    const stat = setup.bossStats[index];
    const isUnused = readField(budget) !== null && setup.budgetOnly.includes(stat) && !plainOf(budget).toLowerCase().split(/\W+/).includes(stat);
    return { name: `boss.${stat}`, label: stat, field, remark: isUnused ? "Not used: the budget rule below does not read it." : unheld(field) };
  });
  showBoxes("boss", bossBoxes, true);
  for (const { name, label, field } of bossBoxes) fillSlider(byId(`${boxId(name)}-slider`), field, sliderValues(data, question, label));
  byId("boss-boxes").classList.toggle("plain", bossBoxes.length > MOST_SLIDERS || all("#boss-boxes [type='range']:enabled").length === 0);

  const playerBoxes = playerFields.map((field, index) => {
    const [stat, isShared] = [setup.playerStats[index], edition !== null && picked >= 0 && field.change?.kind === "player"];
    return { name: `player.${stat}`, label: isShared ? `${stat} (all fights)` : stat, field, remark: unheld(field) };
  });
  showBoxes("player", playerBoxes);
  byId("player-controls").hidden = playerBoxes.length === 0;
  byId("stats").dataset.open = String(!setup.hasMoves);

  // A written page shows these only for an address from a live one, whose changes must not go unseen.
  const ruleBoxes = [
    { name: "confidence", label: "chance that counts as a win", field: confidence, isUseful: setup.hasChance || /d/.test(String([question.boss, question.player])) },
    { name: "budget", label: "budget rule: a number or a formula", field: budget, isUseful: true },
  ].filter(({ field, isUseful }) => (isUseful && edition !== null) || address.view.has(field.key) || document.activeElement?.id === `box-${field.key}`);
  showBoxes("rules", ruleBoxes);
  byId("rule-controls").hidden = ruleBoxes.length === 0;
}
