import { lookOf } from "./look.js";
import { forFirstPlayer } from "./values.js";

/** @import { Line } from "./line.js" */
/** @import { Game, Position } from "./source.js" */

export const HORIZON_TEXT =
  "This file stops here, at its horizon, so these moves have no values (?) and cannot be played. " +
  "To go on, run plybase serve --db FILE, or build it without --horizon.";

/**
 * What just happened, and what comes next.
 * @param {Line} line
 */
export function statusText({ game, position, steps }) {
  const { players } = lookOf(game);
  const last = steps.at(-1);
  const action = last?.move === "pass" ? "passed" : `played ${last?.move}`;
  const before = last ? `${players[last.toMove - 1]} ${action}. ` : "";
  if (!position) return before;
  const { status, to_move } = position;
  if (status === "over") return `${before}Game over: ${resultText(game, position)}.`;
  return `${before}${players[to_move - 1]} ${status === "pass" ? "must pass" : "to move"}.`;
}

/**
 * Why a side must pass, or why the game ended.
 * @param {Line} line
 */
export function reasonText({ game, position }) {
  const { players, style } = lookOf(game);
  if (!position) return "This position has not been solved.";
  if (position.status === "pass") {
    return `${players[position.to_move - 1]} has no move that flips a disc.`;
  }
  if (position.status !== "over") return "";
  if (style === "othello") return discsText(game, position);

  const length = game.game.match(/^(?:connect|mnk-\d+x\d+-)(\d+)/)?.[1] ?? "3";
  // A rules file's lines may have any shape.
  const line = game.rules ? "a line" : `${length} in a row`;
  if (!position.score) return `The board is full, and nobody has ${line}.`;
  // The last mover made the line, so the side to move has won only in a misère game.
  const effect = position.score > 0 ? ", which loses" : "";
  return `${players[2 - position.to_move]} made ${line}${effect}.`;
}

/**
 * @param {Game} game
 * @param {Position} position
 */
export function outcomeText(game, position) {
  const { distance } = position;
  const ending = distance
    ? `, after ${distance} more ${distance === 1 ? "placement" : "placements"}`
    : "";
  return resultText(game, position) + ending;
}

/**
 * @param {Game} game
 * @param {Position} position
 */
export function chancesText(game, position) {
  const { random_win: win, random_draw: draw, random_loss: loss } = position;
  if (win === null || draw === null || loss === null) return "Not known";
  const [first, second] = position.to_move === 1 ? [win, loss] : [loss, win];
  const { players } = lookOf(game);
  return [
    `${players[0]} wins ${percent(first)}`,
    `Draw ${percent(draw)}`,
    `${players[1]} wins ${percent(second)}`,
  ].join("\n");
}

/**
 * @param {Line} line
 * @param {import("./values.js").Measure} measure
 */
export function captionText({ game, position }, measure) {
  const { players } = lookOf(game);
  const value = measure === "score" ? "minimax value" : "mean random-play value";
  const absent = position?.[measure] === null ? "Random-play values are not known here (?). " : "";
  return (
    `${absent}Each legal cell shows the ${value} of playing there for the first player ` +
    `(${players[0]}): red is positive, blue is negative. ★\u00a0marks a perfect move.`
  );
}

/**
 * @param {Game} game
 * @param {Position} position a finished game of Othello
 */
function discsText({ game }, { board, score }) {
  const [empty, black, white] = ["0", "1", "2"].map((piece) => board.split(piece).length - 1);
  return [
    empty ? "Neither side can move." : "The board is full.",
    `Discs: Black ${black}, White ${white}.`,
    score && game.includes("+misere") && "Fewer wins.",
    score && empty && game.includes("+tournament") && "Empty cells add to the margin.",
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {Game} game
 * @param {Position} position
 */
function resultText(game, position) {
  const score = forFirstPlayer(position, "score", position.to_move);
  if (!score) return "Draw";
  const { players, style } = lookOf(game);
  const margin = style === "othello" ? ` by ${Math.abs(score)}` : "";
  return `${players[score > 0 ? 0 : 1]} wins${margin}`;
}

/** @param {number} chance */
function percent(chance) {
  return `${(100 * chance).toFixed(1)}%`;
}
