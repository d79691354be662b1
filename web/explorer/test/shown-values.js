import assert from "node:assert/strict";

function readPage() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const text = (selector) => document.querySelector(selector).textContent;
  return {
    board: all("#board .cell")
      .map((cell) => cell.dataset.piece)
      .join(""),
    cells: all("#board .chip").map((chip) => ({
      name: chip.parentNode.dataset.cell,
      text: chip.textContent,
      isBest: chip.parentNode.classList.contains("best"),
      tone: chip.classList[1],
    })),
    rows: all("#moves tr").map((row) => [...row.cells].map((cell) => cell.textContent)),
    outcome: text("#outcome"),
    chances: text("#chances")
      .match(/[\d.]+(?=%)/g)
      ?.map(Number),
  };
}

function assertReads(text, value) {
  assert.match(text, /^(0|[+−]\d+(\.\d\d)?)$/);
  assert.doesNotMatch(text, /^−0(\.00)?$/);
  assert.ok(
    Math.abs(Number(text.replace("−", "-")) - value) < 0.005001,
    `${text} is shown for ${value}`,
  );
}

/** Checks the board, both kinds of value, the table and the verdict against a database row. */
export async function assertShows(page, position) {
  const { game, score, distance, to_move, moves, status } = position;
  const hasMargins = game.startsWith("othello");
  const placements = moves.filter(({ move }) => move !== "pass");
  const isBest = (move) =>
    move.is_best === 1 && (hasMargins || score === 0 || move.distance === distance);
  let shown;
  for (const measure of ["random_score", "score"]) {
    await page.selectOption("#heat", measure);
    shown = await page.evaluate(readPage);
    assert.equal(shown.cells.length, placements.length);
    for (const move of placements) {
      const chip = shown.cells.find(({ name }) => name === move.move);
      const value = move[measure];
      if (measure !== "score" || hasMargins) assertReads(chip.text, value);
      else
        assert.equal(
          chip.text,
          value ? `${value > 0 ? "Win" : "Loss"} in ${move.distance}` : "Draw",
        );
      assert.equal(chip.isBest, isBest(move));
      if (Math.abs(value) > 0.1) assert.equal(chip.tone, value > 0 ? "win" : "loss");
    }
  }

  assert.equal(shown.board, position.board);
  const margin = (value) => (hasMargins ? ` by ${Math.abs(value)}` : "");
  const winner = (hasMargins ? ["Black", "White"] : ["O", "X"])[
    score > 0 ? to_move - 1 : 2 - to_move
  ];
  const length = distance && !hasMargins ? ` in ${distance} move${distance > 1 ? "s" : ""}` : "";
  assert.equal(shown.outcome, score ? `${winner} wins${margin(score)}${length}` : "Draw");
  const chances =
    status === "over" ? [] : [position.random_win, position.random_draw, position.random_loss];
  (to_move === 1 ? chances : chances.reverse()).forEach((chance, index) => {
    assert.ok(Math.abs(shown.chances[index] - 100 * chance) < 0.05001);
  });

  assert.equal(shown.rows.length, moves.length);
  for (const move of moves) {
    const [, result, randomScore] = shown.rows.find(
      ([first]) => first === move.move + (isBest(move) ? " ★" : ""),
    );
    const how = margin(move.score) || ` in ${move.distance}`;
    assert.equal(result, move.score ? `${move.score > 0 ? "wins" : "loses"}${how}` : "draws");
    assertReads(randomScore, move.random_score);
  }
}
