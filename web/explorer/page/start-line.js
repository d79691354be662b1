import { Line } from "./line.js";

/** @import { Game, Tablebase } from "./tablebase.js" */

/**
 * @param {Tablebase} tablebase
 * @param {Game} game
 */
export function lineFromStart(tablebase, game) {
  if (game.layout !== "rows") {
    throw new Error(
      `${game.game} is stored in the ${game.layout} layout, which the explorer cannot read. ` +
        "Build it with --layout rows.",
    );
  }
  const start = tablebase.find(game, game.start_board, 1);
  if (!start) throw new Error(`This file does not hold the start of ${game.game}.`);
  return new Line(tablebase, game, start);
}

/**
 * @param {Tablebase} tablebase
 * @param {Game} game
 * @param {import("./link.js").Link} link
 */
export function lineFromLink(tablebase, game, { board, toMove }) {
  if (board === null || game.layout !== "rows") return lineFromStart(tablebase, game);
  const sides = toMove === null ? [1, 2] : [Number(toMove)];
  const found = sides.flatMap((side) => tablebase.find(game, board, side) ?? []);
  if (found.length === 0) {
    throw new Error(
      `This file does not hold the link's position of ${game.game}. Choose a game to start one.`,
    );
  }
  if (found.length > 1) {
    throw new Error("Either side can be to move on this board. Add to_move=1 or 2 to the link.");
  }
  return new Line(tablebase, game, found[0]);
}
