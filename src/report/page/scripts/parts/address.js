// The view, kept after the `#` of the address so that it survives a reload, can be sent, and is undone by Back.
/* exported address */

/** Browsers refuse a page that changes its address many times a second, as a slider would. */
const ADDRESS_PAUSE_MS = 300;

/** As `URLSearchParams`, but quick to look into: a tuned roster has thousands of keys, and every cell asks for its own. */
class View {
  /** @type {Map<string, string[]>} */
  lists = new Map();

  static inAddress() {
    const view = new View();
    for (const [key, value] of new URLSearchParams(location.hash.slice(1))) view.lists.set(key, [...view.getAll(key), value]);
    return view;
  }

  /** @param {string} key */
  getAll = (key) => this.lists.get(key) ?? [];
  /** @param {string} key @returns {string | null} */
  get = (key) => this.getAll(key)[0] ?? null;
  /** @param {string} key */
  has = (key) => this.lists.has(key);
  keys = () => [...this.lists.keys()];
  /** @returns {[key: string, value: string][]} */
  entries = () => this.keys().flatMap((key) => this.getAll(key).map((value) => /** @type {[string, string]} */ ([key, value])));
  toString = () => String(new URLSearchParams(this.entries()));
}

const address = {
  view: View.inAddress(),
  /** The view as the address had it when it was last read or written. */
  known: String(View.inAddress()),
  timer: 0,
  /** The box whose typing the newest step of the history holds. @type {string | null} */
  typingIn: null,
  isNewStep: false,
  /** Redraws the page. */
  onChange: () => {},

  read() {
    address.view = View.inAddress();
    address.known = String(address.view);
    address.typingIn = null;
    address.isNewStep = false;
  },

  /** With no values, the key is dropped. @param {string} key @param {string[]} values */
  set(key, ...values) {
    if (values.length > 0) address.view.lists.set(key, values);
    else address.view.lists.delete(key);
    if (address.timer) return;
    queueMicrotask(address.write);
    address.timer = setTimeout(() => {
      address.timer = 0;
      address.write();
    }, ADDRESS_PAUSE_MS);
  },

  /** Drops every key that fits. @param {RegExp} pattern */
  drop(pattern) {
    for (const key of address.view.keys()) if (pattern.test(key)) address.set(key);
  },

  /** Keeps `value` only if it is not what the page shows anyway. @param {string} key @param {string} value @param {string} usual */
  keep(key, value, usual) {
    address.set(key, ...(value === usual ? [] : [value]));
  },

  /**
   * Makes `change` a step that Back undoes, and redraws. One spell of typing in a box is one step.
   * @param {() => void} change @param {string | null} [typingIn]
   */
  step(change, typingIn = null) {
    if (typingIn === null || typingIn !== address.typingIn) {
      address.write();
      address.isNewStep = true;
    }
    address.typingIn = typingIn;
    change();
    if (address.isNewStep) address.write();
    address.onChange();
  },

  /** Ties a list or a box to a key, so that each choice is a step. @param {HTMLInputElement} control @param {string} key @param {string} usual */
  bind(control, key, usual) {
    const isList = control instanceof HTMLSelectElement;
    const value = address.view.get(key) ?? usual;
    if (control.value !== value) control.value = value;
    if (isList && control.selectedIndex < 0) control.value = usual;
    control.oninput = () => address.step(() => address.keep(key, control.value, usual), isList ? null : key);
  },

  write() {
    const view = String(address.view);
    // Back changes the address a moment before the page is told, and the view that it left must not go over it.
    if (view === address.known || address.known !== String(View.inAddress())) return;
    address.known = view;
    history[address.isNewStep ? "pushState" : "replaceState"]({ writtenAt: Date.now() }, "", view ? `#${view}` : location.href.split("#")[0]);
    address.isNewStep = false;
  },
};

for (const event of ["click", "change", "focusout", "beforeunload"]) addEventListener(event, () => address.write());
addEventListener("focusout", () => (address.typingIn = null));
