// "Plan your potions": a box for each colour, and the planner's answer.
/* exported explorePotions */
/* global address, byId, commandLine, element, grouped, plainNumber, planPotions, show */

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
  /** @type {[string, string | null][]} */
  const flags = [["colors", colors.some((name) => name.includes(",")) ? String(colors.length) : colors.join()], ["table", table.join()]];
  if (minimize) flags.push(["minimize", null]);
  show("plan-command", commandLine(["plan", ...typed], flags));
}

/** @param {Potions} potions */
function explorePotions(potions) {
  const steppers = potions.colors.map((name, color) => {
    const [id, key, usual] = [`count-${color}`, `potion.${name}`, color < 3 ? "2" : "1"];
    const box = element("input", { id, type: "text", inputMode: "numeric", autocomplete: "off", value: address.view.get(key) ?? usual });
    box.setAttribute("aria-describedby", `${id}-note`);
    const keep = () => {
      address.keep(key, box.value, usual);
      answerPotions(potions);
    };
    /** @param {number} change @param {string} word @param {string} sign */
    const button = (change, word, sign) => {
      const onclick = () => {
        box.value = String(Math.max(0, (Math.round(Number(plainNumber(box.value))) || 0) + change));
        keep();
      };
      return element("button", { type: "button", ariaLabel: `One ${word} ${name}`, onclick }, sign);
    };
    box.oninput = keep;
    const [label, note] = [element("label", { htmlFor: id }, potion(name)), element("span", { id: `${id}-note`, className: "note" })];
    return element("div", { className: "stepper" }, label, button(-1, "less", "−"), box, button(1, "more", "+"), note);
  });
  byId("steppers").replaceChildren(...steppers);
  answerPotions(potions);
}
