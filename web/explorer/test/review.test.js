// Bringing a game to the page, and going through it.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  cell,
  choose,
  click,
  holdTimers,
  loaded,
  paste,
  play,
  runTimers,
  staticUrl,
  visit,
  waitForText,
} from "./browser.js";
import { plybaseServe } from "./programs.js";

const marked = (page, name) =>
  page.$$eval(`.cell.${name}`, (all) => all.map((each) => each.dataset.cell));
const hosts = { static: () => staticUrl(), served: async (t) => (await plybaseServe(t)).url };

for (const [name, urlOf] of Object.entries(hosts)) {
  test(`a pasted game shows where it was lost, and can be stepped through (${name})`, async (t) => {
    const page = await visit(t, await urlOf(t));
    // After the centre, an edge loses.
    await paste(page, "1. b2 b1 2. a1 c3 3. a3 c1 4. a2");
    await waitForText(page, "#review", "turned at move 2: X's b1 changed a draw into a loss");
    assert.deepEqual(await page.locator("#transcript .blunder").allInnerTexts(), ["b1"]);

    await holdTimers(page);
    await page.selectOption("#opponent", "2");
    await click(page, "#transcript .blunder");
    await runTimers(page);
    assert.deepEqual([await marked(page, "last"), await marked(page, "played")], [["b2"], ["b1"]]);
    await click(page, "#forward");
    assert.equal(await page.innerText("#score"), "+1");
    for (const key of "bb") await page.keyboard.press(key).then(() => loaded(page));
    assert.equal(await page.innerText("#transcript"), "b2 b1 a1 c3 a3 c1 a2");
    await play(page, "a1");
    assert.equal(await page.innerText("#transcript"), "a1");
  });

  test(`pasted text may be of another game, and its notes show (${name})`, async (t) => {
    const page = await visit(t, await urlOf(t));
    await paste(page, "nonsense");
    assert.notEqual(await page.innerText("#problem"), "");
    assert.equal(await page.inputValue("#game"), "tictactoe");
    await click(page, "#restart");
    await paste(page, "f5d6");
    assert.equal(await page.inputValue("#game"), "othello-8x8");
    assert.match(await page.innerText("#problem"), /taken to be of othello-8x8/);
    await play(page, "c3");
    assert.equal(await page.innerText("#transcript"), "f5 d6 c3");
    await paste(page, '{"name": "ring", "width": 3, "height": 3, "k": 3, "blocked": ["b2"]}');
    assert.equal(await page.innerText("#outcome"), "Draw, after 8 more placements");
  });
}

test("a link may have moves, letters and fields that are unknown", async (t) => {
  const page = await visit(t, "#game=connect4&moves=4453&theme=dark");
  assert.equal(await page.innerText("#outcome"), "X wins, after 36 more placements");
  assert.match(await page.innerText("#problem"), /"theme" is unknown/);
  const distances = await page.$$eval(".legal .mark", (all) =>
    all.map((mark) => mark.dataset.distance),
  );
  assert.ok(distances.includes("36") && new Set(distances).size > 1);
  assert.equal((await page.locator(".coordinate").allInnerTexts()).join(""), "1234567");

  const letters = await visit(t, "#board=.x.o.....");
  assert.equal(await letters.getAttribute(cell("b1"), "data-piece"), "1");
});

test("a double click drops one piece", async (t) => {
  const page = await visit(t);
  await choose(page, "#game", "connect4-7x6");
  await page.click(cell("d1"));
  await loaded(page);
  await page.dispatchEvent(cell("d1"), "click", { detail: 2 });
  assert.equal(await page.innerText("#transcript"), "4");
});

test("scores show as they come, and the moves can be played meanwhile", async (t) => {
  const page = await visit(t, (await plybaseServe(t)).url);
  await page.route(/api\/position.*time=0.15/, (route) =>
    route.fulfill({ status: 422, json: { error: "slow" } }),
  );
  await page.route(/api\/position.*board=100000002/, () => {});
  await page.click(cell("a1"));
  await waitForText(page, "#reason", /[1-7] of 8 moves are solved/);
  assert.equal(await page.innerText("#score"), "0");
  await play(page, "b2");
  assert.equal(await page.innerText("#outcome"), "Draw, after 7 more placements");
  assert.equal(await page.locator("#moves button", { hasText: "★" }).count(), 7);
});
