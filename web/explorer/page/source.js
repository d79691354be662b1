// The page holds no rules. All that it knows about a game comes from a source: a server, or the same
// library in workers.

/**
 * @typedef {import("./plybase/index.js").Reading} Reading
 * @typedef {import("./plybase/index.js").Answer} Position
 * @typedef {import("./plybase/index.js").Move} Move
 * @typedef {import("./plybase/index.js").Values} Values
 * @typedef {import("./plybase/index.js").Family} Family
 * @typedef {import("./plybase/index.js").Look} Look
 * @typedef {import("./plybase/index.js").Spot} Spot
 * @typedef {Omit<Reading, "board" | "to_move" | "steps" | "reason" | "notes">} Game
 *
 * @typedef {{game?: string, board?: string, to_move?: string | number, moves?: string}} Question
 * @typedef {import("./plybase/index.js").Effort & {time?: number, no_moves?: boolean, no_line?: boolean}} Effort
 *
 * @typedef {object} Source Its errors are written for the user.
 * @property {string[]} games those that it holds, though it answers for any
 * @property {() => Promise<Family[]>} families
 * @property {(question: Question, signal?: AbortSignal) => Promise<Reading>} read
 * @property {(question: Question & Effort, signal?: AbortSignal) => Promise<Position>} lookup
 * @property {(question: Question & Effort & {player: string}, signal: AbortSignal) => Promise<Move>} choose
 */

/** What is stored takes far less. */
export const QUICK_SECONDS = 0.15;

/** Nothing is wrong with the question, so asking again may help. */
export class NoAnswerError extends Error {}

/** The position was not solved in time. */
export class TooHardError extends Error {}

/**
 * @template T
 * @param {Promise<T>} answer
 */
export function unlessTooHard(answer) {
  return answer.catch((error) => {
    if (error instanceof TooHardError) return undefined;
    throw error;
  });
}

/**
 * What names a game to the source. Rules go by their text, since edited ones may keep a stored name.
 * @param {Game} game
 */
export function keyOf({ game, rules }) {
  return rules ? JSON.stringify(rules) : game;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * The library's cause, without its advice on options, which the page lacks.
 * @param {string} line as the command line words it, with no capital and no full stop
 */
export function sentence(line) {
  const advice = /; [^;']*\b(game|dialect|to_move|columns|count_from|time|values|base)\b[^']*$/;
  // A game's name keeps its small letter.
  return line
    .replace(advice, "")
    .replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase())
    .replace(/[.?]?$/, (mark) => mark || ".");
}
