// The verdict on the position, its best line, and the table of its moves.

import { bestMoves, chipElement, chipOf } from "./chips.js";
import { button, byId, element, enable, write } from "./dom.js";
import { captionText, chancesText, moveResultText, moveText, verdictTexts } from "./wording.js";

/** @import { Analysis } from "./analysis.js" */
/** @import { TreeNode } from "./game-tree.js" */

/** A user's game may have thousands of moves, or go on as long. */
const MOST_SHOWN = 200;

export class ValuesView {
  /** @type {TreeNode | undefined} */
  #node;
  /** @type {Map<string, HTMLTableRowElement>} by move. They keep their order while values come. */
  #rows = new Map();
  /** @type {string[] | undefined} */
  #line;

  /** @param {Analysis} analysis */
  show(analysis) {
    const { tree, known } = analysis;
    const { position } = known;
    const [verdict, explanation] = verdictTexts(analysis);
    write("outcome", verdict);
    write("explanation", explanation);
    write("chances", position ? chancesText(tree.game, position) : "");
    write("caption", position?.moves.length ? captionText(tree.game, position) : "");
    if (this.#node !== tree.here) {
      this.#rows.clear();
      byId("moves").replaceChildren();
    }
    this.#node = tree.here;
    this.#showBestLine(analysis);
    if (known.hadFirstLook || !analysis.isBusy) this.#showTable(analysis);
  }

  /** @param {Analysis} analysis */
  #showBestLine(analysis) {
    const line = analysis.known.position?.best_line ?? undefined;
    enable(byId("play-out"), Boolean(line?.length));
    if (line === this.#line) return;
    this.#line = line;
    const buttons = (line ?? [])
      .slice(0, MOST_SHOWN)
      .map((move, index) =>
        button(moveText(analysis.tree.game, move), () => analysis.followBestLine(index + 1, false)),
      );
    byId("best-line").replaceChildren(...buttons);
  }

  /** @param {Analysis} analysis */
  #showTable(analysis) {
    const { tree, known } = analysis;
    const { game, here } = tree;
    const best = bestMoves(game, known);
    for (const move of known.position?.moves.slice(0, MOST_SHOWN) ?? []) {
      const row = this.#rows.get(move.move) ?? this.#addRow(analysis, move.move);
      const control = /** @type {HTMLElement} */ (row.querySelector("button"));
      const label = moveText(game, move.move) + (best.includes(move) ? " ★" : "");
      if (control.textContent !== label) control.textContent = label;
      control.classList.toggle("played", move.move === here.children[0]?.move);
      enable(control, analysis.playable.length > 0);
      const result = { text: moveResultText(game, move), value: move.score };
      row.cells[1].replaceChildren(chipElement(game, result));
      row.cells[2].replaceChildren(chipElement(game, chipOf(game, move, "random_score")));
    }
  }

  /** @type {(analysis: Analysis, move: string) => HTMLTableRowElement} */
  #addRow(analysis, move) {
    const row = /** @type {HTMLTableSectionElement} */ (byId("moves")).insertRow();
    const control = button("", () => analysis.play(move));
    row.append(element("th", { scope: "row" }, control), element("td", {}), element("td", {}));
    this.#rows.set(move, row);
    return row;
  }
}
