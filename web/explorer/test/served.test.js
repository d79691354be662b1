// The page as `plybase serve` offers it. $PLYBASE may name an installed program.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cell, follow, newPage, play, press, reload, visit, waitForText } from "./browser.js";
import { SCREENS, assertInView, assertLegible } from "./on-screen.js";
import { build, plybaseServe } from "./programs.js";

const answered = (page) => page.waitForSelector("#position:not(.thinking)", { timeout: 70_000 });

async function assertValue(page, score, outcome) {
  await answered(page);
  assert.equal(await page.innerText("#score"), score);
  assert.equal(await page.innerText("#outcome"), outcome);
}

test("7×6 Connect Four is played from the start to a win", async (t) => {
  const { url } = await plybaseServe(t);
  const page = await newPage(t);
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(`${url}#game=connect4`);
  await assertValue(page, "+1", "O wins, after 41 more placements");
  assert.deepEqual(await page.locator("#moves button", { hasText: "★" }).allInnerTexts(), ["4 ★"]);
  assert.equal(await page.inputValue("#game"), "connect4-7x6");
  assert.equal(await page.isVisible("#open"), false);

  await play(page, "d1 d1 e1 c1");
  await assertValue(page, "-1", "X wins, after 36 more placements");
  await reload(page);
  await waitForText(page, "#transcript", "4 4 5 3");

  await page.selectOption("#opponent", "2");
  while (!/Game over/.test(await page.innerText("#status"))) {
    await page.locator("#moves button").last().click({ timeout: 70_000 });
    await page.locator("#status", { hasText: /X played.*(O to move|over)/ }).waitFor();
  }
  assert.match(await page.innerText("#status"), /X wins/);
  assert.equal(await page.innerText("#reason"), "X made 4 in a row.");
  assert.deepEqual(
    requests.filter((request) => /\/plybase\/|\.zst/.test(request)),
    [],
  );
});

test("7×6 Connect Four fits each screen", async (t) => {
  const { url } = await plybaseServe(t);
  for (const screen of Object.values(SCREENS)) {
    const page = await visit(t, `${url}#game=connect4-7x6`, screen);
    await page.locator("#moves button").last().click();
    await answered(page);
    await assertInView(page, "#board", "#turn");
    await assertLegible(page);
  }
});

test("the server's own defaults change nothing on the page", async (t) => {
  const { url } = await plybaseServe(
    t,
    "--dialect",
    "openspiel",
    "--no-moves",
    "--values",
    "score",
    "--playouts",
    "9",
  );
  const page = await visit(t, `${url}#game=othello&board=2220111002110200&to_move=1`);
  await waitForText(page, "#score", "-6");
  await follow(page, "#game=tictactoe&board=122100000&to_move=1");
  await assertValue(page, "+1", "O wins, after 1 more placement");
});

test("a packed file is read", async (t) => {
  const file = build("packed.sqlite", "connect4-4x4+misere", "--layout", "packed");
  const page = await visit(t, (await plybaseServe(t, "--db", file)).url);
  await assertValue(page, "-1", "X wins, after 13 more placements");
  assert.match(await page.innerText("#chances"), /O wins 23.6%.*X wins 28.1%/s);
  await play(page, "a1 b1 a1 b1 a1 b1 a1");
  await waitForText(page, "#reason", "O made 4 in a row, which loses.");
});

test("a link may name any game, and a bad one shows the server's reason", async (t) => {
  const { url } = await plybaseServe(t);
  const page = await visit(t, `${url}#game=tictactoe+misere`);
  await assertValue(page, "0", "Draw, after 9 more placements");
  assert.equal(await page.inputValue("#game"), "tictactoe+misere");

  await follow(page, "#game=othello&board=2220111002110200&to_move=2");
  await waitForText(page, "#score", "-6");
  await follow(page, "#game=chess");
  await waitForText(page, "#problem", "chess");
  await follow(page, "#game=tictactoe&board=111111111&to_move=1");
  await waitForText(page, "#problem", "Impossible position");
  assert.equal(await page.isVisible("#position"), false);
  await press(page, "New game");
  await waitForText(page, "#status", "O to move");
});

test("while the server thinks, the page says so, and moving on calls it off", async (t) => {
  const page = await visit(t, `${(await plybaseServe(t)).url}#game=connect4-7x6`);
  await answered(page);
  await page.route(/api\/position.*to_move=2/, () => {});
  for (const moveOn of [
    () => page.click("#undo"),
    () => page.click("#restart"),
    () => page.selectOption("#game", "tictactoe"),
  ]) {
    await Promise.all([page.waitForRequest(/to_move=2/), page.click(cell("d1"))]);
    assert.match(await page.innerText("#reason"), /^Thinking/);
    assert.equal(await page.getAttribute(cell("d6"), "data-piece"), "1");
    assert.equal(await page.innerText("#score"), "…");
    await Promise.all([page.waitForEvent("requestfailed"), moveOn()]);
    await waitForText(page, "#status", /^O to move/);
    await answered(page);
    assert.equal(await page.innerText("#problem"), "");
  }
});

test("where a position is not solved in time, play goes on by estimates", async (t) => {
  const { url } = await plybaseServe(t, "--time", "1");
  const page = await visit(t, `${url}#game=connect4-6x7`);
  assert.match(await page.innerText("#reason"), /too hard/);
  assert.deepEqual([await page.innerText("#score"), await page.innerText("#problem")], ["?", ""]);
  assert.match(await page.innerText("#random-score"), /^~\+0\.\d\d$/);
  assert.match(
    await page.innerText("#caption"),
    /10,000 random games, with a standard error of up to 0\.0/,
  );
  await page.selectOption("#opponent", "2");
  await play(page, "c1");
  await waitForText(page, "#status", /^X played/);
});

test("a server that fails at first is not taken for a static host", async (t) => {
  const page = await visit(t, `${(await plybaseServe(t)).url}#game=tictactoe`);
  await play(page, "b2 a1");
  await page.route("**/api/games", (route) => route.abort(), { times: 1 });
  await reload(page);
  assert.match(await page.innerText("#problem"), /Is plybase serve running/);
  await press(page, "Try again");
  await waitForText(page, "#transcript", "b2 a1");
});

test("a busy server is asked again, and a stopped one is named", async (t) => {
  const { url, stop } = await plybaseServe(t);
  const page = await visit(t, `${url}#game=tictactoe`);
  await answered(page);
  const busy = (route) => route.fulfill({ status: 503, json: { error: "all solvers are busy" } });
  await page.route(/api\/position/, busy, { times: 4 });
  await play(page, "b2");
  await waitForText(page, "#problem", "All solvers are busy.");
  await press(page, "Try again");
  await waitForText(page, "#status", "X to move");

  await stop();
  await play(page, "a1");
  await waitForText(page, "#problem", "Is plybase serve running?");
  await press(page, "Undo");
  await waitForText(page, "#status", "O played b2. X to move.");
});
