import assert from "node:assert/strict";
import { test } from "node:test";
import {
  PHONE,
  newPage,
  staticUrl,
  visit,
  loaded,
  click,
  centreOf,
  follow,
  cell,
  mainLine,
} from "./browser.js";
import { SCREENS, TIGHT_SCREENS, assertInView, assertLegible } from "./on-screen.js";

const boxes = (page) =>
  page.$$eval("#actions button, #board, #position .card", (all) =>
    all.map((each) => each.getBoundingClientRect().toJSON()),
  );

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`clicks on one point undo a whole game, and nothing moves, on ${name}`, async (t) => {
    const moves = "b1 a1 a2 c1 d1 a3 a4 d3".split(" ");
    const page = await visit(t, `#game=othello-4x4&moves=${moves.join(" ")}`, screen);
    await page.evaluate(() => scrollTo(0, 200));
    const before = await boxes(page);
    const undo = await centreOf(page, "#undo");
    while (moves.pop()) {
      await page.mouse.click(...undo);
      await loaded(page);
      assert.equal(await mainLine(page), moves.join(" "));
      assert.deepEqual(await boxes(page), before);
    }
  });

  test(`the board and the turn stay in view of the table, on ${name}`, async (t) => {
    const page = await visit(t, "#game=othello-4x4", screen);
    await page.selectOption("#heat", "random_score");
    while (await page.locator("#moves button").count()) {
      await click(page, "#moves button >> nth=-1");
      await assertInView(page, "#board", "#turn");
      await assertLegible(page);
    }
  });
}

for (const [name, screen] of Object.entries({ ...SCREENS, ...TIGHT_SCREENS })) {
  test(`the whole board and its buttons are in view, beside a notice too, on ${name}`, async (t) => {
    for (const game of ["connect4", "othello-8x8", "hex-6x6", "kalah"]) {
      const page = await newPage(t, screen);
      await page.goto(`${await staticUrl()}#game=${game}&colour=red`);
      await page.waitForSelector("#board .legal");
      await assertInView(page, "#board", "#turn", "#undo", "#problem");
      assert.equal(await page.evaluate(() => innerWidth), screen.viewport.width);
      await page.close();
    }
  });
}

test("forced colours leave the pieces visible", async (t) => {
  const page = await visit(t, "", { forcedColors: "active", colorScheme: "dark" });
  for (const game of ["tictactoe&moves=a1 b1", "othello-4x4"]) {
    await follow(page, `#game=${game}`);
    const looks = () =>
      page.$$eval("#board .piece", (all) =>
        all.map((piece) => getComputedStyle(piece)).map((css) => css.fill + css.stroke),
      );
    const forced = await looks();
    await page.emulateMedia({ forcedColors: "none" });
    assert.deepEqual(forced, await looks());
    await page.emulateMedia({ forcedColors: "active" });
  }
});

test("the gallery, both small games and the dialogs fit a small phone", async (t) => {
  const page = await visit(t, "", { ...PHONE, viewport: { width: 320, height: 640 } });
  const assertFits = async () => {
    const overflowing = await page.$$eval(
      "html, .card, .board-area, dialog, #actions button",
      (all) =>
        all
          .filter((each) => each.scrollWidth > each.clientWidth + 1)
          .map((each) => each.id || each.tagName),
    );
    assert.deepEqual(overflowing, []);
  };
  await assertFits();
  for (const [game, moves] of [
    ["tictactoe", "b2"],
    ["othello-4x4", "b1 c1 d3 a1"],
  ]) {
    await follow(page, `#game=${game}`);
    for (const move of moves.split(" ")) await page.tap(cell(move)).then(() => loaded(page));
    await assertFits();
    assert.ok((await page.locator(cell("a1")).boundingBox()).width >= 44);
  }
  await page.tap("#edit");
  await assertInView(page, "#editor-board", "#editor-done");
  await assertFits();
});
