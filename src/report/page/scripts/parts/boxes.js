// A box for a field. Once it is changed it is marked, with its saved value and a reset.
/* exported valueBox, fillBox, refusal */
/* global address, button, element, readField, setValue, show, typedIn */

/** The server's word on a value that only it can judge, until the next change. */
const refusal = { key: "", message: "" };

/** The field that each box shows now. @type {WeakMap<Element, Field>} */
const boxFields = new WeakMap();

/** @param {string} [id] */
function valueBox(id) {
  const input = element("input", { type: "text", autocomplete: "off", spellcheck: false });
  const box = element("span", { className: "value" }, input);
  if (id) input.id = id;
  input.oninput = () => {
    const field = boxFields.get(box);
    if (field) address.step(() => address.keep(field.key, input.value, field.saved), field.key);
  };
  return box;
}

/** Most boxes of a large table never need these. @param {HTMLElement} box @param {HTMLInputElement} input */
function addResetAndNote(box, input) {
  const reset = () => {
    input.focus();
    address.step(() => address.set(boxFields.get(box)?.key ?? ""));
  };
  const note = element("span", { className: "note", role: "status" });
  if (input.id) input.setAttribute("aria-describedby", (note.id = `${input.id}-note`));
  box.append(button("", reset, { className: "reset" }), note);
}

/** @param {HTMLElement} box @param {Field} field @param {string} [remark] Said beside it, unless its value is at fault. */
function fillBox(box, field, remark = "") {
  const input = /** @type {HTMLInputElement} */ (box.firstElementChild);
  const value = readField(field);
  const fault = value === null ? field.reader.hint : refusal.key === field.key ? refusal.message : "";
  const isChanged = value !== field.saved;
  if (boxFields.get(box)?.title !== field.title && !input.id) input.ariaLabel = field.title;
  boxFields.set(box, field);
  setValue(input, typedIn(field));
  if (box.children.length === 1 && !(isChanged || fault || remark)) return;
  if (box.children.length === 1) addResetAndNote(box, input);
  const [, reset, note] = /** @type {HTMLElement[]} */ ([...box.children]);
  box.classList.toggle("changed", isChanged);
  input.ariaInvalid = String(fault !== "");
  reset.hidden = !isChanged;
  reset.ariaLabel = `Reset: ${field.title}`;
  show(reset, `↺ ${field.saved || "none"}`);
  reset.title = "Back to the saved value";
  show(note, fault || remark);
}
