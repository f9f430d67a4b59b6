// The tables of the roster, its foes, the party and the shop. On a live page their values can be typed over.
/* exported showLists */
/* global BOSS, all, appraisals, bossField, bossVerdict, button, byId, byItemKey, capitalized, chanceColumn, comparedColumn, costInWords, fieldColumn, grouped, hpOfWaves, itemField, judged, listItem, memberField, pickBoss, pickedOn, plainOf, playerField, raw, roughly, show, showLoadout, showTable, wavesInWords */

/** With more, a table of fighters shows only hp until its stats are asked for. */
const MOST_PLAIN_STATS = 12;

/** The first questions about a game whose heroes start with gear and climb through levels. @template {Judged<Answer> & {key: string, index: number, fight: Fight}} Row @param {Data} data @param {Row[]} bosses @param {Column<Row>} names */
function showNeeds({ setup, gearLevels, edition }, bosses, names) {
  const counters = [...new Set(bosses.flatMap(({ after }) => after?.spent?.map(([name]) => name) ?? []))];
  /** @param {string} title @param {(answer: Answer) => Figure | undefined} read */
  const means = (title, read) => comparedColumn(title, read, { number: roughly });
  /** @type {Column<Row>[]} */
  const columns = [
    names,
    { title: `Level needed in starting gear${edition === null ? "" : ", as saved"}`, value: ({ index }) => gearLevels[index], number: grouped },
    { ...comparedColumn("Level needed in the best on sale", (/** @type {Answer} */ { win, level }) => level && (win ? level : "none"), { number: grouped }) },
    { title: "Met at level", value: ({ fight }) => fight.level, number: grouped },
    chanceColumn("Chance by attacking alone", (/** @type {Answer} */ { plainChance, margin }) => [plainChance, margin && setup.margin]),
    chanceColumn("Chance by good play", (/** @type {Answer} */ { win, best, margin }) => [(win ?? best)?.chance, margin]),
    means("Rounds", ({ turns }) => turns),
    means("Hp lost", ({ hpLost }) => hpLost),
    ...counters.map((counter) => ({ ...means(`${counter} spent`, ({ spent }) => spent?.find(([name]) => name === counter)?.[1]), isRaw: counter !== "mp" })),
    comparedColumn("Basis", (/** @type {Answer} */ { basis }) => basis),
    { title: "Not modelled", value: ({ fight }) => fight.leftOut, isLong: true },
  ];
  showTable("needs", setup.hasNeeds ? bosses : [], setup.rosterSize, columns, () => {});
}

/** A box is empty where the level table gives the stat, and shows the picked fight's value faintly. @param {Data} data @param {string | undefined} level */
function showParty({ setup, edition }, level) {
  const members = setup.party.map((member) => ({ key: member.name, member }));
  /** @type {Column<(typeof members)[number]>[]} */
  const stats = setup.memberStats.map((stat, index) => {
    const column = fieldColumn(stat, (/** @type {(typeof members)[number]} */ { member }) => memberField(setup, member, stat), edition !== null);
    const atLevel = (/** @type {Member} */ member) => member.byLevel[plainOf(memberField(setup, member, "level")) || (level ?? "")]?.[index] ?? "";
    return {
      ...column,
      isRaw: index > 1 && setup.memberStats.length > MOST_PLAIN_STATS,
      value: (row) => column.value(row) || atLevel(row.member),
      isKept: true,
      paint: column.paint && ((cell, row, text) => {
        column.paint?.(cell, row, text);
        all("input", cell)[0].setAttribute("placeholder", atLevel(row.member));
      }),
    };
  });
  const gear = { title: "Starts with", value: (/** @type {(typeof members)[number]} */ { member }) => member.gear.join(", "), isLong: true };
  showTable("party", members, members.length, [{ title: "Member", value: ({ key }) => key }, ...stats, gear], () => {});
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
  const verdicts = answers("Verdict", (answer) => bossVerdict(answer, setup), { anyWord: "Any verdict", isKept: true, compare: (before, after) => `${after} (was: ${before})` });
  const isExact = bosses.every(({ before, after }) => [before, after].every((answer) => (answer?.basis ?? "exact") === "exact"));
  // The stat that is the budget is shown once, as the budget.
  const budgetStat = whatIf.edits.some(({ key }) => key === "budget") || hasFoes ? null : setup.budgetStat;
  const level = whatIf.moved.filter(({ isOfLevels }) => isOfLevels).map(pickedOn)[0];
  const ownStats = setup.playerStats.filter((stat) => setup.roster.some(({ own }) => own.includes(stat)));
  /** @type {Column<Boss>[]} */
  const columns = [
    { title: capitalized(BOSS.one), value: ({ fight }) => fight.name, paint: paintName },
    { ...verdicts, value: (row) => (row.fight.leftOut ? "unknown" : verdicts.value(row)), paint: (cell, row, text) => (row.fight.leftOut ? show(cell, text) : verdicts.paint?.(cell, row, text)) },
    answers("Cheapest win", ({ win }) => win?.cost, { number: grouped, inWords: costInWords, isKept: true }),
    answers("Winning loadout", ({ win }) => win?.name, { isLong: true, isKept: isLive, draw: (cell, { win }) => win && showLoadout(cell, win) }),
    chanceColumn("Its chance", (/** @type {Answer} */ { win, margin }) => [win?.chance, margin]),
    chanceColumn("Best chance, with no win", (/** @type {Answer} */ { best, margin }) => [best?.chance, margin]),
    answers("Basis", ({ basis }) => (isExact && setup.hasLosses ? null : basis), {}),
    answers("Nothing wins under", ({ floor }) => floor),
    budgetStat ? statColumn(budgetStat, "Budget") : answers("Budget", ({ budget }) => budget),
    { title: `Lowest level that wins${setup.budget === null ? "" : " within the budget"}${isLive ? ", as saved" : ""}`, value: ({ index }) => data.lowestLevels[index], number: grouped },
    { title: "Met at level", value: ({ fight, after }) => level ?? (setup.playerAxes.some(({ usual }) => usual === null) ? (fight.level ?? after?.level) : null), number: grouped },
    ...(hasFoes ? foeColumns.map(raw) : setup.bossStats.filter((stat) => stat !== budgetStat).map((stat) => raw(statColumn(stat)))),
    ...ownStats.map((stat) => raw(fieldColumn(`player ${stat}`, (/** @type {Boss} */ { fight }) => playerField(setup, fight, stat), isLive))),
    chanceColumn("Best chance within the budget", (/** @type {Answer} */ { bestBuy, margin }) => [setup.hasChance ? bestBuy?.chance : null, margin]),
    answers("Most hp that the budget beats", ({ budgetMaxHp }) => budgetMaxHp),
    answers("Dearest loss", ({ loss }) => loss?.cost),
    { title: "Not modelled", value: ({ fight }) => fight.leftOut, isLong: true },
  ];
  showNeeds(data, bosses, columns[0]);
  showTable("bosses", bosses, setup.rosterSize, columns, (line, { index }) => (line.dataset.boss = String(index)));
}

/** @param {Data} data */
function showFoes({ setup, edition }) {
  const foes = setup.foes.map((foe) => ({ key: foe.name, foe }));
  /** @type {Column<(typeof foes)[number]>[]} */
  const stats = setup.bossStats.map((stat, index) => ({ ...fieldColumn(stat, ({ foe }) => bossField(setup, foe, stat), edition !== null), isRaw: index > 0 && setup.bossStats.length > MOST_PLAIN_STATS }));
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
    { title: "For", value: ({ item }) => item.wearers?.join(", ") },
    fieldColumn("Price", ({ item }) => itemField(item.name, "cost", item.cost), isLive),
    verdicts("Verdict", (item) => item.verdict, { anyWord: "Any verdict", isKept: isLive }),
    { title: "Lock or ban", value: ({ list }) => list && { require: "locked", ban: "banned" }[list], paint: isLive ? paintToggles : undefined, isKept: isLive },
    ...statColumns,
    verdicts("Best for", (item) => item.bestFor),
    verdicts("Needed for", (item) => item.neededFor),
    verdicts("Break-even price", (item) => item.breakEven),
    verdicts("Basis", (item) => item.basis, {}),
    verdicts("Dominated by", (item) => item.dominatedBy, { isLong: true }),
    verdicts("Doubt", (item) => item.doubt, { isLong: true }),
  ];
  showTable("items", items, setup.shopSize, columns, (line, { list }) => line.classList.toggle("banned", list === "ban"));
}

/** @param {Data} data @param {Question} question */
function showLists(data, { whatIf, fight, picked }) {
  showBosses(data, whatIf);
  const level = whatIf.moved.filter(({ isOfLevels }) => isOfLevels).map(pickedOn)[0];
  showParty(data, level ?? fight.level ?? appraisals.saved.bosses[picked]?.level);
  showFoes(data);
  showItems(data, whatIf);
}
