// The report's page in headless Chromium, compared with the command line.
// LOOTSWEEP and CHROMIUM name the programs; SCREENSHOTS names a folder to save pictures in.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const project = resolve(import.meta.dirname, "../..");
const program = process.env.LOOTSWEEP ?? join(project, "target/debug/lootsweep");
const folder = mkdtempSync(join(tmpdir(), "lootsweep-"));
const emberfall = ["--game", join(project, "examples/emberfall/game.toml")];
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
});
after(() => browser.close().then(() => rmSync(folder, { recursive: true })));

const run = (...flags) => execFileSync(program, [...flags.map(String), "--quiet"], { encoding: "utf8", maxBuffer: 1e8 });
const rows = (...flags) => JSON.parse(run(...flags, "--format", "json"));
const plain = async (page, id) => (await page.textContent(`#${id}`)).replace(/(?<=\d),(?=\d)/g, "");

/** Opens a new report from disk. Any script error or request for another file fails the test. */
async function open(t, flags, options = {}) {
  const out = mkdtempSync(join(folder, "report-"));
  run("report", "-o", out, ...flags);
  const page = await browser.newPage({ offline: true, ...options });
  const [url, faults] = [pathToFileURL(join(out, "index.html")).href, []];
  page.on("pageerror", (error) => faults.push(error));
  page.on("request", (request) => request.url() === url || faults.push(request.url()));
  t.after(() => page.close().then(() => assert.deepEqual(faults, [])));
  await page.goto(url);
  for (const link of await page.locator("a").all()) assert.ok(existsSync(join(out, await link.getAttribute("href"))));
  return page;
}

async function assertShowsBoss(page, row) {
  for (const [side, column] of [["win", "min_win"], ["loss", "max_loss"]]) {
    const cost = row[`${column}_cost`];
    assert.equal(await plain(page, `${side}-cost`), cost === null ? "None" : `${cost} gold`);
    if (cost !== null) assert.equal(await page.textContent(`#${side}-loadout`), row[`${column}_loadout`]);
  }
  const total = row.wins + row.losses;
  assert.equal(await plain(page, "wins"), `${row.wins} of ${total}`);
  assert.ok(Math.abs((await plain(page, "share")).match(/[\d.]+/)[0] - (100 * row.wins) / total) <= 0.1);
}

async function assertShowsPlan(page, counts, flags = []) {
  const [row] = rows("plan", ...counts, ...flags);
  const attacks = await page.locator("#attacks li").evaluateAll((lines) =>
    lines.map((line) => `${parseInt(line.textContent)}x ${[...line.querySelectorAll(".potion")].map((name) => name.textContent).join("+")}`),
  );
  assert.equal(attacks.join(" | "), row.plan ?? "");
  assert.equal(await page.isVisible("#empty"), row.potions === 0);
  assert.equal(await plain(page, "total"), `${row.damage}%`);
  assert.equal(await plain(page, "gain"), String(row.damage - row.greedy_damage));
}

test("the boss explorer agrees with the sweep", async (t) => {
  for (const ranges of [[], ["--hp", "3,50..900:7,2000", "--damage", "-1,9,30", "--armor", "0..8:4", "--potion-price", "2.5"]]) {
    const [page, all] = [await open(t, ranges), rows("sweep", "bosses", ...ranges)];
    for (const row of all.filter((_, index) => index % Math.ceil(all.length / 23) === 0).concat(all.at(-1))) {
      for (const stat of ["hp", "damage", "armor"]) await page.fill(`#${stat}`, String(row[`boss_${stat}`]));
      await assertShowsBoss(page, row);
    }
  }
});

test("the roster agrees with the sweep, and a slider leaves it", async (t) => {
  const page = await open(t, emberfall);
  for (const row of rows("sweep", "bosses", ...emberfall)) {
    await page.selectOption("#roster", { label: row.boss });
    await assertShowsBoss(page, row);
  }
  await page.press("#hp-slider", "Home");
  assert.equal(await page.inputValue("#roster"), "");
  await assertShowsBoss(page, rows("fight", ...emberfall, "--hp", 10, "--damage", 44, "--armor", 24)[0]);
});

test("the potion explorer agrees with plan", async (t) => {
  const page = await open(t, []);
  for (const counts of [[1, 2, 1, 2, 2], [0, 0, 0, 0, 0], [0, 10, 3, 7, 7], [4, 9, 5, 10, 8], [10, 10, 10, 10, 10]]) {
    for (const [color, count] of counts.entries()) await page.fill(`#count-${color}`, String(count));
    await assertShowsPlan(page, counts);
  }
  await page.getByLabel("One less blue").click();
  await page.fill("#count-0", "99");
  await assertShowsPlan(page, [10, 9, 10, 10, 10]);
});

test("the keyboard alone works both explorers", async (t) => {
  const page = await open(t, []);
  for (const key of ["Tab", "End", "ArrowLeft", "Tab", "Tab", "End", "Tab", "Tab", "Home", "Tab", "Tab", "Enter", "Space", "Enter"]) {
    await page.keyboard.press(key);
  }
  await assertShowsBoss(page, rows("fight", "--hp", 149, "--damage", 12, "--armor", 0)[0]);
  await assertShowsPlan(page, [0, 2, 2, 1, 1]);
});

test("it fits a phone, in light and dark", async (t) => {
  const backgrounds = new Set();
  for (const colorScheme of ["light", "dark"]) {
    for (const width of [360, 1280]) {
      const page = await open(t, emberfall, { colorScheme, viewport: { width, height: 800 } });
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
      backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
      backgrounds.add(await page.evaluate(() => `chart ${getComputedStyle(document.querySelector("svg > rect")).fill}`));
      if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${colorScheme}-${width}.png`), fullPage: true });
    }
  }
  assert.equal(backgrounds.size, 4);
});

test("names from files stay text", async (t) => {
  const name = "</script><!--<img src=x>&amp;";
  const [shop, roster] = [join(folder, "shop.csv"), join(folder, "roster.csv")];
  writeFileSync(shop, `slot,name,cost,damage\nweapon,${name},1,9\n`);
  writeFileSync(roster, `name,hp,damage,armor\n${name},5,1,0\n`);
  const page = await open(t, ["--shop", shop, "--bosses", roster, "--colors", `${name},b`]);
  await page.selectOption("#roster", { label: name });
  assert.equal(await page.textContent("#win-loadout"), name);
  assert.equal(await page.locator("img").count(), 0);
  await assertShowsPlan(page, [2, 2], ["--colors", `${name},b`]);
});
