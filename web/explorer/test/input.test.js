import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import {
  cell,
  cellValues,
  follow,
  holdTimers,
  loaded,
  play,
  runTimers,
  upload,
  visit,
} from "./browser.js";
import { altered, compressed, lookUp, plain, plainPath, startOf } from "./database.js";
import { assertShows } from "./shown-values.js";

async function assertOnlyProblem(page, message) {
  assert.match(await page.innerText("#problem"), message);
  assert.equal(await page.isVisible("#position"), false);
}

test("a link gives the side to move, and a bad link shows no values", async (t) => {
  const page = await visit(t, "#game=chess");
  await assertOnlyProblem(page, /no game "chess"/);
  for (const [fragment, message] of [
    ["#game=tictactoe&board=111111111&to_move=1", /does not hold/],
    ["#game=tictactoe&board=000000000&to_move=x", /must be 1 or 2/],
    ["#game=tictactoe&board=it's", /does not hold/],
    ["#game=othello-4x4&board=2220111002110200", /Either side/],
    ["#game=<b>bold</b>", /no game "<b>bold<\/b>"/],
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

test("a file of one's own opens, plain or compressed, and answers a waiting link", async (t) => {
  const name = "<i>mine</i>+misere";
  const page = await visit(t, `#game=${name}&board=010200000`);
  await upload(
    page,
    "<u>.sqlite",
    altered(`UPDATE game_rows SET game = '${name}' WHERE width = 3`),
  );
  await assertShows(page, lookUp("tictactoe", "010200000", 1));
  assert.equal(await page.innerText("#file-name"), "<u>.sqlite");
  assert.equal(await page.innerText("#game option:checked"), name);

  await upload(page, "mine.sqlite.zst", compressed);
  await assertShows(page, startOf("tictactoe"));
});

test("an unusable file is refused with the reason, and the open one stays", async (t) => {
  const page = await visit(t);
  for (const [bytes, message] of [
    [Buffer.alloc(0), /empty/],
    [Buffer.from("some text"), /not a Plybase file/],
    [plain.subarray(0, 50), /cut short/],
    [plain.subarray(0, plain.length / 2), /cut short/],
    [plain.subarray(0, -1), /cut short/],
    [compressed.subarray(0, compressed.length >> 1), /cut short/],
    [altered("PRAGMA application_id = 0"), /not a Plybase file/],
    [altered("PRAGMA user_version = 2"), /format 2/],
    [altered("DROP VIEW games"), /damaged/],
    [altered("UPDATE game_rows SET width = 1000000"), /damaged/],
  ]) {
    await upload(page, "bad.sqlite", bytes);
    assert.match(await page.innerText("#problem"), /^Cannot open bad.sqlite/);
    assert.match(await page.innerText("#problem"), message);
    assert.equal(await page.innerText("#file-name"), "plybase.sqlite.zst");
    await page.click("#restart");
  }
  await assertShows(page, startOf("tictactoe"));
});

test("a file that holds less says what it lacks", async (t) => {
  const page = await visit(t);

  await t.test("no random-play values", async () => {
    const nulls = ["win", "draw", "loss", "score"].map((name) => `random_${name} = NULL`);
    await upload(page, "minimax.sqlite", altered(`UPDATE class_rows SET ${nulls}`));
    assert.deepEqual(await cellValues(page), Array(9).fill("0"));
    await page.selectOption("#heat", "random_score");
    assert.deepEqual(await cellValues(page), Array(9).fill("?"));
    assert.match(await page.innerText("#caption"), /Random-play values are not known/);
    assert.equal(await page.innerText("#random-score"), "?");
    await page.selectOption("#heat", "score");
  });

  await t.test("a horizon", async () => {
    const pieces = (board) => `length(replace(${board}, '0', ''))`;
    const horizon = `DELETE FROM position_rows WHERE ${pieces("board")} > 1;
      UPDATE move_rows SET next_class_id = NULL WHERE ${pieces("hex(next_board)")} > 1`;
    await upload(page, "horizon.sqlite", altered(horizon));
    await play(page, "b2");
    assert.match(await page.innerText("#hint"), /--horizon/);
    assert.equal((await cellValues(page)).join(""), "????????");
    await page.click(cell("a1"), { force: true });
    assert.equal(await page.innerText("#transcript"), "b2");
  });

  await t.test("a packed game", async () => {
    const packed = `UPDATE game_rows SET layout = 'packed' WHERE game = 'tictactoe';
      DELETE FROM position_rows WHERE length(board) = 9`;
    await upload(page, "packed.sqlite", altered(packed));
    await assertShows(page, startOf("othello-4x4"));
    await page.selectOption("#game", "tictactoe");
    await assertOnlyProblem(page, /--layout rows/);
  });

  await t.test("no games", async () => {
    await upload(page, "none.sqlite", altered("DELETE FROM game_rows"));
    await assertOnlyProblem(page, /no games/);
  });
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

test("the file after a packed one opens at its start", async (t) => {
  const page = await visit(t, "#game=othello-4x4");
  await play(page, "b1 c1");
  await upload(page, "packed.sqlite", altered("UPDATE game_rows SET layout = 'packed'"));
  await assertOnlyProblem(page, /plybase serve --db/);
  assert.doesNotMatch(page.url(), /board=/);
  await upload(page, "rows.sqlite", plain);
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
  assert.match(await page.innerText("#problem"), /not a Plybase file/);
});

test("a button leads back to the shipped games", async (t) => {
  const page = await visit(t);
  assert.equal(await page.isVisible("#shipped"), false);
  await upload(page, "none.sqlite", altered("DELETE FROM game_rows"));
  await page.click("#shipped");
  await loaded(page);
  await assertShows(page, startOf("tictactoe"));
  assert.equal(await page.isVisible("#shipped"), false);
});
