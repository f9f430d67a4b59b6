// The tables of a written page, the players that it holds, and its commands.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertShowsBoss, back, cell, column, d20, diceGame, emberfall, isInView, openReport, pick, rows, rowsOfCommand, startServer, type, visit, write } from "./harness.js";

const namesakes = ["--bosses", write("imps.csv", "name,hp,damage,armor\nImp,1,1,0\nImp,9000,90,0\nImp #2,100,8,2\nGnome,1,1,0\n"), "--max", 1];

test("each boss has one name everywhere, which --boss takes", async (t) => {
  const page = await openReport(t, namesakes);
  const [names, all] = [await column(page, "bosses", "Boss"), rows("sweep", "bosses", ...namesakes.slice(0, 2))];
  assert.equal(new Set(names).size, 4);
  assert.ok((await page.innerText("#findings")).includes(`Nothing beats ${names[1]}.`));
  const tips = await page.locator(".full rect[data-boss]").evaluateAll((spots) => spots.map((spot) => spot.dataset.tip.split(":")[0]));
  assert.deepEqual(tips, names);
  for (const [index, name] of names.entries()) {
    await pick(page, name);
    await assertShowsBoss(page, all[index]);
    assert.deepEqual(await rowsOfCommand(page, "command"), [all[index]]);
  }
});

test("the tables can be filtered by verdict and by slot, and a verdict that is typed means itself", async (t) => {
  const bosses = await openReport(t, namesakes);
  await bosses.fill("#bosses-search", "no win");
  assert.deepEqual(await column(bosses, "bosses", "Verdict"), ["no win"]);
  await bosses.fill("#bosses-search", "");
  await bosses.getByLabel("Verdict of the bosses").selectOption("anything wins");
  assert.deepEqual(await column(bosses, "bosses", "Boss"), ["Imp #1", "Gnome"]);

  const items = await openReport(t, emberfall);
  await items.getByLabel("Slot of the items").selectOption("charm");
  await items.getByLabel("Verdict of the items").selectOption("viable");
  await items.reload();
  const expected = rows("items", ...emberfall).filter(({ slot, verdict }) => slot === "charm" && verdict === "viable");
  assert.deepEqual(await column(items, "items", "Item"), expected.map(({ item }) => item));
});

test("the answer's columns come first and are whole, and the budget is there once", async (t) => {
  const page = await openReport(t, d20, { viewport: { width: 1280, height: 800 } });
  const titles = await page.locator("#bosses th").allTextContents();
  assert.deepEqual(titles.slice(0, 6), ["Boss", "Verdict", "Cheapest win", "Winning loadout", "Its chance", "Budget"]);
  assert.ok(!titles.includes("purse"));
  await page.locator("#bosses").evaluate((card) => card.scrollIntoView());
  assert.ok(await isInView(cell(page, "bosses", "Reef Crab", "Dearest loss")));
});

test("a new order starts at the top, and the focus stays in view", async (t) => {
  const page = await openReport(t, emberfall, { viewport: { width: 1280, height: 520 } });
  const box = page.locator("#bosses .scroll");
  await page.click("#bosses-stats");
  await box.evaluate((box) => (box.scrollTop = box.scrollHeight));
  await page.getByRole("button", { name: "hp", exact: true }).click();
  assert.equal(await box.evaluate((box) => box.scrollTop), 0);
  await page.locator("#bosses td button").last().focus();
  for (let step = 0; step < 18; step++) {
    await page.keyboard.press("Shift+Tab");
    assert.ok(await isInView(page.locator(":focus")), await page.innerText(":focus"));
  }
  await page.keyboard.press("Enter");
  assert.equal(await page.getAttribute(":focus", "id"), "roster");
  assert.ok(await isInView(page.locator(":focus")));
});

test("a range of player hp is a control over the whole roster", async (t) => {
  const roster = ["--bosses", write("pair.csv", "name,hp,damage,armor\nImp,100,8,2\nOgre,120,9,3\n")];
  const page = await openReport(t, [...roster, "--player-hp", "80..120:20", "--max", 1]);
  assert.deepEqual(await page.locator("#at-hp option").allTextContents(), ["80", "100", "120"]);
  await pick(page, "Ogre");
  await page.selectOption("#at-hp", "120");
  const high = rows("sweep", "bosses", ...roster, "--player-hp", 120);
  assert.deepEqual(await column(page, "bosses", "Cheapest win"), high.map((row) => String(row.min_win_cost)));
  await assertShowsBoss(page, high[1]);
  assert.deepEqual(await rowsOfCommand(page, "command"), [high[1]]);
});

test("dice are the same however they are typed, and go by their mean", async (t) => {
  const { flags } = diceGame("spelt");
  const ranges = ["--hp", "5..20:5", "--boss-stat", "weapon=d4,2d6+2,d20,d6+5", ...["ac=5", "chapter=2", "purse=20"].flatMap((stat) => ["--boss-stat", stat])];
  const page = await openReport(t, [...flags, ...ranges]);
  const all = rows("sweep", "bosses", ...flags, ...ranges);
  for (const [typed, weapon] of [["d4", "1d4"], ["2D6 + 2", "2d6+2"], ["2+d6 +d6", "2d6+2"]]) {
    await type(page, { hp: 10, "box-boss.weapon": typed });
    await assertShowsBoss(page, all.find((row) => row.boss_hp === 10 && row.boss_weapon === weapon));
  }
  const labels = await page.locator(".full svg").first().locator("text").allTextContents();
  assert.deepEqual(labels.filter((label) => /^\dd\d/.test(label)), ["1d4", "1d6+5", "2d6+2", "1d20"]);
});

test("every command that the page gives works", async (t) => {
  const perks = Array.from({ length: 21 }, (_, perk) => `perk,Perk ${perk},${perk + 1},1,${perk % 2}`);
  const shop = ["--shop", write("perks.csv", ["slot,name,cost,damage,armor", ...perks].join("\n")), "--slot", "perk=0..21"];
  const game = [...shop, "--bosses", write("oomph.csv", "name,hp,oomph,armor\nImp,30,9,0\n"), "--column", "damage=oomph", "--player-hp", "90,100"];
  const page = await openReport(t, game);
  await page.locator("[id='command-loadouts.csv']").evaluate((code) => (code.textContent += " --dry-run"));
  assert.equal(await rowsOfCommand(page, "command-loadouts.csv"), 2 ** 21);

  await type(page, { damage: 12 });
  const [asked] = await rowsOfCommand(page, "command");
  const { url } = await startServer(t, (await page.textContent("#serve-command")).split(" ").slice(2));
  await assertShowsBoss(await visit(t, url + new URL(page.url()).hash), asked);
  await type(page, { damage: "1..5" });
  assert.equal(await page.locator("#try .command:visible").count(), 0);
});

test("a word is quoted by the program's own rule, for the reader's shell", async (t) => {
  const names = ["O’Hara's, Sr", "Ogre's $5", 'The "Rat"', "-a.b", "Bang! Bat", "剣"];
  const roster = write("quoted.csv", ["name,hp,damage,armor", ...names.map((name) => `"${name.replaceAll('"', '""')}",30,9,0`)].join("\n"));
  const game = ["--bosses", roster, "--hp", 9, ...names.flatMap((name) => ["--boss", name])];
  const [posix, windows] = [await openReport(t, game), await openReport(t, game, { userAgent: "Mozilla/5.0 (Windows NT 10.0; Win64; x64)" })];
  const [flags, onWindows] = [await posix.textContent("#rules"), []];
  for (const name of names) {
    for (const page of [posix, windows]) await pick(page, name);
    const [own, other] = [await posix.textContent("#command"), await windows.textContent("#command")].map((command) => command.split("--boss ")[1]);
    assert.ok(flags.includes(`--boss ${own}`), own);
    assert.equal((await rowsOfCommand(posix, "command"))[0].boss, name);
    onWindows.push(other);
  }
  assert.deepEqual(onWindows, [`"O’Hara's, Sr"`, "'Ogre''s $5'", '"The {quote}Rat{quote}"', '"-a.b"', '"Bang! Bat"', "剣"]);
});

test("links skip to each section, and past each table", async (t) => {
  const page = await openReport(t, emberfall);
  await page.getByRole("link", { name: "Bosses", exact: true }).press("Enter");
  for (const key of ["Tab", "Enter", "Tab", "Tab"]) await page.keyboard.press(key);
  assert.equal(await page.getAttribute(":focus", "id"), "items-search");
  assert.ok(await isInView(page.locator(":focus")));
});

test("a potion, a filter and a search are each a step for Back", async (t) => {
  const page = await openReport(t, []);
  const view = async () => [await page.inputValue("#count-0"), await page.getByLabel("Slot of the items").inputValue(), await page.inputValue("#items-search")];
  await page.fill("#count-0", "9");
  await page.getByLabel("Slot of the items").selectOption("armor");
  await page.locator("#items-search").pressSequentially("mail");
  const seen = [];
  for (let step = 0; step < 3; step++) seen.push(await back(page).then(view));
  assert.deepEqual(seen, [["9", "armor", ""], ["9", "", ""], ["2", "", ""]]);
  assert.equal(await page.textContent("#total"), `${rows("plan", 2, 2, 2, 1, 1)[0].damage}%`);
});
