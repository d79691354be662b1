import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { choose, click, follow, holdTimers, play, runTimers, upload, visit } from "./browser.js";
import { altered, compressed, lookUp, plain, plainPath, startOf } from "./database.js";
import { build } from "./programs.js";
import { assertShows } from "./shown-values.js";

async function assertOnlyProblem(page, message) {
  assert.match(await page.innerText("#problem"), message);
  assert.equal(await page.isVisible("#position"), false);
}

test("a link gives the side to move, and a bad link shows no values", async (t) => {
  const page = await visit(t, "#game=chess");
  await assertOnlyProblem(page, /Unknown game 'chess'/);
  for (const [fragment, message] of [
    ["#game=tictactoe&board=111111111&to_move=1", /Impossible position/],
    ["#game=tictactoe&board=000000000&to_move=7", /'7'/],
    ["#game=connect4&moves=4444444", /move 7/i],
    ["#game=<b>bold</b>", /'<b>bold<\/b>'/],
  ]) {
    await follow(page, fragment);
    await assertOnlyProblem(page, message);
  }
  for (const [side, best] of [
    [1, "a4 ★"],
    [2, "d1 ★"],
  ]) {
    await follow(page, `#game=othello-4x4&board=2220111002110200&to_move=${side}`);
    assert.equal(await page.innerText("#score"), "-6");
    assert.equal(await page.locator("#moves th").first().innerText(), best);
  }
  assert.equal(await page.innerText("#problem"), "");
});

test("a file of one's own opens, plain or compressed, and the game in hand goes on", async (t) => {
  const page = await visit(t, "#game=tictactoe&board=010200000");
  await upload(page, "<u>.sqlite", plain);
  await assertShows(page, lookUp("tictactoe", "010200000", 1));
  assert.equal(await page.innerText("#file-name"), "<u>.sqlite");

  await upload(page, "mine.sqlite.zst", compressed);
  assert.equal(await page.innerText("#file-name"), "mine.sqlite.zst");
  await assertShows(page, lookUp("tictactoe", "010200000", 1));
});

test("an unusable file is refused with the reason, and the open one stays", async (t) => {
  const page = await visit(t);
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
  ]) {
    await upload(page, "bad.sqlite", bytes);
    assert.match(await page.innerText("#problem"), /^Cannot open bad.sqlite/);
    assert.match(await page.innerText("#problem"), message);
    assert.equal(await page.innerText("#file-name"), "plybase.sqlite.zst");
    await click(page, "#restart");
  }
  await assertShows(page, startOf("tictactoe"));
});

test("a file that holds less is played to the end all the same", async (t) => {
  const page = await visit(t);
  for (const options of ["--values minimax", "--horizon 7", "--layout packed", "--book 1"]) {
    const file = build(
      `${options.split(" ")[0].slice(2)}.sqlite`,
      "tictactoe",
      ...options.split(" "),
    );
    await upload(page, "less.sqlite", readFileSync(file));
    await click(page, "#restart");
    await play(page, "b2 b1");
    assert.equal(await page.innerText("#outcome"), "O wins, after 5 more placements");
    await play(page, "a1 c3 a3 c1 a2");
    assert.match(await page.innerText("#status"), /Game over: O wins/);
  }
});

test("a changed value is reported, not shown", async (t) => {
  const page = await visit(t);
  for (const column of ["score", "random_score"]) {
    const change = `UPDATE class_rows SET ${column} = 1 WHERE (game_id, class_id) =
      (SELECT game_id, class_id FROM position_rows WHERE board = '000000000')`;
    await upload(page, "changed.sqlite", altered(change));
    await assertOnlyProblem(page, /damaged/);
  }
});

test("a link may use a game's short name", async (t) => {
  await assertShows(await visit(t, "#game=othello"), startOf("othello-4x4"));
});

test("one flipped bit in a compressed file is noticed", async (t) => {
  const page = await visit(t);
  // The last byte belongs to the checksum, so nothing else can tell that change.
  for (const share of [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]) {
    const bytes = Buffer.from(compressed);
    bytes[Math.floor(share * (bytes.length - 1))] ^= 4;
    await upload(page, "flipped.sqlite.zst", bytes);
    assert.match(await page.innerText("#problem"), /damaged/);
    assert.equal(await page.innerText("#file-name"), "plybase.sqlite.zst");
  }
});

test("files from pzstd and from a pipe open", async (t) => {
  const page = await visit(t);
  const options = { maxBuffer: plain.length };
  for (const [name, bytes] of [
    ["parallel.zst", execFileSync("pzstd", ["-1", "-qc", plainPath], options)],
    ["piped.zst", execFileSync("zstd", ["-c"], { ...options, input: plain })],
  ]) {
    await upload(page, name, bytes);
    assert.equal(await page.innerText("#file-name"), name);
    await assertShows(page, startOf("tictactoe"));
  }
});

test("a file without the game in hand opens at its own start", async (t) => {
  const page = await visit(t, "#game=othello-4x4");
  await play(page, "b1 c1");
  await upload(page, "one.sqlite", readFileSync(build("one.sqlite", "tictactoe")));
  await assertShows(page, startOf("tictactoe"));
});

test("the perfect player's reply leaves a file's error standing", async (t) => {
  const page = await visit(t, "#game=tictactoe");
  await holdTimers(page);
  await page.selectOption("#opponent", "2");
  await play(page, "b2");
  await upload(page, "wrong.txt", "some text");
  await runTimers(page);
  assert.match(await page.innerText("#status"), /^X played/);
  assert.match(await page.innerText("#problem"), /not a Plybase database/);
});

test("a button leads back to the shipped games", async (t) => {
  const page = await visit(t);
  assert.equal(await page.isVisible("#shipped"), false);
  await upload(page, "mine.sqlite", plain);
  await page.click("#shipped");
  await page.locator("#shipped").waitFor({ state: "hidden" });
  await assertShows(page, startOf("tictactoe"));
  assert.equal(await page.isVisible("#shipped"), false);
});
