// The package against the naive reference solver, published values, and the native program.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { importFrom, inRepository, install } from "./installed.js";

const db = await (await importFrom(install())).open();
after(() => db.close());

const NAMES = ["score", "distance", "random_win", "random_draw", "random_loss", "random_score"];
const REFERENCE = `
import json, reference, sys
game = reference.game(sys.argv[1])
json.dump([[*position, game.values(*position), list(game.best_first(*position).items())]
           for position in game.positions()], sys.stdout, default=float)`;

function assertValues(found, expected, board) {
  NAMES.forEach((name, i) =>
    assert.ok(Math.abs((found[name] ?? NaN) - expected[i]) < 1e-12, `${name} of ${board}`),
  );
}

for (const game of ["tictactoe", "othello-4x4"]) {
  test(`every position of ${game} has the reference's values and moves`, async () => {
    const options = { cwd: inRepository("tests/programs"), maxBuffer: 1 << 28 };
    const positions = JSON.parse(execFileSync("python3", ["-B", "-c", REFERENCE, game], options));
    assert.ok(positions.length > 5000);
    for (const [board, to_move, values, moves] of positions) {
      const answer = await db.lookup({ game, board, to_move });
      assertValues(answer, values, board);
      assert.deepEqual(
        answer.moves.map(({ move }) => move),
        moves.map(([move]) => move),
      );
      moves.forEach(([, expected], i) => assertValues(answer.moves[i], expected, board));
    }
  });
}

test("the known answers of the large boards", async () => {
  for (const [game, moves, score, distance] of [
    ["connect4", "", 1, 41],
    ["connect4", "4453", -1, 36],
    ["connect4", "44444", -1, 36],
    ["connect4", "3324", 0, 38],
    ["connect4", "1234567", 1, 33],
    ["connect4", "43443545", 0, 34],
    ["othello-6x6", "", -4],
    ["othello-6x6", "c2d2e4b2d1e5a2", 12],
    ["othello-6x6", "c2b4d5d2b3d6e3a2", 18],
    ["othello-6x6", "e4e5b3b4e6f4c5f6b5", 26],
    ["othello-6x6", "c2b4a5e2e4b5d2c1f2f5", 6],
    ["othello-6x6", "b3b4c5d6a5c2d2d1e1b2d5e4", -12],
    ["mnk-5x5-4", "", 0, 25],
    ["mnk-6x5-4", "", 1],
    ["mnk-6x6-4", "", 1],
    ["mnk-6x6-5", "", 0, 36],
    ["mnk-8x4-4", "", 0, 32],
  ]) {
    const values = distance ? "minimax" : "score";
    const found = await db.lookup({ game, moves, values, no_moves: true, time: 600 });
    assert.deepEqual([found.score, found.distance], [score, distance ?? null], `${game} ${moves}`);
  }
  assert.deepEqual((await db.lookup({ game: "connect4" })).best, ["d6"]);
  assert.deepEqual((await db.lookup({ game: "mnk-5x5-4", moves: "c3" })).best.sort(), [
    "b2",
    "b4",
    "d2",
    "d4",
  ]);
  const ring = { name: "ring", width: 3, height: 3, k: 3, blocked: ["b2"] };
  assert.ok(Math.abs((await db.lookup({ game: ring })).random_win - 0.264285714) < 1e-9);
});

test("whole answers, with their playouts, are those of the native program", async () => {
  const plybase = process.env.PLYBASE ?? inRepository("build/bin/plybase");
  for (const [game, pieces] of [
    ["connect4", "16-41"],
    ["connect4-9x7+misere", "50-62"],
    ["othello-8x8", "55-63"],
    ["mnk-6x6-4+wrap", "10-20"],
  ]) {
    const words = ["sample", "8", "--game", game, "--pieces", pieces, "--playouts", "300"];
    for (const line of execFileSync(plybase, words, { encoding: "utf8" }).trim().split("\n")) {
      const { transcript, text, title, description, ...expected } = JSON.parse(line);
      delete expected.lookahead;
      assert.deepEqual(await db.lookup({ game, moves: transcript, playouts: 300 }), expected);
      const read = await db.read({ game, board: text });
      assert.equal(read.board, expected.board);
      assert.deepEqual([read.title, read.description], [title, description]);
    }
  }
});

test("a chosen move is one of the answer's, and goes by the seed", async () => {
  for (const question of [{ game: "connect4", moves: "4453" }, { board: "010200000" }]) {
    const { moves, best } = await db.lookup(question);
    const chosen = new Set();
    for (let seed = 0; seed < 20; seed++) {
      const move = await db.choose({ ...question, player: "slips:0.5", seed });
      assert.deepEqual(
        move,
        moves.find((each) => each.move === move.move),
      );
      assert.deepEqual(move, await db.choose({ ...question, player: "slips:0.5", seed }));
      chosen.add(move.move);
    }
    assert.ok(chosen.size > 2);
    assert.ok(best.includes((await db.choose(question)).move));
  }
  assert.equal((await db.choose({ game: "othello-8x8", player: "depth:2" })).score, null);
  assert.equal((await db.choose({ game: "othello", moves: "b1 c1 d3 a1" })).move, "pass");
});

test("a board may be text, an array or a typed array", async () => {
  const cells = [0, 1, 0, 2, 0, 0, 0, 0, 0];
  for (const board of [
    ".x.o.....",
    cells,
    new Uint8Array(cells),
    [
      [0, 1, 0],
      [2, 0, 0],
      [0, 0, 0],
    ],
  ]) {
    assert.equal((await db.lookup({ board })).board, "010200000");
  }
  assert.equal((await db.lookup({ moves: ["b1", "a2"] })).board, "010200000");
  assert.match((await db.read({ board: "f5d6" })).notes[0], /othello-8x8/);
});
