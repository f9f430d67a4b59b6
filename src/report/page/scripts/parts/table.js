// A table that can be searched, filtered and sorted, with all three kept in the address.
// Its rows and cells last from one drawing to the next, so that neither an answer nor a save disturbs the typing.
/* exported showTable */
/* global address, all, button, byId, element, grouped, meanOf, offer, place, placeKeyed, setValue, show */

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => Figure | undefined} value Nothing sorts last.
 * @property {(value: string) => string} [number] How to write it, if it is a number.
 * @property {(cell: HTMLElement, row: Row, text: string) => void} [paint] In place of showing the text.
 * @property {boolean} [isLong]
 * @property {boolean} [isRaw] A stat, which is folded away until it is asked for.
 * @property {boolean} [isKept] Even if it is empty.
 * @property {string} [anyWord] If the column has a filter, what its first choice is called.
 */

/** A longer heading gets room for two lines, or it would take five. */
const LONG_TITLE = 16;

/** A table's search, filters and frame go into its section. @param {string} id */
function addTableParts(id) {
  const search = element("input", { id: `${id}-search`, type: "search", ariaLabel: `Search the ${id}`, placeholder: "Search", autocomplete: "off" });
  const parts = [element("span", { id: `${id}-filters`, className: "filters" }), button("Show stats", () => {}, { id: `${id}-stats` }), element("span", { id: `${id}-count`, className: "muted" })];
  const table = element("table", {}, element("thead", {}, element("tr", {})), element("tbody", {}));
  all(".table", byId(id))[0].append(element("p", { className: "row" }, search, ...parts), element("div", { className: "scroll" }, table));
}

/** Each table's lines by their keys, those that are filtered out too. @type {Map<string, Map<string, HTMLElement>>} */
const tableLines = new Map();

/** The rows that the search and the filters leave. @template Row @param {string} id @param {Column<Row>[]} columns @param {string[][]} texts By row. */
function filterRows(id, columns, texts) {
  const search = (address.view.get(`${id}-search`) ?? "").trim().toLowerCase();
  let found = texts.map((_, index) => index);
  let isPhrase = false;
  const filters = columns.flatMap(({ title, anyWord }, column) => (anyWord ? [{ title, anyWord, column }] : []));
  const lists = placeKeyed(byId(`${id}-filters`), filters.map(({ title }) => title), (index) => element("select", { ariaLabel: `${filters[index].title} of the ${id}` }));
  filters.forEach(({ title, anyWord, column }, index) => {
    const [key, list] = [`${id}-${title.toLowerCase()}`, /** @type {HTMLInputElement} */ (lists[index])];
    const wanted = address.view.get(key) ?? "";
    const values = [...new Set([...texts.map((row) => row[column]), wanted])].filter(Boolean).sort();
    offer(list, [["", anyWord], ...values.map((value) => [value, value])]);
    list.value = wanted;
    list.onchange = () => rearrange(id, key, list.value);
    if (wanted) found = found.filter((row) => texts[row][column] === wanted);
    // "no win" means that verdict, and not every row with a "no" and a "win" in it.
    if (!search.includes(" ") || !values.includes(search)) return;
    found = found.filter((row) => texts[row][column] === search);
    isPhrase = true;
  });
  const words = isPhrase ? [] : search.split(/\s+/).filter(Boolean);
  return found.filter((row) => words.every((word) => texts[row].some((text) => text.toLowerCase().includes(word) || grouped(text).includes(word))));
}

/** A new order starts at its top. @param {string} id @param {string} key @param {string} value */
function rearrange(id, key, value) {
  address.step(() => address.keep(key, value, ""), key.endsWith("-search") ? key : null);
  all(`#${id} .scroll`)[0].scrollTop = 0;
}

/** Draws the headings, and sorts `found` as they say. @template Row @param {string} id @param {Column<Row>[]} columns @param {string[][]} texts @param {number[]} found */
function sortRows(id, columns, texts, found) {
  const [key, order] = [`${id}-sort`, address.view.get(`${id}-sort`) ?? ""];
  const [sign, by] = [order.startsWith("-") ? -1 : 1, columns.findIndex(({ title }) => title === order.replace(/^-/, ""))];
  const heads = placeKeyed(all(`#${id} thead tr`)[0], columns.map(({ title }) => title), (column) => {
    const { title, number } = columns[column];
    const sorter = button(title, () => rearrange(id, key, address.view.get(key) === title ? `-${title}` : title));
    return element("th", { scope: "col", className: `${number ? "number" : ""} ${title.length > LONG_TITLE ? "wordy" : ""}` }, sorter);
  });
  heads.forEach((head, column) => (head.ariaSort = column !== by ? null : sign > 0 ? "ascending" : "descending"));
  if (by < 0) return;
  found.sort((first, second) => {
    const [a, b] = [texts[first][by], texts[second][by]];
    if (!a || !b) return Number(!a) - Number(!b);
    return sign * ((columns[by].number && meanOf(a) - meanOf(b)) || a.localeCompare(b, "en", { numeric: true }));
  });
}

/** Returns whether it is pressed. @param {string} id @param {boolean} hasRaw */
function showStatsButton(id, hasRaw) {
  const [key, toggle] = [`${id}-stats`, byId(`${id}-stats`)];
  const onclick = () => address.step(() => address.keep(key, address.view.has(key) ? "" : "shown", ""));
  Object.assign(toggle, { onclick, hidden: !hasRaw, ariaPressed: String(address.view.has(key)) });
  return address.view.has(key);
}

/** Up and Down move between the boxes of a column. @param {KeyboardEvent} event */
function moveBetweenRows(event) {
  const cell = event.target instanceof HTMLInputElement ? event.target.closest("td") : null;
  const line = { ArrowUp: cell?.parentElement?.previousElementSibling, ArrowDown: cell?.parentElement?.nextElementSibling }[event.key];
  const box = cell && line?.children[cell.cellIndex].querySelector("input");
  if (!box) return;
  event.preventDefault();
  box.focus();
  box.select();
}

/**
 * Leaves out a column that has nothing in any row.
 * @template {{key: string}} Row
 * @param {string} id @param {Row[]} rows @param {number} total Rows that the game has.
 * @param {Column<Row>[]} offered @param {(line: HTMLElement, row: Row) => void} onLine
 */
function showTable(id, rows, total, offered, onLine) {
  byId(id).hidden = rows.length === 0;
  if (!tableLines.has(id)) addTableParts(id);
  const showsRaw = showStatsButton(id, offered.some(({ isRaw }) => isRaw));
  const columns = offered.filter(({ value, isKept, isRaw }) => (showsRaw || !isRaw) && (isKept || rows.some((row) => value(row))));
  const texts = rows.map((row) => columns.map(({ value }) => value(row) ?? ""));
  const [old, titles] = [tableLines.get(id), columns.map(({ title }) => title)];
  const lines = rows.map((row, index) => {
    const line = old?.get(row.key) ?? element("tr", {});
    const cells = placeKeyed(line, titles, (column) => element("td", { className: columns[column].number ? "number" : columns[column].isLong ? "long" : "" }));
    columns.forEach(({ number, paint }, column) => {
      const text = texts[index][column] && (number?.(texts[index][column]) ?? texts[index][column]);
      if (paint) paint(cells[column], row, text);
      else show(cells[column], text);
    });
    onLine(line, row);
    return line;
  });
  tableLines.set(id, new Map(rows.map(({ key }, index) => [key, lines[index]])));

  const [body, box, search] = [all(`#${id} tbody`)[0], all(`#${id} .scroll`)[0], byId(`${id}-search`)];
  const found = filterRows(id, columns, texts);
  sortRows(id, columns, texts, found);
  // Rows hold still while one of them is being worked on.
  const isHeld = body.contains(document.activeElement) && old?.size === rows.length && rows.every(({ key }) => old.has(key));
  if (!isHeld) place(body, found.map((index) => lines[index]));
  body.onkeydown = moveBetweenRows;
  setValue(search, address.view.get(`${id}-search`) ?? "");
  search.oninput = () => rearrange(id, `${id}-search`, search.value);
  const cut = total > rows.length ? `, the first of ${grouped(total)}; the CSV table has all` : "";
  show(`${id}-count`, `${grouped(body.children.length)} of ${grouped(rows.length)}${cut}`);
  // The browser would leave a focused cell under the headings.
  const head = all(`#${id} thead`)[0];
  box.style.scrollPaddingTop = `${getComputedStyle(head).position === "sticky" ? head.offsetHeight + 6 : 0}px`;
}
