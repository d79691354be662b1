// Asks a source about one game, in an order that lets the page show the answers as they come.

import { QUICK_SECONDS, keyOf, unlessTooHard } from "./source.js";

/** @import { GameTree, TreeNode } from "./game-tree.js" */
/** @import { Effort, Game, Move, Position, Source } from "./source.js" */
/** @typedef {Pick<TreeNode, "board" | "toMove">} Place */

/**
 * @typedef {object} Known What has been found out about a position.
 * @property {Position} [position] with its moves, and as many values as have come
 * @property {string} [reason] why the game is over, or why the side must pass
 * @property {number} [score] for the side to move
 * @property {number | null} [distance]
 * @property {boolean} [hadFirstLook] then its moves will not be put in order any more
 * @property {boolean} [hasAllValues]
 * @property {boolean} [hadEstimates]
 * @property {boolean} [hadBestLine]
 * @property {boolean} [isHardToJudge] it was not solved in the time that a review gives it
 * @property {boolean} [isGivenUp] nor in all the time that there is
 */

/** What the position shown may take before the rest of its game is judged. */
const FIRST_SECONDS = 3;
const REVIEW_SECONDS = 5;
const BEST_LINE_SECONDS = 15;
/** For the positions before one that was too hard. */
const GLANCE_SECONDS = 0.2;
const PLAYOUTS = 10_000;

export class Evaluator {
  #source;
  #game;
  /** @type {Map<string, Known>} */
  #known = new Map();

  /**
   * @param {Source} source
   * @param {Game} game
   */
  constructor(source, game) {
    this.#source = source;
    this.#game = game;
  }

  /**
   * What was too hard may be stored in the other source.
   * @param {Source} source
   * @param {boolean} keepsValues
   */
  with(source, keepsValues) {
    if (!keepsValues) return new Evaluator(source, this.#game);
    this.#source = source;
    for (const known of this.#known.values()) known.isGivenUp = known.isHardToJudge = false;
    return this;
  }

  /** @param {Place} place */
  of({ board, toMove }) {
    const key = `${toMove} ${board}`;
    const known = this.#known.get(key) ?? {};
    this.#known.set(key, known);
    return known;
  }

  /** @param {Place} place */
  question({ board, toMove }) {
    return { game: keyOf(this.#game), board, to_move: toMove };
  }

  /**
   * The rules' answer, and then what is stored or quick. Each step yields when it has news.
   * @param {TreeNode} node
   * @param {AbortSignal} signal
   */
  async *look(node, signal) {
    const known = this.of(node);
    // The position before tells where the last move was made.
    await Promise.all([node, node.parent ?? node].map((one) => this.#describe(one, signal)));
    yield;
    if (known.hadFirstLook) return;
    await this.#solveWhole(node, QUICK_SECONDS, signal);
    known.hadFirstLook = true;
    yield;
  }

  /**
   * All the rest, for the place shown and for its line.
   * @param {GameTree} tree
   * @param {AbortSignal} signal
   */
  async *study(tree, signal) {
    const node = tree.here;
    yield* this.#estimate(node, signal);
    yield* this.#solve(node, FIRST_SECONDS, signal);
    yield* this.#review(tree.line(), signal);
    yield* this.#solve(node, undefined, signal);
    const known = this.of(node);
    Object.assign(known, { isGivenUp: !known.hasAllValues, hadBestLine: true });
    yield;
    for (const line of tree.lines())
      yield* this.#review(line[0].parent ? [line[0].parent, ...line] : line, signal);
  }

  /** @type {(node: TreeNode, signal: AbortSignal) => Promise<void>} */
  async #describe(node, signal) {
    const known = this.of(node);
    if (known.position) return;
    const position = await this.#source.lookup({ ...this.question(node), values: "none" }, signal);
    if (position.status !== "playing")
      known.reason = (await this.#source.read(this.question(node), signal)).reason;
    known.position ??= position;
  }

  /** @type {(node: TreeNode, signal: AbortSignal) => AsyncGenerator<void>} */
  async *#estimate(node, signal) {
    const known = this.of(node);
    if (known.hadEstimates || known.position?.random_score !== null) return;
    /** @param {number} playouts */
    const play = (playouts) => this.#ask(node, { values: "none", playouts, time: 1 }, signal);
    const estimated = (await play(PLAYOUTS)) ?? (await play(PLAYOUTS / 20));
    if (estimated) copyEstimates(estimated, known.position);
    known.hadEstimates = true;
    yield;
  }

  /** @type {(node: TreeNode, time: number | undefined, signal: AbortSignal) => AsyncGenerator<void>} */
  async *#solve(node, time, signal) {
    const known = this.of(node);
    if (known.isGivenUp || !known.position) return;
    if (!known.hasAllValues) {
      const alone = /** @type {const} */ ({ values: "score", no_moves: true, time });
      known.score ??= (await this.#ask(node, alone, signal))?.score ?? undefined;
      if (known.score === undefined) return;
      for (const move of known.position.moves.filter(({ score }) => score === null)) {
        yield;
        const next = placeAfter(move);
        const reply = this.of(next).score ?? (await this.#ask(next, alone, signal))?.score;
        if (typeof reply !== "number") return;
        this.of(next).score = reply;
        move.score = seenBy(node.toMove, next, reply);
      }
      yield;
      await this.#solveWhole(node, time, signal);
      yield;
    }
    if (!known.hasAllValues || known.position.best_line || known.hadBestLine) return;
    const lineEffort = { time: time ?? BEST_LINE_SECONDS };
    known.position.best_line = (await this.#ask(node, lineEffort, signal))?.best_line ?? null;
    yield;
  }

  /** @type {(node: TreeNode, time: number | undefined, signal: AbortSignal) => Promise<void>} */
  async #solveWhole(node, time, signal) {
    const position = await this.#ask(node, { no_line: true, time }, signal);
    if (!position || position.score === null) return;
    const known = this.of(node);
    if (known.position) copyEstimates(known.position, position);
    Object.assign(known, { position, score: position.score, distance: position.distance });
    known.hasAllValues = true;
    for (const move of position.moves) {
      const next = placeAfter(move);
      if (move.score === null) continue;
      this.of(next).score = seenBy(node.toMove, next, move.score);
      if (move.distance !== null && position.status !== "pass")
        this.of(next).distance = move.distance - 1;
    }
  }

  /**
   * From the end, since earlier positions are harder.
   * @type {(line: TreeNode[], signal: AbortSignal) => AsyncGenerator<void>}
   */
  async *#review(line, signal) {
    if (line.length < 2) return;
    const { max_score, only_places } = this.#game;
    // Where wins score alike, the distance shows a defence that was cut short.
    const values = max_score > 1 ? "score" : only_places ? "minimax" : undefined;
    let time = REVIEW_SECONDS;
    for (const node of line.reverse()) {
      const known = this.of(node);
      if (known.score === undefined && !known.isHardToJudge) {
        const found = await this.#ask(node, { values, no_moves: true, time }, signal);
        known.score = found?.score ?? undefined;
        known.distance = found?.distance;
        known.isHardToJudge = known.score === undefined;
        yield;
      }
      if (known.score === undefined) time = GLANCE_SECONDS;
    }
  }

  /** @type {(place: Place, effort: Effort, signal: AbortSignal) => Promise<Position | undefined>} */
  #ask(place, effort, signal) {
    return unlessTooHard(this.#source.lookup({ ...this.question(place), ...effort }, signal));
  }
}

/** @param {Move} move */
const placeAfter = ({ next_board, next_to_move }) => ({ board: next_board, toMove: next_to_move });

/**
 * A score of the side to move at `place`, for `side`. A move may give an extra turn.
 * @type {(side: number, place: Place, score: number) => number}
 */
export const seenBy = (side, place, score) => (place.toMove === side ? score : 0 - score);

/** @type {(from: Position, to: Position) => void} */
function copyEstimates(from, to) {
  to.random_estimate = from.random_estimate;
  const estimates = new Map(from.moves.map((move) => [move.move, move.random_estimate]));
  for (const move of to.moves) move.random_estimate = estimates.get(move.move) ?? null;
}
