// Going through a game: its list of moves, variations, marks, graph and best line.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  HOSTS,
  visit,
  loaded,
  click,
  waitForText,
  centreOf,
  follow,
  paste,
  play,
  mainLine,
  variations,
  marked,
} from "./browser.js";
import { ask, plybaseServe } from "./programs.js";

const GAME = "b2 b1 a1 c3 a3 c1 a2";

for (const [name, urlOf] of Object.entries(HOSTS)) {
  test(`a pasted game shows where it was lost, and gains variations (${name})`, async (t) => {
    const page = await visit(t, await urlOf(t));
    // After the centre, an edge loses.
    await paste(page, "1. b2 b1 2. a1 c3 3. a3 c1 4. a2");
    assert.match(
      await page.innerText("#review"),
      /turned at move 2: X's b1 changed a draw into a loss/,
    );
    assert.deepEqual(await page.locator("#transcript .blunder").allInnerTexts(), ["b1"]);
    const heights = await page.$$eval("#plot .point", (all) =>
      all.map((one) => -one.y1.baseVal.value || 0),
    );
    assert.deepEqual(heights, [0, 0, 1, 1, 1, 1, 1, 1]);

    await click(page, "#transcript .blunder");
    await click(page, "#back");
    assert.deepEqual([await marked(page, "last"), await marked(page, "played")], [["b2"], ["b1"]]);
    await play(page, "a1 c3");
    await click(page, "#back");
    await play(page, "c1");
    assert.deepEqual([await mainLine(page), await variations(page)], [GAME, ["a1 c3", "c1"]]);
    await click(page, "#promote");
    assert.deepEqual(
      [await mainLine(page), await variations(page)],
      ["b2 a1 c1", [GAME.slice(3), "c3"]],
    );
  });
}

test("no click loses a game, and nothing moves under the pointer", async (t) => {
  const page = await visit(t, `#game=tictactoe&moves=${GAME}`, {
    viewport: { width: 1280, height: 800 },
  });
  const second = await centreOf(page, "#transcript button >> nth=1");
  await click(page, "#transcript button >> nth=0");
  await page.mouse.click(...second);
  await waitForText(page, "#status", "X played b1");
  await click(page, "#undo");
  assert.equal(await mainLine(page), GAME);
  await click(page, "#forward");
  await click(page, "#remove");
  assert.equal(await mainLine(page), "b2");
  await page.goBack();
  await waitForText(page, "#transcript", "a2");
  await loaded(page);
  await page.mouse.click(...(await centreOf(page, "#plot .point >> nth=3")));
  await waitForText(page, "#status", "O played a1");
});

test("the longest defence stands out, and the list marks where it was thrown away", async (t) => {
  const { distance, moves } = ask("--game", "connect4", "--moves", "4453");
  const page = await visit(t, "#game=connect4&moves=4453");
  assert.equal(await page.innerText("#outcome"), "Yellow wins in 36 moves");
  const longest = moves.filter((move) => move.distance === distance).map(({ move }) => move);
  assert.deepEqual((await marked(page, "best")).sort(), longest.sort());
  assert.ok(longest.length < moves.length);
  await play(page, moves.at(-1).move);
  assert.equal(await page.getAttribute("#transcript button >> nth=4", "data-mark"), "?!");
  assert.match(
    await page.innerText("#review"),
    new RegExp(`At move 5: Red's . cut the defence from 36 moves to ${moves.at(-1).distance}`),
  );
});

test("judged, waiting and too hard are told apart", async (t) => {
  const { transcript } = ask("sample", "1", "--game", "othello-8x8", "--pieces", "63");
  const page = await visit(t, (await plybaseServe(t, "--time", "0.3")).url);
  const held = new Promise((resolve) => page.route(/no_moves=true.*time=5/, resolve, { times: 1 }));
  await page.evaluate(
    (moves) => void (location.hash = `game=othello-8x8&moves=${moves}&at=1`),
    transcript,
  );
  const route = await held;
  assert.equal(await page.locator("#transcript .hard").count(), 0);
  assert.equal(await page.getAttribute("#transcript button >> nth=20", "class"), "waiting");
  assert.match(await page.innerText("#review"), /^Judging/);
  await route.continue();
  await loaded(page);
  assert.equal(await page.locator("#transcript .waiting").count(), 0);
  assert.match(
    await page.getAttribute("#transcript button >> nth=20", "title"),
    /too hard to judge/,
  );
  assert.match(
    await page.getAttribute("#transcript button >> nth=-1", "class"),
    /sound|mistake|blunder/,
  );
});

test("the best line can be followed, or played out", async (t) => {
  const page = await visit(t, "#game=tictactoe&board=010200000");
  const line = await page.locator("#best-line button").allInnerTexts();
  assert.equal(line.length, 5);
  await click(page, "#best-line button >> nth=1");
  assert.equal(await mainLine(page), line.slice(0, 2).join(" "));
  await click(page, "#play-out");
  assert.equal(await mainLine(page), line.join(" "));
  assert.match(await page.innerText("#status"), /Game over: O wins/);
});

test("a copied game and a copied link can be pasted", async (t) => {
  const options = { permissions: ["clipboard-read", "clipboard-write"] };
  for (const start of [
    "#game=kalah-3x2&moves=2 3",
    "#game=othello&board=2220111002110200&to_move=2&moves=d1",
  ]) {
    for (const button of ["#copy-game", "#share"]) {
      const page = await visit(t, start, options);
      const address = page.url();
      await page.click(button);
      await waitForText(page, "#problem", "Copied");
      await follow(page, "#game=kalah-4x2");
      await page.keyboard.press("Control+V");
      await page.waitForURL(address);
    }
  }
});
