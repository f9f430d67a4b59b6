// The live page's what-ifs, compared with `--set`, `--patch` and `tune`.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertShowsBoss, back, cell, column, downloadPatch, emberfall, isInView, openLive, pick, plain, row, rows, rowsOfCommand, run, settled, write } from "./harness.js";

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
  for (const table of ["bosses", "items"]) await page.click(`#${table}-stats`);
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
  assert.deepEqual(rows("sweep", "bosses", ...emberfall, "--patch", await downloadPatch(page, "what-if.csv")), rows("sweep", "bosses", ...emberfall, ...sets));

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
    await back(page);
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
  await page.click("#tune");
  await page.locator("#tune-notes", { hasText: "Nothing was changed" }).waitFor();
  await back(page);
  assert.deepEqual([await page.locator(".chip").count(), await page.textContent("#tune-notes")], [0, ""]);
  await page.reload();
  assert.equal(await page.inputValue("#tune-share"), "80");
});

test("a thousand bosses are tuned, and their patch is saved", async (t) => {
  const bosses = Array.from({ length: 1000 }, (_, boss) => `A boss with a long name ${boss},${20 + (boss % 50)},${5 + (boss % 4)},1`);
  const game = ["--bosses", write("thousand.csv", ["name,hp,damage,armor", ...bosses].join("\n")), "--budget", 100, "--hp", 9, "--damage", 9, "--armor", 1];
  const [page, roster] = [await openLive(t, game), game.slice(0, 4)];
  await page.click("#tune");
  await page.locator("#tune-notes", { hasText: "Fitted 1,000 bosses" }).waitFor();
  await settled(page);
  assert.match(await page.textContent("#to-effects"), /^1,000 bosses/);
  assert.match(await page.textContent("#what-if-command"), /--patch what-if.csv$/);
  const tuned = rows("sweep", "bosses", ...roster, "--patch", write("tuned-thousand.csv", run("tune", ...roster)));
  assert.deepEqual(rows("sweep", "bosses", ...roster, "--patch", await downloadPatch(page, "thousand-patch.csv")), tuned);
});

test("a picked level is a chip, before and after are both at it, and the patch carries it", async (t) => {
  const levels = write("tuned-levels.csv", "level,hp,damage\n1,40,0\n2,70,1\n3,100,2\n");
  const game = ["--levels", levels, "--bosses", write("tuned-bosses.csv", "name,hp,damage,armor,player_level\nImp,60,8,2,1\nOgre,100,9,3,2\n"), "--budget", 100];
  const [page, atLevel] = [await openLive(t, game), [...game, "--level", 3]];
  await page.selectOption("#at-level", "3");
  await pick(page, "Ogre");
  await row(page, "items", "Longsword").getByLabel("Ban").click();
  await assertShowsEffects(page, atLevel, ["--ban", "Longsword"]);
  const [before, after] = [[], ["--ban", "Longsword"]].map((ban) => rows("fight", ...atLevel, "--boss", "Ogre", ...ban)[0].min_win_cost);
  assert.equal(await page.textContent("#glance"), `Ogre at level 3: ${before} to ${after} gold`);
  assert.equal(await page.locator("#bosses th", { hasText: "Lowest level that wins within the budget" }).count(), 1);
  await page.fill("#loadout", "Longsword");
  await page.locator("#loadout-note", { hasText: "is banned" }).waitFor();
  await page.getByRole("button", { name: "Banned: Longsword" }).click();

  await page.click("#tune");
  await page.locator("#tune-notes", { hasText: "Fitted 2" }).waitFor();
  assert.deepEqual(rows("sweep", "bosses", ...game, "--patch", await downloadPatch(page, "level-patch.csv")), await rowsOfCommand(page, "what-if-command"));
  await page.getByRole("button", { name: "Every fight at level 3" }).click();
  assert.match(await page.textContent("#glance"), /^Ogre at level 2/);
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
  for (const label of ["charm: Troll Heart", "weapon: Sabre"]) await page.selectOption("#loadout-item", { label }).then(() => page.click("#loadout-add"));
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
  const expected = rows("sweep", "bosses", ...game, ...sets);
  assert.deepEqual(rows("sweep", "bosses", ...game, "--patch", await downloadPatch(page, "clash-patch.csv")), expected);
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
