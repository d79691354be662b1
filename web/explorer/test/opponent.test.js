import assert from "node:assert/strict";
import { test } from "node:test";
import {
  visit,
  click,
  choose,
  waitForText,
  cell,
  tap,
  play,
  mainLine,
  variations,
  keys,
} from "./browser.js";
import { afterMove, startOf } from "./database.js";
import { plybaseServe } from "./programs.js";
import { assertShows } from "./shown-values.js";

test("at full strength the opponent makes only best moves", async (t) => {
  const page = await visit(t, "#game=othello-4x4");
  await choose(page, "#opponent", "2");
  while (!/over/.test(await page.innerText("#status"))) await click(page, "#moves button >> nth=0");
  let position = startOf("othello-4x4");
  for (const move of (await mainLine(page)).split(" ")) {
    assert.equal(position.moves.find((each) => each.move === move).is_best, 1);
    position = afterMove(position, move);
  }
  await assertShows(page, position);
});

test("it takes the quickest win", async (t) => {
  const page = await visit(t, "#game=tictactoe&moves=a1 b1 a2 c1");
  assert.ok((await page.locator(".cell .win").count()) > 1, "slower wins are there too");
  await choose(page, "#opponent", "1");
  assert.equal(await mainLine(page), "a1 b1 a2 c1 a3");
});

test("its strength picks one of the library's players", async (t) => {
  const page = await visit(t, `${(await plybaseServe(t)).url}#game=tictactoe`);
  await choose(page, "#opponent", "2");
  for (const [strength, words, player] of [
    ["7", "3 in 10 moves are random", "slips:0.3"],
    ["0", "random", "random"],
  ]) {
    await page.fill("#strength", strength);
    assert.equal(await page.innerText("#strength-text"), words);
    const [request] = await Promise.all([
      page.waitForRequest(/api\/choose/),
      click(page, "#moves button >> nth=0"),
    ]);
    assert.equal(new URL(request.url()).searchParams.get("player"), player);
  }
  assert.equal((await mainLine(page)).split(" ").length, 4);
});

test("it does not wait for the values of the moves that it will not play", async (t) => {
  const page = await visit(t, `${(await plybaseServe(t)).url}#game=tictactoe`);
  await page.route(/api\/position.*to_move=2.*time=0.15/, (route) =>
    route.fulfill({ status: 422, json: { error: "slow" } }),
  );
  await page.route(/api\/position.*values=score/, () => {});
  await choose(page, "#opponent", "2");
  await tap(page, "a1");
  await waitForText(page, "#status", "X played b2");
});

test("after two steps back, the same move gets a reply again", async (t) => {
  const page = await visit(t, "#game=tictactoe");
  await choose(page, "#opponent", "2");
  await play(page, "a1");
  await click(page, "#back");
  assert.equal(await page.innerText("#nudge"), "Let it move");
  await click(page, "#back");
  await play(page, "a1");
  assert.equal(await page.innerText("#status"), "X played b2. O to move.");
  assert.deepEqual([await mainLine(page), await variations(page)], ["a1 b2", []]);
});

test("it passes, and undo takes its reply back too", async (t) => {
  const page = await visit(t, "#game=othello-4x4&moves=b1 c1 d3");
  await choose(page, "#opponent", "1");
  await play(page, "a1");
  assert.match(await page.innerText("#status"), /^Black passed/);
  await click(page, "#undo");
  assert.equal(await mainLine(page), "b1 c1 d3");
});

test("it uses its extra turns", async (t) => {
  const page = await visit(t, "#game=kalah-2x2&board=1,1,0,2,2,2&to_move=1");
  await choose(page, "#opponent", "1");
  assert.match(await mainLine(page), /^2 1/);
});

test("while a reply is due, clicks do nothing and undo calls it off", async (t) => {
  const page = await visit(t, `${(await plybaseServe(t)).url}#game=tictactoe`);
  await page.route(/api\/choose/, () => {});
  await choose(page, "#opponent", "2");
  await Promise.all([page.waitForRequest(/api\/choose/), tap(page, "b2")]);
  await page.click(cell("a1"), { force: true });
  assert.equal(await mainLine(page), "b2");
  await Promise.all([page.waitForEvent("requestfailed"), click(page, "#undo")]);
  await assertShows(page, startOf("tictactoe"));
});

test("where nothing can be solved, it goes by a search and says so", async (t) => {
  const page = await visit(t, `${(await plybaseServe(t, "--time", "1")).url}#game=othello-8x8`);
  assert.equal(await page.innerText("#outcome"), "Too hard to solve");
  assert.match(await page.innerText("#caption"), /random games, with a standard error/);
  await page.selectOption("#opponent", "1");
  await waitForText(page, "#reason", "the opponent went by a search");
});

test("arrowing through its menu makes no move until that is left", async (t) => {
  const page = await visit(t, "#game=tictactoe");
  await page.focus("#opponent");
  await keys(page, "ArrowDown ArrowDown ArrowUp");
  assert.equal(await mainLine(page), "");
  await keys(page, "Tab");
  assert.match(await page.innerText("#status"), /^O played/);
});
