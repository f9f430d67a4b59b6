// A whole game on both pages: a party with levels, starting gear, moves and a route, compared with the command line.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { bothPages, cell, column, folder, isInView, openLive, openReport, phone, pick, plain, rows, rowsOfCommand, run, settled, write } from "./harness.js";

write("vale-party.csv", "name,gear\nAnn,Stick\nBo,\n");
write("vale-levels.csv", "member,level,exp,hp,damage,mp\nAnn,1,0,8,1,0\nAnn,2,6,11,2,0\nAnn,3,30,14,3,0\nBo,1,0,6,1,2\nBo,2,6,8,1,2\nBo,3,30,10,2,4\n");
write("vale-items.csv", "slot,name,cost,damage,tonics\nweapon,Stick,4,1,\nweapon,Pike,20,3,\nbag,Tonic,5,,1\n");
write("vale-foes.csv", "name,hp,damage,exp,gold\nRat,4,1,2,3\nOrc,16,4,9,20\nWyrm,400,30,0,0\n");
write("vale-troops.csv", "name,foes,left_out\nRats,Rat | Rat,\nCamp,Orc | Rat,\nLair,Wyrm,plugin Breath\n");
write("vale-route.csv", "area,wild,fights,gold,boss\nMeadow,Rat,2,0,Rats\nHill,Rat,1,0,Camp\n");
const vale = write("vale.toml", `version = 1
title = "The Vale"
boss_noun = "troop"
party = { file = "vale-party.csv" }
levels = { file = "vale-levels.csv" }
route = { file = "vale-route.csv" }
bosses = { file = "vale-foes.csv", encounters = "vale-troops.csv" }
rules = { hit = "chance(0.8) * a.damage" }
moves = [
  { name = "Attack" },
  { name = "Zap", for = ["Bo"], uses = { mp = 2 }, effect = "b.hp -= 4" },
  { name = "Tonic", target = "ally", uses = { tonics = 1 }, effect = "b.hp += 6" },
]
slots = [
  { name = "weapon", file = "vale-items.csv", where = { slot = "weapon" } },
  { name = "bag", shared = true, file = "vale-items.csv", where = { slot = "bag" } },
]
`);
const game = ["--game", vale, "--odds", "simulated", "--effort", 0.001, "--margin", 0.05];
const whole = (page) => page.waitForSelector("#findings[aria-busy='false']").then(() => settled(page));
const percentIn = (text) => Number(text.match(/[\d.]+/)[0]);

/** Saves a sheet where the page's commands look for it. */
async function downloadSheet(page, key) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(`#${key}-download`)]);
  await download.saveAs(join(folder, download.suggestedFilename()));
}

test("both pages open on what each troop needs, and show the party, its plan, its moves and its route", async (t) => {
  const sweep = rows("sweep", "bosses", ...game, "--columns", "boss,level,min_win_cost,min_win_loadout,min_win_chance,min_win_turns,margin,basis");
  const inGear = rows("sweep", "bosses", ...game, "--loadout", "(starting gear)", "--columns", "min_level");
  const [moves, legs, camp] = [rows("moves", ...game), rows("campaign", ...game), sweep[1]];
  const fight = ["fight", ...game, "--boss", "Camp", "--level", camp.level];
  const told = run(...fight).replace("Cheapest win found", "A win");
  for (const page of await bothPages(t, game, { viewport: { width: 1280, height: 800 } })) {
    await whole(page);
    assert.equal(await page.textContent("h1"), "The Vale");
    for (const first of ["#needs tbody td", "#findings .actions li"]) assert.ok(await isInView(page.locator(first).first()), first);
    // The route's editor shows the sheet's own column, `boss`.
    assert.doesNotMatch(String((await page.locator("h2, th, #findings .actions").allTextContents()).filter((text) => text !== "boss")), /\bboss|potion/i);
    assert.deepEqual(await page.locator("#needs td[data-key^='Level needed in starting gear']").allTextContents(), inGear.map((row) => String(row.min_level ?? "none")));
    assert.deepEqual(await column(page, "needs", "Level needed in the best on sale"), sweep.map((row) => (row.min_win_cost === null ? "none" : String(row.level))));
    assert.equal(Number(await cell(page, "needs", "Camp", "Rounds").textContent()), Number(camp.min_win_turns.toFixed(1)));
    assert.deepEqual(await column(page, "bosses", "Verdict"), ["can be beaten", "can be beaten", "unknown"]);
    assert.match(await page.innerText("#findings"), /not modelled, on 1 troop: Lair/);

    await pick(page, "Camp");
    await settled(page);
    assert.equal(await plain(page, "glance"), `Camp at level ${camp.level}: ${camp.min_win_cost} gold, simulated`);
    const shares = camp.min_win_loadout.split("; ").map((share) => (share.includes(":") ? share : `Shared: ${share}`).replaceAll(" | ", ", "));
    assert.deepEqual(await page.locator("#win-loadout li").allTextContents(), shares);
    const [chance, margin] = (await page.textContent("#win-chance")).split("±").map(percentIn);
    assert.ok(Math.abs(chance - 100 * camp.min_win_chance) <= 0.05 && margin >= 100 * camp.margin, `${chance} ± ${margin}`);
    assert.equal(await page.textContent("#story"), told.slice(told.indexOf("\n\n")).trim());
    assert.deepEqual(await column(page, "moves", "Verdict"), moves.map((row) => row.verdict));
    assert.deepEqual(await column(page, "playthrough", "Extra fights"), legs.map((row) => String(row.grind)));
    assert.match(await page.locator("#main-chart .full [data-tip]").nth(1).getAttribute("data-tip"), new RegExp(`^Hill: arrives with ${Math.floor(legs[1].gold)} gold at level ${legs[1].level}`));
    assert.equal(await page.locator("#charts .full [data-tip^='Camp at level 2: ']").count(), 2);
  }
});

test("on the live page a member, the tactics and the route can be edited", async (t) => {
  const page = await openLive(t, game);
  await pick(page, "Camp");
  await page.selectOption("#at-level", "2");
  await cell(page, "party", "Ann", "hp").locator("input").fill("30");
  await settled(page);
  const flags = [...game, "--boss", "Camp", "--level", 2, "--set", "Ann.hp=30"];
  assert.equal(await cell(page, "party", "Bo", "hp").locator("input").getAttribute("placeholder"), "8");
  assert.equal(await plain(page, "win-cost"), `${rows("fight", ...flags)[0].min_win_cost} gold`);
  assert.deepEqual(await rowsOfCommand(page, "command"), rows("fight", ...flags));

  await page.click("#tactics-add");
  await page.getByLabel("move in row 1 of the tactics").fill("Zip");
  await page.locator("#tactics-note", { hasText: "Zap" }).waitFor();
  await page.getByLabel("move in row 1 of the tactics").fill("Zap");
  await page.getByLabel("member in row 1 of the tactics").fill("Bo");
  await page.getByLabel("prefer in row 1 of the tactics").fill("-b.hp");
  await settled(page);
  await downloadSheet(page, "tactics");
  const played = rows("fight", ...flags, "--tactics", write("vale-tactics.csv", "member,move,prefer\nBo,Zap,-b.hp\n"));
  assert.deepEqual(await rowsOfCommand(page, "command"), played);
  assert.equal(await plain(page, "win-cost"), `${played[0].min_win_cost} gold`);

  await page.click("#reset-all");
  await page.getByLabel("gold in row 2 of the route").fill("500");
  await settled(page);
  await downloadSheet(page, "route");
  const [saved, edited] = [rows("campaign", ...game), await rowsOfCommand(page, "route-command")];
  assert.equal(edited[1].gold, saved[1].gold + 500);
  assert.equal(await cell(page, "playthrough", "Hill", "Gold").textContent(), `${saved[1].gold} to ${edited[1].gold}`);
  assert.ok(await page.isVisible("#route-chart .full"));
});

test("a loadout is built member by member, its plan can be edited, and it is tried at each level", async (t) => {
  const page = await openLive(t, game);
  await pick(page, "Camp");
  await page.click("#why-gear");
  await page.selectOption("#loadout-member", "Bo");
  for (const label of ["bag: Tonic", "weapon: Pike"]) await page.selectOption("#loadout-item", { label }).then(() => page.click("#loadout-add"));
  await settled(page);
  const loadout = "Ann: Stick; Bo: Pike; Tonic";
  assert.equal(await page.inputValue("#loadout"), loadout);
  await page.click("#to-map");
  const sweep = rows("sweep", "bosses", ...game, "--loadout", loadout, "--level", "1..3", "--boss", "Camp");
  for (const { level, chance } of sweep) {
    const tip = await page.locator(`#map-chart .full [data-tip^='Camp at level ${level}: ']`).getAttribute("data-tip");
    assert.ok(Math.abs(percentIn(tip.split(": ")[1]) - 100 * chance) < 15, `${tip}, against ${chance}`);
  }
  await page.click("#edit-plan");
  assert.equal(await page.locator(".chip", { hasText: "The tactics, as edited" }).count(), 1);
});

test("a first answer is shown while it is sharpened", async (t) => {
  const page = await openLive(t, game);
  await settled(page);
  // The server's own answer is reported as unfinished until the page has shown it.
  let isRough = true;
  await page.route(/\/answer$/, async (route) => {
    const job = await (await route.fetch()).json();
    await route.fulfill({ json: { ...job, isDone: job.isDone && !isRough } });
  });
  await pick(page, "Camp");
  await page.locator("#glance", { hasText: /gold, sharpening…$/ }).waitFor();
  assert.ok((await page.isVisible("#outcome")) && (await page.isVisible("#fight-progress")));
  isRough = false;
  await page.locator("#glance", { hasText: /gold, simulated$/ }).waitFor();
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

test("nothing of a whole game is cut off on a phone", async (t) => {
  const page = await openReport(t, game, phone);
  assert.deepEqual(await page.locator("html, .scroll, .chart").evaluateAll((boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className)), []);
});
