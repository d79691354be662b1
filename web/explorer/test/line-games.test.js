// Games that are not shipped, from a file that plybase-build writes.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { cell, cellValues, play, reload, upload, visit } from "./browser.js";
import { build, plybaseServe } from "./programs.js";
import { scratch } from "./scratch.js";

const file = readFileSync(
  build("lines.sqlite", "connect3-4x4", "tictactoe+misere", "--layout", "rows"),
);

test("in Connect Four a click anywhere in a column drops a piece", async (t) => {
  const page = await visit(t, "#game=connect3-4x4");
  await upload(page, "lines.sqlite", file);
  assert.equal(await page.innerText("#outcome"), "O wins, after 9 more placements");
  const rowsWithValues = (await cellValues(page)).flatMap((text, i) => (text ? (i >> 2) + 1 : []));
  assert.deepEqual(rowsWithValues, [4, 4, 4, 4]);
  assert.equal(await page.isVisible("#pass"), false);

  await play(page, "a1 a4 a2 a1");
  assert.equal(await page.innerText("#transcript"), "1 1 1 1");
  await page.click(cell("a1"), { force: true });
  assert.equal(await page.innerText("#transcript"), "1 1 1 1", "the column is full");

  await play(page, "b1 d1 c1");
  assert.equal(await page.innerText("#status"), "O played 3. Game over: O wins.");
  assert.equal(await page.innerText("#reason"), "O made 3 in a row.");
  const pieces = await page.$$eval(".cell", (all) => all.map((each) => each.dataset.piece));
  assert.equal(pieces.join(""), "2000100020001112");
});

test("in a misère game, whoever makes the line loses", async (t) => {
  const page = await visit(t, "#game=tictactoe+misere");
  await upload(page, "lines.sqlite", file);
  assert.deepEqual(await page.locator("#moves button", { hasText: "★" }).allInnerTexts(), ["b2 ★"]);
  await play(page, "a1 b1 a2 c1 a3");
  assert.equal(await page.innerText("#status"), "O played a3. Game over: X wins.");
  assert.equal(await page.innerText("#reason"), "O made 3 in a row, which loses.");
});

const rules = join(scratch, "ring.json");
writeFileSync(rules, JSON.stringify({ name: "ring", width: 3, height: 3, k: 3, blocked: ["b2"] }));
const ring = build("ring.sqlite", rules);
const marked = (page, name) =>
  page.$$eval(`.cell.${name}`, (all) => all.map((each) => each.ariaLabel.slice(0, 2)));

test("a file brings the rules of its own game", async (t) => {
  const page = await visit(t, "#game=ring");
  await upload(page, "ring.sqlite", readFileSync(ring));
  assert.deepEqual(await marked(page, "blocked"), ["b2"]);
  assert.equal(await page.innerText("#title"), "ring, 3×3");
  assert.match(await page.innerText("#description"), /blocked cell \(b2\).*3 or more in a row/);
  await play(page, "a1 a3 b1 b3 c1");
  assert.equal(await page.innerText("#status"), "O played c1. Game over: O wins.");
  assert.equal(await page.innerText("#reason"), "O made a line.");
  assert.deepEqual(await marked(page, "ending"), ["a1", "b1", "c1"]);
});

test("a rules file is played as it is, and outlasts a reload", async (t) => {
  const page = await visit(t);
  await upload(page, "ring.json", readFileSync(rules));
  await play(page, "a1 a3");
  await reload(page);
  assert.deepEqual(await marked(page, "blocked"), ["b2"]);
  assert.equal(await page.innerText("#transcript"), "a1 a3");
  assert.equal(await page.innerText("#game option:checked"), "ring");
});

test("the server's game has its blocked cells and its winning line marked", async (t) => {
  const { url } = await plybaseServe(t, "--db", ring);
  const page = await visit(t, `${url}#game=ring`);
  await play(page, "a1 a3 b1 b3 c1");
  assert.deepEqual(await marked(page, "blocked"), ["b2"]);
  assert.deepEqual(await marked(page, "ending"), ["a1", "b1", "c1"]);
});

test("the look and the words come from the game's data, whatever its name", async (t) => {
  const page = await visit(t, `${(await plybaseServe(t)).url}#game=othello-4x4`);
  await page.route(/api\/read/, async (route) => {
    const json = await (await route.fetch()).json();
    json.look.ground = "paper";
    json.look.sides[0] = { name: "naughts", mark: "n", piece: "ring" };
    await route.fulfill({ json: { ...json, title: "Another game" } });
  });
  await reload(page);
  assert.equal(await page.innerText("#title"), "Another game");
  assert.equal(await page.innerText("#status"), "Naughts to move.");
  assert.equal(await page.locator("#board.paper .mark.ring").count(), 2);
});
