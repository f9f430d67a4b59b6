// The live page, compared with the command line, on servers that these tests start.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { assertShowsBoss, diceGame, emberfall, openPage, program, rows } from "./harness.js";

async function open(t, flags) {
  const server = spawn(program, ["serve", "--port", "0", "--quiet", ...flags], { stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => server.kill());
  const [url] = String(await once(server.stdout, "data")).match(/http:\S+/);
  return openPage(t, url, (asked) => asked.startsWith(url));
}

test("any stat can be changed, and items locked or banned", async (t) => {
  const page = await open(t, emberfall);
  await page.selectOption("#roster", { label: "Grave Knight" });
  await page.fill("#hp", "250");
  await assertShowsBoss(page, rows("fight", ...emberfall, "--boss", "Grave Knight", "--hp", 250)[0]);
  assert.equal(await page.textContent("#win-cost"), "555 gold");

  await page.fill("#armor", "13.5");
  await page.fill("[id='box-player.hp']", "97");
  await page.fill("#box-budget", "20 * b.damage");
  const flags = [...emberfall, "--hp", 250, "--damage", 20, "--armor", 13.5, "--budget", "20 * b.damage"];
  flags.push("--player-hp", 97, "--player-damage", 6, "--player-armor", 2);
  const [free] = rows("fight", ...flags);
  await assertShowsBoss(page, free);

  const [banned, locked] = [free.min_win_loadout.split(" | ")[0], free.max_loss_loadout.split(" | ").at(-1)];
  for (const [item, button] of [[banned, "#ban"], [locked, "#require"]]) {
    await page.selectOption("#item-choice", item);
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
  await page.getByText('"sure" is not a confidence').waitFor();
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
