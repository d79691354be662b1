import { element } from "./dom.js";
import { lookOf } from "./look.js";
import { forFirstPlayer, formatValue, heatColour, isBest } from "./values.js";

/** @import { Game, Move } from "./source.js" */

const ARROWS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

/** @param {number} column */
const columnLetter = (column) => String.fromCharCode("a".charCodeAt(0) + column);

export class BoardView {
  #root;
  #onMove;
  /** @type {Game | undefined} */
  #game;
  /** @type {{name: string, button: HTMLElement}[]} */
  #cells = [];

  /**
   * @param {HTMLElement} root
   * @param {(move: string) => void} onMove
   */
  constructor(root, onMove) {
    this.#root = root;
    this.#onMove = onMove;
  }

  /**
   * @param {import("./line.js").Line} line
   * @param {import("./values.js").Measure | undefined} measure what the heat map shows, if any
   * @param {Move[]} playable the moves that the user may make now
   */
  show({ game, here, position, points, at }, measure, playable) {
    // The buttons outlive a move, so that the keyboard focus does too.
    if (game !== this.#game) this.#layOut(game);
    this.#root.dataset.measure = measure ?? "";
    const { players, hottest, style } = lookOf(game);
    const lastPlaced = points.slice(0, at).findLast((point) => point.move !== "pass")?.move;

    this.#cells.forEach(({ name, button }, index) => {
      const piece = here.board[index];
      const move = position?.moves.find((each) => each.move === name);
      const hasStar = Boolean(measure && position && move && isBest(move, position));
      const mark = element("span", { class: "mark" });
      if (position && move && measure) {
        const value = forFirstPlayer(move, measure, position.to_move);
        const [, tilde, figure] = formatValue(move, measure, position.to_move).split(/^(~?)(.*)/);
        mark.append(...(tilde ? [element("small", {}, tilde)] : []), figure);
        // In a line game all wins and all losses score alike, so only this tells them apart.
        if (measure === "score" && move.score && style !== "othello")
          mark.dataset.distance = String(move.distance);
        mark.style.background = heatColour(value, hottest);
      }
      // A Connect Four column takes a click anywhere.
      const target = playable.find((each) =>
        style === "connect4" ? each.move[0] === name[0] : each === move,
      );
      const isBlocked = game.rules?.blocked?.includes(name) ?? false;
      const vacancy = isBlocked ? "blocked" : "empty";
      const content = move ? "legal" : (players[Number(piece) - 1] ?? vacancy);
      button.replaceChildren(mark);
      button.dataset.piece = piece;
      button.classList.toggle("legal", Boolean(move));
      button.classList.toggle("blocked", isBlocked);
      button.classList.toggle("ending", position?.ending_line?.includes(name) ?? false);
      button.classList.toggle("best", hasStar);
      button.classList.toggle("last", name === lastPlaced);
      button.classList.toggle("played", name === here.move);
      const label = [name, content, mark.textContent, mark.dataset.distance && `in ${mark.dataset.distance}`, hasStar && "best"];
      button.ariaLabel = label.filter(Boolean).join(", ");
      button.setAttribute("aria-disabled", String(!target));
      // The second click of a double click would drop a second piece.
      button.onclick = (event) => target && event.detail < 2 && this.#onMove(target.move);
    });
  }

  /** @param {Game} game */
  #layOut(game) {
    this.#game = game;
    this.#cells = [];
    this.#root.className = lookOf(game).style;
    this.#root.style.setProperty("--columns", String(game.width));
    this.#root.style.setProperty("--rows", String(game.height));
    const falls = lookOf(game).style === "connect4";
    this.#root.replaceChildren(coordinate(""));
    for (let column = 0; column < game.width; column++) {
      this.#root.append(coordinate(falls ? String(column + 1) : columnLetter(column)));
    }
    for (let row = 0; row < game.height; row++) {
      this.#root.append(coordinate(falls ? "" : String(row + 1)));
      for (let column = 0; column < game.width; column++) this.#addCell(game, column, row);
    }
  }

  /**
   * @param {Game} game
   * @param {number} column
   * @param {number} row
   */
  #addCell({ width, height }, column, row) {
    const name = columnLetter(column) + (row + 1);
    const button = element("button", { type: "button", class: "cell", "data-cell": name });
    button.classList.toggle("left", column === 0);
    button.classList.toggle("top", row === 0);
    // The whole board is one stop for the Tab key.
    button.tabIndex = this.#cells.length === 0 ? 0 : -1;
    button.onfocus = () => {
      for (const cell of this.#cells) cell.button.tabIndex = cell.button === button ? 0 : -1;
    };
    button.onkeydown = (event) => {
      const step = ARROWS.get(event.key);
      if (!step || event.altKey || event.metaKey) return;
      event.preventDefault();
      const [x, y] = [column + step[0], row + step[1]];
      if (x >= 0 && x < width && y >= 0 && y < height) this.#cells[y * width + x].button.focus();
    };
    this.#cells.push({ name, button });
    this.#root.append(button);
  }
}

/** Moves the keyboard focus to the cell that had it last. */
export function focusBoard() {
  const cell = document.querySelector(".cell[tabindex='0']");
  if (cell instanceof HTMLElement) cell.focus({ preventScroll: true });
}

/** @param {string} text */
function coordinate(text) {
  return element("span", { class: "coordinate", "aria-hidden": "true" }, text);
}
