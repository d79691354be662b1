// Games and values in plain words.

/** @import { Analysis } from "./analysis.js" */
/** @import { Game, Position, Values } from "./source.js" */

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * As the side is drawn.
 * @param {Game} game
 * @param {number} side
 */
export function sideName({ look }, side) {
  return look.ground === "rack"
    ? ["Red", "Yellow"][side - 1]
    : capitalised(look.sides[side - 1].name);
}

/**
 * The library calls the sides by their marks.
 * @param {Game} game
 * @param {string} text
 */
export function withSideNames(game, text) {
  return text
    .replace(/\bplayer ([12])/g, (_, side) => sideName(game, Number(side)))
    .replace(/(?<![\w'])[ox](?![\w×-])/gi, (word) => {
      const side = game.look.sides.findIndex(({ name }) => name === word.toLowerCase()) + 1;
      return side > 0 ? sideName(game, side) : word;
    });
}

/**
 * A column that one picks goes by its number.
 * @param {Game} game
 * @param {string} move
 */
export function moveText({ look }, move) {
  const cell = look.picks_column && look.cells.find(({ name }) => name === move);
  return cell ? String(cell.x + 1) : move;
}

/**
 * What just happened, and what comes next.
 * @param {Analysis} analysis
 */
export function statusText({ tree: { game, here }, known: { position, score } }) {
  const action = here.isPass ? "passed" : `played ${moveText(game, here.move)}`;
  const before = here.parent ? `${sideName(game, here.parent.toMove)} ${action}. ` : "";
  const side = sideName(game, here.toMove);
  if (!position) return before;
  if (position.status === "pass") return `${before}${side} must pass.`;
  if (position.status === "playing")
    return `${before}${side} ${here.parent?.toMove === here.toMove ? "moves again" : "to move"}.`;
  if (score === undefined) return `${before}Game over.`;
  return `${before}Game over: ${score === 0 ? "a draw" : winnerText(game, here.toMove, score)}.`;
}

/**
 * Why the game ended, why a side must pass, or what else may puzzle a newcomer.
 * @param {Analysis} analysis
 */
export function reasonText({ tree: { game, here }, known, guesses }) {
  if (known.reason) return withSideNames(game, known.reason);
  if (guesses.has(here)) return "That was not solved, so the opponent went by a search.";
  if (here.parent?.toMove === here.toMove) return "That move earned an extra turn.";
  const isRepeated = here
    .path()
    .some((node) => node !== here && node.board === here.board && node.toMove === here.toMove);
  return isRepeated ? "This position has come before. A game that never ends is a draw." : "";
}

/** @type {(game: Game, side: number, score: number) => string} `score` is for `side` */
function winnerText(game, side, score) {
  const margin = game.max_score > 1 ? ` by ${Math.abs(score)}` : "";
  return `${sideName(game, score > 0 ? side : 3 - side)} wins${margin}`;
}

/**
 * The value of the position, and a line that explains it.
 * @param {Analysis} analysis
 */
export function verdictTexts({ tree: { game, here }, known, isBusy }) {
  const { position, score, distance } = known;
  if (score === undefined) {
    if (known.isGivenUp) return ["Too hard to solve", "You can play on without exact values."];
    return isBusy ? ["Solving…", "You can play on meanwhile."] : ["Not solved", ""];
  }
  const result = score === 0 ? "Draw" : winnerText(game, here.toMove, score);
  if (position?.status === "over") return [result, "The game is over."];
  const length =
    distance && score !== 0 && game.max_score === 1 ? ` in ${counted(distance, "move")}` : "";
  const open = position?.moves.filter((move) => move.score === null).length ?? 0;
  if (open > 0 && isBusy && known.hadFirstLook)
    return [result + length, `Solving ${counted(open, "more move")}…`];
  if (position?.endless)
    return [result, "Neither side can force a win, so play can go on for ever."];
  return [result + length, `With perfect play${length && ", counting both sides' moves"}.`];
}

/**
 * For the player who makes the move.
 * @param {Game} game
 * @param {Values} values
 */
export function moveResultText(game, { score, distance, endless }) {
  if (score === null) return "not solved";
  if (score === 0) return endless ? "draws, without end" : "draws";
  const margin = game.max_score > 1 ? ` by ${Math.abs(score)}` : "";
  const length = game.max_score === 1 && distance !== null ? ` in ${distance}` : "";
  return `${score > 0 ? "wins" : "loses"}${margin}${length}`;
}

/**
 * @param {Game} game
 * @param {Position} position
 */
export function chancesText(game, position) {
  const { random_win, random_draw, random_loss, random_estimate, to_move, status } = position;
  const estimate = random_win === null ? random_estimate : null;
  const chances = estimate
    ? [estimate.win, estimate.draw, estimate.loss]
    : [random_win, random_draw, random_loss];
  if (chances[0] === null || status === "over") return "";
  const [first, draw, second] = (to_move === 1 ? chances : chances.reverse()).map(
    (chance) => `${estimate ? "~" : ""}${(100 * (chance ?? 0)).toFixed(estimate ? 0 : 1)}%`,
  );
  return `In random play ${sideName(game, 1)} wins ${first} of the games, ${draw} are drawn, and ${sideName(game, 2)} wins ${second}.`;
}

/**
 * @param {Game} game
 * @param {Position} position
 */
export function captionText(game, position) {
  const hasDistances = game.max_score === 1 && position.moves.some(({ distance }) => distance);
  const best = hasDistances ? "the quickest win, a draw or the longest defence" : "a best move";
  const text = `Values are for ${sideName(game, position.to_move)}. ★\u00a0marks ${best}.`;
  const estimates = position.moves.flatMap((move) =>
    move.random_score === null ? (move.random_estimate ?? []) : [],
  );
  if (estimates.length === 0) return text;
  const error = Math.max(...estimates.map(({ score_error }) => score_error));
  const games = estimates[0].playouts.toLocaleString("en");
  return `${text} ~\u00a0marks an estimate from ${games} random games, with a standard error of up to ${error.toPrecision(2)}.`;
}
