/** @import { Game, Move, Position, Reading } from "./source.js" */

/**
 * @typedef {object} Point A position of the line.
 * @property {string} board
 * @property {number} toMove
 * @property {string} [move] the one that was made there
 * @property {number | null} [score] for the side to move, and null if it is too hard to solve
 */

/** A line of play, and the place in it that is shown. */
export class Line {
  /** @type {Position | undefined} what is known so far of that place's values and moves */
  position;

  /**
   * @param {Game} game
   * @param {Point[]} points
   * @param {number} at
   */
  constructor(game, points = [{ board: game.start_board, toMove: 1 }], at = points.length - 1) {
    this.game = game;
    this.points = points;
    this.at = at;
  }

  /** @param {Reading} reading */
  static of(reading) {
    const steps = [...reading.steps, { ...reading, move: undefined }];
    return new Line(
      reading,
      steps.map(({ board, to_move, move }) => ({ board, toMove: to_move, move })),
    );
  }

  get here() {
    return this.points[this.at];
  }

  get isAtEnd() {
    return this.at === this.points.length - 1;
  }

  /**
   * Another move than the line's own cuts the rest off.
   * @param {Move} move
   */
  play({ move, next_board }) {
    if (this.here.move !== move) {
      this.here.move = move;
      // A pass is a move of its own, so the turn always changes.
      this.points.splice(this.at + 1, Infinity, {
        board: next_board,
        toMove: 3 - this.here.toMove,
      });
    }
    this.goTo(this.at + 1);
  }

  /** @param {number} at */
  goTo(at) {
    this.at = at;
    this.position = undefined;
  }

  /** @param {number} opponent the side that the page plays, or 0 */
  canUndo(opponent) {
    return this.#lastOwnMove(opponent) >= 0;
  }

  /**
   * Takes back the user's last move, with the reply that would otherwise come again at once.
   * @param {number} opponent
   */
  undo(opponent) {
    this.goTo(this.#lastOwnMove(opponent));
    this.points.splice(this.at + 1);
    this.here.move = undefined;
  }

  /**
   * The mover's score before a move and after it, if both are known.
   * @param {number} at
   */
  scoresAround(at) {
    const [before, reply] = [this.points[at].score, this.points[at + 1]?.score];
    return typeof before === "number" && typeof reply === "number"
      ? { before, after: 0 - reply }
      : undefined;
  }

  /** @param {number} opponent */
  #lastOwnMove(opponent) {
    return this.points.slice(0, this.at).findLastIndex(({ toMove }) => toMove !== opponent);
  }
}
