// The kinds of column that the tables share: values that can be typed over, and answers before and after a what-if.
/* exported chanceColumn, fieldColumn, raw, comparedColumn, judged */
/* global appraisals, fillBox, fromTo, grouped, oddsInWords, plainOf, show, valueBox */

/** @template Row @param {string} title @param {(row: Row) => Field} fieldOf @param {boolean} isLive @returns {Column<Row>} */
function fieldColumn(title, fieldOf, isLive) {
  /** @type {Column<Row>["paint"]} */
  const paint = (cell, row) => fillBox(/** @type {HTMLElement} */ (cell.firstElementChild ?? cell.appendChild(valueBox())), fieldOf(row));
  /** @param {Row} row */
  const value = (row) => (isLive ? plainOf(fieldOf(row)) : fieldOf(row).saved);
  return { title, value, number: grouped, paint: isLive ? paint : undefined };
}

/** @template Row @param {Column<Row>} column @returns {Column<Row>} */
const raw = (column) => ({ ...column, isRaw: true });

/**
 * A column of answers, which reads "555 to 574" where the what-if changes one.
 * @template Found
 * @param {string} title @param {(found: Found) => Figure | undefined} read
 * @param {Partial<Column<Judged<Found>>> & {inWords?: (found: Found) => string, compare?: (before: string, after: string) => string, isSame?: (before: Found, after: Found) => boolean, draw?: (cell: HTMLElement, found: Found) => void}} [more] @returns {Column<Judged<Found>>}
 */
function comparedColumn(title, read, more = {}) {
  /** @param {Found} found */
  const inWords = (found) => more.inWords?.(found) ?? (read(found) ? (more.number ?? String)(read(found) ?? "") : "none");
  /** @type {Column<Judged<Found>>["paint"]} */
  const paint = (cell, { before, after, isOld }, text) => {
    const isChanged = before !== undefined && after !== undefined && inWords(before) !== inWords(after) && !more.isSame?.(before, after);
    if (more.draw && after && text) more.draw(cell, after);
    else show(cell, isChanged && !more.isLong ? (more.compare ?? fromTo)(inWords(before), inWords(after)) : text && after && more.inWords ? more.inWords(after) : text);
    cell.classList.toggle("moved", isChanged);
    cell.classList.toggle("old", isOld);
  };
  return { title, value: ({ after }) => after && read(after), paint, ...more };
}

/**
 * A row's answers. Until the new one comes, the last stands in, dimmed.
 * @template Found @param {(appraisal: Appraisal) => Found | undefined} find @returns {Judged<Found>}
 */
function judged(find) {
  const { saved, changed, isChanged } = appraisals;
  const now = isChanged ? changed : saved;
  const after = find(now) ?? (now.isDone ? undefined : ((now.old && find(now.old)) ?? find(saved)));
  return { before: isChanged ? find(saved) : undefined, after, isOld: find(now) === undefined };
}

/**
 * A column of chances, in which a difference within the margins is no change.
 * @template Found @param {string} title @param {(found: Found) => [chance: Figure | undefined, margin: Figure | undefined]} read @returns {Column<Judged<Found>>}
 */
function chanceColumn(title, read) {
  return comparedColumn(title, (found) => read(found)[0], {
    number: String,
    inWords: (found) => (read(found)[0] ? oddsInWords(read(found)[0] ?? "", read(found)[1]) : "none"),
    compare: (before, after) => (after === "none" ? "" : fromTo(before, after)),
    isSame(before, after) {
      const [[old, oldMargin], [fresh, margin]] = [read(before), read(after)];
      return Boolean(old && fresh) && Math.abs(Number(old) - Number(fresh)) <= Number(oldMargin ?? 0) + Number(margin ?? 0);
    },
  });
}
