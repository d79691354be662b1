import { lookOf } from "./look.js";
import { forFirstPlayer } from "./values.js";

/** @import { Line } from "./line.js" */

/**
 * What just happened, and what comes next.
 * @param {Line} line
 */
export function statusText(line) {
  const { players } = lookOf(line.game);
  const { status, to_move } = line.position;
  const last = line.steps.at(-1);
  const action = last?.move === "pass" ? "passed" : `played ${last?.move}`;
  const before = last ? `${players[last.from.to_move - 1]} ${action}. ` : "";
  if (status === "over") return `${before}Game over: ${resultText(line)}.`;
  return `${before}${players[to_move - 1]} ${status === "pass" ? "must pass" : "to move"}.`;
}

/** @param {Line} line */
export function outcomeText(line) {
  const { distance } = line.position;
  const ending = distance
    ? `, after ${distance} more ${distance === 1 ? "placement" : "placements"}`
    : "";
  return resultText(line) + ending;
}

/** @param {Line} line */
export function chancesText({ game, position }) {
  const { random_win: win, random_draw: draw, random_loss: loss } = position;
  if (win === null || draw === null || loss === null) return "Not in this file";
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
  const absent = position[measure] === null ? "This file leaves random-play values out (?). " : "";
  return (
    `${absent}Each legal cell shows the ${value} of playing there for the first player ` +
    `(${players[0]}): red is positive, blue is negative. ★\u00a0marks a perfect move.`
  );
}

/**
 * @param {Line} line
 * @returns {string} empty unless the file's horizon is reached
 */
export function horizonText({ position }) {
  if (position.moves.every((move) => move.score !== null)) return "";
  return (
    "This file stops here, at its horizon. These moves have no values (?) and cannot be played. " +
    "Build it without --horizon to go on."
  );
}

/** @param {Line} line */
function resultText({ game, position }) {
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
