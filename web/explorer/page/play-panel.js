import { byId } from "./dom.js";
import { Evaluator } from "./evaluator.js";
import { LineView } from "./line-view.js";
import { writeLink } from "./link.js";
import { hint, problem } from "./notice.js";
import { perfectMove } from "./perfect-player.js";
import { Settings } from "./settings.js";
import { NoAnswerError, keyOf } from "./source.js";

/** @import { Line } from "./line.js" */
/** @import { Move, Position, Source } from "./source.js" */

/** Long enough to see one's own move before the reply changes the board. */
const REPLY_DELAY_MS = 600;

/** Continues a line of play with the user's and the perfect player's moves. */
export class PlayPanel {
  /** @type {Line | undefined} */
  line;
  settings = new Settings(
    () => this.refresh(),
    (isFinal) => this.#pause(!isFinal),
  );
  #view = new LineView(
    (move) => this.play(move),
    (at) => this.goTo(at),
  );
  /** @type {{source: Source, evaluator: Evaluator} | undefined} */
  #answerer;
  #question = new AbortController();
  #thinking = false;
  #paused = false;
  #replyTimer = 0;
  #onError;

  /** @param {(error: unknown) => void} onError for a position that cannot be shown at all */
  constructor(onError) {
    this.#onError = onError;
    byId("pass").onclick = () => this.play("pass");
    byId("undo").onclick = () => this.undo();
    byId("back").onclick = () => this.step(-1);
    byId("forward").onclick = () => this.step(1);
  }

  /**
   * @param {Source} source
   * @param {Line} line
   * @param {boolean} paused whether the perfect player waits to be told to move
   */
  show(source, line, paused = false) {
    if (source !== this.#answerer?.source)
      this.#answerer = { source, evaluator: new Evaluator(source) };
    this.line = line;
    this.#paused = paused;
    this.#lookUp();
  }

  /** @param {boolean} thinking whether another line is on its way */
  hide(thinking = false) {
    this.#question.abort();
    this.line = undefined;
    this.#thinking = thinking;
    this.refresh();
  }

  /** @param {string} name a move, which is ignored unless the user may make it now */
  play(name) {
    const move = this.#playable().find((each) => each.move === name);
    if (!move) return;
    this.line?.play(move);
    this.#paused = false;
    this.#lookUpForUser();
  }

  undo() {
    if (!this.line?.canUndo(this.settings.opponent)) return;
    this.line.undo(this.settings.opponent);
    this.#lookUpForUser();
  }

  /** @param {number} moves forward, or back if it is negative */
  step(moves) {
    if (this.line) this.goTo(this.line.at + moves);
  }

  /** @param {number} at */
  goTo(at) {
    if (!this.line?.points[at]) return;
    this.line.goTo(at);
    this.#paused = true;
    this.#lookUpForUser();
  }

  refresh() {
    const { line } = this;
    const { measure, opponent, choices } = this.settings;
    clearTimeout(this.#replyTimer);
    hint.clear();
    if (!line) return this.#view.hide(this.#thinking);

    this.#view.show(line, {
      measure,
      playable: this.#playable(),
      canUndo: line.canUndo(opponent),
      thinking: this.#thinking,
    });
    const isListed = this.#answerer?.source.games.includes(line.game.game);
    writeLink(isListed ? line.game.game : keyOf(line.game), line, {
      choices,
      paused: this.#paused,
    });
    if (line.position?.to_move === opponent && line.isAtEnd) this.#planReply(line.position);
  }

  /** @param {boolean} paused */
  #pause(paused) {
    this.#paused = paused;
    this.refresh();
  }

  #playable() {
    const position = this.line?.position;
    return !position || position.to_move === this.settings.opponent ? [] : position.moves;
  }

  /** The user has moved on, and so has seen the last problem. */
  #lookUpForUser() {
    problem.clear();
    this.#lookUp();
  }

  async #lookUp() {
    const { line } = this;
    if (!line || !this.#answerer) return;
    const { evaluator } = this.#answerer;
    this.#question.abort();
    const { signal } = (this.#question = new AbortController());
    /** @type {(position: Position | undefined, thinking?: boolean) => void} */
    const show = (position, thinking = true) => {
      signal.throwIfAborted();
      line.position = position;
      this.#thinking = thinking;
      this.refresh();
    };
    try {
      show(undefined);
      show(await evaluator.evaluate(line, signal, show), false);
      await evaluator.review(line, signal, () => this.#view.showMoves(line, this.settings.measure));
    } catch (error) {
      if (signal.aborted) return;
      show(line.position, false);
      this.#report(error);
    }
  }

  /** @param {unknown} error */
  #report(error) {
    if (!(error instanceof NoAnswerError)) return this.#onError(error);
    problem.show(error.message, {
      "Try again": () => this.#lookUpForUser(),
      ...(this.line?.canUndo(this.settings.opponent) && { Undo: () => this.undo() }),
    });
  }

  /** @param {Position} position */
  #planReply(position) {
    const move = perfectMove(position);
    if (!move) return;
    if (this.#paused) {
      hint.show("The perfect player is waiting.", { "Let it move": () => this.#pause(false) });
    } else if (this.#thinking) {
      hint.show("The perfect player is thinking.", { "Move now": () => this.#reply(move) });
    } else {
      this.#replyTimer = window.setTimeout(() => this.#reply(move), REPLY_DELAY_MS);
    }
  }

  /** @param {Move} move */
  #reply(move) {
    this.line?.play(move);
    this.#lookUp();
  }
}
