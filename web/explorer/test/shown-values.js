import assert from "node:assert/strict";

function readPage() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const text = (selector) => document.querySelector(selector).innerText;
  return {
    board: all(".cell")
      .map((cell) => cell.dataset.piece)
      .join(""),
    cells: all(".cell")
      .filter((cell) => cell.innerText)
      .map((cell) => ({
        name: cell.dataset.cell,
        text: cell.innerText,
        best: cell.classList.contains("best"),
        colour: getComputedStyle(cell.firstChild).backgroundColor.match(/\d+/g).map(Number),
      })),
    rows: all("#moves tr").map((row) => [...row.cells].map((cell) => cell.innerText)),
    score: text("#score"),
    randomScore: text("#random-score"),
    chances: text("#chances")
      .match(/[\d.]+/g)
      .map(Number),
  };
}

function assertReads(text, value) {
  assert.match(text, /^(0|[+-]\d+(\.\d\d)?)$/);
  assert.doesNotMatch(text, /^-0(\.00)?$/);
  assert.ok(Math.abs(Number(text) - value) < 0.005001, `${text} is shown for ${value}`);
}

/** Checks the board, both heat maps, the table and the summary against a database row. */
export async function assertShows(page, position) {
  const sign = position.to_move === 1 ? 1 : -1;
  const placements = position.moves.filter(({ move }) => move !== "pass");
  let shown;
  for (const measure of ["random_score", "score"]) {
    await page.selectOption("#heat", measure);
    shown = await page.evaluate(readPage);
    assert.equal(shown.cells.length, placements.length);
    for (const move of placements) {
      const { text, best, colour } = shown.cells.find(({ name }) => name === move.move);
      const value = sign * move[measure];
      assertReads(text, value);
      assert.equal(best, move.is_best === 1);
      if (Math.abs(value) > 0.1) assert.equal(colour[0] > colour[2], value > 0, "red is positive");
    }
  }

  assert.equal(shown.board, position.board);
  assertReads(shown.score, sign * position.score);
  assertReads(shown.randomScore, sign * position.random_score);
  const chances = [position.random_win, position.random_draw, position.random_loss];
  (sign > 0 ? chances : chances.reverse()).forEach((chance, index) => {
    assert.ok(Math.abs(shown.chances[index] - 100 * chance) < 0.05001);
  });

  assert.equal(shown.rows.length, position.moves.length);
  for (const move of position.moves) {
    const label = move.is_best ? `${move.move} ★` : move.move;
    const [, score, distance, randomScore] = shown.rows.find(([first]) => first === label);
    assertReads(score, sign * move.score);
    assert.equal(Number(distance), move.distance);
    assertReads(randomScore, sign * move.random_score);
  }
}
