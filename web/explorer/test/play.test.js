import assert from "node:assert/strict";
import { test } from "node:test";
import {
  PHONE,
  cell,
  cellValues,
  choose,
  click,
  holdTimers,
  loaded,
  play,
  runTimers,
  visit,
  waitForText,
} from "./browser.js";
import { afterMove, lookUp, startOf } from "./database.js";
import { assertShows } from "./shown-values.js";

/** Plays some moves and then best ones to the end, checking every position on the way. */
async function playWholeGame(page, game, opening) {
  await choose(page, "#game", game);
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
  const statuses = await playWholeGame(await visit(t), "tictactoe", ["b2"]);
  assert.equal(statuses.length, 10);
  assert.match(statuses.at(-1), /Game over: Draw/);
});

test("a whole game of Othello, with a pass, shows the database's values", async (t) => {
  const page = await visit(t, "", PHONE);
  const statuses = await playWholeGame(page, "othello-4x4", ["b1", "c1", "d3", "a1", "pass"]);
  assert.equal(statuses[4], "White played a1. Black must pass.");
  assert.equal(statuses[5], "Black passed. White to move.");
  assert.match(statuses.at(-1), /Game over: White wins by 8/);
});

test("known answers appear, for the first player whoever moves", async (t) => {
  const page = await visit(t, "#game=tictactoe");
  await page.selectOption("#heat", "random_score");
  assert.match(await page.innerText("#caption"), /for the first player.*red is positive/);
  assert.equal(
    (await cellValues(page)).join(),
    "+0.34,+0.20,+0.34,+0.20,+0.50,+0.20,+0.34,+0.20,+0.34",
  );
  await play(page, "b2");
  assert.equal((await cellValues(page)).join(), "+0.43,+0.57,+0.43,+0.57,,+0.57,+0.43,+0.57,+0.43");

  await click(page, "#restart");
  await play(page, "a1 b1 a2 c1");
  assert.equal(
    await page.locator("#moves th").first().innerText(),
    "a3 ★",
    "the fastest win leads",
  );

  await choose(page, "#game", "othello-4x4");
  assert.equal(await page.innerText("#score"), "-8");
  assert.equal(await page.innerText("#random-score"), "-1.53");
});

test("the keyboard alone plays, passes, undoes and restarts", async (t) => {
  const page = await visit(t, "#game=othello-4x4");
  const press = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key).then(() => loaded(page));
  };
  await press("Tab Tab Tab Tab Tab Enter");
  assert.equal(await page.innerText("#transcript"), "None yet", "a1 is not legal");
  await press("ArrowUp ArrowRight Enter ArrowRight Space ArrowRight ArrowDown ArrowDown Enter");
  await press("ArrowUp ArrowUp ArrowLeft ArrowLeft ArrowLeft Enter p");
  assert.equal(await page.innerText("#transcript"), "b1 c1 d3 a1 pass");
  await press("u Tab Enter");
  assert.equal(await page.innerText("#transcript"), "b1 c1 d3 a1 pass");
  await page.waitForSelector(`${cell("a1")}:focus`);
  await press("u u");
  assert.equal(await page.innerText("#transcript"), "b1 c1 d3");
  await press("n h h");
  assert.equal(await page.innerText("#transcript"), "None yet");
  assert.equal((await cellValues(page)).join(""), "");
  assert.equal(await page.isVisible("#values"), false);
});

test("the perfect player makes only best moves", async (t) => {
  const page = await visit(t, "#game=othello-4x4");
  await holdTimers(page);
  await page.selectOption("#opponent", "2");
  let position = startOf("othello-4x4");
  while (position.status !== "over") {
    let { move } = position.moves[0];
    if (position.to_move === 1) {
      await play(page, move);
    } else {
      await runTimers(page);
      move = (await page.innerText("#transcript")).split(" ").at(-1);
      assert.equal(position.moves.find((each) => each.move === move).is_best, 1);
    }
    position = afterMove(position, move);
  }
  await assertShows(page, position);
  assert.match(await page.innerText("#status"), /White wins/);
});

test("the perfect player passes, and undo takes its reply back too", async (t) => {
  const page = await visit(t, "#game=othello-4x4");
  await play(page, "b1 c1 d3");
  await page.selectOption("#opponent", "1");
  await play(page, "a1");
  await waitForText(page, "#status", "Black passed");
  await click(page, "#undo");
  assert.equal(await page.innerText("#transcript"), "b1 c1 d3");
});

test("while a reply is due, clicks do nothing and undo calls it off", async (t) => {
  const page = await visit(t, "#game=tictactoe");
  await holdTimers(page);
  await page.selectOption("#opponent", "2");
  await play(page, "b2");
  await page.click(cell("a1"), { force: true });
  assert.equal(await page.innerText("#transcript"), "b2");
  await click(page, "#undo");
  await runTimers(page);
  await assertShows(page, startOf("tictactoe"));
});

test("a copied link opens the same position", async (t) => {
  const page = await visit(t, "#game=tictactoe", {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await play(page, "b2");
  await page.click("#share");
  await waitForText(page, "#hint", "Copied");
  const { hash } = new URL(await page.evaluate(() => navigator.clipboard.readText()));
  assert.equal(hash, "#game=tictactoe&board=000010000&to_move=2");
  await assertShows(await visit(t, hash), lookUp("tictactoe", "000010000", 2));
});

test("the perfect player takes the quickest win", async (t) => {
  const page = await visit(t, "#game=tictactoe");
  await holdTimers(page);
  await play(page, "a1 b1 a2 c1");
  assert.ok((await page.locator(".best").count()) > 1, "slower wins are best moves too");
  for (const chance of [0, 0.5, 0.99]) {
    await page.evaluate((value) => void (Math.random = () => value), chance);
    await page.selectOption("#opponent", "1");
    await runTimers(page);
    assert.equal(await page.innerText("#transcript"), "a1 b1 a2 c1 a3");
    await page.selectOption("#opponent", "0");
    await click(page, "#undo");
  }
});

test("a double click in the table makes one move", async (t) => {
  const page = await visit(t, "#game=tictactoe");
  await page.locator("#moves button").first().dblclick();
  assert.equal(await page.innerText("#transcript"), "b2");
});

test("the arrow keys find the board", async (t) => {
  const page = await visit(t, "#game=tictactoe");
  for (const key of ["ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  assert.equal(await page.innerText("#transcript"), "b1");
});

test("arrowing through the Perfect player menu makes no move until it is left", async (t) => {
  const page = await visit(t, "#game=tictactoe");
  await holdTimers(page);
  await page.focus("#opponent");
  for (const key of ["ArrowDown", "ArrowDown", "ArrowUp"]) {
    await page.keyboard.press(key);
    await runTimers(page);
    assert.equal(await page.innerText("#transcript"), "None yet");
  }
  await page.keyboard.press("Tab");
  await runTimers(page);
  assert.match(await page.innerText("#status"), /^O played/);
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
  ]) {
    await choose(page, "#game", game);
    await play(page, moves);
    assert.equal(await page.innerText("#reason"), reason);
  }
});
