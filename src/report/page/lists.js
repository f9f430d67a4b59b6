// The tables of the roster and of the shop.
/* exported showLists */
/* global byId, chanceInWords, element, grouped, pickBoss, readAnswer, rosterLabels, showTable, toMillionths */

/** As findings.rs has it: a win is next to nothing when the budget is this many times its cost. */
const TRIFLE = 10n;

/** @param {Answer} answer */
function bossVerdict({ win, loss, budget }) {
  if (!win) return loss ? "no win" : "no legal loadout";
  if (budget !== null) {
    const [cost, purse] = [win.cost, budget].map(toMillionths);
    if (cost > purse) return "cannot be afforded";
    if (purse > 0n && cost * TRIFLE <= purse) return "next to nothing";
  }
  return loss ? "can be beaten" : "anything wins";
}

/** @param {Data} data @param {() => void} onPick */
function showLists({ setup, held }, onPick) {
  const labels = rosterLabels(setup);
  const bosses = held ? held.roster.map(({ own }, index) => ({ ...setup.roster[index], ...readAnswer(held.book, own), label: labels[index] })) : [];
  /** @typedef {(typeof bosses)[number]} Boss */
  /** @param {Boss} boss @param {string} text */
  const picker = ({ label }, text) => {
    const onclick = () => {
      pickBoss(label);
      onPick();
      byId("try").scrollIntoView();
    };
    return element("button", { type: "button", onclick }, text);
  };
  /** @type {Column<Boss>[]} */
  const bossColumns = [
    { title: "Boss", value: (boss) => boss.label, node: picker },
    { title: "Verdict", value: bossVerdict },
    ...setup.bossStats.map((title, index) => ({ title, value: (/** @type {Boss} */ { boss }) => boss[index], number: grouped })),
    { title: "Cheapest win", value: ({ win }) => win?.cost, number: grouped },
    { title: "Its chance", value: ({ win }) => win?.chance, number: chanceInWords },
    { title: "Budget", value: ({ budget }) => budget, number: grouped },
    { title: "Chance on budget", value: ({ bestBuy }) => (setup.hasChance ? bestBuy?.chance : null), number: chanceInWords },
    { title: "Hp that the budget beats", value: ({ budgetMaxHp }) => budgetMaxHp, number: grouped },
    { title: "Dearest loss", value: ({ loss }) => loss?.cost, number: grouped },
    { title: "Winning loadout", value: ({ win }) => win?.name, isLong: true },
  ];
  showTable("bosses", bosses, setup.rosterSize, bossColumns, (line, index) => (line.dataset.boss = String(index)));

  showTable("items", held?.items ?? [], held?.shopSize ?? 0, [
    { title: "Item", value: (item) => item.name },
    { title: "Slot", value: (item) => item.slot },
    { title: "Price", value: (item) => item.cost, number: grouped },
    { title: "Gives", value: (item) => item.gives },
    { title: "Verdict", value: (item) => item.verdict },
    { title: "Best for", value: (item) => item.bestFor, number: grouped },
    { title: "Needed for", value: (item) => item.neededFor, number: grouped },
    { title: "Break-even price", value: (item) => item.breakEven, number: grouped },
    { title: "Dominated by", value: (item) => item.dominatedBy, isLong: true },
    { title: "Doubt", value: (item) => item.doubt, isLong: true },
  ]);
}
