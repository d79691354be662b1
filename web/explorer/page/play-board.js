// The board of the game in hand: its moves, their values, and picking one.

import { contentsOf } from "./board-picture.js";
import { BoardView } from "./board-view.js";
import { bestMoves, chipElement, chipOf, meritOf } from "./chips.js";
import { button, byId, element, enable } from "./dom.js";
import { sideName } from "./wording.js";

/** @import { Analysis } from "./analysis.js" */
/** @import { Place } from "./board-view.js" */
/** @import { TreeNode } from "./game-tree.js" */
/** @import { Game, Move, Position } from "./source.js" */

/** More arrows than this would hide the board. */
const MOST_ARROWS = 4;

export class PlayBoard {
  #root = byId("board");
  #view = new BoardView(this.#root);
  /** @type {Analysis | undefined} */
  #analysis;
  /** @type {TreeNode | undefined} */
  #shown;
  /** @type {Place | undefined} the piece that is to move */
  #lifted;

  constructor() {
    this.#view.onPick = (place, isRepeated) => this.#pick(place, isRepeated);
    this.#view.onLift = (place) => {
      const canMove = this.#movesFrom(place).length > 0;
      if (canMove) this.#lift(place);
      return canMove;
    };
    this.#root.addEventListener("keydown", ({ key, target }) => {
      if (key !== "Escape") return;
      if (this.#lifted) this.#lift(undefined);
      else if (target instanceof HTMLElement) target.blur();
    });
  }

  /** @param {Analysis} analysis */
  show(analysis) {
    const { tree, known } = analysis;
    const isAnotherGame = this.#analysis?.tree !== tree;
    this.#analysis = analysis;
    // The last picture stays for the moment that the rules take, so that nothing flickers.
    this.#root.ariaBusy = String(!known.position);
    if (!known.position) return isAnotherGame ? this.#root.replaceChildren() : undefined;
    const isAnotherPlace = this.#shown !== tree.here;
    if (isAnotherPlace) this.#lifted = undefined;
    this.#shown = tree.here;
    if (tree.game.look.cells.length > 0) this.#showCells(analysis, known.position);
    else this.#showText(analysis, known.position, isAnotherPlace);
  }

  /** @type {(analysis: Analysis, position: Position, isNew: boolean) => void} */
  #showText(analysis, { text, board, moves }, isNew) {
    if (isNew || !this.#root.firstChild) {
      const inOrder = [...moves].sort((one, other) => one.action - other.action);
      const buttons = inOrder.map(({ move }) => button(move, () => analysis.play(move)));
      this.#root.className = "text";
      this.#root.replaceChildren(element("pre", {}, text ?? board), element("div", {}, ...buttons));
    }
    for (const one of this.#root.querySelectorAll("button"))
      enable(one, analysis.playable.length > 0);
  }

  /** @type {(analysis: Analysis, position: Position) => void} */
  #showCells(analysis, position) {
    const { tree, evaluator, known, settings } = analysis;
    const { game, here } = tree;
    const contents = contentsOf(position);
    const best = settings.measure ? bestMoves(game, known) : [];
    const placed = here.isPass ? here.parent : here;
    const before = placed?.parent && evaluator.of(placed.parent).position;
    const last = before?.moves.find(({ move }) => move === placed?.move);
    const next = position.moves.find(({ move }) => move === here.children[0]?.move);
    const arrows = (this.#lifted || best.length > MOST_ARROWS ? [] : best).flatMap(
      ({ from, at }) => (from && at ? { from, at, kind: "best" } : []),
    );
    this.#view.show(game.look, contents, arrows);
    const [lastAt, lastFrom] = [this.#placeOf(last), this.#view.placeAt(last?.from)];
    const nextAt = this.#placeOf(next);
    const offered = this.#offered(position.moves);

    for (const place of this.#view.places) {
      const { button: target, cell, index } = place;
      const move = offered.get(place);
      const value = move && settings.measure && chipOf(game, move, settings.measure);
      const chip = value && value.value !== null && value;
      const isBest = Boolean(move && best.includes(move));
      const classes = {
        legal: Boolean(move),
        movable: this.#movesFrom(place).length > 0,
        lifted: place === this.#lifted,
        best: isBest,
        last: place === lastAt || place === lastFrom,
        played: place === nextAt,
        ending: position.ending_line?.includes(cell.name) ?? false,
      };
      for (const [name, isOn] of Object.entries(classes)) target.classList.toggle(name, isOn);
      target.replaceChildren(...(chip ? [chipElement(game, chip)] : []));
      target.dataset.piece = String(contents[index]);

      const words = [
        target.dataset.cell,
        heldText(game, place, contents),
        move && "legal",
        target.textContent,
      ];
      target.ariaLabel = [...words, isBest && "best", classes.lifted && "picked up"]
        .filter(Boolean)
        .join(", ");
      enable(target, classes.movable || Boolean(this.#moveTo(place)));
    }
  }

  /**
   * The move that each place shows. A piece that is not yet picked up shows its best one.
   * @param {Move[]} moves
   */
  #offered(moves) {
    const game = /** @type {Analysis} */ (this.#analysis).tree.game;
    /** @type {Map<Place | undefined, Move>} */
    const offered = new Map();
    for (const move of [...moves].sort(
      (one, other) => meritOf(game, one) - meritOf(game, other) || 0,
    )) {
      const from = this.#view.placeAt(move.from);
      if (from === this.#lifted) offered.set(this.#placeOf(move), move);
      else if (!this.#lifted) offered.set(from, move);
    }
    return offered;
  }

  /** @param {Move | undefined} move */
  #placeOf(move) {
    if (move?.at) return this.#view.placeAt(move.at);
    return this.#view.places.find(({ cell }) => cell.name === move?.move);
  }

  /** @param {Place} place */
  #movesFrom(place) {
    return this.#analysis?.playable.filter(({ from }) => this.#view.placeAt(from) === place) ?? [];
  }

  /**
   * A column that one picks takes a click anywhere.
   * @param {Place} place
   */
  #moveTo(place) {
    const picksColumn = this.#analysis?.tree.game.look.picks_column;
    return this.#analysis?.playable.find((move) => {
      const to = this.#placeOf(move);
      const isThere = picksColumn ? to?.at[0] === place.at[0] : to === place;
      return isThere && this.#view.placeAt(move.from) === this.#lifted;
    });
  }

  /** @type {(place: Place, isRepeated: boolean) => void} */
  #pick(place, isRepeated) {
    // The second click of a double click would drop a second piece.
    if (isRepeated || this.#shown !== this.#analysis?.tree.here) return;
    const move = this.#moveTo(place);
    if (move) return this.#analysis?.play(move.move);
    this.#lift(place !== this.#lifted && this.#movesFrom(place).length > 0 ? place : undefined);
  }

  /** @param {Place | undefined} place */
  #lift(place) {
    this.#lifted = place;
    if (this.#analysis) this.show(this.#analysis);
  }
}

/**
 * For a screen reader.
 * @type {(game: Game, place: Place, contents: number[]) => string}
 */
export function heldText(game, { cell: { shape, blocked }, index, slot }, contents) {
  const held = contents[index];
  if (shape === "pit" || shape === "store") return `${held} in it`;
  if (shape === "heap") return slot < held ? "" : "taken";
  if (shape === "line_across" || shape === "line_down") return held ? "drawn" : "not drawn";
  return blocked ? "blocked" : held ? sideName(game, 2 - (held % 2)) : "empty";
}
