// The page holds no rules. All that it knows about a game comes from a source: a server, or the same
// library in a worker.

/**
 * @typedef {import("./plybase/index.js").Reading} Reading
 * @typedef {import("./plybase/index.js").Answer & Pick<Reading, "reason">} Position
 * @typedef {import("./plybase/index.js").Move} Move
 * @typedef {import("./plybase/index.js").Values} Values
 * @typedef {Omit<Reading, "board" | "to_move" | "steps" | "reason" | "notes">} Game
 *
 * @typedef {{game?: string, board?: string, to_move?: string | number, moves?: string}} Question
 * @typedef {Omit<import("./plybase/index.js").Effort, "seed"> & {time?: number, no_moves?: boolean}} Effort
 *
 * @typedef {object} Source Its errors are written for the user.
 * @property {string[]} games those that it holds, though it answers for any
 * @property {(question: Question, signal?: AbortSignal) => Promise<Reading>} read
 * @property {(question: Question & Effort, signal: AbortSignal) => Promise<Position>} lookup
 */

/** Nothing is wrong with the question, so asking again may help. */
export class NoAnswerError extends Error {}

/** The position was not solved in time. */
export class TooHardError extends Error {}

/**
 * What names a game to any source.
 * @param {Game} game
 */
export function keyOf({ game, rules }) {
  return rules ? JSON.stringify(rules) : game;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {string} line as the command line words it, with no capital and no full stop */
export function sentence(line) {
  // A game's name keeps its small letter.
  return line.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase()).replace(/\.?$/, ".");
}
