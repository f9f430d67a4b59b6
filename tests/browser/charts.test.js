// The charts, under a keyboard, a mouse and a finger.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertShowsBoss, d20, emberfall, isInView, openLive, openReport, phone, pick, pickedName, rows, rowsOfCommand, write } from "./harness.js";

test("the arrow keys keep a long chart's value and axis in view, under a resting mouse, and Enter picks", async (t) => {
  const bosses = Array.from({ length: 120 }, (_, boss) => `Boss ${boss},${20 + boss},8,2`);
  const page = await openReport(t, ["--bosses", write("long.csv", ["name,hp,damage,armor", ...bosses].join("\n")), "--max", 1]);
  const chart = page.locator(".full:has([data-boss])");
  await chart.locator("[data-boss='3']").click();
  for (let boss = 13; boss < 120; boss += 10) {
    await page.keyboard.press("PageDown");
    await page.evaluate(() => new Promise((resume) => requestAnimationFrame(() => requestAnimationFrame(resume))));
    assert.ok((await page.innerText("#tip")).startsWith(`Boss ${boss}:`));
    for (const part of ["#tip", ".pointed"]) assert.ok(await isInView(page.locator(part)), `${part} of ${boss}`);
  }
  assert.ok(await isInView(chart.locator(".pinned text", { hasText: "Gold" })));
  await page.keyboard.press("Enter");
  assert.equal(await pickedName(page), "Boss 113");
});

test("on a phone one tap on a second chart shows its value", async (t) => {
  const page = await openReport(t, emberfall, phone);
  for (const chart of [0, 2, 3]) {
    const spot = page.locator(".phone").nth(chart).locator("[data-tip]").nth(1);
    await spot.tap();
    assert.equal(await page.innerText("#tip"), await spot.getAttribute("data-tip"));
    assert.ok(await isInView(page.locator("#tip")));
  }
});

test("chance against cost follows the window, survives a large budget, and shows the confidence", async (t) => {
  const page = await openLive(t, d20, { viewport: { width: 1280, height: 800 } });
  await pick(page, "Reef Crab");
  await page.fill("#box-budget", "100000");
  await page.locator("#curve[aria-busy='false']", { hasText: "100,000" }).waitFor();
  const measure = () => page.locator("#curve-chart").evaluate((chart) => {
    const [width, dots] = [chart.querySelector("svg").viewBox.baseVal.width, [...chart.querySelectorAll("circle")]];
    const [win, loss] = ["#curve .first-win", ".answer.loss"].map((part) => getComputedStyle(document.querySelector(part)));
    return { fits: width === chart.clientWidth, reach: dots.at(-1).cx.baseVal.value / width, isWinLikeLoss: win.fill === loss.borderLeftColor };
  });
  const { fits, reach, isWinLikeLoss } = await measure();
  assert.ok(fits && reach > 0.8 && !isWinLikeLoss);
  assert.match(await page.textContent("#curve-chart"), /90% counts as a win.*Budget: 100,000/);
  await page.setViewportSize({ width: 400, height: 800 });
  await page.waitForFunction(() => document.querySelector("#curve svg").viewBox.baseVal.width === document.getElementById("curve-chart").clientWidth);
});

test("a game with levels has a chart of level against boss, and a level can be picked on both pages", async (t) => {
  const levels = write("levels.csv", "level,hp,damage\n1,40,0\n2,70,1\n3,100,2\n");
  const game = ["--levels", levels, "--bosses", write("levelled.csv", "name,hp,damage,armor,player_level\nImp,60,8,2,1\nOgre,200,12,3,2\n")];
  const all = rows("sweep", "bosses", ...game, "--level", "1..3");
  const [written, live] = [await openReport(t, [...game, "--max", 1]), await openLive(t, game)];
  const cells = written.locator(".full [data-at]");
  const tips = await cells.evaluateAll((cells) => cells.map((cell) => cell.dataset.tip.split(",")[0]));
  assert.deepEqual(tips, all.map(({ boss, level, min_win_cost: cost }) => `${boss} at level ${level}: cheapest win ${cost === null ? "none" : `${cost} gold`}`));
  await cells.first().click();
  for (const key of ["ArrowDown", "ArrowRight", "ArrowRight", "Enter"]) await written.keyboard.press(key);
  assert.match(await written.textContent("#story"), /does not tell this fight/);
  assert.equal((await rowsOfCommand(written, "why-command"))[0].cost, all[5].min_win_cost);
  await pick(live, "Ogre");
  await assertShowsBoss(live, all[4]);
  await live.selectOption("#at-level", "3");
  for (const page of [written, live]) {
    await assertShowsBoss(page, all[5]);
    await assertShowsBoss(page, (await rowsOfCommand(page, "command"))[0]);
    assert.equal(await page.inputValue("[id='box-player.hp']"), "100");
  }
});

test("chance against cost has the best buy within the budget, and no label lies on a line", async (t) => {
  const page = await openReport(t, d20, { viewport: { width: 1280, height: 800 } });
  for (const { boss, budget_loadout: loadout } of rows("sweep", "bosses", ...d20, "--columns", "boss,budget_loadout")) {
    await pick(page, boss);
    assert.ok((await page.locator("#curve circle:has(+ .best-buy)").getAttribute("data-tip")).endsWith(`: ${loadout}`), boss);
    const crossed = await page.locator("#curve svg").evaluate((svg) => {
      const plot = svg.querySelector(".stairs").getBBox();
      return [...svg.querySelectorAll("text")].map((label) => label.getBBox()).filter(({ x, y, width, height }) => x + width > plot.x && y + height > plot.y && y < plot.y + plot.height);
    });
    assert.deepEqual(crossed, []);
  }
});

test("on a phone long names and the list of levels can be read whole", async (t) => {
  const names = ["The Undying Keeper of the Northern Gate", "The Undying Keeper of the Southern Gate"];
  const roster = write("long-names.csv", ["name,hp,damage,armor,player_level", ...names.map((name, place) => `${name},60,8,2,${place + 1}`)].join("\n"));
  const page = await openReport(t, ["--bosses", roster, "--levels", write("two-levels.csv", "level,hp\n1,80\n2,100\n"), "--max", 1], phone);
  const labels = (await page.locator(".phone:has([data-boss]) text").allTextContents()).join(" ");
  for (const name of names) assert.ok(labels.includes(name), labels);
  assert.ok(await page.locator("#at-level").evaluate((list) => {
    const pen = Object.assign(document.createElement("canvas").getContext("2d"), { font: getComputedStyle(list).font });
    return [...list.options].every(({ text }) => pen.measureText(text).width < list.clientWidth - 30);
  }));
});
