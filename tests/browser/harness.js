// Headless Chromium and the command line, for tests that hold one against the other.
// LOOTSWEEP and CHROMIUM name the programs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

const project = resolve(import.meta.dirname, "../..");
export const program = process.env.LOOTSWEEP ?? join(project, "target/debug/lootsweep");
export const folder = mkdtempSync(join(tmpdir(), "lootsweep-"));
export const emberfall = ["--game", join(project, "examples/emberfall/game.toml")];
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
});
after(() => browser.close().then(() => rmSync(folder, { recursive: true })));

export const run = (...flags) => execFileSync(program, [...flags.map(String), "--quiet"], { encoding: "utf8", maxBuffer: 1e8 });
export const rows = (...flags) => JSON.parse(run(...flags, "--format", "json"));
export const plain = async (page, id) => (await page.textContent(`#${id}`)).replace(/(?<=\d),(?=\d)/g, "");

/** The rows of a command that the page shows, run by a shell as it stands. */
export async function rowsOfCommand(page, id) {
  const line = `PATH='${dirname(program)}':"$PATH"; ${await page.textContent(`#${id}`)} --quiet --format json`;
  return JSON.parse(execFileSync("bash", ["-c", line], { encoding: "utf8" }));
}

export function write(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** A game with dice, a stat of its own, a limit, stages and a budget. */
export function diceGame(name) {
  const shop = write(
    `${name}-shop.csv`,
    "slot,name,cost,weapon,ac,hands,chapter\nweapon,Club,2,d4,0,1,1\nweapon,Sword,15,d8+1,0,1,1\nweapon,Maul,40,2d6+2,0,2,2\n" +
      "shield,Buckler,6,0,2,1,1\nshield,Tower,30,0,5,1,2\n",
  );
  const roster = write(
    `${name}-roster.csv`,
    "name,hp,weapon,ac,chapter,purse,player_hp\nRat,3,d2,2,1,90,30\nWolf,18,d6,8,1,12,30\nOgre,30,d8+1,9,2,60,70\nWolf,300,2d6,14,2,70,45\n",
  );
  const rules = ["--hit", "if(d20 > b.ac, a.weapon, 0)", "--allow", "hands <= 2", "--stage", "chapter", "--budget", "b.purse"];
  return { shop, roster, flags: ["--shop", shop, ...rules], bosses: ["--bosses", roster] };
}

/** Any script error, or a request for an address that `isOwn` refuses, fails the test. */
export async function openPage(t, url, isOwn, options = {}) {
  const [page, faults] = [await browser.newPage(options), []];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => faults.push(error));
  page.on("request", (request) => isOwn(request.url()) || faults.push(request.url()));
  t.after(() => page.close().then(() => assert.deepEqual(faults, [])));
  await page.goto(url);
  return page;
}

export async function assertShowsBoss(page, row) {
  await page.waitForFunction(() => document.getElementById("status").textContent !== "Working…");
  assert.ok(await page.isVisible("#outcome"), await page.textContent("#status"));
  for (const [side, column] of [["win", "min_win"], ["loss", "max_loss"]]) {
    const [cost, chance] = [row[`${column}_cost`], row[`${column}_chance`] ?? null];
    assert.equal(await plain(page, `${side}-cost`), cost === null ? "None" : `${cost} gold`);
    if (cost !== null) assert.equal(await page.textContent(`#${side}-loadout`), row[`${column}_loadout`]);
    const shown = (await plain(page, `${side}-chance`)).match(/[\d.]+/);
    assert.equal(shown && Math.round(shown[0] * 1e4), chance === null ? null : Math.round(chance * 1e6));
  }
  if (row.budget !== undefined) assert.equal(parseFloat(await plain(page, "budget-value")), row.budget);
  if (row.wins === null) return assert.equal(await page.textContent("#share"), "Not counted");
  const total = row.wins + row.losses;
  assert.equal(await plain(page, "wins"), `${row.wins} of ${total}`);
  assert.ok(Math.abs((await plain(page, "share")).match(/[\d.]+/)[0] - (100 * row.wins) / total) <= 0.1);
}
