// A board's picture, with a button over each place that a pointer or the keyboard can pick.

import { boardPicture, frameOf } from "./board-picture.js";
import { element } from "./dom.js";

/** @import { Arrow, Cell } from "./board-picture.js" */
/** @import { Look, Spot } from "./source.js" */

/**
 * @typedef {object} Place
 * @property {Cell} cell
 * @property {number} index of the cell among the contents
 * @property {number} slot which of a heap's objects it is
 * @property {Spot} at its centre
 * @property {HTMLElement} button
 */

/** @type {Record<string, Spot>} */
const SIZES = {
  store: [1, 2],
  line_across: [0.62, 0.38],
  line_down: [0.38, 0.62],
  box: [0.6, 0.6],
};
/** @type {Record<string, Spot>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const DRAG_PIXELS = 6;

export class BoardView {
  /** @type {Place[]} */
  places = [];
  /** @type {(place: Place, isRepeated: boolean) => void} */
  onPick = () => {};
  /** @type {(place: Place) => boolean} whether there is a piece that may be dragged */
  onLift = () => false;
  #root;
  /** @type {Look | undefined} */
  #look;
  #drawn = "";

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /**
   * The buttons outlive a move, so that the keyboard focus does too.
   * @param {Look} look
   * @param {number[]} contents
   * @param {Arrow[]} arrows
   */
  show(look, contents, arrows = []) {
    if (look !== this.#look || !this.places[0]?.button.isConnected) this.#layOut(look);
    const drawn = JSON.stringify([contents, arrows]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    this.#root.firstChild?.replaceWith(boardPicture(look, contents, { hasLabels: true, arrows }));
  }

  /** @param {Spot | null | undefined} spot */
  placeAt(spot) {
    if (!spot) return undefined;
    return this.places.find(({ at }) => Math.hypot(at[0] - spot[0], at[1] - spot[1]) < 0.01);
  }

  /** @param {Look} look */
  #layOut(look) {
    const frame = frameOf(look, true);
    this.#look = look;
    this.#drawn = "";
    this.#root.className = `board ${look.ground}`;
    this.#root.style.setProperty("--across", String(frame.width));
    this.#root.style.setProperty("--down", String(frame.height));
    this.places = look.cells.flatMap((cell, index) =>
      Array.from({ length: cell.shape === "heap" ? look.size[0] : 1 }, (_, slot) => {
        const name = cell.shape === "heap" ? `${cell.name}, object ${slot + 1}` : cell.name;
        const button = element("button", { type: "button", class: "cell", "data-cell": name });
        /** @type {Place} */
        const place = { cell, index, slot, at: [cell.x + 0.5 + slot, cell.y + 0.5], button };
        const [width, height] = SIZES[cell.shape ?? ""] ?? [
          1,
          look.ground === "hexagons" ? 0.866 : 1,
        ];
        Object.assign(button.style, {
          left: `${(100 * (place.at[0] - width / 2 - frame.x)) / frame.width}%`,
          top: `${(100 * (place.at[1] - height / 2 - frame.y)) / frame.height}%`,
          width: `${(100 * width) / frame.width}%`,
          height: `${(100 * height) / frame.height}%`,
        });
        this.#listen(place);
        return place;
      }),
    );
    this.#makeTabStop(this.places[0]);
    this.#root.replaceChildren(element("span", {}), ...this.places.map(({ button }) => button));
  }

  /** @param {Place} place */
  #listen(place) {
    const { button } = place;
    button.onclick = ({ detail }) => this.onPick(place, detail > 1);
    button.onfocus = () => this.#makeTabStop(place);
    button.onpointerdown = (event) => event.button === 0 && this.#followDrag(place, event);
    // After a click, the arrow keys should step through the game and not between cells.
    button.onmousedown = (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    };
    button.onkeydown = (event) => {
      const way = ARROWS[event.key];
      if (!way || event.altKey || event.metaKey) return;
      event.preventDefault();
      this.#nearest(place, way)?.button.focus();
    };
  }

  /** @param {Place} stop the whole board is one for the Tab key */
  #makeTabStop(stop) {
    for (const place of this.places) place.button.tabIndex = place === stop ? 0 : -1;
  }

  /** @type {(from: Place, way: Spot) => Place | undefined} */
  #nearest(from, [across, down]) {
    /** @param {Place} place */
    const cost = ({ at }) => {
      const [x, y] = [at[0] - from.at[0], at[1] - from.at[1]];
      const ahead = x * across + y * down;
      return ahead > 0.01 ? ahead + 2 * Math.abs(x * down - y * across) : Infinity;
    };
    const reachable = this.places.filter((place) => cost(place) < Infinity);
    return reachable.sort((one, other) => cost(one) - cost(other))[0];
  }

  /** @type {(from: Place, down: PointerEvent) => void} */
  #followDrag(from, down) {
    const ended = new AbortController();
    const { signal } = ended;
    const piece = () => this.#root.querySelector(`[data-index="${from.index}"] .piece`);
    let isLifted = false;
    /** @param {PointerEvent} event */
    const move = ({ clientX, clientY }) => {
      const [x, y] = [clientX - down.clientX, clientY - down.clientY];
      isLifted ||= Math.hypot(x, y) > DRAG_PIXELS && this.onLift(from);
      const unit = from.button.offsetWidth;
      if (isLifted) piece()?.setAttribute("transform", `translate(${x / unit} ${y / unit})`);
    };
    /** @param {PointerEvent} event */
    const drop = ({ type, clientX, clientY }) => {
      ended.abort();
      piece()?.removeAttribute("transform");
      const under = document.elementFromPoint(clientX, clientY);
      const to = this.places.find(({ button }) => button.contains(under));
      if (isLifted && to && to !== from && type === "pointerup") this.onPick(to, false);
    };
    addEventListener("pointermove", move, { signal });
    addEventListener("pointerup", drop, { signal });
    addEventListener("pointercancel", drop, { signal });
  }
}
