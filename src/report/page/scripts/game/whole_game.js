// The tables about the game as a whole: what each move is worth, and the playthrough.
/* exported showWholeGame */
/* global appraisals, byId, chanceColumn, comparedColumn, element, grouped, judged, rosterCommand, roughly, showChart, showCommand, showTable */

/** @param {string} share */
const inPercent = (share) => `${roughly(String(100 * Number(share)))}%`;

/** The rows that the what-if has, or had, or else the saved ones. @template T @param {(appraisal: Appraisal) => T[] | null | undefined} rowsOf */
const currentRows = (rowsOf) => judged((appraisal) => rowsOf(appraisal) ?? undefined).after ?? [];

function showMoves() {
  const moves = currentRows(({ moves }) => moves).map(({ member, name }) => {
    return { key: `${member}\n${name}`, member, name, ...judged(({ moves }) => moves?.find((move) => move.member === member && move.name === name)) };
  });
  /** @param {MoveWorth} move */
  const worthInWords = ({ worth, margin }) => (worth === null ? "none" : `${inPercent(worth)}${Number(margin) ? ` ± ${inPercent(margin)}` : ""}`);
  /** @param {string} title @param {(move: MoveWorth) => Figure} read @param {Parameters<typeof comparedColumn<MoveWorth>>[2]} [more] */
  const figures = (title, read, more) => comparedColumn(title, read, more);
  /** @type {Column<(typeof moves)[number]>[]} */
  const columns = [
    { title: "Move", value: ({ name }) => name },
    { title: "Member", value: ({ member }) => member, anyWord: "Any member" },
    figures("Verdict", ({ verdict }) => verdict, { anyWord: "Any verdict" }),
    figures("Worth", ({ worth }) => worth, { number: String, inWords: worthInWords, isSame: (before, after) => Math.abs(Number(before.worth) - Number(after.worth)) <= Number(before.margin) + Number(after.margin) }),
    {
      title: "Worth, as a bar",
      value: ({ after }) => after?.worth,
      paint: (cell, { after }) => Object.assign(cell.firstElementChild ?? cell.appendChild(element("meter", { ariaHidden: "true" })), { value: Number(after?.worth) }),
    },
    figures("Most against", ({ against }) => against),
    figures("Uses in a fight", ({ uses }) => uses, { number: roughly }),
    figures("Share of turns", ({ share }) => share, { number: inPercent }),
    figures("Basis", ({ basis }) => basis),
  ];
  showTable("moves", moves, moves.length, columns, () => {});
}

/** @param {Setup} setup */
function showRoute(setup) {
  const legs = currentRows(({ route }) => route?.legs).map(({ area }, place, legs) => {
    const earlier = legs.slice(0, place).filter((leg) => leg.area === area).length;
    return { key: `${area}\n${earlier}`, area, ...judged(({ route }) => route?.legs.filter((leg) => leg.area === area)[earlier]) };
  });
  /** @param {string} title @param {(leg: Leg) => Figure | undefined} read @param {Parameters<typeof comparedColumn<Leg>>[2]} [more] */
  const figures = (title, read, more = { number: grouped }) => comparedColumn(title, read, more);
  /** @type {Column<(typeof legs)[number]>[]} */
  const columns = [
    { title: "Area", value: ({ area }) => area },
    figures("Level", ({ level }) => level),
    figures("Gold", ({ gold }) => gold, { number: roughly }),
    chanceColumn("Survival", (/** @type {Leg} */ { survival }) => survival ?? [null, null]),
    figures("Ends with", ({ boss }) => boss, {}),
    chanceColumn("Chance on arrival", (/** @type {Leg} */ { chance }) => chance ?? [null, null]),
    figures("Extra fights", ({ boss, grind }) => boss && (grind ?? "none is enough")),
    figures("Then holds", ({ loadout }) => loadout, { isLong: true }),
    figures("Basis", ({ basis }) => basis, {}),
  ];
  showTable("playthrough", legs, legs.length, columns, () => {});
  byId("playthrough").hidden = !setup.route;
  const { after: route, isOld } = judged(({ route }) => route ?? undefined);
  showChart("route-chart", appraisals.isChanged ? (route?.chart ?? "") : "");
  byId("route-chart").ariaBusy = String(isOld);
}

/** @param {Data} data @param {WhatIf} whatIf */
function showWholeGame({ setup }, whatIf) {
  showMoves();
  showRoute(setup);
  showCommand("moves-command", rosterCommand(["moves"], setup, whatIf));
  const isEdited = whatIf.edits.some(({ key }) => key === "route");
  showCommand("route-command", rosterCommand(["campaign"], setup, whatIf, isEdited ? [["route", "what-if-route.csv"]] : []));
}
