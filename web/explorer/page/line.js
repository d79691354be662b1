/** @import { Game, Move, Position } from "./source.js" */
/** @typedef {{board: string, toMove: number, move: string}} Step a move, and where it was made */

/** A line of play: the moves so far, and the board that they led to. */
export class Line {
  /** @type {Position | undefined} the board's values and moves, once the source has answered */
  position;

  /**
   * @param {Game} game
   * @param {string} board
   * @param {number | null} toMove null when a link leaves it out
   * @param {Step[]} steps
   */
  constructor(game, board = game.start_board, toMove = 1, steps = []) {
    this.game = game;
    this.board = board;
    this.toMove = toMove;
    this.steps = steps;
  }

  /** @param {Position} position the source's answer for this line's board */
  answer(position) {
    this.#moveTo(position.board, position.to_move);
    this.position = position;
  }

  /** @param {Move} move */
  play({ move, next_board }) {
    if (!this.position) return;
    const { board, to_move } = this.position;
    this.steps.push({ board, toMove: to_move, move });
    // A pass is a move of its own, so the turn always changes.
    this.#moveTo(next_board, 3 - to_move);
  }

  /** @param {number} opponent the side that the page plays, or 0 */
  canUndo(opponent) {
    return this.#lastOwnStep(opponent) >= 0;
  }

  /**
   * Takes back the user's last move, with the reply that would otherwise come again at once.
   * @param {number} opponent
   */
  undo(opponent) {
    if (!this.canUndo(opponent)) return;
    const [{ board, toMove }] = this.steps.splice(this.#lastOwnStep(opponent));
    this.#moveTo(board, toMove);
  }

  /**
   * @param {string} board
   * @param {number} toMove
   */
  #moveTo(board, toMove) {
    this.board = board;
    this.toMove = toMove;
    this.position = undefined;
  }

  /** @param {number} opponent */
  #lastOwnStep(opponent) {
    return this.steps.findLastIndex((step) => step.toMove !== opponent);
  }
}
