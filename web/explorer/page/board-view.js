import { element } from "./dom.js";
import { forFirstPlayer, formatValue, heatColour, isBest } from "./values.js";
import { moveText, playersOf } from "./wording.js";

/** @import { Game, Move } from "./source.js" */
/** @typedef {Game["look"]["cells"][number]} Cell */

const ARROWS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

export class BoardView {
  #root;
  #onMove;
  /** @type {Game | undefined} */
  #game;
  /** @type {(Cell & {button: HTMLElement})[]} */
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
    const lastPlaced = points.slice(0, at).findLast((point) => point.move !== "pass")?.move;

    this.#cells.forEach(({ name, blocked = false, button }, index) => {
      const piece = here.board[index];
      const side = Number(piece) - 1;
      const move = position?.moves.find((each) => each.move === name);
      const hasStar = Boolean(measure && position && move && isBest(move, position));
      const mark = element("span", { class: "mark" });
      if (position && move && measure) {
        const value = forFirstPlayer(move, measure, position.to_move);
        const [, tilde, figure] = formatValue(move, measure, position.to_move).split(/^(~?)(.*)/);
        mark.append(...(tilde ? [element("small", {}, tilde)] : []), figure);
        // Where all wins and all losses score alike, only this tells them apart.
        if (measure === "score" && move.score && game.max_score === 1)
          mark.dataset.distance = String(move.distance);
        mark.style.background = heatColour(value, game);
      }
      // A column that one picks takes a click anywhere.
      const target = playable.find((each) => moveText(game, each.move) === moveText(game, name));
      const content = move ? "legal" : (playersOf(game)[side] ?? (blocked ? "blocked" : "empty"));
      if (side >= 0) mark.classList.add("piece", game.look.sides[side].piece);
      button.replaceChildren(mark);
      button.dataset.piece = piece;
      button.classList.toggle("legal", Boolean(move));
      button.classList.toggle("blocked", blocked);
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
    const { ground, picks_column, columns, rows, cells } = game.look;
    this.#game = game;
    this.#cells = [];
    this.#root.className = ground;
    this.#root.style.setProperty("--columns", String(columns.length));
    this.#root.style.setProperty("--rows", String(rows.length));
    this.#root.replaceChildren(
      ...columns.map((label, x) => coordinate(picks_column ? String(x + 1) : label, x, -1)),
      ...rows.map((label, y) => coordinate(picks_column ? "" : label, -1, y)),
    );
    for (const cell of cells) this.#addCell(cell);
  }

  /** @param {Cell} cell */
  #addCell(cell) {
    const button = element("button", { type: "button", class: "cell", "data-cell": cell.name });
    button.classList.toggle("left", cell.x === 0);
    button.classList.toggle("top", cell.y === 0);
    // The whole board is one stop for the Tab key.
    button.tabIndex = this.#cells.length === 0 ? 0 : -1;
    button.onfocus = () => {
      for (const each of this.#cells) each.button.tabIndex = each.button === button ? 0 : -1;
    };
    button.onkeydown = (event) => {
      const step = ARROWS.get(event.key);
      if (!step || event.altKey || event.metaKey) return;
      event.preventDefault();
      this.#cells.find(({ x, y }) => x === cell.x + step[0] && y === cell.y + step[1])?.button.focus();
    };
    this.#cells.push({ ...cell, button });
    this.#root.append(placed(button, cell.x, cell.y));
  }
}

/** Moves the keyboard focus to the cell that had it last. */
export function focusBoard() {
  const cell = document.querySelector(".cell[tabindex='0']");
  if (cell instanceof HTMLElement) cell.focus({ preventScroll: true });
}

/** @type {(item: HTMLElement, x: number, y: number) => HTMLElement} the labels are at -1 */
function placed(item, x, y) {
  item.style.gridArea = `${y + 2} / ${x + 2}`;
  return item;
}

/** @type {(text: string, x: number, y: number) => HTMLElement} */
function coordinate(text, x, y) {
  return placed(element("span", { class: "coordinate", "aria-hidden": "true" }, text), x, y);
}
