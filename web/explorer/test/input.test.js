// Databases that the user opens on a static site.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { visit, click, waitForText, upload, play, mainLine } from "./browser.js";
import { altered, compressed, lookUp, plain, plainPath, startOf } from "./database.js";
import { build } from "./programs.js";
import { assertShows } from "./shown-values.js";

test("a file of one's own opens, plain or compressed, and the game in hand goes on", async (t) => {
  const page = await visit(t, "#game=tictactoe&board=010200000");
  const options = { maxBuffer: plain.length };
  for (const [name, bytes] of [
    ["<u>.sqlite", plain],
    ["mine.sqlite.zst", compressed],
    ["parallel.zst", execFileSync("pzstd", ["-1", "-qc", plainPath], options)],
    ["piped.zst", execFileSync("zstd", ["-c"], { ...options, input: plain })],
  ]) {
    await upload(page, name, bytes);
    assert.equal(await page.innerText("#file-name"), name);
    await assertShows(page, lookUp("tictactoe", "010200000", 1));
  }
  await click(page, "#shipped");
  assert.equal(await page.isVisible("#shipped"), false);
  await play(page, "b2");
  await assertShows(page, lookUp("tictactoe", "010210000", 2));
});

test("an unusable file is refused with the reason, and the game in hand stays", async (t) => {
  const page = await visit(t, "#game=tictactoe&moves=b2");
  // The last byte belongs to the checksum, so nothing else can tell that change.
  const flipped = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1].map((share) => {
    const bytes = Buffer.from(compressed);
    bytes[Math.floor(share * (bytes.length - 1))] ^= 4;
    return [bytes, /damaged/];
  });
  for (const [bytes, message] of [
    [Buffer.alloc(0), /empty/],
    [Buffer.from("some text"), /not a Plybase database/],
    [plain.subarray(0, 50), /cut short/],
    [plain.subarray(0, plain.length / 2), /cut short/],
    [plain.subarray(0, -1), /cut short/],
    [compressed.subarray(0, compressed.length >> 1), /cut short/],
    [altered("PRAGMA application_id = 0"), /not a Plybase database/],
    [altered("PRAGMA user_version = 3"), /format version 3/],
    [altered("DROP TABLE class_rows"), /damaged/],
    [altered("UPDATE game_rows SET width = 1000000"), /damaged/],
    ...flipped,
  ]) {
    await upload(page, "bad.sqlite", bytes);
    assert.match(await page.innerText("#import-problem"), /^Cannot open bad.sqlite/);
    assert.match(await page.innerText("#import-problem"), message);
    assert.equal(await page.innerText("#file-name"), "");
  }
  await page.keyboard.press("Escape");
  await assertShows(page, lookUp("tictactoe", "000010000", 2));
});

test("a file that holds less is played to the end all the same", async (t) => {
  for (const options of ["--values minimax", "--horizon 7", "--layout packed", "--book 1"]) {
    const page = await visit(t);
    const file = build(
      `${options.split(" ")[0].slice(2)}.sqlite`,
      "tictactoe",
      ...options.split(" "),
    );
    await upload(page, "less.sqlite", readFileSync(file));
    await play(page, "b2 b1");
    assert.equal(await page.innerText("#outcome"), "O wins in 5 moves");
    await play(page, "a1 c3 a3 c1 a2");
    assert.match(await page.innerText("#status"), /Game over: O wins/);
  }
});

test("a changed value is reported, not shown", async (t) => {
  const page = await visit(t, "#game=tictactoe");
  for (const column of ["score", "random_score"]) {
    const change = `UPDATE class_rows SET ${column} = 1 WHERE (game_id, class_id) =
      (SELECT game_id, class_id FROM position_rows WHERE board = '000000000')`;
    await upload(page, "changed.sqlite", altered(change));
    assert.match(await page.innerText("#problem"), /damaged/);
    assert.equal(await page.innerText("#outcome"), "Not solved");
  }
});

test("a file without the game in hand opens at its own start, and Back returns", async (t) => {
  const page = await visit(t, "#game=othello-4x4&moves=b1 c1");
  await upload(page, "one.sqlite", readFileSync(build("one.sqlite", "tictactoe")));
  await assertShows(page, startOf("tictactoe"));
  await page.goBack();
  await waitForText(page, "#transcript", "c1");
});

test("a file of a game's moves opens too", async (t) => {
  const page = await visit(t);
  await upload(page, "game.pgn", '\ufeff[Event "x"]\r\n\r\n1. b1 c1 2. d3\r\n');
  assert.equal(await mainLine(page), "b1 c1 d3");
});
