// "Plan your potions": a box for each colour, and the planner's answer.
/* exported explorePotions */
/* global address, button, byId, commandLine, element, grouped, placeKeyed, plainNumber, planPotions, show, showCommand */

const MOST_OF_A_COLOR = 100;

/** A colour's name, after a dot of that colour if the browser knows it. @param {string} name */
function potion(name) {
  const label = element("span", { className: "potion" }, name);
  if (/^[a-z]+$/i.test(name) && CSS.supports("color", name)) {
    const swatch = element("span", { className: "swatch" });
    swatch.style.backgroundColor = name;
    label.prepend(swatch);
  }
  return label;
}

/** @param {Potions} potions @param {PotionPlan} plan */
function showPlan({ colors, table, minimize }, { total, greedy, gain, attacks }) {
  const unit = minimize ? "" : "%";
  show("total-label", minimize ? "Total cost" : "Total damage");
  show("gain-label", minimize ? "Saving over greedy" : "Gain over greedy");
  show("total", grouped(total) + unit);
  show("gain", grouped(gain));
  show("greedy", `Greedy gives ${grouped(greedy)}${unit}`);
  const lines = attacks.map(({ times, colors: used }) =>
    element(
      "li",
      {},
      element("span", {}, `${times}×`),
      element("span", {}, ...used.flatMap((color) => [potion(colors[color]), " "])),
      element("span", {}, `${table[used.length - 1]}${unit}${times > 1 ? " each" : ""}`),
    ),
  );
  byId("attacks").replaceChildren(...lines);
}

/** @param {Potions} potions */
function answerPotions(potions) {
  const { colors, table, minimize } = potions;
  const typed = colors.map((_, color) => plainNumber(byId(`count-${color}`).value));
  const isCount = typed.map((text) => /^\d+$/.test(text));
  const isHeld = typed.map((text, color) => isCount[color] && Number(text) <= MOST_OF_A_COLOR);
  typed.forEach((_, color) => {
    const outside = isHeld[color] ? "" : `This page plans up to ${MOST_OF_A_COLOR}.`;
    show(`count-${color}-note`, isCount[color] ? outside : "Type a whole number, 0 or more.");
  });
  const plan = isHeld.every(Boolean) ? planPotions(table, typed.map(Number), minimize) : null;
  byId("empty").hidden = plan?.attacks.length !== 0;
  byId("plan").hidden = !plan?.attacks.length;
  byId("unplanned").hidden = plan !== null || !isCount.every(Boolean);
  if (plan) return showPlan(potions, plan);
  /** @type {Flag[]} */
  const flags = [["colors", colors.some((name) => name.includes(",")) ? String(colors.length) : colors.join()], ["table", table.join()]];
  if (minimize) flags.push(["minimize", null]);
  showCommand("plan-command", commandLine(["plan", ...typed], flags));
}

/** A box with a button on each side, which both count as typing in it. @param {string} name @param {string} id */
function stepper(name, id) {
  const box = element("input", { id, type: "text", inputMode: "numeric", autocomplete: "off" });
  box.setAttribute("aria-describedby", `${id}-note`);
  /** @param {number} change */
  const add = (change) => {
    box.value = String(Math.max(0, (Math.round(Number(plainNumber(box.value))) || 0) + change));
    box.dispatchEvent(new Event("input"));
  };
  const less = button("−", () => add(-1), { ariaLabel: `One less ${name}` });
  const more = button("+", () => add(1), { ariaLabel: `One more ${name}` });
  const [label, note] = [element("label", { htmlFor: id }, potion(name)), element("span", { id: `${id}-note`, className: "note" })];
  return element("div", { className: "stepper" }, label, less, box, more, note);
}

/** @param {Potions | null} potions */
function explorePotions(potions) {
  if (!potions) return;
  const { colors } = potions;
  placeKeyed(byId("steppers"), colors.map((name, color) => `${color} ${name}`), (color) => stepper(colors[color], `count-${color}`));
  colors.forEach((name, color) => address.bind(byId(`count-${color}`), `potion.${name}`, color < 3 ? "2" : "1"));
  const question = JSON.stringify([potions, colors.map((_, color) => byId(`count-${color}`).value)]);
  if (question !== byId("steppers").dataset.question) answerPotions(potions);
  byId("steppers").dataset.question = question;
}
