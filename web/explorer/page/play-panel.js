import { BoardView } from "./board-view.js";
import { byId } from "./dom.js";
import { writeLink } from "./link.js";
import { showValues } from "./values-view.js";
import { captionText, horizonText, statusText } from "./wording.js";

/** Long enough to see one's own move before the reply changes the board. */
const REPLY_DELAY_MS = 600;

/** Shows a line of play, and continues it with the user's and the perfect player's moves. */
export class PlayPanel {
  /** @type {import("./line.js").Line | undefined} */
  line;
  #board = new BoardView(byId("board"), (move) => this.play(move));
  #heat = /** @type {HTMLSelectElement} */ (byId("heat"));
  #opponent = /** @type {HTMLSelectElement} */ (byId("opponent"));
  #onError;
  #replyTimer = 0;

  /** @param {(error: unknown) => void} onError */
  constructor(onError) {
    this.#onError = onError;
    this.#heat.onchange = this.#opponent.onchange = () => this.#refresh();
    byId("pass").onclick = () => this.play("pass");
    byId("undo").onclick = () => this.undo();
  }

  /** @param {import("./line.js").Line | undefined} line none hides the panel */
  show(line) {
    this.line = line;
    this.#refresh();
  }

  /** @param {string} name a move, which is ignored unless the user may make it now */
  play(name) {
    this.#make(this.#playable().find((move) => move.move === name));
  }

  undo() {
    this.line?.undo(this.#opponentSide);
    this.#refresh();
  }

  nextHeatMap() {
    this.#heat.selectedIndex = (this.#heat.selectedIndex + 1) % this.#heat.length;
    this.#refresh();
  }

  get #opponentSide() {
    return Number(this.#opponent.value);
  }

  #playable() {
    if (!this.line || this.line.position.to_move === this.#opponentSide) return [];
    return this.line.position.moves.filter((move) => move.score !== null);
  }

  /** @param {import("./tablebase.js").Move | undefined} move */
  #make(move) {
    if (!move) return;
    try {
      this.line?.play(move);
    } catch (error) {
      // Damage in the next position puts the values of this one's moves in doubt too.
      this.#onError(error);
      return;
    }
    this.#refresh();
  }

  #refresh() {
    const { line } = this;
    clearTimeout(this.#replyTimer);
    byId("position").hidden = !line;
    if (!line) return;

    const focused = document.activeElement;
    this.#draw(line);
    // The Pass button and the table's buttons vanish once used.
    if (focused instanceof HTMLElement && (focused.hidden || !focused.isConnected)) {
      this.#board.focus();
    }
    writeLink(line);
    if (line.position.to_move === this.#opponentSide) {
      this.#replyTimer = window.setTimeout(() => this.#make(line.perfectMove()), REPLY_DELAY_MS);
    }
  }

  /** @param {import("./line.js").Line} line */
  #draw(line) {
    const heat = this.#heat.value;
    const measure = heat === "score" || heat === "random_score" ? heat : undefined;
    const playable = this.#playable();
    this.#board.show(line, measure, playable);
    showValues(line, playable, (move) => this.play(move));
    byId("values").hidden = !measure;
    byId("caption").textContent = measure ? captionText(line, measure) : "";
    byId("status").textContent = statusText(line);
    byId("problem").textContent = horizonText(line);
    byId("transcript").textContent = line.steps.map((step) => step.move).join(" ") || "None yet";
    byId("shared").textContent = "";
    byId("pass").hidden = !playable.some((move) => move.move === "pass");
    byId("undo").setAttribute("aria-disabled", String(!line.canUndo(this.#opponentSide)));
  }
}
