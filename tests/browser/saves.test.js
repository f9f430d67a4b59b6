// The live page while its game's files are saved, and when its server is restarted.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertShowsBoss, back, cell, copyOfEmberfall, d20, emberfall, isInView, openLive, phone, pick, pickedName, row, rows, settled, startServer, visit, write } from "./harness.js";

const whole = (page) => page.waitForSelector("#findings[aria-busy='false']").then(() => settled(page));

test("a save keeps every control, the scroll and the focus, and the tables never go", async (t) => {
  const { flags, save } = copyOfEmberfall();
  const page = await openLive(t, flags);
  await whole(page);
  await page.fill("#item-choice", "Troll Heart");
  await page.selectOption("#tune-stat", "damage");
  const box = cell(page, "items", "Troll Heart", "Price").locator("input");
  await box.fill("1234");
  await box.press("ArrowLeft");
  await settled(page);
  const state = () => box.evaluate((box) => [box === document.activeElement, box.selectionStart, Math.round(box.getBoundingClientRect().top), box.closest(".scroll").scrollTop]);
  const before = await state();
  await page.evaluate(() => {
    const counts = () => ["#items tbody tr", "#bosses tbody tr", "#charts figure"].map((rows) => document.querySelectorAll(`${rows}:not([hidden] *)`).length);
    window.seenCounts = new Set([String(counts())]);
    new MutationObserver(() => window.seenCounts.add(String(counts()))).observe(document.body, { subtree: true, childList: true, attributes: true });
  });

  save("items.csv", "Short Sword,blade,45", "Short Sword,blade,47");
  await page.waitForFunction(() => [...document.querySelectorAll("#items input")].some((box) => box.value === "47"));
  await whole(page);
  assert.deepEqual(await state(), before);
  assert.ok(before[0] && before[3] > 0);
  assert.equal(await page.evaluate(() => window.seenCounts.size), 1);
  assert.equal(await page.inputValue("#tune-stat"), "damage");
  await page.click("#ban");
  assert.match(await page.innerText("#chips"), /Banned: Troll Heart/);
});

test("a warning from reading the game shows on the page until it is mended", async (t) => {
  const { flags, save } = copyOfEmberfall();
  const page = await openLive(t, flags);
  assert.ok(await page.isHidden("#to-warnings"));
  save("items.csv", "Sabre,blade,110", "Sabre,blade,");
  await page.locator("#items").scrollIntoViewIfNeeded();
  await page.click("#to-warnings");
  assert.match(await page.innerText("#warnings"), /Sabre/);
  assert.ok(await isInView(page.locator("#warnings")));
  save("items.csv", "Sabre,blade,,", "Sabre,blade,110,");
  await page.waitForSelector("#to-warnings", { state: "hidden" });
});

test("a boss that is renamed or removed, and a banned item that is deleted, get a note and an answer", async (t) => {
  const { flags, save } = copyOfEmberfall();
  const page = await openLive(t, flags);
  await pick(page, "Grave Knight");
  await page.fill("#hp", "250");
  await row(page, "items", "Sabre").getByLabel("Ban").click();
  save("bosses.csv", "Grave Knight", "Tomb Knight");
  await page.locator("#notice", { hasText: "“Grave Knight” is now called “Tomb Knight”" }).waitFor();
  await assertShowsBoss(page, rows("fight", ...flags, "--boss", "Tomb Knight", "--hp", 250, "--ban", "Sabre")[0]);

  save("items.csv", /^Sabre.*\n/m, "");
  await page.locator(".stale", { hasText: "Banned: Sabre" }).waitFor();
  await assertShowsBoss(page, rows("fight", ...flags, "--boss", "Tomb Knight", "--hp", 250)[0]);

  save("bosses.csv", /^Tomb Knight.*\n/m, "");
  await page.locator("#notice", { hasText: "The roster has no “Tomb Knight”" }).waitFor();
  await assertShowsBoss(page, rows("fight", ...flags, "--boss", "Cellar Rat")[0]);
  await pick(page, "None: set the stats below");
  await settled(page);
  assert.ok(await page.isVisible("#outcome"));
  await page.click("#reset-all");
  assert.equal(await page.locator(".chip").count(), 0);
});

test("a namesake above the picked boss does not take the pick", async (t) => {
  const { flags, save } = copyOfEmberfall();
  const page = await openLive(t, flags);
  await pick(page, "Grave Knight");
  save("bosses.csv", "Crow Swarm,", "Grave Knight,9,1,0,60,4,0,10\nCrow Swarm,");
  await page.locator("#notice", { hasText: "“Grave Knight #2”" }).waitFor();
  assert.deepEqual([await pickedName(page), await page.inputValue("#hp")], ["Grave Knight #2", "260"]);
});

test("another game on the same port starts afresh, and the same one keeps its edits", async (t) => {
  const first = await startServer(t, emberfall);
  const [page, { port }] = [await visit(t, first.url), new URL(first.url)];
  await page.fill("#box-budget", "77");
  await first.stop();
  await page.locator("#trouble", { hasText: "does not answer" }).waitFor();
  const again = await startServer(t, emberfall, port);
  await page.waitForSelector("#trouble", { state: "hidden" });
  assert.equal(await page.inputValue("#box-budget"), "77");
  await again.stop();
  await startServer(t, d20, port);
  await page.locator("h1", { hasText: "d20" }).waitFor();
  await page.waitForLoadState();
  assert.match(await page.title(), /^d20/);
  await assertShowsBoss(page, rows("fight", ...d20, "--boss", "Dock Rat")[0]);
});

test("on a phone the answer, a broken save and the box being typed in are in view at once", async (t) => {
  const { flags, save } = copyOfEmberfall();
  const page = await openLive(t, flags, phone);
  await whole(page);
  await page.locator("#hp").evaluate((box) => box.scrollIntoView());
  await page.fill("#hp", "300");
  await settled(page);
  const [before, after] = [[], ["--hp", 300]].map((hp) => rows("fight", ...flags, "--boss", "Cellar Rat", ...hp)[0].min_win_cost);
  assert.equal(await page.innerText("#glance"), `Cellar Rat: ${before} to ${after} gold`);
  save("items.csv", "Sabre,blade,110,9", "Sabre,blade,110,plenty");
  await page.locator("#trouble", { hasText: "plenty" }).waitFor();
  await page.evaluate(() => new Promise((resume) => requestAnimationFrame(() => requestAnimationFrame(resume))));
  for (const id of ["#glance", "#trouble", "#hp"]) assert.ok(await isInView(page.locator(id)), id);
  assert.ok(await page.locator("#trouble").evaluate((banner) => banner.scrollHeight <= banner.clientHeight));
});

test("an edit that the sheet has taken is gone", async (t) => {
  const roster = (hp) => write("taken.csv", `name,hp,damage,armor\nImp,${hp},8,2\n`);
  const page = await openLive(t, ["--bosses", roster(50), "--hp", 9]);
  await page.fill("#hp", "70");
  roster(70);
  await page.waitForSelector(".chip", { state: "detached" });
  roster(100);
  await page.waitForFunction(() => document.getElementById("hp").value === "100");
  assert.equal(await page.locator(".chip").count(), 0);
});

test("edits follow a foe that is renamed and changed in one save, an encounter and an item, and so does Back", async (t) => {
  const files = (bat, damage, cave, pike) => [
    ["--bosses", write("renamed.csv", `name,hp,damage,armor\nOrc,30,5,0\n${bat},9,${damage},0\n`)],
    ["--encounters", write("renamed-encounters.csv", `name,foes\nCamp,Orc | Orc\n${cave},${bat} | ${bat} > Orc\n`)],
    ["--shop", write("renamed-shop.csv", `slot,name,cost,damage\nweapon,${pike},10,4\nweapon,Maul,90,9\n`)],
  ];
  const page = await openLive(t, files("Bat", 2, "Cave", "Pike").flat());
  await pick(page, "Cave");
  await cell(page, "items", "Pike", "Price").locator("input").fill("12");
  await cell(page, "foes", "Bat", "hp").locator("input").fill("14");
  await cell(page, "foes", "Bat", "armor").locator("input").fill("1");
  const chips = () => page.locator(".chip").allTextContents().then((chips) => chips.sort());
  files("Moth", 3, "Grotto", "Lance");
  await page.locator(".chip", { hasText: "Lance" }).waitFor();
  assert.deepEqual(await chips(), ["Lance’s price: 10 to 12 ×", "Moth’s armor: 0 to 1 ×", "Moth’s hp: 9 to 14 ×"]);
  await back(page);
  assert.deepEqual([await pickedName(page), await chips()], ["Grotto", ["Lance’s price: 10 to 12 ×", "Moth’s hp: 9 to 14 ×"]]);
});
