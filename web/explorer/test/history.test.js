import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  cellValues,
  choose,
  click,
  follow,
  holdTimers,
  play,
  press,
  reload,
  runTimers,
  upload,
  visit,
  waitForText,
} from "./browser.js";
import { build } from "./programs.js";

const transcript = (page) => page.innerText("#transcript");

test("after a reload the same game goes on", async (t) => {
  const page = await visit(t, "#game=othello-4x4");
  await holdTimers(page);
  await page.selectOption("#heat", "none");
  await play(page, "b1 c1 d3");
  await page.selectOption("#opponent", "1");
  await play(page, "a1");
  await reload(page);
  assert.equal(await transcript(page), "b1 c1 d3 a1");
  assert.equal((await cellValues(page)).join(""), "");
  await runTimers(page);
  assert.equal(await transcript(page), "b1 c1 d3 a1 pass");
  await click(page, "#undo");
  assert.equal(await transcript(page), "b1 c1 d3");
});

test("after a reload a game from one's own file goes on when that is opened again", async (t) => {
  for (const game of ["tictactoe", "mnk-4x3-3"]) {
    const page = await visit(t);
    const mine = readFileSync(build(`${game}.sqlite`, game));
    await upload(page, "mine.sqlite", mine);
    await play(page, "b2 a1");
    await reload(page);
    await upload(page, "mine.sqlite", mine);
    assert.deepEqual([await page.inputValue("#game"), await transcript(page)], [game, "b2 a1"]);
  }
});

test("the perfect player waits at a pasted link, and after Back", async (t) => {
  const page = await visit(t, "#game=tictactoe");
  await holdTimers(page);
  await page.selectOption("#opponent", "2");
  await play(page, "b2");
  const before = page.url();
  const pasted = "#game=tictactoe&board=100000000&to_move=2";
  await follow(page, pasted);
  await runTimers(page);
  assert.equal(new URL(page.url()).hash, pasted);

  await page.goBack();
  await waitForText(page, "#transcript", "b2");
  await runTimers(page);
  assert.equal(page.url(), before);
  await press(page, "Let it move");
  await runTimers(page);
  assert.match(await transcript(page), /^b2 [ac][13]$/);
});

test("Back returns to the game before another game, and before New game", async (t) => {
  const page = await visit(t);
  await play(page, "b2 a1");
  await choose(page, "#game", "othello-4x4");
  await play(page, "b1");
  await click(page, "#restart");
  await click(page, "#restart");
  await page.goBack();
  await waitForText(page, "#transcript", "b1");
  await page.goBack();
  await waitForText(page, "#transcript", "b2 a1");
  assert.equal(await page.inputValue("#game"), "tictactoe");
  await page.goForward();
  await waitForText(page, "#transcript", "b1");
});
