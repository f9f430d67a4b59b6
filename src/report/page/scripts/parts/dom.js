// Making, finding and arranging elements. Text from a game only ever goes in as text.
/* exported byId, show, element, shape, all, readData, button, place, placeKeyed, offer, setValue, scrollWithin */

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @param {string} selector @param {ParentNode} [within] */
const all = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** Text that is already there is left alone, so that a screen reader does not say it again. @param {string | Element} where @param {string} text */
function show(where, text) {
  const target = typeof where === "string" ? byId(where) : where;
  if (target.textContent !== text) target.textContent = text;
}

/** Setting the same value would move the caret. @param {HTMLInputElement} box @param {string} value */
function setValue(box, value) {
  if (box.value !== value) box.value = value;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Partial<HTMLElementTagNameMap[T]>} properties @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[T]}
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {string} text @param {() => void} onclick @param {Partial<HTMLButtonElement>} [properties] */
const button = (text, onclick, properties = {}) => element("button", { type: "button", onclick, ...properties }, text);

/** An SVG element. @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** Makes these the children of `parent`. The one with the focus never moves, since it would lose it. @param {Element} parent @param {Element[]} children */
function place(parent, children) {
  if (children.length === parent.children.length && children.every((child, index) => child === parent.children[index])) return;
  const focused = children.findIndex((child) => child.parentNode === parent && child.contains(document.activeElement));
  if (focused < 0) return parent.replaceChildren(...children);
  for (const child of [...parent.children]) if (child !== children[focused]) child.remove();
  children[focused].before(...children.slice(0, focused));
  children[focused].after(...children.slice(focused + 1));
}

/**
 * Gives `parent` a child for each key, and makes only those that it lacks. A saved game thus keeps every control.
 * @param {Element} parent @param {string[]} keys @param {(index: number) => HTMLElement} make
 */
function placeKeyed(parent, keys, make) {
  const old = new Map([...parent.children].map((child) => [child.getAttribute("data-key"), /** @type {HTMLElement} */ (child)]));
  const children = keys.map((key, index) => {
    const child = old.get(key) ?? make(index);
    if (!old.has(key)) child.dataset.key = key;
    return child;
  });
  place(parent, children);
  return children;
}

/** Fills a list to choose from, which keeps its choice if it can. @param {HTMLInputElement} list @param {string[][]} choices Each a value and its text. */
function offer(list, choices) {
  const chosen = list.value;
  placeKeyed(list, choices.map(String), (index) => new Option(choices[index][1], choices[index][0]));
  if (choices.some(([value]) => value === chosen)) list.value = chosen;
}

/** Scrolls only `box`, and only as far as shows `inner` below its top `covered` pixels. @param {Element} box @param {Element} inner @param {number} covered */
function scrollWithin(box, inner, covered) {
  const [{ top, bottom }, outer] = [inner.getBoundingClientRect(), box.getBoundingClientRect().top];
  if (top < outer + covered) box.scrollTop -= Math.ceil(outer + covered - top);
  else if (bottom > outer + box.clientHeight) box.scrollTop += Math.ceil(bottom - outer - box.clientHeight);
}

/** @param {Document} page @returns {Data} */
const readData = (page) => JSON.parse(page.getElementById("answers")?.textContent ?? "");
