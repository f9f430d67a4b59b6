// The view, kept after the `#` of the address so that it survives a reload, can be sent, and is undone by Back.
/* exported address */

/** Browsers refuse a page that changes its address many times a second, as a slider would. */
const ADDRESS_PAUSE_MS = 300;

const viewInAddress = () => new URLSearchParams(location.hash.slice(1));

const address = {
  view: viewInAddress(),
  /** The view as the address had it when it was last read or written. */
  known: String(viewInAddress()),
  timer: 0,
  /** The box whose typing the newest step of the history holds. @type {string | null} */
  typingIn: null,
  isNewStep: false,
  /** Redraws the page. */
  onChange: () => {},

  read() {
    address.view = viewInAddress();
    address.known = String(address.view);
    address.typingIn = null;
    address.isNewStep = false;
  },

  /** With no values, the key is dropped. @param {string} key @param {string[]} values */
  set(key, ...values) {
    address.view.delete(key);
    for (const value of values) address.view.append(key, value);
    if (address.timer) return;
    queueMicrotask(address.write);
    address.timer = setTimeout(() => {
      address.timer = 0;
      address.write();
    }, ADDRESS_PAUSE_MS);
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

  write() {
    const view = String(address.view);
    // Back changes the address a moment before the page is told, and the view that it left must not go over it.
    if (view === address.known || address.known !== String(viewInAddress())) return;
    address.known = view;
    history[address.isNewStep ? "pushState" : "replaceState"](null, "", view ? `#${view}` : location.href.split("#")[0]);
    address.isNewStep = false;
  },
};

for (const event of ["click", "change", "focusout", "beforeunload"]) addEventListener(event, () => address.write());
addEventListener("focusout", () => (address.typingIn = null));
