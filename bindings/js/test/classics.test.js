// The games that are more than placements, against published values.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { importFrom, install } from "./installed.js";

const db = await (await importFrom(install())).open();
after(() => db.close());

for (const [game, score, distance, win] of [
  ["hex-4x3", 1, 5, 0.6991341991],
  ["kalah-4x2", 6, 12, 0.4843189567],
  ["dots-2x2", 2, 12, 0.4204906205],
  ["breakthrough-4x4", 1, 11, 0.5738958356],
  ["hexapawn", -1, 6, 0.599537037],
  ["nim-1-3-5-7", -1, 16, 0.5],
  ["tapatan", 1, 9, 0.5208591738],
  ["achi", 1, 11, 0.5599087042],
  ["tictactoe+vanishing", 1, 13, 0.5270808497],
]) {
  test(`${game} has its known values, and its best line ends the game`, async () => {
    const start = await db.lookup({ game });
    assert.deepEqual([start.score, start.distance], [score, distance]);
    assert.ok(Math.abs(start.random_win - win) < 1e-9);
    const end = await db.lookup({ game, moves: start.best_line });
    assert.equal(end.status, "over");
    assert.equal(
      (await db.lookup({ game, board: end.contents, to_move: end.to_move })).board,
      end.board,
    );
  });
}

test("the solvers answer the boards that no file holds", async () => {
  assert.equal((await db.lookup({ game: "hex-6x6" })).best.length, 24);
  assert.equal((await db.lookup({ game: "kalah", no_moves: true })).score, 8);
  const ending = { game: "kalah", board: [1, 0, 2, 1, 1, 0, 19, 1, 2, 0, 1, 0, 1, 19], to_move: 1 };
  const searched = await db.lookup({ ...ending, values: "score" });
  assert.deepEqual(searched.best.sort(), (await db.lookup(ending)).best.sort());
});
