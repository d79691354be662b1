import { byId } from "./dom.js";
import { FULL_STRENGTH } from "./opponent.js";
import { sideName } from "./wording.js";

const STORE = "plybase-settings";

/** What the board shows, and who plays against the user. The tab remembers them. */
export class Settings {
  onValues = () => {};
  /** @type {(isFinal: boolean) => void} */
  onOpponent = () => {};
  #heat = /** @type {HTMLSelectElement} */ (byId("heat"));
  #opponent = /** @type {HTMLSelectElement} */ (byId("opponent"));
  #strength = /** @type {HTMLInputElement} */ (byId("strength"));

  constructor() {
    const controls = [this.#heat, this.#opponent, this.#strength];
    withStorage(() => {
      const saved = JSON.parse(sessionStorage.getItem(STORE) ?? "{}");
      for (const control of controls) control.value = saved[control.id] ?? control.value;
    });
    byId("settings").onchange = () => {
      const chosen = Object.fromEntries(controls.map(({ id, value }) => [id, value]));
      withStorage(() => sessionStorage.setItem(STORE, JSON.stringify(chosen)));
    };
    this.#heat.onchange = () => this.onValues();
    this.#strength.oninput = () => this.#describeStrength();
    this.#describeStrength();
    this.#watchOpponent();
  }

  /** @returns {import("./chips.js").Measure | undefined} */
  get measure() {
    const { value } = this.#heat;
    return value === "score" || value === "random_score" ? value : undefined;
  }

  /** The side that the opponent takes, or 0. */
  get opponent() {
    return Number(this.#opponent.value);
  }

  get strength() {
    return this.#strength.valueAsNumber;
  }

  /** @param {import("./source.js").Game} game */
  nameSides(game) {
    for (const side of [1, 2]) this.#opponent.options[side].text = `Plays ${sideName(game, side)}`;
  }

  nextMeasure() {
    this.#heat.selectedIndex = (this.#heat.selectedIndex + 1) % this.#heat.length;
    this.#heat.dispatchEvent(new Event("change", { bubbles: true }));
  }

  #describeStrength() {
    const slips = FULL_STRENGTH - this.strength;
    const text =
      slips === 0 ? "perfect" : this.strength === 0 ? "random" : `${slips} in 10 moves are random`;
    byId("strength-text").textContent = this.#strength.ariaValueText = text;
  }

  /** A closed menu changes at each arrow key, so such a choice is final only on Enter or leaving. */
  #watchOpponent() {
    let keyIsDown = false;
    let isBrowsing = false;
    const settle = () => {
      if (isBrowsing) this.onOpponent(true);
      keyIsDown = isBrowsing = false;
    };
    this.#opponent.onkeydown = ({ key }) => {
      if (key === "Enter") settle();
      else keyIsDown = key !== " ";
    };
    this.#opponent.onkeyup = this.#opponent.onpointerdown = () => (keyIsDown = false);
    this.#opponent.onchange = () => {
      isBrowsing = keyIsDown;
      this.onOpponent(!isBrowsing);
    };
    this.#opponent.onblur = settle;
  }
}

/** @param {() => void} work */
export function withStorage(work) {
  try {
    work();
  } catch {
    // The user has turned storage off.
  }
}
