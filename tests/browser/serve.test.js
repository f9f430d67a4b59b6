// The live page, compared with the command line, on servers that these tests start.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { assertShowsBoss, d20, diceGame, emberfall, openLive as open, pick, pickedName, rows, rowsOfCommand, settled, type } from "./harness.js";

test("any stat can be changed, and items locked or banned", async (t) => {
  const page = await open(t, emberfall);
  await page.selectOption("#roster", { label: "Grave Knight" });
  await page.fill("#hp", "250");
  await assertShowsBoss(page, rows("fight", ...emberfall, "--boss", "Grave Knight", "--hp", 250)[0]);

  await page.fill("#armor", "13.5");
  await page.fill("[id='box-player.hp']", "97");
  await page.fill("#box-budget", "20 * b.damage");
  const flags = [...emberfall, "--hp", 250, "--damage", 20, "--armor", 13.5, "--budget", "20 * b.damage"];
  flags.push("--player-hp", 97, "--player-damage", 6, "--player-armor", 2);
  const [free] = rows("fight", ...flags);
  await assertShowsBoss(page, free);

  const [banned, locked] = [free.min_win_loadout.split(" | ")[0], free.max_loss_loadout.split(" | ").at(-1)];
  for (const [item, button] of [[banned, "#ban"], [locked, "#require"]]) {
    await page.fill("#item-choice", item);
    await page.click(button);
  }
  const [bound] = rows("fight", ...flags, "--ban", banned, "--require", locked);
  assert.notEqual(bound.min_win_cost, free.min_win_cost);
  await assertShowsBoss(page, bound);
  await page.reload();
  await assertShowsBoss(page, bound);
  await page.getByRole("button", { name: `Banned: ${banned}` }).click();
  await assertShowsBoss(page, rows("fight", ...flags, "--require", locked)[0]);
});

test("the confidence and dice can be changed, and a bad value gets no answer", async (t) => {
  const { flags, bosses } = diceGame("live");
  const page = await open(t, [...flags, ...bosses]);
  await page.selectOption("#roster", { label: "Ogre" });
  await page.fill("#box-confidence", "60%");
  await page.fill("[id='box-boss.weapon']", "2d4");
  const [row] = rows("fight", ...flags, ...bosses, "--boss", "Ogre", "--confidence", 0.6, "--boss-stat", "weapon=2d4");
  await assertShowsBoss(page, row);
  await page.waitForSelector("#curve .first-win");
  assert.ok((await page.getAttribute("#curve .first-win", "data-tip")).endsWith(row.min_win_loadout));
  await page.fill("#box-confidence", "sure");
  await page.locator("#box-confidence-note", { hasText: "Type a chance" }).waitFor();
  assert.ok((await page.isHidden("#outcome")) && (await page.isHidden("#curve")));
});

test("the page follows a saved sheet, and keeps the last good view of a broken one", async (t) => {
  const { shop, flags, bosses } = diceGame("saved");
  const [page, text] = [await open(t, [...flags, ...bosses]), readFileSync(shop, "utf8")];
  const rat = () => rows("fight", ...flags, ...bosses, "--boss", "Rat")[0];
  await page.selectOption("#roster", { label: "Rat" });
  await assertShowsBoss(page, rat());

  writeFileSync(shop, text.replace("Club,2", "Cudgel,3"));
  const saved = rat();
  await page.locator("#items td", { hasText: "Cudgel" }).first().waitFor();
  assert.equal(saved.min_win_loadout, "Cudgel");
  await assertShowsBoss(page, saved);

  writeFileSync(shop, text.replace("d8+1", "d8 or so"));
  await page.locator("#trouble", { hasText: "line 3" }).waitFor();
  await page.reload();
  await assertShowsBoss(page, saved);

  writeFileSync(shop, text);
  await page.locator("#items td", { hasText: "Club" }).first().waitFor();
  assert.ok(await page.isHidden("#trouble"));
  await assertShowsBoss(page, rat());
});

test("the page opens on a boss of the roster", async (t) => {
  assert.equal(await pickedName(await open(t, emberfall)), "Cellar Rat");
});

test("a budget rule says when it replaces the boss's own budget", async (t) => {
  const page = await open(t, emberfall);
  assert.equal(await page.getByLabel("budget", { exact: true }).count(), 1);
  await page.fill("#box-budget", "500");
  assert.match(await page.innerText("[id='box-boss.budget-note']"), /^Not used/);
  await page.fill("#box-budget", "2 * b.budget");
  assert.ok(await page.isHidden("[id='box-boss.budget-note']"));
});

test("numbers are read as people type them, or get a note beside their box", async (t) => {
  const [plain, dice] = [await open(t, emberfall), await open(t, d20)];
  assert.equal(await plain.locator("#box-confidence").count(), 0);
  await type(dice, { "box-budget": "1,200", "box-confidence": "0,8" });
  await assertShowsBoss(dice, rows("fight", ...d20, "--boss", "Dock Rat", "--budget", 1200, "--confidence", 0.8)[0]);
  for (const [id, text, note] of [["hp", "1.5", /whole number/], ["damage", "1..5", /Type one value/], ["box-budget", "b.budget +", /budget/], ["armor", "9999999999", /too large/]]) {
    await plain.fill(`#${id}`, text);
    await plain.locator(`#${id}-note`, { hasText: note }).waitFor();
    assert.ok(await plain.isHidden("#outcome"));
    assert.doesNotMatch(await plain.innerText("#try .note:visible") + await plain.innerText("#status"), /`|--\w/);
    await plain.locator(`#${id} ~ .reset`).click();
  }
  await assertShowsBoss(plain, rows("fight", ...emberfall, "--boss", "Cellar Rat")[0]);
});

test("a lock that leaves no loadout names the rule or the chapter", async (t) => {
  const page = await open(t, [...d20, "--require", "Turtle Shell"]);
  assert.match(await page.innerText("#chips"), /Locked from the start: Turtle Shell/);
  await settled(page);
  assert.match(await page.innerText("#win-loadout"), /Turtle Shell is locked, but it goes on sale at chapter 2, and this boss is at chapter 1/);
  await page.fill("[id='box-boss.chapter']", "2");
  await page.fill("#item-choice", "anchor");
  await page.click("#require");
  await settled(page);
  assert.match(await page.innerText("#win-loadout"), /Locking Anchor Maul and Turtle Shell breaks the rule hands <= 2/);
  assert.ok(await page.isHidden("#budget-answer"));
});

test("an emptied budget gets no answer, and the commands work with an empty chapter", async (t) => {
  const page = await open(t, d20);
  await type(page, { "box-budget": "" });
  assert.match(await page.innerText("#box-budget-note"), /^Type a number or a formula/);
  for (const stale of ["#outcome", "#command", "#effects", "[id='box-boss.purse-note']"]) assert.ok(await page.isHidden(stale), stale);
  await page.click("#box-budget ~ .reset");
  for (const boss of ["Dock Rat", "None: set the stats below"]) {
    await pick(page, boss);
    await type(page, { "box-boss.chapter": "" });
    const [row] = await rowsOfCommand(page, "command");
    await assertShowsBoss(page, row);
  }
});

test("a slider's arrow key goes to the nearest step", async (t) => {
  const page = await open(t, emberfall);
  await pick(page, "Bog Lurker");
  const seen = [await page.inputValue("#armor")];
  for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft"]) {
    await page.press("#armor-slider", key);
    seen.push(await page.inputValue("#armor"));
  }
  await page.fill("#armor", "6");
  await page.press("#armor-slider", "ArrowLeft");
  assert.deepEqual([...seen, await page.inputValue("#armor")], ["2", "4", "8", "4", "4"]);
});

test("the budget's sentences say how far off it is", async (t) => {
  const page = await open(t, emberfall);
  await pick(page, "Grave Knight");
  const [{ min_win_cost: cost, budget_max_hp: hp }] = rows("fight", ...emberfall, "--boss", "Grave Knight", "--budget", 400, "--columns", "min_win_cost,budget_max_hp");
  await page.fill("#box-budget", "400");
  await settled(page);
  assert.deepEqual(await page.locator("#budget-answer dd:visible").allTextContents(), [
    "400 gold",
    `${cost - 400} gold short of the cheapest win.`,
    `This budget would be enough if this boss had at most ${hp} hp.`,
  ]);
  await page.fill("#box-budget", "1");
  await settled(page);
  assert.equal(await page.innerText("#budget-reach"), "This budget would not be enough even if this boss had 1 hp.");
});
