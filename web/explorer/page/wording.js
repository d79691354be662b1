import { errorOf, forFirstPlayer } from "./values.js";

/** @import { Line } from "./line.js" */
/** @import { Game, Position } from "./source.js" */

/** @param {string} text */
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {Game} game */
export function playersOf({ look }) {
  return look.sides.map(({ name }) => capitalised(name));
}

/**
 * A column that one picks goes by its number.
 * @param {Game} game
 * @param {string} move
 */
export function moveText({ look }, move) {
  const cell = look.cells.find(({ name }) => name === move);
  return cell && look.picks_column ? String(cell.x + 1) : move;
}

/** @param {Line} line */
export function thinkingText({ position }) {
  if (!position) return "Thinking…";
  const solved = position.moves.filter(({ score }) => score !== null).length;
  return `Thinking… ${solved} of ${position.moves.length} moves are solved.`;
}

/**
 * The last move that changed the result, which is where the game was lost.
 * @param {Line} line
 */
export function reviewText(line) {
  const { game, points } = line;
  /** @param {number} score */
  const word = (score) => ["a loss", "a draw", "a win"][Math.sign(score) + 1];
  for (let at = points.length - 2; at >= 0; at--) {
    const scores = line.scoresAround(at);
    if (!scores && points.some(({ score }) => score === null)) {
      return `Move ${at + 1} is too hard to judge. The result has not turned since.`;
    }
    if (!scores) return "Looking for the move at which the result turned…";
    if (Math.sign(scores.before) === Math.sign(scores.after)) continue;
    const { toMove, move = "" } = points[at];
    return (
      `The result last turned at move ${at + 1}: ${playersOf(game)[toMove - 1]}'s ${moveText(game, move)} ` +
      `changed ${word(scores.before)} into ${word(scores.after)}. ?? marks each such move.`
    );
  }
  return points.length > 1 ? "The result has never turned." : "";
}

/**
 * What just happened, and what comes next.
 * @param {Line} line
 */
export function statusText({ game, position, points, at }) {
  const players = playersOf(game);
  const last = points[at - 1];
  const action = last?.move === "pass" ? "passed" : `played ${moveText(game, last?.move ?? "")}`;
  const before = last ? `${players[last.toMove - 1]} ${action}. ` : "";
  if (!position) return before;
  const { status, to_move } = position;
  if (status === "over" && position.score !== null)
    return `${before}Game over: ${resultText(game, position)}.`;
  if (status === "over") return before;
  return `${before}${players[to_move - 1]} ${status === "pass" ? "must pass" : "to move"}.`;
}

/**
 * Why a side must pass, or why the game ended.
 * @param {Line} line
 */
export function reasonText({ position }) {
  if (!position) return "This position has not been solved.";
  if (position.score === null) return "It is too hard to solve. Play goes on.";
  return capitalised(position.reason ?? "");
}

/**
 * @param {Game} game
 * @param {Position} position
 */
export function outcomeText(game, position) {
  const { score, distance } = position;
  if (score === null) return "Not solved";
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
  const exact = {
    win: position.random_win,
    draw: position.random_draw,
    loss: position.random_loss,
  };
  const { win, draw, loss } = exact.win === null ? (position.random_estimate ?? exact) : exact;
  if (win === null || draw === null || loss === null) return "Not known";
  /** @param {number} chance */
  const percent = (chance) => `${errorOf(position, "random_score") > 0 ? "~" : ""}${(100 * chance).toFixed(1)}%`;
  const [first, second] = position.to_move === 1 ? [win, loss] : [loss, win];
  const players = playersOf(game);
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
  const players = playersOf(game);
  const value = measure === "score" ? "minimax value" : "mean random-play value";
  const all = position ? [position, ...position.moves] : [];
  const error = Math.max(0, ...all.map((values) => errorOf(values, "random_score")));
  const estimates =
    ` ~\u00a0marks an estimate from ${position?.random_estimate?.playouts.toLocaleString("en")} random games, ` +
    `with a standard error of up to ${error.toPrecision(2)}.`;
  return (
    `Each legal cell shows the ${value} of playing there for the first player ` +
    `(${players[0]}): red is positive, blue is negative. ★\u00a0marks a perfect move.${error > 0 ? estimates : ""}`
  );
}

/**
 * @param {Game} game
 * @param {Position} position
 */
function resultText(game, position) {
  const score = forFirstPlayer(position, "score", position.to_move);
  if (!score) return "Draw";
  const margin = game.max_score > 1 ? ` by ${Math.abs(score)}` : "";
  return `${playersOf(game)[score > 0 ? 0 : 1]} wins${margin}`;
}
