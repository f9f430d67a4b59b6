// Headless Chromium and the command line, for tests that hold one against the other.
// LOOTSWEEP and CHROMIUM name the programs. PATIENCE_MS is how long to wait for the page.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const project = resolve(import.meta.dirname, "../..");
export const program = process.env.LOOTSWEEP ?? join(project, "target/debug/lootsweep");
export const folder = mkdtempSync(join(tmpdir(), "lootsweep-"));
/** With fewer slots, since every what-if judges all the items again. */
const fewerSlots = ["head=0..0", "shield=0..0", "charm=0..1"].flatMap((slot) => ["--slot", slot]);
export const emberfall = ["--game", join(project, "examples/emberfall/game.toml"), ...fewerSlots];
export const d20 = ["--game", join(project, "examples/d20/game.toml")];
export const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
});
after(() => browser.close().then(() => rmSync(folder, { recursive: true })));

const captured = { cwd: folder, encoding: "utf8", maxBuffer: 1e8, stdio: "pipe" };
export const run = (...flags) => execFileSync(program, [...flags.map(String), "--quiet"], captured);
export const rows = (...flags) => JSON.parse(run(...flags, "--format", "json"));
export const plain = async (page, id) => (await page.textContent(`#${id}`)).replace(/(?<=\d),(?=\d)/g, "");

/** The rows of a command that the page shows, run by a shell as it stands. */
export async function rowsOfCommand(page, id) {
  const line = `PATH='${dirname(program)}':"$PATH"; ${await page.textContent(`[id="${id}"]`)} --quiet --format json`;
  return JSON.parse(execFileSync("bash", ["-c", line], captured));
}

export function write(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** `save` changes its files as an editor would. */
export function copyOfEmberfall() {
  const copy = mkdtempSync(join(folder, "emberfall"));
  cpSync(dirname(emberfall[1]), copy, { recursive: true });
  const save = (file, from, to) => {
    const text = readFileSync(join(copy, file), "utf8");
    assert.notEqual(text.replace(from, to), text);
    writeFileSync(join(copy, file), text.replace(from, to));
  };
  return { flags: ["--game", join(copy, "game.toml"), ...fewerSlots], save };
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
async function openPage(t, url, isOwn, options = {}) {
  const [page, faults] = [await browser.newPage(options), []];
  page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 120_000));
  page.on("pageerror", (error) => faults.push(error));
  page.on("request", (request) => isOwn(request.url()) || faults.push(request.url()));
  t.after(() => page.close().then(() => assert.deepEqual(faults, [])));
  await page.goto(url);
  return page;
}

const reports = new Map();

/** Opens a report from disk, offline. */
export async function openReport(t, flags, options = {}) {
  if (!reports.has(String(flags))) {
    reports.set(String(flags), mkdtempSync(join(folder, "report-")));
    run("report", "-o", reports.get(String(flags)), ...flags);
  }
  const out = reports.get(String(flags));
  const isOwn = (url) => url.startsWith(pathToFileURL(out).href);
  const page = await openPage(t, pathToFileURL(join(out, "index.html")).href, isOwn, { offline: true, ...options });
  const links = await page.locator("a[href]").evaluateAll((links) => links.map((link) => link.getAttribute("href")));
  for (const link of links) assert.ok(existsSync(join(out, link)), link);
  return page;
}

export async function startServer(t, flags, port = 0) {
  const server = spawn(program, ["serve", "--port", port, "--quiet", ...flags].map(String), { stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => server.kill());
  const [url] = String(await once(server.stdout, "data")).match(/http:\S+/);
  return { url, stop: () => server.kill() && once(server, "exit") };
}

export const visit = (t, url, options) => openPage(t, url, (asked) => asked.startsWith(url.split("#")[0]), options);
export const openLive = async (t, flags, options) => visit(t, (await startServer(t, flags)).url, options);

/** Until every answer that was asked for has come. */
export const settled = (page) =>
  page.waitForFunction(() => document.getElementById("progress").hidden && !document.querySelector("#try [aria-busy='true']:not([hidden], [hidden] *)"));

/** Until the picked fight is answered and told, which the rest of the game need not be. */
export const told = (page) => page.waitForFunction(() => !document.querySelector("#try [aria-busy='true']:not([hidden], [hidden] *)"));

export const bothPages = async (t, flags, options) => [await openReport(t, flags, options), await openLive(t, flags, options)];
export const back = (page) => page.evaluate(() => new Promise((resume) => (addEventListener("hashchange", resume), history.back())));

/** Returns the saved file's path. */
export async function downloadPatch(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  await download.saveAs(join(folder, name));
  return join(folder, name);
}

export const pick = (page, label) => page.selectOption("#roster", { label });
export const pickedName = (page) => page.locator("#roster option:checked").textContent();
export const row = (page, table, name) => page.locator(`#${table} tbody tr`).filter({ has: page.locator("td:first-child", { hasText: new RegExp(`^${name}$`) }) });
export const cell = (page, table, name, title) => row(page, table, name).locator(`td[data-key="${title}"]`);
export const column = (page, table, title) => page.locator(`#${table} td[data-key="${title}"]`).allTextContents();

export async function type(page, values) {
  for (const [id, value] of Object.entries(values)) await page.fill(`[id="${id}"]`, String(value));
  await page.keyboard.press("Tab");
  for (const [id, value] of Object.entries(values)) assert.equal(await page.inputValue(`[id="${id}"]`), String(value));
}

/** Whether the whole of an element is in the window, with nothing over its middle. */
export const isInView = (locator) =>
  locator.evaluate((inner) => {
    const { left, right, top, bottom } = inner.getBoundingClientRect();
    const over = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    const isClear = inner.contains(over) || getComputedStyle(inner).pointerEvents === "none";
    return bottom > top && top >= -1 && left >= -1 && bottom <= innerHeight + 1 && right <= innerWidth + 1 && isClear;
  });

export async function assertShowsBoss(page, row) {
  await page.waitForFunction(() => document.getElementById("status").textContent !== "Working…");
  assert.ok(await page.isVisible("#outcome"), await page.textContent("#status"));
  for (const [side, column] of [["win", "min_win"], ["loss", "max_loss"]]) {
    const [cost, chance] = [row[`${column}_cost`], row[`${column}_chance`] ?? null];
    assert.equal(await plain(page, `${side}-cost`), cost === null ? "None" : `${cost} gold`);
    if (cost !== null) assert.equal(await page.textContent(`#${side}-loadout`), row[`${column}_loadout`]);
    const shown = (await plain(page, `${side}-chance`)).replace("over 99.9999", "100").replace("under 0.0001", "0").match(/[\d.]+/);
    assert.equal(shown && Math.round(shown[0] * 1e4), chance === null ? null : Math.round(chance * 1e6));
  }
  if (row.budget !== undefined) assert.equal(parseFloat(await plain(page, "budget-value")), row.budget);
  if (row.wins === null) return assert.equal(await page.textContent("#share"), "Not counted");
  const total = row.wins + row.losses;
  assert.equal(await plain(page, "wins"), `${row.wins} of ${total}`);
  assert.ok(Math.abs((await plain(page, "share")).match(/[\d.]+/)[0] - (100 * row.wins) / total) <= 0.1);
}
