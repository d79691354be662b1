// Asks a source for values in an order that lets the page show them as they come.

import { TooHardError, keyOf } from "./source.js";

/** @import { Line, Point } from "./line.js" */
/** @import { Effort, Game, Move, Position, Source } from "./source.js" */

/** What is stored takes far less. */
const QUICK_SECONDS = 0.15;
const REVIEW_SECONDS = 5;
const ESTIMATES = /** @type {const} */ ({ values: "none", playouts: 10_000 });

export class Evaluator {
  #source;
  /** @type {Map<string, Position>} so that going back never waits for a second solve */
  #known = new Map();

  /** @param {Source} source */
  constructor(source) {
    this.#source = source;
  }

  /**
   * What is too hard stays null.
   * @param {Line} line
   * @param {AbortSignal} signal
   * @param {(position: Position) => void} onNews hears of the moves, and then of each value
   */
  async evaluate({ game, here }, signal, onNews) {
    const key = [keyOf(game), here.board, here.toMove].join();
    const position =
      this.#known.get(key) ??
      (await this.#atOnce(game, here, signal)) ??
      (await this.#moveByMove(game, here, signal, onNews));
    this.#known.set(key, position);
    here.score = position.score;
    return position;
  }

  /**
   * Finds the scores along a line. It goes from the end, since earlier positions are harder.
   * @param {Line} line
   * @param {AbortSignal} signal
   * @param {() => void} onNews
   */
  async review({ game, points }, signal, onNews) {
    /** @type {Effort} */
    const effort = { values: "score", no_moves: true, time: REVIEW_SECONDS };
    for (const point of [...points].reverse()) {
      if (point.score === undefined) {
        point.score = (await this.#tryToAsk(game, point, effort, signal))?.score ?? null;
        onNews();
      }
      if (point.score === null) return;
    }
  }

  /**
   * @param {Game} game
   * @param {Point} point
   * @param {AbortSignal} signal
   */
  async #atOnce(game, point, signal) {
    const position = await this.#tryToAsk(game, point, { time: QUICK_SECONDS }, signal);
    if (position?.random_score !== null) return position;
    const { random_estimate, moves } = await this.#ask(game, point, ESTIMATES, signal);
    for (const move of position.moves) {
      move.random_estimate = moves.find((each) => each.move === move.move)?.random_estimate ?? null;
    }
    return { ...position, random_estimate };
  }

  /**
   * @param {Game} game
   * @param {Point} point
   * @param {AbortSignal} signal
   * @param {(position: Position) => void} onNews
   */
  async #moveByMove(game, point, signal, onNews) {
    const position = await this.#ask(game, point, ESTIMATES, signal);
    onNews(position);
    const own = await this.#tryToAsk(game, point, { no_moves: true }, signal);
    if (!own) return position;
    Object.assign(position, own, {
      moves: position.moves,
      random_estimate: position.random_estimate,
    });
    for (const move of position.moves) {
      onNews(position);
      const next = { board: move.next_board, toMove: 3 - point.toMove };
      const reply = await this.#tryToAsk(game, next, { no_moves: true }, signal);
      if (reply) takeValues(move, reply);
    }
    position.moves.sort(bestFirst);
    return position;
  }

  /**
   * @param {Game} game
   * @param {Point} point
   * @param {Effort} effort
   * @param {AbortSignal} signal
   */
  async #ask(game, { board, toMove }, effort, signal) {
    const found = await this.#source.lookup(
      { game: keyOf(game), board, to_move: toMove, ...effort },
      signal,
    );
    signal.throwIfAborted();
    return found;
  }

  /**
   * @param {Game} game
   * @param {Point} point
   * @param {Effort} effort
   * @param {AbortSignal} signal
   */
  #tryToAsk(game, point, effort, signal) {
    return this.#ask(game, point, effort, signal).catch((error) => {
      if (error instanceof TooHardError) return undefined;
      throw error;
    });
  }
}

/**
 * @param {Move} move
 * @param {Position} reply the position after it, whose values are for the other side
 */
function takeValues(move, { score, distance, random_score }) {
  move.score = score && -score;
  move.distance = distance === null || move.move === "pass" ? distance : distance + 1;
  move.random_score = random_score && -random_score;
}

/**
 * A winner hurries, and anyone else holds out.
 * @param {Move} one
 * @param {Move} other
 */
function bestFirst(one, other) {
  /** @param {Move} move */
  const merit = ({ score, distance }) =>
    score === null ? -1e6 : 256 * score + (score > 0 ? -1 : 1) * (distance ?? 0);
  return merit(other) - merit(one);
}
