// Battles and encounters on both pages, compared with `fight` and `tactics`.
import assert from "node:assert/strict";
import { test } from "node:test";
import { column, openLive, openReport, pick, plain, rows, rowsOfCommand, run, settled, write } from "./harness.js";

const shop = write("battle-shop.csv", "slot,name,cost,damage,salves\nweapon,Pike,10,2,\nweapon,Maul,90,5,\nbag,Salve,6,,1\n");
const roster = write("battle-roster.csv", "name,hp,damage\nBat,6,2\nOrc,24,4\nTitan,39,30\n");
const moves = write("battle-moves.toml", '[[moves]]\nname = "Attack"\n\n[[moves]]\nname = "Mend"\nuses = { salves = 1 }\neffect = "a.hp += 12"\n');
const rules = ["--moves", moves, "--hit", "chance(0.8) * (a.damage + 1)", "--player-hp", 20];
const game = ["--shop", shop, "--slot", "bag=0..3", "--repeat", "bag", "--bosses", roster, ...rules];
const bothPages = async (t, flags) => [await openReport(t, flags), await openLive(t, flags)];

/** The picture must have a cell for each pair of hp in the plan, with the move of its best chance. */
async function assertShowsPlan(page, plan) {
  await settled(page);
  const tips = await page.locator("#tactics-chart rect").evaluateAll((cells) => cells.map((cell) => cell.dataset.tip));
  const shown = tips.map((tip) => tip.match(/^Player (\d+) hp, boss (\d+) hp.*: (\w+), and a ([\d.]+)% chance/).slice(1).join());
  const best = new Map();
  for (const row of plan) {
    const key = `${row.player_hp},${row.boss_hp}`;
    if (!(best.get(key)?.chance >= row.chance)) best.set(key, row);
  }
  assert.deepEqual(shown.sort(), [...best].map(([key, { move, chance }]) => `${key},${move},${Number((100 * chance).toFixed(4))}`).sort());
  assert.ok(shown.length > 1);
}

test("both pages show a battle's cheapest win, its story and its plan", async (t) => {
  const [{ min_win_cost: cost, min_win_loadout: loadout }] = rows("fight", ...game, "--boss", "Orc");
  const told = run("fight", ...game, "--boss", "Orc", "--loadout", loadout);
  for (const page of await bothPages(t, game)) {
    await pick(page, "Orc");
    await settled(page);
    assert.equal(await plain(page, "win-cost"), `${cost} gold`);
    assert.ok(await page.isHidden("#loss-answer"));
    assert.equal(await page.textContent("#story"), told.slice(told.indexOf("\n\n")).trim());
    await assertShowsPlan(page, await rowsOfCommand(page, "why-command"));
    assert.deepEqual(await page.locator("#tactics-keys .key").allTextContents(), ["Attack", "Mend"]);
    assert.deepEqual(await column(page, "bosses", "Verdict"), ["can be beaten", "can be beaten", "no win"]);
  }
});

test("the live page draws a plan for a loadout picked by hand, and for one value of a counter", async (t) => {
  const page = await openLive(t, game);
  await pick(page, "Orc");
  await page.fill("#loadout", "Pike | Salve");
  await page.selectOption("#loadout-add", { label: "bag: Salve" });
  const plan = rows("tactics", ...game, "--boss", "Orc", "--loadout", "Pike | 2x Salve");
  await assertShowsPlan(page, plan);
  await page.getByLabel("player salves").selectOption("1");
  await assertShowsPlan(page, plan.filter((row) => row.player_salves === 1));
  await page.click("#why-likeliest");
  await page.waitForFunction(() => document.getElementById("loadout").value === "Maul | 3x Salve");
});

test("an encounter can be picked on both pages, with a picture for each foe", async (t) => {
  const flags = [...game, "--encounters", write("encounters.csv", "name,foes\nLone bat,Bat\nAmbush,Bat | Bat > Orc\n")];
  const [[{ min_win_cost: cost }], plan] = ["fight", "tactics"].map((command) => rows(command, ...flags, "--boss", "Ambush"));
  for (const page of await bothPages(t, flags)) {
    await pick(page, "Ambush");
    await settled(page);
    assert.equal(await page.textContent("#foes"), "An encounter: Bat and Bat, then Orc, with 36 hp in all.");
    assert.equal(await plain(page, "win-cost"), `${cost} gold`);
    assert.equal((await rowsOfCommand(page, "command"))[0].min_win_cost, cost);
    await page.selectOption("#facing", "Orc");
    await assertShowsPlan(page, plan.filter((row) => row.foe === "Orc"));
  }
});

test("a battle that is too large is unanswered, not unwinnable", async (t) => {
  const flags = [...game, "--set", "Titan.hp=900000000", "--set", "Titan.player_hp=900000000"];
  for (const page of await bothPages(t, flags)) {
    await pick(page, "Titan");
    await settled(page);
    assert.match(await page.innerText("#status"), /too large to solve/);
    assert.deepEqual(await column(page, "bosses", "Verdict"), ["can be beaten", "can be beaten", "unanswered"]);
    await page.locator("#findings", { hasText: "too large to answer for 1 boss: Titan" }).waitFor();
    assert.doesNotMatch(await page.innerText("#findings"), /Nothing beats/);
  }
});
