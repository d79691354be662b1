import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, cell, centreOf, choose, loaded, play, upload, visit } from "./browser.js";
import { SCREENS, TIGHT_SCREENS, assertInView, assertLegible } from "./on-screen.js";

const buttonBoxes = (page) =>
  page.$$eval("#actions button", (all) => all.map((each) => each.getBoundingClientRect().toJSON()));

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`clicks on one point undo a whole game, on ${name}`, async (t) => {
    const page = await visit(t, "#game=othello-4x4", screen);
    const moves = "b1 a1 a2 c1 d1 a3 a4 d3".split(" ");
    await play(page, moves.join(" "));
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    const boxes = await buttonBoxes(page);
    const undo = await centreOf(page, "#undo");
    while (moves.pop()) {
      await page.mouse.click(...undo);
      await loaded(page);
      assert.equal(await page.innerText("#transcript"), moves.join(" ") || "None yet");
      assert.deepEqual(await buttonBoxes(page), boxes);
    }
  });

  test(`the board, the turn and messages stay in view of the table, on ${name}`, async (t) => {
    const page = await visit(t, "#game=othello-4x4", screen);
    await page.selectOption("#heat", "random_score");
    while (await page.isVisible("#move-table")) {
      await page.locator("#moves button").last().click();
      await loaded(page);
      await assertInView(page, "#board", "#turn");
      await assertLegible(page);
    }
    await upload(page, "empty.sqlite", "");
    await assertInView(page, "#problem");
  });
}

for (const [name, screen] of Object.entries({ ...SCREENS, ...TIGHT_SCREENS })) {
  test(`the whole board and its buttons are in view, beside a notice too, on ${name}`, async (t) => {
    for (const game of ["connect4", "othello-8x8"]) {
      const page = await visit(t, `#game=${game}&colour=red`, screen);
      await assertInView(page, "#board", "#turn", "#undo", "#restart", "#problem");
      assert.ok(
        await page.$eval("#board-area", (area) => area.scrollWidth <= area.clientWidth + 1),
      );
      assert.equal(await page.evaluate(() => innerWidth), screen.viewport.width);
    }
  });
}

test("forced colours leave the pieces visible", async (t) => {
  const page = await visit(t, "", { forcedColors: "active", colorScheme: "dark" });
  for (const [game, moves] of [
    ["tictactoe", "a1 b1 b2 c1"],
    ["othello-4x4", "b1 a1"],
  ]) {
    await choose(page, "#game", game);
    await play(page, moves);
    const marks = page.locator(".cell:not([data-piece='0']) .mark");
    const looks = () =>
      marks.evaluateAll((all) =>
        all.map((mark) => getComputedStyle(mark)).map((css) => css.background + css.borderColor),
      );
    const forced = await looks();
    await page.emulateMedia({ forcedColors: "none" });
    assert.deepEqual(forced, await looks());
    await page.emulateMedia({ forcedColors: "active" });
  }
});

test("both games fit a small phone", async (t) => {
  const page = await visit(t, "", { ...PHONE, viewport: { width: 320, height: 640 } });
  await page.selectOption("#heat", "random_score");
  for (const [game, moves] of [
    ["tictactoe", "b2"],
    ["othello-4x4", "b1 c1 d3 a1"],
  ]) {
    await choose(page, "#game", game);
    for (const move of moves.split(" ")) await page.tap(cell(move)).then(() => loaded(page));
    const overflowing = await page.$$eval("html, .card, #board-area, .mark, button", (elements) =>
      elements
        .filter((each) => each.scrollWidth > each.clientWidth + 1)
        .map((each) => each.id || each.tagName),
    );
    assert.deepEqual(overflowing, []);
    assert.ok((await page.locator(cell("a1")).boundingBox()).width >= 44);
  }
});
