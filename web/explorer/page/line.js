/** @import { Game, Move, Position, Tablebase } from "./tablebase.js" */

/** A line of play: a position, and the moves made from it so far. */
export class Line {
  #tablebase;
  /** @type {{from: Position, move: string}[]} */
  steps = [];

  /**
   * @param {Tablebase} tablebase
   * @param {Game} game
   * @param {Position} position
   */
  constructor(tablebase, game, position) {
    this.#tablebase = tablebase;
    this.game = game;
    this.position = position;
  }

  /** @param {Move} move */
  play(move) {
    // A pass is a move of its own in the file, so the turn always changes.
    const next = this.#tablebase.find(this.game, move.next_board, 3 - this.position.to_move);
    if (!next) throw new Error(`This file does not hold the position after ${move.move}.`);
    this.steps.push({ from: this.position, move: move.move });
    this.position = next;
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
    this.position = this.steps.splice(this.#lastOwnStep(opponent))[0].from;
  }

  /** @returns {Move | undefined} any move that keeps the score, if the file knows one */
  perfectMove() {
    const best = this.position.moves.filter((move) => move.is_best);
    return best[Math.floor(Math.random() * best.length)];
  }

  /** @param {number} opponent */
  #lastOwnStep(opponent) {
    return this.steps.findLastIndex((step) => step.from.to_move !== opponent);
  }
}
