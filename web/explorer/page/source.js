// The page holds no rules. All that it knows about a game comes from a source: a file or a server.

/**
 * @typedef {object} Game
 * @property {string} game
 * @property {number} width
 * @property {number} height
 * @property {string | null} layout
 * @property {string} start_board
 * @property {{falls?: boolean, blocked?: string[]}} [rules] of a game that a rules file describes
 *
 * @typedef {object} Values For the side to move, and null where the source leaves a value out.
 * @property {number | null} score
 * @property {number | null} distance
 * @property {number | null} random_win
 * @property {number | null} random_draw
 * @property {number | null} random_loss
 * @property {number | null} random_score
 *
 * @typedef {Values & {move: string, next_board: string, is_best: number | boolean | null}} Move
 * @typedef {Values & {board: string, to_move: number, status: string, moves: Move[],
 *   ending_line?: string[]}} Position
 *
 * @typedef {object} Query
 * @property {Game} game
 * @property {string} board
 * @property {number | null} toMove null leaves it to the source to tell from the board
 *
 * @typedef {object} Source Its errors are written for the user.
 * @property {Game[]} games
 * @property {Game | undefined} firstGame the one to show when no link names another
 * @property {(name: string, signal: AbortSignal) => Promise<Game>} findGame
 * @property {(query: Query, signal: AbortSignal) => Promise<Position>} findPosition
 */

/** Nothing is wrong with the question, so asking again may help. */
export class NoAnswerError extends Error {}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
