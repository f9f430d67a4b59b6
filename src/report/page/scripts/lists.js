// The tables of the roster, of its foes and of the shop. On a live page their values can be typed over.
/* exported showLists */
/* global appraisals, bossField, bossVerdict, button, byId, byItemKey, chanceInWords, costInWords, fillBox, fromTo, grouped, itemField, listItem, pickBoss, pickedOn, playerField, show, showTable, valueBox, plainOf, hpOfWaves, wavesInWords */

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
 * @param {Partial<Column<Judged<Found>>> & {inWords?: (found: Found) => string, compare?: (before: string, after: string) => string}} [more] @returns {Column<Judged<Found>>}
 */
function comparedColumn(title, read, more = {}) {
  /** @param {Found} found */
  const inWords = (found) => more.inWords?.(found) ?? (read(found) ? (more.number ?? String)(read(found) ?? "") : "none");
  /** @type {Column<Judged<Found>>["paint"]} */
  const paint = (cell, { before, after, isOld }, text) => {
    const isChanged = before !== undefined && after !== undefined && inWords(before) !== inWords(after);
    show(cell, isChanged && !more.isLong ? (more.compare ?? fromTo)(inWords(before), inWords(after)) : text);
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

/** @param {Data} data @param {WhatIf} whatIf */
function showBosses(data, whatIf) {
  const [{ setup }, isLive] = [data, data.edition !== null];
  const bosses = setup.roster.map((fight, index) => {
    const answers = judged(({ bosses, names }) => bosses[!names || names[index] === fight.name ? index : names.indexOf(fight.name)]);
    return { key: fight.name, index, fight, ...answers };
  });
  /** @typedef {(typeof bosses)[number]} Boss */
  /** @type {Column<Boss>["paint"]} */
  const paintName = (cell, { fight }) => {
    const picker = /** @type {HTMLElement} */ (cell.firstElementChild ?? cell.appendChild(button(fight.name, () => {})));
    picker.onclick = () => {
      pickBoss(data, fight.name);
      byId("roster").focus({ preventScroll: true });
      byId("try").scrollIntoView();
    };
  };
  /** @param {string} stat @param {string} [title] @returns {Column<Boss>} */
  const statColumn = (stat, title = stat) => fieldColumn(title, ({ fight }) => bossField(setup, fight, stat), isLive);
  const hasFoes = setup.foes.length > 0;
  /** @type {Column<Boss>[]} */
  const foeColumns = [
    { title: "Foes", value: ({ fight }) => (fight.waves ? wavesInWords(fight.waves) : fight.foe), isLong: true },
    { title: "Hp in all", value: ({ fight }) => hpOfWaves(setup, fight.waves ?? [[fight.foe ?? ""]]), number: grouped },
  ];
  /** @param {string} title @param {(answer: Answer) => Figure | undefined} read @param {Parameters<typeof comparedColumn<Answer>>[2]} [more] */
  const answers = (title, read, more = { number: grouped }) => comparedColumn(title, read, more);
  // The stat that is the budget is shown once, as the budget.
  const budgetStat = whatIf.edits.some(({ key }) => key === "budget") || hasFoes ? null : setup.budgetStat;
  const level = whatIf.moved.filter(({ isOfLevels }) => isOfLevels).map(pickedOn)[0];
  const ownStats = setup.playerStats.filter((stat) => setup.roster.some(({ own }) => own.includes(stat)));
  /** @type {Column<Boss>[]} */
  const columns = [
    { title: "Boss", value: ({ fight }) => fight.name, paint: paintName },
    answers("Verdict", (answer) => bossVerdict(answer, setup), { anyWord: "Any verdict", isKept: true, compare: (before, after) => `${after} (was: ${before})` }),
    answers("Cheapest win", ({ win }) => win?.cost, { number: grouped, inWords: costInWords, isKept: true }),
    answers("Winning loadout", ({ win }) => win?.name, { isLong: true, isKept: isLive }),
    answers("Its chance", ({ win }) => win?.chance, { number: chanceInWords, compare: (before, after) => (after === "none" ? "" : fromTo(before, after)) }),
    answers("Nothing wins under", ({ floor }) => floor),
    budgetStat ? statColumn(budgetStat, "Budget") : answers("Budget", ({ budget }) => budget),
    { title: `Lowest level that wins${setup.budget === null ? "" : " within the budget"}${isLive ? ", as saved" : ""}`, value: ({ index }) => data.lowestLevels[index], number: grouped },
    { title: "Met at level", value: ({ fight }) => (setup.playerAxes.some(({ usual }) => usual === null) || level ? (level ?? fight.level) : null), number: grouped },
    ...(hasFoes ? foeColumns : setup.bossStats.filter((stat) => stat !== budgetStat).map((stat) => raw(statColumn(stat)))),
    ...ownStats.map((stat) => raw(fieldColumn(`player ${stat}`, (/** @type {Boss} */ { fight }) => playerField(setup, fight, stat), isLive))),
    answers("Best chance within the budget", ({ bestBuy }) => (setup.hasChance ? bestBuy?.chance : null), { number: chanceInWords }),
    answers("Most hp that the budget beats", ({ budgetMaxHp }) => budgetMaxHp),
    answers("Dearest loss", ({ loss }) => loss?.cost),
  ];
  showTable("bosses", bosses, setup.rosterSize, columns, (line, { index }) => (line.dataset.boss = String(index)));
}

/** @param {Data} data */
function showFoes({ setup, edition }) {
  const foes = setup.foes.map((foe) => ({ key: foe.name, foe }));
  /** @type {Column<(typeof foes)[number]>[]} */
  const stats = setup.bossStats.map((stat) => fieldColumn(stat, ({ foe }) => bossField(setup, foe, stat), edition !== null));
  showTable("foes", foes, foes.length, [{ title: "Foe", value: ({ key }) => key }, ...stats], () => {});
}

/** @param {Data} data @param {WhatIf} whatIf */
function showItems({ setup, edition }, { lists }) {
  const isLive = edition !== null;
  const listed = new Map(lists.map(([list, name]) => [name, list]));
  const items = [...byItemKey(setup.items)].map(([key, item]) => {
    const list = item.isRequired ? "require" : listed.get(item.name);
    // A written page judges the items once, whatever is picked.
    const verdicts = isLive ? judged(({ items }) => items?.get(key)) : { before: undefined, after: appraisals.saved.items?.get(key), isOld: false };
    return { key, item, list, ...verdicts };
  });
  /** @typedef {(typeof items)[number]} Row */
  /** @type {Column<Row>["paint"]} */
  const paintToggles = (cell, { item, list }) => {
    if (!cell.firstElementChild) cell.append(...["Lock", "Ban"].map((word) => button(word, () => {}, { className: "toggle", ariaLabel: `${word} ${item.name}` })));
    /** @type {const} */ (["require", "ban"]).forEach((own, index) => {
      const onclick = () => listItem(item.name, own === list ? null : own);
      Object.assign(cell.children[index], { onclick, ariaPressed: String(own === list), disabled: item.isRequired });
    });
  };
  /** @param {string} title @param {(item: HeldItem) => Figure} read @param {Parameters<typeof comparedColumn<HeldItem>>[2]} [more] */
  const verdicts = (title, read, more = { number: grouped }) => comparedColumn(title, read, more);
  /** @param {Row} row */
  const gives = ({ item }) => setup.itemStats.flatMap((stat, index) => (["0", ""].includes(item.stats[index]) ? [] : `${stat} ${item.stats[index]}`)).join(", ");
  /** @type {Column<Row>[]} */
  const statColumns = isLive
    ? setup.itemStats.map((stat, index) => raw(fieldColumn(stat, ({ item }) => itemField(item.name, stat, item.stats[index]), true)))
    : [{ title: "Gives", value: gives }];
  /** @type {Column<Row>[]} */
  const columns = [
    { title: "Item", value: ({ item }) => item.name },
    { title: "Slot", value: ({ item }) => item.slot, anyWord: "Any slot" },
    fieldColumn("Price", ({ item }) => itemField(item.name, "cost", item.cost), isLive),
    verdicts("Verdict", (item) => item.verdict, { anyWord: "Any verdict", isKept: isLive }),
    { title: "Lock or ban", value: ({ list }) => list && { require: "locked", ban: "banned" }[list], paint: isLive ? paintToggles : undefined, isKept: isLive },
    ...statColumns,
    verdicts("Best for", (item) => item.bestFor),
    verdicts("Needed for", (item) => item.neededFor),
    verdicts("Break-even price", (item) => item.breakEven),
    verdicts("Dominated by", (item) => item.dominatedBy, { isLong: true }),
    verdicts("Doubt", (item) => item.doubt, { isLong: true }),
  ];
  showTable("items", items, setup.shopSize, columns, (line, { list }) => line.classList.toggle("banned", list === "ban"));
}

/** @param {Data} data @param {WhatIf} whatIf */
function showLists(data, whatIf) {
  showBosses(data, whatIf);
  showFoes(data);
  showItems(data, whatIf);
}
