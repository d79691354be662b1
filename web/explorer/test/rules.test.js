// Rules options and rules files, pasted or from a file that plybase-build writes.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { visit, reload, upload, follow, paste, cell, play, mainLine, marked } from "./browser.js";
import { build, plybaseServe } from "./programs.js";
import { scratch } from "./scratch.js";

test("in Connect Four a click anywhere in a column drops a piece", async (t) => {
  const page = await visit(t, "#game=connect3-4x4");
  assert.equal(await page.innerText("#outcome"), "Red wins in 9 moves");
  assert.deepEqual(await marked(page, "legal"), ["a4", "b4", "c4", "d4"]);
  assert.equal((await page.locator("#board .coordinate").allTextContents()).join(""), "1234");
  assert.equal(await page.isVisible("#pass"), false);

  await play(page, "a1 a4 a2 a1");
  await page.click(cell("a1"), { force: true });
  assert.equal(await mainLine(page), "1 1 1 1", "the column is full");

  await play(page, "b1 d1 c1");
  assert.equal(await page.innerText("#status"), "Red played 3. Game over: Red wins.");
  assert.deepEqual(await marked(page, "ending"), ["a4", "b4", "c4"]);
});

test("the end of a game explains its options", async (t) => {
  // This leaves nine black discs, one white disc and six empty cells.
  const othello = "b1 c1 d1 a1 a3 pass d4";
  const discs = "Neither side can move. Discs: Black 9, White 1.";
  const page = await visit(t);
  for (const [game, moves, result, reason] of [
    ["tictactoe+misere", "a1 b1 a2 c1 a3", "X wins", "O made 3 in a row, which loses."],
    ["othello-4x4+misere", othello, "White wins by 8", `${discs} Fewer wins.`],
    [
      "othello-4x4+tournament",
      othello,
      "Black wins by 14",
      `${discs} Empty cells add to the margin.`,
    ],
    ["nim-1-2+misere", "1:1 2:2", "First wins", "Second took the last object, which loses."],
  ]) {
    await follow(page, `#game=${game}&moves=${moves}`);
    assert.ok((await page.innerText("#status")).endsWith(`Game over: ${result}.`));
    assert.equal(await page.innerText("#reason"), reason);
  }
});

const RING = { name: "ring", width: 3, height: 3, k: 3, blocked: ["b2"] };
const rules = join(scratch, "ring.json");
writeFileSync(rules, JSON.stringify(RING));
const ring = build("ring.sqlite", rules);
const blocked = (page) =>
  page.$$eval("#board [aria-label$=blocked]", (all) => all.map((one) => one.dataset.cell));

test("a file brings the rules of its own game", async (t) => {
  const page = await visit(t);
  await upload(page, "ring.sqlite", readFileSync(ring));
  assert.deepEqual(await blocked(page), ["b2"]);
  assert.equal(await page.innerText("#title"), "ring, 3×3");
  assert.match(await page.innerText("#description"), /blocked cell \(b2\).*3 or more in a row/);
  await play(page, "a1 a3 b1 b3 c1");
  assert.equal(await page.innerText("#reason"), "O made a line.");
  assert.deepEqual(await marked(page, "ending"), ["a1", "b1", "c1"]);
});

test("a rules file is played as it is, and outlasts a reload", async (t) => {
  const page = await visit(t);
  await upload(page, "ring.json", readFileSync(rules));
  await play(page, "a1 a3");
  await reload(page);
  assert.deepEqual([await blocked(page), await mainLine(page)], [["b2"], "a1 a3"]);
});

test("edited rules that keep a stored name outlast a reload, and have a card of their own", async (t) => {
  const page = await visit(t, `${(await plybaseServe(t, "--db", ring)).url}#game=ring`);
  assert.deepEqual(await blocked(page), ["b2"]);
  await paste(page, JSON.stringify({ ...RING, blocked: ["a1"] }, null, 2));
  await reload(page);
  assert.deepEqual(await blocked(page), ["a1"]);
  await page.click("#home");
  await page.waitForSelector("#own-games h3");
  assert.deepEqual(await page.locator("#own-games h3").allInnerTexts(), [
    "ring, 3×3",
    "ring, 3×3 (2)",
  ]);
});

test("a full board without one of the rules' own lines says what would have won", async (t) => {
  const page = await visit(t);
  await upload(
    page,
    "squares.json",
    readFileSync(new URL("../../../examples/rules/squares.json", import.meta.url)),
  );
  assert.match(await page.innerText("#description"), /a1 b1 a2 b2/);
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
  assert.equal(await page.locator("#board.paper .piece.ring").count(), 2);
});
