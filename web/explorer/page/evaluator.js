// Asks a source for values in an order that lets the page show them as they come.

import { TooHardError, keyOf } from "./source.js";

/** @import { Line, Point } from "./line.js" */
/** @import { Effort, Game, Move, Position, Source } from "./source.js" */

/** What is stored takes far less. */
const QUICK_SECONDS = 0.15;
const REVIEW = /** @type {const} */ ({ values: "score", no_moves: true, time: 5 });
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
      this.#known.get(key) ?? (await new Inquiry(this.#source, game, signal).all(here, onNews));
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
    const inquiry = new Inquiry(this.#source, game, signal);
    for (const point of [...points].reverse()) {
      if (point.score === undefined) {
        point.score = (await inquiry.tryToAsk(point, REVIEW))?.score ?? null;
        onNews();
      }
      if (point.score === null) return;
    }
  }
}

/** Questions about one game, which one signal ends. */
class Inquiry {
  /**
   * @param {Source} source
   * @param {Game} game
   * @param {AbortSignal} signal
   */
  constructor(source, game, signal) {
    this.source = source;
    this.game = keyOf(game);
    this.signal = signal;
  }

  /**
   * @param {Point} point
   * @param {(position: Position) => void} onNews
   */
  async all(point, onNews) {
    const position = (await this.#atOnce(point)) ?? (await this.#moveByMove(point, onNews));
    if (position.status !== "playing")
      position.reason = (await this.source.read(this.#question(point), this.signal)).reason;
    return position;
  }

  /** @type {(point: Point, effort: Effort) => Promise<Position | undefined>} */
  tryToAsk(point, effort) {
    return this.#ask(point, effort).catch((error) => {
      if (error instanceof TooHardError) return undefined;
      throw error;
    });
  }

  /** @param {Point} point */
  async #atOnce(point) {
    const position = await this.tryToAsk(point, { time: QUICK_SECONDS });
    if (position?.random_score !== null) return position;
    const { random_estimate, moves } = await this.#ask(point, ESTIMATES);
    for (const move of position.moves) {
      move.random_estimate = moves.find((each) => each.move === move.move)?.random_estimate ?? null;
    }
    return { ...position, random_estimate };
  }

  /** @type {(point: Point, onNews: (position: Position) => void) => Promise<Position>} */
  async #moveByMove(point, onNews) {
    const position = await this.#ask(point, ESTIMATES);
    onNews(position);
    const own = await this.tryToAsk(point, { no_moves: true });
    if (!own) return position;
    Object.assign(position, own, {
      moves: position.moves,
      random_estimate: position.random_estimate,
    });
    for (const move of position.moves) {
      onNews(position);
      const next = { board: move.next_board, toMove: 3 - point.toMove };
      const reply = await this.tryToAsk(next, { no_moves: true });
      if (reply) takeValues(move, reply);
    }
    position.moves.sort(bestFirst);
    return position;
  }

  /** @type {(point: Point, effort: Effort) => Promise<Position>} */
  async #ask(point, effort) {
    const found = await this.source.lookup({ ...this.#question(point), ...effort }, this.signal);
    this.signal.throwIfAborted();
    return found;
  }

  /** @param {Point} point */
  #question({ board, toMove }) {
    return { game: this.game, board, to_move: toMove };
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
