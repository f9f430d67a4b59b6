// Numbers, values and lists, as people read and type them.
/* exported BOSS, basisInWords, capitalized, roughly, grouped, percent, chanceInWords, oddsInWords, plainNumber, plainStat, meanOf, listInWords, orList, counted, wavesInWords, withoutBackticks */
/* global readData */

/** What the game calls its bosses, such as troops. */
const BOSS = readData(document).setup.noun;

/** @param {string} text */
const capitalized = (text) => text.replace(/^./, (first) => first.toUpperCase());

/** A mean, to one place. @param {string} mean */
const roughly = (mean) => grouped(Number(Number(mean).toFixed(1)));

/** Groups the digits as text, so that nothing is rounded. @param {string | number} number */
const grouped = (number) => String(number).replace(/^-?\d+(?=$|\.)/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));

/** @param {number} count @param {string} one @param {string} [many] */
const counted = (count, one, many = `${one}s`) => `${grouped(count)} ${count === 1 ? one : many}`;

/** Like `a, b and c`. @param {string[]} things */
const listInWords = (things) => new Intl.ListFormat("en-GB").format(things);

/** Like `a, b or c`. @param {string[]} things */
const orList = (things) => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(things);

/** Like `Bat and Bat, then Orc`. @param {string[][]} waves */
const wavesInWords = (waves) => waves.map(listInWords).join(", then ");

/** The program's messages mark names as a terminal's reader expects. @param {string} message */
const withoutBackticks = (message) => message.replace(/`([^`]*)`/g, "“$1”");

/** @param {string} part @param {string} whole */
function percent(part, whole) {
  const share = (100 * Number(part)) / Number(whole);
  if (part === "0") return "0%";
  if (part === whole) return "100%";
  if (share < 0.1) return "under 0.1%";
  return share >= 99.9 ? "over 99.9%" : `${share.toFixed(1)}%`;
}

/** With all of its six places. @param {string} chance */
const chanceInWords = (chance) => `${Number((100 * Number(chance)).toFixed(4))}%`;

/** A fight's chance is rounded or measured, so 0 and 1 may not be certain. @param {string} chance @param {Figure} [margin] Of one that was simulated. */
function oddsInWords(chance, margin) {
  if (!Number(margin)) return ["under 0.0001%", "over 99.9999%"][Number(chance)] ?? chanceInWords(chance);
  const [share, reach] = [100 * Number(chance), Math.ceil(1000 * Number(margin)) / 10];
  if (share < 0.1) return `under ${(0.1 + reach).toFixed(1)}%`;
  return share > 99.9 ? `over ${(99.9 - reach).toFixed(1)}%` : `${share.toFixed(1)}% ± ${reach.toFixed(1)}%`;
}

/** @param {Basis} basis */
const basisInWords = (basis) =>
  ({
    exact: "Exact: every loadout and every roll is accounted for.",
    bounded: "Bounded: each chance is exact, but a better loadout may exist.",
    simulated: "Simulated: the best loadout and play that were found. A chance is within its margin 99 times in 100.",
    none: "Not answered in full: some of it is too large to solve exactly.",
  })[basis];

/** `+007.50` as `7.5`, `1,200` as `1200`, and `0,9` as `0.9`. Anything else is only trimmed. @param {string} typed */
function plainNumber(typed) {
  const text = typed.trim().replace(/[−–]/g, "-");
  const isGrouped = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text);
  const parts = text.replaceAll(",", isGrouped ? "" : ".").match(/^([+-]?)(?=\.?\d)0*(\d*)(?:\.(\d*?)0*)?$/);
  if (!parts) return typed.trim();
  const digits = (parts[2] || "0") + (parts[3] ? `.${parts[3]}` : "");
  return parts[1] === "-" && digits !== "0" ? `-${digits}` : digits;
}

/** A number or a percentage as a plain decimal of at most six places; null if it is neither. @param {string} term */
function plainAmount(term) {
  const number = plainNumber(term.replace(/%$/, ""));
  if (!/^-?\d+(\.\d+)?$/.test(number)) return null;
  const plain = term.endsWith("%") ? plainNumber(Number(`${number}e-2`).toFixed(12)) : number;
  return /\.\d{7}/.test(plain) ? null : plain;
}

/** A stat's value as the program writes it: `D6 + 2 + d6` is `2d6+2`. Null if it is none. @param {string} typed */
function plainStat(typed) {
  const text = typed.trim().toLowerCase().replace(/[−–]/g, "-").replace(/\s*([+%-])\s*/g, "$1");
  const truth = ["no", "yes", "false", "true"].indexOf(text);
  if (truth >= 0) return String(truth % 2);
  /** @type {Map<number, number>} */
  const counts = new Map();
  const amounts = [];
  for (const term of text.split(/(?=[+-])/)) {
    const [, count, sides] = term.match(/^\+?(\d*)d0*([1-9]\d*)$/) ?? [];
    if (sides) counts.set(Number(sides), (counts.get(Number(sides)) ?? 0) + Number(count || 1));
    else amounts.push(plainAmount(term));
  }
  const [amount = "0"] = amounts;
  // `3-5` is a range, not a sum.
  if (amount === null || amounts.length > 1) return null;
  const dice = [...counts].filter(([, count]) => count > 0).sort(([a], [b]) => b - a).map(([sides, count]) => `${count}d${sides}`);
  return [...dice, ...(amount !== "0" || dice.length === 0 ? [amount] : [])].join("+").replace("+-", "-");
}

/** What a stat comes to on average. @param {string} value As `plainStat` writes it. */
function meanOf(value) {
  const means = value.split(/(?=[+-])/).map((term) => {
    const [count, sides] = term.split("d").map(Number);
    return sides === undefined ? count : (count * (sides + 1)) / 2;
  });
  return means.reduce((sum, mean) => sum + mean);
}
