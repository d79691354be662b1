// The game in hand: what the user does with it, and the work that each step sets off.

import { Evaluator } from "./evaluator.js";
import { transcriptOf } from "./game-tree.js";
import { keepInHistory } from "./link.js";
import { problem } from "./notice.js";
import { chooseMove } from "./opponent.js";
import { messageOf } from "./source.js";

/** @import { GameTree, TreeNode } from "./game-tree.js" */
/** @import { Settings } from "./settings.js" */
/** @import { Source } from "./source.js" */

/** Long enough to see one move before the next changes the board. */
const PAUSE_MS = 600;

const pause = () => new Promise((resolve) => setTimeout(resolve, PAUSE_MS));

export class Analysis {
  /** Whether the opponent waits to be told to move, as it does while the user looks around. */
  isPaused;
  /** Whether any answer is still to come. */
  isBusy = false;
  /** @type {WeakSet<TreeNode>} the opponent's moves that come from a search, and may be wrong */
  guesses = new WeakSet();
  #work = new AbortController();
  #onChange;
  /** One step Back brings back a whole run of undone moves. */
  #revisionAfterUndo = -1;

  /**
   * @param {GameTree} tree
   * @param {Source} source
   * @param {Settings} settings
   * @param {() => void} onChange
   */
  constructor(tree, source, settings, onChange) {
    this.tree = tree;
    this.source = source;
    this.settings = settings;
    this.evaluator = new Evaluator(source, tree.game);
    this.#onChange = onChange;
    // Whoever opens a game wants to see that position, not the reply to it.
    this.isPaused = tree.root.children.length > 0 || !tree.beginsAtStart;
  }

  get known() {
    return this.evaluator.of(this.tree.here);
  }

  get isOpponentsTurn() {
    const { position } = this.known;
    return position?.to_move === this.settings.opponent && position.status !== "over";
  }

  /** The moves that the user may make now. */
  get playable() {
    return this.isOpponentsTurn && !this.isPaused ? [] : (this.known.position?.moves ?? []);
  }

  /** @param {string} name a move, which is ignored unless the user may make it now */
  play(name) {
    const move = this.playable.find((each) => each.move === name);
    if (move) this.goTo(this.tree.add(this.tree.here, move), false);
  }

  /**
   * @param {TreeNode | undefined} node
   * @param {boolean} isPaused
   */
  goTo(node, isPaused = true) {
    if (!node) return;
    // The user has moved on, and so has seen the last problem.
    problem.clear();
    this.tree.here = node;
    this.isPaused = isPaused;
    return this.resume();
  }

  /** The position before the user's last move. */
  get undoTarget() {
    return this.tree.here.parent
      ?.path()
      .findLast(({ toMove }) => toMove !== this.settings.opponent);
  }

  /** Takes back that move with its replies. Where other moves would go or change places, it steps back. */
  undo() {
    const { tree, undoTarget } = this;
    if (!undoTarget) return;
    const isLast = () =>
      tree.here.children.length === 0 && tree.here.parent?.children.at(-1) === tree.here;
    if (isLast() && tree.revision !== this.#revisionAfterUndo) keepInHistory();
    while (tree.here !== undoTarget && isLast()) tree.remove();
    this.#revisionAfterUndo = tree.revision;
    this.goTo(undoTarget);
  }

  remove() {
    if (!this.tree.here.parent) return;
    keepInHistory();
    this.tree.remove();
    this.goTo(this.tree.here);
  }

  promote() {
    this.tree.promote();
    this.#onChange();
  }

  /**
   * Adds the first moves of the best line.
   * @param {number} count
   * @param {boolean} isSlow whether to show each of them in turn
   */
  followBestLine(count, isSlow) {
    const { tree } = this;
    const moves = transcriptOf(this.known.position?.best_line?.slice(0, count) ?? []);
    if (!moves) return;
    this.isPaused = true;
    return this.#run(async (signal) => {
      const reading = await this.source.read(
        { ...this.evaluator.question(tree.here), moves },
        signal,
      );
      signal.throwIfAborted();
      const line = tree.addLine(tree.here, reading);
      for (const node of isSlow ? line : line.slice(-1)) {
        signal.throwIfAborted();
        tree.here = node;
        await this.#show(this.evaluator.look(node, signal), signal);
        if (node !== line.at(-1)) await pause();
      }
      await this.#show(this.evaluator.study(tree, signal), signal);
    });
  }

  /**
   * Goes on from the place shown.
   * @param {boolean} isHurried whether the opponent is to move without solving
   */
  resume(isHurried = false) {
    return this.#run(async (signal) => {
      const { tree, evaluator, settings } = this;
      await this.#show(evaluator.look(tree.here, signal), signal);
      while (this.isOpponentsTurn && !this.isPaused) {
        const how = { strength: settings.strength, isHurried };
        const choice = chooseMove(this.source, evaluator.question(tree.here), how, signal);
        const [{ move, isGuess }] = await Promise.all([choice, pause()]);
        signal.throwIfAborted();
        tree.here = tree.add(tree.here, move);
        if (isGuess) this.guesses.add(tree.here);
        await this.#show(evaluator.look(tree.here, signal), signal);
      }
      await this.#show(evaluator.study(tree, signal), signal);
    });
  }

  /**
   * @param {Source} source one that has the same game, and may know more of it
   * @param {boolean} keepsValues
   */
  use(source, keepsValues) {
    this.source = source;
    this.evaluator = this.evaluator.with(source, keepsValues);
    if (!keepsValues || !this.known.hasAllValues) this.resume();
  }

  stop() {
    this.#work.abort();
  }

  /** @param {(signal: AbortSignal) => Promise<void>} work it replaces any that is under way */
  async #run(work) {
    this.stop();
    const { signal } = (this.#work = new AbortController());
    this.isBusy = true;
    this.#onChange();
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) problem.show(messageOf(error), { "Try again": () => this.resume() });
    }
    if (signal.aborted) return;
    this.isBusy = false;
    this.#onChange();
  }

  /** @type {(steps: AsyncGenerator<void>, signal: AbortSignal) => Promise<void>} */
  async #show(steps, signal) {
    for (let isDone = false; !isDone; this.#onChange()) {
      isDone = Boolean((await steps.next()).done);
      signal.throwIfAborted();
    }
  }
}
