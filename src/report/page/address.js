// The view, kept after the `#` of the address so that it survives Back and a reload, and can be sent.
/* exported address */

/** Browsers refuse a page that changes its address many times a second, as a slider would. */
const ADDRESS_PAUSE_MS = 300;

const address = {
  view: new URLSearchParams(location.hash.slice(1)),
  timer: 0,

  read() {
    address.view = new URLSearchParams(location.hash.slice(1));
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

  write() {
    const view = String(address.view);
    if (view !== location.hash.slice(1)) history.replaceState(null, "", view ? `#${view}` : location.href.split("#")[0]);
  },
};

for (const event of ["click", "change", "focusout", "beforeunload"]) addEventListener(event, () => address.write());
