// Playing on the board, and the values that it shows.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  PHONE,
  visit,
  loaded,
  click,
  waitForText,
  follow,
  cell,
  tap,
  play,
  mainLine,
  marked,
  cellValues,
  keys,
} from "./browser.js";
import { afterMove, lookUp, startOf } from "./database.js";
import { plybaseServe } from "./programs.js";
import { assertShows } from "./shown-values.js";

/** Plays some moves and then best ones to the end, checking every position on the way. */
async function playWholeGame(page, game, opening) {
  const statuses = [];
  let position = startOf(game);
  for (let ply = 0; ; ply++) {
    await assertShows(page, position);
    statuses.push(await page.innerText("#status"));
    assert.equal(await page.isEnabled("#pass"), position.status === "pass");
    if (position.status === "over") return statuses;
    const move = opening[ply] ?? position.moves.find(({ is_best }) => is_best).move;
    await play(page, move);
    position = afterMove(position, move);
  }
}

test("a whole game of tic-tac-toe shows the database's values", async (t) => {
  const statuses = await playWholeGame(await visit(t, "#game=tictactoe"), "tictactoe", ["b2"]);
  assert.equal(statuses.length, 10);
  assert.match(statuses.at(-1), /Game over: a draw/);
});

test("a whole game of Othello, with a pass, shows the database's values", async (t) => {
  const page = await visit(t, "#game=othello", PHONE);
  const statuses = await playWholeGame(page, "othello-4x4", ["b1", "c1", "d3", "a1", "pass"]);
  assert.equal(statuses[4], "White played a1. Black must pass.");
  assert.equal(statuses[5], "Black passed. White to move.");
  assert.match(statuses.at(-1), /Game over: White wins by 8/);
  const numbers = await page.$$eval("#transcript button", (all) =>
    all.map((one) => one.dataset.number),
  );
  assert.deepEqual(numbers.slice(3, 6), ["4", "", "5"]);
});

test("known answers appear, for the player who moves", async (t) => {
  const page = await visit(t, "#game=tictactoe");
  await page.selectOption("#heat", "random_score");
  assert.equal(
    (await cellValues(page)).join(),
    "+0.34,+0.20,+0.34,+0.20,+0.50,+0.20,+0.34,+0.20,+0.34",
  );
  await play(page, "b2");
  assert.match(await page.innerText("#caption"), /^Values are for X/);
  assert.equal((await cellValues(page)).join(), "−0.43,−0.57,−0.43,−0.57,,−0.57,−0.43,−0.57,−0.43");
});

test("Othello's discs are counted during play", async (t) => {
  const page = await visit(t, "#game=othello&moves=b1");
  assert.deepEqual(await page.locator(".tally").allInnerTexts(), ["4", "1"]);
});

test("the keyboard alone picks a game, plays, passes, undoes and restarts", async (t) => {
  const page = await visit(t);
  await page.focus("#families a[href$='othello-4x4']");
  await page.keyboard.press("Enter");
  await waitForText(page, "#status", "Black to move");
  await keys(page, "Shift ArrowDown Enter");
  assert.equal(await mainLine(page), "", "a1 is not legal");
  await keys(
    page,
    "ArrowUp ArrowRight Enter ArrowRight Space ArrowRight ArrowDown ArrowDown Enter",
  );
  await keys(page, "ArrowUp ArrowUp ArrowLeft ArrowLeft ArrowLeft Enter p");
  assert.equal(await mainLine(page), "b1 c1 d3 a1 pass");
  await keys(page, "u u");
  assert.equal(await mainLine(page), "b1 c1 d3");
  await keys(page, "n");
  await waitForText(page, "#transcript", "No moves yet");
  await keys(page, "h h");
  assert.equal((await cellValues(page)).join(""), "");
  for (const part of ["#outcome", "#plot", "#moves"])
    assert.equal(await page.isVisible(part), false);
});

test("after a click on the board, the arrow keys step through the game", async (t) => {
  const page = await visit(t, "#game=tictactoe");
  await play(page, "b2 a1 c1");
  for (const [pressed, last] of [
    ["ArrowLeft", ["a1"]],
    ["Home", []],
    ["ArrowRight", ["b2"]],
    ["End", ["c1"]],
    ["b b f", ["a1"]],
  ]) {
    await keys(page, pressed);
    assert.deepEqual(await marked(page, "last"), last);
  }
});

test("a double click makes one move, on the board and in the table", async (t) => {
  const page = await visit(t, "#game=connect3-4x4");
  for (const target of [cell("a1"), "#moves button >> nth=0"]) {
    await click(page, target);
    await page.dispatchEvent(target, "click", { detail: 2 });
  }
  assert.match(await mainLine(page), /^1 \d$/);
});

test("the table keeps its order while a solve ends, and play goes on meanwhile", async (t) => {
  const page = await visit(t, `${(await plybaseServe(t)).url}#game=tictactoe`);
  await page.route(/api\/position.*time=0.15/, (route) =>
    route.fulfill({ status: 422, json: { error: "slow" } }),
  );
  const held = new Promise((resolve) =>
    page.route(/api\/position.*board=100000002/, resolve, { times: 1 }),
  );
  await tap(page, "a1");
  const route = await held;
  await waitForText(page, "#explanation", /Solving [1-7] more move/);
  assert.equal(await page.isEnabled(cell("b2")), true);
  const order = async () =>
    (await page.locator("#moves button").allInnerTexts()).map((text) => text.slice(0, 2));
  const before = await order();
  await route.continue();
  await loaded(page);
  assert.deepEqual(await order(), before);
  await assertShows(page, lookUp("tictactoe", "100000000", 2));
});

test("the page says why a side must pass and why a game ended", async (t) => {
  const page = await visit(t);
  for (const [game, moves, reason] of [
    ["othello-4x4", "b1 c1 d3 a1", "Black has no move that flips a disc."],
    [
      "othello-4x4",
      "b1 c1 d4 a1 d1 c4 d3 a4 b4 a2",
      "Neither side can move. Discs: Black 7, White 7.",
    ],
    ["tictactoe", "a1 b1 a2 c1 a3", "O made 3 in a row."],
    ["tictactoe", "b2 a1 c1 a3 a2 c2 b1 b3 c3", "The board is full, and nobody has 3 in a row."],
    ["connect4", "1212121", "Red made 4 in a row."],
  ]) {
    await follow(page, `#game=${game}&moves=${moves}`);
    assert.equal(await page.innerText("#reason"), reason);
  }
});
