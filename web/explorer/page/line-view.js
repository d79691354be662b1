import { BoardView, focusBoard } from "./board-view.js";
import { byId } from "./dom.js";
import { showMoves } from "./moves-view.js";
import { showValues } from "./values-view.js";
import { captionText, reasonText, statusText, thinkingText } from "./wording.js";

/**
 * @typedef {object} Offer What the user is shown and may do.
 * @property {import("./values.js").Measure | undefined} measure
 * @property {import("./source.js").Move[]} playable
 * @property {boolean} canUndo
 * @property {boolean} thinking
 */

/** Draws a line of play: the board, the turn, the buttons and the values. */
export class LineView {
  #board;
  #onMove;
  #onPoint;

  /**
   * @param {(move: string) => void} onMove
   * @param {(at: number) => void} onPoint
   */
  constructor(onMove, onPoint) {
    this.#onPoint = onPoint;
    this.#board = new BoardView(byId("board"), onMove);
    this.#onMove = onMove;
  }

  /**
   * @param {import("./line.js").Line} line
   * @param {Offer} offer
   */
  show(line, { measure, playable, canUndo, thinking }) {
    const focused = document.activeElement;
    // A scrolled page that got shorter would slide the buttons from under the pointer.
    const details = byId("details");
    details.style.minHeight = scrollY > 0 ? `${details.getBoundingClientRect().height}px` : "";

    byId("position").hidden = false;
    byId("position").classList.toggle("thinking", thinking);
    this.#board.show(line, measure, playable);
    showValues(line, playable, this.#onMove);
    byId("values").hidden = !measure;
    byId("caption").textContent = measure ? captionText(line, measure) : "";
    byId("title").textContent = line.game.title;
    byId("description").textContent = line.game.description;
    byId("status").textContent = statusText(line);
    byId("reason").textContent = thinking ? thinkingText(line) : reasonText(line);
    this.showMoves(line, measure);
    byId("pass").hidden = !line.game.has_passes;
    const canPass = playable[0]?.move === "pass";
    byId("pass").setAttribute("aria-disabled", String(!canPass));
    byId("undo").setAttribute("aria-disabled", String(!canUndo));
    byId("back").setAttribute("aria-disabled", String(line.at === 0));
    byId("forward").setAttribute("aria-disabled", String(line.isAtEnd));

    // Once used, the table's buttons vanish and Pass has nothing more to offer.
    if (focused === byId("pass") ? !canPass : focused?.isConnected === false) focusBoard();
  }

  /**
   * @param {import("./line.js").Line} line
   * @param {Offer["measure"]} measure
   */
  showMoves(line, measure) {
    showMoves(line, Boolean(measure), this.#onPoint);
  }

  /** @param {boolean} thinking */
  hide(thinking) {
    byId("position").hidden = true;
    byId("position").classList.toggle("thinking", thinking);
  }
}
