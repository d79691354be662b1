import { byId } from "./dom.js";

/** @typedef {{heat: string, opponent: string}} Choices */

/** The menus for the heat map and the perfect player. */
export class Settings {
  #heat = /** @type {HTMLSelectElement} */ (byId("heat"));
  #opponent = /** @type {HTMLSelectElement} */ (byId("opponent"));
  #onHeat;

  /**
   * @param {() => void} onHeat
   * @param {(isFinal: boolean) => void} onOpponent
   */
  constructor(onHeat, onOpponent) {
    this.#heat.onchange = this.#onHeat = onHeat;

    // A closed menu changes at each arrow key, so such a choice is final only on Enter or leaving.
    let keyIsDown = false;
    let browsing = false;
    const settle = () => {
      if (browsing) onOpponent(true);
      keyIsDown = browsing = false;
    };
    this.#opponent.onkeydown = ({ key }) => {
      if (key === "Enter") settle();
      else keyIsDown = key !== " ";
    };
    this.#opponent.onkeyup = this.#opponent.onpointerdown = () => (keyIsDown = false);
    this.#opponent.onchange = () => {
      browsing = keyIsDown;
      onOpponent(!browsing);
    };
    this.#opponent.onblur = settle;
  }

  /** @returns {import("./values.js").Measure | undefined} what the heat map shows, if anything */
  get measure() {
    const { value } = this.#heat;
    return value === "score" || value === "random_score" ? value : undefined;
  }

  /** The side that the perfect player takes, or 0. */
  get opponent() {
    return Number(this.#opponent.value);
  }

  /** @returns {Choices} */
  get choices() {
    return { heat: this.#heat.value, opponent: this.#opponent.value };
  }

  set choices({ heat, opponent }) {
    this.#heat.value = heat;
    this.#opponent.value = opponent;
  }

  nextHeatMap() {
    this.#heat.selectedIndex = (this.#heat.selectedIndex + 1) % this.#heat.length;
    this.#onHeat();
  }
}
