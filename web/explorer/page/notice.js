import { focusBoard } from "./board-view.js";
import { byId, element } from "./dom.js";

/** A message, with buttons for the ways on. */
class Notice {
  #root;

  /** @param {string} id */
  constructor(id) {
    this.#root = byId(id);
  }

  /**
   * @param {string} text
   * @param {Record<string, () => void>} actions by their labels
   */
  show(text, actions = {}) {
    const buttons = Object.entries(actions).map(([label, action]) => {
      const button = element("button", { type: "button" }, label);
      button.onclick = () => {
        action();
        // The button is gone now, and the keyboard focus would go with it.
        focusBoard();
      };
      return button;
    });
    this.#root.replaceChildren(element("p", {}, text), ...buttons);
  }

  clear() {
    this.#root.replaceChildren();
  }
}

/** What went wrong. It stays until the user does something else. */
export const problem = new Notice("problem");

/** A remark on the position. It goes when the position is drawn again. */
export const hint = new Notice("hint");
