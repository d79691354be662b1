import { byId } from "./dom.js";
import { LineView } from "./line-view.js";
import { writeLink } from "./link.js";
import { hint, problem } from "./notice.js";
import { perfectMove } from "./perfect-player.js";
import { Settings } from "./settings.js";
import { NoAnswerError } from "./source.js";
import { HORIZON_TEXT } from "./wording.js";

/** @import { Line } from "./line.js" */
/** @import { Move, Source } from "./source.js" */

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
  #view = new LineView((move) => this.play(move));
  /** @type {Source | undefined} */
  #source;
  /** @type {AbortController | undefined} the question that the source is still thinking about */
  #question;
  #paused = false;
  #replyTimer = 0;
  #onError;

  /** @param {(error: unknown) => void} onError for a position that cannot be shown at all */
  constructor(onError) {
    this.#onError = onError;
    byId("pass").onclick = () => this.play("pass");
    byId("undo").onclick = () => this.undo();
  }

  /**
   * @param {Source} source
   * @param {Line} line
   * @param {boolean} paused whether the perfect player waits to be told to move
   */
  show(source, line, paused = false) {
    this.#source = source;
    this.line = line;
    this.#paused = paused;
    this.#lookUpForUser();
  }

  hide() {
    this.#question?.abort();
    this.line = undefined;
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

  refresh() {
    const { line } = this;
    const { measure, opponent, choices } = this.settings;
    clearTimeout(this.#replyTimer);
    hint.clear();
    if (!line) return this.#view.hide();

    this.#view.show(line, {
      measure,
      playable: this.#playable(),
      canUndo: line.canUndo(opponent),
      thinking: Boolean(this.#question),
    });
    writeLink(line, { choices, paused: this.#paused });
    if (line.position?.moves.some((move) => move.score === null)) hint.show(HORIZON_TEXT);
    else if (line.position?.to_move === opponent) this.#planReply(perfectMove(line.position));
  }

  /** @param {boolean} paused */
  #pause(paused) {
    this.#paused = paused;
    this.refresh();
  }

  #playable() {
    const position = this.line?.position;
    if (!position || position.to_move === this.settings.opponent) return [];
    return position.moves.filter((move) => move.score !== null);
  }

  /** The user has moved on, and so has seen the last problem. */
  #lookUpForUser() {
    problem.clear();
    this.#lookUp();
  }

  async #lookUp() {
    const { line } = this;
    if (!line || !this.#source) return;
    // The server stops a solve when its client leaves.
    this.#question?.abort();
    const { signal } = (this.#question = new AbortController());
    this.refresh();
    try {
      const position = await this.#source.findPosition(line, signal);
      if (signal.aborted) return;
      line.answer(position);
    } catch (error) {
      if (signal.aborted) return;
      this.#report(error);
    }
    this.#question = undefined;
    this.refresh();
  }

  /** @param {unknown} error */
  #report(error) {
    if (!(error instanceof NoAnswerError)) return this.#onError(error);
    problem.show(error.message, {
      "Try again": () => this.#lookUpForUser(),
      ...(this.line?.canUndo(this.settings.opponent) && { Undo: () => this.undo() }),
    });
  }

  /** @param {Move | undefined} move */
  #planReply(move) {
    if (!move) return;
    if (this.#paused) {
      hint.show("The perfect player is waiting.", { "Let it move": () => this.#pause(false) });
      return;
    }
    this.#replyTimer = window.setTimeout(() => {
      this.line?.play(move);
      this.#lookUp();
    }, REPLY_DELAY_MS);
  }
}
