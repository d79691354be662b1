// How a game of Othello ends under the rules options, from a file that plybase-build writes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { play, upload, visit } from "./browser.js";
import { build } from "./programs.js";

const file = readFileSync(
  build("options.sqlite", "othello-4x4+misere", "othello-4x4+tournament", "--layout", "rows"),
);

// This leaves nine black discs, one white disc and six empty cells.
const SHORTEST_GAME = "b1 c1 d1 a1 a3 pass d4";

for (const [option, result, rule] of [
  ["misere", "White wins by 8", "Fewer wins."],
  ["tournament", "Black wins by 14", "Empty cells add to the margin."],
]) {
  test(`the end of a game explains +${option}`, async (t) => {
    const page = await visit(t, `#game=othello-4x4+${option}`);
    await upload(page, "options.sqlite", file);
    await play(page, SHORTEST_GAME);
    assert.equal(await page.innerText("#status"), `Black played d4. Game over: ${result}.`);
    assert.equal(
      await page.innerText("#reason"),
      `Neither side can move. Discs: Black 9, White 1. ${rule}`,
    );
  });
}
