// Sets up a position. The page only changes what the cells hold, and the library says if that can be.

import { contentsOf } from "./board-picture.js";
import { BoardView } from "./board-view.js";
import { byId, element, enable } from "./dom.js";
import { heldText } from "./play-board.js";
import { keyOf, messageOf } from "./source.js";
import { sideName, withSideNames } from "./wording.js";

/** @import { Analysis } from "./analysis.js" */
/** @import { Place } from "./board-view.js" */
/** @import { Game, Reading, Source } from "./source.js" */

export class Editor {
  #dialog = /** @type {HTMLDialogElement} */ (byId("editor"));
  #form = /** @type {HTMLFormElement} */ (this.#dialog.querySelector("form"));
  #view = new BoardView(byId("editor-board"));
  /** @type {{game: Game, source: Source, contents: number[]} | undefined} */
  #work;
  /** @type {Reading | undefined} of the board as it stands, if that is a position */
  #reading;
  #check = new AbortController();

  /** @param {(reading: Reading) => void} onDone */
  constructor(onDone) {
    this.#view.onPick = (place) => this.#change(place);
    byId("editor-sides").onchange = () => this.#show(false);
    byId("editor-clear").onclick = () => this.#set(this.#work?.contents.map(() => 0));
    byId("editor-start").onclick = () => this.#setStart();
    byId("editor-cancel").onclick = () => this.#dialog.close();
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      if (!this.#reading) return;
      this.#dialog.close();
      onDone(this.#reading);
    };
  }

  /** @param {Analysis} analysis */
  open({ tree: { game, here }, source, known: { position } }) {
    if (!position || game.look.cells.length === 0) return;
    const sides = Object.fromEntries([1, 2].map((side) => [side, sideName(game, side)]));
    const { shape } = game.look.cells[0];
    const tools =
      shape === "pit"
        ? { 1: "Add a seed", 2: "Take a seed" }
        : shape === "heap"
          ? {}
          : { ...sides, 3: "Rub out" };
    fillChoices("editor-tools", "tool", tools, 1);
    fillChoices("editor-sides", "side", sides, here.toMove);
    this.#work = { game, source, contents: [...contentsOf(position)] };
    this.#show(false);
    this.#dialog.showModal();
  }

  /** @param {Place} place */
  #change({ cell, index, slot }) {
    if (!this.#work || cell.blocked) return;
    const { game, contents } = this.#work;
    const [held, tool] = [contents[index], Number(this.#form.tool?.value)];
    if (cell.shape === "heap") {
      contents[index] = slot < held ? slot : slot + 1;
    } else if (cell.shape === "pit" || cell.shape === "store") {
      contents[index] = Math.max(0, held + (tool === 1 ? 1 : -1));
    } else if (cell.shape === "line_across" || cell.shape === "line_down") {
      contents[index] = 1 - held;
    } else {
      const isRubbedOut = tool === 3 || (held > 0 && 2 - (held % 2) === tool);
      const newest = game.look.shows_ages ? tool + 2 * contents.length : tool;
      contents[index] = isRubbedOut ? 0 : newest;
    }
    this.#set(game.look.shows_ages ? withoutGapsInAges(contents) : contents);
  }

  async #setStart() {
    if (!this.#work) return;
    const { game, source } = this.#work;
    const start = await source.lookup({ game: keyOf(game), values: "none" }).catch(() => undefined);
    if (start) this.#form.side.value = String(start.to_move);
    this.#set(start && contentsOf(start));
  }

  /** @param {number[] | undefined} contents */
  #set(contents) {
    if (!this.#work || !contents) return;
    this.#work.contents = contents;
    this.#show(true);
  }

  /** @param {boolean} maySwitchSides whether to take the other side, if only that can be to move */
  async #show(maySwitchSides) {
    if (!this.#work) return;
    const { game, source, contents } = this.#work;
    this.#view.show(game.look, contents);
    for (const place of this.#view.places) {
      const { button } = place;

      button.ariaLabel = `${button.dataset.cell}, ${heldText(game, place, contents)}`;
    }
    this.#check.abort();
    const { signal } = (this.#check = new AbortController());
    this.#reading = undefined;
    enable(byId("editor-done"), false);
    const board = game.only_places ? contents.join("") : JSON.stringify(contents);
    const read = (/** @type {number} */ to_move) =>
      source.read({ game: keyOf(game), board, to_move }, signal);
    const side = Number(this.#form.side.value);
    try {
      const reading = await read(side).catch((error) => {
        // A wrong side hides any other fault.
        if (maySwitchSides && /\bturn\b|\bmove\b/.test(messageOf(error))) return read(3 - side);
        throw error;
      });
      signal.throwIfAborted();
      this.#reading = reading;
      this.#form.side.value = String(reading.to_move);
      enable(byId("editor-done"), true);
      byId("editor-problem").textContent = "";
    } catch (error) {
      if (!signal.aborted)
        byId("editor-problem").textContent = withSideNames(game, messageOf(error));
    }
  }
}

/** @type {(id: string, name: string, labels: Record<string, string | undefined>, chosen: number) => void} */
function fillChoices(id, name, labels, chosen) {
  const choices = Object.entries(labels).map(([value, label = ""]) => {
    const checked = Number(value) === chosen ? { checked: "" } : undefined;
    return element(
      "label",
      {},
      element("input", { type: "radio", name, value, ...checked }),
      label,
    );
  });
  byId(id).replaceChildren(/** @type {Element} */ (byId(id).firstElementChild), ...choices);
  byId(id).hidden = choices.length === 0;
}

/**
 * The first player's pieces are 1, 3, 5 from the oldest on, and the second's 2, 4, 6.
 * @param {number[]} contents
 */
function withoutGapsInAges(contents) {
  return contents.map((held) => {
    const older = contents.filter((other) => other > 0 && other < held && other % 2 === held % 2);
    return held && 2 - (held % 2) + 2 * older.length;
  });
}
