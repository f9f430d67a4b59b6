// The page's planner, compared with `lootsweep plan`. LOOTSWEEP names the program.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { runInThisContext } from "node:vm";

const project = resolve(import.meta.dirname, "../..");
const program = process.env.LOOTSWEEP ?? join(project, "target/debug/lootsweep");
const planPotions = runInThisContext(`${readFileSync(join(project, "src/report/page/scripts/potions/planner.js"), "utf8")}\nplanPotions`);
const classic = ["3", "5", "10", "20", "25"];

/** Whole numbers from 0 to `most`, the same on every run. */
function seeded(seed) {
  return (most) => {
    seed = (seed * 48271) % 2147483647;
    return seed % (most + 1);
  };
}

function commandLinePlan(table, counts, minimize) {
  const colors = counts.map((_, color) => `c${color}`);
  const flags = ["--colors", colors.join(), "--table", table.join(), ...(minimize ? ["--minimize"] : [])];
  const text = execFileSync(program, ["plan", counts.join(), ...flags], { encoding: "utf8" });
  const attacks = [...text.matchAll(/^ +(\d+)x (c\d+(?: \+ c\d+)*)/gm)].map(([, times, names]) => ({
    times: Number(times),
    colors: names.split(" + ").map((name) => colors.indexOf(name)),
  }));
  const [, total, gain, greedy] = text.match(/^Total \w+: ([\d.]+)%?\n\w+ over greedy: ([\d.]+) \(.* ([\d.]+)%?\)/m);
  return { total, greedy, gain, attacks };
}

function randomTable(random, length) {
  const values = [
    (size) => `${random(4 * size)}`,
    (size) => `${size - random(1)}`,
    (size) => `${3 * size * size + random(9)}.${random(99)}`,
    (size) => `${size + random(1)}000000000.00000${random(2)}`,
  ];
  const value = values[random(values.length - 1)];
  return Array.from({ length }, (_, index) => value(index + 1));
}

test("plans match the command line's, attack by attack", () => {
  const random = seeded(1);
  for (let round = 0; round < 300; round++) {
    const colors = round % 2 ? 5 : 1 + random(11);
    const most = [3, 12, Math.floor(500 / colors)][random(2)];
    const counts = Array.from({ length: colors }, () => random(most));
    counts[random(colors - 1)] ||= 1;
    const question = [randomTable(random, 1 + random(colors)), counts, random(2) === 0];
    assert.deepEqual(planPotions(...question), commandLinePlan(...question), JSON.stringify(question));
  }
});

test("a hundred of each classic colour is planned", () => {
  const question = [classic, [100, 100, 100, 100, 100], false];
  assert.deepEqual(planPotions(...question), commandLinePlan(...question));
});

test("an empty inventory has no attacks", () => {
  assert.deepEqual(planPotions(classic, [0, 0, 0], true), { total: "0", greedy: "0", gain: "0", attacks: [] });
});

test("an inventory that is too large is given up", () => {
  assert.equal(planPotions(randomTable(seeded(2), 64), new Array(64).fill(100), false), null);
  assert.equal(planPotions(classic, [1e9], false), null);
});
