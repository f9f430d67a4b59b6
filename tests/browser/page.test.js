// The written page, compared with the command line. SCREENSHOTS names a folder to save pictures in.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { assertShowsBoss, column, diceGame, emberfall, openReport as open, plain, rows, rowsOfCommand, type, write } from "./harness.js";

const dice = diceGame("page");

const typePotions = (page, counts) => type(page, Object.fromEntries(counts.map((count, color) => [`count-${color}`, count])));

async function assertShowsPlan(page, counts, flags = []) {
  const [row] = rows("plan", ...counts, ...flags);
  assert.equal(await page.isVisible("#empty"), row.potions === 0);
  assert.equal(await page.isVisible("#plan"), row.potions > 0);
  const attacks = await page.locator("#attacks li").evaluateAll((lines) =>
    lines.map((line) => `${parseInt(line.textContent)}x ${[...line.querySelectorAll(".potion")].map((name) => name.textContent).join("+")}`),
  );
  assert.equal(attacks.join(" | "), row.plan ?? "");
  assert.equal(await plain(page, "total"), `${row.damage}%`);
  assert.equal(await plain(page, "gain"), String(row.damage - row.greedy_damage));
}

test("the boss explorer agrees with the sweep", async (t) => {
  const uneven = ["--hp", "3,50..900:7,2000", "--damage", "-1,9,30", "--armor", "0..8:4", "--potion-price", "2.5"];
  for (const ranges of [[], uneven, ["--search", "pruned", "--hp", "90..110", "--armor", "0.5,2", "--budget", "100"]]) {
    const [page, all] = [await open(t, ranges), rows("sweep", "bosses", ...ranges)];
    for (const row of all.filter((_, index) => index % Math.ceil(all.length / 7) === 0).concat(all.at(-1))) {
      await type(page, { hp: row.boss_hp, damage: row.boss_damage, armor: row.boss_armor });
      await assertShowsBoss(page, row);
    }
  }
});

test("the roster agrees with the sweep, and another hp keeps the player's level", async (t) => {
  const page = await open(t, emberfall);
  for (const row of rows("sweep", "bosses", ...emberfall).filter((_, index) => index % 3 === 1)) {
    await page.selectOption("#roster", { label: row.boss });
    await assertShowsBoss(page, row);
  }
  await page.selectOption("#roster", { label: "Grave Knight" });
  await type(page, { hp: 250 });
  await assertShowsBoss(page, rows("fight", ...emberfall, "--boss", "Grave Knight", "--hp", 250)[0]);
  await type(page, { damage: 21 });
  const [asked] = rows("fight", ...emberfall, "--boss", "Grave Knight", "--hp", 250, "--damage", 21);
  const [answered] = await rowsOfCommand(page, "command");
  assert.deepEqual(answered, asked);
});

test("Back from a chart shows the picked boss's own answer", async (t) => {
  const page = await open(t, emberfall);
  await page.selectOption("#roster", { label: "Hollow King" });
  await page.click("a[href='heat-map.svg']");
  await page.waitForURL(/svg$/);
  await page.goBack();
  assert.equal(await page.locator("#roster option:checked").textContent(), "Hollow King");
  assert.equal(await page.textContent("#win-cost"), "None");
  await assertShowsBoss(page, rows("fight", ...emberfall, "--boss", "Hollow King")[0]);
});

test("a reload and a sent address give the same view", async (t) => {
  const page = await open(t, emberfall);
  await page.selectOption("#roster", { label: "Hex Witch" });
  await page.getByRole("button", { name: "Price", exact: true }).click();
  await page.click("#about-rules summary");
  await type(page, { hp: 133, "count-1": 41, "items-search": "charm" });
  const view = async (page) => [await page.innerText("body"), await page.locator("input:enabled, select").evaluateAll((all) => all.map((one) => one.value))];
  const before = await view(page);
  await page.reload();
  assert.deepEqual(await view(page), before);
  const other = await open(t, emberfall);
  await other.goto(page.url());
  await other.waitForFunction(() => document.getElementById("hp").value === "133");
  assert.deepEqual(await view(other), before);
});

test("stats off the grid stay as typed, and get a roster boss's answer or the command", async (t) => {
  const shop = write("dear.csv", "slot,name,cost,damage,armor\nweapon,Pike,900,220,0\nweapon,Glaive,7000,290,0\nbody,Plate,4000,0,280\n");
  const roster = write("spread.csv", "name,hp,oomph,armor\nGnat,20,9,3\nGargoyle,304,319,150\nTitan,5000,700,240\n");
  const game = ["--shop", shop, "--player-hp", 400];
  const page = await open(t, [...game, "--bosses", roster, "--column", "damage=oomph"]);
  await page.selectOption("#roster", "-1");
  await type(page, { hp: 304, damage: 319, armor: 150 });
  await assertShowsBoss(page, rows("fight", ...game, "--hp", 304, "--damage", 319, "--armor", 150)[0]);

  await type(page, { hp: 350, damage: 317, armor: 160 });
  assert.ok(await page.isHidden("#outcome"));
  assert.deepEqual(await page.locator("#try .note:visible").evaluateAll((notes) => notes.map((note) => note.id)), ["damage-note"]);
  const [asked] = rows("fight", ...game, "--hp", 350, "--damage", 317, "--armor", 160);
  assert.deepEqual(await rowsOfCommand(page, "command"), [asked]);
  await type(page, { hp: "lots" });
  assert.ok((await page.isHidden("#outcome")) && (await page.isHidden("#command")) && (await page.isVisible("#hp-note")));
  assert.equal(await page.locator("#potions-title").count(), 0);
});

test("the potion explorer agrees with plan, and says where it stops", async (t) => {
  const page = await open(t, []);
  for (const counts of [[1, 2, 1, 2, 2], [0, 0, 0, 0, 0], [100, 100, 100, 100, 100], [37, 80, 12, 100, 55]]) {
    await typePotions(page, counts);
    await assertShowsPlan(page, counts);
  }
  assert.equal(await plain(page, "total"), "1250%");
  await page.getByLabel("One less blue").click();
  await assertShowsPlan(page, [37, 79, 12, 100, 55]);
  await typePotions(page, [999]);
  assert.ok((await page.isHidden("#plan")) && (await page.isVisible("#count-0-note")));
  assert.deepEqual(await rowsOfCommand(page, "plan-command"), rows("plan", 999, 79, 12, 100, 55));
});

test("a game with dice, stages and a budget shows chances and their curve", async (t) => {
  const page = await open(t, [...dice.flags, ...dice.bosses]);
  for (const [index, row] of rows("sweep", "bosses", ...dice.flags, ...dice.bosses).entries()) {
    await page.selectOption("#roster", String(index));
    await assertShowsBoss(page, row);
  }
  assert.deepEqual(await column(page, "bosses", "Verdict"), ["next to nothing", "cannot be afforded", "can be beaten", "no win"]);
  await page.getByRole("button", { name: "Ogre" }).click();
  const points = await rowsOfCommand(page, "curve-command");
  const drawn = await page.locator("#curve circle").evaluateAll((dots) => dots.map((dot) => dot.dataset.tip));
  const tips = points.map(({ cost, chance, loadout }) => `${cost} gold, ${chance === 1 ? "over 99.9999" : Number((100 * chance).toFixed(4))}%: ${loadout}`);
  assert.ok(drawn.length > 2 && drawn.every((tip) => tips.includes(tip)) && drawn.at(-1) === tips.at(-1), String(drawn));
  await type(page, { hp: 27 });
  await assertShowsBoss(page, rows("fight", ...dice.flags, ...dice.bosses, "--boss", "Ogre", "--hp", 27)[0]);
});

test("the tables hold everything, and can be searched and sorted", async (t) => {
  const [page, items] = [await open(t, emberfall), rows("items", ...emberfall)];
  assert.deepEqual(await column(page, "items", "Item"), items.map((row) => row.item));
  assert.deepEqual(await column(page, "items", "Verdict"), items.map((row) => row.verdict));
  await page.fill("#items-search", "DEAD weapon");
  for (let click = 0; click < 2; click++) await page.getByRole("button", { name: /^Price/ }).click();
  const dead = items.filter((row) => row.verdict === "dead" && row.slot === "weapon").sort((a, b) => b.cost - a.cost);
  assert.ok(dead.length > 1);
  assert.deepEqual(await column(page, "items", "Item"), dead.map((row) => row.item));
});

test("charts name their values on hover and focus, and mark the picked boss", async (t) => {
  const page = await open(t, emberfall);
  const knight = page.locator(".full rect[data-boss='7']");
  await knight.hover();
  assert.match(await page.innerText("#tip"), /^Grave Knight: cheapest win [\d,]+ gold/);
  await knight.click();
  assert.equal(await page.inputValue("#hp"), "260");
  assert.equal(await page.locator(".picked:visible").count(), 2);
  assert.equal(await page.locator(".full .mark").count(), 2);
  await page.keyboard.press("End");
  assert.match(await page.innerText("#tip"), /^The Last Ember: /);
});

test("the keyboard alone works the explorer", async (t) => {
  const page = await open(t, []);
  await page.focus("#hp-slider");
  for (const key of ["End", "ArrowLeft", "Tab", "Tab", "Tab", "End", "Tab", "Tab", "Tab", "Home"]) await page.keyboard.press(key);
  await assertShowsBoss(page, rows("fight", "--hp", 149, "--damage", 12, "--armor", 0)[0]);
});

test("nothing is cut off on a phone, in light and dark", async (t) => {
  const backgrounds = new Set();
  for (const [colorScheme, width] of [["light", 360], ["dark", 360], ["light", 1280], ["dark", 1280]]) {
    const page = await open(t, emberfall, { colorScheme, viewport: { width, height: 800 } });
    const cut = await page.evaluate(() => {
      const boxes = [...document.querySelectorAll("html, .chart, .scroll")].filter((box) => (innerWidth < 600 || !box.matches(".scroll")) && box.scrollWidth > box.clientWidth);
      const labels = [...document.querySelectorAll("svg text")].filter((label) => {
        const [inner, outer] = [label.getBoundingClientRect(), label.closest("svg").getBoundingClientRect()];
        return inner.width > 0 && (inner.left < outer.left || inner.right > outer.right);
      });
      return [...boxes.map((box) => box.className), ...labels.map((label) => label.textContent)];
    });
    assert.deepEqual(cut, []);
    backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
    backgrounds.add(await page.evaluate(() => `chart ${getComputedStyle(document.querySelector("svg > rect")).fill}`));
    if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${colorScheme}-${width}.png`), fullPage: true });
  }
  assert.equal(backgrounds.size, 4);
});

test("names from files stay text", async (t) => {
  const name = "</script><!--<img src=x>&amp;";
  const shop = write("shop.csv", `slot,name,cost,damage\n${name},${name},1,9\n`);
  const roster = write("roster.csv", `name,hp,damage,armor\n${name},500,1,0\n`);
  const page = await open(t, ["--shop", shop, "--bosses", roster, "--colors", `${name},b`]);
  await page.selectOption("#roster", { label: name });
  assert.equal(await page.textContent("#win-loadout"), name);
  await page.locator(".full rect[data-boss]").hover();
  assert.ok((await page.textContent("#tip")).startsWith(name));
  await assertShowsPlan(page, [2, 2], ["--colors", `${name},b`]);
  await type(page, { damage: name });
  assert.equal(await page.locator("img").count(), 0);
});
