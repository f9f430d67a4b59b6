// Battles and encounters on both pages, compared with `fight` and `tactics`.
import assert from "node:assert/strict";
import { test } from "node:test";
import { bothPages, cell, column, openLive, openReport, pick, plain, rows, rowsOfCommand, run, settled, told, write } from "./harness.js";

const shop = write("battle-shop.csv", "slot,name,cost,damage,salves\nweapon,Pike,10,2,\nweapon,Maul,90,5,\nbag,Salve,6,,1\n");
const roster = write("battle-roster.csv", "name,hp,damage\nBat,6,2\nOrc,24,4\nTitan,39,30\n");
const moves = write("battle-moves.toml", '[[moves]]\nname = "Attack"\n\n[[moves]]\nname = "Mend"\nuses = { salves = 1 }\neffect = "a.hp += 12"\n');
const rules = ["--moves", moves, "--hit", "chance(0.8) * (a.damage + 1)", "--player-hp", 20];
const game = ["--shop", shop, "--slot", "bag=0..3", "--repeat", "bag", "--bosses", roster, ...rules];
const encounters = ["--encounters", write("encounters.csv", "name,foes\nLone bat,Bat\nAmbush,Bat | Bat > Orc\n")];

/** Each state of the plan must be in a cell that names its move and bounds its chance. A cell names no other move, and is marked if it names two. */
async function assertShowsPlan(page, plan) {
  await told(page);
  const cells = await page.locator("#tactics-chart .cell").evaluateAll((cells) => cells.map((cell) => [cell.dataset.tip, cell.matches(".mixed")]));
  let covered = 0;
  for (const [tip, isMixed] of cells) {
    const [, player, boss, moves, chance] = tip.match(/^Player (.*) hp, boss (.*?) hp: (.*)\. The chance from here is (.*)\.$/);
    const isWithin = (hp, span) => hp >= span.split(" to ")[0] && hp <= span.split(" to ").at(-1);
    const states = plan.filter((row) => isWithin(row.player_hp, player) && isWithin(row.boss_hp, boss));
    const named = moves.replace(/ \(.*?\)/g, "").split(" or ");
    assert.deepEqual(new Set(named), new Set(states.map((row) => row.move)), tip);
    assert.equal(isMixed, named.length > 1, tip);
    const ends = { "over 99%": [99, 100], "under 1%": [0, 1] }[chance] ?? chance.match(/\d+/g);
    assert.ok(states.every((row) => row.chance >= ends[0] / 100 && row.chance <= ends.at(-1) / 100), tip);
    covered += states.length;
  }
  assert.ok(cells.length > 1);
  assert.equal(covered, plan.length);
}

test("on both pages every state of a plan with poison is in its cell, whichever counters are picked", async (t) => {
  const poison = write("poison.toml", [
    '[[moves]]\nname = "Attack"',
    '[[moves]]\nname = "Salve"\nuses = { salves = 1 }\neffect = "a.hp += 12; a.poison = 0"',
    '[[boss_moves]]\nname = "Spit"\nwhen = "not b.poison and chance(0.3)"\neffect = "b.poison = 3"',
    '[[boss_moves]]\nname = "Attack"',
  ].join("\n"));
  const hag = write("hag.csv", "name,hp,damage\nHag,30,2\n");
  const flags = [...game.slice(0, 6), "--bosses", hag, "--moves", poison, ...rules.slice(2), "--each-turn", "a.hp -= 3 * (a.poison > 0); a.poison -= 1", "--confidence", 0.5, "--slot", "weapon=0..0", "--player-damage", 3, "--require", "Salve"];
  const plan = rows("tactics", ...flags, "--boss", "Hag");
  for (const page of await bothPages(t, flags)) {
    await assertShowsPlan(page, plan);
    assert.ok((await page.locator("#tactics-chart .mixed[data-tip*='Salve (player poison']").count()) > 0);
    assert.ok(await page.locator("#story").evaluate((story) => story.compareDocumentPosition(document.getElementById("tactics")) === Node.DOCUMENT_POSITION_FOLLOWING));
    await page.getByLabel("player poison").selectOption("2");
    await page.getByLabel("player salves").selectOption("1");
    await page.reload();
    await assertShowsPlan(page, plan.filter((row) => row.player_poison === 2 && row.player_salves === 1));
  }
});

test("moves differ in hue, and the arrow keys walk the map as a grid", async (t) => {
  const names = ["Jab", "Hook", "Kick", "Chop", "Stomp", "Slam", "Ram"];
  const many = names.map((name, move) => `[[moves]]\nname = "${name}"\nwhen = "b.hp == ${move + 1} or b.hp == ${move + 8}"\neffect = "b.hp -= d2 - 1"\n`);
  const page = await openReport(t, ["--moves", write("many.toml", many.join("")), "--shop", shop, "--bosses", write("post.csv", "name,hp,damage\nPost,14,1\n"), "--hit", "d2 - 1", "--player-hp", 30]);
  const hues = await page.locator("#tactics-keys .swatch").evaluateAll((swatches) => swatches.map((swatch) => {
    const [red, green, blue] = getComputedStyle(swatch).backgroundColor.match(/\d+/g).map(Number);
    return (Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI;
  }));
  assert.equal(hues.length, names.length);
  assert.ok(hues.every((hue, move) => hues.slice(0, move).every((other) => Math.abs(hue - other) > 20)), String(hues));
  await page.locator("#tactics-chart [data-tip^='Player 20 hp, boss 7 hp']").click();
  const seen = [];
  for (const key of ["ArrowDown", "ArrowRight", "ArrowUp", "ArrowLeft"]) {
    await page.keyboard.press(key);
    seen.push((await page.innerText("#tip")).match(/\d+/g).slice(0, 2).join());
  }
  assert.deepEqual(seen, ["19,7", "19,8", "20,8", "20,7"]);
});

test("both pages show a battle's cheapest win, its story and its plan", async (t) => {
  const [{ min_win_cost: cost, min_win_loadout: loadout }] = rows("fight", ...game, "--boss", "Orc");
  const story = run("fight", ...game, "--boss", "Orc", "--loadout", loadout);
  for (const page of await bothPages(t, game)) {
    await pick(page, "Orc");
    await settled(page);
    assert.equal(await plain(page, "win-cost"), `${cost} gold`);
    assert.ok(await page.isHidden("#loss-answer"));
    assert.equal(await page.textContent("#story"), story.slice(story.indexOf("\n\n")).trim());
    await assertShowsPlan(page, await rowsOfCommand(page, "why-command"));
    assert.deepEqual(await page.locator("#tactics-keys .key").allTextContents(), ["Attack", "Mend"]);
    assert.deepEqual(await column(page, "bosses", "Verdict"), ["can be beaten", "can be beaten", "no win"]);
  }
});

test("the live page draws a plan for a loadout picked by hand, and for one value of a counter", async (t) => {
  const page = await openLive(t, game);
  await settled(page);
  // The loadout is picked before the Orc's answer comes.
  let letAnswer;
  const held = new Promise((resume) => (letAnswer = resume));
  await page.route(/\/answer$/, (route) => held.then(() => route.continue()));
  await pick(page, "Orc");
  await page.fill("#loadout", "Pike | Salve");
  assert.equal(await page.locator("#fight-story").evaluate((story) => getComputedStyle(story).opacity), "0.5");
  assert.ok(await page.isVisible("#fight-progress"));
  await page.focus("#loadout-item");
  for (const key of ["ArrowDown", "ArrowDown", "Tab", "Enter"]) await page.keyboard.press(key);
  letAnswer();
  const plan = rows("tactics", ...game, "--boss", "Orc", "--loadout", "Pike | 2x Salve");
  await assertShowsPlan(page, plan);
  await page.getByLabel("player salves").selectOption("1");
  await assertShowsPlan(page, plan.filter((row) => row.player_salves === 1));
  await page.click("#why-likeliest");
  await page.waitForFunction(() => document.getElementById("loadout").value === "Maul | 3x Salve");
  await page.fill("#item-choice", "mend");
  await page.click("#ban");
  await assertShowsPlan(page, rows("tactics", ...game, "--boss", "Orc", "--loadout", "Maul | 3x Salve", "--ban", "Mend"));
});

test("an encounter can be picked on both pages, with a picture for each foe", async (t) => {
  const flags = [...game, ...encounters];
  const [[{ min_win_cost: cost }], plan] = ["fight", "tactics"].map((command) => rows(command, ...flags, "--boss", "Ambush"));
  for (const page of await bothPages(t, flags)) {
    await pick(page, "Ambush");
    await settled(page);
    assert.equal(await page.textContent("#encounter"), "An encounter: Bat and Bat, then Orc, with 36 hp in all.");
    assert.equal(await plain(page, "win-cost"), `${cost} gold`);
    assert.equal((await rowsOfCommand(page, "command"))[0].min_win_cost, cost);
    await page.selectOption("#facing", "Orc");
    await page.reload();
    await assertShowsPlan(page, plan.filter((row) => row.foe === "Orc"));
  }
});

test("a foe that is changed on the live page changes its encounters, as --set does", async (t) => {
  const duels = ["--shop", shop, "--bosses", roster, "--player-hp", 60, ...encounters];
  const page = await openLive(t, duels);
  await pick(page, "Ambush");
  await cell(page, "foes", "Bat", "hp").locator("input").fill("14");
  await settled(page);
  const [saved, changed] = [[], ["--set", "Bat.hp=14"]].map((set) => rows("sweep", "bosses", ...duels, ...set));
  assert.notEqual(saved[1].min_win_cost, changed[1].min_win_cost);
  assert.equal(await page.textContent("#glance"), `Ambush: ${saved[1].min_win_cost} to ${changed[1].min_win_cost} gold`);
  await page.click("#bosses-stats");
  assert.deepEqual(await column(page, "bosses", "Hp in all"), ["14", "52"]);
  assert.deepEqual(await rowsOfCommand(page, "what-if-command"), changed);
  assert.equal((await rowsOfCommand(page, "command"))[0].min_win_cost, changed[1].min_win_cost);
  await pick(page, "Lone bat");
  assert.equal(await page.inputValue("#hp"), "14");
});

test("a boss that the first level cannot beat leads to its lowest level, with the plan there", async (t) => {
  const early = write("early-roster.csv", "name,hp,damage,player_level\nBat,6,2,1\nOrc,24,4,1\n");
  const flags = [...game.slice(0, 6), "--bosses", early, ...rules.slice(0, -2), "--levels", write("battle-levels.csv", "level,hp\n1,4\n2,5\n3,20\n4,30\n")];
  const lowest = rows("sweep", "bosses", ...flags, "--columns", "min_level").map((row) => String(row.min_level ?? ""));
  assert.equal(lowest[1], "3");
  for (const page of await bothPages(t, flags)) {
    await page.locator("#findings", { hasText: "last to fall, at level 3: Orc" }).waitFor();
    assert.deepEqual(await page.locator("#bosses td[data-key^='Lowest level']").allTextContents(), lowest);
    await pick(page, "Orc");
    await page.click("#to-lowest");
    await settled(page);
    assert.equal(await plain(page, "win-cost"), `${rows("fight", ...flags, "--boss", "Orc", "--level", 3)[0].min_win_cost} gold`);
    await assertShowsPlan(page, await rowsOfCommand(page, "why-command"));
  }
});

test("where nothing wins, both pages give the best chance, and a level that wins is named", async (t) => {
  const duel = ["--shop", shop, "--bosses", write("whale.csv", "name,hp,damage\nWhale,40,3\n"), "--hit", "d4 + a.damage", "--levels", write("whale-levels.csv", "level,hp\n1,5\n2,6\n3,25\n4,90\n")];
  const [{ best_chance: chance, min_win_cost: cost }] = rows("fight", ...duel, "--boss", "Whale", "--level", 3, "--columns", "best_chance,min_win_cost");
  const best = `${Number((100 * chance).toFixed(4))}%`;
  assert.ok(cost === null && chance > 0);
  for (const page of await bothPages(t, [...duel, "--level", 3, "--hp", 9])) {
    await told(page);
    assert.equal(await page.textContent("#best-chance"), `Chance of winning: ${best}`);
    await page.locator("#findings", { hasText: `Nothing beats Whale (best chance ${best}) at level 3` }).waitFor();
  }
  const findings = await (await openReport(t, [...duel, "--level", "1..4", "--hp", 9])).innerText("#findings");
  assert.match(findings, /Nothing beats Whale \(levels 1 to 3\)[^]*Of 1 boss on the roster, met at each level of 1 to 4, all can be beaten at least once/);
});

test("a battle that is too large is unanswered, not unwinnable", async (t) => {
  const flags = [...game, "--set", "Titan.hp=900000000", "--set", "Titan.player_hp=900000000", "--odds", "exact"];
  for (const page of await bothPages(t, flags)) {
    await pick(page, "Titan");
    await settled(page);
    assert.match(await page.innerText("#status"), /too large|past the limit/);
    assert.deepEqual(await column(page, "bosses", "Verdict"), ["can be beaten", "can be beaten", "unanswered"]);
    await page.locator("#findings", { hasText: "too large to answer for 1 boss: Titan" }).waitFor();
    assert.doesNotMatch(await page.innerText("#findings"), /Nothing beats/);
  }
});
