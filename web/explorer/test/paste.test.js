// Pasted text of any game, and the board editor.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  HOSTS,
  newPage,
  staticUrl,
  visit,
  click,
  waitForText,
  press,
  follow,
  play,
  mainLine,
} from "./browser.js";
import { lookUp } from "./database.js";
import { plybaseServe } from "./programs.js";
import { assertShows } from "./shown-values.js";

const TYPO = "f5 d6 c3 d3 c4 f4 f6 f3 e6 e7 d7 g6 d8 c5 c6 c7 c8 a1 g5";

/** It waits for the reading, and not for the values. */
async function bring(page, text) {
  if (!(await page.isVisible("#pasted"))) await page.click("#import");
  await page.fill("#pasted", text);
  await page.click("#load");
  await page.waitForSelector("#importer[aria-busy=false]", { state: "attached" });
}

for (const [name, urlOf] of Object.entries(HOSTS)) {
  test(`text finds its game, or gives the real cause and a way on (${name})`, async (t) => {
    const page = await visit(t, `${await urlOf(t)}#game=tictactoe&moves=b2`);
    const back = () => page.goBack().then(() => waitForText(page, "#title", "Tic-tac-toe"));
    await bring(page, "nonsense");
    assert.notEqual(await page.innerText("#import-problem"), "");
    assert.equal(await mainLine(page), "b2");

    await bring(page, TYPO);
    assert.match(await page.innerText("#import-problem"), /^Othello: Move 18: 'a1' is not legal/);
    assert.equal(await page.$eval("#pasted", (field) => field.selectionStart), TYPO.indexOf("a1"));
    await press(page, "Show the first 17 moves");
    assert.equal(await mainLine(page), TYPO.slice(0, -6));
    await back();

    await bring(page, "------------------XO-O----XXOO-----OXX-----O-X------------------");
    assert.doesNotMatch(await page.innerText("#import-problem"), /to_move|--/);
    await press(page, "White to move");
    await waitForText(page, "#status", "White to move");
    await back();

    await bring(page, "4453");
    await press(page, "Connect Four");
    assert.deepEqual(
      [await page.innerText("#title"), await mainLine(page)],
      ["Connect Four", "4 4 5 3"],
    );
    await bring(page, "1212121");
    await waitForText(page, "#status", "Game over: Red wins");

    await bring(page, "f5d6");
    assert.match(await page.innerText("#problem"), /taken to be of othello-8x8\./);
    await bring(page, "mnk-4x3-3+misere");
    await waitForText(page, "#title", "misère");
  });
}

test("moves that fit several games are a question", async (t) => {
  const page = await visit(t, "#game=tictactoe");
  await bring(page, "3 4");
  assert.match(await page.innerText("#import-problem"), /Connect Four/);
  await press(page, "Kalah");
  await waitForText(page, "#status", "played 4");
});

test("during a long solve an import is at once, and the last wish wins", async (t) => {
  const page = await newPage(t);
  await page.goto(`${await staticUrl()}#game=hex-7x7`);
  await waitForText(page, "#chances", "random play");
  await bring(page, "kalah-3x2");
  await waitForText(page, "#outcome", "South wins by 4");

  const served = await visit(t, `${(await plybaseServe(t)).url}#game=tictactoe`);
  const held = new Promise((resolve) => served.route(/api\/read.*b2/, resolve, { times: 1 }));
  await served.click("#import");
  await served.fill("#pasted", "b2 a1");
  await served.click("#load");
  const route = await held;
  await served.keyboard.press("Escape");
  await follow(served, "#game=othello");
  await route.continue().catch(() => {});
  await play(served, "b1");
  assert.equal(await mainLine(served), "b1");
});

const edit = (page, ...cells) =>
  cells.reduce(
    (done, name) => done.then(() => page.click(`#editor [data-cell="${name}"]`)),
    Promise.resolve(),
  );

test("the editor sets up a position, and says why one cannot be", async (t) => {
  const page = await visit(t, "#game=tictactoe&moves=b2");
  await page.click("#edit");
  await edit(page, "b1");
  await waitForText(page, "#editor-problem", /^Impossible position/);
  assert.equal(await page.isEnabled("#editor-done"), false);
  await edit(page, "b2");
  await page.check("#editor-tools [value='2']");
  await edit(page, "a2");
  await click(page, "#editor-done");
  await assertShows(page, lookUp("tictactoe", "010200000", 1));
  await page.goBack();
  await waitForText(page, "#transcript", "b2");
});

test("the editor takes seeds, heaps, lines and ages", async (t) => {
  const page = await visit(t);
  for (const [start, steps, board] of [
    ["kalah-2x2", ["South's store", 2, "North's house 1"], "2,2,1,1,2,0"],
    ["nim-1-3-5-7", ["heap 4, object 3", "heap 1, object 1"], "0,3,5,2"],
    ["dots-2x1", ["a1-b1", "c1-c2"], "1000/001/00"],
    ["tictactoe+vanishing&moves=a1 b1 a2 b2", ["a1", "c3"], "020140003"],
  ]) {
    await follow(page, `#game=${start}`);
    await page.click("#edit");
    for (const step of steps)
      await (step === 2 ? page.check("#editor-tools [value='2']") : edit(page, step));
    await click(page, "#editor-done");
    assert.equal(new URLSearchParams(new URL(page.url()).hash).get("board"), board);
  }
});

test("a wrong name, a link with blanks and a file of several games each find their way", async (t) => {
  const page = await visit(t);
  await bring(page, "mnk-9x9-5");
  assert.match(await page.innerText("#import-problem"), /64/);
  await bring(page, '[Event "one"]\n\nb1 c1 d3\n\n[Event "two"]\n\nb1 a1 a2\n');
  await press(page, "Game 2");
  assert.equal(await mainLine(page), "b1 a1 a2");
  await page.click("#import");
  await page.fill("#pasted", "http://127.0.0.1:8000/#game=tictactoe&moves=b2 b1&variation=1 a1 c3");
  await page.click("#load");
  await waitForText(page, ".variation", "c3");
});

test("the editor names a floating piece, and Enter analyses", async (t) => {
  const page = await visit(t, "#game=connect3-4x4");
  await page.click("#edit");
  await edit(page, "a1");
  await waitForText(page, "#editor-problem", "floats");
  await edit(page, "a1", "a4");
  await page.waitForSelector("#editor-done[aria-disabled=false]");
  await page.press("#editor-sides :checked", "Enter");
  await waitForText(page, "#status", "Yellow to move");
});
