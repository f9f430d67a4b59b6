// A table that can be searched and sorted, with both kept in the address.
/* exported showTable */
/* global address, byId, element, grouped, show */

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => Figure | undefined} value Nothing sorts last.
 * @property {(value: string) => string} [number] How to write it, if it is a number.
 * @property {(row: Row, text: string) => Node} [node]
 * @property {boolean} [isLong]
 */

/**
 * Leaves out a column that has nothing in any row.
 * @template Row
 * @param {string} id @param {Row[]} rows @param {number} total Rows that the game has.
 * @param {Column<Row>[]} offered @param {(line: HTMLElement, index: number) => void} [onLine]
 */
function showTable(id, rows, total, offered, onLine) {
  byId(id).hidden = rows.length === 0;
  const columns = offered.filter(({ value }) => rows.some((row) => value(row)));
  const lines = rows.map((row, index) => {
    const values = columns.map(({ value }) => value(row) ?? "");
    const cells = columns.map(({ title, number, node, isLong }, column) => {
      const text = values[column] && (number?.(values[column]) ?? values[column]);
      const cell = element("td", { className: number ? "number" : isLong ? "long" : "" }, node?.(row, text) ?? text);
      cell.dataset.title = title;
      return cell;
    });
    const line = element("tr", {}, ...cells);
    onLine?.(line, index);
    return { line, values, text: [...values, ...cells.map((cell) => cell.textContent)].join("\n").toLowerCase() };
  });
  const body = element("tbody", {});
  const heads = columns.map(({ title, number }) => {
    const onclick = () => {
      address.set(`${id}-sort`, address.view.get(`${id}-sort`) === title ? `-${title}` : title);
      arrange();
    };
    return element("th", { scope: "col", className: number ? "number" : "" }, element("button", { type: "button", onclick }, title));
  });

  function arrange() {
    const words = (address.view.get(`${id}-search`) ?? "").toLowerCase().split(/\s+/);
    const order = address.view.get(`${id}-sort`) ?? "";
    const [sign, by] = [order.startsWith("-") ? -1 : 1, columns.findIndex(({ title }) => title === order.replace(/^-/, ""))];
    const found = lines.filter(({ text }) => words.every((word) => text.includes(word)));
    if (by >= 0) {
      found.sort(({ values: { [by]: a } }, { values: { [by]: b } }) => {
        if (!a || !b) return Number(!a) - Number(!b);
        return sign * ((columns[by].number && Number(a) - Number(b)) || a.localeCompare(b, "en", { numeric: true }));
      });
    }
    heads.forEach((head, column) => (head.ariaSort = column !== by ? null : sign > 0 ? "ascending" : "descending"));
    body.replaceChildren(...found.map(({ line }) => line));
    const cut = total > rows.length ? `, the first of ${grouped(total)}; the CSV table has all` : "";
    show(`${id}-count`, `${grouped(found.length)} of ${grouped(rows.length)}${cut}`);
  }

  const search = byId(`${id}-search`);
  search.value = address.view.get(`${id}-search`) ?? "";
  search.oninput = () => {
    address.keep(`${id}-search`, search.value, "");
    arrange();
  };
  byId(`${id}-table`).replaceChildren(element("thead", {}, element("tr", {}, ...heads)), body);
  arrange();
}
