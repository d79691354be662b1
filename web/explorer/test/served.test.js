// The page as `plybase serve` offers it. $PLYBASE may name an installed program.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  newPage,
  visit,
  loaded,
  click,
  choose,
  reload,
  waitForText,
  press,
  upload,
  follow,
  cell,
  tap,
  play,
  mainLine,
} from "./browser.js";
import { build, plybaseServe } from "./programs.js";

test("7×6 Connect Four is played from the gallery to a win", async (t) => {
  const page = await newPage(t);
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto((await plybaseServe(t)).url);
  await page.click("#families a[href$='connect4-7x6']");
  await waitForText(page, "#outcome", "Red wins in 41 moves");
  assert.deepEqual(await page.locator("#moves button", { hasText: "★" }).allInnerTexts(), ["4 ★"]);

  await play(page, "d1 d1 e1 c1");
  await reload(page);
  assert.deepEqual(
    [await mainLine(page), await page.innerText("#outcome")],
    ["4 4 5 3", "Yellow wins in 36 moves"],
  );

  await choose(page, "#opponent", "2");
  while (!/Game over/.test(await page.innerText("#status")))
    await click(page, "#moves button >> nth=-1");
  assert.equal(await page.innerText("#reason"), "Yellow made 4 in a row.");
  assert.deepEqual(
    requests.filter((request) => /\/plybase\/|\.zst/.test(request)),
    [],
  );
});

test("the server's own defaults change nothing on the page", async (t) => {
  const { url } = await plybaseServe(
    t,
    ..."--dialect openspiel --no-moves --values score --playouts 9".split(" "),
  );
  const page = await visit(t, `${url}#game=othello&board=2220111002110200&to_move=1`);
  assert.match(await page.innerText("#outcome"), /^White wins by 6/);
  await follow(page, "#game=tictactoe&board=122100000&to_move=1");
  assert.equal(await page.innerText("#outcome"), "O wins in 1 move");
});

test("a packed file is read, and its game leads the gallery", async (t) => {
  const file = build("packed.sqlite", "connect4-4x4+misere", "--layout", "packed");
  const page = await visit(t, (await plybaseServe(t, "--db", file)).url);
  await page.click("#own-games a");
  await waitForText(page, "#outcome", "Yellow wins in 13 moves");
  assert.match(await page.innerText("#chances"), /Red wins 23.6%.*Yellow wins 28.1%/s);
  await play(page, "a1 b1 a1 b1 a1 b1 a1");
  assert.equal(await page.innerText("#reason"), "Red made 4 in a row, which loses.");
});

test("a bad link shows the server's reason, and a database is the server's to open", async (t) => {
  const page = await visit(
    t,
    `${(await plybaseServe(t)).url}#game=tictactoe&board=111111111&to_move=1`,
  );
  assert.match(await page.innerText("#problem"), /Impossible position/);
  await press(page, "New game");
  await waitForText(page, "#status", "O to move");
  await upload(page, "mine.sqlite", "anything");
  assert.match(await page.innerText("#import-problem"), /plybase serve --db FILE/);
});

test("while the server thinks, the page says so, and moving on calls it off", async (t) => {
  const page = await visit(t, `${(await plybaseServe(t)).url}#game=hex-4x4`);
  const slow = /api\/position.*to_move=2.*time=/;
  await page.route(slow, () => {});
  for (const [move, moveOn] of [
    ["a1", "#undo"],
    ["b1", "#restart"],
    ["c1", "#home"],
  ]) {
    await Promise.all([page.waitForRequest(slow), tap(page, move)]);
    assert.equal(await page.getAttribute(cell(move), "data-piece"), "1");
    await Promise.all([page.waitForEvent("requestfailed"), page.click(moveOn)]);
    await loaded(page);
    assert.equal(await page.innerText("#problem"), "");
  }
});

test("a server that fails at first is not taken for a static host", async (t) => {
  const page = await visit(t, `${(await plybaseServe(t)).url}#game=tictactoe&moves=b2 a1`);
  await page.route("**/api/games", (route) => route.abort(), { times: 1 });
  await reload(page);
  assert.match(await page.innerText("#problem"), /Is plybase serve running/);
  await press(page, "Try again");
  await waitForText(page, "#transcript", "a1");
});

test("a busy server is asked again, and a stopped one is named", async (t) => {
  const { url, stop } = await plybaseServe(t);
  const page = await visit(t, `${url}#game=tictactoe`);
  const busy = (route) => route.fulfill({ status: 503, json: { error: "all solvers are busy" } });
  await page.route(/api\/position/, busy, { times: 4 });
  await play(page, "b2");
  assert.match(await page.innerText("#problem"), /All solvers are busy\./);
  await press(page, "Try again");
  await waitForText(page, "#status", "X to move");
  await loaded(page);

  await stop();
  await play(page, "a1");
  assert.match(await page.innerText("#problem"), /Is plybase serve running\?/);
  await click(page, "#undo");
  assert.equal(await page.innerText("#status"), "O played b2. X to move.");
});
