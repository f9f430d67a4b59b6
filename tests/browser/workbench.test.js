// The live page's what-ifs, compared with `--set`, `--patch` and `tune`.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { assertShowsBoss, cell, column, emberfall, folder, isInView, openLive, pick, plain, row, rows, rowsOfCommand, run, settled, write } from "./harness.js";

const edit = (page, table, name, title, value) => cell(page, table, name, title).locator("input").fill(String(value));
const fromTo = (before, after) => (before === after ? after : `${before} to ${after}`);

async function assertShowsEffects(page, game, changes) {
  await settled(page);
  const [saved, changed] = [[], changes].map((flags) => rows("sweep", "bosses", ...game, ...flags).map((row) => row.min_win_cost?.toLocaleString("en") ?? "no win"));
  assert.deepEqual(await column(page, "bosses", "Cheapest win"), changed.map((cost, index) => fromTo(saved[index], cost).replace(/^no win$/, "")));
  const [old, fresh] = [[], changes].map((flags) => new Map(rows("items", ...game, ...flags).map((row) => [row.item, row.verdict])));
  assert.deepEqual(await column(page, "items", "Verdict"), [...old].map(([item, verdict]) => (fresh.has(item) ? fromTo(verdict, fresh.get(item)) : "")));
  assert.notDeepEqual(saved, changed);
}

test("edits in the tables show their effect on every boss and item, and leave as a patch or a command", async (t) => {
  const page = await openLive(t, emberfall);
  await pick(page, "Grave Knight");
  await edit(page, "items", "Sabre", "Price", "1,500");
  await edit(page, "items", "Troll Heart", "hp", -5);
  await edit(page, "bosses", "Hex Witch", "damage", 30);
  await edit(page, "bosses", "Mud Crab", "player hp", 33);
  const sets = ["Sabre.cost=1500", "Troll Heart.hp=-5", "Hex Witch.damage=30", "Mud Crab.player_hp=33"].flatMap((set) => ["--set", set]);
  await assertShowsEffects(page, emberfall, sets);
  const [before, after] = [[], sets].map((flags) => rows("fight", ...emberfall, ...flags, "--boss", "Grave Knight")[0]);
  assert.equal(await plain(page, "glance"), `Grave Knight: ${before.min_win_cost} to ${after.min_win_cost} gold`);
  assert.match(await page.innerText("#item-effects"), /Sabre: \S+ to dead/);

  await pick(page, "Hex Witch");
  await assertShowsBoss(page, rows("fight", ...emberfall, ...sets, "--boss", "Hex Witch")[0]);
  await assertShowsBoss(page, (await rowsOfCommand(page, "command"))[0]);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  await download.saveAs(join(folder, "what-if.csv"));
  assert.deepEqual(rows("sweep", "bosses", ...emberfall, "--patch", join(folder, "what-if.csv")), rows("sweep", "bosses", ...emberfall, ...sets));

  await row(page, "items", "Short Sword").getByLabel("Ban").click();
  await assertShowsEffects(page, emberfall, [...sets, "--ban", "Short Sword"]);
  assert.deepEqual(await rowsOfCommand(page, "what-if-command"), rows("sweep", "bosses", ...emberfall, ...sets, "--ban", "Short Sword"));
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.click("#what-if-command + .copy");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), await page.textContent("#what-if-command"));
});

test("a changed value is marked and can be reset, and Back undoes one edit at a time", async (t) => {
  const page = await openLive(t, emberfall);
  const price = cell(page, "items", "Sabre", "Price");
  await price.locator("input").selectText();
  await page.keyboard.type("250");
  await page.fill("#hp", "99");
  assert.equal(await price.locator(".changed .reset").innerText(), "↺ 110");
  const values = async () => [await price.locator("input").inputValue(), await page.inputValue("#hp")];
  await price.locator(".reset").click();
  const seen = [await values()];
  // A click, like a timer, writes the address, and this one comes after Back has moved and before the page is told.
  await page.evaluate(() => addEventListener("popstate", () => document.body.click()));
  for (let step = 0; step < 3; step++) {
    await page.evaluate(() => new Promise((resume) => (addEventListener("hashchange", resume), history.back())));
    seen.push(await values());
  }
  assert.deepEqual(seen, [["110", "99"], ["250", "99"], ["250", "70"], ["110", "70"]]);
  assert.equal(await page.locator(".changed").count(), 0);
});

test("one button tunes the roster, as the command does", async (t) => {
  const page = await openLive(t, emberfall);
  await page.fill("#tune-share", "80");
  await page.click("#tune");
  await page.locator("#tune-notes", { hasText: "Fitted" }).waitFor();
  await assertShowsEffects(page, emberfall, ["--patch", write("tuned.csv", run("tune", ...emberfall, "--share", 0.8))]);
  await page.goBack();
  await page.waitForFunction(() => document.querySelectorAll(".chip").length === 0);
});

test("the page tells why a loadout wins as fight does, and judges one picked by hand", async (t) => {
  const page = await openLive(t, emberfall);
  await pick(page, "Grave Knight");
  const assertTells = async (loadout) => {
    await settled(page);
    assert.equal(await page.inputValue("#loadout"), loadout);
    const told = run("fight", ...emberfall, "--boss", "Grave Knight", "--loadout", loadout);
    assert.equal(await page.textContent("#story"), told.slice(told.indexOf("\n\n")).trim());
  };
  await assertTells(rows("fight", ...emberfall, "--boss", "Grave Knight")[0].min_win_loadout);
  await page.fill("#loadout", "Rusty Knife");
  for (const label of ["charm: Troll Heart", "weapon: Sabre"]) await page.selectOption("#loadout-add", { label });
  await assertTells("Troll Heart | Sabre");
  assert.equal((await rowsOfCommand(page, "why-command"))[0].cost, 280);
  await page.fill("#loadout", "Troll Heart");
  await page.locator("#loadout-note", { hasText: "weapon" }).waitFor();
  assert.ok(await page.isHidden("#story"));
});

test("the game's own player is changed for every boss, and names that clash or look like formulas stay names", async (t) => {
  const shop = write("clash-shop.csv", "slot,name,cost,damage\nweapon,Imp,5,4\nweapon,=Mr. O'Hara's,20,9\n");
  const game = ["--shop", shop, "--bosses", write("clash.csv", "name,hp,damage,armor\nImp,30,9,0\nOgre,90,9,0\n")];
  const page = await openLive(t, game);
  await page.fill("[id='box-player.hp']", "40");
  await edit(page, "items", "Imp", "Price", 7);
  await edit(page, "items", "=Mr. O'Hara's", "Price", 21);
  const sets = ["--player-hp", 40, "--set", "item:Imp.cost=7", "--set", "=Mr. O'Hara's.cost=21"];
  await assertShowsEffects(page, game, sets);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  const expected = rows("sweep", "bosses", ...game, ...sets);
  await download.saveAs(join(folder, "clash-patch.csv"));
  assert.deepEqual(rows("sweep", "bosses", ...game, "--patch", join(folder, "clash-patch.csv")), expected);
  assert.deepEqual(await rowsOfCommand(page, "what-if-command"), expected);
});

test("a chip that is removed hands on the focus", async (t) => {
  const page = await openLive(t, emberfall);
  for (const name of ["Sabre", "Troll Heart"]) await row(page, "items", name).getByLabel("Ban").click();
  await page.focus(".chip");
  await page.keyboard.press("Enter");
  assert.equal(await page.innerText(":focus"), "Banned: Troll Heart ×");
  await page.keyboard.press("Enter");
  assert.equal(await page.getAttribute(":focus", "id"), "item-choice");
  assert.ok(await isInView(page.locator(":focus")));
});
