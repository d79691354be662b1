// Draws the game in hand. Every part has a fixed size, so nothing moves under the pointer.

import { contentsOf, piece } from "./board-picture.js";
import { byId, element, enable, focusBoard, svg, write } from "./dom.js";
import { showGraph } from "./graph-view.js";
import { reviewText } from "./judgement.js";
import { MovesView } from "./moves-view.js";
import { PlayBoard } from "./play-board.js";
import { ValuesView } from "./values-view.js";
import { reasonText, sideName, statusText, withSideNames } from "./wording.js";

/** @import { Analysis } from "./analysis.js" */

export class AnalysisView {
  #board = new PlayBoard();
  #moves = new MovesView();
  #values = new ValuesView();

  /** @param {Analysis} analysis */
  show(analysis) {
    const { tree, settings } = analysis;
    const focused = document.querySelector(":focus-visible");
    byId("position").ariaBusy = String(analysis.isBusy);
    byId("position").classList.toggle("without-values", !settings.measure);
    write("title", tree.game.title);
    write(
      "description",
      (tree.game.only_places
        ? withSideNames(tree.game, tree.game.description)
        : tree.game.description) || "This game does not describe its rules.",
    );
    write("status", statusText(analysis));
    write("reason", reasonText(analysis));
    write("review", settings.measure ? reviewText(analysis) : "");
    showSides(analysis);
    showButtons(analysis);
    this.#board.show(analysis);
    this.#moves.show(analysis);
    this.#values.show(analysis);
    showGraph(analysis);
    // A button that was used may be gone now, and the keyboard would lose its place.
    if (focused instanceof HTMLElement && (!focused.isConnected || focused.hidden)) focusBoard();
  }
}

/** @param {Analysis} analysis */
function showSides({ tree: { game, here }, known: { position } }) {
  const { look } = game;
  const owned = look.cells.flatMap(({ shape }, index) => (!shape || shape === "box" ? index : []));
  for (const side of [1, 2]) {
    const parts = [element("span", {}, sideName(game, side))];
    if (game.max_score > 1 && owned.length > 0) {
      if (!position) continue;
      const count = owned.filter((index) => contentsOf(position)[index] === side).length;
      parts.push(element("b", { class: "tally" }, String(count)));
    }
    const hasPieces = look.cells.some(({ shape }) => !shape);
    const swatch = svg("svg", { class: "picture", viewBox: "-.45 -.45 .9 .9" }, piece(look, side));
    byId(`side-${side}`).replaceChildren(...(hasPieces ? [swatch] : []), ...parts);
    byId(`side-${side}`).classList.toggle(
      "to-move",
      here.toMove === side && position?.status !== "over",
    );
  }
}

/** @param {Analysis} analysis */
function showButtons(analysis) {
  const { game, here } = analysis.tree;
  for (const id of ["to-start", "back", "remove"]) enable(byId(id), Boolean(here.parent));
  enable(byId("undo"), Boolean(analysis.undoTarget));
  for (const id of ["forward", "to-end"]) enable(byId(id), here.children.length > 0);
  enable(byId("promote"), analysis.tree.isInVariation);
  enable(byId("pass"), analysis.known.position?.status === "pass" && analysis.playable.length > 0);
  byId("pass").hidden = !game.has_passes;
  byId("edit").hidden = game.look.cells.length === 0;
  byId("nudge-place").hidden = analysis.settings.opponent === 0;
  byId("nudge").hidden = !analysis.isOpponentsTurn;
  byId("nudge").classList.toggle("late", !analysis.isPaused);
  write("nudge", analysis.isPaused ? "Let it move" : "Move now");
}
